"""How much a candidate may improve a front.

One objective leads: the first that counts time. A candidate's gain is how far it undercuts, in that objective, the
best known point that is no worse in any other. That is the very gap by which a front is judged.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from dse.search.features import Floats
from dse.space.goal import Goal, Limit
from dse.space.space import Space

Estimates = Mapping[str, tuple[Floats, Floats]]
"""For each metric, the means and standard deviations of some candidates."""

_ALIGNMENT_BYTES = 8
"""A predicted size this near a known one is taken to be the same."""


def leading_objective(space: Space, goal: Goal) -> str:
    return next((name for name in goal.objectives if space.is_timing(name)), goal.objectives[0])


def normal_cdf(z: Floats) -> Floats:
    """Page's approximation, good to 2e-4, which spares a dependency on SciPy."""
    return np.asarray(0.5 * (1 + np.tanh(np.sqrt(2 / np.pi) * z * (1 + 0.044715 * z * z))))


def chance_within(limits: Iterable[Limit], estimates: Estimates, count: int) -> Floats:
    chance = np.ones(count)
    for limit in limits:
        if limit.metric in estimates:
            mean, deviation = estimates[limit.metric]
            z = np.clip((limit.bound - mean) / (deviation + 1e-12), -30, 30)
            chance *= normal_cdf(z if "<" in limit.relation else -z if ">" in limit.relation else 2 - np.abs(z))
    return chance


class Standing:
    """The points to beat."""

    def __init__(self, space: Space, goal: Goal, points: Iterable[Mapping[str, float]] = ()) -> None:
        self.lead = leading_objective(space, goal)
        self._others = [name for name in goal.objectives if name != self.lead]
        self._slack = [0 if space.is_timing(name) else _ALIGNMENT_BYTES for name in self._others]
        self._points = np.empty((0, len(goal.objectives)))
        for point in points:
            self.add(point)

    def add(self, point: Mapping[str, float]) -> None:
        self._points = np.vstack([self._points, [point[name] for name in (self.lead, *self._others)]])

    def to_beat(self, estimates: Estimates) -> Floats:
        """For each candidate, the best leading value among the points that are no worse otherwise."""
        mean = estimates[self.lead][0]
        rival = np.ones((len(mean), len(self._points)), dtype=bool)
        for column, (name, slack) in enumerate(zip(self._others, self._slack, strict=True), 1):
            value, deviation = estimates[name]
            rival &= self._points[:, column] <= (value + np.minimum(3 * deviation, slack))[:, None]
        # With no rival, any value is a gain; the lower the better.
        unrivalled = 2 * max(np.abs(mean).max(initial=0), np.abs(self._points[:, 0]).max(initial=0)) + 1e-9
        return np.asarray(np.where(rival, self._points[:, 0], np.inf).min(axis=1, initial=unrivalled))

    def expected_gain(self, estimates: Estimates) -> Floats:
        mean, deviation = estimates[self.lead]
        best = self.to_beat(estimates)
        z = (best - mean) / (deviation + 1e-12)
        # Far from the front the tail is replaced by a faint slope, so that candidates stay in order.
        density = np.exp(-(np.clip(z, -30, 30) ** 2) / 2) / np.sqrt(2 * np.pi)
        gain = np.where(z > -2.5, z * normal_cdf(np.clip(z, -30, 30)) + density, 0.08 / np.minimum(z, -2.5) ** 4)
        return np.asarray(gain * deviation / np.maximum(np.abs(best), 1e-9))

    def gain_of(self, point: Mapping[str, float]) -> float:
        """What a measured point adds."""
        exact = {name: (np.array([point[name]]), np.zeros(1)) for name in (self.lead, *self._others)}
        best = float(self.to_beat(exact)[0])
        return (best - point[self.lead]) / max(abs(best), 1e-9)
