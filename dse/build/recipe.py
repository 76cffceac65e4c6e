"""The files and flags that build one candidate, and the digest of all that a space file names."""

import glob
import hashlib
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dse.build.inputs import INSTALLED, Digests
from dse.build.tree import is_output, is_source, project_files
from dse.errors import InputError
from dse.paths import shipped_dir
from dse.space.candidate import Candidate
from dse.space.condition import holds
from dse.space.extends import path_from
from dse.space.load import fill
from dse.space.space import Space

MAX_INPUT_BYTES = 512 << 20
_READ_BY_BUILDS = {".h", ".inc", ".ld"}
FINGERPRINT_SCHEME = "2-"
_NO_PART_OF_A_FIGURE: dict[str, Any] = {
    **dict.fromkeys(("path", "scenarios", "clock", "restrictions", "knobs", "profiles", "export"), True),
    **dict.fromkeys(("objective", "power", "power_given"), True),
    "itcm": {"functions"},
    "dtcm": {"data"},
    "flash": True,
    "compiler": True,
    "build": {"timeout"},
    "run": {"timeout", "unchecked"},
    "device": {"probe", "swd_mhz", "endurance", "supply", "freeze_watchdogs", "system_reset"},
}
"""A study compares the knobs by itself. A table that is not listed here counts."""


@dataclass(frozen=True)
class Recipe:
    sources: tuple[Path, ...]
    include: tuple[Path, ...]
    flags: tuple[str, ...]
    defines: tuple[tuple[str, str], ...]
    linker_script: Path

    @property
    def compiler_flags(self) -> tuple[str, ...]:
        return tuple(flag for flag in self.flags if not flag.startswith("-Wl,"))

    @property
    def has_lto(self) -> bool:
        return any(flag.startswith("-flto") for flag in self.flags)


def recipe_of(space: Space, candidate: Candidate, matches: dict[str, list[Path]] | None = None) -> Recipe:
    """`matches` keeps the files of each pattern from one call to the next."""
    values, matches = candidate.values, {} if matches is None else matches
    parts = [space.build, *(when for when in space.build.when if holds(when.condition, values))]

    def paths(key: str, texts: Iterable[str]) -> tuple[Path, ...]:
        patterns = [fill(text, values) for text in texts]
        matches.update({pattern: _existing(space, key, pattern) for pattern in patterns if pattern not in matches})
        return tuple(dict.fromkeys(path for pattern in patterns for path in matches[pattern]))

    return Recipe(
        sources=paths("sources", (text for part in parts for text in part.sources)),
        include=paths("include", (text for part in parts for text in part.include)),
        flags=tuple(flag for part in parts for text in part.flags if (flag := fill(text, values))),
        defines=tuple({name: fill(str(v), values) for part in parts for name, v in part.defines.items()}.items()),
        linker_script=paths("linker_script", [part.linker_script for part in parts if part.linker_script][-1:])[0],
    )


def declared_files(space: Space) -> list[Path]:
    """Those that the space file names for any candidate. A build may read others too."""
    files = {path for own in space.sim.inputs.values() if (path := space.folder / own.file).is_file()}
    if space.build.command:
        return [*_command_inputs(space), *files]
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
    return sorted(filter(Path.is_file, files))


def _command_inputs(space: Space) -> list[Path]:
    """What `inputs` lists; by default, all that looks like a source."""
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
    return files


def fingerprint(space: Space, contents: Digests) -> str:
    """Changes when a declared file or the way to build and run does.

    It is the same for the same files in another folder or with other line ends, so that machines can share a study.
    """
    tables = space.model_dump(mode="json", exclude=_NO_PART_OF_A_FIGURE, exclude_defaults=True)
    text = json.dumps([contents, tables], sort_keys=True)
    if not space.folder.is_relative_to(shipped_dir()):
        inherited = glob.escape(path_from(space.folder, shipped_dir() / "firmware"))
        text = text.replace(json.dumps(inherited).removesuffix('"'), f'"{INSTALLED}firmware')
    return FINGERPRINT_SCHEME + hashlib.sha256(text.encode()).hexdigest()[:16]


def run_tables(space: Space) -> dict[str, Any]:
    """The part of the fingerprint that a rebuilt image cannot vouch for."""
    # The chip's map shows in the rebuilt sizes, and the rest of its description acts only in the simulator.
    return {"chip": space.chip} | space.model_dump(
        mode="json", exclude=_NO_PART_OF_A_FIGURE | {"device": True, "build": True, "itcm": True, "dtcm": True}
    )


def _existing(space: Space, key: str, pattern: str) -> list[Path]:
    if not (found := _matching(space, pattern)):
        raise InputError(f'{space.path.name}: build.{key}: nothing matches "{pattern}" in {space.folder}')
    return found


def _matching(space: Space, pattern: str) -> list[Path]:
    # Path.glob refuses absolute patterns.
    found = sorted(glob.glob(pattern.replace("\\", "/"), root_dir=space.folder, recursive=True))  # noqa: PTH207
    return [_tidy(space.folder / name) for name in found]


def _tidy(path: Path) -> Path:
    """A link keeps its name, so that pointing it elsewhere counts as a change."""
    plain = Path(os.path.normpath(path))
    return plain if plain.resolve() == path.resolve() else path.resolve()
