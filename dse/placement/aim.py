"""What a placement is after, and how each metric of time follows from a re-timed recording."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from dse.space.goal import Goal
from dse.space.space import LOAD, Space
from dse.targets.excerpts import Floats, shares_of
from dse.targets.recorded import RecordedRun

_PENALTY = 10
"""Breaking a bound by 1 % weighs as much as this many per cent of the leading metric."""
_OF_A_BOUND = 0.25
"""How much of the leading metric's weight a bound has in the heat of functions, which only orders the search."""


@dataclass(frozen=True)
class Term:
    """A metric of time, as far as cycles decide it."""

    weights: tuple[tuple[str, float], ...]
    """By operation, or by NAME_cold."""
    statistic: str = "mix"

    @classmethod
    def of_mix(cls, mix: Mapping[str, float]) -> "Term":
        return cls(tuple(mix.items()))

    @classmethod
    def of(cls, space: Space, mix: Mapping[str, float], name: str) -> "Term":
        metric = space.metric(name)
        weights = {metric.operation: 1.0} if metric.operation else dict(mix)
        if name == LOAD and not metric.operation:
            weights = {operation: weights[operation] for operation in space.run.rates if operation in weights}
        if metric.is_cold or (metric.is_estimate and space.power.cold):
            cold = {operation: own for own, operation in space.cold_metrics.items()}
            weights = {cold.get(operation, operation): weight for operation, weight in weights.items()}
        return cls(tuple(weights.items()), metric.statistic if metric.operation else "mix")

    def span_weights(self, run: RecordedRun) -> Floats:
        """Of its mean. For a peak, the unusual calls count as much as the usual."""
        if self.statistic == "mix":
            return run.weights(dict(self.weights))
        calls = run.calls[self.weights[0][0]]
        if self.statistic not in ("mean", "own"):
            calls = [call._replace(weight=1 / len(calls)) for call in calls]
        return shares_of(calls, run.trace.marks - 1, own=self.statistic == "own")

    def reader(self, run: RecordedRun) -> Callable[[Floats], float]:
        """From the cycles of each span."""
        if self.statistic in ("mix", "mean", "own"):
            weights = self.span_weights(run)
            return lambda spans: float(spans @ weights)
        calls = run.calls[self.weights[0][0]]
        firsts = [call.start if self.statistic == "response" else call.first for call in calls]
        lasts, shares = [call.last for call in calls], np.array([call.weight for call in calls])

        def peak(spans: Floats) -> float:
            times = np.r_[0, np.cumsum(spans)]
            cycles = times[lasts] - times[firsts]
            if self.statistic != "p99":
                return float(cycles.max())
            order = np.argsort(cycles)
            return float(cycles[order[np.searchsorted(np.cumsum(shares[order]), 0.99 * shares.sum())]])

        return peak


@dataclass(frozen=True)
class Aim:
    lead: Term
    bounds: Mapping[Term, float] = field(default_factory=dict)
    """The re-timed cycles that each should keep within."""

    def cost(self, cycles: Mapping[Term, float]) -> float:
        excess = math.fsum(max(cycles[term] / bound - 1, 0) for term, bound in self.bounds.items() if bound > 0)
        return cycles[self.lead] * (1 + _PENALTY * excess)


def heat_weights(run: RecordedRun, lead: Term, others: Iterable[Term]) -> Floats:
    """The weight of each span in the heat of functions and variables, on the scale of the leading metric."""
    weights = lead.span_weights(run)
    if further := [each.span_weights(run) for each in others]:
        lead_cycles = float((spans := run.trace.cycles()) @ weights)
        for own in further:
            weights = weights + own * _OF_A_BOUND * lead_cycles / max(float(spans @ own), 1)
    return weights


def timed_operations(space: Space, goal: Goal) -> dict[str, float]:
    """The weights of the operations whose cycles the goal's first timing objective counts."""
    return dict(Term.of(space, goal.mix, next(filter(space.is_timing, goal.objectives), "cycles")).weights)
