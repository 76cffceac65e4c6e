"""The definition of every metric. One more entry here gives goals, fronts, reports and exports a new one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from weakref import finalize

from dse.space import energy
from dse.space.candidate import PLACEMENTS
from dse.space.metric import Certainty, Formula, Metric, Need, Statistic
from dse.space.power import BATTERY_DAYS, COLD_LATENCY, ENERGY
from dse.space.readings import Mix, Readings, means_of
from dse.space.space import DTCM_BYTES, LOAD, Space, matches

_COLD = "from empty caches and predictor"
_BY_SPACE: dict[int, dict[str, Metric]] = {}
"""By the id of a living space, which has no hash."""


def _weighted(space: Space, mix: Mix, run: Readings) -> dict[str, float]:
    """Empty unless the run has every operation of the mix."""
    means = means_of(run, space.run.rates)
    return {name: weight * means[name] for name, weight in mix.items()} if mix.keys() <= means.keys() else {}


def _cycles(space: Space, mix: Mix, run: Readings) -> float | None:
    return sum(cycles.values()) if (cycles := _weighted(space, mix, run)) else None


def _latency(space: Space, mix: Mix, run: Readings) -> float | None:
    return run.milliseconds(cycles) if (cycles := _weighted(space, mix, run)) else None


def _load(space: Space, mix: Mix, run: Readings) -> float | None:
    each_second = _latency(space, {name: mix[name] for name in space.run.rates if name in mix}, run)
    return each_second and each_second / 1000 * 100


def _cold_latency(space: Space, mix: Mix, run: Readings) -> float | None:
    if not mix.keys() <= run.cold.keys():
        return None
    means = means_of(run, space.run.rates, cold=True)
    return run.milliseconds({name: weight * means[name] for name, weight in mix.items()})


def _stack_of_calls(mix: Mix, run: Readings) -> float | None:
    """None unless every operation of the mix reports its own."""
    stacks = [stack for name in mix if name in run.operations and (stack := run.operations[name].stack) is not None]
    return max(stacks) if len(stacks) == len(mix) else None


def _stack(space: Space, mix: Mix, run: Readings) -> float | None:
    stack = _stack_of_calls(mix, run)
    return run.figures.get("stack") if stack is None else stack


def _device_ram(space: Space, mix: Mix, run: Readings) -> float | None:
    used, stack = _symbols_of(space, mix), _stack_of_calls(mix, run)
    if stack is None or not (run.buffers if used else "ram" in run.figures):
        return run.figures.get("device_ram")
    # A firmware that prints its own heap may have it among its variables.
    peaks = stack + (0 if "heap" in space.run.metrics else run.figures.get("heap", 0))
    if not used:
        return run.figures["ram"] + peaks
    return sum(size for name, size in run.buffers.items() if matches(name.partition(".")[0], used)) + peaks


def _symbols_of(space: Space, mix: Mix) -> list[str]:
    return [*space.memory.library, *(glob for name in mix for glob in space.run.operations[name].symbols)]


def _statistic(operation: str, statistic: str, space: Space, mix: Mix, run: Readings) -> float | None:
    value: float | None = getattr(run.operations.get(operation), statistic, None)
    return value


def _own_clock(operation: str, space: Space, mix: Mix, run: Readings) -> float | None:
    milliseconds = run.milliseconds({operation: 1000}) if run.clocks else None
    return 1 / milliseconds if milliseconds else None


def _cold_mean(operation: str, space: Space, mix: Mix, run: Readings) -> float | None:
    return run.cold.get(operation)


def _timing(name: str, meaning: str, formula: Formula, needs: Need = Need.RUN, operation: str | None = None) -> Metric:
    unit = "ms" if Need.CLOCK in needs else "cycles"
    return Metric(name, unit, meaning, Certainty.NOISY, Need.RUN | needs, formula, operation)


def _size(name: str, meaning: str) -> Metric:
    return Metric(name, "bytes", meaning, needs=Need.NOTHING)


def _of_calls(operation: str, statistic: Statistic, meaning: str, needs: Need = Need.RUN) -> Metric:
    metric = _timing(f"{operation}_{statistic}", meaning, partial(_statistic, operation, statistic), needs, operation)
    return replace(metric, statistic=statistic)


def _of_single_calls(space: Space) -> Iterator[Metric]:
    """A space's own figures may have these names."""
    for name, operation in space.run.operations.items():
        if not operation.is_summary:
            yield _of_calls(name, "p99", f"the cycles within which 99 % of the calls of {name} end")
        if operation.function:
            yield _of_calls(name, "own", f"the mean cycles of {name} without sleep, handlers and other tasks")
            meaning = f"the most cycles seen from raising the interrupt to the return of {name}"
            yield _of_calls(name, "response", meaning, Need.SIMULATOR)
        clock = Metric(f"{name}_mhz", "MHz", "its mean clock", formula=partial(_own_clock, name), operation=name)
        yield replace(clock, is_offered=False)


