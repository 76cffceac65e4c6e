"""What a study keeps beside its measurements: versions, searches, and the declared files.

Each fact has a key of its own, so that workers who share a study never write over one another's.
`docs/reference/formats.md` lists them.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from dse.build.cache import digest
from dse.errors import InputError
from dse.notes import Note
from dse.paths import shipped_spaces
from dse.space.goal import Goal
from dse.space.region import Region
from dse.space.space import Space
from dse.study.accounts import ACCOUNTS, Accounts
from dse.study.migrate import current_attributes
from dse.targets.measurement import Setup

FORMAT_VERSION = 3
VIRTUAL = "virtual"

_FROM_STUDY = "path_from_study"
_KEY = re.compile(r"(?:version (\d+) )?(\w+)(?: (.*))?")


def slot_of(setup: Setup) -> str:
    """The name under which a setup's results are kept. A rehearsal's are apart from a real board's."""
    return setup.target if setup.source == setup.target else VIRTUAL


@dataclass(frozen=True)
class Search:
    """What one search asked for, in the words of the command line, and how it ended."""

    target: str
    objective: str
    limits: tuple[str, ...] = ()
    mix: str | None = None
    settings: tuple[str, ...] = ()
    sampler: str = ""
    seed: int = 0
    trials: int | None = None
    command: str = ""
    space_digest: str = ""
    """A space that has gained values since is worth searching again."""
    stopped: Mapping[str, Note] = field(default_factory=dict)
    """Why each scenario ended, by its `scenario_text`."""
    rehearsal: bool = False
    resolution: float = 0.0
    """The relative gain below which it looked no further; 0 if that is not known."""

    @classmethod
    def of(cls, setup: Setup, region: Region, goal: Goal, **more: Any) -> "Search":
        limits = tuple(map(str, goal.limits))
        more["space_digest"] = digest(region.space.model_dump_json(exclude={"path"}, exclude_defaults=True))
        more["rehearsal"] = slot_of(setup) == VIRTUAL
        return cls(setup.target, ",".join(goal.objectives), limits, goal.mix_text, region.settings, **more)


@dataclass(frozen=True)
class Series:
    """The results of one slot under one setup. It lasts through each renewal that leaves its setup as it was."""

    setup: Setup
    since: int


@dataclass
class Version:
    """A study from its start, or from a `--renew`, to the next."""

    number: int
    space: Space | None = None
    series: dict[str, Series] = field(default_factory=dict)
    """By slot."""
    searches: list[Search] = field(default_factory=list)
    inputs: dict[str, str] = field(default_factory=dict)
    """The digest of each file that its space declares."""
    retired: set[int] = field(default_factory=set)
    """The ids of failed runs whose cause is gone."""
    accounts: Accounts = field(default_factory=Accounts)

    def key(self, *words: str) -> str:
        return " ".join([f"version {self.number}", *words] if self.number > 1 else words)


_SEARCH, _SETUP = TypeAdapter(Search), TypeAdapter(Setup)
_INPUTS, _IDS = TypeAdapter(dict[str, str]), TypeAdapter(set[int])


def series_json(series: Series) -> dict[str, Any]:
    return asdict(series.setup) | {"since": series.since}


def read_versions(attributes: Mapping[str, Any], folder: Path | None = None) -> list[Version]:
    """At least one, the oldest first. `folder` is where the study lies now."""
    if (found := attributes.get("format", FORMAT_VERSION)) > FORMAT_VERSION:
        raise InputError(f"this study has format {found}, and this dse reads up to {FORMAT_VERSION}; upgrade dse")
    versions = {1: Version(1)}
    for key, value in sorted(current_attributes(attributes).items()):
        if parts := _KEY.fullmatch(key):
            number = int(parts[1] or 1)
            _take(versions.setdefault(number, Version(number)), parts[2], value, folder)
    return [versions[number] for number in sorted(versions)]


def check_attribute(key: str, value: Any) -> None:
    """Raises if the value is damaged."""
    if key == "format":
        TypeAdapter(int).validate_python(value, strict=True)
    else:
        read_versions({key: value})


def _take(version: Version, kind: str, value: Any, folder: Path | None) -> None:
    if kind == "space":
        version.space = Space.model_validate(_located(value, folder))
    elif kind == "setup":
        setup = Setup(**{name: value[name] for name in value if name != "since"})
        series = Series(_SETUP.validate_python(asdict(setup)), int(value["since"]))
        version.series[slot_of(setup)] = series
    elif kind == "search":
        stopped = {scenario: Note.from_json(reason) for scenario, reason in value["stopped"].items()}
        version.searches.append(_SEARCH.validate_python({**value, "stopped": stopped}))
    elif kind == "inputs":
        version.inputs |= _INPUTS.validate_python(value)
    elif kind == "accounts":
        version.accounts.update(ACCOUNTS.validate_python(value))
    elif kind == "retired":
        version.retired |= _IDS.validate_python(value)


def space_json(space: Space, folder: Path | None) -> dict[str, Any]:
    """A study names its space as a command would; and if it lies in the project, also from its own folder."""
    tables = space.model_dump(mode="json") | {"path": space.source}
    if folder and Path(space.source).is_absolute() and folder.resolve().is_relative_to(space.folder):
        tables[_FROM_STUDY] = Path(os.path.relpath(space.path, folder.resolve())).as_posix()
    return tables


def _located(stored: Mapping[str, Any], folder: Path | None) -> dict[str, Any]:
    """In a copy of the project, the space file is the copy's, though the first one is still there."""
    tables = {**stored, "path": shipped_spaces().get(stored["path"], stored["path"])}
    if (relative := tables.pop(_FROM_STUDY, None)) and folder and (folder / relative).is_file():
        tables["path"] = (folder / relative).resolve()
    return tables
