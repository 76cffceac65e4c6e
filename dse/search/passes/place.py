"""The pass that fills the slots: for the front, and for the few other settings that placing may bring onto it."""

import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dse.build.failure import CandidateFailure
from dse.errors import DseError
from dse.notes import Note
from dse.placement.aim import timed_operations
from dse.placement.placer import Found, Placed, Request, place
from dse.placement.recording import record
from dse.placement.today import least_contents, review_of_today
from dse.search.runner import Batch, Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import DTCM, ITCM, scenario_text
from dse.space.goal import Goal
from dse.space.limits import Limit
from dse.space.region import Region
from dse.space.space import DTCM_BYTES
from dse.study.accounts import Accounts, Move
from dse.study.front import eligible, pareto, recommended
from dse.study.record import Record
from dse.study.worst_cases import worst_case_limits
from dse.targets.image_target import ImageTarget
from dse.targets.target import Target

MAX_POINTS = 24
FEWEST_RIVALS, MOST_RIVALS = 2, 12
_WORTH_A_WORD = 0.0005
_SIZE_STEP = 2048
"""Bytes: an eighth of the usual instruction cache."""

log = logging.getLogger(__name__)


def open_slots(target: Target, region: Region, goal: Goal) -> list[str]:
    """Those for which the target, the space and the goal call for single functions or variables."""
    space = region.space
    on_limit = {DTCM} if space.dtcm.data and DTCM_BYTES in goal.metrics else set()
    slots = [name for name, slot in space.slots.items() if slot.searched or name in on_limit]
    return [name for name in slots if name not in region.pinned and isinstance(target, ImageTarget)]


def knobs_region(target: Target, region: Region, goal: Goal) -> Region:
    """With the slots that this pass fills pinned, since re-timing ranks their groups far more cheaply than trials."""
    space, slots = region.space, open_slots(target, region, goal)
    if target.setup.target != "sim":  # A board may disagree with re-timing.
        return region.pinning({DTCM: ()}) if DTCM in slots and space.dtcm.data == "on_limit" else region
    if DTCM in slots and DTCM_BYTES in goal.metrics and isinstance(target, ImageTarget):
        with suppress(CandidateFailure):  # Today's list may be what breaks the limit.
            today = review_of_today(target.builder, region.start())
            region = region.pinning({DTCM: least_contents(space.slots[DTCM], today)})
    grouped = [name for name in slots if space.slots[name].lists.groups]
    if grouped and not _can_retime(target, region, goal):
        return region
    return region.pinning({name: space.slots[name].lists.baseline for name in slots if name in (ITCM, DTCM)})


def _can_retime(target: Target, region: Region, goal: Goal) -> bool:
    """Not if the firmware times itself in a way that a recording does not show, such as by a tick variable."""
    space = region.space
    if not isinstance(target, ImageTarget) or not any(map(space.is_timing, goal.objectives)):
        return False
    try:
        if space.run.printed and space.run.protocol != "framed":
            record(target.builder, region.start(), timed_operations(space, goal))
    except (CandidateFailure, DseError):
        return False
    return True


