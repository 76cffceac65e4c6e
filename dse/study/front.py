"""Pareto fronts: one per scenario, from the records of one target."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from dse.errors import InputError
from dse.space.candidate import Candidate, Scenario
from dse.space.energy import energy_doubt, why_no_energy
from dse.space.goal import Goal
from dse.space.metric import Certainty
from dse.space.region import Region
from dse.space.space import Space
from dse.study.accounts import Accounts
from dse.study.choices import Slack, main_choices, pick_of, worth_choosing
from dse.study.header import Search
from dse.study.record import Record
from dse.study.worst_cases import worsened
from dse.targets.measurement import Setup

NO_COLD = (
    "cold cycles need a run by this version of dse: in the simulator, of a function or of a printed count of single "
    "calls; on a board, of a harness with measure_allow_cold"
)


def eligible(records: Iterable[Record], goal: Goal) -> list[Record]:
    """The good records that meet the limits."""
    needed = set(goal.needed)
    return [r for r in records if r.ok and needed <= r.metrics.keys() and not goal.excess(r.metrics)]


def pareto(space: Space, records: Iterable[Record], goal: Goal) -> list[Record]:
    """The front of one scenario's records, best in the first objective first."""
    # Imported here, since they would add a tenth to the time of `dse measure`.
    import moocore
    import numpy as np

    # A restriction may be newer than a record.
    pool = [record for record in eligible(records, goal) if not space.broken_restriction(record.candidate)]
    if not pool:
        return []
    points = np.array([[record.metrics[name] for name in goal.objectives] for record in pool], dtype=float)
    best = points[:, 0] == points.min() if points.shape[1] == 1 else moocore.is_nondominated(points, keep_weakly=True)
    equals: dict[tuple[float, ...], list[Record]] = {}
    for index in np.flatnonzero(best):
        equals.setdefault(tuple(points[index]), []).append(pool[index])
    return [min(equals[point], key=partial(preference, space)) for point in sorted(equals)]


def leading_of(space: Space, goal: Goal) -> str:
    """The first objective that counts time, or else the first. Changes are quoted in it; the pick favours it."""
    return next((name for name in goal.objectives if space.is_timing(name)), goal.objectives[0])


def slack_of(space: Space, goal: Goal, resolution: float, records: Sequence[Record]) -> Slack:
    """Sizes are exact. Times are as coarse as the target's, or as those of the best record if that is coarser."""
    if records:
        lead = leading_of(space, goal)
        resolution = max(resolution, min(records, key=lambda record: record.metrics[lead]).resolution)
    return {name: resolution if space.is_timing(name) else 0 for name in goal.objectives}


def is_blind_to_clocks(space: Space, goal: Goal) -> bool:
    """Whether it counts cycles and never time, so that a slow clock, with its fewer wait states, looks like a gain."""
    timings = [space.metric(name) for name in goal.objectives if space.is_timing(name)]
    return bool(space.clock_knob and timings) and all(m.counts_cycles for m in timings) and not goal.needs_energy(space)


def recommended(
    space: Space, records: Sequence[Record], goal: Goal, resolution: float, known: Sequence[Record] = ()
) -> Record | None:
    """The pick among one scenario's records, whose baselines are among them or `known`. It lies behind the front if
    that makes a worst case worse, and may if the goal is blind to clocks.
    """
    by_time, groups = is_blind_to_clocks(space, goal), dict[float | None, list[Record]]()
    pool = eligible(records, goal)
    if space.run.protocol != "framed":  # Else no baseline is needed, and there may be very many records.
        good = {record.candidate: record for record in (*known, *records) if record.ok}
        pairs = (
            (r, good.get(space.baseline_of(r.candidate))) for r in pool if not space.broken_restriction(r.candidate)
        )
        pool = [record for record, base in pairs if not worsened(space, goal, record, base, resolution)] or pool
    for record in pool:
        groups.setdefault(record.clock_mhz if by_time else None, []).append(record)
    slack, fronts = slack_of(space, goal, resolution, pool), (pareto(space, group, goal) for group in groups.values())
    points = [point for front in fronts for point in worth_choosing(front, goal.objectives, slack)]
    return pick_of(points, goal.objectives, leading_of(space, goal), by_time=by_time) if points else None


