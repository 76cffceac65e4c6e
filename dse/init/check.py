"""Whether an exported candidate still holds with today's sources."""

import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from dse.build.builder import Builder, sizes_of
from dse.build.demangle import demangled
from dse.build.dtcm import dtcm_bytes, in_dtcm, placed_data
from dse.build.environment import clean_environment
from dse.build.exported import ExportedFiles, same_bytes
from dse.build.failure import CandidateFailure
from dse.build.file_flags import profile_path
from dse.build.fragments import SCRIPT_NAME, included
from dse.build.image import Image, read_image
from dse.compiler.staleness import stale_profiles
from dse.errors import InputError
from dse.notes import Note
from dse.report.export.names import ELF, RECORD
from dse.report.export.proof import build_exported, hazards_of, long_run, with_later_peaks
from dse.space.candidate import DTCM, ITCM, ORDER, PLACEMENTS, Candidate, FileFlags
from dse.space.goal import Goal
from dse.space.limits import parse_limit
from dse.space.region import parse_overlay
from dse.space.space import Space
from dse.study.record import Record, metrics_of, record_of
from dse.targets.image_target import ImageTarget
from dse.targets.measurement import SOURCE_WORDS, Setup
from dse.targets.run import describe
from dse.targets.seeds import over_seeds
from dse.targets.sim_run import SimRun

MAX_RECORD_BYTES = 4 << 20

log = logging.getLogger(__name__)


class ExportedFlags(BaseModel):
    flags: tuple[str, ...]
    profile: str | None = Field(default=None, pattern=r"^[\w+-]+$")


class Exported(BaseModel):
    """The part of an export's record that a check reads."""

    format: Literal[1]
    space: str
    mix: str
    limits: list[str] = []
    setup: Setup
    knobs: dict[str, int | float | str | list[str]]
    metrics: dict[str, float]
    placed: dict[str, int]
    placed_data: dict[str, int] = {}
    files: dict[str, ExportedFlags] = {}
    profiled: dict[str, str] = {}
    """The digest of each source that has a profile."""
    renew: str = "dse search --renew"
    environment: dict[str, str] = {}
    """The variables that the exported command sets."""
    image: str = ""
    """The hash of its flash bytes."""
    folder: Path = Path()


@dataclass(frozen=True)
class Finding:
    subject: str
    passed: bool
    text: str


@dataclass(frozen=True)
class Tolerances:
    """In percent of the exported figure."""

    cycles: float = 1
    ram: float = 0


def read_export(place: Path) -> Exported:
    """From an exported folder, or its record. `space` is then a path from here, or a shipped name."""
    path = place / RECORD if place.is_dir() else place
    if not path.is_file():
        raise InputError(f'no {RECORD} at "{place}"; give the folder that "dse export" wrote')
    if path.stat().st_size > MAX_RECORD_BYTES:
        raise InputError(f"{path} is not a record of dse export: it has over {MAX_RECORD_BYTES:,} bytes")
    try:
        exported = Exported.model_validate_json(path.read_text(encoding="utf-8-sig", errors="replace"))
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"][:1]), first["msg"]])
        raise InputError(f"{path} is not a record of dse export: {cause}") from None
    is_path = "." in exported.space or "/" in exported.space
    space = str(path.parent / exported.space) if is_path else exported.space
    return exported.model_copy(update={"space": space, "folder": path.parent})


