"""The search of one scenario: which stage gives its next candidates."""

import warnings
from collections.abc import Collection, Iterable
from functools import partial

from optuna.exceptions import ExperimentalWarning

from dse.build.cache import digest
from dse.search.closing import Closing, Refiner
from dse.search.engine import Engine
from dse.search.genome import Genome
from dse.search.guided import Guide
from dse.search.plan import Plan
from dse.search.screening import screening
from dse.search.stopping import PATIENCE, PLAIN_PATIENCE, REPLAY_PATIENCE, STILL, most_trials, stillness
from dse.space.candidate import Candidate, scenario_text
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import pareto
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.target import Target

BLIND_BATCH = 512
GUIDED_BATCH = 4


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
        self._inside: dict[Candidate, bool | None] = {}
        self._spent = 0
        self.records: list[Record] = []
        self._refresh()

        self._genome = genome = Genome(region)
        # Re-timing ranks overlays far more cheaply than the model, which is then left with nothing to do.
        self._only_overlays = bool(refiner) and all(gene.kind == "group" for gene in genome.genes)
        rows = None if target.rows is None else [row for row in target.rows if row in region]
        self._rows = None if rows is None else set(rows)
        opening = screening(genome)
        self.budget = plan.trials or self._spent + most_trials(plan.sampler, len(opening), genome.size)
        self._opening = opening if plan.sampler == "guided" else opening[:1]
        thrifty = plan.trials is not None or self._kind != "sim"
        self._guide = Guide(genome, goal, target, rows, plan.seed, thrifty=thrifty, refined=bool(refiner))
        self._closing = Closing(region, goal, self._guide, refiner, thorough=plan.trials is None)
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
            functions = ", and the best overlays of functions" if self._closing.refined else ""
            self.stopped = self._settled or used_up + functions
        return batch

    def _choose(self, busy: list[Candidate], left: int, count: int, opening_count: int) -> list[Candidate]:
        if self._plan.sampler != "guided":
            return self._new(self._opening, busy) or self._plain(busy, count, opening_count)
        if opening := self._next_opening(busy):
            return opening[:opening_count]
        if not any(record.ok and set(self._goal.metrics) <= record.metrics.keys() for record in self.records):
            if self._plan.trials is None and len(self.records) >= 2 * len(self._opening):
                self._settled = "no candidate worked"
                return []
            return self._sample(busy, count)
        # Each pick of a batch is blind to the others' results, which would make many cores search worse than few.
        count = min(count, max(GUIDED_BATCH, len(self.records) // 8))
        new = partial(self._new, busy=busy)
        if self._only_overlays and self.front:
            if self._plan.trials is None:
                self._settled = "only the overlay was open, and re-timing chose the ones to measure"
        elif not self._settled and (spare := left - self._closing.reserve(self.records, new, self.budget)) > 0:
            picks = self._guide.propose(self.records, busy, min(count, spare))
            patience = PATIENCE if self._rows is None else REPLAY_PATIENCE
            if self._guide.expected_gain <= STILL and (still := self._stillness(patience)):
                self._settled = f"{still}, and no candidate is expected to do more"
            elif picks:
                return picks
        if closing := self._closing.due(self.records, new, left):
            return closing[: min(left, opening_count)]
        return [] if self._settled else self._guide.propose(self.records, busy, count)

    def _plain(self, busy: list[Candidate], count: int, opening_count: int) -> list[Candidate]:
        sampler = self._plan.sampler
        if sampler in ("grid", "random"):
            # These learn nothing from results, and a large batch lets a board share programmings.
            settles = self._plan.trials is None and sampler == "random"
            count = min(opening_count, PLAIN_PATIENCE if settles else BLIND_BATCH)
        if sampler != "grid":
            self._settled = self._settled or self._stillness(PLAIN_PATIENCE)
        return [] if self._settled else self._sample(busy, count)

    def _next_opening(self, busy: Collection[Candidate]) -> list[Candidate]:
        opening = self._new(self._opening, busy)
        # The start is measured whatever the limits, since changes are quoted against it.
        start = [candidate for candidate in opening if candidate == self._opening[0]]
        if singles := start + self._guide.within_limits(opening[len(start) :], self._goal.limits):
            return singles
        together = [] if self._only_overlays else self._guide.partners.to_try(self.records)
        return self._guide.within_limits(self._new(together, busy), self._guide.limits)

    def _sample(self, busy: Collection[Candidate], count: int) -> list[Candidate]:
        batch: list[Candidate] = []
        while len(batch) < count and (candidate := self._engine.suggest({*busy, *batch})):
            batch.append(candidate)
        return batch

    def _stillness(self, patience: int) -> str:
        if self._plan.trials:
            return ""
        return stillness(self._space, self._goal, self.records, len(self._opening), patience)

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
