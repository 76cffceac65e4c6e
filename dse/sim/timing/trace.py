"""A recorded run, timed again for other memory settings or another layout without executing it.

    machine = Machine(record=True)
    ...                                             # run it
    trace = machine.timer.trace()
    trace.cycles(wait_states=0)                     # between each read of CYCCNT and the next
    retimer = Retimer(trace.between(20, 44), [(function.address, function.size), ...])
    retimer.cycles(new_addresses)                   # the same, with the functions moved
    retimer.profile(rows)                           # calls, cycles and misses of each function

Re-timing keeps the recorded path: a loop that polled a peripheral keeps its number of turns.
"""

import ctypes
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dse.sim.timing.constants import WAIT_STATES, Constants, MemorySettings
from dse.sim.timing.library import ConstantsArray, Event, EventKind, library

Counts = NDArray[np.int64]
MAX_RANGES = 2**16 - 1


@dataclass(frozen=True, eq=False)
class Trace:
    """What a run did, in terms that hold for any layout and settings. Each read of CYCCNT left a mark."""

    events: NDArray[np.void]
    constants: Constants

    @classmethod
    def from_bytes(cls, data: bytes | bytearray, constants: Constants) -> "Trace":
        return cls(np.frombuffer(bytes(data), np.dtype(Event)), constants)

    @cached_property
    def _mark_positions(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.events["kind"] == EventKind.MARK)

    @property
    def marks(self) -> int:
        return len(self._mark_positions)

    def mark_addresses(self) -> Counts:
        """For each mark, the address just after the instruction that read the counter."""
        steps = np.flatnonzero(self.events["kind"] == EventKind.STEP)
        before = self.events[steps[np.searchsorted(steps, self._mark_positions) - 1]]
        addresses: Counts = before["value"].astype(np.int64) + before["bytes"]
        return addresses

    def between(self, first: int, last: int) -> "Trace":
        """The part from mark `first` to mark `last`. Caches start cold in it, so include a warm-up."""
        start, end = self._mark_positions[first], self._mark_positions[last] + 1
        earlier = self.events[:start]
        settings = earlier[earlier["kind"] == EventKind.SETTINGS][-1:]
        return Trace(np.concatenate([settings, self.events[start:end]], dtype=self.events.dtype), self.constants)

    def cycles(self, *, wait_states: int | None = None, settings: MemorySettings | None = None) -> Counts:
        """Cycles from each mark to the next, with the recorded wait states, or all settings, replaced."""
        return Retimer(self, ()).cycles(wait_states=wait_states, settings=settings)


@dataclass(frozen=True, eq=False)
class Profile:
    """Tables with a column for each range, and a last one for code outside them all."""

    calls: Counts  # arrivals at the range's first byte, by a call or from outside it
    cycles: Counts  # its own, without its callees'
    misses: Counts  # of the instruction cache


class Retimer:
    """A trace sorted into address ranges, each `(start, size)`, that can move independently. Make it once."""

    def __init__(self, trace: Trace, ranges: Sequence[tuple[int, int]]) -> None:
        if len(ranges) > MAX_RANGES:
            raise ValueError(f"at most {MAX_RANGES} address ranges can be re-timed, not {len(ranges)}")
        self._marks = trace.marks
        self._constants = ConstantsArray(*astuple(trace.constants))
        self._starts, sizes = np.array(ranges, np.int64).reshape(-1, 2).T
        self._events = _with_regions(trace.events, self._starts, sizes) if ranges else trace.events

    def cycles(
        self, starts: ArrayLike | None = None, *, wait_states: int | None = None, settings: MemorySettings | None = None
    ) -> Counts:
        """Cycles from each mark to the next, with each range moved to its entry in `starts`.

        Data in a range, such as a literal pool, moves with it. A direct branch that no longer reaches its target
        pays for a veneer; record an image that has none, since a recorded veneer is kept even if no longer needed.
        """
        shifts = np.zeros(len(self._starts) + 1, np.uint32)
        if starts is not None:
            shifts[1:] = np.asarray(starts, np.int64).reshape(self._starts.shape) - self._starts
        keep, force = (0xFF, 0) if settings is None else (0, settings.packed())
        if wait_states is not None:
            keep, force = keep & ~WAIT_STATES, force & ~WAIT_STATES | MemorySettings(wait_states).packed()
        times = np.empty(self._marks, np.int64)
        library().retime(*self._run(), shifts.ctypes.data, keep, force, times.ctypes.data)
        return np.diff(times)

    def profile(self, rows: ArrayLike) -> Profile:
        """The run as recorded. `rows` gives the table row for the time from each mark to the next, or -1 for none."""
        chosen = np.asarray(rows, np.int64).reshape(max(self._marks - 1, 0))
        columns = len(self._starts) + 1
        # Row 0 takes what is not wanted, and so also the time before the first mark and after the last.
        offsets = (np.pad(np.maximum(chosen, -1) + 1, 1) * columns).astype(np.uint64)
        table = np.zeros((chosen.max(initial=-1) + 2, columns, 3), np.int64)
        starts = np.pad(self._starts, (1, 0)).astype(np.uint32)
        library().profile(*self._run(), starts.ctypes.data, offsets.ctypes.data, table.ctypes.data)
        return Profile(*np.roll(table[1:], -1, axis=1).transpose(2, 0, 1))

    def _run(self) -> tuple[object, ...]:
        cold_memory = ctypes.create_string_buffer(library().memory_size())
        return self._constants, cold_memory, self._events.ctypes.data, len(self._events)


def _with_regions(events: NDArray[np.void], starts: Counts, sizes: Counts) -> NDArray[np.void]:
    order = np.lexsort((sizes, starts))
    ends = (starts + sizes)[order]
    if np.any(starts[order][1:] < ends[:-1]):
        raise ValueError("address ranges must not overlap")
    addresses = events["value"]
    nearest = np.searchsorted(starts[order], addresses, side="right") - 1
    inside = (nearest >= 0) & (addresses < ends[nearest]) & (events["kind"] <= EventKind.WRITE)
    labelled = events.copy()
    labelled["region"] = np.where(inside, order[nearest] + 1, 0)
    return labelled
