"""`dse plot`."""

from pathlib import Path
from typing import Annotated

import typer

from dse import api
from dse.cli import options
from dse.cli.front import Results
from dse.errors import InputError

FORMATS = (".html", ".pdf", ".svg", ".png")


def plot(
    study: options.StudyFolder,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .pdf, .svg or .png figure, or an .html report. Default: DIR/report.html."),
    ] = None,
    objective: options.Objective = None,
    limits: options.Limits = None,
    mix: options.Mix = None,
    settings: options.Settings = None,
    target: Results = None,
    storage: options.Storage = None,
) -> None:
    """Write a study's report, or a figure of its fronts. What is not given is as it was searched."""
    from dse.cli.show import show_notes

    path = out or study / "report.html"
    if path.suffix.lower() not in FORMATS:
        raise InputError(f'--out: "{path}" must end in {", ".join(FORMATS[:-1])} or {FORMATS[-1]}')
    opened = api.open_study(study, storage)
    ranking = opened.rank(objective, limits=limits, mix=mix, settings=settings or (), target=target and target.lower())
    show_notes(ranking)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() == ".html":
            from dse.report.page import write_report

            write_report(opened, ranking, path)
        else:
            from dse.report.printed import write_figure

            write_figure(ranking, path)
    except OSError as error:
        raise InputError(f'--out: cannot write "{path}": {error.strerror}') from None
    print(f"wrote {path}")