def preference(space: Space, record: Record) -> tuple[float, int, int]:
    """Orders records of equal objectives: the fastest clock, then the fewest changes, so that none is there idly."""
    return -(record.clock_mhz or 0), space.distance(record.candidate), record.id


@dataclass(frozen=True)
class Ranking:
    """The records of one target, ranked by one goal."""

    region: Region
    goal: Goal
    setup: Setup
    known: Sequence[Record]
    """Every record of this target, inside the region or not."""
    start: Candidate
    """Where the search started. It stands in for the baseline if `--set` ruled that out."""
    notes: tuple[str, ...] = ()
    """What a reader should be told beside the fronts."""
    searches: Sequence[Search] = ()
    """Those that filled the study, on any target, oldest first."""
    folder: Path | None = None
    versions: tuple[int, int] = (1, 1)
    """The version of the study that it ranks, and the newest."""
    unconfirmed: "Ranking | None" = None
    """Beside a board's fronts: the simulator's, for the scenarios that the board has not measured."""
    changed_since: str = ""
    """What is known to have changed since these records were measured, so that a search needs `--renew`."""
    has_other_sources: bool = False
    """Whether that is a source, so that an export would be refused."""
    accounts: Accounts = field(default_factory=Accounts)

    def __post_init__(self) -> None:
        good = [record for record in self.known if record.ok]
        self.goal.require_currents(self.space)
        for metric in self.goal.needed:
            if good and not any(metric in record.metrics for record in good):
                cause = f"; {NO_COLD}" if self.space.metric(metric).is_cold else ""
                if self.space.metric(metric).is_estimate:
                    cause = f": {why_no_energy(self.space, self.goal.mix, good[0].runs[0])}"
                raise InputError(f'these results ({self.setup.label}) have no "{metric}"{cause}')

    @property
    def space(self) -> Space:
        return self.region.space

    @property
    def is_superseded(self) -> bool:
        """Whether the study was renewed since, so that today's sources no longer build these records."""
        return self.versions[0] < self.versions[1]

    @cached_property
    def records(self) -> list[Record]:
        """Every candidate tried in the region, in order."""
        return [record for record in self.known if record.candidate in self.region]

    @cached_property
    def by_scenario(self) -> dict[Scenario, list[Record]]:
        """Only the scenarios in which something was tried."""
        groups: dict[Scenario, list[Record]] = {scenario: [] for scenario in self.region.scenarios()}
        for record in self.records:
            groups[self.space.scenario(record.candidate)].append(record)
        return {scenario: records for scenario, records in groups.items() if records}

    @cached_property
    def fronts(self) -> dict[Scenario, list[Record]]:
        return {scenario: pareto(self.space, records, self.goal) for scenario, records in self.by_scenario.items()}

    @property
    def front(self) -> list[Record]:
        """The points of all fronts."""
        return [record for front in self.fronts.values() for record in front]

    @property
    def leading(self) -> str:
        return leading_of(self.space, self.goal)

    @cached_property
    def picks(self) -> dict[Scenario, Record]:
        """The recommended point of each scenario that has a front."""
        space, goal, resolution = self.space, self.goal, self.setup.resolution
        picks = (
            (scenario, recommended(space, own, goal, resolution, self.known))
            for scenario, own in self.by_scenario.items()
        )
        return {scenario: pick for scenario, pick in picks if pick}

    @cached_property
    def offered(self) -> dict[Scenario, list[Record]]:
        """Each front, and its pick even if that is not on it."""
        offered = {scenario: list(front) for scenario, front in self.fronts.items()}
        for scenario, pick in self.picks.items():
            if all(point is not pick for point in offered[scenario]):
                insort(offered[scenario], pick, key=lambda r: [r.metrics[name] for name in self.goal.objectives])
        return offered

    def choices(self, scenario: Scenario, most: int) -> list[Record]:
        """The pick, and the few points that stand for the rest."""
        pick, objectives = self.picks[scenario], self.goal.objectives
        slack = slack_of(self.space, self.goal, self.setup.resolution, self.fronts[scenario])
        ids = {record.id for record in (pick, *worth_choosing(self.fronts[scenario], objectives, slack))}
        return main_choices([record for record in self.offered[scenario] if record.id in ids], objectives, pick, most)

    @cached_property
    def allowed(self) -> dict[Scenario, list[Record]]:
        """The records that no restriction forbids. One may be newer than a record."""
        broken = self.space.broken_restriction
        return {scenario: [r for r in own if not broken(r.candidate)] for scenario, own in self.by_scenario.items()}

    def rivals(self, record: Record, *, at_any_clock: bool = False, without_itcm: bool = False) -> list[Record]:
        """Like with like: the best of its scenario that are no worse in the objectives that do not count time."""
        scenario = self.space.scenario(record.candidate)
        others = [name for name in self.goal.objectives if name in record.metrics and not self.space.is_timing(name)]
        return [
            rival
            for (where, clock, has_itcm), front in self._fronts_by_kind.items()
            if where == scenario and (at_any_clock or clock == record.clock_mhz) and not (without_itcm and has_itcm)
            for rival in front
            if all(rival.metrics[name] <= record.metrics[name] for name in others)
        ]

    @property
    def speed(self) -> str:
        """The metric in which two builds at one clock are compared."""
        return self.leading if self.space.metric(self.leading).certainty is Certainty.NOISY else "cycles"

    @cached_property
    def _fronts_by_kind(self) -> dict[tuple[Scenario, float | None, bool], list[Record]]:
        sizes = [name for name in self.goal.objectives if not self.space.is_timing(name)]
        goal, kinds = replace(self.goal, objectives=(self.speed, *sizes)), defaultdict(list)
        for scenario, records in self.by_scenario.items():
            for record in records:
                kinds[scenario, record.clock_mhz, bool(record.candidate.itcm)].append(record)
        return {kind: pareto(self.space, records, goal) for kind, records in kinds.items()}

    def is_pick(self, record: Record) -> bool:
        pick = self.picks.get(self.space.scenario(record.candidate))
        return pick is not None and pick.id == record.id

    def baseline(self, record: Record) -> Record | None:
        """What a record's change is quoted against: the baseline at the same clock, if it was measured."""
        space = self.space
        kept = {name: value for name, value in record.candidate.knobs if name in (*space.scenarios, space.clock_knob)}
        stand_in = space.placed_like(self.start, self.start.values | kept)
        return self.good.get(space.baseline_of(record.candidate)) or self.good.get(stand_in)

    def worsened(self, record: Record) -> list[str]:
        """The worst cases, as NAME_max, that are beyond the baseline's."""
        baseline = self.good.get(self.space.baseline_of(record.candidate))
        return worsened(self.space, self.goal, record, baseline, self.setup.resolution)

    def ties(self, record: Record) -> list[Record]:
        """The other records that noise, or the table of currents, cannot tell from this one."""
        rivals = eligible(self.allowed[self.space.scenario(record.candidate)], self.goal)
        objectives = self.goal.objectives
        return [o for o in rivals if o is not record and all(self.is_tied(record, o, name) for name in objectives)]

    def is_tied(self, record: Record, other: Record, metric: str) -> bool:
        ours, theirs = record.metrics[metric], other.metrics[metric]
        band = ours * max(record.noise, other.noise) if self.space.is_timing(metric) else 0
        if self.space.metric(metric).is_estimate:
            band += energy_doubt(self.space, self.goal.mix, record.runs[0], other.runs[0])
        return abs(theirs - ours) <= band

    def can_tie(self, record: Record) -> bool:
        """Whether `ties` may find more than exact equals."""
        return bool(record.noise) or any(self.space.metric(name).is_estimate for name in self.goal.objectives)

    def nearest_misses(self, scenario: Scenario, count: int = 3) -> list[Record]:
        """For an empty front: the good records that come closest to the limits."""
        needed = set(self.goal.needed)
        good = [record for record in self.allowed[scenario] if record.ok and needed <= record.metrics.keys()]
        return sorted(good, key=lambda r: (self.goal.excess(r.metrics), r.metrics[self.goal.objectives[0]]))[:count]

    @cached_property
    def good(self) -> dict[Candidate, Record]:
        """The good record of each candidate, inside the region or not."""
        return {record.candidate: record for record in self.known if record.ok}
