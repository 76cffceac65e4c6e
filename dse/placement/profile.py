"""Calls, cycles, instruction-cache misses and bytes, by function and operation."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from dse.build.image import Image, Symbol
from dse.build.lookup import without_overlaps
from dse.placement.recording import Recording
from dse.sim.timing.trace import Retimer
from dse.targets.recorded import weighted_profile

ELSEWHERE = "(outside any function)"


@dataclass(frozen=True)
class Row:
    """Means for one call of the operation. `cycles` are the function's own, without its callees'."""

    operation: str
    function: str
    bytes: int
    in_itcm: bool
    share: float
    cycles: float | None = None
    calls: float | None = None
    misses: float | None = None
    callers: tuple[str, ...] = ()
    """Of its latest call, innermost first. Only the profile of a bare image has these, and the two below."""
    waits: bool = False
    """It is a delay, or an idle loop."""
    startup_only: bool = False
    """The firmware runs on, and did not call it in the second half of the run."""


def profile_rows(recording: Recording, operations: Iterable[str]) -> list[Row]:
    functions, rows = functions_of(recording.image), []
    retimer = Retimer(recording.run.trace, [(function.address, function.size) for function in functions])
    code = [*((function.name, function.size, function.in_itcm) for function in functions), (ELSEWHERE, 0, False)]
    for operation in operations:
        calls, cycles, misses = weighted_profile(retimer, recording.run.shares[operation])
        for i in np.argsort(-cycles, kind="stable")[: np.count_nonzero(cycles)]:
            (name, size, in_itcm), share = code[i], float(cycles[i] / cycles.sum())
            rows.append(Row(operation, name, size, in_itcm, share, float(cycles[i]), float(calls[i]), float(misses[i])))
    return rows


def functions_of(image: Image) -> list[Symbol]:
    """With the veneers. One from assembly without `.size` reaches to the next symbol, or the end of its section."""
    ends = sorted({*(s.address for s in image.symbols if s.kind != "label"), *(s.place.stop for s in image.sections)})
    code = [symbol for symbol in image.symbols if symbol.kind == "function" and symbol.address < ends[-1]]
    return without_overlaps(replace(f, size=f.size or ends[bisect_right(ends, f.address)] - f.address) for f in code)


def sampled_rows(image: Image, samples: Mapping[int, int]) -> list[Row]:
    """From a board's program counter. Samples tell neither the operation, nor calls or misses."""
    counts: Counter[str] = Counter()
    for address, count in samples.items():
        counts[image.function_at(address) or ELSEWHERE] += count
    code = {symbol.name: (symbol.size, symbol.in_itcm) for symbol in image.symbols if symbol.kind == "function"}
    return [
        Row("whole run", name, *code.get(name, (0, False)), count / counts.total())
        for name, count in counts.most_common()
    ]
