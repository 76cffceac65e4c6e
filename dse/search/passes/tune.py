"""The pass that chooses each source file's flags, with and without feedback from a simulated run."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from dse.build.failure import CandidateFailure
from dse.compiler.survey import Survey
from dse.notes import Note
from dse.placement.aim import timed_operations
from dse.search.passes.climber import Climber
from dse.search.passes.mixer import Mixer
from dse.search.runner import Strategy
from dse.search.scenario import ScenarioState
from dse.study.record import Record
from dse.targets.image_target import ImageTarget

_USUAL_TRIALS = 20
_LEVEL = re.compile(r"(-O)?[0-3sgz]|-Ofast|")

log = logging.getLogger(__name__)


class Tune:
    name = "tune"

    def reserve(self, state: ScenarioState) -> int:
        if not _is_wanted(state):
            return 0
        return state.plan.trials // 3 if state.plan.trials else _USUAL_TRIALS

    def run(self, state: ScenarioState) -> Strategy[None]:
        space = state.space
        if not _is_wanted(state) or state.room <= 0 or not (plain := _levels_of_fastest(state)):
            return
        if not (space.run.checks_answers or space.run.unchecked):
            log.warning("%s", Note("compiler.unchecked", space.path.name))
            return
        try:
            survey = _survey(state, base := _base_among(state, plain))
            if survey.fixed_share > state.precision and base is not plain[0]:  # Those files follow the knob.
                survey = _survey(state, base := plain[0])
            if not survey.sources:
                log.warning("%s", Note("compiler.unreached"))
                return
            tuner = (Climber if survey.has_lto else Mixer)(state, base, survey)
            yield from tuner.run([record for record in plain if record is not base])
        except CandidateFailure as error:
            log.warning("%s", Note("compiler.not_tuned", cause=str(error)))


def _survey(state: ScenarioState, base: Record) -> Survey:
    assert isinstance(state.target, ImageTarget)
    return Survey.of(state.target.builder, base.candidate, timed_operations(state.space, state.goal))


def _is_wanted(state: ScenarioState) -> bool:
    can_run = isinstance(state.target, ImageTarget) and state.target.setup.target != "build"
    return state.space.compiler.is_tuned and state.space.device.simulated and can_run


def _levels_of_fastest(state: ScenarioState) -> list[Record]:
    """The fastest setting of the knobs, and then those that differ from it only in the level."""
    space, goal = state.space, state.goal
    plain = {r.candidate.knobs: r for r in reversed(state.records) if r.ok and not r.candidate.files}
    others = replace(goal, limits=tuple(each for each in goal.limits if each.metric != "flash"))
    speed = state.lead if space.is_timing(state.lead) else "cycles"
    ranked = sorted(plain.values(), key=lambda record: (others.excess(record.metrics), record.metrics[speed]))
    levels = {name for name, knob in space.knobs.items() if _are_levels([str(value) for value in knob.values])}
    return [r for r in ranked if {name for name, _ in {*r.candidate.knobs} - {*ranked[0].candidate.knobs}} <= levels]


def _base_among(state: ScenarioState, records: Sequence[Record]) -> Record:
    """The one with the level that most files will keep: the smallest if flash counts, and else today's."""
    if not state.space.compiler.files:
        return records[0]
    if "flash" in state.goal.metrics:
        return min(records, key=lambda record: record.metrics["flash"])
    return min(records, key=lambda record: len({*record.candidate.knobs} - {*state.start.knobs}))


def _are_levels(values: Sequence[str]) -> bool:
    return all(map(_LEVEL.fullmatch, values)) and not "".join(values).isdigit()
