"""The simulator against published board figures. docs/internals/timing.md says how to make the images.

python -m benchmarks.simulator_accuracy                 the errors on record; this runs nothing
python -m benchmarks.simulator_accuracy IMAGES TABLE    runs the images, and writes IMAGES/errors.csv
"""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from benchmarks import memory_accuracy, other_code, paper_accuracy
from dse.calibrate.reference import MEMORY, OTHER_CODE, REFERENCE
from dse.errors import DseError
from dse.sim.timing.accuracy import MEASURED_ERROR, RECORD, Errors, MeasuredError
from dse.sim.timing.version import model_version, rules_version


def _set_aside(rows: pd.DataFrame) -> Errors:
    sizes = rows["error_percent"][other_code.held_out(rows)].abs()
    return Errors(len(sizes), round(float(sizes.mean()), 2), float(sizes.max()))


def summary(others: pd.DataFrame, memory: pd.DataFrame, paper: pd.DataFrame, rules: str) -> MeasuredError:
    """What reports and exports quote."""
    gains = paper_accuracy.compare(paper).overlays["error"].abs()
    mean, worst = (round(float(points), 2) for points in (gains.mean(), gains.max()))
    paths = memory_accuracy.path_errors(memory)
    return MeasuredError(others["model"][0], rules, _set_aside(others), mean, worst, _set_aside(memory), paths)


def show_record() -> None:
    if MEASURED_ERROR.rules == rules_version():
        print(f"measured with {MEASURED_ERROR.model}; it holds for today's {model_version()}, which has the same rules")
    else:
        print(
            f"measured with {MEASURED_ERROR.model}; today's {model_version()} has other rules, so run the images again"
        )
    other_code.show(pd.read_csv(OTHER_CODE))
    memory_accuracy.show(pd.read_csv(MEMORY))
    paper_accuracy.show(paper_accuracy.compare(pd.read_csv(REFERENCE)))


def measure(images: Path, table: Path, paper_images: Path | None, install: bool) -> None:
    others = other_code.simulate(images, table)
    other_code.show(others)
    _write(others, OTHER_CODE if install else images / "errors.csv")
    if not paper_images:
        return
    memory = memory_accuracy.simulate(images, MEMORY)
    memory_accuracy.show(memory)
    _write(memory, MEMORY if install else images / MEMORY.name)
    paper = paper_accuracy.simulate(paper_images)
    paper_accuracy.show(paper_accuracy.compare(paper))
    _write(paper, REFERENCE if install else paper_images / REFERENCE.name)
    if install:
        text = json.dumps(asdict(summary(others, memory, paper, rules_version())), indent=2)
        RECORD.write_text(text + "\n", encoding="utf-8", newline="\n")
        print(f"wrote {RECORD}")


def _write(rows: pd.DataFrame, path: Path) -> None:
    rows.to_csv(path, index=False, lineterminator="\n")
    print(f"wrote {path}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.simulator_accuracy", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("images", nargs="?", type=Path, help="a folder of ELF files that print FUNCTION=CYCLES")
    parser.add_argument(
        "table", nargs="?", type=Path, default=OTHER_CODE, help="image, function, published_cycles; by default our own"
    )
    parser.add_argument(
        "--paper", type=Path, metavar="FOLDER", help="images of the paper's firmware; also runs memory.csv"
    )
    parser.add_argument("--install", action="store_true", help="replace the record that dse quotes; needs --paper")
    options = parser.parse_args(arguments)
    if (options.install and not options.paper) or (options.paper and not options.images):
        parser.error("--install needs --paper, and --paper needs a folder of images")
    try:
        if options.images:
            measure(options.images, options.table, options.paper, options.install)
        else:
            show_record()
    except (DseError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
