"""Building a candidate with the user's own command.

Nothing is known of what it reads, and Make may know little more. So no image or folder outlives the dse command that
made it. Within one, a folder is reused only for the same knobs, every linked image in it is deleted first, and the
fragments leave a mark in the image that they made.
"""

import logging
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dse.build.cache import Cache, digest
from dse.build.compiles import as_json, logged_compiles, require_flags, reusing
from dse.build.exported import ExportedFiles, product_in
from dse.build.failure import CandidateFailure, Status
from dse.build.file_flags import (
    FOLDER,
    LAUNCHER,
    SPELT_OUT,
    flag_files,
    flags_file,
    flags_path,
    including,
    write_flag_files,
)
from dse.build.fragments import SCRIPT_NAME
from dse.build.header import knobs_header
from dse.build.image import MARK
from dse.build.inputs import Inputs, stamp_of, written_since
from dse.build.linked import Linked
from dse.build.maps import asking_for_maps, linked_files, map_among
from dse.build.prebuilt import stale_products
from dse.build.segments import loaded_bytes
from dse.build.strays import Strays
from dse.build.tool import run_build
from dse.build.toolchain import Toolchain
from dse.build.tree import project_files
from dse.build.workspace import Workspace, Workspaces
from dse.errors import InputError, naming
from dse.notes import Note
from dse.space.candidate import Candidate, Value
from dse.space.load import PLACES, fill
from dse.space.space import Space

_LINK_MARK = f"{MARK}link_"
_INTERMEDIATES = (".o", ".obj", ".d")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Order:
    candidate: Candidate
    fragments: Mapping[str, str]
    variables: Mapping[str, str]
    """Further ones for the environment."""
    objects: str
    """Stands for all that dse tells the compiler: the variables, then the knobs, then the flags of single files."""
    mark: str
    exported: ExportedFiles | None = None
    """Takes the place of the fragments."""


@dataclass(frozen=True)
class _Made:
    elf: bytes
    link_map: bytes
    lane: int
    names_its_lane: bool
    compiles: bytes


def knobs_digest(space: Space, candidate: Candidate) -> str:
    """Equal for two candidates that the command cannot tell apart."""
    build, values = space.build, candidate.values | {place: f"{{{place}}}" for place in PLACES}
    texts = [*build.configure, *build.command, *build.env.values(), build.elf, knobs_header(space, values)]
    return digest([fill(str(text), values) for text in texts])


