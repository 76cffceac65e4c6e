"""Tells the words that may be addresses, which another layout changes with no fault."""

import struct
from bisect import bisect_right

from dse.build.image import Image
from dse.sim.memory import Memory

_LEAST = 1 << 16
"""Smaller numbers are too common, so in ITCM only the very address of a function counts."""


class Addresses:
    def __init__(self, image: Image, memory: Memory) -> None:
        places = [*(section.place for section in image.sections), *image.loaded]
        places += [range(ram.start, ram.end) for ram in memory.main_rams]
        areas = [(place.start, place.stop) for place in places if place.start >= _LEAST]
        entries = [function.address | 1 for function in image.functions if function.address < _LEAST]
        self._edges: list[int] = []
        """Where each run of addresses starts, and where it is over."""
        for first, last in sorted([*areas, *zip(entries, entries, strict=True)]):
            if self._edges and first <= self._edges[-1]:
                self._edges[-1] = max(self._edges[-1], last + 1)
            else:
                self._edges += [first, last + 1]

    def __contains__(self, word: int) -> bool:
        return bool(bisect_right(self._edges, word) % 2)

    def offsets_in(self, data: bytes, address: int) -> list[int]:
        """Of the aligned words in `data`, which lies at `address`."""
        first = -address % 4
        words = struct.unpack_from(f"<{max(len(data) - first, 0) // 4}I", data[first:])
        found = {word for word in set(words) if word in self}
        return [first + 4 * index for index, word in enumerate(words) if word in found] if found else []
