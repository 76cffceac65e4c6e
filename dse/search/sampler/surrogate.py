"""What an objective or a constraint is likely to be where it was not measured.

A Gaussian process whose kernel is a sum of main effects, bends, pairs and noise. Each bend and pair has a variance of
its own, learnt by evidence updates (MacKay, "Bayesian Interpolation", 1992), so that a few strong interactions can
stand out among many absent ones.
"""

from dataclasses import dataclass

import numpy as np

from dse.search.sampler import constants
from dse.search.sampler.constants import FIRST_GUESS, MAX_PAIRED, MAX_TRAINING, PRIOR_WEIGHT, UPDATES
from dse.search.sampler.domain import Flags, Floats, Rows
from dse.search.sampler.features import Features


@dataclass(frozen=True)
class Prior:
    """Standard deviations before any data, as shares of the spread."""

    interaction: float
    noise: float
    exact: bool
    """Whether a value that once changed nothing, or a range whose ends agree, is taken to do nothing anywhere."""
    main: float | Floats = constants.MAIN_EFFECT


LEAD = Prior(constants.LEAD_INTERACTION, constants.LEAD_NOISE, exact=False)
OTHER = Prior(constants.OTHER_INTERACTION, constants.OTHER_NOISE, exact=True)


@dataclass(frozen=True)
class Estimate:
    mean: Floats
    deviation: Floats
    noise: Floats
    """The part of the deviation that no further trial would remove."""


