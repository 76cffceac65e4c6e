"""What a metric is likely to be where it was not measured.

A Bayesian linear model of main effects and pairs, plus a smooth term for higher interactions and a term for each
candidate's own luck (layout and noise). Every effect has its own variance, learnt by MacKay's evidence updates, so a
few strong interactions can stand out among many absent ones.
"""

from dataclasses import dataclass

import numpy as np

from dse.search.features import Features, Floats
from dse.search.genome import Rows

_MAX_PAIRED = 48
"""Pairs grow with the square of this."""
_PRIOR_WEIGHT = 0.5
"""How many observations the prior of one effect's variance is worth."""
_SMOOTH_LENGTH = 4.0
"""In genes that differ."""


@dataclass(frozen=True)
class Prior:
    """Standard deviations before any data, relative to the metric's size."""

    main: Floats
    interaction: float
    """Of a pair, as a share of its two effects."""
    luck: float
    least_luck: float
    overlap: float = 0.0
    """Of groups that each gain alone, the share of all gains but the largest that is lost when they move together."""
    updates: int = 8


class Surrogate:
    def __init__(self, features: Features, rows: Rows, values: Floats, prior: Prior) -> None:
        self._features = features
        self._mains = mains = features.mains(rows)
        self._offset = float(values[0])
        self._overlaps = prior.overlap * _gains_alone(mains, values) * features.is_placement
        values = values - self._expected(mains)
        spread = mains * prior.main
        gram = spread @ spread.T + 1 + prior.luck**2 * np.eye(len(rows))
        rough = prior.main * np.linalg.solve(gram, spread).T.dot(values)
        paired = np.argsort(-np.where(mains.any(axis=0), np.abs(rough), prior.main), kind="stable")[:_MAX_PAIRED]
        left, right = (paired[side] for side in np.triu_indices(len(paired), 1))
        apart = features.owner[left] != features.owner[right]
        self._left, self._right = left[apart], right[apart]
        self._fit(self._design(rows, mains), values, prior)

    def predict(self, rows: Rows) -> tuple[Floats, Floats]:
        """The mean and the standard deviation for each row."""
        mains = self._features.mains(rows)
        design = self._design(rows, mains)
        cross = design @ self._weighted + self._smooth * self._nearness(mains) + 1
        explained = np.square(cross @ self._root).sum(axis=1)
        variance = np.square(design) @ self._variance + self._smooth + 1 - explained
        return cross @ self._alpha + self._expected(mains), np.sqrt(np.maximum(variance, 0) + self._luck)

    def _expected(self, mains: Floats) -> Floats:
        """The prior mean."""
        lost = mains * self._overlaps
        return np.asarray(self._offset + lost.sum(axis=1) - lost.max(axis=1, initial=0))

    def _design(self, rows: Rows, mains: Floats) -> Floats:
        return np.hstack([mains, self._features.steps(rows), mains[:, self._left] * mains[:, self._right]])

    def _nearness(self, mains: Floats) -> Floats:
        own = self._mains
        distance = np.square(mains).sum(axis=1)[:, None] + np.square(own).sum(axis=1) - 2 * mains @ own.T
        return np.asarray(np.exp(-distance / _SMOOTH_LENGTH))

    def _fit(self, design: Floats, values: Floats, prior: Prior) -> None:
        features, count = self._features, len(prior.main)
        # Steps, and pairs with no, one or two placements in them, each learn a common strength.
        placements = features.is_placement[self._left].astype(int) + features.is_placement[self._right]
        family = np.concatenate([np.full(len(features.step_parent), 3), placements])
        expected = np.log(prior.interaction**2)
        strength = np.full(4, expected)
        nearness, identity = self._nearness(self._mains), np.eye(len(values))
        variance = np.concatenate([prior.main**2, np.zeros(len(family))])
        smooth = luck = prior.luck**2
        for update in range(prior.updates + 1):
            weighted = (design * variance).T
            lower = np.asarray(np.linalg.cholesky(design @ weighted + smooth * nearness + luck * identity + 1))
            root = _inverted(lower).T
            inverse = root @ root.T
            alpha = inverse @ values
            effect = weighted @ alpha
            if update == prior.updates:
                break
            known = np.clip(variance * np.square(root.T @ design).sum(axis=0), 0, 1)
            if update < 2:
                size = np.sqrt(effect**2 + variance * (1 - known))[:count] + prior.luck
                inherited = self._inherited(size, prior)
            scale = inherited * np.exp(strength[family])
            learnt = (effect[count:] ** 2 + _PRIOR_WEIGHT * scale) / (known[count:] + _PRIOR_WEIGHT)
            variance[count:] = learnt
            evidence = np.bincount(family, known[count:] * np.log(learnt / inherited), 4)
            strength = (evidence + _PRIOR_WEIGHT * expected) / (np.bincount(family, known[count:], 4) + _PRIOR_WEIGHT)
            if update:
                smooth = _relearn(smooth, float(alpha @ nearness @ alpha), np.sum(inverse * nearness), prior)
                luck = _relearn(luck, float(alpha @ alpha), np.trace(inverse), prior)
        self._variance, self._weighted, self._root, self._alpha = variance, weighted, root, alpha
        self._smooth, self._luck = smooth, luck
        self.effects: Floats = effect[:count]
        """The main effects."""
        self.evidence = float(-values @ alpha / 2 - np.log(np.diag(lower)).sum())
        """The log likelihood of the data, up to a constant."""

    def _inherited(self, size: Floats, prior: Prior) -> Floats:
        """A pair is seldom much stronger than the weaker of its two effects."""
        pair = np.stack([size[self._left], size[self._right]])
        # An ordered knob whose ends agree may still have an optimum between them.
        bend = np.where(self._features.is_clock, size, np.maximum(3 * size, prior.main))
        pairs = pair.min(axis=0) ** 0.8 * pair.max(axis=0) ** 0.2
        return np.concatenate([bend[self._features.step_parent] ** 2, pairs**2], dtype=np.float64)


def _gains_alone(mains: Floats, values: Floats) -> Floats:
    """What each main effect saved as the only change from the start; 0 if it lost, or was not measured so."""
    changes = np.count_nonzero(mains, axis=1)
    start = values[changes == 0].max(initial=-np.inf)
    return np.asarray((np.maximum(start - values[:, None], 0) * (mains != 0))[changes == 1].max(axis=0, initial=0))


def _inverted(lower: Floats) -> Floats:
    """By halves, since NumPy has no triangular solver and its general one takes twice as long."""
    if (half := len(lower) // 2) <= 20:
        return np.asarray(np.linalg.inv(lower))
    inverse = np.zeros_like(lower)
    inverse[:half, :half] = top = _inverted(lower[:half, :half])
    inverse[half:, half:] = bottom = _inverted(lower[half:, half:])
    inverse[half:, :half] = -bottom @ lower[half:, :half] @ top
    return inverse


def _relearn(variance: float, fit: float, freedom: float, prior: Prior) -> float:
    learnt = (variance**2 * fit + _PRIOR_WEIGHT * prior.luck**2) / (variance * freedom + _PRIOR_WEIGHT)
    return max(float(learnt), prior.least_luck**2)
