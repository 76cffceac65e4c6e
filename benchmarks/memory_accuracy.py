"""The memory system against published board figures. benchmarks.simulator_accuracy runs this."""

from pathlib import Path

import pandas as pd

from benchmarks.other_code import figures_of, held_out, show_errors
from dse.sim.timing import model_version

GAIN_POINTS, GAIN_PART = 5, 0.25


def simulate(folder: Path, table: Path) -> pd.DataFrame:
    """The table's rows, each with the model's cycles, and those of the same work in the TCMs."""
    rows = pd.read_csv(table, dtype={"published_tcm_cycles": "Int64"})
    printed = {image: figures_of(folder / image) for image in {*rows["image"], *rows["tcm_image"]}}

    def cycles(images: str, functions: str) -> list[float]:
        return [printed[image][function] for image, function in zip(rows[images], rows[functions], strict=True)]

    ours, in_tcm = pd.Series(cycles("image", "function")), rows["tcm_scale"] * cycles("tcm_image", "tcm_function")
    # Where the board's compiler was another, only what the memory adds is ours.
    shift = (rows["published_tcm_cycles"] - in_tcm).where(rows["added_only"] == 1, 0)
    ours, in_tcm = (ours + shift).round().astype(int), (in_tcm + shift).round().astype(int)
    errors = (100 * (ours / rows["published_cycles"] - 1)).round(2)
    return rows.assign(model=model_version(), simulated_cycles=ours, simulated_tcm_cycles=in_tcm, error_percent=errors)


def gains(rows: pd.DataFrame) -> pd.DataFrame:
    """In per cent, of moving to the TCMs, where the board's is known."""
    known = rows.dropna(subset="published_tcm_cycles")
    board, ours = (100 * (1 - known[f"{of}_tcm_cycles"] / known[f"{of}_cycles"]) for of in ("published", "simulated"))
    within = (ours - board).abs() <= (GAIN_PART * board).clip(lower=GAIN_POINTS)
    return known.assign(board_gain=board.round(1), our_gain=ours.round(1), within=within)


def path_errors(rows: pd.DataFrame) -> dict[str, float]:
    """For each path, the size of the error in per cent of the cycles that it adds. Each row weighs by its time."""
    board = rows["published_cycles"]
    added = (board - rows["published_tcm_cycles"].fillna(rows["simulated_tcm_cycles"])).clip(lower=0) / board
    parts = pd.DataFrame({"wrong": rows["error_percent"].abs(), "added": added}).groupby(rows["path"]).sum()
    return {str(path): round(float(row.wrong / row.added), 1) for path, row in parts.iterrows()}


def show(rows: pd.DataFrame) -> None:
    moved = gains(rows)
    listed = rows.join(moved[["board_gain", "our_gain", "within"]])
    columns = ["image", "function", "held_out", "published_cycles", "simulated_cycles", "error_percent"]
    print(listed[[*columns, "board_gain", "our_gain", "within"]].to_string(index=False, na_rep=""))
    print("memory")
    show_errors(rows)
    for name, part in (("held out", moved[held_out(moved)]), ("all", moved)):
        print(f"  {name}: {part['within'].sum()} of {len(part)} gains within {GAIN_POINTS} points or a quarter")
    for path, error in path_errors(rows).items():
        print(f"  {path}: off by {error} % of the cycles that it adds")
