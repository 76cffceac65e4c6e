"""From the points of a front to overlays of single functions that are worth measuring."""

import itertools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from dse.build.builder import Builder, sizes_of
from dse.build.failure import CandidateFailure
from dse.build.itcm import StayedInFlash
from dse.errors import DseError
from dse.placement.layout import Layout
from dse.placement.recording import MAX_ROUNDS, record
from dse.placement.subsets import Subset, Subsets
from dse.space.candidate import Candidate
from dse.space.goal import Goal
from dse.space.space import Space, matches
from dse.study.front import pareto
from dse.study.record import Record
from dse.targets.image_target import ImageTarget

LINKS = 12
"""For a front of one point. A longer front gets one link for each point."""
MAX_POINTS = 24
TIMINGS = 1500
"""Subsets re-timed per front."""
_MAX_GROUPS = 9
"""Up to this many, every overlay of whole groups is a starting point too."""
_MAX_LISTED = 12

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Effort:
    goal: Goal
    links: int
    timings: int


def refine(target: ImageTarget, goal: Goal, records: Sequence[Record], count: int) -> list[Candidate]:
    """Up to `count` candidates that differ only in their overlays from records that are, or may get, on the front."""
    front = _likely_front(target, goal, records)
    points = [point.candidate for point in front[:: -(-len(front) // min(count, MAX_POINTS))]]
    effort = _Effort(goal, min(count, LINKS) if len(points) == 1 else 1, TIMINGS // len(points))
    candidates: list[Candidate] = []
    notes: list[str] = []
    for found, own_notes in target.pool.map(partial(_refine_one, effort), points):
        candidates += found
        notes += own_notes
    for note in dict.fromkeys(notes):
        log.warning("%s", note)
    return candidates


def timed_operations(space: Space, goal: Goal) -> dict[str, float]:
    """The weights of the operations whose cycles the goal's first timing objective counts."""
    name = next((name for name in goal.objectives if space.is_timing(name)), "cycles").removesuffix("_max")
    return {name: 1} if name in space.run.operations else dict(goal.mix)


def _likely_front(target: ImageTarget, goal: Goal, records: Sequence[Record]) -> list[Record]:
    """Code that outgrows the cache, such as unrolled loops, may lose in flash and win in ITCM.

    Where a space has groups, the search has seen that for itself. Otherwise it is estimated here.
    """
    space, cache = target.space, target.space.device.icache or 0
    front = pareto(space, records, goal)
    if space.itcm.groups.keys() - set(space.itcm.baseline):
        return front
    large = [r for r in records if r.ok and set(goal.metrics) <= r.metrics.keys() and r.metrics["flash"] > cache]
    settings: dict[object, Record] = {}
    for each in sorted(large, key=lambda r: (r not in front, r.metrics["cycles"])):
        settings.setdefault(each.candidate.knobs, each)
    rivals = list(settings.values())[:LINKS]
    if all(rival in front for rival in rivals):
        return front
    estimates = []
    for rival, share in zip(
        rivals, target.pool.map(partial(_share_left, goal), [r.candidate for r in rivals]), strict=True
    ):
        metrics = {name: value * (share if space.is_timing(name) else 1) for name, value in rival.metrics.items()}
        estimates.append(replace(rival, metrics=metrics))
    return pareto(space, [*estimates, *(point for point in front if point not in rivals)], goal)


def _share_left(goal: Goal, builder: Builder, point: Candidate) -> float:
    """Of a point's cycles, under the best of the rules of thumb for an overlay."""
    try:
        subsets, _ = _subsets_of(builder, goal, point)
    except (CandidateFailure, DseError):
        return 1
    own = subsets.expand(point.itcm)
    best = subsets.search(0, [own])[0]
    return subsets.cycles[best] / subsets.cycles.get(own, subsets.cycles[frozenset()])


def _subsets_of(builder: Builder, goal: Goal, point: Candidate, rounds: int = MAX_ROUNDS) -> tuple[Subsets, Layout]:
    space = builder.space
    mix = timed_operations(space, goal)
    recording = record(builder, space.candidate(point.values), mix, rounds)
    layout = Layout(recording, builder.toolchain.veneer_bytes)
    bounds = [limit.bound for limit in goal.limits if limit.metric == "itcm_bytes" and "<" in limit.relation]
    return Subsets(space, recording, layout, mix, int(min([space.itcm.capacity, *bounds]))), layout


def _refine_one(effort: _Effort, builder: Builder, point: Candidate) -> tuple[list[Candidate], list[str]]:
    space, goal = builder.space, effort.goal
    try:
        # With one link to spend, a single round ranks well enough.
        subsets, layout = _subsets_of(builder, goal, point, MAX_ROUNDS if effort.links > 1 else 1)
    except (CandidateFailure, DseError) as error:
        return [], [f"single functions were not tried in ITCM: {error}"]
    groups = list(space.itcm.groups) if effort.links > 1 and len(space.itcm.groups) <= _MAX_GROUPS else []
    whole_groups = (overlay for size in range(len(groups)) for overlay in itertools.combinations(groups, size + 1))
    known = [subsets.expand(overlay) for overlay in (point.itcm, *whole_groups)]

    found: list[Candidate] = []
    cause, stuck = "", set[str]()
    ranked = _varied(subsets.search(effort.timings, known), layout, goal)
    for _ in range(2 * effort.links + 8):
        if len(found) == effort.links or not ranked:
            break
        candidate = space.candidate(point.values, _named(space, layout, ranked.pop(0)))
        try:
            if not goal.excess(sizes_of(space, builder.build(candidate))):
                found.append(candidate)
        except StayedInFlash as failure:
            cause = cause or failure.detail
            stuck |= failure.functions
            subsets.forbid(failure.functions)
            ranked = _varied(subsets.search(effort.timings // 4), layout, goal)
        except CandidateFailure:
            continue  # The predicted size was a few bytes short.
    listed = ", ".join(sorted(stuck)[:_MAX_LISTED]) + (", ..." if len(stuck) > _MAX_LISTED else "")
    return found, [f"{cause} (left out of the search: {listed})"] if stuck else []


def _varied(ranked: list[Subset], layout: Layout, goal: Goal) -> list[Subset]:
    """Best first. If bytes are an objective, only those that are smaller than all before them, evenly thinned."""
    if "itcm_bytes" not in goal.objectives:
        return ranked
    sizes = [layout.bytes(subset) for subset in ranked]
    steps = [s for s, size, least in zip(ranked, sizes, itertools.accumulate(sizes, min), strict=True) if size == least]
    return steps[:: -(-len(steps) // LINKS)]


def _named(space: Space, layout: Layout, subset: Subset) -> list[str]:
    """Groups stand for their functions where all of them are in."""
    members = {
        name: {function for function in layout.members if matches(function, group.functions)}
        for name, group in space.itcm.groups.items()
    }
    return [
        *(name for name, functions in members.items() if functions and functions <= subset),
        *layout.with_aliases(subset),
    ]
