"""The simulator against figures that others published for their own code. benchmarks.simulator_accuracy runs this."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import pandas as pd

from dse.errors import InputError, suggest
from dse.sim import Board, Machine
from dse.sim.session import Ending, run_to_end
from dse.sim.timing import model_version
from dse.space.chip import STM32F767ZI, Chip
from dse.targets.replay.numbers import read_numbers
from dse.targets.replay.sheet import read_sheet

_REQUIRED = ("image", "function", "published_cycles")
_WRITTEN = ("model", "simulated_cycles", "error_percent")
_PRINTED = re.compile(r"^\s*(.+?)\s*[=:]\s*(\d+)\s*$", re.MULTILINE)
_MAX_SECONDS = 60
ASSEMBLY_PERCENT, ASSEMBLY_CYCLES, C_PERCENT = 4, 8, 6


def simulate(folder: Path, table: Path) -> pd.DataFrame:
    """The table's rows, each with the model's cycles and error. An image runs once, however many rows it has."""
    sheet = read_sheet(table, _REQUIRED)
    if missing := [name for name in _REQUIRED if name not in sheet.columns]:
        raise InputError(f"{table.name}: no column {missing[0]}; a table needs {', '.join(_REQUIRED)}")
    rows = pd.DataFrame({name: sheet.parse(name, str) for name in sheet.columns if name not in _WRITTEN})
    published = read_numbers(sheet, "published_cycles", whole=True)
    for row, (image, cycles) in enumerate(zip(rows["image"], published, strict=True)):
        if not cycles:
            raise sheet.error(row, "published_cycles must be above 0")
        if not (folder / image).is_file():
            raise sheet.error(row, f"there is no image {folder / image}")
    rows["published_cycles"] = pd.Series(published).round().astype(int)

    printed = {image: figures_of(folder / image) for image in rows["image"].unique()}
    simulated = []
    for row, (image, function) in enumerate(zip(rows["image"], rows["function"], strict=True)):
        if function not in printed[image]:
            raise sheet.error(row, f'{image} printed no "{function}=CYCLES"; {suggest(function, printed[image])}')
        simulated.append(round(printed[image][function]))
    errors = (100 * (simulated / rows["published_cycles"] - 1)).round(2)
    return rows.assign(model=model_version(), simulated_cycles=simulated, error_percent=errors)


def run_image(machine: Machine, image: Path) -> str:
    """What it prints until it is idle."""
    output = bytearray()
    machine.load_elf(image)
    ending = run_to_end(machine, output.extend, _MAX_SECONDS)
    if machine.fault:
        raise InputError(f"{image}: {machine.fault.detail}, at {machine.fault.pc:#010x}")
    if ending is Ending.LIMIT:
        raise InputError(f"{image}: still running after {_MAX_SECONDS} simulated seconds")
    return output.decode(errors="replace")


def figures_of(image: Path) -> dict[str, float]:
    """The mean of each figure that it prints. A file beside it, as NAME.toml, has the keys of its `[chip]`."""
    table = image.with_suffix(".toml")
    chip = Chip.model_validate(tomllib.loads(table.read_text(encoding="utf-8"))) if table.exists() else STM32F767ZI
    figures = defaultdict(list)
    for name, cycles in _PRINTED.findall(run_image(Machine(board=Board(chip=chip)), image)):
        figures[name].append(int(cycles))
    return {name: fmean(cycles) for name, cycles in figures.items()}


def _optional(rows: pd.DataFrame, column: str) -> pd.Series:
    return rows.reindex(columns=[column])[column].astype(str)


def held_out(rows: pd.DataFrame) -> pd.Series:
    return _optional(rows, "held_out") == "1"


def show(rows: pd.DataFrame) -> None:
    """Rows whose `language` is not assembly count as C, and those whose `held_out` is 1 are also summed apart."""
    errors, apart = rows["error_percent"], held_out(rows)
    near = (rows["simulated_cycles"] - rows["published_cycles"]).abs() <= ASSEMBLY_CYCLES
    in_assembly = _optional(rows, "language").str.lower() == "assembly"
    within = (in_assembly & (near | (errors.abs() <= ASSEMBLY_PERCENT))) | (~in_assembly & (errors.abs() <= C_PERCENT))
    marks = {"held_out": apart.map({True: "yes", False: ""}), "target": within.map({True: "met", False: "MISSED"})}
    print(rows[[*_REQUIRED, *_WRITTEN[1:]]].assign(**marks).to_string(index=False))
    print(
        f"other code (target: a mean size of at most 1.5 %; assembly within {ASSEMBLY_PERCENT} % or "
        f"{ASSEMBLY_CYCLES} cycles, C within {C_PERCENT} %)"
    )
    show_errors(rows)


def show_errors(rows: pd.DataFrame) -> None:
    errors, apart = rows["error_percent"], held_out(rows)
    parts = {"held out": errors[apart], "the rest": errors[~apart]} if 0 < apart.sum() < len(rows) else {}
    for name, part in {**parts, "all": errors}.items():
        spread = f"from {part.min():+.2f} to {part.max():+.2f} %"
        print(f"  {name:<9}{len(part):>4} figures, {spread}; mean size {part.abs().mean():.2f}")
