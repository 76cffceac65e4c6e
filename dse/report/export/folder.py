"""Finding a study's candidate, building it again, and writing its folder."""

import io
import logging
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from intelhex import IntelHex

from dse.build.builder import Builder
from dse.build.cache import Cache, empty_cache
from dse.build.environment import FIXED_DATE, needed_variables
from dse.build.exported import same_bytes
from dse.build.failure import CandidateFailure, Status
from dse.build.file_flags import is_launcher
from dse.build.fragments import SCRIPT_NAME, included
from dse.build.image import Image
from dse.build.inputs import describe
from dse.build.recipe import run_tables
from dse.build.toolchain import Toolchain, find_toolchain
from dse.errors import DseError, InputError, writing
from dse.notes import Note, joined
from dse.report.export import names
from dse.report.export.additions import Additions
from dse.report.export.example import build_example
from dse.report.export.own_build import own_build
from dse.report.export.proof import Built, build_exported, hazards_of, long_run, require_limits, set_up_of
from dse.report.export.record import readme_text, record_json
from dse.report.export.sources import config_header, shipped_files
from dse.space.candidate import Candidate
from dse.space.functions import written_name
from dse.space.load import load_space
from dse.space.space import Space
from dse.study.front import Ranking
from dse.study.lookup import find_record
from dse.study.migrate import is_comparable
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.measurement import Setup
from dse.targets.workers import usable_cores

_RENEW = "search again with --renew"
_NO_KEY = "No key was given, so there is no example and no key in flash: export again with --key FILE."

Adder = Callable[[Space, Candidate, Mapping[str, float]], Callable[[Image], Additions]]
"""Checks its input before the build, and makes its files from the image after it."""
Verifier = Callable[[Space, Candidate, Image], list[Note]]
"""A workload's own checks of the measured image. Raises `CandidateFailure`."""

log = logging.getLogger(__name__)


def export_candidate(
    study: Study,
    number: int,
    out: Path,
    *,
    mix: str | None = None,
    space_file: str | Path | None = None,
    adder: Adder | None = None,
    verifier: Verifier = lambda space, candidate, image: [],
) -> list[Path]:
    """Write the candidate with this id into a new or empty folder. `space_file` is for a space that has moved."""
    ranking, record = find_record(study, number, mix)
    _refuse_without_image(ranking, record)
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise InputError(f'--out: "{out}" already exists, and export never overwrites; give a new or empty folder')
    space = _space_as_measured(ranking.space, space_file)
    add = adder(space, record.candidate, ranking.goal.mix) if adder else None
    added = Additions()
    if space.export.takes_keys and not add:
        space = space.model_copy(update={"export": space.export.model_copy(update={"example": None})})
        added = Additions(warnings=[_NO_KEY])
    if rule := space.broken_restriction(record.candidate):
        raise InputError(f"id {record.id} breaks the restriction {rule!r} in {space.path.name}; export another")
    with ExitStack() as stack:
        cache = stack.enter_context(empty_cache())
        builder = stack.enter_context(closing(_builder(ranking.space, space, ranking.setup, cache)))
        image = _rebuild(builder, record, study.versions[ranking.versions[0] - 1].inputs)
        ranking, added = replace(ranking, region=replace(ranking.region, space=space)), add(image) if add else added
        ran = _audit_and_run(builder, record, image, verifier)
        ran += require_limits(ranking, record, ran)
        files = _files(ranking, record, image, out, added, builder.toolchain)
        builder.inputs.start()  # Raises if the sources that were just copied are no longer those that were built.
        secret = [f"{Path(space.export.example or '').name}/{name}" for name in added.secret]
        if secret:
            files[".gitignore"] = "".join(f"/{name}\n" for name in (*secret, names.EXAMPLE_ELF)).encode()
        with _all_or_nothing(out, [*files, names.RECORD, names.README]):
            _write(out, files, secret)
            variables, built = _build_as_exported(builder, record, image, out)
            own, proof = own_build(space, record, image, out, variables), [*built, *ran]
            notes = [
                *added.warnings,
                *added.notes,
                *map(str, filter(None, [set_up_of(space, record.candidate, image)])),
            ]
            records = {
                names.RECORD: record_json(ranking, record, out, own, notes, proof).encode(),
                names.README: readme_text(ranking, record, own, notes, proof, included(image)).encode(),
            }
            _write(out, records, ())
    for warning in added.warnings:
        log.warning("%s", warning)
    return [out / name for name in sorted(files | records)]


def _files(
    ranking: Ranking, record: Record, image: Image, out: Path, added: Additions, toolchain: Toolchain
) -> dict[str, bytes]:
    space = ranking.space
    files = shipped_files(space, record.candidate, added.files, toolchain)
    own = own_build(space, record, image, out)
    texts = {
        names.CONFIG: config_header(space, record.candidate, ranking.goal.mix),
        SCRIPT_NAME: image.script,
        **included(image),
        names.HEX: _intel_hex(image),
    }
    files |= own.files if own else {}
    return files | {name: text.encode() for name, text in texts.items()} | {names.ELF: image.elf.read_bytes()}


def _audit_and_run(builder: Builder, record: Record, image: Image, verifier: Verifier) -> list[Note]:
    """What that proves, and what it does not."""
    space = builder.space
    if hazards := hazards_of(builder, record.candidate, image):
        raise DseError(f"id {record.id} is not safe to ship: {joined(hazards)}")
    try:
        ran = [*long_run(builder, record.candidate, image), *verifier(space, record.candidate, image)]
    except CandidateFailure as failure:
        raise DseError(f"id {record.id} is not safe to ship: {failure}") from None
    freed = [written_name(glob) for lists in (space.itcm, space.dtcm) for glob in (*lists.allow, *lists.may_leave)]
    allowed = [Note("export.allowed", names=dict.fromkeys(freed).keys())] if freed else []
    return [Note("export.audited"), *ran, *allowed, Note("export.outside_image")]


