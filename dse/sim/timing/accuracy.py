"""How far the timing model is from published board figures. docs/internals/timing.md has the method."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from dse.sim.timing.version import model_version, rules_version

RECORD = Path(__file__).with_suffix(".json")
"""`python -m benchmarks.simulator_accuracy` writes it."""


@dataclass(frozen=True)
class Errors:
    """The size of the error in cycles, over some figures."""

    figures: int
    mean_percent: float
    worst_percent: float

    def __str__(self) -> str:
        return f"{self.mean_percent:.1f} % on average and {self.worst_percent:.0f} % at worst"


@dataclass(frozen=True)
class MeasuredError:
    """Against the figures that others published for their own code."""

    model: str
    rules: str
    """`rules_version`: the error holds for each model that has these rules."""
    programs: Errors
    """Whole programs that had no part in the fit."""
    gain_mean_points: float
    gain_worst_points: float
    """The size of the error in the gain, in percent of cycles, from moving code to ITCM."""
    memory: Errors | None = None
    """Code that mostly waits for memory, and had no part in the fit."""
    paths: Mapping[str, float] = field(default_factory=dict)
    """For each path that board figures check: the error, in percent of the cycles that it adds."""

    def sentence(self) -> str:
        memory = (
            f" On {self.memory.figures} for code that mostly waits for memory, by {self.memory}." if self.memory else ""
        )
        return (
            f"On {self.programs.figures} board figures for programs outside its fit, timing model {self.model} is off "
            f"by {self.programs}; other code may fare worse.{memory} In the gain from ITCM placement it is off by "
            f"{self.gain_mean_points:.2f} points on average ({self.gain_worst_points:.2f} at most)"
        )


def _recorded() -> MeasuredError:
    data = json.loads(RECORD.read_text(encoding="utf-8"))
    return MeasuredError(**data | {name: Errors(**data[name]) for name in ("programs", "memory")})


MEASURED_ERROR = _recorded()
_RELEASED = (
    MeasuredError("m7-a8327d36", "", Errors(70, 4.0, 14.0), 0.18, 0.72),
    MeasuredError("m7-a3727881", "", Errors(29, 3.0, 14.3), 0.17, 0.87),
)
"""Earlier models, whose figures studies may still hold."""


def stated_error(model: str) -> str:
    """A sentence to put beside figures that version `model` simulated."""
    known = {error.model: error for error in (*_RELEASED, MEASURED_ERROR)}
    advice = "dse calibrate measures its error on your own firmware."
    if model in known:
        return f"{known[model].sentence()}; {advice}"
    if model != model_version():
        return f"The error of timing model {model} against a board is not on record; dse calibrate measures it."
    if MEASURED_ERROR.rules == rules_version():
        return f"{replace(MEASURED_ERROR, model=model).sentence()}; {advice}"
    return f"The rules of {model} have changed since their error was measured. {MEASURED_ERROR.sentence()}; {advice}"
