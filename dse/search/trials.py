"""Asking an Optuna sampler for candidates, and telling it their results.

Its study lives in memory and is filled from the measurements, so a killed search leaves no half-done trial.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
import optuna
from optuna.samplers import BaseSampler, NSGAIISampler
from optuna.trial import TrialState

from dse.search.encoding import Encoding
from dse.search.sampler.domain import Rows
from dse.search.sampler.history import EARLIER
from dse.space.candidate import Candidate
from dse.space.limits import Limit

_MAX_REPEATS = 10
"""Plain samplers repeat themselves by design. After this many repeats the next candidate is drawn at random."""
_FAILED = {"failed": 1e6}
"""A bad candidate is pruned with a constraint. As a failed trial it would be invisible to plain samplers."""


@dataclass(frozen=True)
class Outcome:
    candidate: Candidate
    ok: bool
    metrics: Mapping[str, float]
    """A candidate that failed, or was not run, has only what its ELF gave."""


class Trials:
    def __init__(
        self,
        encoding: Encoding,
        objectives: Sequence[str],
        limits: Sequence[Limit],
        sampler: BaseSampler | None,
        seed: int,
    ) -> None:
        """Without a sampler, the candidates come in the order of the grid."""
        self.open: dict[Candidate, optuna.Trial] = {}
        """Asked for, or under way elsewhere, and not yet told."""
        self._encoding, self._objectives, self._limits, self._in_order = encoding, objectives, limits, not sampler
        sampler = sampler or optuna.samplers.RandomSampler()
        self._study = optuna.create_study(directions=["minimize"] * len(objectives), sampler=sampler)
        self._rng = np.random.default_rng(seed)
        self._grid, self._expresses = self._every(), cache(encoding.expresses)
        self._told: dict[Candidate | None, Outcome] = {}

    def ask(self) -> Candidate | None:
        """A new candidate, or None when there is none left."""
        encoding = self._encoding
        for _ in range(0 if self._in_order or not encoding.parameters else _MAX_REPEATS):
            trial = self._study.ask(encoding.distributions)
            candidate = self._nearest(encoding.rows_of([trial.params]))
            if candidate and self._is_new(candidate):
                self.open[candidate] = trial
                return candidate
            self._finish(trial, self._told.get(candidate))
        strays = (self._nearest(row[None]) for row in encoding.random_rows(self._rng, 0 if self._in_order else 100))
        for source in (strays, self._grid):
            if found := next((candidate for candidate in source if candidate and self._is_new(candidate)), None):
                self.enqueue(found)
                return found
        return None

    def enqueue(self, candidate: Candidate) -> None:
        """Open a trial for a candidate that was chosen outside the sampler."""
        if self._is_new(candidate):
            self._study.enqueue_trial(self._encoding.params_for(candidate))
            self.open[candidate] = trial = self._study.ask(self._encoding.distributions)
            if isinstance(sampler := self._study.sampler, NSGAIISampler):
                # Without a generation, NSGA-II never breeds from a trial.
                sampler.get_trial_generation(self._study, self._study.get_trials(deepcopy=False)[trial.number])

    def withdraw(self, candidate: Candidate) -> None:
        """It will not be measured after all. Its trial stays under way, which a model takes as no failure."""
        del self.open[candidate]

    def tell(self, outcome: Outcome) -> None:
        if (candidate := outcome.candidate) in self._told or not self._expresses(candidate):
            return
        if isinstance(self._study.sampler, NSGAIISampler):
            self.enqueue(candidate)
        self._told[candidate] = outcome
        if trial := self.open.pop(candidate, None):
            self._finish(trial, outcome)
        else:
            self._add(outcome)

    def recall(self, outcomes: Iterable[Outcome]) -> None:
        """Results of an earlier version of the firmware, which only the guided sampler knows how to read."""
        for outcome in filter(self._values, outcomes):
            self._add(outcome, {EARLIER: True})

    def untold(self) -> list[Candidate]:
        """The first candidate that has had no trial, if there is one."""
        return list(islice(filter(self._is_new, self._every()), 1))

    def _every(self) -> Iterator[Candidate]:
        listed = self._encoding.listed
        return self._encoding.grid() if listed is None else map(self._candidate, listed)

    def _is_new(self, candidate: Candidate) -> bool:
        return candidate not in self._told and candidate not in self.open

    def _candidate(self, row: Rows) -> Candidate:
        return self._encoding.candidate_of(self._encoding.params_of(row))

    def _nearest(self, row: Rows) -> Candidate | None:
        """Of a table, the nearest new row. Otherwise this one, if it is allowed."""
        if (listed := self._encoding.listed) is None:
            return next(map(self._candidate, self._encoding.allowed(row)), None)
        if len(same := listed[(listed == row).all(axis=1)]) and self._is_new(candidate := self._candidate(same[0])):
            return candidate
        distance = (listed != row).sum(axis=1) + self._rng.random(len(listed))
        return next(filter(self._is_new, (self._candidate(listed[index]) for index in np.argsort(distance))), None)

    def _values(self, outcome: Outcome) -> list[float] | None:
        whole = outcome.ok and outcome.metrics.keys() >= set(self._objectives)
        return [outcome.metrics[name] for name in self._objectives] if whole else None

    def _constraints(self, outcome: Outcome) -> dict[str, float]:
        constraints = {} if self._values(outcome) else dict(_FAILED)
        for limit in self._limits:
            if (value := limit.reading(outcome.metrics)) is not None:
                over = (value - limit.bound) / max(limit.bound, 1)
                if limit.in_microseconds or self._encoding.space.metric(limit.metric).is_time:
                    over *= self._encoding.space.clock_mhz(outcome.candidate) or 1  # In cycles, effects add up.
                edge = 1e-12 * (value == limit.bound and not limit.allows(value))
                constraints |= {} if ">" in limit.relation else {f"{limit} above": over + edge}
                constraints |= {} if "<" in limit.relation else {f"{limit} below": edge - over}
        return constraints

    def _finish(self, trial: optuna.Trial, outcome: Outcome | None) -> None:
        values = self._values(outcome) if outcome else None
        for name, value in (self._constraints(outcome) if outcome else _FAILED).items():
            trial.set_constraint(name, value)
        self._study.tell(trial, values, TrialState.COMPLETE if values else TrialState.PRUNED)

    def _add(self, outcome: Outcome, attributes: dict[str, bool] | None = None) -> None:
        values = self._values(outcome)
        trial = optuna.create_trial(
            state=TrialState.COMPLETE if values else TrialState.PRUNED,
            values=values,
            params=self._encoding.params_for(outcome.candidate),
            distributions=self._encoding.distributions,
            constraints=self._constraints(outcome),
            user_attrs=attributes,
        )
        self._study.add_trial(trial)
