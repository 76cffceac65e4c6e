"""Which calls of a run are worth timing again, and how many of the others each stands for."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dse.sim.timing.trace import Counts
from dse.targets.sim_run import Stretches
from dse.targets.stretches import Stretch

MAX_ROUNDS = 4
"""Of each operation, unless they are short. More would only slow the re-timing."""
SHORT_CYCLES = 2_000_000
_SHORT_ROUNDS = 16
_ODD_CALLS, _ODD_BY = 6, 0.03
"""So many further calls are kept, if their cycles differ by this share from those of every kept one."""

Floats = NDArray[np.float64]
Window = tuple[int, int]
"""From one mark to another."""


class Excerpt(NamedTuple):
    """One call, by its marks."""

    first: int
    last: int
    weight: float
    away: tuple[Window, ...] = ()
    """The parts that are not its own."""
    raised: int | None = None
    """Where its interrupt was raised."""

    @property
    def start(self) -> int:
        return self.first if self.raised is None else self.raised

    def shifted(self, by: int, earliest: int) -> "Excerpt":
        away = tuple((first + by, last + by) for first, last in self.away)
        raised = None if self.raised is None else max(self.raised + by, earliest)
        return Excerpt(self.first + by, self.last + by, self.weight, away, raised)


class Excerpts:
    """Of one operation. `times` has the cycle of each mark."""

    def __init__(self, found: Stretches, times: Counts, *, whole: bool) -> None:
        def excerpt(stretch: Stretch) -> Excerpt:
            call = found.calls.get(stretch.first)
            return Excerpt(*stretch, call.away, call.raised) if call else Excerpt(*stretch)

        self._calls, self._times = list(map(excerpt, (*found.earlier, *found.counted, *found.later))), times
        self._counted = counted = range(len(found.earlier), len(found.earlier) + len(found.counted))
        self._lengths = np.log1p(np.array(list(map(self._cycles, self._calls)), np.float64))
        end = times[found.counted[-1].last]
        short = sum(end - times[call.first] <= SHORT_CYCLES for call in found.counted[-_SHORT_ROUNDS:])
        self._latest = counted if whole else counted[-max(short, MAX_ROUNDS) :]

    def cold_windows(self) -> list[Window]:
        return [self._calls[index][:2] for index in self._latest]

    def warm_windows(self, lead_in: int, *, from_reset: bool) -> list[Window]:
        """The last few calls, the slowest, and those that are least like these. Each window starts at the call before,
        so that the caches hold what they did; or else at the reset, or `lead_in` marks early.
        """
        calls, first = self._calls, self._counted.start

        def window(index: int, last: int) -> Window:
            if index:
                return min(calls[index - 1].first, calls[index].start), calls[last].last
            is_early = from_reset and self._times[calls[0].first] <= SHORT_CYCLES
            return 0 if is_early else max(calls[0].start - lead_in, 1), calls[last].last

        windows = [window(self._latest[0], self._latest[-1])]
        unlike = self._distances(range(len(calls)), self._latest).min(axis=1)
        unlike[:first] = 0
        slowest = (first + self._lengths[first:].argmax(axis=0)).tolist()
        for _ in range(_ODD_CALLS):
            odd = next((index for index in slowest if unlike[index] > 0), int(unlike.argmax()))
            if unlike[odd] <= (0 if odd in slowest else _ODD_BY):
                break
            windows.append(window(odd, odd))
            unlike = np.minimum(unlike, self._distances(range(len(calls)), [odd])[:, 0])
        return windows

    def inside(self, windows: Sequence[Window], offset: int, *, warm: bool) -> list[Excerpt]:
        """With the marks that they have once the windows are spliced. Each sample's weight goes to the likest."""
        calls, kept = self._calls, dict[int, Excerpt]()
        for first, last in windows:
            for index in range(self._counted.start, len(calls)):
                if first <= calls[index - (warm and index > 0)].first and calls[index].last <= last:
                    kept[index] = calls[index].shifted(offset - first, earliest=offset)
            offset += last - first + 1
        distances = self._distances(self._counted, list(kept))
        nearest = distances == distances.min(axis=1, keepdims=True)
        weights = np.array([calls[index].weight for index in self._counted]) @ (nearest / nearest.sum(axis=1)[:, None])
        return [call._replace(weight=weight) for call, weight in zip(kept.values(), weights.tolist(), strict=True)]

    def _cycles(self, call: Excerpt) -> tuple[int, int, int]:
        """Elapsed, its own, and since its interrupt was raised."""
        times = self._times
        cycles = times[call.last] - times[call.first]
        away = sum(times[last] - times[first] for first, last in call.away)
        return cycles, cycles - away, times[call.last] - times[call.start]

    def _distances(self, these: Sequence[int], those: Sequence[int]) -> Floats:
        columns = zip(self._lengths[list(these)].T, self._lengths[list(those)].T, strict=True)
        return np.asarray(reduce(np.maximum, (np.abs(own[:, None] - other) for own, other in columns)))


def shares_of(calls: Iterable[Excerpt], spans: int, *, own: bool) -> Floats:
    """The weight of each span between two marks in the calls' mean."""
    shares = np.zeros(spans)
    for call in calls:
        edges = [call.first, *(mark for part in (call.away if own else ()) for mark in part), call.last]
        for first, last in zip(edges[::2], edges[1::2], strict=True):
            shares[first:last] += call.weight
    return shares
