"""What the command line does, as plain functions.

Imports wait until a function runs, so that `import dse` and `dse --help` stay quick.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dse.errors import InputError, suggest

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from dse.search.campaign import Progress
    from dse.study.front import Ranking
    from dse.study.record import Record
    from dse.study.study import Search, Study
    from dse.targets.target import Target, TargetOptions

DEFAULT_SPACE = "mlkem"
TARGETS = ("sim", "board", "replay")

log = logging.getLogger(__name__)


def open_target(space: str | Path, options: TargetOptions) -> Target:
    """The target that the options name, for a space given by its path or shipped name. Use it in a `with`."""
    from dse.space.load import load_space

    loaded = load_space(space)
    kind, colon, table = options.target.partition(":")
    kind = kind.lower()
    if kind not in TARGETS or (colon and not (table and kind == "replay")):
        raise InputError(f'--target: no target "{options.target}"; {suggest(kind, TARGETS)}')
    if kind != "board" and (options.probe or options.port):
        raise InputError("--probe and --port need --target board")
    if kind == "replay":
        from dse.paper.published import open_replay

        return open_replay(loaded, Path(table) if table else None)
    if kind == "board":
        from dse.targets.board.target import BoardTarget

        return BoardTarget(loaded, options)
    from dse.targets.sim import SimTarget

    return SimTarget(loaded, options)


def measure(
    space: str | Path = DEFAULT_SPACE,
    *,
    settings: Sequence[str] = (),
    mix: str | None = None,
    target: str = "sim",
    toolchain: str | None = None,
    iterations: int | None = None,
    probe: str | None = None,
    port: str | None = None,
) -> Record:
    """Build, check and measure one candidate. Knobs that `settings` does not set take their baseline value."""
    from dse.search.single import measure_one
    from dse.targets.target import TargetOptions

    with open_target(space, TargetOptions(target, toolchain, iterations, probe=probe, port=port)) as opened:
        return measure_one(opened, settings, mix)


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
    sampler: str = "guided",
    target: str = "sim",
    screen: str | None = None,
    storage: str | None = None,
    toolchain: str | None = None,
    iterations: int | None = None,
    workers: int | None = None,
    probe: str | None = None,
    port: str | None = None,
    yes: bool = False,
    command: str = "",
    progress: Progress | None = None,
) -> Ranking:
    """Search a space, or resume a search, and return its fronts. The arguments are those of `dse search`.

    `command` is only kept, for the report to show.
    """
    from dse.search.campaign import silent
    from dse.search.loop import check_goal, search_on
    from dse.search.plan import Plan
    from dse.search.single import region_on
    from dse.space.goal import Goal
    from dse.study.folder import join_study
    from dse.targets.replay.census import census
    from dse.targets.target import TargetOptions

    plan, progress = Plan(trials, seed, sampler.lower()), progress or silent
    if screen and (screen.lower(), target.lower()) != ("sim", "board"):
        raise InputError("--screen takes only sim, and needs --target board")
    with open_target(space, TargetOptions(target, toolchain, iterations, workers, probe, port, yes)) as opened:
        goal = Goal.parse(opened.space, objective, limits, mix)
        region = region_on(opened, settings)
        check_goal(opened, region, goal)
        for note in census(opened, region, goal):
            log.info("%s", note)
        with join_study(opened, study, storage) as joined:
            if not screen:
                return _conclude(joined, search_on(joined, opened, region, goal, plan, command, progress))
            from dse.search.confirm import confirm_on_board

            opened.expect(1)  # A missing board should show now, not after the simulated search.
            with open_target(space, TargetOptions("sim", toolchain, workers=workers)) as simulator:
                joined.admit(simulator.space, simulator.setup)
                search_on(joined, simulator, region, goal, plan, command, progress)
            return _conclude(joined, confirm_on_board(joined, opened, region, goal, command=command, progress=progress))


def confirm(
    study: str | Path,
    objective: str | None = None,
    *,
    trials: int | None = None,
    settings: Sequence[str] = (),
    limits: Sequence[str] = (),
    mix: str | None = None,
    storage: str | None = None,
    iterations: int | None = None,
    probe: str | None = None,
    port: str | None = None,
    yes: bool = False,
    command: str = "",
    progress: Progress | None = None,
) -> Ranking:
    """Measure a simulated study's front, and its near rivals, on a board. What is not given is as it was searched."""
    from dse.search.campaign import silent
    from dse.search.confirm import confirm_on_board
    from dse.study.folder import join_study
    from dse.targets.target import TargetOptions

    simulated = open_study(study, storage).rank(objective, limits=limits, mix=mix, settings=settings, target="sim")
    toolchain = simulated.setup.toolchain.partition(" ")[0]
    options = TargetOptions("board", toolchain, iterations, probe=probe, port=port, yes=yes)
    with open_target(simulated.space.source, options) as board, join_study(board, study, storage) as joined:
        region, goal = simulated.region, simulated.goal
        done = confirm_on_board(
            joined, board, region, goal, budget=trials, command=command, progress=progress or silent
        )
        return _conclude(joined, done)


def _conclude(study: Study, done: Search) -> Ranking:
    """Say why a search ended, write its report, and return its fronts."""
    from dse.report.page import write_report

    for scenario, reason in done.stopped.items():
        log.info("%s", f"{scenario}: {reason}" if scenario else reason)
    ranking = study.ranking_of(done)
    if study.folder:
        write_report(study, ranking, study.folder / "report.html")
        log.info("wrote %s", study.folder / "report.html")
    return ranking


def open_study(folder: str | Path, storage: str | None = None) -> Study:
    """Read a study. Its `rank` method gives fronts."""
    from dse.study import folder as folders

    return folders.open_study(folder, storage)


def dataframe(results: Ranking | str | Path) -> pd.DataFrame:
    """Every candidate of a ranking, or of a study's folder, indexed by id: knobs, metrics, and `front`."""
    from dse.report.table import data_frame

    return data_frame(_ranking(results))


def figure(results: Ranking | str | Path) -> go.Figure:
    """The fronts of a ranking, or of a study's folder, as a Plotly figure."""
    from dse.report.figure import plotly_figure

    return plotly_figure(_ranking(results))


def export(
    study: str | Path,
    id: int,
    out: str | Path,
    *,
    mix: str | None = None,
    space: str | Path | None = None,
    storage: str | None = None,
) -> list[Path]:
    """Write what is needed to ship one candidate into a new folder, and return the files."""
    from dse.report.export.folder import export_candidate

    return export_candidate(open_study(study, storage), id, Path(out), mix=mix, space_file=space)


def _ranking(results: Ranking | str | Path) -> Ranking:
    return open_study(results).rank() if isinstance(results, str | Path) else results
