"""One point of a space."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Value = int | float | str
Overlay = tuple[str, ...]
"""The groups and functions that run from ITCM, sorted."""
Scenario = tuple[tuple[str, Value], ...]
"""The values of the knobs that are never traded: each scenario has its own front."""

ITCM = "itcm"


def overlay_text(overlay: Overlay) -> str:
    return "+".join(overlay) or "none"


def scenario_text(scenario: Scenario) -> str:
    return " ".join(f"{name}={value}" for name, value in scenario)


@dataclass(frozen=True)
class Candidate:
    """A value for every knob, and an overlay. `Space.candidate` makes the canonical form."""

    knobs: tuple[tuple[str, Value], ...]
    itcm: Overlay = ()

    @classmethod
    def of(cls, knobs: Mapping[str, Value], itcm: Iterable[str] = ()) -> "Candidate":
        return cls(tuple(sorted(knobs.items())), tuple(sorted(set(itcm))))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Candidate":
        return cls.of({name: value for name, value in data.items() if name != ITCM}, data[ITCM])

    @property
    def values(self) -> dict[str, Value]:
        return dict(self.knobs)

    def to_json(self) -> dict[str, Any]:
        return {**self.values, ITCM: list(self.itcm)}

    def __str__(self) -> str:
        return " ".join([*(f"{name}={value}" for name, value in self.knobs), f"{ITCM}={overlay_text(self.itcm)}"])
