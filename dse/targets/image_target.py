"""What the simulator and the board have in common: they run images that we build."""

import logging
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dse.build.builder import Builder
from dse.build.cache import Cache
from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.build.toolchain import toolchain_for
from dse.errors import InputError
from dse.space.candidate import Candidate
from dse.space.space import Space
from dse.space.tables import MAX_ITERATIONS
from dse.targets.console import Link
from dse.targets.measurement import Measurement, Setup, Source
from dse.targets.run import build_audited, describe, failed
from dse.targets.target import Target, TargetOptions
from dse.targets.workers import Result, Workers, usable_cores

_ORDINARY_WORK = 2
"""In the builder's units: a few compiles and a link."""
_MOST_OF_A_BUILD = 0.6

log = logging.getLogger(__name__)


class ImageTarget(Target):
    def __init__(
        self,
        space: Space,
        options: TargetOptions,
        *,
        target: Source,
        source: Source,
        model: str,
        iterations: int,
    ) -> None:
        """`iterations` is the default for this kind of target."""
        if options.iterations is not None and not 1 <= options.iterations <= MAX_ITERATIONS:
            raise InputError(f"--iterations must be from 1 to {MAX_ITERATIONS:,}")
        self.space = space
        self.builder = Builder(space, toolchain_for(space, options.toolchain))
        if not space.run.checks_answers and target != "build":
            log.warning(
                '%s has no "expect" or "compare" in [run], so nothing checks that a candidate is right', space.path.name
            )
        self.pool = Workers(self.builder, options.workers)
        self.workers = self.pool.count
        # Firmware with plain output decides its own iterations and inputs.
        iterations = options.iterations or space.run.iterations or iterations
        rounds = (iterations, space.run.seed) if space.run.protocol == "framed" else (None, None)
        self.setup = Setup(target, source, model, str(self.builder.toolchain), self.builder.fingerprint, *rounds)

    @abstractmethod
    def start(self, image: Image) -> Link:
        """Load an image, reset the chip, and return its serial port."""

    def converse(self, image: Image, talk: Callable[[Link], Result]) -> Result:
        """Start an image and `talk` to it. A board starts again from reset if the rig or the line fails."""
        return talk(self.start(image))

    def sample_pc(self, candidate: Candidate) -> Counter[int] | None:
        """How often the core was found at each address; None where a recording gives the exact profile."""
        return None

    def preview(self, candidates: Sequence[Candidate]) -> Iterator[Measurement]:
        return self.pool.map(partial(_preview, self.setup), candidates)

    def cost(self, candidate: Candidate) -> float:
        """Ordinary, unless it shares little of its build with the baseline, as with other flags or LTO."""
        built = self.builder.steps(self.space.baseline_of(candidate))
        new = sum(work for step, work in self.builder.steps(candidate).items() if step not in built)
        return max(new / _ORDINARY_WORK, 1) if new > _MOST_OF_A_BUILD * sum(built.values()) else 1

    def use_cache(self, cache: Cache) -> None:
        """Build into another cache than the user's. Call it before any build."""
        self.builder = self.pool.builder = Builder(self.space, self.builder.toolchain, cache)
        self.builder.compilers = usable_cores()

    def expect(self, count: int) -> None:
        if count > 1:
            self.pool.open()

    def close(self) -> None:
        self.pool.close()
        self.builder.close()


def _preview(setup: Setup, builder: Builder, candidate: Candidate) -> Measurement:
    try:
        return describe(builder.space, candidate, build_audited(builder, candidate), setup, "")
    except CandidateFailure as failure:
        return failed(Measurement(candidate, setup, ""), failure)
