"""The search loop: ask every scenario, measure, store, repeat."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from threadpoolctl import threadpool_limits

from dse.errors import InputError
from dse.search.campaign import Progress, repeat_front, silent
from dse.search.closing import Refiner
from dse.search.lane import Lane
from dse.search.plan import Plan
from dse.search.screening import with_allowed_start
from dse.space.candidate import Candidate, scenario_text
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.claims import BEAT_SECONDS, Claims, claims_for
from dse.study.study import Search, Study
from dse.targets.image_target import ImageTarget
from dse.targets.measurement import Measurement
from dse.targets.target import Target


def check_goal(target: Target, region: Region, goal: Goal) -> None:
    """Refuse what this target cannot answer, before any work is done."""
    if not _parts(region):
        rule = region.space.broken_restriction(region.start())
        raise InputError(f"--set leaves no candidate that meets the restrictions, such as {rule!r}")
    for metric in goal.metrics:
        if metric in target.lacks:
            raise InputError(f'no "{metric}" in these results ({target.setup.label})')
    for operation in goal.mix.keys() & target.lacks:
        raise InputError(f'--mix: no "{operation}" in these results ({target.setup.label})')
    if target.rows is not None and not any(row in region for row in target.rows):
        raise InputError(f"--set: no row has {' '.join(region.settings)} ({target.setup.label})")


def search_on(
    study: Study, target: Target, region: Region, goal: Goal, plan: Plan, command: str, progress: Progress
) -> Search:
    """`run_search`, with single functions in ITCM where the target and the space allow them."""
    refiner = None
    if isinstance(target, ImageTarget) and plan.sampler == "guided" and region.overlays is None:
        # Imported here, because replay needs no simulator.
        from dse.search.functions import check_offsets, refiner_for

        refiner = refiner_for(target, goal)
    done = run_search(study, target, region, goal, plan, refiner=refiner, command=command, progress=progress)
    if refiner and isinstance(target, ImageTarget):
        check_offsets(target, study.ranking_of(done))
    return done


def run_search(
    study: Study,
    target: Target,
    region: Region,
    goal: Goal,
    plan: Plan,
    *,
    refiner: Refiner | None = None,
    command: str = "",
    progress: Progress = silent,
) -> Search:
    """Search until every scenario has spent its trials or settled. Returns the search with its reasons for stopping."""
    search = Search.of(target.setup, region, goal, sampler=plan.sampler, seed=plan.seed, trials=plan.trials)
    search = replace(search, command=command)
    lanes = [Lane(study, target, part, goal, plan, refiner) for part in _parts(region)]
    # A search that has settled stays settled: the same command again measures nothing.
    settled = next((s.stopped for s in study.searches if s.stopped and _same_request(s, search)), None)
    if settled and plan.trials is None:
        study.note_search(search := replace(search, stopped=settled))
        return search

    target.expect(sum(max(lane.budget - lane.spent, 0) for lane in lanes))
    study.note_search(search)
    # The models are small, and BLAS threads would only fight the workers for the cores.
    with threadpool_limits(1), claims_for(study, target.setup.target) as claims:
        total = plan.trials and plan.trials * len(lanes)
        _measure_until_stopped(study, target, lanes, claims, lambda done: progress(done, total))
        repeat_front(study, target, lambda: [record for lane in lanes for record in lane.front], claims)
    study.note_stop(search := replace(search, stopped={scenario_text(lane.scenario): lane.stopped for lane in lanes}))
    return search


def _parts(region: Region) -> list[Region]:
    """One for each scenario in which the restrictions leave a candidate."""
    return [part for each in region.scenarios() if (part := with_allowed_start(region.narrowed(dict(each))))]


def _same_request(one: Search, other: Search) -> bool:
    return replace(one, command="", stopped={}) == replace(other, command="", stopped={})


def _measure_until_stopped(
    study: Study, target: Target, lanes: list[Lane], claims: Claims, progress: Callable[[int], None]
) -> None:
    """Scenarios take turns in a fixed order, so that a seed gives the same study each time."""
    # Simulator workers run the other scenarios' batches while one is being planned. A board is better served by one
    # large batch, and a shared study needs one set of claims at a time.
    apart = target.setup.target == "sim" and not claims.shared
    turns: deque[tuple[list[Lane], Iterable[Measurement]]] = deque(
        [([lane], ()) for lane in lanes] if apart else [(lanes, ())]
    )
    done = sum(min(lane.spent, lane.budget) for lane in lanes)
    while turns:
        group, results = turns.popleft()
        progress(done)
        for measurement in results:
            study.add(measurement)
            progress(done := done + 1)
        claims.release()
        # Two candidates a worker keep it busy while the slowest of a batch ends.
        active = max(sum(not lane.stopped for lane in lanes), 1)
        count = 1 if target.workers == 1 else math.ceil(2 * target.workers / active)
        if (batch := _next_batch(study, target, group, claims, count)) is not None:
            turns.append((group, target.measure(batch)))


def _next_batch(study: Study, target: Target, lanes: list[Lane], claims: Claims, count: int) -> list[Candidate] | None:
    """Empty while only other workers have work, and None when these scenarios are done."""
    kind, busy = target.setup.target, claims.busy()
    study.refresh()
    busy = [candidate for candidate in busy if not study.has(kind, candidate)]
    batch = []
    for lane in lanes:
        if claims.shared or not lane.stopped:
            own = [candidate for candidate in busy if target.space.scenario(candidate) == lane.scenario]
            # The whole opening at once lets a board share programmings; but other machines must get their part.
            batch += lane.propose(own, count, count if claims.shared else lane.budget)
    if not batch:
        time.sleep(BEAT_SECONDS if busy else 0)
        return [] if busy else None
    by_scenario = {lane.scenario: lane for lane in lanes}
    return claims.take(
        batch,
        is_due=lambda candidate: not study.has(kind, candidate),
        room=lambda scenario: by_scenario[scenario].budget - by_scenario[scenario].spent,
    )
