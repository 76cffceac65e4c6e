"""`dse confirm`."""

import sys
from typing import Annotated

import typer

from dse import api
from dse.cli import options


def confirm(
    study: options.StudyFolder,
    objective: options.Objective = None,
    trials: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The most candidates per scenario on the board. Default: 20.")
    ] = None,
    settings: options.Settings = None,
    limits: options.Limits = None,
    mix: options.Mix = None,
    target: Annotated[str, typer.Option(hidden=True)] = "board",
    renew: options.Renew = False,
    storage: options.Storage = None,
    iterations: options.Iterations = None,
    workers: options.Workers = None,
    probe: options.Probe = None,
    port: options.Port = None,
    yes: options.Yes = False,
    as_json: options.Json = False,
) -> None:
    """Measure a simulated study's front, and its near rivals, on a board."""
    from dse.cli.progress import progress_bar
    from dse.cli.show import show_ranking
    from dse.errors import InputError
    from dse.report.predicted import predicted_lines

    if target.lower() != "board":
        raise InputError("--target: a study is confirmed on a board; use --probe virtual to rehearse")
    with progress_bar("confirming") as progress:
        ranking = api.confirm(
            study,
            objective,
            trials=trials,
            settings=settings or (),
            limits=limits or (),
            mix=mix,
            renew=renew,
            storage=storage,
            iterations=iterations,
            workers=workers,
            probe=probe,
            port=port,
            yes=yes,
            command=options.command_line(sys.argv[1:]),
            progress=progress,
        )
    show_ranking(ranking, as_json=as_json)
    simulated = api.front(study, objective, mix=mix, settings=settings or (), target="sim", storage=storage)
    for line in predicted_lines(ranking, simulated):
        print(line.rstrip(), file=sys.stderr if as_json else sys.stdout)
    raise typer.Exit(0 if ranking.front else 1)