def definitions(space: Space) -> Iterator[Metric]:
    """In the order of a table's columns."""
    operations, power = space.run.operations, space.power
    for name in operations:
        yield _timing(name, "the mean cycles of a call", partial(_statistic, name, "mean"), operation=name)
    yield _timing("cycles", "the count of core cycles for {mix}", _cycles)
    yield _timing("latency", "the time for {mix}", _latency, Need.CLOCK)
    if space.run.rates:
        meaning = "the share of the core's time that the operations take at their rates"
        yield replace(_timing(LOAD, meaning, _load, Need.CLOCK), unit="%")

    watched = Need.RUN | Need.SIMULATOR
    stack_needs = Need.RUN if any(operation.reports("stack") for operation in operations.values()) else watched
    has_library = bool(space.memory.library)

    def product_ram(mix: Mix) -> str:
        only_own = has_library or any(operations[name].symbols for name in mix)
        data = "the data that the operations use (not the benchmark's own)" if only_own else "ram"
        return f"the RAM that a product needs: {data}, plus the stack and any heap"

    yield Metric("stack", "bytes", "the peak use of the stack during the run", needs=stack_needs, formula=_stack)
    yield Metric("device_ram", "bytes", product_ram, needs=stack_needs, formula=_device_ram)
    yield _size("ram", "static data (.data and .bss), which leaves out the stack")
    yield _size("aux", "the part of ram that holds auxiliary state, such as a cache")
    yield _size("flash", "the size of the image in flash")
    yield _size("itcm_bytes", "the code that runs from ITCM, the core's fast code memory")
    in_dtcm = _size(DTCM_BYTES, "the variables and constants that are placed in DTCM, the core's fast data memory")
    yield replace(in_dtcm, is_offered=space.places_data)
    for slot in space.slots.values():
        if slot.name not in PLACEMENTS:
            yield _size(slot.metric, f"the {slot.holds} that is placed in {slot.title}")
    yield Metric("heap", "bytes", "the peak use of the heap", needs=watched)

    for name, operation in operations.items():
        slowest = _of_calls(name, "max", f"the cycles of the slowest call of {name} that was seen, which is no bound")
        yield replace(slowest, is_offered=operation.reports("max"))
    for name in operations:
        meaning = f"the mean cycles of {name} {_COLD}"
        yield _timing(f"{name}_cold", meaning, partial(_cold_mean, name), Need.COLD_RUN, name)
    yield _timing(COLD_LATENCY, f"the time for {{mix}}, each call {_COLD}", _cold_latency, Need.CLOCK | Need.COLD_RUN)

    needs = Need.RUN | Need.CLOCK | (Need.COLD_RUN if power.cold else Need.NOTHING)
    estimate = partial(Metric, certainty=Certainty.ESTIMATED, needs=needs)
    period = f" and the sleep that fills {power.period_ms:,g} ms" if power.period_ms else ""
    period = period or (" in one second, with the idle time" if space.run.rates else "")
    yield estimate(ENERGY, "uJ", f"an estimate for {{mix}}{period}", formula=energy.microjoules)
    life = estimate(BATTERY_DAYS, "days", "how long the battery would last", formula=energy.battery_days)
    yield replace(life, is_maximised=True, is_offered=bool(power.battery_mah))


def metrics_in(space: Space) -> dict[str, Metric]:
    """By name. A stack or heap that the firmware prints takes the place of the simulator's."""
    if id(space) not in _BY_SPACE:
        found: dict[str, Metric] = {}
        for metric in (*definitions(space), *_of_single_calls(space)):
            found.setdefault(metric.name, metric)
        for name, printed in space.run.metrics.items():
            formula = _stack if name == "stack" else None
            found[name] = Metric(name, printed.unit, "a figure that the firmware prints", formula=formula)
        _BY_SPACE[id(space)] = found
        finalize(space, _BY_SPACE.pop, id(space), None)
    return _BY_SPACE[id(space)]
