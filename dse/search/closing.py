"""The end of a guided search: what a reader expects to find beside the front, and the last overlays."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from dse.search.gain import Standing
from dse.search.guided import Guide
from dse.search.stopping import STILL
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import eligible, pareto
from dse.study.record import Record

NEAR = 0.01
"""A candidate this far behind the front may yet reach it with a better overlay."""
_LUCK = 0.003
"""What a lent overlay may gain. While the model expects more elsewhere, the last trials go there."""
_SHARED = 2
"""How many of the front's commonest overlays all its points try."""

Refiner = Callable[[Sequence[Record], int], list[Candidate]]
"""Given the records and a number, gives up to that many candidates whose overlays name single functions."""
Sieve = Callable[[Iterable[Candidate]], list[Candidate]]
"""Keeps the candidates that may be measured and have not been."""


class Closing:
    def __init__(self, region: Region, goal: Goal, guide: Guide, refiner: Refiner | None, *, thorough: bool) -> None:
        """`thorough` adds the named profiles and the sweep of clocks."""
        self._region, self._space, self._start = region, region.space, region.start()
        self._goal, self._guide, self._refiner, self._thorough = goal, guide, refiner, thorough
        self.refined: list[Candidate] | None = None
        """What the refiner gave, once it was asked."""
        self._placed_profiles: list[Candidate] | None = None

    def reserve(self, records: Sequence[Record], new: Sieve, budget: int) -> int:
        """How many trials to keep for this stage."""
        front = pareto(self._space, records, self._goal)
        for_functions = min(len(front) + 3, budget // 4) if self._thorough else budget // 8
        waiting = self._refiner and self.refined is None
        wanted = [*self._baselines(front), *self._profiles(), *self._lent_overlays(records, front)]
        return len(new(wanted)) + (max(for_functions, 1) if waiting else 0)

    def due(self, records: Sequence[Record], new: Sieve, left: int) -> list[Candidate]:
        """The next part of this stage, which is over when there is none."""
        front, guide = pareto(self._space, records, self._goal), self._guide
        if batch := new([*self._baselines(front), *guide.within_limits(new(self._profiles()), self._goal.limits)]):
            return batch
        if not self._refiner or not front:
            lent = new([*self._lent_overlays(records, front), *self._shared_overlays(records, front)])
            return guide.within_limits(lent, guide.limits)
        if self.refined is None:
            self.refined = self._refiner(records, left)
        if batch := new(self.refined):
            return batch
        if self._placed_profiles is None:
            profiles = self._profiles() if self.refined else []
            near = self._within(NEAR, (record for record in records if record.candidate in profiles), front)
            self._placed_profiles = guide.within_limits(self._with_overlays(near, front), guide.limits)
        return new(self._placed_profiles)

    def _baselines(self, front: Sequence[Record]) -> list[Candidate]:
        """Changes are quoted against the start at the same clock."""
        if not (knob := self._space.clock_knob):
            return []
        clocks = [point.candidate.values[knob] for point in front]
        if self._thorough and self._space.knobs[knob].runtime:
            clocks += self._region.choices[knob]  # The sweep that the report shows costs no rebuild.
        return [self._space.candidate(self._start.values | {knob: mhz}, self._start.itcm) for mhz in clocks]

    def _profiles(self) -> list[Candidate]:
        named = self._space.profiles.values() if self._thorough else ()
        return [self._space.candidate(self._start.values | values, self._start.itcm) for values in named]

    def _lent_overlays(self, records: Sequence[Record], front: Sequence[Record]) -> list[Candidate]:
        """For what is at the front with no overlay tried. Its misses are a layout's luck, which no model foresees."""
        lenders = [point for point in front if point.candidate.itcm != self._start.itcm]
        if self._refiner or not lenders or self._guide.expected_gain > _LUCK:
            return []
        tried = Counter(record.candidate.knobs for record in records)
        bare = [r for r in records if r.candidate.itcm == self._start.itcm and tried[r.candidate.knobs] == 1]
        # The sweep of clocks may be as near, but is not there to compete.
        clock = self._space.clock_knob or ""
        clocks = {point.candidate.values.get(clock) for point in front}
        near = [each for each in self._within(STILL, bare, front) if each.values.get(clock) in clocks]
        return self._with_overlays(near, lenders)

    def _shared_overlays(self, records: Sequence[Record], front: Sequence[Record]) -> list[Candidate]:
        """Where trials are cheap, every point tries the leading overlays, any of which a board may prefer."""
        if self._guide.thrifty:
            return []
        common = Counter(point.candidate.itcm for point in front).most_common(_SHARED)
        overlays = [self._guide.partners.found(records), *(overlay for overlay, _ in common)]
        return [self._space.candidate(point.candidate.values, each) for each in overlays if each for point in front]

    def _within(self, reach: float, records: Iterable[Record], front: Sequence[Record]) -> list[Candidate]:
        standing = Standing(self._space, self._goal, (point.metrics for point in front))
        return [r.candidate for r in eligible(records, self._goal) if standing.gain_of(r.metrics) > -reach]

    def _with_overlays(self, candidates: Sequence[Candidate], lenders: Sequence[Record]) -> list[Candidate]:
        """Each with the overlay of the lender most like it."""
        alike = [max(lenders, key=lambda r: len(set(r.candidate.knobs) & set(each.knobs))) for each in candidates]
        return [self._space.candidate(c.values, r.candidate.itcm) for c, r in zip(candidates, alike, strict=True)]
