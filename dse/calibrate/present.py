"""A calibration as tables, or as JSON."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from dse.calibrate.compare import Calibration, KernelResult, Pair
from dse.report.text import aligned

CLOSE_CYCLES = 0.1
"""A kernel agrees if it is this close. One stray cache miss moves its figure by about 0.02."""
NO_KERNELS = "The kernels are left out: they need an STM32F767 whose firmware prints on the serial port at 115200 baud."


def to_json(calibration: Calibration) -> dict[str, Any]:
    def pair(figures: Pair | None) -> dict[str, float | None] | None:
        if figures is None:
            return None
        return {"simulated": figures.simulated, "board": figures.board, "error_percent": figures.error}

    return {
        "model": calibration.model,
        "toolchain": calibration.toolchain,
        "board": calibration.board,
        "source": calibration.source,
        "kernels": [
            {"name": each.name, "clock_mhz": each.clock_mhz, "published": each.published, "cycles": pair(each.cycles)}
            for each in calibration.kernels
        ],
        "candidates": [
            {
                "knobs": each.candidate.to_json(),
                "problem": each.problem or None,
                "operations": {name: pair(figures) for name, figures in each.operations.items()},
                "cycles": pair(each.cycles),
                "change_percent": each.change and {"simulated": each.change.simulated, "board": each.change.board},
            }
            for each in calibration.candidates
        ],
    }


def lines(calibration: Calibration) -> Iterator[str]:
    yield f"Timing model {calibration.model} against board {calibration.board}, built with {calibration.toolchain}"
    if calibration.source != "board":
        yield "The board is virtual: both columns are simulated, and say nothing about silicon."
    yield from _kernel_lines(calibration.kernels) if calibration.kernels else [NO_KERNELS]
    if calibration.candidates:
        yield from _candidate_lines(calibration)


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{round(value, 2) + 0:+.2f} %"


def _close(one: float, other: float) -> bool:
    return abs(one - other) <= CLOSE_CYCLES


def _kernel_lines(kernels: Sequence[KernelResult]) -> Iterator[str]:
    by_name: dict[str, list[KernelResult]] = {}
    for kernel in kernels:
        by_name.setdefault(kernel.name, []).append(kernel)
    rows = [["kernel", "MHz", "published", "simulated", "board", "error"]]
    for name, (first, *others) in by_name.items():
        same = all(
            _close(other.cycles.simulated, first.cycles.simulated) and _close(other.cycles.board, first.cycles.board)
            for other in others
        )
        for kernel in [first] if same else [first, *others]:
            cycles, clock = kernel.cycles, "both" if same else str(kernel.clock_mhz)
            figures = [str(kernel.published or "-"), f"{cycles.simulated:.2f}", f"{cycles.board:.2f}"]
            rows.append([name, clock, *figures, _percent(cycles.error)])
    yield ""
    yield from aligned(rows, left=1)
    yield kernel_summary(kernels)


def differing_kernels(kernels: Sequence[KernelResult]) -> list[str]:
    return list(dict.fromkeys(each.name for each in kernels if not _close(each.cycles.simulated, each.cycles.board)))


def kernel_summary(kernels: Sequence[KernelResult]) -> str:
    total, differing = len({each.name for each in kernels}), differing_kernels(kernels)
    summary = f"{total - len(differing)} of {total} kernels agree within {CLOSE_CYCLES} cycles"
    return summary + (f"; not {', '.join(differing)}" if differing else "")


def _candidate_lines(calibration: Calibration) -> Iterator[str]:
    rows = [["candidate", "simulated", "board", "error", "change: simulated", "board"]]
    errors, change_errors = [], []
    for result in calibration.candidates:
        if not (cycles := result.cycles):
            continue
        change = result.change
        changes = [_percent(change.simulated), _percent(change.board)] if change else ["", ""]
        rows.append(
            [result.label, f"{cycles.simulated:,.0f}", f"{cycles.board:,.0f}", _percent(cycles.error), *changes]
        )
        errors.append(abs(cycles.error or 0))
        change_errors += [abs(change.simulated - change.board)] if change else []
    yield ""
    if errors:
        yield from aligned(rows, left=1)
        yield f"error in cycles: {fmean(errors):.2f} % on average, {max(errors):.2f} % at most"
    if change_errors:
        yield f"error in changes: {fmean(change_errors):.2f} points on average, {max(change_errors):.2f} at most"
    for result in calibration.candidates:
        if result.problem:
            yield f"{result.label}: {result.problem}"
