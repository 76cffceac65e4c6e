"""`dse doctor`."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from dse import api
from dse.cli import options


def doctor(
    space: options.SpaceName = api.DEFAULT_SPACE,
    target: Annotated[
        str, typer.Option("--target", metavar="TARGET", help="board also flashes the board and runs a bring-up.")
    ] = "sim",
    toolchain: options.Toolchain = None,
    probe: options.Probe = None,
    port: options.Port = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Do a board's whole first day, and write a file for a bug report."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check toolchains, probes, ports and permissions, and say how to mend each."""
    show = None if as_json else partial(print, flush=True)
    findings = api.doctor(space, target=target, toolchain=toolchain, probe=probe, port=port, report=report, show=show)
    failures = sum(finding.verdict == "fail" for finding in findings)
    if as_json:
        print(json.dumps([asdict(finding) for finding in findings], indent=2))
    else:
        print(f"{failures} of {len(findings)} checks failed." if failures else "No check failed.")
    raise typer.Exit(1 if failures else 0)
