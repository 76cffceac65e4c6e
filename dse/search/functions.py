"""The stage of a search that places single functions in ITCM, for the points of a front."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from dse.build.failure import CandidateFailure
from dse.errors import DseError
from dse.placement.offsets import gains_at_offsets
from dse.placement.retimed import SHARED_SLACK, Found, Outlook, Request, best_overlays, outlook, timed_operations
from dse.search.changes import Changes
from dse.search.minor import ROUGH, with_best_minor_values
from dse.search.runner import Batch, Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.front import eligible, pareto
from dse.study.record import Record
from dse.targets.image_target import ImageTarget
from dse.targets.target import Target

LINKS = 12
"""For a front of one point. A longer front gets one link for each point."""
SIZE_LINKS = 4
"""For each point, where an overlay's size is an objective."""
MAX_POINTS, MAX_RIVALS = 24, 12
LARGE_GAIN = 0.02
"""Where an overlay saves this share, it may change which knobs are best."""
GROWTH = 1.05
"""Otherwise a rival needs this much more flash than the point that beats it, or it would gain no more from ITCM."""
TIMINGS = 1500
"""Subsets re-timed per front. If it has several points, the first gets a third."""

log = logging.getLogger(__name__)


def placer_for(target: Target, region: Region, goal: Goal) -> "FunctionPlacer | None":
    """None unless the target, the space and the goal call for single functions."""
    space = target.space
    if not isinstance(target, ImageTarget) or region.overlays is not None:
        return None
    if space.itcm.functions != "auto" or not any(map(space.is_timing, goal.objectives)):
        return None
    if not space.device.simulated:
        log.warning('functions = "auto" needs the simulator, so only groups are searched; dse profile suggests some')
        return None
    return FunctionPlacer(target, goal)


