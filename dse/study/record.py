"""All the runs of one candidate on one target, as metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from dse.build.failure import Status
from dse.notes import joined
from dse.space.candidate import ITCM, Candidate
from dse.space.energy import energy_source
from dse.space.power import ENERGY
from dse.space.space import Space
from dse.targets.measurement import Measurement


@dataclass(frozen=True)
class Record:
    id: int
    """Unique in its study."""
    candidate: Candidate
    status: Status
    detail: str
    metrics: Mapping[str, float]
    """Means over the runs. A failed candidate keeps only what its ELF gave, unless it is only unsafe."""
    spread: float
    """The slowest run's cycles over the fastest's, less 1."""
    runs: tuple[Measurement, ...]
    energy_source: str = ""
    """What its `energy` is estimated from; empty if it has no estimate."""

    @property
    def ok(self) -> bool:
        return self.status is Status.OK

    @property
    def source(self) -> str:
        return self.runs[0].setup.source

    @property
    def clock_mhz(self) -> float | None:
        return self.runs[0].clock_mhz

    @property
    def noise(self) -> float:
        """The relative difference in cycles that counts as a tie."""
        return max(self.spread, *(run.noise for run in self.runs))

    @property
    def resolution(self) -> float:
        """The timing model's error on the paths that it waited on, if that exceeds the target's resolution; else 0."""
        notes = (note for run in self.runs for note in run.notes if note.kind == "run.resolution")
        return max((note.data["resolution"] for note in notes), default=0)

    def as_built(self, space: Space) -> Candidate:
        """The candidate without the single functions that its image lacks, because they were inlined or unused."""
        run, candidate = self.runs[0], self.candidate
        # A good run's notes would have named them, and without an image nothing is known.
        if not run.image or (run.ok and not run.notes):
            return candidate
        kept = [part for part in candidate.itcm if part in space.itcm.groups or part in run.placed]
        return candidate.with_placement({ITCM: tuple(kept)})

    def to_json(self, space: Space) -> dict[str, Any]:
        first, values = self.runs[0], self.candidate.values
        placements = {name: list(part) for name, part in space.placements(self.candidate).items()}
        return {
            "id": self.id,
            "status": str(self.status),
            **({"detail": self.detail} if self.detail else {}),
            "source": self.source,
            "knobs": {**{name: values[name] for name in space.knobs}, **placements},
            **({"files": {each.name: each.summary() for each in files}} if (files := self.candidate.files) else {}),
            "metrics": dict(self.metrics),
            **({"energy_source": self.energy_source} if self.energy_source else {}),
            "statistics": first.to_json()["operations"] if self.ok else {},
            "runs": len(self.runs),
            "spread": self.spread,
            "rig": ", ".join(dict.fromkeys(run.rig for run in self.runs)),
            "toolchain": first.setup.toolchain,
            "image": first.image,
            "iterations": first.setup.iterations,
            "seed": first.setup.seed,
        }


def record_of(space: Space, mix: Mapping[str, float], number: int, runs: Sequence[Measurement]) -> Record:
    good = [metrics_of(space, mix, run) for run in runs if run.ok]
    bad = next((run for run in runs if not run.ok), None)
    if bad:
        status, detail = bad.status, bad.detail
        if good and status is not Status.UNSTABLE:
            status, detail = (
                Status.UNSTABLE,
                f"failed {len(runs) - len(good)} of {len(runs)} runs; {status}: {detail}",
            )
        return Record(number, bad.candidate, status, detail, dict(bad.figures), 0.0, tuple(runs))
    names = [name for name in good[0] if all(name in each for each in good)]
    means = good[0] if len(good) == 1 else {name: fmean(each[name] for each in good) for name in names}
    metrics = {name: _tidy(float(mean)) for name, mean in means.items()}
    cycles = [each["cycles"] for each in good if "cycles" in each]
    spread = max(cycles) / min(cycles) - 1 if cycles else 0.0
    source = energy_source(space, mix, runs[0]) if ENERGY in metrics and space.metric(ENERGY).is_estimate else ""
    status, detail = (Status.UNSAFE, joined(runs[0].hazards)) if runs[0].hazards else (Status.OK, runs[0].detail)
    return Record(number, runs[0].candidate, status, detail, metrics, spread, tuple(runs), source)


def metrics_of(space: Space, mix: Mapping[str, float], run: Measurement) -> dict[str, float]:
    """Every metric that a good run gives under this mix."""
    values = ((name, metric.of(space, mix, run)) for name, metric in space.all_metrics.items())
    return {name: value for name, value in values if value is not None}


def _tidy(value: float) -> float:
    # Nine decimals keep single cycles apart in a latency, and drop float dust.
    return int(value) if value.is_integer() else round(value, 9)
