"""The search of one scenario: what it measures next, and when it stops."""

import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from optuna.exceptions import ExperimentalWarning

from dse.build.cache import digest
from dse.errors import InputError, suggest
from dse.search.engine import SAMPLERS, Engine
from dse.search.gain import Standing, leading_objective
from dse.search.genome import Genome
from dse.search.guided import Guide
from dse.search.screening import losers_together, screening
from dse.space.candidate import Candidate, scenario_text
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import eligible, pareto
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.target import Target

MAX_TRIALS = 100_000
STILL = 0.001
"""A gain below this share does not count as moving the front."""
NEAR = 0.01
"""A candidate this far behind the front may yet reach it with a better overlay."""
PATIENCE = 6
REPLAY_PATIENCE = 30
"""A row of a table costs nothing."""
PLAIN_PATIENCE = 60
BLIND_BATCH = 512

Refiner = Callable[[Sequence[Record], int], list[Candidate]]
"""Given the records and a number, gives up to that many candidates whose overlays name single functions."""


@dataclass(frozen=True)
class Plan:
    trials: int | None = None
    """The study's total of candidates per scenario; None stops when the front has stopped moving."""
    seed: int = 0
    sampler: str = "guided"

    def __post_init__(self) -> None:
        if self.sampler not in SAMPLERS:
            raise InputError(f'--sampler: no sampler "{self.sampler}"; {suggest(self.sampler, SAMPLERS)}')
        if self.trials is not None and not 1 <= self.trials <= MAX_TRIALS:
            raise InputError(f"--trials must be from 1 to {MAX_TRIALS:,}")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"--seed must be from 0 to {2**31 - 1:,}")


