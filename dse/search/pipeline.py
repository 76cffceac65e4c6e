"""`dse search`: the passes that every scenario goes through."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from threadpoolctl import threadpool_limits

from dse.errors import InputError
from dse.notes import Note
from dse.progress import Progress, silent
from dse.search.encoding import scenario_regions
from dse.search.passes.place import Place
from dse.search.passes.protocol import Pass
from dse.search.passes.reference import Reference
from dse.search.passes.sample import Sample
from dse.search.passes.simplify import Simplify
from dse.search.passes.start import Start
from dse.search.passes.tune import Tune
from dse.search.plan import Plan
from dse.search.runner import Runner, Strategy, Vetting
from dse.search.scenario import ScenarioState
from dse.space.candidate import scenario_text
from dse.space.goal import Goal
from dse.space.region import Region
from dse.study.header import Search
from dse.study.study import Study
from dse.targets.target import Target

log = logging.getLogger(__name__)


def check_goal(target: Target, region: Region, goal: Goal) -> None:
    """Refuse what this target cannot answer, before any work is done."""
    space, label = region.space, target.setup.label
    if not scenario_regions(region):
        rule = space.broken_restriction(region.start())
        raise InputError(f"--set leaves no candidate that meets the restrictions, such as {rule!r}")
    clocks = region.choices[space.clock_knob] if space.clock_knob else filter(None, [space.clock])
    goal.require_currents(space, list(map(float, clocks)))
    if lacking := [metric for metric in goal.needed if metric in target.lacks]:
        raise InputError(f'no "{lacking[0]}" in these results ({label})')
    if target.setup.target != "build" and (lacking := [name for name in goal.mix if name in target.lacks]):
        raise InputError(f'--mix: no "{lacking[0]}" in these results ({label})')
    if target.rows is not None and not any(row in region for row in target.rows):
        raise InputError(f"--set: no row has {' '.join(region.settings)} ({label})")


def run_search(
    study: Study,
    target: Target,
    region: Region,
    goal: Goal,
    plan: Plan,
    *,
    command: str = "",
    progress: Progress = silent,
    vetting: Vetting | None = None,
) -> Search:
    """Search until every scenario has spent its trials or settled. Returns the search with its reasons for stopping."""
    runner = Runner(study, target, goal.mix, progress, vetting)
    states = [ScenarioState(runner, part, goal, plan) for part in scenario_regions(region)]
    asked = {"sampler": plan.sampler, "seed": plan.seed, "trials": plan.trials, "resolution": states[0].precision}
    search = Search.of(target.setup, region, goal, **asked)

    # A search that has settled stays settled: the same command again measures nothing.
    last = next((each for each in reversed(study.searches) if replace(each, command="", stopped={}) == search), None)
    search = replace(search, command=command)
    if last and last.stopped and plan.trials is None and not study.retries(target.setup.target):
        study.note_search(search := replace(search, stopped=last.stopped))
        return search

    sample = Sample(states)
    tuning = [Tune()] if region.space.compiler.is_tuned else []
    passes: list[Pass] = [Start(), sample, *tuning, Place(target, region, goal), Simplify(), Reference()]
    runner.expect(sum(max(sample.cap(state) - state.spent, 0) for state in states), partial(_left, passes, states))
    study.note_search(search)
    stopped: dict[str, Note] = {}
    # The models are small, and BLAS threads would only fight the workers for the cores.
    with threadpool_limits(1):
        while passes:
            stopped |= _run(passes[0], passes[1:], states)
            del passes[0]
        if plan.trials and any(note.kind != "stop.nothing_new" for note in stopped.values()):
            # What the passes did not need of the budget goes back to the sampler.
            for each in (Sample(states, until_settled=False), Simplify()):
                stopped |= _run(each, [], states, quietly=True)
        runner.run([runner.repeat(lambda: [point for state in states for point in state.front])])
    study.note_stop(search := replace(search, stopped=stopped))
    return search


def _run(
    current: Pass, later: Sequence[Pass], states: Sequence[ScenarioState], *, quietly: bool = False
) -> dict[str, Note]:
    """One pass over all scenarios. Returns the reasons for stopping that it gave."""
    runner, stopped = states[0].runner, {}
    began, done, fronts = time.monotonic(), runner.done, [state.front for state in states]

    def strategy(state: ScenarioState) -> Strategy[None]:
        state.reserved = lambda: sum(each.reserve(state) for each in later) if state.records else 0
        if reason := (yield from current.run(state)):
            stopped[scenario_text(state.scenario)] = reason
        state.dashboard.show(state.records)

    left = {state.scenario: state for state in states}
    runner.run(map(strategy, states), room=lambda scenario: left[scenario].left)
    if runner.done > done or not quietly:
        gains = [gain for state, front in zip(states, fronts, strict=True) if front for gain in state.gains_over(front)]
        found = {"gain": max((gain for gain in gains if gain < 1), default=0), "smaller": 1 in gains}
        seconds = time.monotonic() - began
        log.info("%s", Note("search.passed", current.name, candidates=runner.done - done, seconds=seconds, **found))
    return stopped


def _left(passes: Sequence[Pass], states: Sequence[ScenarioState]) -> int:
    if states[0].plan.trials:
        return int(sum(max(state.left, 0) for state in states))
    return sum(each.reserve(state) for each in passes for state in states)