def check_export(exported: Exported, target: ImageTarget, tolerances: Tolerances, *, run: bool = True) -> list[Finding]:
    """Build the candidate again and compare. Without `run`, only what the ELF shows."""
    space, then, now = target.space, exported.setup, target.setup
    if run and then.source != now.source:
        raise InputError(
            f"the exported figures were {SOURCE_WORDS[then.source]}, and are never compared with others; "
            f"use --target {then.source}, or --no-run to check only placement and RAM"
        )
    if then.toolchain != now.toolchain:
        log.warning("the toolchain was %s and is now %s, which may account for a change", then.toolchain, now.toolchain)
    candidate = _candidate(space, exported)
    builder = target.builder
    # Today's value of a variable wins, since a path in it may be another on this machine.
    environment = clean_environment() | {name: os.environ.get(name, was) for name, was in exported.environment.items()}
    try:
        listed = builder.build(candidate)
        built = build_exported(builder, candidate, exported.folder, environment)
        profiles = list(_profiles(exported, builder, candidate))
    except CandidateFailure as failure:
        return [Finding("build", False, str(failure))]
    image = builder.stand_ins[candidate] = listed if same_bytes(listed, built.image) else built.image
    findings = [] if image is listed else [_other_files(exported, listed)]
    findings += [*_placement(exported, image), *_data(space, exported, image), *_order(candidate, image), *profiles]
    findings.append(_growth("ram", exported, sizes_of(space, image), tolerances.ram))
    findings += [Finding("build", False, str(note)) for note in builder.stale_libraries]
    if hazards := [*built.flaws, *hazards_of(builder, candidate, image, run=run)]:
        return [*findings, *(Finding(note.subject or "audit", False, str(note)) for note in hazards)]
    findings.append(Finding("audit", True, "no hazard against the baseline's image"))
    if not run:
        return findings
    mix = Goal.parse(space, mix=exported.mix).mix
    record = record_of(space, mix, 0, list(target.measure([candidate] * target.repeats)))
    if not record.ok:
        return [*findings, Finding("run", False, f"{record.status}: {record.detail}")]
    proof: list[Note] = []
    try:
        proof = long_run(builder, candidate, image)
        findings.append(Finding("long run", True, str(proof[0])))
    except CandidateFailure as failure:
        findings.append(Finding("long run", False, str(failure)))
    findings += _limits(space, exported, with_later_peaks(record, proof))
    if then.source == "sim" and then.model != now.model:
        exported = _under_todays_model(exported, target, record, mix)
    # Each operation by itself too, so that a gain in one cannot hide a loss in another.
    timed = ["cycles", *(mix if len(mix) > 1 else ())]
    return [*findings, *(_growth(name, exported, record.metrics, tolerances.cycles) for name in timed)]


def _other_files(exported: Exported, listed: Image) -> Finding:
    """For exported files that give another image than the lists in the record do."""
    for name, text in {SCRIPT_NAME: listed.script, **included(listed)}.items():
        path = exported.folder / name
        rules = path.read_text(encoding="utf-8", errors="replace").splitlines() if path.is_file() else []
        if lacking := [rule for rule in text.splitlines() if "*(" in rule and rule not in map(str.strip, rules)]:
            return Finding(name, False, f"lacks a rule that {RECORD} calls for, {lacking[0].split()[0]}); export again")
    return Finding("build", True, "the exported command gives other bytes than a search would, and those are checked")


def _under_todays_model(exported: Exported, target: ImageTarget, today: Record, mix: Mapping[str, float]) -> Exported:
    """With the cycles that today's timing model gives the exported image, so that a new model fails no check."""
    change = f"the timing model was {exported.setup.model} and is now {target.setup.model}"
    try:
        same = today.runs[0].image == exported.image
        metrics = today.metrics if same else _simulate_exported(exported, target, today.candidate, mix)
    except (CandidateFailure, InputError) as error:
        log.warning("%s, which may account for a change: the exported image cannot be timed again (%s)", change, error)
        return exported
    log.warning("%s, so the cycles on both sides are today's model's", change)
    return exported.model_copy(update={"metrics": dict(metrics)})


def _simulate_exported(
    exported: Exported, target: ImageTarget, candidate: Candidate, mix: Mapping[str, float]
) -> Mapping[str, float]:
    space, path = target.space, exported.folder / ELF
    if not path.is_file():
        raise InputError(f"there is no {path}")
    if (image := read_image(path, space.device)).hash != exported.image:
        raise InputError(f"{path} is not the image that {RECORD} describes")
    known = describe(space, candidate, image, target.setup, target.setup.model)
    return metrics_of(space, mix, over_seeds(target.builder, SimRun(space, image, known)))


