"""A recorded run, timed again for other memory settings or another layout without executing it.

    machine = Machine(record=True, board=board)
    ...                                             # run it
    trace = machine.timer.trace()
    trace.cycles(wait_states=0)                     # between each read of CYCCNT and the next
    retimer = Retimer(trace.between(20, 44), [(function.address, function.size), ...])
    retimer.cycles(new_addresses)                   # the same, with the functions moved
    retimer.profile(rows)                           # calls, cycles and misses of each function

Re-timing keeps the recorded path: a loop that polled a peripheral keeps its number of turns.
"""

import ctypes
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dse.sim.timing.chip import ChipWords, constant_words
from dse.sim.timing.constants import ALL_SETTINGS, ART, DCACHE, ICACHE, WAIT_STATES, Constants, MemorySettings
from dse.sim.timing.events import EVENT, EventLog, Events
from dse.sim.timing.library import ConstantsArray, EventKind, library

Counts = NDArray[np.int64]
MAX_RANGES = 2**16 - 1
_HAS_ADDRESS = np.isin(
    np.arange(256), (EventKind.STEP, EventKind.READ, EventKind.WRITE, EventKind.VARIABLE, EventKind.MAINTAIN_LINE)
)


@dataclass(frozen=True, eq=False)
class Trace:
    """What a run did, in terms that hold for any layout and settings. Each read of CYCCNT left a mark."""

    log: EventLog
    start: int
    end: int
    constants: Constants
    settings: int = 0
    """Those at `start`, packed."""
    chip: ChipWords = field(kw_only=True)
    policies: Events = field(kw_only=True, default_factory=lambda: np.empty(0, EVENT))
    """The events that set the memory's policies before `start`."""

    def pieces(self) -> Iterator[Events]:
        return self.log.pieces(self.start, self.end)

    @property
    def events(self) -> Events:
        """All at once, which a long run has too many for."""
        return np.concatenate([np.empty(0, EVENT), *self.pieces()], dtype=EVENT)

    @cached_property
    def _marks(self) -> Counts:
        """Three rows, with a column for each mark: its place in the log, the end of the step before, the settings."""
        found, position, code_end, settings = [np.empty((3, 0), np.int64)], self.start, 0, self.settings
        for piece in self.pieces():
            marks = np.flatnonzero(piece["kind"] == EventKind.MARK)
            ends, code_end = _latest(piece, EventKind.STEP, marks, code_end)
            in_force, settings = _latest(piece, EventKind.SETTINGS, marks, settings)
            found.append(np.stack([position + marks, ends, in_force]))
            position += len(piece)
        return np.hstack(found)

    @property
    def marks(self) -> int:
        return len(self._marks[0])

    def mark_addresses(self) -> Counts:
        """For each mark, the address just after the instruction that read the counter."""
        addresses: Counts = self._marks[1]
        return addresses

    def between(self, first: int, last: int) -> "Trace":
        """The part from mark `first` to mark `last`. Caches start cold in it, so include a warm-up."""
        positions, _, settings = self._marks
        start, end = int(positions[first]), int(positions[last]) + 1
        earlier = (piece[piece["kind"] == EventKind.POLICY] for piece in self.log.pieces(self.start, start))
        policies: Any = np.concatenate([self.policies, *earlier], dtype=EVENT)
        return replace(self, start=start, end=end, settings=int(settings[first]), policies=policies)

    def emptied_at(self, marks: Sequence[int]) -> "Trace":
        """With the caches and ART emptied just after each of these marks. Branches keep their recorded outcomes."""
        positions, log, position = np.unique(self._marks[0][list(marks)]), EventLog(), self.start
        emptying = np.zeros(1, EVENT)
        emptying["kind"], emptying["value"] = EventKind.INVALIDATE, ICACHE | DCACHE | ART
        for piece in self.pieces():
            inside = positions[(positions >= position) & (positions < position + len(piece))]
            log.append(np.insert(piece, inside - position + 1, emptying))
            position += len(piece)
        return replace(self, log=log, start=0, end=len(log))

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
        self._constants = ConstantsArray(*constant_words(trace.constants, trace.chip))
        self._starts, sizes = np.array(ranges, np.int64).reshape(-1, 2).T
        self._trace = _with_regions(trace, self._starts, sizes) if ranges else trace

    def cycles(
        self,
        starts: ArrayLike | None = None,
        *,
        wait_states: int | None = None,
        settings: MemorySettings | None = None,
        seed: int = 0,
    ) -> Counts:
        """Cycles from each mark to the next, with each range moved to its entry in `starts`.

        Data in a range, such as a literal pool, moves with it. A direct branch that no longer reaches its target
        pays for a veneer; record an image that has none, since a recorded veneer is kept even if no longer needed.
        Another `seed` than the run's, 0, gives the caches' replacement other luck.
        """
        shifts = np.zeros(len(self._starts) + 1, np.uint32)
        if starts is not None:
            shifts[1:] = np.asarray(starts, np.int64).reshape(self._starts.shape) - self._starts
        keep, force = (ALL_SETTINGS, 0) if settings is None else (0, settings.packed())
        if wait_states is not None:
            keep, force = keep & ~WAIT_STATES, force & ~WAIT_STATES | MemorySettings(wait_states).packed()
        times = np.empty(self._marks, np.int64)
        self._replay(library().retime, shifts.ctypes.data, keep, force, seed, times.ctypes.data)
        return np.diff(times)

    def profile(self, rows: ArrayLike) -> Profile:
        """The run as recorded. `rows` gives the table row for the time from each mark to the next, or -1 for none."""
        offsets, table = self._table(rows, 3)
        starts = np.pad(self._starts, (1, 0)).astype(np.uint32)
        self._replay(library().profile, starts.ctypes.data, offsets.ctypes.data, table.ctypes.data)
        return Profile(*np.roll(table[1:], -1, axis=1).transpose(2, 0, 1))

    def data_profile(self, rows: ArrayLike) -> Counts:
        """As `profile`, for the data in each range: by row and range, its reads, writes, misses and cycles of stall."""
        offsets, table = self._table(rows, 4)
        self._replay(library().profile_data, offsets.ctypes.data, table.ctypes.data)
        return np.roll(table[1:], -1, axis=1)

    def transfers(self) -> dict[tuple[int, int], int]:
        """How often control passed from one range to another, in the order in which it first did."""
        counts: Counter[int] = Counter()
        for piece in self._trace.pieces():
            regions = piece["region"][piece["kind"] == EventKind.STEP].astype(np.int64)
            counts.update((regions[:-1] << 16 | regions[1:])[regions[:-1] != regions[1:]].tolist())
        return {((pair >> 16) - 1, (pair & 0xFFFF) - 1): count for pair, count in counts.items()}

    def _table(self, rows: ArrayLike, figures: int) -> tuple[NDArray[np.uint64], Counts]:
        """An empty table, and where in it each span's row starts."""
        chosen = np.asarray(rows, np.int64).reshape(max(self._marks - 1, 0))
        columns = len(self._starts) + 1
        # Row 0 takes what is not wanted, and so also the time before the first mark and after the last.
        offsets = (np.pad(np.maximum(chosen, -1) + 1, 1) * columns).astype(np.uint64)
        return offsets, np.zeros((chosen.max(initial=-1) + 2, columns, figures), np.int64)

    def _replay(self, consume: Callable[..., None], *arguments: int) -> None:
        """Passes the whole trace through a function of native/retime.c, from cold caches."""
        state = ctypes.create_string_buffer(library().replay_size())
        opening = np.zeros(1, EVENT)
        opening["kind"], opening["value"] = EventKind.SETTINGS, self._trace.settings
        for piece in chain([opening, self._trace.policies], self._trace.pieces()):
            consume(self._constants, state, piece.ctypes.data, len(piece), *arguments)


def _latest(piece: Events, kind: int, positions: NDArray[np.intp], earlier: int) -> tuple[Counts, int]:
    """`value` plus `bytes` of the last event of a kind before each position, and before the piece's end."""
    found = np.flatnonzero(piece["kind"] == kind)
    values = np.r_[earlier, piece["value"][found].astype(np.int64) + piece["bytes"][found]]
    return values[np.searchsorted(found, positions)], int(values[-1])


def _with_regions(trace: Trace, starts: Counts, sizes: Counts) -> Trace:
    order = np.lexsort((sizes, starts))
    ends = (starts + sizes)[order]
    if np.any(starts[order][1:] < ends[:-1]):
        raise ValueError("address ranges must not overlap")
    log = EventLog()
    for piece in trace.pieces():
        addresses = piece["value"]
        nearest = np.searchsorted(starts[order], addresses, side="right") - 1
        has_address = _HAS_ADDRESS[piece["kind"]]
        inside = (nearest >= 0) & (addresses < ends[nearest]) & has_address
        labelled = piece.copy()
        labelled["region"] = np.where(inside, order[nearest] + 1, 0)
        log.append(labelled)
    return replace(trace, log=log, start=0, end=len(log))
