"""Choosing the candidates that are expected to move the front most."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from dse.build.failure import Status
from dse.search.features import Features
from dse.search.forecast import Forecast, Hazard
from dse.search.gain import leading_objective
from dse.search.genome import Genome, Rows, keys
from dse.search.partners import Partners
from dse.search.prospects import FINE, ROUGH, Prospects
from dse.space.candidate import Candidate
from dse.space.goal import Goal, Limit
from dse.space.space import SIZE_METRICS
from dse.study.front import pareto
from dse.study.record import Record
from dse.targets.target import Target

_WHOLE_POOL = 1500
"""Up to this many candidates are all scored; a larger space is climbed."""
_BREEDINGS, _POLISHES = 3, 2
_PARENTS, _CHILDREN = 40, 300
_MAX_RULED_OUT = 24
"""Builds in a row that may be ruled out by their ELF before the limits are taken to be out of reach."""


class Guide:
    def __init__(
        self,
        genome: Genome,
        goal: Goal,
        target: Target,
        rows: Sequence[Candidate] | None,
        seed: int,
        *,
        thrifty: bool,
        refined: bool = False,
    ) -> None:
        """`rows` are the only candidates on offer, or None for any.

        `thrifty` says that trials are dear, and `refined` that re-timing will choose the last overlays.
        """
        self.thrifty, self._prices = thrifty, ROUGH if refined else FINE
        self._genome, self._goal, self._target, self._seed = genome, goal, target, seed
        self.partners = Partners(genome, target, leading_objective(genome.space, goal))
        self.limits = list(goal.limits)
        """The goal's, and the capacity of ITCM."""
        self._offered = None if rows is None else dict(zip(keys(genome.encode(rows)), rows, strict=True))
        self._whole = None if rows is None else genome.encode(rows)
        if rows is None:
            self._whole = genome.all_rows() if genome.size <= _WHOLE_POOL else None
            if any(gene.kind != "knob" for gene in genome.genes):
                self.limits.append(Limit("itcm_bytes", "<=", genome.space.itcm.capacity))
        self._ruled_out: dict[Candidate, Mapping[str, float]] = {}
        self.expected_gain = float("inf")
        """The most that any candidate was last expected to gain."""

    def within_limits(self, candidates: Sequence[Candidate], limits: Sequence[Limit]) -> list[Candidate]:
        """Drop what the ELF rules out, which costs a build but no measurement."""
        if not any(limit.metric in SIZE_METRICS for limit in limits):
            return list(candidates)
        unknown = [candidate for candidate in candidates if candidate not in self._ruled_out]
        for candidate, sizes in zip(unknown, self._target.sizes(unknown), strict=True):
            if any(limit.metric in sizes and not limit.allows(sizes[limit.metric]) for limit in limits):
                self._ruled_out[candidate] = sizes
        return [candidate for candidate in candidates if candidate not in self._ruled_out]

    def propose(self, records: Sequence[Record], busy: Collection[Candidate], count: int) -> list[Candidate]:
        """Up to `count` new candidates. `records` must hold a good one; `busy` are being measured elsewhere."""
        # Waiting for a build idles the workers, which only a limit or a dear trial is worth.
        sure = 0.999 if self._goal.limits or self.thrifty else 0.3
        before = len(self._ruled_out)
        while len(self._ruled_out) - before < _MAX_RULED_OUT:
            picks = self._pick(records, busy, count)
            doubtful = [candidate for candidate, chance in picks.items() if chance < sure]
            dropped = set(doubtful) - set(self.within_limits(doubtful, self.limits))
            if not picks or len(dropped) < len(picks):
                return [candidate for candidate in picks if candidate not in dropped]
        return []

    def _pick(self, records: Sequence[Record], busy: Collection[Candidate], count: int) -> dict[Candidate, float]:
        """The best candidates, each with its chance of meeting the limits."""
        genome, goal = self._genome, self._goal
        failed = [r.candidate for r in records if not r.ok and r.status is not Status.OVERFLOW]
        hazard = Hazard(genome, [record.candidate for record in records if record.ok], failed)
        front = pareto(genome.space, records, goal)
        pool = Prospects(genome, goal, self.limits, self._prices, self._forecasts(records), hazard, front)
        for row in genome.encode(list(busy)):
            pool.assume(row)

        tried = [*(record.candidate for record in records), *busy, *self._ruled_out]
        seen = set(keys(genome.encode([candidate for candidate in tried if genome.expresses(candidate)])))
        rng = np.random.default_rng([self._seed, len(tried)])
        parents = genome.encode([record.candidate for record in front or records[-_PARENTS:]])
        for climb in range(1 if self._whole is not None else _BREEDINGS + _POLISHES):
            rows = self._whole if self._whole is not None else self._children(rng, parents, climb)
            rows = rows[np.array([key not in seen for key in keys(rows)], dtype=bool)]
            seen.update(keys(rows))
            pool.add(rows)
            parents = pool.rows[np.argsort(-pool.scores, kind="stable")[:_PARENTS]] if len(pool.rows) else parents

        self.expected_gain = float(pool.scores.max(initial=0))
        picks: dict[Candidate, float] = {}
        left, done = pool.chances > 1e-4, set(tried)
        while len(picks) < count and left.any():
            index = int(np.argmax(np.where(left, pool.scores, -1)))
            left[index] = False
            row = pool.rows[index]
            candidate = genome.decode(row) if self._offered is None else self._offered[row.tobytes()]
            if candidate not in done and not genome.space.broken_restriction(candidate):
                picks[candidate] = float(pool.chances[index])
                pool.assume(row)
        return picks

    def _forecasts(self, records: Sequence[Record]) -> dict[str, Forecast]:
        genome = self._genome
        known = {record.candidate: record.metrics for record in records if genome.expresses(record.candidate)}
        known |= self._ruled_out
        noise = float(np.median([record.noise for record in records if record.ok]))
        forecasts = {}
        for metric in dict.fromkeys([*self._goal.objectives, *(limit.metric for limit in self.limits)]):
            if values := {candidate: metrics[metric] for candidate, metrics in known.items() if metric in metrics}:
                features = Features(genome, self.partners.found(records) if genome.space.is_timing(metric) else ())
                forecasts[metric] = Forecast(genome, features, metric, values, noise)
        return forecasts

    def _children(self, rng: np.random.Generator, parents: Rows, climb: int) -> Rows:
        """Parents crossed and mutated, at first with some rows from anywhere; at last, the best ones' neighbours."""
        genome = self._genome
        if climb >= _BREEDINGS:
            return genome.neighbours(parents[: max(_CHILDREN // int((genome.counts - 1).sum()), 1)])
        mothers, fathers = (parents[rng.integers(len(parents), size=_CHILDREN)] for _ in range(2))
        crossed = np.where(rng.random(mothers.shape) < rng.choice([0, 0.4], (_CHILDREN, 1)), fathers, mothers)
        strangers = genome.random_rows(rng, _CHILDREN)
        mutated = np.where(rng.random(mothers.shape) < 3 / len(genome.genes), strangers, crossed)
        return genome.repair(np.vstack([mutated, strangers[: 0 if climb else _CHILDREN // 3]]))
