"""What a search or a front is after: objectives, limits and the mix of operations."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dse.errors import InputError, suggest
from dse.space.limits import Limit, check_satisfiable, deadlines, metric_named, parse_limit
from dse.space.power import COLD_LATENCY, ENERGY, LINES_TO_ADD
from dse.space.space import LOAD, Space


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
            objectives = space.objective or _usual_objectives(space)
        names = [metric_named(space, "--objective", text) for text in re.split(r"[,;\s]+", objectives) if text]
        if not names:
            raise InputError(f"--objective is empty; {suggest('', space.metrics)}")
        if maximised := [name for name in names if space.metric(name).is_maximised]:
            raise InputError(f"--objective: objectives are minimised, so give {ENERGY} for the longest {maximised[0]}")
        parsed = [parse_limit(space, part) for text in limits for part in re.split(r",(?=\s*[A-Za-z])", text)]
        check_satisfiable(parsed)
        if any(space.metric(name).is_estimate for name in names):  # A clock must not save energy by being late.
            implied = list(deadlines(space))
            parsed = [*(limit for limit in parsed if limit not in implied), *implied]
        return cls(tuple(dict.fromkeys(names)), tuple(parsed), _mix(space, mix))

    @property
    def metrics(self) -> tuple[str, ...]:
        """Every metric that the goal names."""
        return tuple(dict.fromkeys([*self.objectives, *(each.metric for each in self.limits if not each.is_implied)]))

    @property
    def needed(self) -> tuple[str, ...]:
        """Those, and the two that give the clock for a limit in time."""
        has_times = any(limit.in_microseconds for limit in self.limits)
        return tuple(dict.fromkeys([*self.metrics, *("cycles", "latency") * has_times]))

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
        return sum(limit.excess(value) for limit in self.limits if (value := limit.reading(metrics)) is not None)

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


def _usual_objectives(space: Space) -> str:
    """An operation without a rate is no part of the load, so beside those it is an objective of its own."""
    if rates := space.run.rates:
        others = [name for name, operation in space.run.operations.items() if operation.weight and name not in rates]
        return ",".join([LOAD, *others])
    return "latency,ram" if space.clock is not None else "cycles,ram"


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