class Lane:
    def __init__(
        self,
        study: Study,
        target: Target,
        region: Region,
        goal: Goal,
        plan: Plan,
        refiner: Refiner | None = None,
    ) -> None:
        """`region` holds one scenario, and starts from a candidate that breaks no restriction."""
        self.scenario = region.space.scenario(region.start())
        self.stopped = ""
        """Why, once it has."""
        self._study, self._kind, self._goal, self._plan = study, target.setup.target, goal, plan
        self._region = region
        self._space = region.space
        self._refiner = refiner if region.overlays is None else None
        self._refined: list[Candidate] = []
        self._profiles_placed = False
        self._inside: dict[Candidate, bool | None] = {}
        self._spent = 0
        self.records: list[Record] = []
        self._refresh()

        self._genome = genome = Genome(region)
        # Re-timing ranks overlays far more cheaply than the model, which is then left with nothing to do.
        self._only_overlays = bool(self._refiner) and all(gene.kind == "group" for gene in genome.genes)
        rows = None if target.rows is None else [row for row in target.rows if row in region]
        self._rows = None if rows is None else set(rows)
        opening = screening(genome)
        self.budget = plan.trials or self._spent + self._own_budget(len(opening))
        self._opening = opening if plan.sampler == "guided" else opening[:1]
        thrifty = plan.trials is not None or self._kind != "sim"
        guided = plan.sampler == "guided"
        self._guide = Guide(genome, goal, target, rows, plan.seed, thrifty=thrifty) if guided else None
        self._settled = ""
        tag = digest(self._kind, goal, region.settings, genome.genes)[:6]
        name = " ".join(
            filter(None, [",".join(goal.objectives), scenario_text(self.scenario), target.setup.source, tag])
        )
        shown = study.optuna_study(name, len(goal.objectives))
        with warnings.catch_warnings(action="ignore", category=ExperimentalWarning):
            if shown.metric_names is None:
                shown.set_metric_names(list(goal.objectives))
            # A resumed search must not repeat its opening suggestions.
            self._engine = Engine(genome, goal, plan.sampler, plan.seed + self._spent, rows, shown)

    @property
    def spent(self) -> int:
        """The candidates of this scenario in the study, inside the region or not."""
        self._refresh()
        return self._spent

    @property
    def front(self) -> list[Record]:
        self._refresh()
        return pareto(self._space, self.records, self._goal)

    def learn(self) -> None:
        self._refresh()
        self._engine.learn(self.records)

    def propose(self, busy: Collection[Candidate], count: int, opening_count: int) -> list[Candidate]:
        """The next candidates, or none with `stopped` set. `busy` are this scenario's, under way elsewhere."""
        self.learn()
        left = self.budget - self._spent - len(busy)
        busy = [candidate for candidate in busy if candidate in self._region]
        batch = self._choose(busy, left, min(count, left), min(opening_count, left)) if left > 0 else []
        for candidate in batch:
            self._engine.enqueue(candidate)
        if batch:
            self.stopped = ""
        elif self._plan.trials and left <= 0:
            self.stopped = f"the study holds {self._spent} trials; a larger --trials extends it"
        elif left <= 0:
            self.stopped = self._settled or f"reached {self._spent} trials, the most without --trials"
        elif not self.records:
            self.stopped = "there is no candidate to try"
        else:
            used_up = (
                "no candidate is left that could meet the limits" if self._goal.limits else "every candidate was tried"
            )
            self.stopped = self._settled or used_up + (", and the best overlays of functions" if self._refined else "")
        return batch

    def _choose(self, busy: list[Candidate], left: int, count: int, opening_count: int) -> list[Candidate]:
        if opening := self._next_opening(busy):
            return opening[:opening_count]
        if self._guide is None:
            if self._plan.sampler in ("grid", "random"):
                # These learn nothing from results, and a large batch lets a board share programmings.
                settles = self._plan.trials is None and self._plan.sampler == "random"
                count = min(opening_count, PLAIN_PATIENCE if settles else BLIND_BATCH)
            return [] if self._has_settled(PLAIN_PATIENCE, 0) else self._sample(busy, count)
        if not any(record.ok and set(self._goal.metrics) <= record.metrics.keys() for record in self.records):
            if self._plan.trials is None and len(self.records) >= 2 * len(self._opening):
                self._settled = "no candidate worked"
                return []
            return self._sample(busy, count)
        for_functions = self.budget // 8 if self._plan.trials else min(len(self.front) + 3, self.budget // 4)
        reserve = len(self._closing(busy)) + (max(for_functions, 1) if self._refiner else 0)
        only_overlays = self._only_overlays and self._refiner and self.front
        if only_overlays and self._plan.trials is None:
            self._settled = "only the overlay was open, and re-timing chose the ones to measure"
        if left > reserve and not self._settled and not only_overlays:
            picks = self._guide.propose(self.records, busy, min(count, left - reserve))
            patience = PATIENCE if self._rows is None else REPLAY_PATIENCE
            if not self._has_settled(patience, self._guide.expected_gain) and picks:
                return picks
        if self._refiner and self.front and not self._closing(busy):
            self._refined, self._refiner = self._refiner(self.records, left), None
        if closing := self._closing(busy):
            return closing[: min(left, opening_count)]
        return [] if self._settled else self._guide.propose(self.records, busy, count)

    def _next_opening(self, busy: Collection[Candidate]) -> list[Candidate]:
        opening = self._new(self._opening, busy)
        if self._guide is None:
            return opening
        # The start is measured whatever the limits, since changes are quoted against it.
        start = [candidate for candidate in opening if candidate == self._opening[0]]
        if singles := start + self._guide.within_limits(opening[len(start) :], self._goal.limits):
            return singles
        lead = leading_objective(self._space, self._goal)
        if self._only_overlays or not self._space.is_timing(lead):
            return []
        together = losers_together(self._genome, self.records, lead)
        return self._guide.within_limits(self._new(together, busy), self._guide.limits)

    def _closing(self, busy: Collection[Candidate]) -> list[Candidate]:
        """What must be measured before the end: the start at each clock of the front, and the named profiles."""
        space, start = self._space, self._region.start()
        clocks = [{n: v for n, v in record.candidate.knobs if n == space.clock_knob} for record in self.front]
        wanted = [space.candidate(start.values | clock, start.itcm) for clock in clocks]
        if self._plan.trials is None and self._guide:
            if (knob := space.clock_knob) and space.knobs[knob].runtime:
                # The sweep that the report shows costs no rebuild.
                wanted += [
                    space.candidate(start.values | {knob: mhz}, start.itcm) for mhz in self._region.choices[knob]
                ]
            profiles = [space.candidate(start.values | values, start.itcm) for values in space.profiles.values()]
            wanted += self._guide.within_limits(self._new(profiles, busy), self._goal.limits)
            if self._refined and not self._profiles_placed and not self._new(self._refined, busy):
                self._profiles_placed = True
                self._refined += self._guide.within_limits(self._with_overlays(profiles), self._guide.limits)
        return self._new([*wanted, *self._refined], busy)

    def _with_overlays(self, profiles: Sequence[Candidate]) -> list[Candidate]:
        """Each profile that only an overlay may keep off the front, with that of the most alike point."""
        front, known = self.front, {record.candidate: record for record in eligible(self.records, self._goal)}
        standing = Standing(self._space, self._goal, (record.metrics for record in front))
        near = [p for p in profiles if p in known and standing.gain_of(known[p].metrics) > -NEAR]
        alike = [max(front, key=lambda point: len(set(point.candidate.knobs) & set(p.knobs))) for p in near]
        return [self._space.candidate(p.values, point.candidate.itcm) for p, point in zip(near, alike, strict=True)]

    def _sample(self, busy: Collection[Candidate], count: int) -> list[Candidate]:
        batch: list[Candidate] = []
        while len(batch) < count and (candidate := self._engine.suggest({*busy, *batch})):
            batch.append(candidate)
        return batch

    def _has_settled(self, patience: int, expected_gain: float) -> bool:
        if self._plan.trials is not None or self._plan.sampler == "grid" or expected_gain > STILL:
            return False
        earlier, recent = self.records[:-patience], self.records[-patience:]
        standing = Standing(self._space, self._goal, (r.metrics for r in pareto(self._space, earlier, self._goal)))
        moved = any(standing.gain_of(record.metrics) > STILL for record in eligible(recent, self._goal))
        if len(earlier) >= len(self._opening) and not moved:
            self._settled = f"the last {patience} trials moved the front by less than {STILL:.1%}"
            self._settled += ", and no candidate is expected to do more" if self._guide else ""
        return bool(self._settled)

    def _own_budget(self, opening: int) -> int:
        """Without `--trials`, a front that keeps creeping must still end."""
        if self._plan.sampler == "guided":
            return max(7 * opening // 2, 60)
        return min(self._genome.size, MAX_TRIALS) if self._plan.sampler == "grid" else 300

    def _new(self, candidates: Iterable[Candidate], busy: Collection[Candidate]) -> list[Candidate]:
        return [
            candidate
            for candidate in dict.fromkeys(candidates)
            if not self._study.has(self._kind, candidate)
            and candidate not in busy
            and (self._rows is None or candidate in self._rows)
            and candidate in self._region
            and not self._space.broken_restriction(candidate)
        ]

    def _refresh(self) -> None:
        records = self._study.records(self._kind, self._goal.mix)
        for record in records[len(self._inside) :]:
            ours = self._space.scenario(record.candidate) == self.scenario
            self._inside[record.candidate] = record.candidate in self._region if ours else None
            self._spent += ours
        self.records = [record for record, inside in zip(records, self._inside.values(), strict=True) if inside]
