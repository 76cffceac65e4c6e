"""What a search or a front is after: objectives, limits and the mix of operations."""

import math
import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dse.errors import InputError, suggest
from dse.space.power import BATTERY_DAYS, COLD_LATENCY, ENERGY, LINES_TO_ADD
from dse.space.space import Space

_COMPARE = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt, "==": operator.eq}
_LIMIT = re.compile(r"\s*(\w+)\s*(<=|>=|==|<|>|=)\s*(-?[\d_]*\.?\d+(?:e[+-]?\d+)?)\s*(kib)?\s*", re.IGNORECASE)
_EXAMPLES = {"uJ": '"{}<=200" for microjoules', "days": '"{}>=365"', "ms": '"{}<=5" for milliseconds'}
"""Of a limit, by its metric's unit."""


@dataclass(frozen=True)
class Limit:
    metric: str
    relation: str
    bound: float

    def allows(self, value: float) -> bool:
        return bool(_COMPARE[self.relation](value, self.bound))

    def excess(self, value: float) -> float:
        """How far a value misses the limit, relative to the bound; 0 if it is allowed."""
        return 0.0 if self.allows(value) else max(abs(value - self.bound) / max(self.bound, 1), 1e-9)

    def __str__(self) -> str:
        return f"{self.metric}{self.relation}{self.bound:.12g}"


@dataclass(frozen=True)
class Goal:
    objectives: tuple[str, ...]
    """All are minimised."""
    limits: tuple[Limit, ...]
    mix: Mapping[str, float]
    """The operations of non-zero weight."""

    @classmethod
    def parse(
        cls, space: Space, objectives: str | None = None, limits: Iterable[str] = (), mix: str | None = None
    ) -> "Goal":
        if objectives is None:
            objectives = space.objective or ("latency,ram" if space.clock is not None else "cycles,ram")
        names = [_metric(space, "--objective", text) for text in re.split(r"[,;\s]+", objectives) if text]
        if not names:
            raise InputError(f"--objective is empty; {suggest('', space.metrics)}")
        if maximised := [name for name in names if space.metric(name).is_maximised]:
            raise InputError(f"--objective: objectives are minimised, so give {ENERGY} for the longest {maximised[0]}")
        parsed = tuple(_limit(space, part) for text in limits for part in re.split(r",(?=\s*[A-Za-z])", text))
        _check_satisfiable(parsed)
        return cls(tuple(dict.fromkeys(names)), parsed, _mix(space, mix))

    @property
    def metrics(self) -> tuple[str, ...]:
        """Every metric that the goal reads."""
        return tuple(dict.fromkeys([*self.objectives, *(limit.metric for limit in self.limits)]))

    @property
    def mix_text(self) -> str:
        return ",".join(f"{name}={weight:.12g}" for name, weight in self.mix.items())

    def needs_energy(self, space: Space) -> bool:
        return any(space.metric(name).is_estimate for name in self.metrics)

    def require_currents(self, space: Space, clocks: Iterable[float] = ()) -> None:
        """Refuse a goal that reads an estimate of energy, unless there are currents for these clocks."""
        if not self.needs_energy(space):
            return
        if not space.supply.table:
            lines = LINES_TO_ADD.replace("MHZ", f"{max(clocks, default=space.device.max_mhz or 100):g}")
            raise InputError(
                f"{ENERGY} needs currents, and none are known for the {space.chip}; add yours to {space.path.name}, "
                f"or to a file for --power:\n{lines}"
            )
        if unknown := [f"{mhz:g}" for mhz in sorted(clocks) if not space.supply.currents(mhz)]:
            raise InputError(
                f"{ENERGY}: no current is known for {', '.join(unknown)} MHz; add rows to currents in [power], two for "
                "each voltage scale, or leave those clocks out with --set"
            )

    def excess(self, metrics: Mapping[str, float]) -> float:
        """How far the metrics miss the limits, of those that are known; 0 if they meet them."""
        return sum(limit.excess(metrics[limit.metric]) for limit in self.limits if limit.metric in metrics)

    def warnings(self, space: Space, *, has_aux: bool = True) -> list[str]:
        """What a reader of the front could take wrongly; or of one candidate, which may have no `aux` to fill."""
        notes = []
        if any(limit.metric == "ram" for limit in self.limits):
            other = '; limit "device_ram" to count it' if "device_ram" in space.metrics else ""
            notes.append(f'"ram" leaves out the stack{other}')
        if space.power.cold and any(limit.metric == "latency" for limit in self.limits):
            notes.append(f'"latency" is with warm caches, though [power] is cold; limit "{COLD_LATENCY}" instead')
        fillers = [name for name, operation in space.run.operations.items() if operation.fills_aux]
        if has_aux and fillers and not self.mix.keys() & fillers:
            lacks = f"neither {' nor '.join(fillers)}" if fillers[1:] else f"no {fillers[0]}"
            notes.append(f"this mix has {lacks}, so it assumes that the caches are free")
        return notes


