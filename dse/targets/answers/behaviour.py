"""What a simulated run does that can be seen from outside, as series of values that another run must repeat."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MAX_VALUES = 400_000
"""Of all series together. A run is compared as far as these reach."""


class Subject(NamedTuple):
    kind: Literal["result", "variable", "register", "order", "line"]
    name: str
    """Of the function, variable or peripheral; or the text of `run.expect` that lines resemble."""
    detail: str = ""
    """The register; or for a variable, the function before whose calls it is read."""
    exception: int = 0
    """Handlers interleave as time has it, so each has its own series of writes."""


class Write(NamedTuple):
    register: Subject
    number: int


class Wait(NamedTuple):
    cycles: int
    function: str


@dataclass
class Behaviour:
    series: defaultdict[Subject, list[int | None]] = field(default_factory=lambda: defaultdict(list))
    """None stands for any value."""
    times: defaultdict[Subject, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The cycle of each write to a register."""
    waits: dict[tuple[Write, Write], Wait] = field(default_factory=dict)
    """What delay loops took between one write and the next."""
    results: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The registers in which each function gave its callers something."""
    loops_run: set[int] = field(default_factory=set)
    """The heads of the delay loops that ran."""
    writers: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The timed functions that changed each variable."""
    values: int = 0

    @property
    def is_full(self) -> bool:
        return self.values >= MAX_VALUES

    @property
    def waiting(self) -> frozenset[str]:
        return frozenset(wait.function for wait in self.waits.values())

    def add(self, subject: Subject, value: int | None) -> None:
        self.values += 1
        self.series[subject].append(value)
