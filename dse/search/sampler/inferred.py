"""The domain of a study that defines its parameters as it runs."""

import copy
import math
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
from optuna.trial import FrozenTrial, TrialState

from dse.search.sampler.constants import GRID
from dse.search.sampler.domain import Domain, Parameter, Rows, key_of, keys, ranks_of

Range = IntDistribution | FloatDistribution


class InferredDomain(Domain):
    """Every parameter that a trial has asked for. Its value in the first such trial is its start."""

    def __init__(self, trials: Sequence[FrozenTrial]) -> None:
        asked: dict[str, list[FrozenTrial]] = {}
        for trial in trials:
            for name in trial.params:
                asked.setdefault(name, []).append(trial)
        parameters = [_parameter(name, users) for name, users in asked.items()]
        super().__init__([parameter for parameter in parameters if len(parameter.values) > 1])
        complete = [trial.params for trial in trials if trial.state is TrialState.COMPLETE]
        rows = self.rows_of(complete)
        self._conditions: list[tuple[int, int, list[int]]] = []
        """A parameter, another that decides whether it is asked for, and that one's values under which it is not."""
        for child, name in enumerate(self.distributions):
            active = np.array([name in params for params in complete], dtype=bool)
            for parent in range(child if active.any() and not active.all() else 0):
                if (off := set(rows[~active, parent].tolist())).isdisjoint(rows[active, parent].tolist()):
                    self._conditions.append((child, parent, sorted(off)))
                    break
        self._ranges = [self._dependent_range(column, asked[name]) for column, name in enumerate(self.distributions)]

    def allowed(self, rows: Rows) -> Rows:
        rows = rows.copy()
        for child, parent, off in self._conditions:
            rows[np.isin(rows[:, parent], off), child] = 0
        for child, (parents, ranges) in enumerate(self._ranges):
            if ranges:
                values = self.parameters[child].values
                cases = zip(map(ranges.get, keys(rows[:, parents])), rows[:, child], strict=True)
                rows = rows[[not each or nearest(each, values[index]) == values[index] for each, index in cases]]
        return rows

    def _dependent_range(self, child: int, trials: Sequence[FrozenTrial]) -> tuple[list[int], dict[bytes, Range]]:
        """The fewest earlier parameters that explain how its range has varied, and the range for their values."""
        name = self.parameters[child].name
        ranges = [each for trial in trials if isinstance(each := trial.distributions[name], Range)]
        if len(set(ranges)) < 2:
            return [], {}
        rows = self.rows_of([trial.params for trial in trials])

        def explain(columns: list[int]) -> bool:
            cases = keys(rows[:, columns])
            return len(set(zip(cases, ranges, strict=True))) == len(set(cases))

        before = {each for trial in trials for each in takewhile(name.__ne__, trial.params)}
        parents = [column for column, each in enumerate(self.distributions) if each in before]
        for column in list(parents):
            if explain(fewer := [each for each in parents if each != column]):
                parents = fewer
        return parents, dict(zip(keys(rows[:, parents]), ranges, strict=True)) if explain(parents) else {}


def nearest(distribution: Range, value: float) -> float:
    """Of the values that a range holds."""
    if step := distribution.step:
        stepped = distribution.low + step * round((value - distribution.low) / step)
        value = value if math.isclose(stepped, value) else stepped
    return min(max(value, distribution.low), distribution.high)


def first_value(distribution: BaseDistribution) -> Any:
    """The first choice, or the middle of a range."""
    if isinstance(distribution, Range):
        return _between(distribution, distribution.low, distribution.high)
    return distribution.to_external_repr(0)


def _parameter(name: str, trials: Sequence[FrozenTrial]) -> Parameter:
    distribution, tried = trials[0].distributions[name], [trial.params[name] for trial in trials]
    if isinstance(distribution, CategoricalDistribution):
        values = tuple({key_of(value): value for value in (tried[0], *distribution.choices)}.values())
        return Parameter(name, distribution, values, ranks_of(values))
    # A range may depend on other parameters. Optuna asks again for a value that falls outside it.
    ranges = [each for trial in trials if isinstance(each := trial.distributions[name], Range)]
    widest = copy.copy(ranges[0])
    widest.low, widest.high = min(each.low for each in ranges), max(each.high for each in ranges)
    grid = [widest.low, widest.high]
    while len(grid) < GRID and len(finer := _halved(widest, grid)) > len(grid):
        grid = finer
    numbers = tuple(dict.fromkeys([tried[0], *_halved(widest, sorted({*grid, *tried}))]))
    return Parameter(name, widest, numbers, tuple(np.log(numbers)) if widest.log else numbers, smooth=not widest.step)


def _halved(distribution: Range, values: Sequence[float]) -> list[float]:
    return sorted({*values, *(_between(distribution, low, high) for low, high in pairwise(values))})


def _between(distribution: Range, low: float, high: float) -> float:
    middle = float(low * high) ** 0.5 if distribution.log else (low + high) / 2
    if step := distribution.step:
        return min(distribution.low + step * round((middle - distribution.low) / step), distribution.high)
    return middle
