"""Counts the cycles that a run waits on each path to memory. docs/accuracy.md gives the error of each."""

import ctypes
from array import array

DCACHE_MISSES, PERIPHERAL_ACCESSES = "data cache misses", "peripheral accesses"
PATHS = (
    "instruction cache misses",
    DCACHE_MISSES,
    "code that is not cached",
    "data that is not cached, or written through",
    "flash read through the ITCM bus",
    "reads of serial flash",
    "external RAM",
    "cache maintenance",
    PERIPHERAL_ACCESSES,
    "integer divisions",
)
"""In the order of native/model.h."""
MAX_MARKS = 1 << 18
"""Later marks are not kept, since a delay loop may read its counter without end."""

_Counters = ctypes.c_uint64 * len(PATHS)


class PathCycles:
    """Reads the native counters at `address`, and keeps their values at each mark of the trace."""

    def __init__(self, address: int) -> None:
        self._counters = _Counters.from_address(address)
        self.reset()

    def reset(self) -> None:
        self.times = array("Q")
        """The cycle of each mark."""
        self._at_marks = array("Q")

    def mark(self, cycle: int) -> None:
        if len(self.times) < MAX_MARKS:
            self.times.append(cycle)
            self._at_marks.frombytes(bytes(self._counters))

    def total(self) -> dict[str, int]:
        """Cycles by path, since the reset."""
        return dict(zip(PATHS, self._counters, strict=True))

    def between(self, first: int, last: int) -> dict[str, int]:
        """Cycles by path, from one mark to a later one."""
        counts, paths = self._at_marks, len(PATHS)
        return {path: counts[last * paths + n] - counts[first * paths + n] for n, path in enumerate(PATHS)}
