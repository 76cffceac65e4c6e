"""The authors' measurements, as a table to replay. `data/README.md` describes them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from dse.errors import InputError
from dse.paper.dialect import DIALECT, OPERATIONS
from dse.space.goal import Goal
from dse.space.load import load_space
from dse.space.space import Space
from dse.study.record import Record
from dse.targets.replay.census import all_records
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


def published_table(space: Space) -> Table:
    if not describes(space):
        raise InputError(
            f"the paper's measurements are of ML-KEM, and {space.path.name} lacks its knobs; "
            "give --target replay:FILE.csv"
        )
    # A user's copy of the space may list fewer values than the authors measured.
    paper, knobs = load_space("paper").knobs, dict(space.knobs)
    for name in KNOBS:
        values = tuple(dict.fromkeys([*knobs[name].values, *paper[name].values]))
        knobs[name] = knobs[name].model_copy(update={"values": values})
    table = read_table(DATA / "measurements.csv", space.model_copy(update={"knobs": knobs}), DIALECT)
    rows = {
        candidate: rows
        for candidate, rows in table.rows.items()
        if all(value in space.knobs[name].values for name, value in candidate.knobs)
    }
    own = {
        name: knob.model_copy(update={"values": space.knobs[name].values}) for name, knob in table.space.knobs.items()
    }
    return replace(table, label=LABEL, rows=rows, space=table.space.model_copy(update={"knobs": own}))


def open_replay(space: Space, path: Path | None = None) -> ReplayTarget:
    """The target that replays a file, or else the authors' measurements."""
    if path is None:
        return ReplayTarget(published_table(space))
    return ReplayTarget(read_table(path, space, DIALECT if describes(space) else None))


def published_records(space: Space, mix: Mapping[str, float]) -> list[Record]:
    """Every candidate that the authors measured, failures too."""
    return all_records(open_replay(space), Goal(("cycles",), (), mix))
