"""`dse check`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from dse import api
from dse.cli import options
from dse.errors import InputError


def check(
    export: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that dse export wrote.")],
    tolerance: Annotated[float, typer.Option(metavar="PERCENT", min=0, help="How much cycles may grow.")] = 1,
    ram_tolerance: Annotated[float, typer.Option(metavar="PERCENT", min=0, help="How much RAM may grow.")] = 0,
    run: Annotated[bool, typer.Option(help="--no-run checks only placement and RAM, and needs no board.")] = True,
    space: Annotated[Path | None, typer.Option(metavar="FILE", help="The space file, if it has moved.")] = None,
    target: Annotated[str, typer.Option("--target", metavar="TARGET", help="sim or board.")] = "sim",
    probe: options.Probe = None,
    port: options.Port = None,
    as_json: options.Json = False,
) -> None:
    """Rebuild an exported candidate. Fail if a function is gone or outside ITCM, or if cycles or RAM grew."""
    from dse.init.check import Tolerances, check_export, read_export
    from dse.targets.image_target import ImageTarget
    from dse.targets.target import TargetOptions

    exported = read_export(export)
    then = exported.setup
    # Opening a board target touches no hardware, and unlike the simulator it takes any chip.
    wanted = TargetOptions(
        target if run else "board", then.toolchain.partition(" ")[0], then.iterations, 1, probe, port
    )
    with api.open_target(space or exported.space, wanted) as opened:
        if not isinstance(opened, ImageTarget):
            raise InputError("a table of measurements builds nothing; use --target sim or board")
        findings = check_export(exported, opened, Tolerances(tolerance, ram_tolerance), run=run)
    if as_json:
        print(json.dumps([asdict(finding) for finding in findings], indent=2))
    else:
        print(f"Source: {opened.setup.label if run else 'the ELF alone'}")
        for finding in findings:
            print(f"{'ok  ' if finding.passed else 'FAIL'}  {finding.subject}: {finding.text}")
    raise typer.Exit(0 if all(finding.passed for finding in findings) else 1)
