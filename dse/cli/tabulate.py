"""What the commands that print tables share: their four forms of output."""

import csv
import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from dse.api.tables import Tables
from dse.errors import InputError

Form = Literal["text", "json", "csv", "latex"]

Csv = Annotated[bool, Option("--csv", help="Print CSV on stdout.")]
Latex = Annotated[bool, Option("--latex", help="Print LaTeX tables (booktabs) on stdout.")]
StudyFolder = Annotated[
    Path | None,
    Option("--study", metavar="DIR", help="Where runs are kept, to resume. Default: studies/SPACE-TARGET-COMMAND."),
]


def form_of(as_json: bool, as_csv: bool, as_latex: bool) -> Form:
    if as_json + as_csv + as_latex > 1:
        raise InputError("give only one of --json, --csv and --latex; a second run reads the study and is quick")
    return "json" if as_json else "csv" if as_csv else "latex" if as_latex else "text"


def show(form: Form, found: Tables) -> None:
    from dse.cli.show import terminal_width
    from dse.pqc.tables import latex_lines, paragraph, text_lines
    from dse.report.table import as_text

    heading, tables, rows = found.heading, found.tables, found.rows
    if form == "text":
        width = terminal_width()
        lines = [*paragraph(heading, width), "", *(line for table in tables for line in text_lines(table, width))]
        print("\n".join(lines).rstrip())
    elif form == "latex":
        print(
            "\n".join(
                line for table in found.for_print or tables for line in latex_lines(table, heading, found.source)
            ).rstrip()
        )
    else:
        print(heading, file=sys.stderr)
        if form == "json":
            print(json.dumps(rows, indent=2))
        else:
            writer = csv.DictWriter(sys.stdout, rows[0], lineterminator="\n")
            writer.writeheader()
            writer.writerows({name: as_text(_flat(name, value)) for name, value in row.items()} for row in rows)


def _flat(name: str, value: Any) -> Any:
    if not isinstance(value, list):
        return value
    if name in ("itcm", "fastest", "paper", "paper_itcm", "board_itcm"):
        return "+".join(value) or "none"
    return "; ".join(_flat("itcm", item) for item in value)
