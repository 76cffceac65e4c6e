"""Commands that search a space."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dse.api.arguments import checked
from dse.api.results import open_study, write_report
from dse.api.targets import DEFAULT_SPACE, open_target
from dse.errors import InputError
from dse.progress import Progress, silent

if TYPE_CHECKING:
    from dse.space.goal import Goal
    from dse.space.space import Space
    from dse.study.front import Ranking
    from dse.study.header import Search
    from dse.study.study import Study
    from dse.targets.target import Target

log = logging.getLogger(__name__)


@checked
def search(
    space: str | Path = DEFAULT_SPACE,
    objective: str | None = None,
    *,
    study: str | Path | None = None,
    trials: int | None = None,
    seed: int = 0,
    settings: Sequence[str] = (),
    limits: Sequence[str] = (),
    mix: str | None = None,
    power: str | Path | None = None,
    sampler: str = "guided",
    effort: str = "default",
    target: str = "sim",
    screen: str | None = None,
    renew: bool = False,
    storage: str | None = None,
    toolchain: str | None = None,
    iterations: int | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
    yes: bool = False,
    command: str = "",
    progress: Progress = silent,
) -> Ranking:
    """Search a space, or resume a search, and return its fronts. The arguments are those of `dse search`.

    `command` is only kept, for the report to show.
    """
    from dse.pqc.verify.constant_time import leak_check
    from dse.search.confirm import confirm_on_board
    from dse.search.pipeline import check_goal, run_search
    from dse.search.plan import Plan
    from dse.search.single import region_on
    from dse.space.goal import Goal
    from dse.space.load import load_space
    from dse.space.repower import repowered
    from dse.study.admission import admit_target
    from dse.study.census import census
    from dse.study.folder import join_study
    from dse.targets.answers.knobs import with_unchecked_knobs_held
    from dse.targets.target import TargetOptions

    plan = Plan(trials, seed, sampler.lower(), effort.lower())
    if screen and (screen.lower(), target.lower()) != ("sim", "board"):
        raise InputError("--screen takes only sim, and needs --target board")
    loaded = repowered(load_space(space), power)
    if target.lower() == "sim" and not loaded.device.simulated:
        target = _without_simulator(loaded, Goal.parse(loaded, objective, limits, mix))
    with open_target(loaded, TargetOptions(target, toolchain, iterations, workers, probe, port, yes)) as opened:
        goal = Goal.parse(opened.space, objective, limits, mix)
        region = region_on(opened, settings)
        if opened.setup.target != "replay":
            region = with_unchecked_knobs_held(region)
        check_goal(opened, region, goal)
        for note in census(opened, region, goal):
            log.info("%s", note)
        run = partial(run_search, command=command, progress=progress, vetting=leak_check(opened))
        with join_study(opened, study, storage, renew=renew) as joined:
            if screen:
                opened.expect(1)  # A missing board should show now, not after the simulated search.
                with open_target(loaded, TargetOptions("sim", toolchain, workers=workers)) as simulator:
                    admit_target(joined, simulator, renew=renew)
                    run(joined, simulator, region, goal, plan)
                done = confirm_on_board(joined, opened, region, goal, command=command, progress=progress)
            else:
                done = run(joined, opened, region, goal, plan)
            return _conclude(joined, opened, done)


@checked
def confirm(
    study: str | Path,
    objective: str | None = None,
    *,
    trials: int | None = None,
    settings: Sequence[str] = (),
    limits: Sequence[str] = (),
    mix: str | None = None,
    renew: bool = False,
    storage: str | None = None,
    iterations: int | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
    yes: bool = False,
    command: str = "",
    progress: Progress = silent,
) -> Ranking:
    """Measure a simulated study's front, and its near rivals, on a board. What is not given is as it was searched."""
    from dse.search.confirm import confirm_on_board
    from dse.study.folder import join_study
    from dse.targets.target import TargetOptions

    simulated = open_study(study, storage).rank(objective, limits=limits, mix=mix, settings=settings, target="sim")
    toolchain = simulated.setup.toolchain_name
    options = TargetOptions("board", toolchain, iterations, workers, probe, port, yes)
    with (
        open_target(simulated.space.source, options, like=simulated.space) as board,
        join_study(board, study, storage, renew=renew, keep="sim") as joined,
    ):
        region, goal = simulated.region, simulated.goal
        done = confirm_on_board(joined, board, region, goal, budget=trials, command=command, progress=progress)
        return _conclude(joined, board, done)


def _without_simulator(space: Space, goal: Goal) -> str:
    if not all(space.metric(name).is_size for name in goal.metrics):
        space.require_simulated("a search on more than sizes")
    log.info("the %s is not simulated, so candidates are only built, and nothing checks their answers", space.chip)
    return "build"


def _conclude(study: Study, target: Target, done: Search) -> Ranking:
    """Say why a search ended, write its report, and return its fronts."""
    from dse.search.explain import explain_front
    from dse.study.admission import confirm_front
    from dse.targets.sim import SimTarget

    confirm_front(study, target, ranking := study.ranking_of(done))
    if isinstance(target, SimTarget):
        explain_front(study, target, ranking)
        ranking = replace(ranking, accounts=study.version.accounts)
    agree = len(set(done.stopped.values())) == 1
    for line in dict.fromkeys(reason if agree else f"{name}: {reason}" for name, reason in done.stopped.items()):
        log.info("%s", line)
    if study.folder:
        write_report(study, study.rank() if done.rehearsal else ranking, study.folder / "report.html")
        log.info("wrote %s", study.folder / "report.html")
    return ranking