class Place:
    name = "place"

    def __init__(self, target: Target, region: Region, goal: Goal) -> None:
        space = region.space
        self._slots = open_slots(target, region, goal) if any(map(space.is_timing, goal.objectives)) else []
        if self._slots and not space.device.simulated:
            log.warning("%s", Note("layout.not_simulated"))
            self._slots = []
        self._sized = replace(goal, limits=tuple(each for each in goal.limits if not space.is_timing(each.metric)))
        """The goal without its limits on time, which a placement may yet meet."""
        self._said: set[object] = set()

    def reserve(self, state: ScenarioState) -> int:
        if not self._slots:
            return 0
        return max(state.plan.trials // 8, 1) * len(self._slots) if state.plan.trials else len(state.front)

    def run(self, state: ScenarioState) -> Strategy[None]:
        if not self._slots or state.room <= 0 or not (points := self._points(state)):
            return
        # The fastest point is searched most, and the others start from its placement.
        first, *others = points
        effort = 1 if state.full or not others else 0.5
        found = yield from self._search(state, {first.id: math.inf}, effort=effort, explains=True)
        seeds = [each.placement for _, each in found[:1]]
        for _, each in found[:1]:
            self._say([each.note] if any(each.placement.values()) else [], state.precision)
        effort = max(effort / len(points), 0.25 * state.full)
        found += yield from self._search(state, {point.id: math.inf for point in others}, effort=effort, seeds=seeds)

        # Knobs may lose in flash and win once placed, as unrolled loops and tables do.
        predicted = [*points, *(_predicted(state, *pair) for pair in found)]
        gain = max((each.gains.as_linked for _, each in found), default=0)
        needed = self._rivals(state, points, predicted, FEWEST_RIVALS + int(gain / state.precision))
        found += yield from self._search(state, needed, effort=min(effort, 2 / max(len(needed), 8)), seeds=seeds)

        predicted = [_predicted(state, *pair) for pair in found]
        likely = [point.candidate for point in pareto(state.space, predicted, replace(self._sized, limits=()))]
        varying = (each for _, each in found if each.gains.deviation > state.precision)
        notes = {each.candidate: [each.note] for each in varying}
        yield from state.measure([*likely, *(each.candidate for _, each in found)], notes=notes)

        # One memory that does not work must not cost the gain of the others.
        failed = {record.candidate for record in state.records if not record.ok}
        yield from state.measure(
            each.candidate.with_placement({slot: point.candidate.placements.get(slot)})
            for point, each in found
            for slot in (self._slots if each.candidate in failed else ())
            if not state.space.slots[slot].ordered
        )

    def _points(self, state: ScenarioState) -> list[Record]:
        """The front, thinned to what the budget allows. An earlier placement must not hide knobs that have none yet.

        Nor must flags for single files, which were chosen for code in flash.
        """
        unplaced = self._unplaced(state)
        plain = [record for record in unplaced if not record.candidate.files]
        fronts = [pareto(state.space, records, self._sized) for records in (state.records, unplaced, plain)]
        settings = {point.candidate.compiled: point for front in reversed(fronts) for point in reversed(front)}
        points = sorted(settings.values(), key=lambda point: point.metrics[state.lead])
        points = points[:: math.ceil(len(points) / min(state.room, MAX_POINTS))] if points else []
        # Every point of the front may miss a deadline, or make a worst case worse.
        pick = recommended(state.space, state.records, state.goal, state.target.resolution)
        return [*points, pick] if pick and pick.candidate.compiled not in settings else points

    def _unplaced(self, state: ScenarioState) -> list[Record]:
        """The records that have no single names in the slots."""
        slots = [state.space.slots[name] for name in self._slots]
        return [
            record
            for record in eligible(state.records, self._sized)
            if all({*record.candidate.placements.get(slot.name, ())} <= slot.lists.groups.keys() for slot in slots)
        ]

    def _rivals(
        self, state: ScenarioState, points: Sequence[Record], predicted: Sequence[Record], count: int
    ) -> dict[int, float]:
        """Other settings, each with the share of its cycles that it must come down to.

        They are those nearest the front, and the nearest of each size, since code of another size has other misses.
        """
        clocks = {point.clock_mhz for point in points}
        records = [each for each in self._unplaced(state) if each.clock_mhz in clocks and each.metrics[state.lead]]
        shares = {each.id: state.to_beat(each, predicted, self._sized) / each.metrics[state.lead] for each in records}
        seen = {key for point in points for key in _likeness(state, point)}
        distinct = []
        for each in sorted(records, key=lambda each: -shares[each.id]):
            if seen.isdisjoint(_likeness(state, each)):
                seen.update(_likeness(state, each))
                distinct.append(each)
        by_size = {each.metrics["flash"] // _SIZE_STEP: each for each in reversed([*points, *distinct])}
        sized = [each for each in distinct if by_size[each.metrics["flash"] // _SIZE_STEP] is each]
        return {each.id: shares[each.id] for each in (*distinct[: min(count, MOST_RIVALS)], *sized[:MOST_RIVALS])}

    def _search(
        self, state: ScenarioState, needed: Mapping[int, float], **options: Any
    ) -> Strategy[list[tuple[Record, Placed]]]:
        assert isinstance(state.target, ImageTarget)
        records = [each for each in state.records if each.id in needed]
        common = {"goal": self._sized, "slots": self._slots, "precision": state.precision, **options}
        requests = [
            Request(r.candidate, r.metrics, needed=needed[r.id], wishes=_wishes(state, r), **common) for r in records
        ]
        jobs = state.target.pool.map(place, requests)
        yield Batch()
        results: list[Found] = list(jobs)
        self._say((note for each in results for note in each.notes), state.precision)
        _keep_accounts(state, results)
        return [(point, placed) for point, each in zip(records, results, strict=True) for placed in each.placed]

    def _say(self, notes: Iterable[Note], precision: float) -> None:
        """Once each, and as a warning unless too little is at stake."""
        for note in notes:
            if (
                key := (note.kind, note.subject, *note.data.get("names", ())) if "gain" in note.data else str(note)
            ) not in self._said:
                self._said.add(key)
                is_slight = note.kind in ("layout.gain", "layout.stack") or note.data.get("gain", 1) < precision
                log.log(logging.INFO if is_slight else logging.WARNING, "%s", note)


def _keep_accounts(state: ScenarioState, results: Sequence[Found]) -> None:
    moves = {each.image: [Move(*move) for move in each.moves] for found in results for each in found.placed}
    notes = (note for found in results for note in found.notes if note.kind != "layout.stack")
    held = [note.to_json() for note in notes if note.data.get("gain", 0) > _WORTH_A_WORD]
    if moves or held:
        state.runner.study.note_accounts(Accounts({}, moves, {scenario_text(state.scenario): held} if held else {}))


def _wishes(state: ScenarioState, point: Record) -> list[Limit]:
    """The goal's limits on time, and the baseline's worst cases."""
    space, goal = state.space, state.goal
    baseline = next(
        (r for r in state.runner.records if r.ok and r.candidate == space.baseline_of(point.candidate)), None
    )
    kept = worst_case_limits(space, goal, baseline, state.target.resolution) if baseline else []
    return [*(limit for limit in goal.limits if space.is_timing(limit.metric)), *kept]


def _likeness(state: ScenarioState, point: Record) -> tuple[object, object]:
    """Settings that gave the very same figures will gain the same."""
    return point.candidate.compiled, tuple(point.metrics.get(name) for name in (*state.goal.objectives, "flash"))


def _predicted(state: ScenarioState, point: Record, placed: Placed) -> Record:
    timings = filter(state.space.is_timing, point.metrics)
    scaled = {name: point.metrics[name] * placed.shares.get(name, placed.share) for name in timings}
    return replace(point, candidate=placed.candidate, metrics={**point.metrics, **scaled, **placed.sizes})
