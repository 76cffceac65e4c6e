"""Measuring candidates into a study: once each, stored as they arrive."""

from collections.abc import Callable, Iterable, Mapping

from dse.space.candidate import Candidate
from dse.study.record import Record
from dse.study.study import Study
from dse.targets.target import Target

Progress = Callable[[int, int | None], None]
"""Told how many candidates are done, and of how many if that is known."""


def silent(done: int, total: int | None) -> None:
    """The `Progress` that shows nothing."""


def measure_missing(
    study: Study,
    target: Target,
    candidates: Iterable[Candidate],
    mix: Mapping[str, float],
    progress: Progress = silent,
) -> dict[Candidate, Record]:
    """The record of each candidate, measuring only those that the study lacks."""
    wanted, kind = dict.fromkeys(candidates), target.setup.target
    missing = [candidate for candidate in wanted if not study.has(kind, candidate)]
    if missing:
        target.expect(len(missing))
        progress(len(wanted) - len(missing), len(wanted))
        for done, measurement in enumerate(target.measure(missing), len(wanted) - len(missing) + 1):
            study.add(measurement)
            progress(done, len(wanted))
    return {record.candidate: record for record in study.records(kind, mix) if record.candidate in wanted}
