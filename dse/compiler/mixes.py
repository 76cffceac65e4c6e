"""What each file costs under each of its flags, and the best mixes if those costs add up."""

from collections import defaultdict
from collections.abc import Collection, Mapping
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
    def __init__(self, plain: Mapping[str, Cost], cycles: float) -> None:
        """`plain` has the files under the knobs alone, and `cycles` is all that they then take, with other code."""
        self._seen = {name: {FileFlags(name, ()): [cost]} for name, cost in plain.items()}
        self._means = {FileFlags(name, ()): cost for name, cost in plain.items()}
        self._mixes: list[Mix] = [{}]
        self._totals = [self._total({})]
        self._other_cycles = cycles - self._totals[0].cycles

    def learn(self, mix: Mix, costs: Mapping[str, Cost]) -> None:
        """A file's cycles vary with what shares the caches, so the mean counts."""
        for tried in self._whole(mix):
            cost = costs.get(tried.name, _NOTHING)
            file = self._simplest(tried, cost)
            (seen := self._seen[file.name].setdefault(file, [])).append(cost)
            self._means[tried] = self._means[file] = Cost(*map(fmean, zip(*seen, strict=True)))
        self._mixes.append(mix)
        self._totals = list(map(self._total, self._mixes))

    def of(self, file: FileFlags) -> Cost | None:
        return self._means.get(file)

    def fastest(self, name: str) -> FileFlags:
        return min(self._seen[name], key=self._means.__getitem__)

    def priced(self, file: FileFlags, costs: Mapping[str, Cost]) -> FileFlags:
        """With what its flags bought in an image of these costs."""
        own, plain = costs.get(file.name, _NOTHING), self._seen[file.name][FileFlags(file.name, ())][0]
        bought = {"cycles": round(own.cycles - plain.cycles), "flash": round(own.flash - plain.flash)}
        return replace(file, bought=bought)

    def estimate(self, mix: Mix) -> tuple[int, float, float]:
        """The number of the nearest mix that was learnt from; and against that, its share of cycles and its bytes."""
        own, plain = self._total(mix), self._totals[0]

        def distance(other: Cost) -> float:
            return sum(abs(a - b) / (unit or 1) for a, b, unit in zip(own, other, plain, strict=True))

        near = min(self._totals, key=distance)
        share = (self._other_cycles + own.cycles) / (self._other_cycles + near.cycles)
        return self._totals.index(near), share, own.flash - near.flash

    def front(self, names: Collection[str], step: float) -> list[Mix]:
        """The choices for these files that no other beats, smallest first. Each is `step` cycles faster."""
        front: list[tuple[float, float, tuple[FileFlags, ...]]] = [(0, 0, ())]
        for name in names:
            options = [(self._means[file], file) for file in self._seen[name]]
            grown = [
                (flash + cost.flash, cycles + cost.cycles, (*chosen, file))
                for flash, cycles, chosen in front
                for cost, file in options
            ]
            front = []
            for point in sorted(grown, key=lambda point: point[:2]):
                if not front or point[1] < front[-1][1] - step:
                    front.append(point)
        return [{file.name: file for file in chosen} for _, _, chosen in front]

    def _simplest(self, file: FileFlags, cost: Cost) -> FileFlags:
        """Without its last flags, if they changed neither its size nor its cycles."""
        shorter = (replace(file, flags=file.flags[:count]) for count in range(len(file.flags)))
        return next((each for each in shorter if cost in self._seen[file.name].get(each, ())), file)

    def _whole(self, mix: Mix) -> list[FileFlags]:
        return [mix.get(name) or FileFlags(name, ()) for name in self._seen]

    def _total(self, mix: Mix) -> Cost:
        each = [self._means[file] for file in self._whole(mix)]
        return Cost(sum(cost.cycles for cost in each), sum(cost.flash for cost in each))
