"""The authors' measurements, as a table to replay. `data/README.md` describes them."""

import csv
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from dse.errors import InputError
from dse.pqc.paper.dialect import DIALECT, OPERATIONS
from dse.pqc.schemes import ML_KEM, scheme_of
from dse.search.cells import ISOLATED
from dse.space.candidate import Value
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.space import Space
from dse.study.census import all_records
from dse.study.record import Record
from dse.targets.replay.table import Table, read_table
from dse.targets.replay.target import ReplayTarget

DATA = Path(__file__).parent / "data"
CREDIT = (
    'Sayed, Taha and Nijjer, "System-Level Optimization Beyond Cryptographic Kernels: '
    'An ML-KEM Case Study on Arm Cortex-M7"'
)
LABEL = "the board measurements of Sayed, Taha and Nijjer (their firmware, on a NUCLEO-F767ZI)"
SWITCHES = ("cached_a", "cached_hpk", "cached_pk", "trng", "flash_accel", "dtcm_constants")
KNOBS = ("parameter_set", "clock_mhz", *SWITCHES)


def describes(space: Space) -> bool:
    """Whether the space has the paper's knobs and operations, so that the paper's figures say something of it."""
    return (
        set(KNOBS) <= space.knobs.keys()
        and set(OPERATIONS) <= space.run.operations.keys()
        and (space.scenarios, space.clock) == (("parameter_set",), "clock_mhz")
    )


def has_cells(space: Space) -> bool:
    """Whether Table 4 says something of it: it has the paper's knobs, or is ML-KEM on its chip with its groups."""
    on_their_chip = space.chip == paper_space().chip and space.clock == "clock_mhz"
    return describes(space) or (scheme_of(space) is ML_KEM and on_their_chip and "keccak" in space.itcm.groups)


@cache
def paper_space() -> Space:
    return load_space("paper")


def paper_profiles() -> dict[str, Mapping[str, Value]]:
    """The knobs that each column of Table 4 switches on."""
    return {ISOLATED: {}, **paper_space().profiles}


def published_table(space: Space, campaign: str | None = None) -> Table:
    """The authors' runs as candidates of this space: all of them, or those of one campaign."""
    if not describes(space):
        raise InputError(
            f"the paper's measurements are of ML-KEM, and {space.path.name} lacks its knobs; "
            "give --target replay:FILE.csv"
        )
    # Read with the paper's own knobs, since a user's copy of a space may list fewer values.
    path, knobs = DATA / "measurements.csv", {name: paper_space().knobs[name] for name in KNOBS}
    table = read_table(path, space.model_copy(update={"knobs": space.knobs | knobs}), DIALECT)
    with path.open(encoding="utf-8", newline="") as file:
        wanted = {row for row, cells in enumerate(csv.DictReader(file)) if campaign in (None, cells["campaign"])}
    rows = {
        candidate: [row for row in rows if row in wanted]
        for candidate, rows in table.rows.items()
        if wanted.intersection(rows) and all(value in space.knobs[name].values for name, value in candidate.knobs)
    }
    restored = table.space.knobs | {name: space.knobs[name].model_copy(update={"needs": None}) for name in KNOBS}
    return replace(table, label=LABEL, rows=rows, space=table.space.model_copy(update={"knobs": restored}))


def open_replay(space: Space, path: Path | None = None) -> ReplayTarget:
    """The target that replays a file, or else the authors' measurements."""
    if path is None:
        return ReplayTarget(published_table(space))
    return ReplayTarget(read_table(path, space, DIALECT if describes(space) else None))


def published_records(space: Space, mix: Mapping[str, float]) -> list[Record]:
    """Every candidate that the authors measured, failures too."""
    return all_records(open_replay(space), Goal(("cycles",), (), mix))
