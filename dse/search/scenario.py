"""The part of a study that one scenario's search works on, and what is left of its budget."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from dse.notes import Note
from dse.search.dashboard import Dashboard
from dse.search.plan import Plan
from dse.search.runner import Batch, Runner, Strategy
from dse.search.sampler.constants import PRECISION
from dse.space.candidate import Candidate, Value
from dse.space.goal import Goal
from dse.space.limits import Limit
from dse.space.region import Region
from dse.space.space import Space
from dse.study.front import eligible, pareto
from dse.study.record import Record


class ScenarioState:
    def __init__(self, runner: Runner, region: Region, goal: Goal, plan: Plan) -> None:
        """`region` holds one scenario, and starts from a candidate that breaks no restriction."""
        self.runner, self.target, self.region, self.goal, self.plan = runner, runner.target, region, goal, plan
        self.space, self.start = space, start = region.space, region.start()
        self.scenario, self.lead = space.scenario(start), leading_objective(space, goal)
        self.clocks = sorted(region.choices[space.clock_knob], key=float) if space.clock_knob else []
        self.full = plan.effort == "full"
        self.precision = PRECISION if self.full else self.target.resolution
        """The least gain that matters."""
        self.reserved: Callable[[], int] = lambda: 0
        """The trials that later passes need."""
        self.holds: Callable[[Candidate], bool] = cache(region.__contains__)
        self._is_ours: Callable[[Candidate], bool] = cache(lambda other: space.scenario(other) == self.scenario)
        self.rows = None if self.target.rows is None else dict.fromkeys(r for r in self.target.rows if r in region)
        """The only candidates on offer, or None for any."""
        grouped = [slot for slot in space.slots.values() if slot.lists.groups and self.rows is None]
        self.limits = [*goal.limits, *(Limit(slot.metric, "<=", slot.capacity) for slot in grouped)]
        earlier = runner.study.earlier_records(self.target.setup.target, goal.mix)
        self.earlier = [record for record in earlier if self.holds(record.candidate)]
        """The records from before `--renew`."""
        self.dashboard = Dashboard(runner.study, self.target.setup, region, goal)

    @property
    def records(self) -> list[Record]:
        return [record for record in self.runner.records if self.holds(record.candidate)]

    @property
    def front(self) -> list[Record]:
        return pareto(self.space, self.records, self.goal)

    @property
    def thrifty_front(self) -> list[Record]:
        """The front, if a candidate that takes longer to build than the start must gain the precision to be on it."""
        usual, records = self.target.cost(self.start), {record.id: record for record in self.records}
        priced = (
            replace(r, metrics={**r.metrics, self.lead: r.metrics[self.lead] * (1 + self.precision)})
            if self.target.cost(r.candidate) > usual
            else r
            for r in eligible(records.values(), self.goal)
        )
        return [records[point.id] for point in pareto(self.space, priced, replace(self.goal, limits=()))]

    @property
    def spent(self) -> int:
        """The measurements of this scenario, inside the region or not. Twins count once."""
        return len({self.runner.identity(r.runs[0]) for r in self.runner.records if self._is_ours(r.candidate)})

    @property
    def left(self) -> float:
        return math.inf if self.plan.trials is None else self.plan.trials - self.spent

    @property
    def room(self) -> float:
        """The trials that the running pass may still spend."""
        return math.inf if self.plan.trials is None else self.left - self.reserved()

    @property
    def busy(self) -> list[Candidate]:
        """This scenario's candidates that other workers are measuring."""
        return [c for c in self.runner.busy if self._is_ours(c) and not self.runner.has(c)]

    def share_of_trials(self, wanted: int) -> int:
        """A pass that only finishes the front may keep an eighth of `--trials` from the passes that find it."""
        return min(wanted, math.ceil((self.plan.trials - 3) / 8)) if self.plan.trials else wanted

    def at_clock(self, candidate: Candidate, mhz: Value) -> Candidate:
        return self.space.placed_like(candidate, candidate.values | {str(self.space.clock_knob): mhz})

    def new(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Those that may be measured and have not been."""
        runner = self.runner
        return [c for c in dict.fromkeys(candidates) if not (runner.has(c) or c in runner.ruled_out) and self.allows(c)]

    def allows(self, candidate: Candidate) -> bool:
        on_offer = self.rows is None or candidate in self.rows
        return on_offer and self.holds(candidate) and not self.space.broken_restriction(candidate)

    def measure(
        self,
        candidates: Iterable[Candidate],
        limits: Iterable[Limit] | None = None,
        notes: Mapping[Candidate, Sequence[Note]] | None = None,
    ) -> Strategy[None]:
        """As many of them as the budget allows, in order, and only if their ELF meets the limits."""
        wanted, checked = list(candidates), self.limits if limits is None else list(limits)
        while (wanted := self.new(wanted)) and (room := self.room) > 0:
            yield Batch(wanted[: int(min(room, len(wanted)))], limits=checked, notes=notes or {})

    def to_beat(self, record: Record, rivals: Iterable[Record], goal: Goal | None = None) -> float:
        """The best leading objective among the rivals that are no worse in any other."""
        others = [name for name in self.goal.objectives if name != self.lead]
        served = (
            r for r in eligible(rivals, goal or self.goal) if all(r.metrics[n] <= record.metrics[n] for n in others)
        )
        return min((rival.metrics[self.lead] for rival in served), default=math.inf)

    def gain_over(self, earlier: Sequence[Record]) -> float:
        """The most by which a point of the front undercuts those records; 1 for one that is smaller than all."""
        return max(self.gains_over(earlier), default=0)

    def gains_over(self, earlier: Sequence[Record]) -> list[float]:
        return [1 - p.metrics[self.lead] / (self.to_beat(p, earlier) or math.inf) for p in self.front]


def leading_objective(space: Space, goal: Goal) -> str:
    """The one in which gains are counted: the first that counts time."""
    return next((name for name in goal.objectives if space.is_timing(name)), goal.objectives[0])