def _build_as_exported(builder: Builder, record: Record, image: Image, out: Path) -> tuple[dict[str, str], list[Note]]:
    """The variables of today's environment that the exported command must set, and what its build proves."""
    outcomes: list[Built | CandidateFailure] = []

    def repeats(environment: Mapping[str, str]) -> bool:
        try:
            outcomes.append(built := build_exported(builder, record.candidate, out, environment))
        except CandidateFailure as failure:
            outcomes.append(failure)
            return False
        return same_bytes(built.image, image)

    if (variables := needed_variables(repeats)) is None:
        cause = (
            outcomes[-1] if isinstance(outcomes[-1], CandidateFailure) else "it gives other bytes than were measured"
        )
        raise DseError(f"the exported command does not build id {record.id} from the exported files: {cause}")
    if flaws := next(each for each in outcomes if isinstance(each, Built) and same_bytes(each.image, image)).flaws:
        raise DseError(f"id {record.id} is not safe to ship: {joined(flaws)}")
    if builder.space.build.command:
        return variables, [Note("export.built", variables=variables.keys(), unpinned=bool(image.freed))]
    try:
        return {}, [Note("export.linked"), *filter(None, [build_example(out, builder.toolchain)])]
    except CandidateFailure as failure:
        raise DseError(f"the example does not build from the exported files: {failure.detail}") from None


def _refuse_without_image(ranking: Ranking, record: Record) -> None:
    if ranking.setup.target == "replay":
        raise InputError(
            f"id {record.id} was {ranking.setup.label}, so there is no image to export; "
            "search with --target sim or board"
        )
    if record.status is Status.UNSAFE:
        raise InputError(f"id {record.id} is not safe to ship: {record.detail}")
    if not record.ok:
        raise InputError(f"id {record.id} failed, so it cannot be exported: {record.status}: {record.detail}")


def _space_as_measured(stored: Space, space_file: str | Path | None) -> Space:
    if space_file is None and not stored.path.is_file():
        raise InputError(f"this study's space file is no longer at {stored.path}; give its place with --space")
    space = load_space(space_file or stored.source)
    if space.knobs.keys() != stored.knobs.keys():
        raise InputError(f"{space.path.name} has other knobs than this study; restore it, or search again")
    return space.model_copy(update={"power": stored.power, "power_given": stored.power_given})


def _builder(stored: Space, space: Space, setup: Setup, cache: Cache) -> Builder:
    try:
        toolchain = find_toolchain(setup.toolchain_name)
    except InputError as error:
        raise InputError(f"cannot rebuild what was measured with {setup.toolchain}: {error}") from None
    # A second later than it was measured, since the user's own build will be later too.
    builder = Builder(space, replace(toolchain, date=FIXED_DATE + 1), cache)
    builder.compilers = usable_cores()
    same = builder.fingerprint == setup.fingerprint
    if not (same if is_comparable(setup.fingerprint) else run_tables(space) == run_tables(stored)):
        raise InputError(f"the sources or the space file changed since this study; restore them, or {_RENEW}")
    if str(toolchain) != setup.toolchain:
        raise InputError(f"this study was built with {setup.toolchain}, not {toolchain}; install that, or {_RENEW}")
    return builder


def _rebuild(builder: Builder, record: Record, inputs: Mapping[str, str]) -> Image:
    """The image that was measured, byte for byte, or an error."""
    try:
        image = builder.build(record.candidate)
    except CandidateFailure as failure:
        raise DseError(f"id {record.id} no longer builds: {failure}") from None
    # Zeroed data can grow and leave every byte of flash as it was.
    measured = record.runs[0]
    if image.hash != measured.image or image.ram != measured.figures["ram"]:
        if b"00:00:01" in image.flash:
            raise DseError(
                "the image holds the time of day (__TIME__), so no two builds are the same; remove that, "
                f"or set the variable SOURCE_DATE_EPOCH={FIXED_DATE} for this export and for your own build"
            )
        changed = describe(builder.inputs.changed(inputs))
        cause = f"{changed} changed" if changed else "something that the build reads changed, or it is not repeatable"
        raise DseError(
            f"the rebuilt image ({image.hash}, ram {image.ram:,}) is not the measured one ({measured.image}, "
            f"ram {measured.figures['ram']:,.0f}): {cause}; undo that, or {_RENEW}"
        )
    return image


def _intel_hex(image: Image) -> str:
    memory, text = IntelHex(), io.StringIO()
    for part in image.loaded:  # Programming a gap would erase what the chip keeps there.
        memory.frombytes(image.flash[part.start - image.flash_start :][: len(part)], offset=part.start)
    memory.write_hex_file(text)
    return text.getvalue()


@contextmanager
def _all_or_nothing(out: Path, files: Iterable[str]) -> Iterator[None]:
    made = [folder for folder in (out, *out.parents) if not folder.exists()][-1:]
    with ExitStack() as undo:
        for path in made or {out / Path(name).parts[0] for name in files}:
            undo.callback(_remove, path)
        yield
        undo.pop_all()


def _write(out: Path, files: Mapping[str, bytes], secret: Collection[str]) -> None:
    for name in sorted(files):
        with writing("--out", path := out / name):
            path.parent.mkdir(parents=True, exist_ok=True)
            if name in secret:
                out.chmod(0o700)  # What is built here will hold the secret too.
                path.touch(mode=0o600)
            path.write_bytes(files[name])
            if is_launcher(name):
                path.chmod(0o755)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
