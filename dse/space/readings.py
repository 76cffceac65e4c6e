"""What metrics are worked out from: the part of a measurement that this layer needs to know."""

from collections.abc import Collection, Mapping
from typing import Protocol

from dse.space.candidate import Candidate

Mix = Mapping[str, float]
"""The weight of each operation."""


class OperationReadings(Protocol):
    @property
    def mean(self) -> float: ...
    @property
    def max(self) -> float | None: ...
    @property
    def stack(self) -> float | None: ...
    @property
    def own(self) -> float | None: ...


class Readings(Protocol):
    """`dse.targets.measurement.Measurement` says what each is."""

    @property
    def candidate(self) -> Candidate: ...
    @property
    def clock_mhz(self) -> float | None: ...
    @property
    def operations(self) -> Mapping[str, OperationReadings]: ...
    @property
    def figures(self) -> Mapping[str, float]: ...
    @property
    def buffers(self) -> Mapping[str, int]: ...
    @property
    def cold(self) -> Mapping[str, float]: ...
    @property
    def states(self) -> Mapping[str, Mapping[str, float]]: ...
    @property
    def clocks(self) -> Mapping[str, Mapping[str, Mapping[str, float]]]: ...

    def milliseconds(self, cycles: Mapping[str, float]) -> float | None: ...


def means_of(run: Readings, rated: Collection[str], *, cold: bool = False) -> dict[str, float]:
    """What each operation adds to a mix. Those with a rate run side by side, so each counts only its own cycles."""
    timings = run.operations.items()
    warm = {name: each.own if name in rated and each.own is not None else each.mean for name, each in timings}
    if not cold:
        return warm
    return {name: cycles - (run.operations[name].mean - warm[name]) for name, cycles in run.cold.items()}
