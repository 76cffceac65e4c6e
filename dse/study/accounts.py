"""What explains a candidate's figures. A study keeps it for front points, so that a report needs no build."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from dse.build.cache import digest
from dse.notes import Note
from dse.space.space import Space
from dse.targets.measurement import Measurement
from dse.targets.run import runtime_settings

Cycles = tuple[float, float, float]
"""Of work, of waiting for code, and of waiting for data."""
Map = tuple[int, Mapping[str, int]]
"""The size of a memory, and the bytes of each thing in it."""


@dataclass(frozen=True)
class Use:
    """Of one simulated run."""

    time: Mapping[str, Mapping[str, Cycles]]
    """By operation and function, for a mean call."""
    memories: Mapping[str, Map]


class Move(NamedTuple):
    slot: str
    names: list[str]
    """None of them, for what leaves the slot."""
    change: float
    """Re-timed, as a share of the cycles before any move."""


@dataclass
class Accounts:
    uses: dict[str, Use] = field(default_factory=dict)
    """By `run_key`."""
    moves: dict[str, list[Move]] = field(default_factory=dict)
    """By image: how it came from the measured candidate that has its knobs and the baseline's placement."""
    held_back: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    """By scenario: the notes on what could not be shown safe to move."""

    def update(self, other: "Accounts") -> None:
        self.uses |= other.uses
        self.moves |= other.moves
        self.held_back |= other.held_back

    def held_back_in(self, scenario: str) -> list[Note]:
        return list(map(Note.from_json, self.held_back.get(scenario, ())))


ACCOUNTS = TypeAdapter(Accounts)


def run_key(space: Space, run: Measurement) -> str:
    """Equal for twins."""
    return digest(run.image, sorted(runtime_settings(space, run.candidate).items()))
