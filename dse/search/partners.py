"""ITCM groups that pay only together, because calls between flash and ITCM cost cycles."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import median_high

from dse.search.genome import Genome
from dse.space.candidate import Candidate, Overlay
from dse.study.record import Record
from dse.targets.target import Target

_CLEAR_LOSS = 0.15
"""As a share of the worst loss. Less is as likely to be the luck of the layout."""


class Partners:
    def __init__(self, genome: Genome, target: Target, metric: str) -> None:
        self._space, self._start, self._target, self._metric = genome.space, genome.region.start(), target, metric
        timed = genome.space.is_timing(metric)
        self._groups = [gene.name for gene in genome.genes if gene.kind == "group" and timed]
        self._with_callers = cache(self._find_callers)

    def to_try(self, records: Sequence[Record]) -> list[Candidate]:
        """The groups that lose alone, together; if that still loses, with those that they call or are called by."""
        return [self._moving(groups) for groups in self._guesses(self._costs(records))]

    def found(self, records: Sequence[Record]) -> Overlay:
        """The best of those, if it beat every loser alone."""
        costs = self._costs(records)
        alone = [(name,) for name in self._losers(costs)]
        best = min([*alone, *self._guesses(costs)], key=lambda g: costs.get(self._moving(g), math.inf), default=())
        return best if len(best) > 1 else ()

    def _costs(self, records: Sequence[Record]) -> dict[Candidate, float]:
        return {r.candidate: r.metrics[self._metric] for r in records if r.ok and self._metric in r.metrics}

    def _losers(self, costs: dict[Candidate, float]) -> Overlay:
        start = costs.get(self._start, math.inf)
        losses = {name: costs.get(self._moving((name,)), 0) - start for name in self._groups}
        return tuple(name for name, loss in losses.items() if loss > _CLEAR_LOSS * max(0, *losses.values()))

    def _guesses(self, costs: dict[Candidate, float]) -> list[Overlay]:
        losers = self._losers(costs)
        still_lose = losers and costs.get(self._moving(losers), 0) > self._par(costs)
        return [losers, self._with_callers(losers)] if still_lose else [losers]

    def _par(self, costs: dict[Candidate, float]) -> float:
        """The start's layout may be unlucky, and then any move gains. So partners must also beat the median group."""
        start = costs.get(self._start, math.inf)
        alone = [costs.get(self._moving((name,)), start) for name in self._groups]
        return min(start, median_high(alone)) if alone else start

    def _find_callers(self, losers: Overlay) -> Overlay:
        """A call within ITCM needs no veneer, so a caller and its callee take less room together than apart."""
        others = [name for name in self._groups if name not in losers]
        overlays = [(), losers, *((name,) for name in others), *((*losers, name) for name in others)]
        sizes = self._target.sizes([self._moving(groups) for groups in overlays])
        room = {groups: size.get("itcm_bytes", math.nan) for groups, size in zip(overlays, sizes, strict=True)}
        return (*losers, *(name for name in others if room[*losers, name] - room[losers] < room[name,] - room[()]))

    def _moving(self, groups: Overlay) -> Candidate:
        return self._space.candidate(self._start.values, [*self._start.itcm, *groups])
