"""One simulated run of an image, kept so that it can be timed again under other layouts."""

from collections.abc import Collection
from dataclasses import dataclass

from dse.build.builder import Builder
from dse.build.image import Image
from dse.space.candidate import Candidate
from dse.targets.excerpts import MAX_ROUNDS
from dse.targets.measurement import Setup
from dse.targets.recorded import RecordedRun, record_run
from dse.targets.run import describe


@dataclass(frozen=True)
class Recording:
    image: Image
    run: RecordedRun


def record(
    builder: Builder,
    candidate: Candidate,
    operations: Collection[str],
    rounds: int = MAX_ROUNDS,
    *,
    whole: bool = False,
    data: bool = False,
) -> Recording:
    """Run a candidate, and keep the part of the trace with these operations. Raises `CandidateFailure` or `DseError`.

    `rounds` is for the framed protocol. `whole` keeps every sample, where the last few would do for a search. `data`
    keeps every access, also those that cost no time where the variable now lies.
    """
    space, image = builder.space, builder.build(candidate)
    image.require_symbols()
    before = describe(space, candidate, image, Setup("sim", "sim", iterations=rounds, seed=space.run.seed), "")
    return Recording(image, record_run(space, image, before, operations, whole=whole, data=data))
