"""`dse init --kem` and `--sign`: write the space, and run each implementation once."""

import math
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dse.build.failure import CandidateFailure, Status
from dse.build.toolchain import find_toolchain
from dse.errors import DseError, InputError, writing
from dse.pqc.nist.entries import entries_of
from dse.pqc.nist.folder import read_folder, text_of
from dse.pqc.nist.space_text import Entry, space_text
from dse.pqc.schemes import PARAMETER_SET, Kind, title_of
from dse.pqc.verify.known import known_answers
from dse.report.text import aligned
from dse.space.candidate import Candidate
from dse.space.chip import shipped_chip, shipped_name
from dse.space.load import load_space
from dse.space.space import Space
from dse.targets.measurement import Measurement
from dse.targets.sim import SimTarget
from dse.targets.target import TargetOptions

CHIPS = ("stm32f767zi", "stm32h743zi")
_COUNTER_CYCLES = 1 << 32
_SLOW_ROUND = 100_000_000
"""Cycles. Beyond them a run has one round, so that a search takes minutes and not hours."""
_LEEWAY = 4
"""How much slower than at its first run a call may be before it counts as a hang."""


@dataclass(frozen=True)
class Implementations:
    path: Path
    advice: str
    """What was found, and what to run next."""
    failed: bool
    """Whether one of them was run and failed."""


def write_space(
    kind: Kind,
    folders: Sequence[Path],
    out: Path,
    chip_name: str | None = None,
    *,
    shared: Sequence[Path] = (),
    defines: Sequence[str] = (),
    check: bool = True,
) -> Implementations:
    if out.exists():
        raise InputError(f'"{out}" already exists, and init never overwrites; give another --out')
    if not out.resolve().parent.is_dir():
        raise InputError(f'--out: no folder "{out.parent}"')
    if (chip := shipped_name(chip_name or CHIPS[0])) not in CHIPS or not chip:
        raise InputError(f'--chip: the harness has no board support for "{chip_name}"; choose {" or ".join(CHIPS)}')
    macros = dict(map(_macro, defines))
    read = [read_folder(folder, shared, macros) for folder in folders]
    entries = entries_of(read, kind, find_toolchain().compiler(shipped_chip(chip)))

    def write(**run: int) -> Space:
        with writing("--out", out):
            out.write_text(space_text(kind, chip, entries, out.resolve().parent, run), encoding="utf-8")
        return load_space(out)

    space = write()
    if not check:
        return Implementations(out, "\n".join(_advice(out, entries, [])), False)
    runs, others = _first_runs(space, entries)
    doubts = [f"{entries[0].name} has the sizes of {title_of(number)}, but not its known answers." for number in others]
    if others and (_claims_a_standard(folders[0]) or space.knobs[PARAMETER_SET].values[1:]):
        doubts.append(f"So {entries[0].name} FAILS. The others are compared with it; put one first that is right.")
    elif others:
        doubts.append("It is taken for another scheme, such as an earlier version, which no known answers check.")
        entries = [replace(each, implementation=replace(each.implementation, parameter_set=None)) for each in entries]
        others = []
    write(**_pace(space, [run for run in runs if run.ok]))
    advice = "\n".join([*doubts, *_advice(out, entries, runs)])
    return Implementations(out, advice, bool(others) or not all(run.ok for run in runs))


def _claims_a_standard(folder: Path) -> bool:
    headers = filter(Path.is_file, folder.glob("*.h"))
    names = [line for path in headers for line in text_of(path).splitlines() if "ALGNAME" in line]
    return bool(re.search("ml.?(kem|dsa)", " ".join([*folder.resolve().parts[-3:], *names]), re.IGNORECASE))


def _macro(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"([A-Za-z_]\w*)(?:=([^{}]*))?", text.strip(), re.ASCII)):
        raise InputError(f'--define "{text}": write it like NAME or NAME=VALUE')
    return found[1], "1" if found[2] is None else found[2]


def _clocks(space: Space) -> list[float]:
    return [float(mhz) * 1e6 for mhz in space.knobs[str(space.clock)].values]


def _first_runs(space: Space, entries: Sequence[Entry]) -> tuple[list[Measurement], list[int]]:
    """With the parameter sets whose known answers the reference does not give."""
    # A call may take as long as the cycle counter can count.
    patient = space.run.model_copy(update={"timeout": _COUNTER_CYCLES / max(_clocks(space))})
    candidates = [space.candidate(entry.knobs) for entry in entries]
    runs = {}
    with SimTarget(space.model_copy(update={"run": patient}), TargetOptions(iterations=1)) as target:
        target.expect(len(candidates))
        try:
            for run in target.measure(candidates):
                runs[run.candidate] = run
        except DseError:
            if all(run.ok for run in runs.values()):
                raise  # Otherwise the reference failed, and its row says why.
        others = [
            number
            for entry, candidate in zip(entries, candidates, strict=True)
            if entry.name == entries[0].name and (number := entry.implementation.parameter_set)
            if candidate in runs and runs[candidate].ok and not _is_standard(target, candidate, number)
        ]
    return [runs[candidate] for candidate in candidates if candidate in runs], others


def _is_standard(target: SimTarget, candidate: Candidate, parameter_set: int) -> bool:
    try:
        return all(known_answers(target.space, target.builder.build(candidate), parameter_set).values())
    except CandidateFailure:
        return False


def _pace(space: Space, runs: Sequence[Measurement]) -> dict[str, int]:
    """The keys of [run] that a slow scheme needs."""
    slowest = max((sum(timing.mean for timing in run.operations.values()) for run in runs), default=0)
    seconds = math.ceil(_LEEWAY * slowest / min(_clocks(space)))
    return ({"timeout": seconds} if seconds > space.run.timeout else {}) | (
        {"iterations": 1} if slowest > _SLOW_ROUND else {}
    )


def _advice(out: Path, entries: Sequence[Entry], runs: Sequence[Measurement]) -> Iterator[str]:
    yield f"Wrote {out}. The others must give the bytes of {entries[0].name} from the same random stream."
    by_entry = [
        (entry, run) for entry in entries for run in runs if entry.knobs.items() <= run.candidate.values.items()
    ]
    if good := [(entry, run) for entry, run in by_entry if run.ok]:
        yield f"\nOne round of each, in cycles and bytes ({good[0][1].setup.label}):"
        rows = [["impl", *good[0][1].operations, "stack"]]
        for entry, run in good:
            stack = max(timing.stack or 0 for timing in run.operations.values())
            rows.append(
                [_label(entry), *(f"{timing.mean:,.0f}" for timing in run.operations.values()), f"{stack:,.0f}"]
            )
        yield from aligned(rows, left=1)
    for entry, run in by_entry:
        if not run.ok:
            yield f"\n{_label(entry)} FAILS: {run.status}: {run.detail}{_remedy(run)}"
    if good or not runs:
        yield f"\nNext:\n  dse search {shlex.quote(str(out))}\n  dse compare {shlex.quote(f'studies/{out.stem}-sim')}"


def _label(entry: Entry) -> str:
    number = entry.implementation.parameter_set
    return f"{entry.name} ({title_of(number)})" if number else entry.name


def _remedy(run: Measurement) -> str:
    if run.status is Status.HANG:
        return "\nA call hangs, or takes over 2^32 cycles, which the cycle counter cannot count."
    return ""
