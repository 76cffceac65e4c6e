"""The mean over several seeds, for operations whose time depends on random bytes.

The baseline is run with many seeds. All candidates then get the same few, chosen to have the mean of the many.
"""

import math
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from pydantic import TypeAdapter

from dse.build.builder import Builder
from dse.build.cache import digest
from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.notes import Note
from dse.sim.peripherals.rng import Rng
from dse.sim.timing import DEFAULT_CONSTANTS, Constants, model_version
from dse.space.candidate import Candidate
from dse.space.space import Space
from dse.targets.calls import Counts
from dse.targets.framed import Session
from dse.targets.measurement import Measurement, Timing
from dse.targets.output import read_figures
from dse.targets.run import listen, runtime_settings, with_notes
from dse.targets.sim_run import SimRun, start_simulated

PRECISION = 0.02
"""Two standard errors, as a share of the mean."""
BUDGET = 10_000_000_000
"""Instructions for all seeds of the baseline."""
MOST_SEEDS = 300
_FEW_SEEDS = 8
_OWN_BUDGET = BUDGET // 3
"""For a candidate that the few seeds do not stand for. A search may have many such."""

Draw = Mapping[str, Timing]
"""What one seed gave."""
_DRAWS = TypeAdapter(list[dict[str, Timing]])


def over_seeds(builder: Builder, run: SimRun, constants: Constants = DEFAULT_CONSTANTS) -> Measurement:
    """The run's measurement, with the means of as many seeds as its baseline needs. Raises `CandidateFailure`."""
    first = run.measurement
    own = _Runs(run.space, first.candidate, run.link.firmware.image, first.setup.iterations, first.samples, constants)
    if not _may_depend_on_seed(run) or not (many := _draws_of_baseline(builder, own)):
        return first
    numbers = _standing_for(many)
    draws = own.draws(numbers)
    usual = [many[number] for number in numbers]
    if is_unlike := max(_unexplained(draws, usual, name) for name in first.operations) > PRECISION:
        # It uses its random bytes in another way, so the few stand for nothing.
        draws = list(_affordable(own, len(many), _OWN_BUDGET))
        numbers = range(len(draws))
    operations, notes = {}, []
    for name in first.operations:
        pooled, means = _pooled([draw[name] for draw in draws]), _means(many, name)
        bias = abs(statistics.fmean(means[number] for number in numbers) / statistics.fmean(means) - 1)
        error = round(_error(_means(draws, name)) if is_unlike else _error(means) + bias, 4)
        operations[name] = replace(pooled, error=error or None)
        if error:
            notes.append(Note("run.over_seeds", name, seeds=len(numbers if is_unlike else many), error=error))
    operations = _with_slowest(operations, own, many, numbers)
    cold = {name: round(n * operations[name].mean / first.operations[name].mean, 1) for name, n in first.cold.items()}
    return with_notes(replace(first, operations=operations, cold=cold), *notes)


def _may_depend_on_seed(run: SimRun) -> bool:
    """The harness draws each round's inputs from the seed, so its rounds show it."""
    if run.space.run.protocol == "framed":
        return any((each.deviation or 0) > PRECISION * each.mean for each in run.measurement.operations.values())
    rng = run.machine.chip.first_of(Rng)
    return bool(rng and rng.was_read)


@dataclass(frozen=True)
class _Runs:
    """Of one candidate. Seeds are numbered from `run.seed`."""

    space: Space
    candidate: Candidate
    image: Image
    iterations: int | None
    counts: Counts
    constants: Constants

    def draws(self, numbers: Iterable[int]) -> list[Draw]:
        return [self.draw(number)[0] for number in numbers]

    def draw(self, number: int) -> tuple[Draw, int]:
        """With the instructions that it took."""
        run = self.space.run.model_copy(update={"seed": (self.space.run.seed + number) % 2**32})
        space = self.space.model_copy(update={"run": run})
        link = start_simulated(space, self.image, self.constants, counts=self.counts)
        # What is expected of one seed, such as a checksum, need not hold for the next.
        run = run.model_copy(update={"expect": ()})
        try:
            if run.protocol == "framed":
                session, settings = (
                    Session(link, self.image, repeatable=True),
                    runtime_settings(self.space, self.candidate),
                )
                lines = session.request("run", iterations=self.iterations, seed=run.seed, **settings)
            else:
                lines = listen(run, link).lines
            return read_figures(run, "\n".join(lines))[0] | link.calls.timings(), link.machine.instructions
        except CandidateFailure as failure:
            failure.detail = f"with seed = {run.seed} in [run], {failure.detail}"
            raise


