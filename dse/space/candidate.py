"""One point of a space."""

import base64
import hashlib
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

Value = int | float | str
Overlay = tuple[str, ...]
"""The groups and functions that run from ITCM, sorted."""
Placement = Mapping[str, tuple[str, ...]]
"""By a slot's name: the groups, functions or variables in it."""
Scenario = tuple[tuple[str, Value], ...]
"""The values of the knobs that are never traded: each scenario has its own front."""

ITCM, DTCM, ORDER = "itcm", "dtcm", "text_order"
PLACEMENTS = (ITCM, DTCM, ORDER)
"""The slots that every space has, as `--set` and records call them."""
FILES = "compiler.files"
"""What a candidate's flags for single files are listed as. No knob can have this name."""


def overlay_text(overlay: Overlay) -> str:
    return "+".join(overlay) or "none"


def scenario_text(scenario: Scenario) -> str:
    return " ".join(f"{name}={value}" for name, value in scenario)


@dataclass(frozen=True)
class FileFlags:
    """What the compiler is given for one source, behind the project's own flags."""

    name: str
    """Its path from the space file's folder."""
    flags: tuple[str, ...]
    profile: bytes = b""
    """The counts that it is compiled with. They are part of the candidate, since another run may give others."""
    bought: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)
    """The estimated change in `cycles` and `flash`, against this file under the knobs alone."""

    @property
    def profile_name(self) -> str:
        """Without a suffix. Empty if it has no profile."""
        stem = self.name.rpartition("/")[2].partition(".")[0]
        return f"{stem}-{hashlib.sha256(self.profile).hexdigest()[:8]}" if self.profile else ""

    @classmethod
    def from_json(cls, name: str, data: Mapping[str, Any]) -> "FileFlags":
        return cls(name, tuple(data["flags"]), zlib.decompress(base64.b64decode(data["profile"])), data["bought"])

    def to_json(self) -> dict[str, Any]:
        profile = base64.b64encode(zlib.compress(self.profile)).decode()
        return {"flags": list(self.flags), "profile": profile, "bought": dict(self.bought)}

    def summary(self) -> dict[str, Any]:
        """As a record lists it: the profile goes by name."""
        return self.to_json() | {"profile": self.profile_name or None}


@dataclass(frozen=True)
class Candidate:
    """A value for every knob, a placement, and flags for single files. `Space.candidate` makes the canonical form."""

    knobs: tuple[tuple[str, Value], ...]
    placed: tuple[tuple[str, tuple[str, ...]], ...] = ((ITCM, ()),)
    """The contents of ITCM, and of each other slot in which it differs from the baseline."""
    files: tuple[FileFlags, ...] = ()
    """By name."""

    @classmethod
    def of(cls, knobs: Mapping[str, Value], itcm: Iterable[str] = ()) -> "Candidate":
        return cls(tuple(sorted(knobs.items())), ((ITCM, tuple(sorted(set(itcm)))),))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Candidate":
        # A knob's value is never a list.
        lists = {name: tuple(value) for name, value in data.items() if isinstance(value, list)}
        plain = cls.of({name: value for name, value in data.items() if name not in (*lists, FILES)}, data[ITCM])
        files = (FileFlags.from_json(name, each) for name, each in data.get(FILES, {}).items())
        return plain.with_placement(lists | plain.placements).with_files(files)

    @property
    def values(self) -> dict[str, Value]:
        return dict(self.knobs)

    @property
    def placements(self) -> dict[str, tuple[str, ...]]:
        return dict(self.placed)

    @property
    def itcm(self) -> Overlay:
        return self.placed[0][1]

    @property
    def dtcm(self) -> Overlay | None:
        """None for the baseline's."""
        return self.placements.get(DTCM)

    @property
    def order(self) -> tuple[str, ...]:
        return self.placements.get(ORDER, ())

    @property
    def compiled(self) -> tuple[object, ...]:
        """Equal for candidates that differ only in their placement."""
        return self.knobs, self.files

    @property
    def files_text(self) -> str:
        """Such as `12(5-profiled)`."""
        profiled = sum(bool(each.profile) for each in self.files)
        return f"{len(self.files)}({profiled}-profiled)" if profiled else str(len(self.files))

    def with_files(self, files: Iterable[FileFlags]) -> "Candidate":
        return replace(self, files=tuple(sorted(files, key=lambda each: each.name)))

    def with_values(self, values: Mapping[str, Value]) -> "Candidate":
        """The same placement under these knobs alone."""
        return replace(self, knobs=tuple(sorted(values.items())))

    def with_placement(self, changes: Mapping[str, tuple[str, ...] | None]) -> "Candidate":
        """With other contents in some slots, taken as they are. None stands for the baseline's."""
        slots = {**self.placements, **changes}
        overlay, slots[ORDER] = slots.pop(ITCM) or (), slots.get(ORDER) or None
        others = sorted((name, names) for name, names in slots.items() if names is not None)
        return replace(self, placed=((ITCM, overlay), *others))

    def to_json(self) -> dict[str, Any]:
        files = {FILES: {each.name: each.to_json() for each in self.files}} if self.files else {}
        return {**self.values, **{name: list(part) for name, part in self.placements.items()}, **files}

    def __str__(self) -> str:
        placed = ((name, overlay_text(part)) for name, part in self.placements.items())
        files = [(FILES, self.files_text)] if self.files else []
        return " ".join(f"{name}={value}" for name, value in (*self.knobs, *placed, *files))
