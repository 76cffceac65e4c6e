"""All that the rest of dse may ask about a metric. `metrics.py` has the definitions."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import TYPE_CHECKING, Literal

from dse.space.readings import Mix, Readings

if TYPE_CHECKING:
    from dse.space.space import Space

Formula = Callable[["Space", Mix, Readings], float | None]
Statistic = Literal["mean", "own", "max", "p99", "response"]


class Certainty(Enum):
    EXACT = auto()
    NOISY = auto()
    """It follows from cycles, so differences within the target's noise and resolution are none."""
    ESTIMATED = auto()
    """It also rests on a table of currents."""


class Need(Flag):
    """What a target must offer. A metric that needs none of these is read from the ELF."""

    NOTHING = 0
    RUN = auto()
    CLOCK = auto()
    COLD_RUN = auto()
    SIMULATOR = auto()


@dataclass(frozen=True)
class Metric:
    name: str
    unit: str
    meaning: str | Callable[[Mix], str] = ""
    """Completes "NAME is ...". `{mix}` stands for the weighted operations."""
    certainty: Certainty = Certainty.EXACT
    needs: Need = Need.RUN
    formula: Formula | None = None
    """None for a figure that a measurement stores under this name."""
    operation: str | None = None
    """The one whose calls it describes; None if it is of the mix, or of the image."""
    statistic: Statistic = "mean"
    """Of that operation's calls."""
    is_maximised: bool = False
    is_offered: bool = True
    """Whether a goal may name it. A record may have it all the same."""

    def of(self, space: "Space", mix: Mix, run: Readings) -> float | None:
        """None if this run does not give it."""
        return self.formula(space, mix, run) if self.formula else run.figures.get(self.name)

    @property
    def is_peak(self) -> bool:
        """Whether it is of the slowest calls."""
        return self.statistic in ("max", "p99", "response")

    @property
    def is_timing(self) -> bool:
        """Whether it grows with cycles."""
        return self.certainty is not Certainty.EXACT and not self.is_maximised

    @property
    def is_time(self) -> bool:
        """Whether it is cycles over the clock."""
        return self.certainty is Certainty.NOISY and Need.CLOCK in self.needs

    @property
    def counts_cycles(self) -> bool:
        """Then a slower clock, with its fewer wait states, looks like a gain."""
        return self.is_timing and Need.CLOCK not in self.needs

    @property
    def is_cold(self) -> bool:
        return Need.COLD_RUN in self.needs

    @property
    def is_estimate(self) -> bool:
        return self.certainty is Certainty.ESTIMATED

    @property
    def is_size(self) -> bool:
        """Whether it is known from the ELF, without running it."""
        return not self.needs
