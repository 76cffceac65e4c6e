"""The simulator against the published board figures: python -m benchmarks.simulator_accuracy

It runs nothing. The simulated figures are those of dse/calibrate/reference.csv.
"""

from dataclasses import dataclass
from statistics import fmean, linear_regression

import pandas as pd

from dse.calibrate.reference import reference_runs
from dse.paper.dialect import OPERATIONS
from dse.paper.published import DATA, SWITCHES
from dse.sim.timing import model_version

HELD_OUT = 1024
CELL = ["parameter_set", "clock_mhz"]
OPERATION_COLUMNS = list(OPERATIONS)


@dataclass(frozen=True)
class Comparison:
    """Tables of the simulator's errors, each with a `parameter_set` column."""

    baseline: pd.DataFrame
    wait_states: pd.DataFrame
    overlays: pd.DataFrame
    picks: pd.DataFrame
    idle_knobs: pd.DataFrame


def compare() -> Comparison:
    ours = pd.DataFrame(
        {**run.candidate.values, "itcm": "+".join(run.candidate.itcm), "rounds": run.rounds, **run.cycles}
        for run in reference_runs()
    )
    board = pd.read_csv(DATA / "measurements.csv").query("status == 'ok'")
    board = board[board[list(SWITCHES)].sum(axis=1) == 0]
    board["itcm"] = ["+".join(sorted(overlay.split("+"))) for overlay in board["itcm"].fillna("")]
    for table in (ours, board):
        table["total"] = table[OPERATION_COLUMNS].sum(axis=1)

    def by_operation(table: pd.DataFrame) -> pd.DataFrame:
        return table.melt(CELL, OPERATION_COLUMNS, "operation", "cycles")

    long, swept = ours.query("rounds == 100"), board.query("campaign == 'clock_sweep'")
    baseline = by_operation(long).merge(by_operation(swept), on=[*CELL, "operation"], suffixes=("", "_board"))
    baseline["error"] = 100 * (baseline["cycles"] / baseline["cycles_board"] - 1)
    wait_states = pd.DataFrame(
        {"parameter_set": size, "error": 100 * (_slope(rows, "cycles") / _slope(rows, "cycles_board") - 1)}
        for (size, _), rows in baseline.groupby(["parameter_set", "operation"])
    )

    short = _with_gains(ours.query("rounds < 100"))
    tried = _with_gains(board.query("campaign not in ('clock_sweep', 'single_knob')"))
    overlays = tried.query("itcm != ''").merge(short, on=[*CELL, "itcm"], suffixes=("_board", ""))
    overlays["error"] = overlays["gain"] - overlays["gain_board"]
    picks = pd.DataFrame(_pick(cell, rows) for cell, rows in overlays.groupby(CELL))
    idle = short.query("flash_accel + dtcm_constants > 0")
    return Comparison(baseline, wait_states, overlays, picks, idle.assign(error=idle["gain"]))


def _slope(rows: pd.DataFrame, column: str) -> float:
    return linear_regression(list((rows["clock_mhz"] - 1) // 30), list(rows[column])).slope


def _with_gains(table: pd.DataFrame) -> pd.DataFrame:
    """Adds the percentage by which each row beats the baseline of its parameter set and clock."""
    plain = table.query("itcm == '' and flash_accel + dtcm_constants == 0").groupby(CELL)["total"].mean()
    table = table.join(plain.rename("plain"), on=CELL)
    return table.assign(gain=100 * (1 - table["total"] / table["plain"]))


def _pick(cell: tuple[int, int], rows: pd.DataFrame) -> dict[str, object]:
    means = rows.groupby("itcm")[["total", "total_board"]].mean()
    ours, best = means["total"].idxmin(), means["total_board"].idxmin()
    loss = 100 * (means["total_board"][ours] / means["total_board"][best] - 1)
    return {**dict(zip(CELL, cell, strict=True)), "ours": ours, "board": best, "error": loss}


def _show(title: str, table: pd.DataFrame, unit: str, target: str) -> None:
    print(f"{title} (target: {target})")
    held_out = table["parameter_set"] == HELD_OUT
    for name, rows in (("fitted", table[~held_out]), ("held out", table[held_out]), ("all", table)):
        errors = rows["error"]
        spread = f"from {errors.min():+.2f} to {errors.max():+.2f} {unit}"
        print(f"  {name:<9}{len(rows):>4} figures, {spread}; mean size {fmean(errors.abs()):.3f}")


if __name__ == "__main__":
    print(f"simulated with {reference_runs()[0].model}; this is {model_version()}")
    found = compare()
    _show("baseline cycles", found.baseline, "%", "each within 2 %")
    _show("cycles added per wait state", found.wait_states, "%", "each within 30 %")
    _show("ITCM gains", found.overlays, "points", "a mean size under 0.20")
    _show("gain from flash acceleration or DTCM constants", found.idle_knobs, "%", "each within 0.1 % of none")
    print(
        f"best overlay: the board's in {sum(found.picks['ours'] == found.picks['board'])} of {len(found.picks)} cells"
    )
    print(found.picks.rename(columns={"error": "lost on the board, %"}).round(3).to_string(index=False))
