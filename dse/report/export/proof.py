"""What `export` and `check` establish of a candidate: that its files build it, that it is safe, and that it runs."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dse.build.builder import Builder
from dse.build.exported import ExportedFiles, lacking_copies
from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.errors import DseError, InputError
from dse.notes import Note
from dse.report.export.own_build import places_of
from dse.safety.audit import audit
from dse.safety.seen import Seen
from dse.space.candidate import Candidate
from dse.space.limits import Limit
from dse.space.space import Space
from dse.space.tables import MAX_SAMPLES
from dse.study.front import Ranking
from dse.study.record import Record
from dse.targets.answers.proof import prove
from dse.targets.measurement import Setup
from dse.targets.run import describe, own_candidate
from dse.targets.sim_run import SimRun


@dataclass(frozen=True)
class Built:
    image: Image
    flaws: list[Note]
    """Of the files for flashing that the build made."""


def build_exported(builder: Builder, candidate: Candidate, folder: Path, environment: Mapping[str, str]) -> Built:
    """From an empty folder, with only this environment. Raises `CandidateFailure`."""
    files = ExportedFiles(folder, places_of(builder.space, folder), environment)
    image, products = builder.build_exported(candidate, files)
    lacking = lacking_copies(image, products)
    return Built(image, [Note("hazard.not_in_product", name, section=section) for name, section in lacking])


def hazards_of(builder: Builder, candidate: Candidate, image: Image, *, run: bool = True) -> list[Note]:
    """Against the user's own image, with all that a run of that shows."""
    space, own = builder.space, own_candidate(builder.space, candidate)
    try:
        today = builder.build(own)
    except CandidateFailure as failure:
        return [Note("hazard.no_baseline", cause=failure.detail)]
    simulated = _simulated(space, own, today) if run and today.hash != image.hash else None
    return audit(space, today, image, simulated.seen if simulated else Seen())


def long_run(builder: Builder, candidate: Candidate, image: Image) -> list[Note]:
    """What it proved, and what not. Raises `CandidateFailure`."""
    try:
        baseline = builder.build(builder.space.baseline_of(candidate))
    except CandidateFailure as failure:
        return [Note("proof.baseline_fails", cause=failure.detail)]
    return prove(builder.space, candidate, baseline, image)


def limits_kept(ranking: Ranking, record: Record) -> list[Limit]:
    """Not those on estimates, which rest on options that an export does not have."""
    limits = (limit for limit in ranking.goal.limits if not ranking.space.metric(limit.metric).is_estimate)
    return [limit for limit in limits if _holds(limit, record.metrics)]


def _holds(limit: Limit, metrics: Mapping[str, float]) -> bool:
    return (value := limit.reading(metrics)) is not None and limit.allows(value)


def with_later_peaks(record: Record, proof: Iterable[Note]) -> dict[str, float]:
    """Its metrics, raised as the long run raised them. A board's are left alone, since that run is simulated."""
    notes = (note for note in proof if note.kind == "proof.higher_peaks" and record.runs[0].setup.target == "sim")
    growth = {name: now - before for note in notes for name, (now, before) in note.data["peaks"].items()}
    return {name: value + growth.get(name, 0) for name, value in record.metrics.items()}


def require_limits(ranking: Ranking, record: Record, proof: Iterable[Note]) -> list[Note]:
    """What that proves. Raises `DseError` if the long run broke a limit that the benchmark kept."""
    limits, later = limits_kept(ranking, record), with_later_peaks(record, proof)
    if limit := next((each for each in limits if not _holds(each, later)), None):
        raise DseError(
            f"id {record.id} is not safe to ship: it breaks {limit} in a longer run, with {later[limit.metric]:,.0f} "
            f"{ranking.space.metric(limit.metric).unit} where the search saw {record.metrics[limit.metric]:,.0f}. "
            f"To let the search see more calls, set run.samples to as many as {MAX_SAMPLES:,}"
        )
    return [Note("proof.limits", names=list(map(str, limits)))] if limits else []


def set_up_of(space: Space, candidate: Candidate, image: Image) -> Note | None:
    """What the firmware had set in the chip when the benchmark ended."""
    if not (run := _simulated(space, candidate, image)):
        return None
    settings, on_alias = run.machine.chip.memory_settings, space.device.flash_alias is not None
    return Note(
        "export.set_up",
        mhz=run.measurement.clock_mhz,
        icache=settings.icache,
        dcache=settings.dcache,
        wait_states=None if settings.serial_divider and not settings.wait_states else settings.wait_states,
        art=settings.art if on_alias else None,
        prefetch=settings.prefetch if on_alias else None,
    )


def _simulated(space: Space, candidate: Candidate, image: Image) -> SimRun | None:
    """None for a chip that is not simulated, and for firmware that needs a real board."""
    with suppress(CandidateFailure, InputError):
        return SimRun(
            space, image, describe(space, candidate, image, Setup("sim", "sim", iterations=1, seed=space.run.seed), "")
        )
    return None
