"""A space file that extends others: finding them, and merging their tables."""

import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dse.errors import InputError, suggest
from dse.paths import shipped_dir, shipped_spaces
from dse.space.toml_file import read_toml

INHERITED = "..."
"""In a list, the entries that it has in the extended space."""
MAX_FILES = 16

_BUILD_PATHS = ("sources", "include", "linker_script", "inputs")
_EXPORT_PATHS = ("folders", "example", "config")

Tables = dict[str, Any]


def read_extended(path: Path) -> Tables:
    """The file's tables on top of those that it extends, with every path starting at this file's folder."""
    merged: Tables = {}
    for file, tables in _chain(path, []):
        for key in _texts(tables.pop("without", []), "without"):
            _remove(merged, key)
        if file.parent != path.parent:
            _rebase(tables, file, path.parent)
        merged = _merged(merged, tables)
    return merged


def _chain(path: Path, seen: list[Path]) -> Iterator[tuple[Path, Tables]]:
    """The most general file first."""
    if path in seen:
        raise InputError(f"extends: {path.name} is reached twice")
    if len(seen) == MAX_FILES:
        raise InputError(f"extends: at most {MAX_FILES} files")
    seen.append(path)
    try:
        tables = read_toml(path)
    except InputError as error:
        raise InputError(f"extends: {path.name}: {error}" if seen[1:] else str(error)) from None
    for name in _texts(tables.pop("extends", []), "extends"):
        yield from _chain(_find(name, path.parent), seen)
    yield path, tables


def _find(name: str, folder: Path) -> Path:
    own, shipped = folder / name, shipped_dir() / "search_spaces" / f"{name.lower().removesuffix('.toml')}.toml"
    for path in (own, shipped):
        if path.is_file():
            return path.resolve()
    raise InputError(f'extends: "{name}" is neither a file nor a shipped space; {suggest(name, shipped_spaces())}')


def _texts(value: object, key: str) -> list[str]:
    texts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{key}: expected a text, in quotes, or a list of them")
    return texts


def _remove(tables: Tables, dotted: str) -> None:
    table: Any = tables
    for key in dotted.split("."):
        parent, known = table, table if isinstance(table, dict) else {}
        if key not in known:
            raise InputError(f'without: the extended space has no "{dotted}"; {suggest(key, known)}')
        table = known[key]
    del parent[key]


def _merged(old: Any, new: Any) -> Any:
    """Tables merge key by key, and [[arrays of tables]] add up. Any other value replaces."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    if isinstance(new, dict):
        return {key: _merged(None, value) for key, value in new.items()}
    if not isinstance(new, list):
        return new
    inherited = old if isinstance(old, list) else [] if old is None else [old]
    if new and all(isinstance(entry, dict) for entry in new):
        return [*inherited, *new]
    # A knob that the extended space lacks may well have "..." among its values.
    return [each for entry in new for each in (inherited if entry == INHERITED and old is not None else [entry])]


def _rebase(tables: Tables, file: Path, folder: Path) -> None:
    build, export = (table if isinstance(table := tables.get(name), dict) else {} for name in ("build", "export"))
    if "command" in build:
        raise InputError(f"extends: the command of {file.name} runs in its own folder, so put this file there too")
    way = path_from(folder, file.parent)
    conditional = when if isinstance(when := build.get("when"), list) else []
    for table in (build, *conditional):
        _prefix(table, _BUILD_PATHS, glob.escape(way))
    _prefix(export, _EXPORT_PATHS, way)


def _prefix(table: object, keys: tuple[str, ...], way: str) -> None:
    def moved(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(moved, value))
        return (
            Path(os.path.normpath(Path(way, value))).as_posix()
            if isinstance(value, str) and value != INHERITED
            else value
        )

    if isinstance(table, dict):
        table.update({key: moved(table[key]) for key in keys if key in table})


def path_from(folder: Path, path: Path) -> str:
    """As a space file in that folder writes it: relative, unless it is on another drive."""
    return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()
