"""Building a candidate with the user's own command.

Make knows neither that a flag changed nor that the linker script reads a fragment. So a folder is reused only for
the same knobs, every linked image in it is deleted first, and each fragment leaves a mark in the image that it made.
"""

import itertools
import logging
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from dse.build.cache import cached, digest
from dse.build.failure import CandidateFailure, Status
from dse.build.image import MARK
from dse.build.itcm import SCRIPT_NAME
from dse.build.tool import run_build
from dse.build.tree import MAX_FILES, project_files, walk
from dse.build.workspace import Workspace, home_of, workspace
from dse.errors import InputError
from dse.space.candidate import Candidate, Value
from dse.space.load import PLACES, fill
from dse.space.space import Space
from dse.space.tables import IN_COPY_ADVICE

_LINK_MARK = f"{MARK}link_"
_INHERITED = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "ASFLAGS", "LDFLAGS", "CROSS_COMPILE")
"""Builds commonly read these from the environment, so results are not reused when they change."""
_OUTER_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")
_INTERMEDIATES = {".o", ".obj", ".d"}
_PRODUCTS = {".o", ".obj", ".a", ".elf"}

log = logging.getLogger(__name__)


class Command:
    def __init__(self, space: Space, sources: str) -> None:
        """`sources` changes whenever the files or the compiler do."""
        self._space, self._build = space, space.build
        self._project = digest(space.path)[:12]
        self._sources = digest(sources, self._project, [os.environ.get(name) for name in _INHERITED])
        self._has_warned = False
        for key, words in (("configure", self._build.configure), ("command", self._build.command)):
            if words and "{" not in words[0] and "PATH" not in self._build.env:
                self._program(key, words[0], space.folder, os.environ)

    def link(self, candidate: Candidate, script: str) -> Path:
        build, values = self._build, candidate.values | {place: f"{{{place}}}" for place in PLACES}
        texts = [*build.configure, *build.command, *build.env.values(), build.elf, self._header(values)]
        holds = f"{self._sources} {digest([fill(str(text), values) for text in texts])}"
        return cached(digest(holds, script), ".elf", partial(self._make, candidate, script, holds))

    def _make(self, candidate: Candidate, script: str, holds: str, out: Path) -> None:
        mark = digest(holds, script)
        script += f"{_LINK_MARK}{mark} = .;\n"
        with workspace(self._project, holds) as work, self._watching_the_tree():
            reusable = work.holds == holds or (self._build.incremental and work.holds.startswith(self._sources))
            for folder in [work.folder, None] if reusable else [None]:
                elf = self._run(work, folder or work.renew(), candidate, script, holds)
                # Another mark means that the build linked with a stale copy of the fragment.
                if set(re.findall(rf"{_LINK_MARK}(\w+)".encode(), elf)) <= {mark.encode()}:
                    out.write_bytes(elf)
                    return
        raise InputError(
            f"{self._space.path.name}: the build links an earlier {SCRIPT_NAME} even in an empty {{build_dir}}; "
            "make it keep all that it generates in that folder"
        )

    def _run(self, work: Workspace, folder: Path, candidate: Candidate, script: str, holds: str) -> bytes:
        build, output, fragment = self._build, folder / "build", folder / SCRIPT_NAME
        paths = (path.as_posix() for path in (output, fragment, self._space.folder))
        values = candidate.values | dict(zip(PLACES, paths, strict=True))
        is_configured = work.holds == holds
        work.declare("")
        if build.in_copy and not output.exists():
            self._copy_project(output)
        output.mkdir(exist_ok=True)
        fragment.write_text(script, encoding="utf-8")
        elf = Path(fill(str(build.elf).replace("\\", "/"), values))
        for path in [elf, *_linked_images(output)]:
            path.unlink(missing_ok=True)
        if not is_configured:
            if build.header:
                (output / build.header).write_text(self._header(values), encoding="utf-8")
            if build.configure:
                self._step("configure", build.configure, values)
        try:
            self._step("command", build.command, values)
        except CandidateFailure as failure:
            if failure.status is Status.OVERFLOW:  # Only the link failed, so the objects are good.
                work.declare(holds)
            raise
        if not elf.is_file():
            made = ", ".join(f"{{build_dir}}/{path.relative_to(output).as_posix()}" for path in _linked_images(output))
            advice = f"it made {made}" if made else "it must write its ELF file into {build_dir}"
            raise InputError(f"{self._space.path.name}: build.elf: the command made no {build.elf}; {advice}")
        work.declare(holds)
        return elf.read_bytes()

    def _copy_project(self, output: Path) -> None:
        root = self._space.folder
        for path in project_files(root):
            # The user's own last build must not pass for this one's.
            if path.suffix not in _INTERMEDIATES and path.is_file():
                (copy := output / path.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, copy)

    def _step(self, key: str, words: Sequence[str], values: Mapping[str, Value]) -> None:
        env = {name: value for name, value in os.environ.items() if name not in _OUTER_MAKE}
        env |= {name: fill(str(value), values) for name, value in self._build.env.items()}
        # A knob whose value is "" stands for no argument.
        arguments = [filled for word in words[1:] if (filled := fill(word, values)) or not word]
        folder = Path(str(values["build_dir"])) if self._build.in_copy else self._space.folder
        program = self._program(key, fill(words[0], values), folder, env)
        run_build([program, *arguments], folder, env, self._build.timeout)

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

    def _header(self, values: Mapping[str, Value]) -> str:
        if not self._build.header:
            return ""
        knobs = {name.upper(): f"{{{name}}}" for name, knob in self._space.knobs.items() if not knob.runtime}
        lines = [f"#define {name} {fill(str(text), values)}" for name, text in (self._build.defines or knobs).items()]
        return "\n".join(["/* One candidate's knobs, written by dse. */", "#pragma once", *lines, ""])

    @contextmanager
    def _watching_the_tree(self) -> Iterator[None]:
        """Objects among the sources would be shared by all candidates, and by all workers at once."""
        root, record = self._space.folder, home_of(self._project) / "strays"
        strays = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
        # Those of an earlier run count too: they are up to date now, so the command would not write them again.
        self._refuse([name for name in strays if (root / name).exists()])
        record.unlink(missing_ok=True)
        before = _stamps(root)
        try:
            yield
        finally:
            written = [path for path, stamp in _stamps(root).items() if before.get(path) != stamp]
            if strays := [str(path.relative_to(root)) for path in written if path.suffix in _PRODUCTS]:
                record.write_text("\n".join(strays), encoding="utf-8")
                self._refuse(strays)
        if written and not self._has_warned:
            self._has_warned = True
            log.warning(
                "%s changed in the source tree during a build; if the command writes it, make it use {build_dir}",
                written[0].relative_to(root),
            )

    def _refuse(self, strays: list[str]) -> None:
        if strays:
            raise InputError(
                f"{self._space.path.name}: the build wrote into the source tree ({', '.join(strays[:5])}"
                f"{', ...' if len(strays) > 5 else ''}), where other candidates would reuse its work; "
                f"delete those files, and make the command write only to {{build_dir}}; {IN_COPY_ADVICE}"
            )


def _stamps(root: Path) -> dict[Path, int]:
    """Of every file but those that dse's own output is redirected to."""
    stamps = {}
    for path in itertools.islice(walk(root), MAX_FILES):
        with suppress(OSError):
            status = path.stat()
            if not any(os.path.samestat(status, os.fstat(fd)) for fd in (1, 2)):
                stamps[path] = status.st_mtime_ns
    return stamps


def _linked_images(folder: Path) -> Iterator[Path]:
    """Whatever their names: the image that is read may be only a copy of the one that was linked."""
    for path in sorted(folder.rglob("*")):
        if path.suffix not in _INTERMEDIATES and path.is_file():
            with path.open("rb") as stream:
                head = stream.read(20)
            if head.startswith(b"\x7fELF") and head[16:] == b"\x02\x00\x28\x00":  # ET_EXEC for EM_ARM
                yield path
