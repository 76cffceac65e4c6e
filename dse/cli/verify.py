"""`dse verify`."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dse import api
from dse.cli import options

if TYPE_CHECKING:
    from dse.pqc.verify.constant_time import Finding
    from dse.pqc.verify.vectors import VectorReport

SHOWN_FAILURES = 10


def verify(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="NIST ACVP internalProjection.json files.")
    ] = None,
    constant_time: Annotated[
        bool, typer.Option("--constant-time", help="Fail if branches, addresses or divisions depend on a secret.")
    ] = False,
    space: Annotated[
        str, typer.Option("--space", metavar="SPACE", help="An ML-KEM or ML-DSA space file, or a shipped name.")
    ] = api.DEFAULT_SPACE,
    settings: options.Settings = None,
    target: options.Target = "sim",
    toolchain: options.Toolchain = None,
    probe: options.Probe = None,
    port: options.Port = None,
    as_json: options.Json = False,
) -> None:
    """Run ACVP vectors on an ML-KEM or ML-DSA candidate, or check that it runs in constant time."""
    from dse.cli.progress import progress_bar

    with progress_bar("verifying") as progress:
        done = api.verify(
            files or (),
            constant_time=constant_time,
            space=space,
            settings=settings or (),
            target=target,
            toolchain=toolchain,
            probe=probe,
            port=port,
            progress=progress,
        )
    setup, report, findings = done.setup, done.vectors, done.constant_time
    if as_json:
        result = {"ok": done.ok, "source": setup.source, "toolchain": setup.toolchain}
        vectors = {"vectors": _vectors_json(report)} if report else {}
        traces = {"constant_time": [asdict(finding) for finding in findings]} if findings else {}
        print(json.dumps(result | vectors | traces, indent=2))
    else:
        print(f"{'On a board' if setup.source == 'board' else 'Simulated'}, built with {setup.toolchain}")
        if report:
            _show_vectors(report)
        if findings:
            _show_findings(findings)
    raise typer.Exit(0 if done.ok else 1)


def _vectors_json(report: VectorReport) -> dict[str, object]:
    return {
        "ran": len(report.outcomes),
        "passed": len(report.outcomes) - len(report.failures),
        "failed": [{"test": failure.vector.name, "problem": failure.problem} for failure in report.failures],
        "skipped": report.skipped,
    }


def _title(parameter_set: int) -> str:
    from dse.pqc.schemes import title_of

    return title_of(parameter_set).ljust(12)


def _show_vectors(report: VectorReport) -> None:
    failures = report.failures
    ran = Counter((outcome.vector.parameter_set, outcome.vector.command) for outcome in report.outcomes)
    failed = Counter((outcome.vector.parameter_set, outcome.vector.command) for outcome in failures)
    for (parameter_set, command), count in ran.items():
        print(f"{_title(parameter_set)}{command:<9}{count - failed[parameter_set, command]} of {count} passed")
    for failure in failures[:SHOWN_FAILURES]:
        print(f"FAILED {failure.vector.name}: {failure.problem}")
    if len(failures) > SHOWN_FAILURES:
        print(f"... and {len(failures) - SHOWN_FAILURES} more; --json lists them all")
    for reason, count in report.skipped.items():
        print(f"skipped {count}: {reason}")
    total, skipped = len(report.outcomes), sum(report.skipped.values())
    print(f"{total} vectors ran: {total - len(failures)} passed, {len(failures)} failed; {skipped} skipped")


def _show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        if leak := finding.leak:
            verdict = f"LEAK: {leak}"
        else:
            verdict = f"{finding.secrets} secrets gave the same trace of {finding.events:,} events"
        print(f"{_title(finding.parameter_set)}{finding.operation:<9}{verdict}")
    print(findings[0].public)
    if not any(finding.leak for finding in findings):
        print("No branch, address or division differed. This tests these secrets; it is not a proof.")
