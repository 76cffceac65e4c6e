"""One simulated run of an image, kept so that it can be timed again under other layouts."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dse.build.builder import Builder
from dse.build.image import Image, Symbol
from dse.errors import DseError
from dse.sim.timing.trace import Retimer
from dse.space.candidate import Candidate
from dse.targets.measurement import Setup, Timing
from dse.targets.run import describe, run_image
from dse.targets.sim import start_simulated

MAX_ROUNDS = 4
"""Of each operation. More would only slow the re-timing."""
_OVERHEAD_CYCLES = 64
"""Firmware may subtract the cost of reading the counter from what it prints."""


@dataclass(frozen=True)
class Recording:
    image: Image
    code: tuple[Symbol, ...]
    """Functions and veneers by address, one for each of the retimer's ranges."""
    retimer: Retimer
    shares: Mapping[str, NDArray[np.float64]]
    """For each operation: the weight of each span between two reads of the counter in that operation's mean."""

    def weights(self, mix: Mapping[str, float]) -> NDArray[np.float64]:
        return np.asarray(sum(weight * self.shares[name] for name, weight in mix.items()))


def record(
    builder: Builder, candidate: Candidate, operations: Mapping[str, float], rounds: int = MAX_ROUNDS
) -> Recording:
    """Run a candidate, and keep the part of the trace that holds these operations. Raises `CandidateFailure`."""
    space, image = builder.space, builder.build(candidate)
    link = start_simulated(space, image, record=True)
    before = describe(space, candidate, image, Setup("sim", "sim", iterations=rounds, seed=space.run.seed), "")
    timings = run_image(space, image, link, before, repeatable=True).operations
    trace = link.machine.timer.trace()
    times = np.cumsum(np.r_[0, trace.cycles()])
    spans = {name: _spans(name, timings[name], times) for name in operations}
    # The round before the first that counts warms the caches.
    first = max(min(start for found in spans.values() for start, _ in found) - 2 * len(operations), 0)
    last = max(end for found in spans.values() for _, end in found)
    shares = {name: np.zeros(last - first) for name in spans}
    for name, found in spans.items():
        for start, end in found:
            shares[name][start - first : end - first] += 1 / len(found)
    code = _code(image)
    return Recording(image, code, Retimer(trace.between(first, last), [(f.address, f.size) for f in code]), shares)


def _spans(name: str, timing: Timing, times: NDArray[np.int64]) -> list[tuple[int, int]]:
    """The pairs of counter reads whose difference the firmware reported for an operation."""
    low, high = timing.min or timing.mean, timing.max or timing.mean
    for slack in (0, _OVERHEAD_CYCLES, 0.02 * timing.mean):
        # An operation may have timed parts of its own, so reads need not be neighbours.
        for apart in range(1, min(len(times), 33)):
            cycles = times[apart:] - times[:-apart]
            if starts := np.flatnonzero((cycles >= low - slack) & (cycles <= high + slack)).tolist():
                return [(start, start + apart) for start in starts[-MAX_ROUNDS:]]
    raise DseError(f"cannot find {name} in the run; it must be timed as the difference of two reads of DWT CYCCNT")


def _code(image: Image) -> tuple[Symbol, ...]:
    """Without aliases and inner entry points, which would overlap."""
    code: list[Symbol] = []
    for symbol in sorted(image.symbols, key=lambda symbol: (symbol.address, -symbol.size, symbol.name)):
        if (
            symbol.kind == "function"
            and symbol.size
            and (not code or symbol.address >= code[-1].address + code[-1].size)
        ):
            code.append(symbol)
    return tuple(code)
