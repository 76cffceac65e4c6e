"""What one run of one candidate gave, and under which conditions."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from dse.build.failure import Status
from dse.notes import Note, joined
from dse.space.candidate import Candidate

Source = Literal["sim", "board", "replay", "build"]
SOURCE_WORDS = {"sim": "simulated", "board": "measured on a board", "replay": "replayed", "build": "built, not run"}
RESOLUTION = 0.001
"""The least difference in time that a target can tell, as a share."""
SIMULATED_RESOLUTION = 0.005
"""Moving code by a few bytes changes a run by about this much, and the model's error on small gains is no less."""


@dataclass(frozen=True)
class Setup:
    """The conditions that must be equal for two figures to be compared."""

    target: Source
    source: Source
    """Differs from `target` for the virtual probe, whose figures are simulated."""
    model: str = ""
    """The timing model's version, or the name and digest of a replayed table."""
    toolchain: str = ""
    fingerprint: str = ""
    """Of the sources."""
    iterations: int | None = None
    seed: int | None = None

    @property
    def toolchain_name(self) -> str:
        """As `--toolchain` takes it. `toolchain` is that name, then the version."""
        return self.toolchain.partition(" ")[0]

    @property
    def resolution(self) -> float:
        """That of the target which gave its figures."""
        return SIMULATED_RESOLUTION if self.source == "sim" else RESOLUTION

    @property
    def label(self) -> str:
        """For the heading of every table and plot."""
        if self.source == "replay":
            return f"replayed from {self.model}"
        if self.source in ("board", "build"):
            return SOURCE_WORDS[self.source]
        return f"simulated{' through the virtual probe' if self.target == 'board' else ''}, timing model {self.model}"


@dataclass(frozen=True)
class Timing:
    """One operation's cycles over the iterations of a run, and its peak stack in bytes."""

    mean: float
    min: float | None = None
    median: float | None = None
    max: float | None = None
    deviation: float | None = None
    stack: float | None = None
    calls: int | None = None
    """How many the maximum and the percentile are of."""
    p99: float | None = None
    own: float | None = None
    """The mean without handlers, other tasks, and operations with a rate that run inside it."""
    response: float | None = None
    """In a handler: the most cycles from the interrupt being raised to the return."""
    error: float | None = None
    """If it depends on random bytes: the share by which the mean may be off, at 95 % confidence."""


@dataclass(frozen=True)
class Measurement:
    candidate: Candidate
    setup: Setup
    rig: str
    """The board, the timing model's version, or the table."""
    status: Status = Status.OK
    cause: str = ""
    """Why it failed."""
    image: str = ""
    """The hash of the flash bytes."""
    clock_mhz: float | None = None
    operations: Mapping[str, Timing] = field(default_factory=dict)
    figures: Mapping[str, float] = field(default_factory=dict)
    """The metrics that no mix changes: `ram`, `aux`, `flash`, `itcm_bytes`, and a space's own."""
    buffers: Mapping[str, int] = field(default_factory=dict)
    """Bytes of each variable that can count towards `device_ram`."""
    placed: Mapping[str, int] = field(default_factory=dict)
    """Bytes of each function in ITCM."""
    cold: Mapping[str, float] = field(default_factory=dict)
    """The mean cycles of each operation from empty caches and predictor, where those are known."""
    states: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each operation: the share of its cycles in each state of a table of currents, such as running from ITCM."""
    noise: float = 0.0
    """The relative difference in cycles below which another run cannot be told from this one."""
    compared: Mapping[str, str] = field(default_factory=dict)
    """What each variable of `run.compare` held when the run ended."""
    warnings: tuple[Note, ...] = field(default=(), compare=False)
    """Of the firmware as a whole, such as a cache that is off. Only the first run that shows one has it."""
    placed_data: Mapping[str, int] = field(default_factory=dict)
    """Bytes of each variable and constant that counts towards `dtcm_bytes`."""
    clocks: Mapping[str, Mapping[str, Mapping[str, float]]] = field(default_factory=dict)
    """For each operation that does not run wholly at `clock_mhz`: its `states`, split by the MHz that they ran at."""
    notes: tuple[Note, ...] = ()
    """What is worth knowing about a good run."""
    ram_layout: str = ""
    """A hash of where its sections and variables lie. Flash does not show the size of one that is never initialised."""
    samples: Mapping[str, int] = field(default_factory=dict)
    """If the space leaves it open: after how many calls of each operation the run ends. The baseline decides."""

    @property
    def ok(self) -> bool:
        return self.status is Status.OK

    @property
    def hazards(self) -> list[Note]:
        """What its image would break. Its figures are true, but it is on no front."""
        return [note for note in self.notes if note.kind.startswith("hazard.")]

    @property
    def detail(self) -> str:
        """For a reader: why it failed, or else its notes."""
        return self.cause or joined(self.notes)

    def milliseconds(self, cycles: Mapping[str, float]) -> float | None:
        """The time for so many cycles of each operation; None if the clock is not known."""
        if not self.clock_mhz:
            return None
        usual = sum(count for name, count in cycles.items() if name not in self.clocks)
        return usual / (self.clock_mhz * 1000) + sum(
            count * sum(shares.values()) / (float(mhz) * 1000)
            for name, count in cycles.items()
            for mhz, shares in self.clocks.get(name, {}).items()
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"candidate": self.candidate.to_json(), "status": str(self.status)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Measurement":
        parsed: dict[str, Any] = {
            "candidate": Candidate.from_json(data["candidate"]),
            "setup": Setup(**data["setup"]),
            "notes": tuple(map(Note.from_json, data["notes"])),
            "warnings": tuple(map(Note.from_json, data["warnings"])),
            "status": Status(data["status"]),
            "operations": {name: Timing(**timing) for name, timing in data["operations"].items()},
        }
        return cls(**{**data, **parsed})
