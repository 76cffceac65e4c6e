"""The parts of a simulated run that stand for its operations, kept so that they can be timed again."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from dse.build.image import Image
from dse.safety.seen import Seen
from dse.sim.timing import DEFAULT_CONSTANTS, Constants
from dse.sim.timing.trace import Retimer, Trace
from dse.sim.usage import Usage
from dse.space.space import Space
from dse.targets.excerpts import SHORT_CYCLES, Excerpt, Excerpts, Floats, Window, shares_of
from dse.targets.measurement import Measurement
from dse.targets.sim_run import SimRun
from dse.targets.splice import spliced

_NO_USAGE = Usage(0, 0, 0, collide=False)


@dataclass(frozen=True)
class RecordedRun:
    trace: Trace
    shares: Mapping[str, Floats]
    """For each operation: the weight of each span between two marks in what it adds to a mix."""
    usage: Usage = _NO_USAGE
    seen: Seen = field(default_factory=Seen)
    waiting: frozenset[str] = frozenset()
    """The functions with delay loops, which would run faster in other memory."""
    calls: Mapping[str, Sequence[Excerpt]] = field(default_factory=dict)
    """The kept calls of each operation, each weighted by the share of all calls that are most like it."""

    def weights(self, mix: Mapping[str, float]) -> Floats:
        return np.asarray(sum(weight * self.shares[name] for name, weight in mix.items()))


def weighted_profile(retimer: Retimer, weights: Floats) -> tuple[Floats, ...]:
    """Each range's calls, cycles and misses, with each span between two marks counted by its weight."""
    levels = np.unique(weights[weights > 0])
    table = retimer.profile(np.where(weights > 0, np.searchsorted(levels, weights), -1))
    return tuple(levels @ column for column in (table.calls, table.cycles, table.misses))


def weighted_data_profile(retimer: Retimer, weights: Floats) -> tuple[Floats, ...]:
    """As `weighted_profile`: each range's reads, writes, misses and cycles of stall."""
    levels = np.unique(weights[weights > 0])
    table = retimer.data_profile(np.where(weights > 0, np.searchsorted(levels, weights), -1))
    return tuple(np.tensordot(levels, table, 1).T)


def record_run(
    space: Space,
    image: Image,
    before: Measurement,
    operations: Collection[str],
    constants: Constants = DEFAULT_CONSTANTS,
    *,
    whole: bool = False,
    data: bool = False,
) -> RecordedRun:
    """`whole` keeps every counted sample. Raises `CandidateFailure`, or `DseError` if an operation cannot be found.

    An operation that is named as NAME_cold starts with empty caches.
    """
    cold = space.cold_metrics
    # The harness only prints what it reads, so its counter can be skewed from the start.
    framed = space.run.protocol == "framed"
    run = SimRun(space, image, before, constants, record=True, skewed=framed, data=data)
    if not framed and not space.run.printed.keys().isdisjoint(cold.get(n, n) for n in operations) and run.in_doubt:
        del run
        run = SimRun(space, image, before, constants, record=True, skewed=True, data=data)
    trace = run.machine.timer.trace()
    times = np.cumsum(np.r_[0, trace.cycles()])
    found = {name: Excerpts(run.require_stretches(cold.get(name, name)), times, whole=whole) for name in operations}
    warm = {name: own for name, own in found.items() if name not in cold}
    windows = _merged(w for own in warm.values() for w in own.warm_windows(2 * len(operations), from_reset=not framed))
    if data and windows and times[windows[0][0]] <= max(SHORT_CYCLES, times[windows[0][1]] - times[windows[0][0]]):
        # The data cache takes several rounds to settle, and from reset it has the run's own luck.
        windows[0] = (0, windows[0][1])
    kept = {name: own.inside(windows, 0, warm=True) for name, own in warm.items()}
    for name, own in ((name, own) for name, own in found.items() if name in cold):
        kept[name] = own.inside(own.cold_windows(), _marks_in(windows), warm=False)
        windows += own.cold_windows()
    trace = spliced(trace, windows)
    if emptied := [call.first for name in kept.keys() & cold.keys() for call in kept[name]]:
        trace = trace.emptied_at(emptied)
    spans = _marks_in(windows) - 1
    shares = {name: shares_of(calls, spans, own=name in space.run.rates) for name, calls in kept.items()}
    return RecordedRun(trace, shares, run.usage, run.seen, run.waiting, kept)


def _merged(windows: Iterable[Window]) -> list[Window]:
    merged: list[Window] = []
    for first, last in sorted(windows):
        if merged and first <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return merged


def _marks_in(windows: Iterable[Window]) -> int:
    return sum(last - first + 1 for first, last in windows)
