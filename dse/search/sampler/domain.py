"""The choices of a study, as rows of small integers that a model can work on."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from optuna.distributions import BaseDistribution

from dse.search.sampler.constants import ORDERED_FROM, PRECISION, PRICE, WHOLE_POOL

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Rows = NDArray[np.int16]
"""A row per candidate and a column per parameter, holding the index of its value. All zeros is the start."""


@dataclass(frozen=True)
class Parameter:
    name: str
    distribution: BaseDistribution
    values: tuple[Any, ...]
    """The first is where a search starts."""
    scale: tuple[float, ...] | None = None
    """For numbers: where each value lies, such as its rank or its logarithm."""
    smooth: bool = False
    """Whether its effect is known to have no spikes, so that not every value needs a trial."""

    @cached_property
    def positions(self) -> Floats | None:
        """From 0 to 1, if the parameter is modelled as a curve."""
        if self.scale is None or len(self.values) < ORDERED_FROM:
            return None
        return np.asarray((np.array(self.scale) - min(self.scale)) / np.ptp(self.scale))


def key_of(value: Any) -> Hashable:
    """Optuna also takes lists and dictionaries as choices."""
    return repr(value) if isinstance(value, list | dict) else value


def ranks_of(values: Sequence[Any]) -> tuple[float, ...] | None:
    """The scale of listed numbers, which often double from one to the next."""
    if all(isinstance(value, int | float) and math.isfinite(value) for value in values):
        return tuple(map(sorted(values).index, values))
    return None


class Domain:
    """Subclasses add what Optuna's distributions cannot say."""

    listed: Rows | None = None
    """The only candidates on offer, or None for any."""

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self.parameters = parameters
        self.distributions = {parameter.name: parameter.distribution for parameter in parameters}
        self.counts = np.array([len(parameter.values) for parameter in parameters], dtype=np.int16)
        self.size = math.prod(self.counts.tolist())
        """An upper bound on the number of candidates."""
        self.costs = [np.ones(count) for count in self.counts]
        """By parameter and value: what a trial with it costs, in ordinary trials."""
        self._indices = [{key_of(value): index for index, value in enumerate(each.values)} for each in parameters]
        changes = [(column, index) for column, count in enumerate(self.counts) for index in range(count)]
        self._changes = np.array(changes, dtype=np.int16).reshape(-1, 2)

    def allowed(self, rows: Rows) -> Rows:
        """Resets the parameters that cannot act, and drops the rows that may not be tried."""
        return rows

    def known_factor(self, rows: Rows) -> Floats:
        """A factor of the leading objective that follows from the parameters, and so is not modelled."""
        return np.ones(len(rows))

    def cost(self, rows: Rows) -> Floats:
        return np.asarray(np.max([table[rows[:, column]] for column, table in enumerate(self.costs)], axis=0))

    def price(self, rows: Rows, precision: float) -> Floats:
        """The gain that each row must bring: a little for each change, and a whole `precision` if it is costly."""
        changes = PRICE * min(precision, PRECISION) * np.count_nonzero(rows, axis=1)
        return np.asarray(changes + precision * (self.cost(rows) > 1))

    def rows_of(self, params: Sequence[Mapping[str, Any]]) -> Rows:
        """A parameter that is absent counts as unchanged."""
        pairs = list(zip(self.distributions, self._indices, strict=True))
        rows = [
            [indices.get(key_of(each[name]), 0) if name in each else 0 for name, indices in pairs] for each in params
        ]
        return np.array(rows, dtype=np.int16).reshape(len(rows), len(pairs))

    def params_of(self, row: Rows) -> dict[str, Any]:
        return {each.name: each.values[index] for each, index in zip(self.parameters, row, strict=True)}

    @cached_property
    def whole(self) -> Rows | None:
        """Every candidate, if they are few."""
        if self.listed is not None:
            return self.listed if len(self.listed) <= WHOLE_POOL else None
        if self.size > WHOLE_POOL:
            return None
        rows = np.indices(self.counts.tolist(), dtype=np.int16).reshape(len(self.counts), self.size).T
        return without(self.allowed(rows), set())

    def pool(self, proposed: Rows, parents: Rows) -> Rows:
        """The rows to choose from: all, if they are few; else those `proposed`, or a table's nearest to the parents."""
        if self.whole is not None:
            return self.whole
        if self.listed is None:
            return self.allowed(proposed)
        distances = np.zeros((len(parents), len(self.listed)), dtype=np.int16)
        for own, listed in zip(parents.T, self.listed.T, strict=True):
            distances += own[:, None] != np.ascontiguousarray(listed)
        return self.listed[np.argsort(distances.min(axis=0), kind="stable")[:WHOLE_POOL]]

    def random_rows(self, rng: np.random.Generator, count: int) -> Rows:
        return rng.integers(0, self.counts, (count, len(self.counts)), dtype=np.int16)

    def neighbours(self, rows: Rows) -> Rows:
        """All that differ from one of these rows in at most one parameter, allowed or not."""
        changed = np.repeat(rows, len(self._changes), axis=0)
        columns, indices = np.tile(self._changes, (len(rows), 1)).T
        changed[np.arange(len(changed)), columns] = indices
        return changed


def keys(rows: Rows) -> list[bytes]:
    """Something hashable for each row."""
    return [row.tobytes() for row in np.ascontiguousarray(rows)]


def without(rows: Rows, seen: set[bytes]) -> Rows:
    """Each row once, but for those whose key is in `seen`."""
    return rows[list({key: index for index, key in enumerate(keys(rows)) if key not in seen}.values())]
