"""The files and flags that build one candidate, and the digest of all that any candidate reads."""

import glob
import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from dse.build.includes import closure
from dse.build.tree import is_output, is_source, project_files
from dse.errors import InputError
from dse.space.candidate import Candidate
from dse.space.condition import holds
from dse.space.load import fill
from dse.space.space import Space

MAX_INPUT_BYTES = 512 << 20
_READ_BY_BUILDS = {".h", ".inc", ".ld"}


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Path, ...]
    include: tuple[Path, ...]
    flags: tuple[str, ...]
    defines: tuple[tuple[str, str], ...]
    linker_script: Path


def recipe_of(space: Space, candidate: Candidate) -> Recipe:
    values = candidate.values
    parts = [space.build, *(when for when in space.build.when if holds(when.condition, values))]

    def paths(key: str, patterns: Iterable[str]) -> tuple[Path, ...]:
        return tuple(dict.fromkeys(path for text in patterns for path in _existing(space, key, fill(text, values))))

    return Recipe(
        sources=paths("sources", (text for part in parts for text in part.sources)),
        include=paths("include", (text for part in parts for text in part.include)),
        flags=tuple(flag for part in parts for text in part.flags if (flag := fill(text, values))),
        defines=tuple({name: fill(str(v), values) for part in parts for name, v in part.defines.items()}.items()),
        linker_script=paths("linker_script", [part.linker_script for part in parts if part.linker_script][-1:])[0],
    )


def inputs_of(space: Space) -> dict[Path, bytes]:
    """Every file that the build of any candidate may read."""
    if space.build.command:
        return _command_inputs(space)
    files: set[Path] = set()
    folders: set[Path] = set()
    for part in (space.build, *space.build.when):
        named = [
            *(("sources", text) for text in part.sources),
            *(("include", text) for text in part.include),
            *([("linker_script", part.linker_script)] if part.linker_script else []),
        ]
        for key, text in named:
            for path in _existing(space, key, re.sub(r"\{\w+\}", "*", text)):
                files.add(path)
                folders.add(path if key == "include" else path.parent)
    files.update(path for folder in folders for path in folder.iterdir() if path.suffix in _READ_BY_BUILDS)
    files.update(path for text in space.build.inputs for path in _existing(space, "inputs", text))
    return closure(filter(Path.is_file, files), sorted(folders)).texts


def _command_inputs(space: Space) -> dict[Path, bytes]:
    """What `inputs` lists and the headers that those files include; by default, all that looks like a source."""
    files = [] if space.build.inputs else [path for path in project_files(space.folder) if is_source(path)]
    for text in space.build.inputs:
        # A wildcard may well match nothing yet, but a name is meant to exist.
        for path in _matching(space, text) if glob.has_magic(text) else _existing(space, "inputs", text):
            if not glob.has_magic(text) or not is_output(path, space.folder):
                files += project_files(path) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{space.path.name}: build.inputs: nothing matches in {space.folder}")
    # The space file counts by its tables: a comment or a new value for a knob must not end a study.
    files = [path for path in files if path != space.path and path.is_file()]
    if sum(path.stat().st_size for path in set(files)) > MAX_INPUT_BYTES:
        raise InputError(f"{space.path.name}: build.inputs: at most {MAX_INPUT_BYTES:,} bytes; list only the sources")
    return closure(files, sorted({path.parent for path in files if path.suffix.startswith(".h")})).texts


def fingerprint(space: Space) -> str:
    """Changes when a source, a header, a script or the way to build and run does.

    It is the same for the same files in another folder or with other line ends, so that machines can share a study.
    """
    texts = inputs_of(space)
    contents = sorted((p.name, hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest()) for p, text in texts.items())
    tables = space.model_dump(
        mode="json",
        include={"device": True, "build": True, "memory": True, "run": True, "itcm": True},
        exclude={
            "itcm": {"functions"},
            "build": {"timeout"},
            "run": {"timeout"},
            "device": {"probe", "swd_mhz", "endurance"},
        },
        exclude_defaults=True,
    )
    return hashlib.sha256(json.dumps([contents, tables], sort_keys=True).encode()).hexdigest()[:16]


def _existing(space: Space, key: str, pattern: str) -> list[Path]:
    if not (found := _matching(space, pattern)):
        raise InputError(f'{space.path.name}: build.{key}: nothing matches "{pattern}" in {space.folder}')
    return found


def _matching(space: Space, pattern: str) -> list[Path]:
    # Path.glob refuses absolute patterns.
    found = sorted(glob.glob(pattern.replace("\\", "/"), root_dir=space.folder, recursive=True))  # noqa: PTH207
    return [(space.folder / name).resolve() for name in found]
