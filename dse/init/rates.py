"""The rates at which a firmware calls its timed functions, where a clock sets them and not the code's own speed."""

import math
import statistics
from collections.abc import Callable, Sequence
from itertools import pairwise

from dse.sim.survey import Survey

_SETTLING_CALLS, _FEWEST_GAPS = 2, 4
_JITTER = 0.5
"""Of the period: a gap that is further off is a call that was missed, or made out of turn."""
_AGREEMENT = 0.003
_BACK_TO_BACK = 0.95


def steady_rates(run: Survey, slower: Callable[[], Survey]) -> dict[str, float]:
    """In calls a second, by function. `slower` runs a slower chip, and raises interrupts at other rates."""
    clock = run.firmware.machine.clock_hz
    periods = {
        name: period
        for name, times in run.entries.items()
        if (period := _period(times)) and statistics.median(run.calls[name]) < _BACK_TO_BACK * period * clock
    }
    again = slower().entries if periods else {}
    kept = (name for name in periods if math.isclose(periods[name], _period(again[name]), rel_tol=_AGREEMENT))
    return {name: float(f"{1 / periods[name]:.3g}") for name in kept}


def _period(times: Sequence[float]) -> float:
    """0 if there is none."""
    gaps = [later - earlier for earlier, later in pairwise(times[_SETTLING_CALLS:])]
    if len(gaps) < _FEWEST_GAPS:
        return 0
    period = statistics.linear_regression(range(len(gaps) + 1), times[_SETTLING_CALLS:]).slope
    return period if all(abs(gap - period) < _JITTER * period for gap in gaps) else 0
