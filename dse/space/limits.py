"""Limits on metrics, as `--limit` takes them."""

import math
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from dse.errors import InputError, suggest
from dse.space.power import BATTERY_DAYS
from dse.space.space import LOAD, Space

_COMPARE = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt, "==": operator.eq}
_LIMIT = re.compile(r"\s*(\w+)\s*(<=|>=|==|<|>|=)\s*(-?[\d_]*\.?\d+(?:e[+-]?\d+)?)\s*([^\W\d]*|%)\s*", re.IGNORECASE)
_MICROSECONDS = {"ns": 1e-3, "us": 1, "\N{GREEK SMALL LETTER MU}s": 1, "ms": 1e3, "s": 1e6}
_UNITS: dict[str, Mapping[str, float]] = {
    "bytes": {"kib": 1024},
    "ms": {unit: factor / 1000 for unit, factor in _MICROSECONDS.items()},
    "cycles": {"cycles": 1},
    "%": {"%": 1},
}
"""By a metric's own unit: the others in which its bound may be written."""
_EXAMPLES = {
    "uJ": '"{0}<=200" for microjoules, with no unit',
    "days": '"{0}>=365", with no unit',
    "ms": '"{0}<=5ms"',
    "cycles": '"{0}<=2000" or "{0}<=5us"',
    "%": '"{0}<=70%"',
}


@dataclass(frozen=True)
class Limit:
    metric: str
    relation: str
    bound: float
    in_microseconds: bool = False
    """The metric counts the cycles of an operation, and the bound is a time."""
    operation: str = ""
    is_implied: bool = field(default=False, compare=False)
    """It follows from a rate, and holds wherever its metric is known."""

    def reading(self, metrics: Mapping[str, float]) -> float | None:
        """In the bound's unit; None if these metrics do not give it."""
        if (value := metrics.get(self.metric)) is None or not self.in_microseconds:
            return value
        return round(value * self.scale(metrics), 6) if metrics.get("latency") else None

    def scale(self, metrics: Mapping[str, float]) -> float:
        """From the metric's unit to the bound's."""
        if not self.in_microseconds:
            return 1
        return 1 / (metrics.get(f"{self.operation}_mhz") or metrics["cycles"] / metrics["latency"] / 1000)

    def allows(self, value: float) -> bool:
        return bool(_COMPARE[self.relation](value, self.bound))

    def excess(self, value: float) -> float:
        """How far a value misses the limit, relative to the bound; 0 if it is allowed."""
        return 0.0 if self.allows(value) else max(abs(value - self.bound) / max(self.bound, 1), 1e-9)

    def __str__(self) -> str:
        return f"{self.metric}{self.relation}{self.bound:.12g}{'us' * self.in_microseconds}"


def metric_named(space: Space, option: str, text: str) -> str:
    by_lower = {metric.lower(): metric for metric in space.metrics}
    name = text.strip().lower().replace("-", "_")
    if name in by_lower:
        return by_lower[name]
    if name == BATTERY_DAYS:
        raise InputError(f'{option}: {name} needs "battery_mah", "period_ms" and "sleep_ma" in [power] or --power')
    if name == LOAD:
        raise InputError(f'{option}: {name} needs the "rate" of an operation in {space.path.name}, in calls a second')
    raise InputError(f'{option}: no metric "{text}" in {space.path.name}; {suggest(text, space.metrics)}')


def parse_limit(space: Space, text: str) -> Limit:
    if not (found := _LIMIT.fullmatch(text)):
        raise _misspelt(space, text)
    metric, relation = space.metric(metric_named(space, "--limit", found[1])), "==" if found[2] == "=" else found[2]
    number, unit = float(found[3].replace("_", "")), found[4].casefold()
    if not math.isfinite(number):
        raise InputError(f'--limit "{text}": that number is too large; leave the limit out instead')
    if metric.counts_cycles and unit in _MICROSECONDS:
        if not metric.operation:
            return Limit("latency", relation, _tidy(number * _UNITS["ms"][unit]))
        return Limit(metric.name, relation, _tidy(number * _MICROSECONDS[unit]), True, metric.operation)
    factors = {"": 1, **_UNITS.get(metric.unit if metric.formula or metric.is_size else "bytes", {})}
    if unit not in factors:
        raise _misspelt(space, text)
    return Limit(metric.name, relation, _tidy(number * factors[unit]))


def deadlines(space: Space) -> Iterator[Limit]:
    """Each call must end before the next is due, and all must fit the core together."""
    for name, rate in space.run.rates.items():
        for metric in filter(space.metrics.__contains__, (f"{name}_max", f"{name}_response")):
            yield Limit(metric, "<=", float(f"{1e6 / rate:.6g}"), True, name, is_implied=True)
    if space.run.rates:
        yield Limit(LOAD, "<=", 100, is_implied=True)


def check_satisfiable(limits: Sequence[Limit]) -> None:
    for metric, unit in {(limit.metric, limit.in_microseconds) for limit in limits}:
        own = [limit for limit in limits if (limit.metric, limit.in_microseconds) == (metric, unit)]
        edges = [math.nextafter(limit.bound, to) for limit in own for to in (-math.inf, limit.bound, math.inf)]
        if not any(0 <= edge < math.inf and all(limit.allows(edge) for limit in own) for edge in edges):
            raise InputError(f"--limit: no value of {metric} can meet {' and '.join(map(str, own))}")


def _misspelt(space: Space, text: str) -> InputError:
    name = re.split(r"[<>=]", text)[0].strip().lower()
    example = _EXAMPLES.get(space.metric(name).unit, '"ram<=8192" or "ram<=8KiB"')
    return InputError(f'--limit "{text}": write it like {example.format(name)}, in quotes')


def _tidy(bound: float) -> float:
    """As it is printed, so that a stored limit reads back the same."""
    return float(f"{bound:.12g}")
