"""`dse reproduce`."""

import logging

import typer

from dse import api
from dse.cli import options, tabulate

log = logging.getLogger(__name__)


def reproduce(
    space: options.SpaceName = "paper",
    settings: options.Settings = None,
    limits: options.Limits = None,
    mix: options.Mix = None,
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
    """Measure the paper's matrix, and print its tables beside ours. --limit and --mix apply to the roles."""
    from dse.cli.progress import progress_bar
    from dse.paper.comparison import reproduction_rows, reproduction_tables
    from dse.paper.grid import heading
    from dse.paper.matrix import matrix_of, reproduce_paper
    from dse.paper.published import CREDIT
    from dse.paper.roles import roles_of
    from dse.search.loop import check_goal
    from dse.space.goal import Goal
    from dse.space.region import Region
    from dse.targets.target import TargetOptions

    form = tabulate.form_of(as_json, as_csv, as_latex)
    with api.open_target(space, TargetOptions(target, toolchain, iterations, workers, probe, port, yes)) as opened:
        region = Region.parse(opened.space, settings or ())
        cases = matrix_of(region)
        check_goal(opened, region, Goal.parse(opened.space, "cycles", limits or (), mix))
        roles = roles_of(opened.space, limits or (), mix)
        with tabulate.study_for(opened, study, "reproduce") as joined, progress_bar("measuring") as progress:
            done = reproduce_paper(joined, opened, region, cases, progress)
    failures = {record.candidate: record for record in done.ours.records.values() if not record.ok}
    for record in failures.values():
        log.warning("%s: %s: %s", record.candidate, record.status, record.detail)
    sides = f"Ours: {heading(opened.space, opened.setup)} Paper: the authors' firmware on their board ({CREDIT})."
    tabulate.show(form, sides, reproduction_tables(done, roles), reproduction_rows(done, roles, opened.setup))
    raise typer.Exit(0 if any(record.ok for record in done.ours.records.values()) else 1)
