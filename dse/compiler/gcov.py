"""GCC's files for profiles, from GCC 12 on: the flow graphs of a .gcno, and the counts of a .gcda (gcc/gcov-io.h)."""

import struct
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

OLDEST_GCC = 12

_FUNCTION, _ARCS, _COUNTS, _SUMMARY = 0x0100_0000, 0x0143_0000, 0x01A1_0000, 0xA100_0000
_ON_TREE, _FAKE = 1, 2
_ENTRY, _EXIT = 0, 1
_HEADER_BYTES = 16
_SEEN, _UNSEEN = 1 << 20, 1 << 6
"""What one real pass counts for, and one that is made up. GCC takes a count of 0 or 1 for cold code, and divides
counts when it inlines."""


class Arc(NamedTuple):
    source: int
    target: int
    flags: int


@dataclass(frozen=True)
class Function:
    name: str
    number: int
    line_checksum: int
    graph_checksum: int
    arcs: list[Arc] = field(default_factory=list)

    @property
    def counted(self) -> list[Arc]:
        """In the order of its counters. GCC works out the others, which form a spanning tree."""
        return [arc for arc in self.arcs if not arc.flags & _ON_TREE]


@dataclass(frozen=True)
class Graphs:
    version: bytes
    functions: Sequence[Function]


def read_graphs(notes: bytes) -> Graphs | None:
    """None for an older GCC's."""
    version = notes[4:8]
    if (version[3] - ord("A")) * 10 + version[2] - ord("0") < OLDEST_GCC:
        return None
    (folder_bytes,), functions = struct.unpack_from("<I", notes, _HEADER_BYTES), list[Function]()
    for tag, body in _records(notes[_HEADER_BYTES + 4 + folder_bytes + 4 :]):
        if tag == _FUNCTION:
            *numbers, length = struct.unpack_from("<4I", body)
            functions.append(Function(body[16 : 16 + length].rstrip(b"\0").decode(errors="replace"), *numbers))
        elif tag == _ARCS:
            (source,) = struct.unpack_from("<I", body)
            functions[-1].arcs.extend(Arc(source, *pair) for pair in struct.iter_unpack("<II", body[4:]))
    return Graphs(version, functions)


def profile_of(graphs: Graphs, counts: Mapping[str, Sequence[int]]) -> bytes:
    """A .gcda in which no code is cold. `counts` are each function's counters.

    In a function that ran, every way gets a slight count. One that did not keeps zeros, which with
    -fprofile-partial-training leaves it as it would be with no profile.
    """
    # One run whose greatest count was 1, so that no count is too small to be hot.
    parts = [b"adcg", graphs.version, bytes(8), struct.pack("<4I", _SUMMARY, 8, 1, 1)]
    for function in graphs.functions:
        own = counts.get(function.name) or [0] * len(function.counted)
        made_up = _every_way(function.arcs) if any(own) else Counter()
        values = [_SEEN * count + _UNSEEN * made_up[arc] for arc, count in zip(function.counted, own, strict=True)]
        parts.append(
            struct.pack("<5I", _FUNCTION, 12, function.number, function.line_checksum, function.graph_checksum)
        )
        parts.append(struct.pack(f"<2I{len(values)}Q", _COUNTS, 8 * len(values), *values))
    return b"".join([*parts, bytes(4)])


def mismatches(profile: bytes, graphs: Graphs) -> list[str]:
    """The functions for which the compiler finds no counts in a .gcda, or those of another flow graph."""
    heads = (body for tag, body in _records(profile[_HEADER_BYTES:]) if tag == _FUNCTION and len(body) == 12)
    known = {(number, checksum) for number, _, checksum in (struct.unpack("<3I", head) for head in heads)}
    return [each.name for each in graphs.functions if (each.number, each.graph_checksum) not in known]


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 8 <= len(data):
        tag, length = struct.unpack_from("<II", data, at)
        yield tag, data[at + 8 : at + 8 + length]
        at += 8 + length


def _every_way(arcs: Sequence[Arc]) -> Counter[Arc]:
    """How often each arc is taken by walks from the entry to the exit that together take all.

    Counts must add up at every block, so none can be raised by itself.
    """
    inward = _ways_to(_ENTRY, [(arc.source, arc.target, arc) for arc in arcs])
    outward = _ways_to(_EXIT, [(arc.target, arc.source, arc) for arc in arcs])
    taken = Counter[Arc]()
    for arc in arcs:
        if not taken[arc] and not arc.flags & _FAKE and arc.source in inward and arc.target in outward:
            taken.update([*inward[arc.source], arc, *outward[arc.target]])
    return taken


def _ways_to(root: int, steps: Sequence[tuple[int, int, Arc]]) -> dict[int, tuple[Arc, ...]]:
    """A short way between each block and the root. A fake arc, for a call that may not return, is the last resort."""
    onward, ways = defaultdict(list), dict[int, tuple[Arc, ...]]({root: ()})
    for near, far, arc in steps:
        onward[near].append((far, arc))
    for barred in (_FAKE, 0):
        for block in (due := list(ways)):
            for far, arc in onward[block]:
                if far not in ways and not arc.flags & barred:
                    ways[far] = (*ways[block], arc)
                    due.append(far)
    return ways