class FunctionPlacer:
    def __init__(self, target: ImageTarget, goal: Goal) -> None:
        self._target, self._goal = target, goal
        self._sized = replace(goal, limits=tuple(x for x in goal.limits if not target.space.is_timing(x.metric)))
        """The goal without its limits on time, which an overlay may yet meet."""
        self._outlooks: dict[tuple[Candidate, int], Outlook | None] = {}
        """By candidate and rounds."""
        self._said: set[str] = set()

    def replaces_groups(self, state: ScenarioState) -> bool:
        """Re-timing ranks overlays far more cheaply than trials do. A board, though, may disagree with it."""
        on_simulator = self._target.setup.target == "sim"
        return on_simulator and bool(state.space.itcm.groups) and self._outlook(state.start) is not None

    def is_cramped(self, state: ScenarioState) -> bool:
        """Whether ITCM gains much and is scarce. Knobs that make slow but small code may then win, as more fits."""
        start = self._outlook(state.start)
        return bool(start and start.gain > LARGE_GAIN and ("itcm_bytes" in self._goal.objectives or not start.all_fits))

    def refresh(self, state: ScenarioState, earlier_front: Sequence[Record]) -> Strategy[None]:
        """An edit may leave an overlay too large, or short of a function."""
        points = _one_per_setting(point for point in earlier_front if point.candidate.itcm)[:MAX_POINTS]
        if not points or state.room <= 0:
            return
        (first,) = (yield from self._search(Request(self._goal, 1, TIMINGS // 3), points[:1])).values()
        shared = first.overlays[0].itcm if first.overlays else ()
        others = yield from self._search(Request(self._goal, 1, 2 * TIMINGS // 3 // len(points), shared), points[1:])
        ranked = sorted([first, *others.values()], key=lambda each: each.share)
        yield from state.measure(c for each in ranked if each.share < 1 - SHARED_SLACK for c in each.overlays)

    def place(self, state: ScenarioState) -> Strategy[bool]:
        """The first point is searched deeply, and the others start from its overlay. False if there was no search."""
        if state.room <= 0 or not (points := self._points(state)):
            return False
        tuned = yield from with_best_minor_values(state, points, self._retime)
        # What is best for the first point may not be for another.
        lead, pairs = state.lead, zip(points, tuned, strict=True)
        displaced = [old for old, new in pairs if new.metrics[lead] > old.metrics[lead] * (1 + ROUGH)]
        points = _one_per_setting(tuned)
        first, *others = points = points[:: -(-len(points) // max(int(min(state.room, MAX_POINTS)), 1))]
        sized = not {"itcm_bytes", "flash"}.isdisjoint(self._goal.objectives)
        links = SIZE_LINKS if sized else 1
        request = Request(self._goal, links, TIMINGS // 3) if others else Request(self._goal, LINKS, TIMINGS)
        request = replace(request, links=int(min(request.links, state.room)))
        found = yield from self._search(request, [first])
        if not found[first.id].overlays:
            return False
        overlay = found[first.id].overlays[0].itcm
        request = Request(self._goal, links, 2 * TIMINGS // 3 // len(points), overlay)
        found |= yield from self._search(request, others)

        # Knobs may lose in flash and win in ITCM: code that outgrows the cache, or code of which more fits.
        placed = [_as_predicted(state, point, found[point.id]) for point in points]
        is_large = max(each.gain for each in found.values()) > LARGE_GAIN
        rivals = self._rivals(state, placed, any_size=is_large)
        crosses = (yield from self._crosses(state, points)) if is_large else []
        rivals = list({each.id: each for each in [*rivals, *displaced[:MAX_POINTS], *crosses]}.values())
        needed = {rival.candidate: state.to_beat(rival, placed) / rival.metrics[state.lead] for rival in rivals}
        if "itcm_bytes" in self._goal.objectives:
            needed = {}  # A rival may win at any size of overlay.
        links = links if others else max(LINKS // max(len(rivals), 1), SIZE_LINKS)
        found |= yield from self._search(replace(request, links=links, needed=needed), rivals)

        predicted = [*placed, *(_as_predicted(state, rival, found[rival.id]) for rival in rivals)]
        likely = pareto(state.space, predicted, replace(self._goal, limits=()))
        best = [candidate for point in likely for candidate in found[point.id].overlays[:1]]
        rest = [*likely, *(predicted if sized else placed)]
        yield from state.measure([*best, *(candidate for point in rest for candidate in found[point.id].overlays)])
        return True

    def check_offsets(self, points: Sequence[Record]) -> None:
        """Say how much of each point's gain from its overlay survives a shift of the code."""
        points = [point for point in points if point.candidate.itcm]
        job = partial(gains_at_offsets, timed_operations(self._target.space, self._goal))
        # The search has already said so if this firmware cannot be re-timed.
        with suppress(CandidateFailure, DseError):
            for point, gains in zip(points, self._target.pool.map(job, [p.candidate for p in points]), strict=True):
                log.info("id %d: %s", point.id, gains.brief)

    def _outlook(self, candidate: Candidate) -> Outlook | None:
        if (candidate, 1) not in self._outlooks:
            (self._outlooks[candidate, 1],) = self._target.pool.map(partial(outlook, self._goal, 1), [candidate])
        return self._outlooks[candidate, 1]

    def _retime(self, candidates: Iterable[Candidate], rounds: int) -> Strategy[dict[Candidate, float]]:
        wanted = dict.fromkeys(candidates)
        due = [candidate for candidate in wanted if (candidate, rounds) not in self._outlooks]
        jobs = self._target.pool.map(partial(outlook, self._goal, rounds), due)
        yield Batch()
        self._outlooks.update(((candidate, rounds), each) for candidate, each in zip(due, jobs, strict=True))
        return {candidate: each.cycles for candidate in wanted if (each := self._outlooks[candidate, rounds])}

    def _points(self, state: ScenarioState) -> list[Record]:
        # An overlay from before an edit must not hide knobs that would beat it with one of their own.
        plain = [record for record in state.records if record.candidate.itcm == state.start.itcm]
        return _one_per_setting([*state.front_of(state.records, self._sized), *state.front_of(plain, self._sized)])

    def _search(self, request: Request, points: Sequence[Record]) -> Strategy[dict[int, Found]]:
        jobs = self._target.pool.map(partial(best_overlays, request), [point.candidate for point in points])
        yield Batch()
        found = dict(zip((point.id for point in points), jobs, strict=True))
        for note in dict.fromkeys(each.note for each in found.values() if each.note and each.note not in self._said):
            log.warning("%s", note)
            self._said.add(note)
        return found

    def _crosses(self, state: ScenarioState, points: Sequence[Record]) -> Strategy[list[Record]]:
        """A value that suits one point in ITCM may suit another, however far behind the luck of flash has put it."""
        wanted = Changes(state).crosses([point.candidate for point in points])[:MAX_POINTS]
        if state.room >= len(state.new(wanted)) + 2 * len(points):
            yield from state.measure(wanted)
        return [record for record in eligible(state.records, self._sized) if record.candidate in wanted]

    def _rivals(self, state: ScenarioState, placed: Sequence[Record], *, any_size: bool) -> list[Record]:
        """The knob settings nearest the front. Unless `any_size`, only those whose code has outgrown the cache."""
        lead, cache = state.lead, state.space.device.icache or 0
        records = eligible(state.records, self._sized)
        clocks = {point.clock_mhz for point in placed}
        seen = {key for point in placed for key in (point.candidate.knobs, state.runner.identity(point.runs[0]))}
        records.sort(key=lambda record: record.metrics[lead] / state.to_beat(record, placed))
        small = []
        if self.is_cramped(state):
            plain = [record for record in records if record.candidate.itcm == state.start.itcm]
            small = pareto(state.space, plain, replace(self._sized, objectives=(lead, "flash")))[:MAX_RIVALS]
        rivals = []
        for record in [*small, *records]:
            best, keys = state.to_beat(record, placed), (record.candidate.knobs, state.runner.identity(record.runs[0]))
            sizes = [point.metrics["flash"] for point in placed if point.metrics[lead] == best]
            grew = sizes and (any_size or record.metrics["flash"] > max(cache, GROWTH * min(sizes)))
            if (grew or record in small) and record.clock_mhz in clocks and seen.isdisjoint(keys):
                rivals.append(record)
                seen.update(keys)
        return rivals[: MAX_RIVALS if any_size else MAX_RIVALS // 2]


def _one_per_setting(points: Iterable[Record]) -> list[Record]:
    settings: dict[object, Record] = {}
    for point in points:
        settings.setdefault((point.candidate.knobs, point.candidate.dtcm), point)
    return list(settings.values())


def _as_predicted(state: ScenarioState, point: Record, found: Found) -> Record:
    timing = state.space.is_timing
    return replace(point, metrics={k: v * found.share if timing(k) else v for k, v in point.metrics.items()})