def _candidate(space: Space, exported: Exported) -> Candidate:
    values = {space.knob_name(name): value for name, value in exported.knobs.items() if not isinstance(value, list)}
    lists = {name: value for name, value in exported.knobs.items() if isinstance(value, list) and name in PLACEMENTS}
    placed = {name: parse_overlay(space, "+".join(parts), name) if parts else () for name, parts in lists.items()}
    knobs = {name: space.knob_value(name, value) for name, value in values.items()}
    candidate = space.candidate(knobs, placed.get(ITCM, ()), placed.get(DTCM), placed.get(ORDER, ()))
    candidate = candidate.with_files(_file_flags(exported))
    if rule := space.broken_restriction(candidate):
        raise InputError(f"the exported candidate breaks the restriction {rule!r} in {space.path.name}")
    return candidate


def _file_flags(exported: Exported) -> Iterator[FileFlags]:
    folder = ExportedFiles(exported.folder, {}, {})
    for name, each in exported.files.items():
        file = FileFlags(name, each.flags, folder.content(profile_path(each.profile)) if each.profile else b"")
        if file.profile_name != (each.profile or ""):
            raise InputError(f"the profile of {name} in {exported.folder} is not the one that was exported")
        yield file


def _profiles(exported: Exported, builder: Builder, candidate: Candidate) -> Iterator[Finding]:
    stale = dict(stale_profiles(builder, candidate, exported.profiled))
    for name, functions in stale.items():
        note = Note("compiler.stale_profile", name, functions=demangled(functions).values(), command=exported.renew)
        yield Finding(name, False, str(note))
    if exported.profiled and not stale:
        yield Finding("profile", True, f"matches each of the {len(exported.profiled)} sources that have one")


def _placement(exported: Exported, image: Image) -> Iterator[Finding]:
    in_flash = {function.base_name for function in image.functions if not function.in_itcm}
    in_itcm = {function.base_name for function in image.functions if function.in_itcm}
    lost = sorted(exported.placed.keys() - in_itcm)
    for name in lost:
        yield Finding(name, False, "is outside ITCM" if name in in_flash else "is gone: renamed, inlined or unused")
    if not lost:
        yield Finding("itcm", True, f"holds all {len(exported.placed)} listed functions, in {image.itcm_bytes:,} bytes")


def _data(space: Space, exported: Exported, image: Image) -> Iterator[Finding]:
    outside = {symbol.base_name for symbol in image.objects if not in_dtcm(space, symbol)}
    lost = sorted(exported.placed_data.keys() - placed_data(space, image).keys())
    for name in lost:
        yield Finding(
            name, False, "is outside DTCM" if name in outside else "is gone: renamed, optimised away or unused"
        )
    if exported.placed_data and not lost:
        size = dtcm_bytes(space, image)
        yield Finding(DTCM, True, f"holds all {len(exported.placed_data)} listed variables, in {size:,} bytes")


def _order(candidate: Candidate, image: Image) -> Iterator[Finding]:
    """The build has checked the place of those that are there."""
    lost = [name for name in candidate.order if name not in image.names]
    yield from (Finding(name, False, "is gone from the order in flash: renamed, inlined or unused") for name in lost)
    if candidate.order and not lost:
        yield Finding(ORDER, True, f"all {len(candidate.order)} listed functions come first in flash")


def _limits(space: Space, exported: Exported, metrics: Mapping[str, float]) -> Iterator[Finding]:
    for limit in (parse_limit(space, text) for text in exported.limits):
        if (value := limit.reading(metrics)) is not None:
            yield Finding(str(limit), limit.allows(value), f"it is {value:,.9g}{'us' * limit.in_microseconds}")


def _growth(metric: str, exported: Exported, figures: Mapping[str, float], tolerance: float) -> Finding:
    if metric not in exported.metrics:
        raise InputError(f'{RECORD} has no figure for "{metric}"; export the candidate again')
    old, new = exported.metrics[metric], figures[metric]
    change = f" ({new / old - 1:+.2%})" if old else ""
    text = f"{old:,.0f} -> {new:,.0f}{change}, tolerance {tolerance:g}%"
    return Finding(metric, new <= old * (1 + tolerance / 100), text)
