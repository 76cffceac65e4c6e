"""Tells the words that may be addresses, which another layout changes with no fault."""

import struct
from bisect import bisect_right

from dse.build.image import Image
from dse.sim.memory import Memory
from dse.sim.usage import merged

_LEAST = 1 << 16
"""Smaller numbers are too common, so in ITCM only the very address of a function counts."""


class Addresses:
    def __init__(self, image: Image, memory: Memory) -> None:
        places = [*(section.place for section in image.sections), *image.loaded]
        places += [range(ram.start, ram.end) for ram in memory.main_rams]
        areas = [range(place.start, place.stop + 1) for place in places if place.start >= _LEAST]
        entries = [function.address | 1 for function in image.functions if function.address < _LEAST]
        runs = merged([*areas, *(range(entry, entry + 1) for entry in entries)])
        self._edges = [edge for run in runs for edge in (run.start, run.stop)]

    def __contains__(self, word: int) -> bool:
        return bool(bisect_right(self._edges, word) % 2)

    def offsets_in(self, data: bytes, address: int) -> list[int]:
        """Of the aligned words in `data`, which lies at `address`."""
        first = -address % 4
        words = struct.unpack_from(f"<{max(len(data) - first, 0) // 4}I", data[first:])
        found = {word for word in set(words) if word in self}
        return [first + 4 * index for index, word in enumerate(words) if word in found] if found else []
