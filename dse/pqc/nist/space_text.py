"""The text of a space for implementations of one scheme."""

import glob
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from dse.pqc.nist.interface import Implementation
from dse.pqc.schemes import IMPL, PARAMETER_SET, Kind
from dse.space.extends import path_from

_READ_FROM_SUBFOLDERS = "**/*.[chisS]"


@dataclass(frozen=True)
class Entry:
    name: str
    implementation: Implementation

    @property
    def knobs(self) -> dict[str, int | str]:
        number = self.implementation.parameter_set
        return {IMPL: self.name} | ({PARAMETER_SET: number} if number else {})


def space_text(kind: Kind, chip: str, entries: Sequence[Entry], folder: Path, run: Mapping[str, int]) -> str:
    """`run` has further keys of that table."""
    names = list(dict.fromkeys(entry.name for entry in entries))
    sets = list(dict.fromkeys(filter(None, (entry.implementation.parameter_set for entry in entries))))
    lacking = [(n, s) for n in names for s in sets if all(e.knobs != {IMPL: n, PARAMETER_SET: s} for e in entries)]
    rules = [f"not ({_condition({IMPL: name, PARAMETER_SET: number})})" for name, number in lacking]
    # A source that includes others, from a subfolder, is built from those too.
    nested = [path for entry in entries for path in entry.implementation.folder.include[:1] if any(path.glob("*/*.c"))]
    inputs = [f"{_pattern(folder, path)}/{_READ_FROM_SUBFOLDERS}" for path in dict.fromkeys(nested)]
    lines = [
        f"# Written by dse init --{kind}. It inherits the harness, the clocks, -O, LTO and the placements.",
        f"extends = {_toml([f'base/{chip}', f'base/{kind}'])}",
        *([f"scenarios = {_toml([PARAMETER_SET])}"] if sets else []),
        *([f"restrictions = {_toml(rules)}"] if rules else []),
        "",
        "[knobs]",
        f'{IMPL} = {{ values = {_toml(names)}, help = "implementation; the others must give the first one\'s bytes" }}',
        *([f"{PARAMETER_SET} = {_toml(sets)}"] if sets else []),
        *(["", "[run]", *(f"{key} = {value}" for key, value in run.items())] if run else []),
        *(["", "[build]", *_listed("inputs", inputs)] if inputs else []),
        *(line for entry in entries for line in _when(entry, folder)),
    ]
    return "\n".join(lines) + "\n"


def _when(entry: Entry, folder: Path) -> Iterator[str]:
    implementation = entry.implementation
    yield from ("", "[[build.when]]", f"if = {_toml(_condition(entry.knobs))}")
    yield from _listed("sources", _source_patterns(folder, implementation.sources))
    yield from _listed("include", [_pattern(folder, path) for path in implementation.folder.include])
    if implementation.flags:
        yield f"flags = {_toml(implementation.flags)}"
    yield from (f"defines.{name} = {_toml(value)}" for name, value in implementation.defines.items())


def _source_patterns(folder: Path, sources: Sequence[Path]) -> list[str]:
    """A wildcard where all of a folder's files of one kind are built."""

    def pattern(source: Path) -> str:
        alike = set(source.parent.glob(f"*{source.suffix}"))
        is_whole = len(alike) > 1 and alike <= set(sources)
        return f"{_pattern(folder, source.parent)}/*{source.suffix}" if is_whole else _pattern(folder, source)

    return list(dict.fromkeys(map(pattern, sources)))


def _pattern(folder: Path, path: Path) -> str:
    return glob.escape(path_from(folder, path))


def _condition(knobs: Mapping[str, int | str]) -> str:
    return " and ".join(f"{name} == {value!r}" for name, value in knobs.items())


def _listed(key: str, texts: Iterable[str]) -> list[str]:
    return [f"{key} = [", *(f"    {_toml(text)}," for text in texts), "]"]


def _toml(value: object) -> str:
    """JSON's numbers, texts and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)