class Command:
    def __init__(
        self, space: Space, toolchain: Toolchain, cache: Cache, session: str, inputs: Inputs, fingerprint: str
    ) -> None:
        self._space, self._build, self._toolchain = space, space.build, toolchain
        self._cache, self._session, self._inputs = cache, session, inputs
        self._verdict = digest("lanes", space.path, fingerprint)
        self._workspaces = Workspaces(space, session)
        self._strays = Strays(space, digest(space.path)[:12])
        self.libraries: list[Path] = []
        """The archives and objects that its links took as they were."""
        for key, words in (("configure", self._build.configure), ("command", self._build.command)):
            if words and "{" not in words[0] and "PATH" not in self._build.env:
                self._program(key, words[0], space.folder, os.environ)

    def link(self, candidate: Candidate, fragments: Mapping[str, str], variables: Mapping[str, str]) -> Linked:
        objects = f"{digest(variables)}-{knobs_digest(self._space, candidate)}-{digest(candidate.files)}"
        key = digest(self._session, objects, fragments)
        mark = f"{_LINK_MARK}{digest(fragments)}"  # A build id hashes it, so it must be the same in every command.
        marked = {**fragments, SCRIPT_NAME: f"{fragments[SCRIPT_NAME]}{mark} = .;\n"}
        with self._workspaces.locked(key):
            if found := Linked.find(self._cache, key):
                return found
            made = self._as_in_first_lane(_Order(candidate, marked, variables, objects, mark))
            return Linked.keep(self._cache, key, made.elf, made.link_map, made.compiles)

    def link_exported(
        self, candidate: Candidate, fragments: Mapping[str, str], files: ExportedFiles, variables: Mapping[str, str]
    ) -> tuple[Linked, dict[str, bytes]]:
        """From an empty folder. With the files for flashing that it made."""
        copies = {} if "itcm_script" in files.places else fragments
        order = _Order(candidate, copies, variables, uuid.uuid4().hex, _LINK_MARK, files)
        with self._workspaces.take(order.objects, any_lane=False) as work:
            began, made = time.time_ns(), self._run(work, order)
            paths = (Path(name) for name in _files(work.output) if not name.endswith(_INTERMEDIATES))
            # A copy of the project may bring its own, from an earlier build.
            own = (path for path in paths if path.lstat().st_mtime_ns >= began)
            products = {path.relative_to(work.output).as_posix(): data for path in own if (data := product_in(path))}
            work.holds = ""
        return Linked.keep(self._cache, order.objects, made.elf, b""), products

    def close(self) -> None:
        self._workspaces.close()

    def _as_in_first_lane(self, order: _Order) -> _Made:
        """A candidate's image is the one that the first lane gives. Others serve if their path leaves no trace in it.

        `__FILE__` leaves the path itself. For a hash of it, as in a build id, one candidate is built in two lanes.
        """
        # Mixes of flags share their objects, which a command has the lane's path in.
        made = self._make(order, any_lane=not order.candidate.files and "matters" not in self._verdicts())
        if made.lane == 0:
            return made
        with self._workspaces.locked("verdict"):
            if self._verdicts() == {"harmless"} and not made.names_its_lane:
                return made
            first = self._make(order, any_lane=False)
            if "matters" not in self._verdicts():
                matters = loaded_bytes(first.elf) != loaded_bytes(made.elf)
                self._cache.keep(self._verdict, ".txt", b"matters" if matters else b"harmless")
                if matters:
                    log.info("%s", Note("build.one_at_a_time"))
            return first

    def _verdicts(self) -> set[str]:
        return {path.read_text(encoding="utf-8") for path in self._cache.find(self._verdict, ".txt")}

    def _make(self, order: _Order, *, any_lane: bool) -> _Made:
        # Make does not notice a file's flags, and the launcher must see every compile.
        like = digest(order.variables) if self._build.incremental and not self._is_tuned(order) else ""
        with self._workspaces.take(order.objects, any_lane=any_lane, like=like) as work:
            for is_last in (not work.held, True):
                made = self._run(work, order)
                # Another mark means that the build linked with a stale copy of the fragment.
                if set(re.findall(rf"{_LINK_MARK}\w+".encode(), made.elf)) <= {order.mark.encode()}:
                    return made
                work.empty()
                if is_last:
                    break
        raise InputError(
            f"{self._space.path.name}: the build links an earlier {SCRIPT_NAME} even in an empty {{build_dir}}; "
            "make it keep all that it generates in that folder"
        )

    def _run(self, work: Workspace, order: _Order) -> _Made:
        build, output = self._build, work.output
        paths = (path.as_posix() for path in (output, work.folder / SCRIPT_NAME, self._space.folder))
        values = order.candidate.values | dict(zip(PLACES, paths, strict=True))
        values |= order.exported.places if order.exported else {}
        elf = Path(fill(str(build.elf).replace("\\", "/"), values))
        with naming(work.folder):
            self._prepare(work, order, values, elf)
            arguments, variables = self._give_flags(work, order, values)
            env = self._environment(work, order, values) | variables
        self._inputs.start()
        began = time.time_ns()
        try:
            with self._strays.watching() as written:
                if build.configure and work.held != order.objects:
                    self._step("configure", [*build.configure, *arguments], values, env, work)
                self._step("command", build.command, values, env, work)
        except CandidateFailure as failure:
            work.confirm()
            self._inputs.confirm()
            if failure.status is Status.OVERFLOW:  # Only the link failed.
                work.holds = order.objects
            raise
        work.confirm()
        self._inputs.confirm()
        if not elf.is_file():
            made = ", ".join(f"{{build_dir}}/{path.relative_to(output).as_posix()}" for path in _linked_images(output))
            advice = f"it made {made}" if made else "it must write its ELF file into {build_dir}"
            raise InputError(f"{self._space.path.name}: build.elf: the command made no {build.elf}; {advice}")
        maps = [path for path in (*_files(work.folder), *map(str, written)) if path.endswith(".map")]
        image, link_map = elf.read_bytes(), map_among(map(Path, maps), order.mark.encode())
        self._examine_libraries(work, link_map, began)
        work.holds = order.objects
        names_lane = work.lane > 0 and work.folder.name.encode() in loaded_bytes(image)
        return _Made(image, link_map, work.lane, names_lane, self._compiles(work, order))

    def _is_tuned(self, order: _Order) -> bool:
        if order.candidate.files:
            return True
        if order.exported:
            return (order.exported.folder / flags_file(self._space)).exists()
        return self._space.compiler.is_tuned and os.name == "posix"

    def _give_flags(
        self, work: Workspace, order: _Order, values: Mapping[str, Value]
    ) -> tuple[list[str], dict[str, str]]:
        """Writes the file with the flags beside the fragments. Returns what `including` does."""
        if not self._is_tuned(order):
            return [], {}
        space, exported, name = self._space, order.exported, flags_file(self._space)
        if exported and order.fragments:
            beside = (f"{FOLDER}/{path.name}" for path in exported.folder.glob(f"{FOLDER}/*"))
            write_flag_files(work.folder, {each: exported.content(each) for each in (name, *beside)})
        elif not exported and not work.held:
            ending = reusing(self._workspaces.objects(order.objects.rpartition("-")[0]), work.folder)
            files = flag_files(space, values, order.candidate.files, [LAUNCHER, *SPELT_OUT], ending)
            write_flag_files(work.folder, files)
        return including(space, flags_path(space, values))

    def _compiles(self, work: Workspace, order: _Order) -> bytes:
        if order.exported or not self._is_tuned(order):
            return b""
        compiles = logged_compiles(work.folder, self._space.folder, work.output if self._build.in_copy else None)
        require_flags(compiles, order.candidate.files)
        return as_json(compiles)

    def _prepare(self, work: Workspace, order: _Order, values: Mapping[str, Value], elf: Path) -> None:
        build, output = self._build, work.output
        if build.in_copy and not work.held:
            self._copy_project(output)
        output.mkdir(exist_ok=True)
        for name, text in order.fragments.items():
            (work.folder / name).write_text(text, encoding="utf-8")
        for path in [elf, *_linked_images(output), *work.folder.glob("*.map")]:
            path.unlink(missing_ok=True)
        if build.header and work.held != order.objects:
            text = order.exported.text(build.header) if order.exported else knobs_header(self._space, values)
            (output / build.header).write_text(text, encoding="utf-8")

    def _environment(self, work: Workspace, order: _Order, values: Mapping[str, Value]) -> dict[str, str]:
        toolchain = (
            replace(self._toolchain, inherited=order.exported.environment) if order.exported else self._toolchain
        )
        env = toolchain.environment | {"PWD": str(work.output if self._build.in_copy else self._space.folder)}
        env |= {name: fill(str(value), values) for name, value in self._build.env.items()} | dict(order.variables)
        return env if order.exported else env | asking_for_maps(work.folder, env)

    def _examine_libraries(self, work: Workspace, link_map: bytes, began: int) -> None:
        """One that the build makes outside its folder would be shared by all candidates. Others may be out of date."""
        root, prebuilt, strays = self._space.folder, list[Path](), list[Path]()
        for name in linked_files(link_map):
            found = next(filter(Path.exists, (work.output / name, root / name)), None)
            if found and not (path := found.resolve()).is_relative_to(work.folder):
                (strays if written_since(stamp_of(path), began) else prebuilt).append(path)
            elif found and self._build.in_copy and stamp_of(original := root / name)[:1] == stamp_of(found)[:1]:
                prebuilt += [original] if original != found else []
        self._strays.refuse_products(strays)
        new = [path for path in prebuilt if path not in self.libraries]
        self.libraries += new
        for note in stale_products(root, new):
            log.warning("%s", note)

    def _copy_project(self, output: Path) -> None:
        root = self._space.folder
        for path in project_files(root, whole=True):
            # The user's own last build must not pass for this one's.
            if path.suffix not in _INTERMEDIATES and path.is_file():
                (copy := output / path.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, copy)

    def _step(
        self, key: str, words: Sequence[str], values: Mapping[str, Value], env: Mapping[str, str], work: Workspace
    ) -> None:
        folder = work.output if self._build.in_copy else self._space.folder
        # A knob whose value is "" stands for no argument.
        arguments = [filled for word in words[1:] if (filled := fill(word, values)) or not word]
        program = self._program(key, fill(words[0], values), folder, env)
        run_build([program, *arguments], folder, env, self._build.timeout, work.folder / f"{key}.log")

    def _program(self, key: str, name: str, folder: Path, env: Mapping[str, str]) -> str:
        path = folder / name.replace("\\", "/")
        if found := shutil.which(path if re.search(r"[/\\]", name) else name, path=env.get("PATH")):
            return str(found)
        if path.is_file():
            advice = f'make it executable and write "./{path.name}", or name its interpreter first'
        elif " " in name:
            advice = 'there is no shell, so give each argument by itself, like ["make", "all"]'
        else:
            advice = "install it, or give its path"
        raise InputError(f'{self._space.path.name}: build.{key}: no program "{name}"; {advice}')


def _files(folder: Path) -> Iterator[str]:
    for parent, _, names in os.walk(folder):
        yield from (os.path.join(parent, name) for name in names)  # noqa: PTH118


def _linked_images(folder: Path) -> Iterator[Path]:
    """Whatever their names: the image that is read may be only a copy of the one that was linked."""
    for name in sorted(_files(folder)):
        if not name.endswith(_INTERMEDIATES) and os.path.isfile(name):  # noqa: PTH113
            with open(name, "rb") as stream:  # noqa: PTH123
                head = stream.read(20)
            if head.startswith(b"\x7fELF") and head[16:] == b"\x02\x00\x28\x00":  # ET_EXEC for EM_ARM
                yield Path(name)
