"""The profile of one candidate, outside any study."""

import logging
from collections.abc import Iterable

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure
from dse.errors import DseError, InputError
from dse.notes import Note
from dse.placement.data_profile import DataRow, data_rows
from dse.placement.model import LayoutModel
from dse.placement.offsets import Gains, edits
from dse.placement.profile import Row, profile_rows, sampled_rows
from dse.placement.recording import record
from dse.search.single import region_on
from dse.space.candidate import DTCM, ITCM, Candidate
from dse.space.goal import Goal
from dse.space.space import matches
from dse.targets.excerpts import MAX_ROUNDS
from dse.targets.image_target import ImageTarget
from dse.targets.sim import say_setup_flaws
from dse.targets.target import Target

_ENOUGH_SAMPLES = 100

log = logging.getLogger(__name__)


def profile_one(target: Target, settings: Iterable[str], mix: str | None) -> tuple[list[Row], list[DataRow], str]:
    """By default every operation; with a mix, those that it names. The text says what the stack would gain in DTCM."""
    if not isinstance(target, ImageTarget):
        raise InputError("a table of measurements holds no profile; use --target sim or board")
    space = target.space
    goal = Goal.parse(space, mix=mix)
    candidate = region_on(target, settings).single()
    try:
        if (samples := target.sample_pc(candidate)) is not None:
            if samples.total() < _ENOUGH_SAMPLES:
                log.warning("only %d samples, so the shares are rough; make the run longer", samples.total())
            return sampled_rows(target.builder.build(candidate), samples), [], ""
        operations = goal.mix if mix else dict.fromkeys(space.run.operations, 1.0)
        say_setup_flaws(target.builder, candidate)
        rounds = min(target.setup.iterations or 1, MAX_ROUNDS)
        recording = record(target.builder, candidate, operations, rounds, whole=True, data=True)
        if candidate.itcm:
            log.info("%s", _gain_of_overlay(target.builder, candidate, goal))
    except CandidateFailure as failure:
        raise DseError(str(failure)) from None
    timed = {name: goal.mix[name] for name in operations if name in goal.mix}
    model, slot = LayoutModel(space, recording, timed), space.slots[DTCM]
    data = data_rows(model, recording.run, operations, model.held_back(slot))
    return profile_rows(recording, operations), data, str(model.stack_gain({}, slot) or "")


def _gain_of_overlay(builder: Builder, candidate: Candidate, goal: Goal) -> Note:
    space = builder.space
    model = LayoutModel(space, record(builder, space.placed(candidate, {ITCM: ()}), goal.mix), goal.mix)
    globs = space.overlay_globs(candidate.itcm)
    overlay = {ITCM: tuple(name for name in model.items(space.slots[ITCM]) if matches(name, globs))}
    return Gains.of(model, overlay, {}, edits(model)).note([ITCM])