def _draws_of_baseline(builder: Builder, own: _Runs) -> Sequence[Draw]:
    """Empty if one seed will do. They may take minutes, so they are cached."""
    with suppress(CandidateFailure):
        baseline = own.space.baseline_of(own.candidate)
        runs = replace(own, candidate=baseline, image=builder.build(baseline))
        conditions = (builder.fingerprint, own.space.run, own.iterations, own.counts, model_version(own.constants))
        key = digest("seeds", runs.image.hash, baseline, *conditions, BUDGET, MOST_SEEDS)
        path = builder.cache.get(key, ".json", lambda: _DRAWS.dump_json(list(map(dict, _enough(runs)))))
        return _DRAWS.validate_json(path.read_bytes())
    return []


def _enough(runs: _Runs) -> list[Draw]:
    draws: list[Draw] = []
    for draw in _affordable(runs, MOST_SEEDS, BUDGET):
        draws.append(draw)
        error = max(_error(_means(draws, name)) for name in draw)
        if len(draws) == _FEW_SEEDS and error * math.sqrt(len(draws)) <= PRECISION:
            return []
        if len(draws) >= _FEW_SEEDS and error <= PRECISION:
            break
    return draws if len(draws) > 1 else []


def _affordable(runs: _Runs, most: int, budget: int) -> Iterator[Draw]:
    spent = 0
    for number in range(most):
        draw, cost = runs.draw(number)
        yield draw
        if (spent := spent + cost) + cost > budget and number:
            return


def _standing_for(many: Sequence[Draw]) -> Sequence[int]:
    """One seed from each stratum of the operation that varies most, such that all means are kept best."""
    means = {name: _means(many, name) for name in many[0]}
    order = sorted(range(len(many)), key=max(means.values(), key=_error).__getitem__)
    count = min(_FEW_SEEDS, len(many))
    strata = [order[len(order) * index // count : len(order) * (index + 1) // count] for index in range(count)]
    shares = [[own[number] / statistics.fmean(own) for number in range(len(many))] for own in means.values()]

    def bias(numbers: list[int]) -> float:
        return sum(abs(statistics.fmean(own[number] for number in numbers) - 1) for own in shares)

    chosen = [stratum[len(stratum) // 2] for stratum in strata]
    for _, index in product(range(2), reversed(range(count))):
        chosen = min(([*chosen[:index], number, *chosen[index + 1 :]] for number in strata[index]), key=bias)
    return sorted(chosen)


def _with_slowest(operations: Draw, own: _Runs, many: Sequence[Draw], numbers: Sequence[int]) -> dict[str, Timing]:
    """The seed with the baseline's slowest call counts towards every maximum, though towards no mean."""
    varying = max(operations, key=lambda name: operations[name].error or 0)
    slowest = max(range(len(many)), key=lambda number: many[number][varying].max or 0)
    if slowest in numbers:
        return dict(operations)
    (draw,) = own.draws([slowest])
    both = {name: _pooled([timing, draw[name]]) for name, timing in operations.items()}
    return {
        name: replace(timing, max=both[name].max, stack=both[name].stack, calls=both[name].calls)
        for name, timing in operations.items()
    }


def _means(draws: Sequence[Draw], operation: str) -> list[float]:
    return [draw[operation].mean for draw in draws]


def _unexplained(draws: Sequence[Draw], of_baseline: Sequence[Draw], operation: str) -> float:
    """The error of their mean that is left by a straight line through the baseline's figures for the same seeds.

    A line and no ratio, since another implementation may spend more on each rejection and no more on the rest.
    """
    own, usual = _means(draws, operation), _means(of_baseline, operation)
    slope = statistics.linear_regression(usual, own).slope if len(set(usual)) > 2 else 0
    centre = statistics.fmean(usual)
    return _error([mean - slope * (other - centre) for mean, other in zip(own, usual, strict=True)])


def _error(values: Sequence[float]) -> float:
    """Two standard errors of their mean, as a share of it."""
    return 2 * statistics.stdev(values) / math.sqrt(len(values)) / statistics.fmean(values) if values[1:] else math.inf


def _pooled(timings: Sequence[Timing]) -> Timing:
    def each(statistic: str) -> list[float]:
        return [value for timing in timings if (value := getattr(timing, statistic)) is not None]

    within = [deviation**2 for deviation in each("deviation")]
    return Timing(
        statistics.fmean(each("mean")),
        min(each("min"), default=None),
        statistics.median(medians) if (medians := each("median")) else None,
        max(each("max"), default=None),
        math.sqrt(statistics.fmean(within) + statistics.pvariance(each("mean"))) if within else None,
        max(each("stack"), default=None),
        calls=round(sum(each("calls"))) or None,
        p99=max(each("p99"), default=None),
        own=statistics.fmean(own) if (own := each("own")) else None,
        response=max(each("response"), default=None),
    )
