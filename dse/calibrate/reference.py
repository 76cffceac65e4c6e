"""Simulated cycles of the reference firmware, whose board figures are published. See docs/internals/timing.md."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dse.space.candidate import ITCM, Candidate

REFERENCE = Path(__file__).with_suffix(".csv")
OTHER_CODE = REFERENCE.with_name("other_code.csv")
MEMORY = REFERENCE.with_name("memory.csv")
"""Published figures for other code and for the memory system, each with what the model made of it."""
_OPERATIONS = ("keygen", "encaps", "decaps")


@dataclass(frozen=True)
class ReferenceRun:
    model: str
    """The version of the timing model that gave these figures."""
    rounds: int
    candidate: Candidate
    """Knobs that it does not name were off. The ITCM groups are the reference's own."""
    cycles: Mapping[str, int]
    """The mean of each operation, averaged over four layouts."""


@cache
def reference_runs() -> tuple[ReferenceRun, ...]:
    """First the baseline at every clock, over 100 rounds as on the board. Then short runs, to compare in pairs."""
    with REFERENCE.open(encoding="utf-8", newline="") as file:
        return tuple(map(_run, csv.DictReader(file)))


def reference_baseline(**knobs: int) -> ReferenceRun:
    """The first run that has these values, which is a 100-round baseline if they are a scenario and a clock."""
    return next(run for run in reference_runs() if knobs.items() <= run.candidate.values.items())


def _run(row: dict[str, str]) -> ReferenceRun:
    model, rounds, overlay = row.pop("model"), int(row.pop("rounds")), row.pop(ITCM)
    cycles = {name: int(row.pop(name)) for name in _OPERATIONS}
    knobs = {name: int(value) for name, value in row.items()}
    return ReferenceRun(model, rounds, Candidate.of(knobs, filter(None, overlay.split("+"))), cycles)
