"""The default target: the real image on the simulated chip."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.errors import DseError, InputError
from dse.notes import Note
from dse.sim.notes import condensed
from dse.sim.timing import DEFAULT_CONSTANTS, Constants, model_version
from dse.space.candidate import Candidate
from dse.space.space import Space
from dse.targets.answers.reference import reference_for
from dse.targets.answers.watch import watch_behaviour
from dse.targets.calls import Counts, leaves_count_open
from dse.targets.clocks import ClocksSeen
from dse.targets.compare import Baselines, Contents
from dse.targets.image_target import ImageTarget
from dse.targets.measurement import SIMULATED_RESOLUTION, Measurement, Setup
from dse.targets.run import build_for_timing, describe, failed, listen
from dse.targets.seeds import over_seeds
from dse.targets.setup_check import Suspects, suspects_in
from dse.targets.sim_link import SimLink
from dse.targets.sim_run import SimRun, board_of, start_simulated
from dse.targets.target import TargetOptions

DEFAULT_ITERATIONS = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Result:
    measurement: Measurement
    notes: Sequence[Note] = ()
    """What a good run used that is not modelled. A failed run has that in its detail."""
    suspects: Suspects | None = None


class SimTarget(ImageTarget):
    resolution = SIMULATED_RESOLUTION

    def __init__(
        self, space: Space, options: TargetOptions | None = None, constants: Constants = DEFAULT_CONSTANTS
    ) -> None:
        space.require_simulated("--target sim")
        model, options = model_version(constants), options or TargetOptions()
        super().__init__(space, options, target="sim", source="sim", model=model, iterations=DEFAULT_ITERATIONS)
        self.constants = constants
        board_of(space)  # Refuses a bad port before any work is done.
        self._baselines = Baselines(space, counts_calls=leaves_count_open(space.run))
        self._noted: set[Note] = set()
        self._setup_checked = False

    def start(self, image: Image) -> SimLink:
        return start_simulated(self.space, image, self.constants)

    def measure(self, candidates: Sequence[Candidate]) -> Iterator[Measurement]:
        return self._baselines.measure(candidates, partial(self._measure, set(candidates)))

    def _measure(self, asked: set[Candidate], jobs: Sequence[tuple[Candidate, Contents]]) -> Iterator[Measurement]:
        # No generator itself, so that the workers start before the first result is asked for.
        counted = [(candidate, expected, self._baselines.counts_for(candidate)) for candidate, expected in jobs]
        results = self.pool.map(partial(_measure, self.setup, self.constants), counted)
        # A baseline that only serves the comparison is not what the user wants to hear about.
        return (self._noting(each) if each.measurement.candidate in asked else each.measurement for each in results)

    def _noting(self, result: _Result) -> Measurement:
        warnings = []
        if result.suspects is not None and not self._setup_checked:
            self._setup_checked = True
            log.info("%s", self.space.device.standing)
            warnings += _flaws(self.builder, self.constants, result)
        if new := [note for note in result.notes if note not in self._noted]:
            warnings.append(Note("sim.summary", notes=[note.to_json() for note in condensed(new)]))
            self._noted.update(new)
        for warning in warnings:
            log.warning("%s", warning)
        return replace(result.measurement, warnings=tuple(warnings))


def say_setup_flaws(builder: Builder, candidate: Candidate) -> None:
    """For a command that would not otherwise measure in the simulator. It says nothing if the candidate fails there."""
    if not builder.space.device.simulated:
        return
    setup = Setup("sim", "sim", iterations=1, seed=builder.space.run.seed)
    for flaw in _flaws(builder, DEFAULT_CONSTANTS, _measure(setup, DEFAULT_CONSTANTS, builder, (candidate, {}, {}))):
        log.warning("%s", flaw)


class Simulated(NamedTuple):
    """What a simulated run adds to the figures of a board."""

    unchecked_notes: Sequence[Note]
    states: Mapping[str, Mapping[str, float]]
    clocks: ClocksSeen


def simulated(builder: Builder, candidate: Candidate) -> Simulated | None:
    space = builder.space
    setup = Setup("sim", "sim", iterations=DEFAULT_ITERATIONS, seed=space.run.seed)
    try:
        image = builder.build(candidate)
        run = SimRun(space, image, describe(space, candidate, image, setup, ""))
    except (CandidateFailure, InputError):
        return None
    return Simulated(run.unchecked_notes, run.measurement.states, run.clocks)


def simulated_mhz(space: Space, image: Image) -> float | None:
    """The clock that a plain firmware sets itself. None if the simulator cannot get to the end of its benchmark."""
    with suppress(CandidateFailure):
        if space.device.simulated and space.run.protocol == "plain":
            listen(space.run, link := start_simulated(space, image))
            return link.clock_mhz
    return None


def comparable_at_end(builder: Builder, candidate: Candidate, contents: Contents) -> Contents:
    """For a board: without the variables that `misbehaviour` compares call by call."""
    space = builder.space
    reference = reference_for(builder, candidate) if space.device.simulated and len(space.run.functions) > 1 else None
    return {name: text for name, text in contents.items() if not reference or name not in reference.in_flux}


def misbehaviour(builder: Builder, candidate: Candidate) -> CandidateFailure | None:
    """For a board, which cannot show results, writes and waits. A run that needs real hardware shows nothing."""
    space, reference = builder.space, reference_for(builder, candidate)
    if not reference or not (reference.series or reference.loops):
        return None
    try:
        link = start_simulated(space, image := builder.build(candidate), counts=reference.counts)
        seen = watch_behaviour(space.run, link.machine.chip, image, thorough=False)
        listen(space.run, link)
    except CandidateFailure:
        return None
    try:
        reference.check(space, image, seen)
    except CandidateFailure as failure:
        failure.detail = f"in the simulator, {failure.detail}"
        return failure
    return None


def _flaws(builder: Builder, constants: Constants, result: _Result) -> list[Note]:
    if not result.suspects:
        return []
    # These need numpy, which is slow to import.
    from dse.targets.cures import findings
    from dse.targets.recorded import record_run

    space, known = builder.space, result.measurement
    mix = {name: operation.weight for name, operation in space.run.operations.items() if operation.weight}
    with suppress(CandidateFailure, DseError):
        run = record_run(space, builder.build(known.candidate), replace(known, compared={}), mix, constants)
        return findings(result.suspects, run, mix)
    return []


def _measure(setup: Setup, constants: Constants, builder: Builder, job: tuple[Candidate, Contents, Counts]) -> _Result:
    space, (candidate, expected, counts) = builder.space, job
    known = Measurement(candidate, setup, setup.model)
    try:
        image = build_for_timing(builder, candidate)
        known = describe(space, candidate, image, setup, setup.model)
        reference = reference_for(builder, candidate, constants, counts)
        settled = reference.at_end(expected) if reference else expected
        run = SimRun(space, image, replace(known, compared=settled, samples=counts), constants)
        if reference:
            reference.require_same_races(run.measurement.compared, expected)
            reference.check(space, image, run.behaviour)
        return _Result(
            over_seeds(builder, run, constants), list(run.machine.chip.notes), suspects_in(run.link.firmware)
        )
    except CandidateFailure as failure:
        return _Result(failed(known, failure))
