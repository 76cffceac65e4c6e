"""Measuring on a board only what a simulated search leaves in doubt."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dse.errors import InputError
from dse.notes import Note
from dse.progress import Progress, silent
from dse.search.encoding import Encoding
from dse.search.runner import Batch, Runner, Strategy
from dse.search.sampler.domain import Floats
from dse.search.sampler.features import Features
from dse.search.sampler.gain import KnownFront, chance_met
from dse.search.sampler.surrogate import LEAD, Estimate, Surrogate
from dse.search.scenario import leading_objective
from dse.sim.timing.accuracy import MEASURED_ERROR
from dse.space.candidate import Candidate, Scenario, scenario_text
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import pareto
from dse.study.header import Search
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.target import Target

MAX_CANDIDATES = 20
"""Per scenario, unless the simulated front alone is longer."""
WORTH_A_RUN = 0.00005
"""The least expected gain for which the board is programmed."""

# How wrong the simulator may be, before the board says otherwise.
_WRONG_SHARE = 0.5
_WRONG_AT_MOST = MEASURED_ERROR.programs.worst_percent / 100
_WRONG_AT_LEAST = MEASURED_ERROR.gain_mean_points / 100
_LUCK = 5e-4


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
    runner = Runner(study, board, goal.mix, progress)
    scenarios = {scenario: _Confirmation(runner, region, scenario, goal, budget) for scenario in region.scenarios()}
    runner.expect(sum(each.left for each in scenarios.values()))
    search = Search.of(board.setup, region, goal, sampler="confirm", trials=budget, command=command)
    study.note_search(search)
    runner.run([each.run() for each in scenarios.values()], room=lambda scenario: scenarios[scenario].left)
    runner.run([runner.repeat(lambda: [point for each in scenarios.values() for point in each.front])])
    study.note_stop(search := replace(search, stopped={scenario_text(k): v.stopped for k, v in scenarios.items()}))
    return search


class _Confirmation:
    """One scenario's simulated records, and which of them the board should see next."""

    def __init__(self, runner: Runner, region: Region, scenario: Scenario, goal: Goal, budget: int | None) -> None:
        self.stopped = Note("stop.no_candidate")
        self._runner, self._goal, self._space = runner, goal, region.space
        self._region = region.narrowed(dict(scenario))
        self._encoding = Encoding(self._region.with_layouts_of([r.candidate for r in self._records("sim")]))
        self._features = Features(self._encoding)
        self._objectives = sorted(goal.objectives, key=lambda name: name != leading_objective(self._space, goal))
        needed = set(goal.needed)
        self._simulated = {r.candidate: r for r in self._records("sim") if r.ok and needed <= r.metrics.keys()}
        self._budget = budget or max(MAX_CANDIDATES, len(pareto(self._space, self._simulated.values(), goal)) + 2)
        self._doubts = {m: self._doubt(m) for m in goal.needed if self._space.is_timing(m) and self._simulated}

    @property
    def front(self) -> list[Record]:
        return pareto(self._space, self._records("board"), self._goal)

    @property
    def left(self) -> int:
        return max(self._budget - len(self._records("board")), 0)

    def run(self) -> Strategy[None]:
        """Each result decides the next candidate, so machines that share a study take different scenarios."""
        while True:
            if any(candidate in self._region for candidate in self._runner.busy):
                yield Batch()
            elif candidate := self._next():
                yield Batch([candidate], runs=self._runner.target.repeats)
            else:
                return

    def _next(self) -> Candidate | None:
        measured = self._records("board")
        tried = {record.candidate for record in measured}
        pool = [record for candidate, record in self._simulated.items() if candidate not in tried]
        counts = {"measured": len(measured), "simulated": len(self._simulated)}
        self.stopped = Note("stop.confirmed", **counts)
        if not pool:
            return None
        if self.left and (start := self._region.start()) in self._simulated and start not in tried:
            return start
        estimates = {metric: self._estimate(metric, pool, measured) for metric in self._goal.needed}
        gains = self._expected_gains(estimates, pool)
        if gains.max() < WORTH_A_RUN:
            return None
        if not self.left:
            self.stopped = Note("stop.unconfirmed", **counts, gain=float(gains.max()))
            return None
        # Points of the corrected front come first, so that none is missed if the budget is short.
        predicted = [
            replace(record, metrics={metric: float(estimate.mean[i]) for metric, estimate in estimates.items()})
            for i, record in enumerate(pool)
        ]
        hopeful = {record.candidate for record in pareto(self._space, [*self.front, *predicted], self._goal)}
        first = np.array([record.candidate in hopeful for record in pool]) & (gains >= WORTH_A_RUN)
        return pool[int(np.argmax(gains * first if first.any() else gains))].candidate

    def _expected_gains(self, estimates: dict[str, Estimate], pool: Sequence[Record]) -> Floats:
        def table(records: Sequence[Record]) -> Floats:
            rows = [[record.metrics[name] for name in self._objectives] for record in records]
            return np.array(rows, dtype=float).reshape(len(records), len(self._objectives))

        front = KnownFront(table(self.front), table(list(self._simulated.values())))
        lead, *others = (estimates[name] for name in self._objectives)
        gains = front.expected_gain(lead.mean, lead.deviation, front.to_beat(others))
        for limit in (each for each in self._goal.limits if each.metric in estimates):
            own, scale = estimates[limit.metric], np.array([limit.scale(record.metrics) for record in pool])
            estimate = replace(own, mean=own.mean * scale, deviation=own.deviation * scale)
            if estimate.deviation.any() and limit.relation != "==":
                over = (estimate.mean - limit.bound) * (1 if "<" in limit.relation else -1)
                gains *= chance_met(replace(estimate, mean=over))
            else:
                gains *= [limit.allows(value) for value in estimate.mean]
        return gains

    def _records(self, target: str) -> list[Record]:
        return [r for r in self._runner.study.records(target, self._goal.mix) if r.candidate in self._region]

    def _doubt(self, metric: str) -> Floats:
        """The simulator may be wrong by a share of each small effect, and by a little of each large one."""
        values = np.log([record.metrics[metric] for record in self._simulated.values()])
        effects = Surrogate(self._features, self._encoding.encode(list(self._simulated)), values, LEAD).sizes
        return np.clip(_WRONG_SHARE * effects, _WRONG_AT_LEAST, _WRONG_AT_MOST)

    def _estimate(self, metric: str, pool: Sequence[Record], measured: Sequence[Record]) -> Estimate:
        """The simulated figures, corrected by a model of the board's ratio to them."""
        simulated = np.array([record.metrics[metric] for record in pool], dtype=float)
        pairs = [r for r in measured if r.ok and metric in r.metrics and r.candidate in self._simulated]
        if metric not in self._doubts or not pairs:
            return Estimate(simulated, simulated * _WRONG_AT_MOST * (metric in self._doubts), 0 * simulated)
        ratios = np.log([r.metrics[metric] / self._simulated[r.candidate].metrics[metric] for r in pairs])
        prior = replace(LEAD, main=self._doubts[metric] / _WRONG_AT_MOST, noise=_LUCK / _WRONG_AT_MOST)
        rows = self._encoding.encode([record.candidate for record in pairs])
        model = Surrogate(self._features, rows, ratios, prior, unit=_WRONG_AT_MOST)
        error = model.predict(self._encoding.encode([record.candidate for record in pool]))
        return Estimate(simulated * np.exp(error.mean), simulated * error.deviation, 0 * simulated)
