"""Which stretch of a simulated run each printed sample stands for.

A sample comes from the counter readings before its line: as a rule, from those since the sample before it. The values
that the firmware saw then tell which of them it subtracted, and whether it printed one difference, a mean or a sum of
several, or one divided by a number of calls. If that leaves a choice, the run is repeated with a skewed counter
(see `Marks.skew`), on which no two stretches read alike.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from dse.sim.marks import Reading

_OVERHEAD_CYCLES = 64
"""Firmware may subtract the cost of reading the counter from what it prints."""
_WIDE = 2**32
_PAIR_BUDGET = 200_000
_MAX_INNER_READINGS, _MAX_SITES = 32, 16
_MAX_INTERLEAVED, _MAX_BLOCKS, _MAX_WARM_UPS = 8, 4, 3
_DECIMAL = [digits * 10**zeros for digits in range(1, 26) for zeros in range(2, 7)]
_ROUND_NUMBERS = sorted({*range(2, 101), *range(108, 601, 12), *(2**n for n in range(1, 25)), *_DECIMAL})
"""Likely numbers of calls, and of cycles in a microsecond."""


class Sample(NamedTuple):
    value: float
    marks: int
    """How many came before the end of its line."""
    extremes: tuple[float, float] | None = None
    """The least and the most, if the line is a summary that gives them."""


class Stretch(NamedTuple):
    first: int
    last: int
    """The marks at its ends."""
    weight: float = 1.0
    """Its cycles times this are its part of the sample."""


class Pair(NamedTuple):
    length: float
    """In counts of the counter."""
    start: Reading
    end: Reading

    @property
    def cycles(self) -> int:
        return self.end.cycle - self.start.cycle

    @property
    def wrapped(self) -> bool:
        return self.cycles >= self.end.wrap_cycles and self.length < self.end.period

    @property
    def extended(self) -> "Pair":
        """As firmware sees it that counts the wraps."""
        return self._replace(length=self.cycles * self.end.period / self.end.wrap_cycles) if self.wrapped else self


class Evidence(IntEnum):
    """Strongest first."""

    EXACT = 0
    DIVIDED_IN_ORDER = 1
    LESS_OVERHEAD = 2
    DIVIDED = 3
    ORDER = 4


@dataclass(frozen=True)
class Tie:
    pairs: tuple[Pair, ...]
    weight: float
    evidence: Evidence

    @property
    def stretches(self) -> list[Stretch]:
        return [Stretch(pair.start.mark, pair.end.mark, self.weight) for pair in self.pairs]

    @property
    def wrapped(self) -> Pair | None:
        """A stretch that outlasted the counter, so that the sample is too small."""
        return next((pair for pair in self.pairs if pair.wrapped), None)


def tie_samples(samples: Sequence[Sample], readings: Sequence[Reading]) -> tuple[list[Tie | None], bool]:
    """A tie for each sample, given in the order printed; and whether any of them was a choice among several."""
    pairs, ties, in_doubt = _Pairs(readings), list[Tie | None](), False
    taken: set[tuple[int, int]] = set()
    since = 0
    for marks, group in groupby(samples, lambda sample: sample.marks):
        together = list(group)
        window = _Window(pairs, range(since, marks), len(together))
        for position, sample in enumerate(together):
            found = {_ends(tie): tie for tie in sorted(window.ties(sample, position), key=lambda tie: -tie.evidence)}
            fresh = [tie for ends, tie in found.items() if taken.isdisjoint(ends)] or list(found.values())
            best = min(fresh, key=lambda tie: window.rank(tie, sample), default=None)
            in_doubt |= len(fresh) > 1
            taken.update(_ends(best) if best else ())
            ties.append(best)
        since = marks
    return ties, in_doubt


def _ends(tie: Tie) -> tuple[tuple[int, int], ...]:
    return tuple((pair.start.mark, pair.end.mark) for pair in tie.pairs)


class _Pairs:
    """The readings that the firmware may have subtracted from one another."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.readings = readings
        self.by_sites: dict[tuple[int, int], list[Pair]] = defaultdict(list)
        """For two places in the code, each reading at the second with the latest one at the first."""
        self.by_length: list[Pair] = []
        reach = max(2, min(_MAX_INNER_READINGS, _PAIR_BUDGET // max(len(readings), 1)))
        earlier: dict[str, list[Reading]] = defaultdict(list)
        latest: dict[str, dict[int, Reading]] = defaultdict(dict)
        for end in readings:
            if end.written:
                del earlier[end.counter][:]
                latest[end.counter].clear()
            at_sites = list(latest[end.counter].values())[-_MAX_SITES:]
            for start in at_sites:
                self.by_sites[start.site, end.site].append(_pair(start, end))
            for start in {*earlier[end.counter][-reach:], *at_sites}:
                self.by_length.append(pair := _pair(start, end))
                self.by_length += [pair.extended] * pair.wrapped
            earlier[end.counter].append(end)
            latest[end.counter].pop(end.site, None)
            latest[end.counter][end.site] = end
        self.by_length.sort()

    def of_length(self, least: float, most: float) -> list[Pair]:
        pairs = self.by_length
        return pairs[bisect_left(pairs, least, key=_length) : bisect_right(pairs, most, key=_length)]


def _pair(start: Reading, end: Reading) -> Pair:
    return Pair((end.value - start.value) % end.period, start, end)


_length = attrgetter("length")


def _end_mark(pair: Pair) -> int:
    return pair.end.mark


class _Sums:
    """Groups of pairs, of which a sample may be the mean or the sum."""

    def __init__(self, groups: Iterable[list[Pair]]) -> None:
        self._groups = list(groups)
        self._totals = [sum(map(_length, group)) for group in self._groups]
        self._means = [total * (1 / len(group)) for total, group in zip(self._totals, self._groups, strict=True)]

    def ties(self, value: float) -> Iterator[Tie]:
        least, most = value - 1, value + _OVERHEAD_CYCLES
        for group, mean, total in zip(self._groups, self._means, self._totals, strict=True):
            if least <= mean <= most:
                yield Tie(tuple(group), 1 / len(group), _evidence(mean - value))
            if least <= total <= most:
                yield Tie(tuple(group), 1, _evidence(total - value))


class _Window:
    """The readings between one batch of printed samples and the next. Mostly a batch is one sample."""

    def __init__(self, pairs: _Pairs, marks: range, samples: int) -> None:
        self._pairs, self._marks = pairs, marks
        self._series = [
            series[bisect_left(series, marks.start, key=_end_mark) : bisect_left(series, marks.stop, key=_end_mark)]
            for series in pairs.by_sites.values()
        ]
        first, last = (bisect_left(pairs.readings, mark, key=lambda r: r.mark) for mark in (marks.start, marks.stop))
        self._in_order = _in_order(pairs.readings[first:last], samples)
        self._groups = _Sums(group for series in self._series for group in _groups(series))

    def ties(self, sample: Sample, position: int) -> list[Tie]:
        """Every way in which the sample may have come about. `position` is its place in the batch."""
        value, in_order = sample.value, self._in_order[position : position + 1]
        near = self._pairs.of_length(value - 1, value + _OVERHEAD_CYCLES)
        ties = [Tie((pair,), 1, _evidence(pair.length - value)) for pair in near if pair.end.mark < sample.marks]
        ties += [*self._groups.ties(value), *_Sums(self._runs_within(sample.extremes)).ties(value)]
        ties = [tie for tie in ties if self._is_credible(tie, in_order)]
        if sample.extremes:
            ties = [tie for tie in ties if _has_extremes(tie, sample.extremes)] or ties
        if any(tie.evidence is Evidence.EXACT for tie in ties):
            return ties
        # Firmware counts the wraps of a short timer far more often than those of a 32-bit one.
        likely = [pair if pair.end.period == _WIDE else pair.extended for pair in in_order]
        # Two times that were each rounded down differ by up to one too many. In a batch, that could be another's pair.
        too_many = 1 if len(self._in_order) == 1 else 0.5
        ties += _divided([*likely, *(pair.extended for pair in in_order)], value, Evidence.DIVIDED_IN_ORDER, too_many)
        anywhere = [pair.extended for series in self._series for pair in series]
        ties = ties or _divided(anywhere, value, Evidence.DIVIDED)
        return ties or [Tie((pair,), value / pair.length, Evidence.ORDER) for pair in likely if pair.length]

    def _is_credible(self, tie: Tie, in_order: list[Pair]) -> bool:
        """Among many pairs, some fit any figure by chance, above all what is left over from a short timer's wraps."""
        if list(tie.pairs) == in_order:
            return True
        if tie.wrapped and tie.wrapped.end.period < _WIDE:
            return False
        return not in_order or tie.evidence is Evidence.EXACT or tie.pairs[-1].end.mark in self._marks

    def rank(self, tie: Tie, sample: Sample) -> tuple[float, ...]:
        """Less is likelier."""
        last = tie.pairs[-1]
        lengths = [pair.length for pair in tie.pairs]
        excess = abs(sum(lengths) * tie.weight - sample.value)
        if tie.evidence is Evidence.DIVIDED:
            return 0, tie.evidence, -last.length
        spread = abs(max(lengths) - min(lengths) - (sample.extremes[1] - sample.extremes[0])) if sample.extremes else 0
        return last.end.mark not in self._marks, tie.evidence, excess // 1, spread, -len(tie.pairs), last.end.mark

    def _runs_within(self, extremes: tuple[float, float] | None) -> Iterator[list[Pair]]:
        """For a summary: calls that follow each other, or take turns with others, and keep within its bounds."""
        if not extremes:
            return
        least, most = extremes[0], extremes[1] + _OVERHEAD_CYCLES
        likely = (series for series in self._series if sum(least <= pair.length <= most for pair in series) > 1)
        for strand in chain.from_iterable(map(_strands, likely)):
            for inside, group in groupby(strand, lambda pair: least <= pair.length <= most):
                run = list(group) if inside else []
                for start in range(min(_MAX_WARM_UPS + 1, len(run))):
                    yield from (run[start:stop] for stop in range(len(run), start + 1, -1)[: _MAX_WARM_UPS + 1])


def _in_order(readings: Sequence[Reading], samples: int) -> list[Pair]:
    """The pair of each sample in a batch, if the readings of some counter leave no other way to share them out."""
    for counter in sorted(Counter(reading.counter for reading in readings), key=lambda name: name != "CYCCNT"):
        own = [reading for reading in readings if reading.counter == counter]
        # Setting or starting the counter may begin a stretch, or only prepare for one.
        for ends in (
            [reading for reading in own if not reading.written],
            [a for a, b in zip(own, [*own[1:], None], strict=True) if not (a.written and b and b.written)],
        ):
            if len(ends) == 2 * samples and not _cut_by_a_write(ends, own):
                return list(map(_pair, ends[::2], ends[1::2]))
            if len(ends) == samples + 1 and not any(reading.written for reading in own[1:]):
                return list(map(_pair, ends, ends[1:]))
    return []


def _cut_by_a_write(ends: list[Reading], readings: list[Reading]) -> bool:
    writes = [reading.mark for reading in readings if reading.written]
    return any(a.mark < write <= b.mark for a, b in zip(ends[::2], ends[1::2], strict=True) for write in writes)


def _strands(series: list[Pair]) -> Iterator[list[Pair]]:
    """Several operations that are timed by the same code may take turns."""
    for turns in range(1, min(_MAX_INTERLEAVED, len(series) // 2) + 1):
        yield from (series[turn::turns] for turn in range(turns))


def _groups(series: list[Pair]) -> Iterator[list[Pair]]:
    """What a mean may be taken over: all of a strand or an equal part of it, perhaps after some calls to warm up."""
    for strand in _strands(series):
        for blocks in (count for count in range(1, _MAX_BLOCKS + 1) if len(strand) % count == 0):
            size = len(strand) // blocks
            for start in range(0, len(strand), size):
                yield from (strand[start + cold : start + size] for cold in range(min(_MAX_WARM_UPS + 1, size - 1)))


def _evidence(excess: float) -> Evidence:
    return Evidence.EXACT if abs(excess) < 1 else Evidence.LESS_OVERHEAD


def _has_extremes(tie: Tie, extremes: tuple[float, float]) -> bool:
    lengths = [pair.length for pair in tie.pairs]
    return all(0 <= own(lengths) - given <= _OVERHEAD_CYCLES for own, given in zip((min, max), extremes, strict=True))


def _divided(pairs: Sequence[Pair], value: float, evidence: Evidence, too_many: float = 0.5) -> list[Tie]:
    """One stretch around N calls, divided by N. Any figure is some such quotient, so N must be a round number."""
    ties = []
    for pair in pairs if value > 0 else ():
        fewest, most = (pair.length - _OVERHEAD_CYCLES) / (value + 1), pair.length / max(value - too_many, 0.5)
        calls = next((n for n in _ROUND_NUMBERS[bisect_left(_ROUND_NUMBERS, fewest) :] if n <= most), None)
        ties += [Tie((pair,), 1 / calls, evidence)] if calls else []
    return ties
