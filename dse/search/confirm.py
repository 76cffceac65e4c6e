"""Measuring on a board only what a simulated search leaves in doubt."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from dse.errors import InputError
from dse.search.campaign import Progress, repeat_front, silent
from dse.search.features import Features, Floats
from dse.search.forecast import Forecast
from dse.search.gain import Standing, chance_within
from dse.search.genome import Genome
from dse.search.surrogate import Prior, Surrogate
from dse.sim.timing.accuracy import MEASURED_ERROR
from dse.space.candidate import Candidate, Scenario, scenario_text
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.claims import BEAT_SECONDS, Claims, claims_for
from dse.study.front import pareto
from dse.study.record import Record
from dse.study.study import Search, Study
from dse.targets.target import Target

MAX_CANDIDATES = 20
"""Per scenario, unless the simulated front alone is longer."""
WORTH_A_RUN = 0.00005
"""The least expected gain for which the board is programmed."""

# How wrong the simulator may be, before the board says otherwise.
_WRONG_SHARE = 0.5
_WRONG_AT_MOST = max(-MEASURED_ERROR.lowest_percent, MEASURED_ERROR.highest_percent) / 100
_WRONG_AT_LEAST = MEASURED_ERROR.gain_mean_points / 100


def confirm_on_board(
    study: Study,
    board: Target,
    region: Region,
    goal: Goal,
    *,
    budget: int | None = None,
    command: str = "",
    progress: Progress = silent,
) -> Search:
    """Measure the simulated front and its near rivals, correcting the predictions as results arrive."""
    if "sim" not in study.setups:
        raise InputError("this study has no simulated results to confirm")
    scenarios = [_Doubts(study, board, region, scenario, goal, budget) for scenario in region.scenarios()]
    board.expect(sum(doubts.left for doubts in scenarios))
    search = Search.of(board.setup, region, goal, sampler="confirm", trials=budget, command=command)
    study.note_search(search)
    with claims_for(study, "board") as claims:
        _measure_doubts(study, board, {doubts.scenario: doubts for doubts in scenarios}, claims, progress)
        repeat_front(study, board, lambda: [record for doubts in scenarios for record in doubts.front], claims)
    study.note_stop(search := replace(search, stopped={scenario_text(d.scenario): d.stopped for d in scenarios}))
    return search


def _measure_doubts(
    study: Study, board: Target, scenarios: Mapping[Scenario, "_Doubts"], claims: Claims, progress: Progress
) -> None:
    """Each result decides the next of its scenario, so machines that share a study take different scenarios."""
    done = 0
    while True:
        busy = {board.space.scenario(candidate) for candidate in claims.busy()}
        study.refresh()
        batch = [candidate for key, doubts in scenarios.items() if key not in busy for candidate in doubts.next()]
        if not batch and not busy:
            return
        won = claims.take(
            batch[: board.workers] if claims.shared else batch,
            is_due=lambda candidate: not study.has("board", candidate),
            room=lambda scenario: scenarios[scenario].left,
        )
        # A candidate's repeats follow at once, while its image is still in flash.
        for measurement in board.measure([candidate for candidate in won for _ in range(board.repeats)]):
            study.add(measurement)
            done += 1
            progress(done // board.repeats, None)
        claims.release()
        time.sleep(0 if won else BEAT_SECONDS)


class _Doubts:
    """One scenario's simulated records, and which of them the board should see next."""

    def __init__(
        self, study: Study, board: Target, region: Region, scenario: Scenario, goal: Goal, budget: int | None
    ) -> None:
        self.scenario, self.stopped = scenario, ""
        self._study, self._board, self._goal = study, board, goal
        self._region = region.narrowed(dict(scenario))
        self._genome = Genome(self._region)
        self._features = Features(self._genome)
        needed = set(goal.metrics)
        self._simulated = {r.candidate: r for r in self._records("sim") if r.ok and needed <= r.metrics.keys()}
        simulated_front = pareto(region.space, self._simulated.values(), goal)
        self._budget = budget or max(MAX_CANDIDATES, len(simulated_front) + 2)
        self._priors = {m: self._prior(m) for m in goal.metrics if region.space.is_timing(m) and self._simulated}

    @property
    def front(self) -> list[Record]:
        return pareto(self._region.space, self._records("board"), self._goal)

    @property
    def left(self) -> int:
        return max(self._budget - len(self._records("board")), 0)

    def next(self) -> list[Candidate]:
        measured = self._records("board")
        tried = {record.candidate for record in measured}
        pool = [record for candidate, record in self._simulated.items() if candidate not in tried]
        self.stopped = f"measured {len(measured)} of {len(self._simulated)} simulated candidates"
        if not pool:
            return []
        space, start = self._region.space, self._region.start()
        if self.left and start in self._simulated and start not in tried:
            return [start]
        estimates = {metric: self._estimate(metric, pool, measured) for metric in self._goal.metrics}
        standing = Standing(space, self._goal, (record.metrics for record in self.front))
        gains = standing.expected_gain(estimates) * chance_within(self._goal.limits, estimates, len(pool))
        if gains.max() < WORTH_A_RUN:
            self.stopped += "; no other is near enough to the front to win"
            return []
        if not self.left:
            self.stopped += f", the most allowed; another is expected to gain {gains.max():.2%}"
            return []
        # Points of the corrected front come first, so that none is missed if the budget is short.
        predicted = [
            replace(record, metrics={metric: float(mean[i]) for metric, (mean, _) in estimates.items()})
            for i, record in enumerate(pool)
        ]
        hopeful = {record.candidate for record in pareto(space, [*self.front, *predicted], self._goal)}
        first = np.array([record.candidate in hopeful for record in pool]) & (gains >= WORTH_A_RUN)
        return [pool[int(np.argmax(gains * first if first.any() else gains))].candidate]

    def _records(self, target: str) -> list[Record]:
        return [record for record in self._study.records(target, self._goal.mix) if record.candidate in self._region]

    def _prior(self, metric: str) -> Prior:
        """The simulator may be wrong by a share of each small effect, and by a little of each large one."""
        known = {candidate: record.metrics[metric] for candidate, record in self._simulated.items()}
        effects = Forecast(self._genome, self._features, metric, known, noise=0).model.effects
        main = np.clip(_WRONG_SHARE * np.abs(effects), _WRONG_AT_LEAST, _WRONG_AT_MOST)
        return Prior(main, interaction=0.3, luck=5e-4, least_luck=2e-4)

    def _estimate(self, metric: str, pool: Sequence[Record], measured: Sequence[Record]) -> tuple[Floats, Floats]:
        simulated = np.array([record.metrics[metric] for record in pool], dtype=float)
        pairs = [r for r in measured if r.ok and r.candidate in self._simulated]
        if metric not in self._priors:
            return simulated, np.zeros(len(pool))
        if not pairs:
            return simulated, simulated * _WRONG_AT_MOST
        ratios = np.log(
            [record.metrics[metric] / self._simulated[record.candidate].metrics[metric] for record in pairs]
        )
        rows = self._genome.encode([record.candidate for record in pairs])
        error, deviation = Surrogate(self._features, rows, ratios, self._priors[metric]).predict(
            self._genome.encode([record.candidate for record in pool])
        )
        return simulated * np.exp(error), simulated * deviation
