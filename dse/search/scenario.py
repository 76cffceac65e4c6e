"""The part of a study that one scenario's search works on, and what is left of its budget."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from dse.search.dashboard import Dashboard
from dse.search.runner import Batch, Runner, Strategy
from dse.space.candidate import Candidate, Value
from dse.space.goal import Goal, Limit
from dse.space.region import Region
from dse.space.space import Space
from dse.study.front import eligible, pareto
from dse.study.record import Record

MINOR = 0.02
"""The most, as a share of the cycles, that was seen to come from the luck of a layout in flash."""


class ScenarioState:
    def __init__(self, runner: Runner, region: Region, goal: Goal, trials: int | None) -> None:
        """`region` holds one scenario, and starts from a candidate that breaks no restriction."""
        self.runner, self.region, self.space, self.goal, self.trials = runner, region, region.space, goal, trials
        self.start = region.start()
        self.scenario = self.space.scenario(self.start)
        self.lead = leading_objective(self.space, goal)
        rows = runner.target.rows
        self.rows = None if rows is None else dict.fromkeys(row for row in rows if row in region)
        """The only candidates on offer, or None for any."""
        self.limits = list(goal.limits)
        """The goal's, and the capacities of ITCM and DTCM."""
        if rows is None and self.space.itcm.groups:
            self.limits.append(Limit("itcm_bytes", "<=", self.space.itcm.capacity))
        if rows is None and self.space.dtcm.groups:
            self.limits.append(Limit("dtcm_bytes", "<=", self.space.dtcm_capacity))
        self.deferred: Collection[tuple[str, Value]] = ()
        """Minor values that a later stage will choose. Until then, each must gain `MINOR` to reach the front."""
        self._places: dict[Candidate, tuple[bool, bool]] = {}
        self.dashboard = Dashboard(runner.study, runner.target.setup, region, goal)

    @property
    def records(self) -> list[Record]:
        return [record for record in self.runner.records if self.holds(record.candidate)]

    @property
    def front(self) -> list[Record]:
        return self.front_of(self.records, self.goal)

    def front_of(self, records: Sequence[Record], goal: Goal) -> list[Record]:
        def charged(record: Record) -> Record:
            if not record.ok or not (count := sum(change in self.deferred for change in record.candidate.knobs)):
                return record
            return replace(
                record, metrics={**record.metrics, self.lead: record.metrics[self.lead] * (1 + MINOR) ** count}
            )

        if not self.deferred:
            return pareto(self.space, records, goal)
        by_id = {record.id: record for record in records}
        return [by_id[point.id] for point in pareto(self.space, list(map(charged, records)), goal)]

    @property
    def spent(self) -> int:
        """The measurements of this scenario, inside the region or not. Twins count once."""
        runner = self.runner
        return len({runner.identity(record.runs[0]) for record in runner.records if self._place(record.candidate)[0]})

    @property
    def room(self) -> float:
        return math.inf if self.trials is None else self.trials - self.spent

    @property
    def busy(self) -> list[Candidate]:
        """This scenario's candidates that other workers are measuring."""
        return [c for c in self.runner.busy if self._place(c)[0] and not self.runner.has(c)]

    def holds(self, candidate: Candidate) -> bool:
        """Whether it is in this scenario's region."""
        return self._place(candidate)[1]

    def new(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Those that may be measured and have not been."""
        return [
            candidate
            for candidate in dict.fromkeys(candidates)
            if not self.runner.has(candidate) and candidate not in self.runner.ruled_out and self.allows(candidate)
        ]

    def allows(self, candidate: Candidate) -> bool:
        on_offer = self.rows is None or candidate in self.rows
        return self.holds(candidate) and on_offer and not self.space.broken_restriction(candidate)

    def measure(self, candidates: Iterable[Candidate], limits: Iterable[Limit] | None = None) -> Strategy[None]:
        """As many of them as the budget allows, in order, and only if their ELF meets the limits."""
        wanted, checked = list(candidates), self.limits if limits is None else list(limits)
        while (wanted := self.new(wanted)) and self.room > 0:
            yield Batch(wanted[: int(min(self.room, len(wanted)))], limits=checked)

    def to_beat(self, record: Record, rivals: Iterable[Record]) -> float:
        """The best leading objective among the rivals that are no worse in any other."""
        others = [name for name in self.goal.objectives if name != self.lead]
        served = (r for r in eligible(rivals, self.goal) if all(r.metrics[n] <= record.metrics[n] for n in others))
        return min((rival.metrics[self.lead] for rival in served), default=math.inf)

    def _place(self, candidate: Candidate) -> tuple[bool, bool]:
        """Whether it is of this scenario, and whether it is in the region too."""
        if candidate not in self._places:
            ours = self.space.scenario(candidate) == self.scenario
            self._places[candidate] = ours, ours and candidate in self.region
        return self._places[candidate]


def leading_objective(space: Space, goal: Goal) -> str:
    """The one in which gains are counted: the first that counts time."""
    return next((name for name in goal.objectives if space.is_timing(name)), goal.objectives[0])
