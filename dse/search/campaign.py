"""Measuring candidates into a study: once each, stored as they arrive."""

import math
import time
from collections.abc import Callable, Iterable, Mapping

from dse.space.candidate import Candidate
from dse.study.claims import BEAT_SECONDS, Claims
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


def repeat_front(
    study: Study, target: Target, front: Callable[[], Iterable[Record]], claims: Claims | None = None
) -> None:
    """Run front points again until each has the runs that the target asks for. That may change the front."""
    kind, claims = target.setup.target, claims or Claims()

    def owed(candidate: Candidate) -> int:
        return max(target.repeats - study.run_count(kind, candidate), 0)

    while due := [record.candidate for record in front() if owed(record.candidate)]:
        busy = claims.busy()
        won = claims.take([c for c in due if c not in busy], is_due=lambda c: owed(c) > 0, room=lambda _: math.inf)
        for measurement in target.measure([candidate for candidate in won for _ in range(owed(candidate))]):
            study.add(measurement)
        claims.release()
        time.sleep(0 if won else BEAT_SECONDS)
        study.refresh()
