"""How far the timing model is from published board figures. docs/timing.md has the method."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MeasuredError:
    """On one reference firmware, its held-out part included. Other code may fare worse."""

    model: str
    lowest_percent: float
    highest_percent: float
    """The range of the error in cycles. Negative means that the simulator counts too few."""
    gain_mean_points: float
    gain_worst_points: float
    """The size of the error in the gain, in percent of cycles, from moving code to ITCM."""


MEASURED_ERROR = MeasuredError("m7-a8327d36", -1.60, -0.04, 0.18, 0.72)


def stated_error(model: str) -> str:
    """A sentence to put beside figures that version `model` simulated."""
    known = MEASURED_ERROR
    if model != known.model:
        return f"The error of timing model {model} against a board is not on record; dse calibrate measures it."
    return (
        f"Against published board figures for one reference firmware, timing model {model} is off by "
        f"{known.lowest_percent:+.2f} to {known.highest_percent:+.2f} % in cycles, and by {known.gain_mean_points:.2f} "
        f"points on average ({known.gain_worst_points:.2f} at most) in the gain from ITCM placement; "
        "dse calibrate measures its error on your own firmware."
    )