def _metric(space: Space, option: str, text: str) -> str:
    by_lower = {metric.lower(): metric for metric in space.metrics}
    name = text.strip().lower().replace("-", "_")
    if name == BATTERY_DAYS and name not in by_lower:
        raise InputError(f'{option}: {name} needs "battery_mah", "period_ms" and "sleep_ma" in [power] or --power')
    if name not in by_lower:
        raise InputError(f'{option}: no metric "{text}" in {space.path.name}; {suggest(text, space.metrics)}')
    return by_lower[name]


def _limit(space: Space, text: str) -> Limit:
    found = _LIMIT.fullmatch(text)
    if not found:
        name = re.split(r"[<>=]", text)[0].strip().lower()
        if example := _EXAMPLES.get(space.metric(name).unit):
            raise InputError(f'--limit "{text}": write it like {example.format(name)}, in quotes and with no unit')
        raise InputError(f'--limit "{text}": write it like "ram<=8192" or "ram<=8KiB", in quotes')
    bound = float(found[3].replace("_", "")) * (1024 if found[4] else 1)
    if not math.isfinite(bound):
        raise InputError(f'--limit "{text}": that number is too large; leave the limit out instead')
    return Limit(_metric(space, "--limit", found[1]), "==" if found[2] == "=" else found[2], bound)


def _check_satisfiable(limits: tuple[Limit, ...]) -> None:
    for metric in {limit.metric for limit in limits}:
        own = [limit for limit in limits if limit.metric == metric]
        edges = [math.nextafter(limit.bound, to) for limit in own for to in (-math.inf, limit.bound, math.inf)]
        if not any(0 <= edge < math.inf and all(limit.allows(edge) for limit in own) for edge in edges):
            raise InputError(f"--limit: no value of {metric} can meet {' and '.join(map(str, own))}")


def _mix(space: Space, text: str | None) -> dict[str, float]:
    operations = space.run.operations
    weights = {name: operation.weight for name, operation in operations.items()} if text is None else {}
    for part in filter(str.strip, re.split("[,;]", text or "")):
        word, equals, number = (piece.strip() for piece in part.partition("="))
        name = next((known for known in operations if known.lower() == word.lower()), None)
        if name is None:
            raise InputError(f'--mix: no operation "{word}" in {space.path.name}; {suggest(word, operations)}')
        if name in weights:
            raise InputError(f"--mix names {name} twice")
        try:
            weights[name] = float(number) if equals else 1.0
        except ValueError:
            weights[name] = math.nan
        if not 0 <= weights[name] <= 1e12:
            raise InputError(f'--mix: the weight of {name} must be a number from 0 to 1e12, not "{number}"')
    if not any(weights.values()):
        raise InputError("--mix: at least one operation needs a weight above 0")
    return {name: float(weights[name]) for name in operations if weights.get(name)}