class Forecast:
    """Some parameters save an amount and others a share, so this is the likelier of a sum and a product."""

    def __init__(self, features: Features, rows: Rows, values: Floats, earlier: Flags, prior: Prior) -> None:
        """Values that are not finite are left out."""
        known = np.flatnonzero(np.isfinite(values))
        if len(known) > MAX_TRAINING:
            known = np.r_[known[: MAX_TRAINING // 3], known[MAX_TRAINING // 3 - MAX_TRAINING :]]
        rows, values, earlier = rows[known], values[known], earlier[known]
        self.model, self._logarithmic = Surrogate(features, rows, values, prior, earlier), False
        if values.min() > 0 and np.ptp(values):
            product = Surrogate(features, rows, np.log(values), prior, earlier)
            if product.evidence - np.log(values).sum() > self.model.evidence:
                self.model, self._logarithmic = product, True

    def __call__(self, rows: Rows) -> Estimate:
        estimate = self.model.predict(rows)
        if not self._logarithmic:
            return estimate
        mean = np.exp(estimate.mean)
        return Estimate(mean, mean * estimate.deviation, mean * estimate.noise)


class Surrogate:
    def __init__(
        self,
        features: Features,
        rows: Rows,
        values: Floats,
        prior: Prior,
        earlier: Flags | None = None,
        unit: float | None = None,
    ) -> None:
        """`unit` is what the prior's numbers are shares of, by default the spread.

        The `earlier` version of the problem is one more parameter, whose pairs are what has changed since.
        """
        self._features, self._offset = features, float(values[0])
        self._unit = unit or float(np.ptp(values)) or 1e-9 * (abs(self._offset) or 1)
        values = (values - self._offset) / self._unit
        mains = self._mains(rows, False if earlier is None else earlier)
        main = np.r_[np.broadcast_to(prior.main, len(features.owners)), constants.MAIN_EFFECT]

        # How large each main effect is says which may form pairs, and how strong those are likely to be.
        sizes, direct = _sizes(rows, mains, values, main, prior.noise)
        self.sizes: Floats = sizes[:-1] * self._unit
        """Of the main effects, in the unit of the values."""
        self._idle = direct & (sizes == 0)
        main, sizes = np.where(self._idle & prior.exact, prior.noise, main), sizes + prior.noise
        used = np.flatnonzero(np.r_[np.ones(len(features.owners)), mains[:, -1].any()])
        paired = used[np.argsort(-sizes[used], kind="stable")[:MAX_PAIRED]]
        owners = np.r_[features.owners, -1]
        left, right = (paired[side] for side in np.triu_indices(len(paired), 1))
        apart = owners[left] != owners[right]
        self._left, self._right = left[apart], right[apart]

        # `paired` is sorted, so the right of a pair is its weaker side, and a pair is seldom stronger than that.
        pairs = sizes[self._right] ** 0.8 * sizes[self._left] ** 0.2
        bends = np.maximum(sizes[features.parents], 0 if prior.exact or not len(used) else np.median(sizes[used]))
        self._fit(self._design(rows, mains), values, main, bends, pairs, prior)

    def predict(self, rows: Rows) -> Estimate:
        design = self._design(rows, self._mains(rows, False))
        cross = design @ self._weighted + 1
        variance = np.square(design) @ self._variance + 1 - np.square(cross @ self._root).sum(axis=1)
        return Estimate(
            self._offset + self._unit * (cross @ self._alpha),
            self._unit * np.sqrt(np.maximum(variance, 0) + self._noise),
            np.full(len(rows), self._unit * np.sqrt(self._noise)),
        )

    def count_idle(self, rows: Rows) -> Floats:
        """How many of each row's changes have only ever been seen to do nothing."""
        return np.asarray((self._mains(rows, False) != 0) @ self._idle.astype(float))

    def _mains(self, rows: Rows, earlier: Flags | bool) -> Floats:
        return np.column_stack([self._features.mains(rows), np.broadcast_to(earlier, len(rows))])

    def _design(self, rows: Rows, mains: Floats) -> Floats:
        return np.hstack([mains, self._features.bends(rows), mains[:, self._left] * mains[:, self._right]])

    def _fit(self, design: Floats, values: Floats, main: Floats, bends: Floats, pairs: Floats, prior: Prior) -> None:
        """`main`, `bends` and `pairs` are the expected sizes of the design's three kinds of column."""
        learnt, is_pair = slice(len(main), None), slice(len(bends), None)
        expected = np.r_[bends, prior.interaction * pairs] ** 2
        variance = np.r_[main**2, np.r_[bends, pairs] ** 2 if prior.exact else expected + FIRST_GUESS**2]
        noise, strength = (prior.noise if prior.exact else FIRST_GUESS) ** 2, np.ones(len(expected))
        for update in range(UPDATES + 1):
            weighted = (design * variance).T
            lower = np.linalg.cholesky(design @ weighted + noise * np.eye(len(values)) + 1)
            root = _inverted(np.asarray(lower)).T
            alpha = root @ (values @ root)
            if update == UPDATES:
                break
            effects = (weighted @ alpha)[learnt]
            determined = np.clip(variance * np.square(root.T @ design).sum(axis=0), 0, 1)[learnt]
            variance[learnt] = (effects**2 + PRIOR_WEIGHT * expected * strength) / (determined + PRIOR_WEIGHT)
            # The pairs that the data determine say how strong the others are. One surprise must not sway that.
            ratios = np.log(np.clip(variance[learnt] / expected, 1e-8, prior.interaction**-2))[is_pair]
            strength[is_pair] = np.exp(determined[is_pair] @ ratios / (determined[is_pair].sum() + PRIOR_WEIGHT))
            unexplained, freedom = noise**2 * (alpha @ alpha), noise * np.square(root).sum()
            noise = max((unexplained + PRIOR_WEIGHT * prior.noise**2) / (freedom + PRIOR_WEIGHT), 1e-11)
        self._variance, self._weighted, self._root, self._alpha, self._noise = variance, weighted, root, alpha, noise
        self.evidence = float(-values @ alpha / 2 - np.log(np.diag(lower) * self._unit).sum())
        """The log likelihood of the values, up to a constant."""


def _sizes(rows: Rows, mains: Floats, values: Floats, main: Floats, noise: float) -> tuple[Floats, Flags]:
    """The size of each main effect, and whether it was seen directly: in two trials that differ in nothing else.

    The others come from a fit of the main effects alone, which every interaction distorts.
    """
    scaled = mains * main
    weights = np.linalg.solve(scaled @ scaled.T + 1 + noise**2 * np.eye(len(values)), scaled)
    fitted = main * np.sqrt((values @ weights) ** 2 + np.maximum(1 - np.sum(scaled * weights, axis=0), 0))
    one, other = np.nonzero(np.triu((rows[:, None] != rows).sum(axis=2) == 1))
    changed = mains[one] != mains[other]
    changed &= changed.sum(axis=1, keepdims=True) == 1
    seen = (changed * np.abs(values[one] - values[other])[:, None]).max(axis=0, initial=0)
    return np.where(direct := changed.any(axis=0), seen, fitted), direct


def _inverted(lower: Floats) -> Floats:
    """By halves, since NumPy has no triangular solver and its general one takes twice as long."""
    if (half := len(lower) // 2) <= 20:
        return np.asarray(np.linalg.inv(lower))
    inverse = np.zeros_like(lower)
    inverse[:half, :half] = top = _inverted(lower[:half, :half])
    inverse[half:, half:] = bottom = _inverted(lower[half:, half:])
    inverse[half:, :half] = -bottom @ lower[half:, :half] @ top
    return inverse
