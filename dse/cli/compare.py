"""`dse compare`."""

from pathlib import Path
from typing import Annotated

import typer

from dse import api
from dse.cli import options, tabulate
from dse.errors import InputError


def compare(
    study: options.StudyFolder,
    first: Annotated[int | None, typer.Argument(metavar="[ID]", help="The candidate to start from.")] = None,
    second: Annotated[int | None, typer.Argument(metavar="[ID]", help="The candidate to go to.")] = None,
    mix: options.Mix = None,
    power: options.Power = None,
    measure: Annotated[
        bool | None,
        typer.Option(
            "--measure/--no-measure", help="Measure each difference alone. Default: yes, but not on a real board."
        ),
    ] = None,
    space: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The study's space file, if it has moved since.")
    ] = None,
    storage: options.Storage = None,
    workers: options.Workers = None,
    probe: options.Probe = None,
    port: options.Port = None,
    as_json: options.Json = False,
    as_csv: tabulate.Csv = False,
    as_latex: tabulate.Latex = False,
) -> None:
    """Show what differs between two candidates and what that buys; or with no ids, all implementations."""
    from dse.cli.show import show_comparison

    form = tabulate.form_of(as_json, as_csv, as_latex)
    if first is None:
        if mix or power:
            raise InputError("--mix and --power need two ids; the table of implementations has each operation")
        table = api.compare_implementations(
            study, measure=measure, space=space, storage=storage, workers=workers, probe=probe, port=port
        )
        tabulate.show(form, table)
        return
    if second is None or as_csv or as_latex:
        raise InputError("give two ids; or none, for the table of implementations, which takes --csv and --latex")
    comparison = api.compare(
        study,
        first,
        second,
        mix=mix,
        power=power,
        measure=measure,
        space=space,
        storage=storage,
        workers=workers,
        probe=probe,
        port=port,
    )
    show_comparison(comparison, as_json=as_json)
