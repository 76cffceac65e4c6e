"""`dse overlays`."""

import logging
from typing import Annotated

import typer

from dse import api
from dse.cli import options, tabulate

log = logging.getLogger(__name__)


def overlays(
    space: options.SpaceName = api.DEFAULT_SPACE,
    settings: options.Settings = None,
    profiles: Annotated[
        list[str] | None, typer.Option("--profile", metavar="A,B", help="Only these profiles. Default: all.")
    ] = None,
    limits: options.Limits = None,
    mix: options.Mix = None,
    trials: Annotated[
        int | None,
        typer.Option(metavar="N", help="Overlays a cell may try; the first of its kind gets 3 N. Default: 20."),
    ] = None,
    study: tabulate.StudyFolder = None,
    target: options.Target = "sim",
    toolchain: options.Toolchain = None,
    iterations: options.Iterations = None,
    workers: options.Workers = None,
    probe: options.Probe = None,
    port: options.Port = None,
    yes: options.Yes = False,
    as_json: options.Json = False,
    as_csv: tabulate.Csv = False,
    as_latex: tabulate.Latex = False,
) -> None:
    """Find the best ITCM overlay for each scenario, clock and profile."""
    from dse.cli.progress import progress_bar
    from dse.paper.choices import compare_with_paper
    from dse.paper.dialect import board_noise
    from dse.paper.grid import grid_rows, grid_table, heading
    from dse.paper.published import describes
    from dse.search.cells import cells_of
    from dse.search.loop import check_goal
    from dse.search.overlays import DEFAULT_TRIALS, find_overlays
    from dse.search.single import region_on
    from dse.space.goal import Goal
    from dse.targets.target import TargetOptions

    form, settings = tabulate.form_of(as_json, as_csv, as_latex), settings or []
    with api.open_target(space, TargetOptions(target, toolchain, iterations, workers, probe, port, yes)) as opened:
        known = opened.space
        goal = Goal.parse(known, "cycles", limits or (), mix)
        region = region_on(opened, settings)
        check_goal(opened, region, goal)
        names = [name.strip() for text in profiles or () for name in text.split(",")]
        sets_clock = any(known.knob_name(text.partition("=")[0]) == known.clock_knob for text in settings)
        cells = cells_of(region, names, every_clock=sets_clock)
        for warning in goal.warnings(known):
            log.warning("%s", warning)
        with tabulate.study_for(opened, study, "overlays") as joined, progress_bar("measuring") as progress:
            choices = find_overlays(
                joined,
                opened,
                region,
                goal,
                cells,
                trials=DEFAULT_TRIALS if trials is None else trials,
                noise=board_noise if describes(known) else None,
                progress=progress,
            )
            findings = list(zip(choices, compare_with_paper(joined, opened, choices, progress), strict=True))
    tabulate.show(form, heading(known, opened.setup), [grid_table(known, findings)], grid_rows(findings, opened.setup))
    raise typer.Exit(0 if any(choice.best for choice in choices) else 1)
