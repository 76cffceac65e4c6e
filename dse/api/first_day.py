"""`dse doctor --report`: the bring-up and a calibration on one connection, and a file that has both."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dse.build.failure import CandidateFailure
from dse.calibrate import present
from dse.calibrate.compare import Calibration, calibrate
from dse.doctor.checkup import ITERATIONS, check_board
from dse.doctor.finding import Finding
from dse.doctor.report import report_text
from dse.errors import DseError, InputError, writing
from dse.paths import cache_dir, state_dir
from dse.sim.timing.accuracy import MEASURED_ERROR
from dse.space.load import load_space
from dse.targets.board.discovery import attached_probes
from dse.targets.board.target import BoardTarget
from dse.targets.sim import SimTarget
from dse.targets.target import TargetOptions

_CANDIDATES = 3


def first_day(
    space: str | Path, report: Path, toolchain: str | None, probe: str | None, port: str | None
) -> Iterator[Finding]:
    """The file is written however far the checks get."""
    loaded, findings, tables = load_space(space), list[Finding](), list[str]()
    with BoardTarget(loaded, TargetOptions("board", toolchain, ITERATIONS, probe=probe, port=port)) as board:
        private = [*_probe_ids(board), *map(str, (cache_dir(), state_dir(), loaded.path.parent, port or ""))]
        with writing("--report", report):
            report.open("a").close()
        try:
            for finding in _checks(board, toolchain, tables):
                findings.append(finding)
                yield finding
        finally:
            with writing("--report", report):
                report.write_text(report_text(findings, tables, private), encoding="utf-8")
    yield Finding("report", "ok", f"{report} has no serial number, user name or path")


def _probe_ids(board: BoardTarget) -> list[str]:
    """Of all that are attached. Having none is a finding, and no reason to stop."""
    try:
        if len(board.find()) > 1:
            raise InputError("--report describes one board; give --probe a single id")
    except InputError:
        raise
    except DseError:
        pass
    with suppress(DseError):
        return list(attached_probes(board.chip.probe))
    return []


def _checks(board: BoardTarget, toolchain: str | None, tables: list[str]) -> Iterator[Finding]:
    """Adds the figures of the calibration to `tables`."""
    works = True
    for finding in check_board(board):
        works &= (finding.check, finding.verdict) != ("board", "fail")
        yield finding
    if not (works and board.space.device.simulated):
        yield Finding("prediction", "note", "not checked: it needs a working board and a simulated chip")
        return
    try:
        with SimTarget(board.space, TargetOptions("sim", toolchain, ITERATIONS)) as simulator:
            calibration = calibrate(simulator, board, count=_CANDIDATES)
    except (DseError, CandidateFailure) as error:
        yield Finding("prediction", "fail", str(error))
        return
    tables += present.lines(calibration)
    yield from _verdicts(calibration)


def _verdicts(calibration: Calibration) -> Iterator[Finding]:
    """A board that differs from the simulator is not at fault, so that is only a note."""
    if kernels := calibration.kernels:
        yield Finding(
            "kernels", "note" if present.differing_kernels(kernels) else "ok", present.kernel_summary(kernels)
        )
    else:
        yield Finding("kernels", "note", present.NO_KERNELS)
    for result in calibration.candidates:
        if not (cycles := result.cycles):
            yield Finding("prediction", "fail", f"{result.label}: {result.problem}")
            continue
        error = cycles.error or 0
        detail = (
            f"{result.label}: {cycles.simulated:,.0f} cycles predicted, {cycles.board:,.0f} measured ({error:+.2f} %)"
        )
        yield Finding("prediction", "ok" if abs(error) <= MEASURED_ERROR.programs.worst_percent else "note", detail)
