"""The Optuna study of one scenario and one goal.

It lives in memory and is seeded from the measurements, so a killed search leaves no half-done trial. Each finished
trial is copied to the study's storage, where optuna-dashboard shows it.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution
from optuna.samplers import BaseSampler, NSGAIISampler, RandomSampler, TPESampler
from optuna.trial import FrozenTrial, TrialState

from dse.search.genome import Genome
from dse.space.candidate import Candidate, Value
from dse.space.goal import Goal
from dse.study.database import patiently
from dse.study.record import Record

SAMPLERS: dict[str, Callable[..., BaseSampler]] = {
    # The guided search enqueues its trials, and leaves it to TPE while no candidate works.
    "guided": partial(TPESampler, multivariate=True),
    "tpe": partial(TPESampler, multivariate=True),
    "nsga2": NSGAIISampler,
    "random": RandomSampler,
    "grid": RandomSampler,
}
_MAX_REPEATS = 10
"""Samplers repeat themselves by design. After this many repeats the next candidate is drawn at random."""


class Engine:
    def __init__(
        self, genome: Genome, goal: Goal, sampler: str, seed: int, rows: Sequence[Candidate] | None, shown: optuna.Study
    ) -> None:
        """`rows` are the only candidates on offer, or None for any. `shown` is the copy in the storage."""
        self._genome, self._goal, self._rows, self._shown = genome, goal, rows, shown
        self._distributions: dict[str, BaseDistribution] = {
            gene.label: CategoricalDistribution(gene.values) for gene in genome.genes
        }
        self._study = optuna.create_study(directions=shown.directions, sampler=SAMPLERS[sampler](seed=seed))
        self._rng = np.random.default_rng(seed)
        self._grid = iter(rows) if rows is not None else genome.grid()
        self._in_order = sampler == "grid"
        self._asked: dict[Candidate, optuna.Trial] = {}
        self._told: dict[Candidate, Record] = {}

    def enqueue(self, candidate: Candidate) -> None:
        """Open a trial for a candidate that was chosen outside the sampler."""
        if candidate not in self._asked:
            self._study.enqueue_trial(self._params(candidate))
            self._asked[candidate] = trial = self._study.ask(self._distributions)
            if isinstance(sampler := self._study.sampler, NSGAIISampler):
                # Without a generation, NSGA-II never breeds from a trial.
                sampler.get_trial_generation(self._study, self._study.get_trials(deepcopy=False)[trial.number])

    def suggest(self, busy: Collection[Candidate]) -> Candidate | None:
        """The sampler's next candidate that is neither known nor `busy`; None when there is none left."""

        def is_new(candidate: Candidate) -> bool:
            return candidate not in self._told and candidate not in busy

        for _ in range(0 if self._in_order else _MAX_REPEATS):
            trial = self._study.ask(self._distributions)
            row = [gene.values.index(trial.params[gene.label]) for gene in self._genome.genes]
            candidate = self._nearest(row, is_new)
            if candidate in self._told:
                self._tell(trial, self._told[candidate])
            elif candidate is None or not is_new(candidate):
                self._tell(trial, None)
            else:
                self._asked[candidate] = trial
                return candidate
        strays = (self._nearest(row.tolist(), is_new) for row in self._genome.random_rows(self._rng, 100))
        for source in (self._grid,) if self._in_order else (strays, self._grid):
            if found := next((candidate for candidate in source if candidate and is_new(candidate)), None):
                return found
        return None

    def learn(self, records: Sequence[Record]) -> None:
        """Tell Optuna every record that it has not heard of."""
        new = [record for record in records if record.candidate not in self._told]
        if not new:
            return
        shown = {trial.user_attrs["id"] for trial in patiently(lambda: self._shown.get_trials(deepcopy=False))}
        for record in new:
            self._told[record.candidate] = record
            if isinstance(self._study.sampler, NSGAIISampler):
                self.enqueue(record.candidate)
            if trial := self._asked.pop(record.candidate, None):
                self._tell(trial, record)
            else:
                self._study.add_trial(self._frozen(record))
            if record.id not in shown:
                patiently(partial(self._shown.add_trial, self._frozen(record)))

    def _nearest(self, row: list[int], is_new: Callable[[Candidate], bool]) -> Candidate | None:
        if self._rows is None:
            candidate = self._genome.decode(row)
            return None if self._genome.space.broken_restriction(candidate) else candidate
        distance = (self._genome.encode(self._rows) != row).sum(axis=1) + self._rng.random(len(self._rows))
        return next(filter(is_new, (self._rows[index] for index in np.argsort(distance))), None)

    def _params(self, candidate: Candidate) -> dict[str, Value]:
        row = self._genome.encode([candidate])[0]
        return {gene.label: gene.values[index] for gene, index in zip(self._genome.genes, row, strict=True)}

    def _outcome(self, record: Record | None) -> tuple[TrialState, list[float] | None, float]:
        """A bad candidate is pruned with a constraint. As a failed trial it would be invisible to the sampler."""
        if record is None or not record.ok or not set(self._goal.metrics) <= record.metrics.keys():
            return TrialState.PRUNED, None, 1e6
        if excess := self._goal.excess(record.metrics):
            return TrialState.PRUNED, None, excess
        return TrialState.COMPLETE, [record.metrics[name] for name in self._goal.objectives], 0

    def _tell(self, trial: optuna.Trial, record: Record | None) -> None:
        state, values, excess = self._outcome(record)
        trial.set_constraint("excess", excess)
        self._study.tell(trial, values, state)

    def _frozen(self, record: Record) -> FrozenTrial:
        state, values, excess = self._outcome(record)
        facts = {"id": record.id, "status": str(record.status), "source": record.source, "detail": record.detail}
        return optuna.create_trial(
            state=state,
            values=values,
            params=self._params(record.candidate),
            distributions=self._distributions,
            constraints={"excess": excess},
            user_attrs={**facts, "itcm": list(record.candidate.itcm), **record.metrics},
        )
