"""Commands that check the host and the board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dse.api.arguments import checked
from dse.api.targets import DEFAULT_SPACE
from dse.progress import Progress, silent

if TYPE_CHECKING:
    from dse.calibrate.compare import Calibration
    from dse.doctor.finding import Finding


@checked
def doctor(
    space: str | Path = DEFAULT_SPACE,
    *,
    target: str = "sim",
    toolchain: str | None = None,
    probe: str | None = None,
    port: str | None = None,
    report: str | Path | None = None,
    show: Callable[[Finding], None] | None = None,
) -> list[Finding]:
    """Check toolchains, probes, ports and permissions. `show` gets each finding as soon as it is known.

    With `report`, it also brings a board up, compares it with the simulator, and writes all that to this file.
    """
    from dse.api.first_day import first_day
    from dse.doctor.checkup import check_up

    findings = []
    checks = check_up(space, target, toolchain, probe, port)
    for finding in checks if report is None else first_day(space, Path(report), toolchain, probe, port):
        findings.append(finding)
        if show:
            show(finding)
    return findings


@checked
def calibrate(
    space: str | Path = DEFAULT_SPACE,
    *,
    settings: Sequence[str] = (),
    candidates: int = 16,
    iterations: int = 10,
    toolchain: str | None = None,
    probe: str | None = None,
    port: str | None = None,
    progress: Progress = silent,
) -> Calibration:
    """Flash a board with small kernels and some candidates, and give the simulator's error on each."""
    from dse.calibrate import compare
    from dse.space.load import load_space
    from dse.targets.board.target import BoardTarget
    from dse.targets.sim import SimTarget
    from dse.targets.target import TargetOptions

    loaded = load_space(space)
    with (
        SimTarget(loaded, TargetOptions("sim", toolchain, iterations)) as simulator,
        BoardTarget(loaded, TargetOptions("board", toolchain, iterations, probe=probe, port=port)) as board,
    ):
        return compare.calibrate(simulator, board, settings, candidates, progress)
