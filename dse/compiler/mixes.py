"""What each file costs under each of its flags, and the best mixes if those costs add up."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from statistics import fmean

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure, Status
from dse.compiler.sources import Cost, Owners
from dse.errors import DseError
from dse.placement.profile import profile_rows
from dse.placement.recording import record
from dse.space.candidate import Candidate, FileFlags

Mix = Mapping[str, FileFlags]
"""By name. A file that is not in it, or has no flags, is as the knobs have it."""

_NOTHING = Cost(0, 0)


def costs_in(builder: Builder, candidate: Candidate, weights: Mapping[str, float]) -> tuple[dict[str, Cost], float]:
    """Of each source, from a simulated run; and all cycles, with those of libraries. Raises `CandidateFailure`."""
    builder.build(candidate)  # A fault of the machine is none of the candidate's.
    try:
        recording = record(builder, candidate, weights, whole=True)
    except DseError as error:
        raise CandidateFailure(Status.BAD_OUTPUT, str(error)) from None
    cycles = defaultdict[tuple[str, int], float](float)
    for row in profile_rows(recording, weights):
        cycles[row.function, row.bytes] += weights[row.operation] * (row.cycles or 0)
    return Owners(recording.image).costs(cycles), sum(cycles.values())


class Costs:
    def __init__(self, names: Iterable[str]) -> None:
        self._seen: dict[str, dict[FileFlags, list[Cost]]] = {name: {} for name in names}

    def learn(self, mix: Mix, costs: Mapping[str, Cost]) -> None:
        for name, seen in self._seen.items():
            seen.setdefault(mix.get(name, FileFlags(name, ())), []).append(costs.get(name, _NOTHING))

    def of(self, file: FileFlags) -> Cost:
        """The mean, since a file's cycles vary with what shares the caches."""
        return Cost(*map(fmean, zip(*self._seen[file.name][file], strict=True)))

    def total(self, mix: Mix) -> Cost:
        each = [self.of(mix.get(name, FileFlags(name, ()))) for name in self._seen]
        return Cost(sum(cost.cycles for cost in each), sum(cost.flash for cost in each))

    def fastest(self, name: str) -> FileFlags:
        return min(self._seen[name], key=self.of)

    def priced(self, file: FileFlags) -> FileFlags:
        """With what its flags bought, once that is known."""
        if file not in self._seen[file.name]:
            return file
        own, plain = self.of(file), self.of(FileFlags(file.name, ()))
        return replace(
            file, bought={"cycles": round(own.cycles - plain.cycles), "flash": round(own.flash - plain.flash)}
        )

    def front(self, names: Collection[str], step: float) -> list[tuple[Cost, Mix]]:
        """The choices for these files that no other beats, smallest first. Each is `step` cycles faster."""
        front: list[tuple[float, float, tuple[FileFlags, ...]]] = [(0, 0, ())]
        for name in names:
            options = [(self.of(file), file) for file in self._seen[name]]
            grown = [
                (flash + cost.flash, cycles + cost.cycles, (*chosen, file))
                for flash, cycles, chosen in front
                for cost, file in options
            ]
            front = []
            for point in sorted(grown, key=lambda point: point[:2]):
                if not front or point[1] < front[-1][1] - step:
                    front.append(point)
        return [(Cost(cycles, flash), {file.name: file for file in chosen}) for flash, cycles, chosen in front]
