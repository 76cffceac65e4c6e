"""The last pass: the candidates that a front's figures are quoted against."""

from collections.abc import Iterable
from contextlib import suppress

from dse.build.failure import CandidateFailure
from dse.placement.today import review_of_today, staying_in
from dse.search.runner import Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import ITCM, Candidate
from dse.study.front import recommended
from dse.study.record import Record
from dse.targets.image_target import ImageTarget


class Reference:
    name = "reference"

    def reserve(self, state: ScenarioState) -> int:
        return state.share_of_trials(len(state.new(_needed(state))))

    def run(self, state: ScenarioState) -> Strategy[None]:
        space, start = state.space, state.start
        if state.full and not state.plan.trials:
            # The report shows the space's named settings, and the start at each clock that needs no build.
            yield from state.measure(space.placed_like(start, start.values | each) for each in space.profiles.values())
            if space.clock_knob and space.knobs[space.clock_knob].runtime:
                yield from state.measure((state.at_clock(start, mhz) for mhz in state.clocks), limits=())
        while state.room > 0 and (due := state.new([*_needed(state), *_plain(state, state.front)])):
            yield from state.measure(due, limits=())


def _needed(state: ScenarioState) -> list[Candidate]:
    """Changes are quoted against the start at the same clock, and the pick's overlay against none."""
    if not (pick := recommended(state.space, state.records, state.goal, state.target.resolution)):
        return []
    knob = state.space.clock_knob
    starts = (
        [state.at_clock(state.start, point.candidate.values[knob]) for point in (*state.front, pick)] if knob else []
    )
    return [*starts, *_plain(state, [pick])]


def _plain(state: ScenarioState, points: Iterable[Record]) -> list[Candidate]:
    """None if some code must stay in ITCM, since each would cost a build and be unsafe."""
    if isinstance(state.target, ImageTarget) and state.space.itcm.current:
        with suppress(CandidateFailure):
            if staying_in(state.space.slots[ITCM], review_of_today(state.target.builder, state.start)):
                return []
    return [point.candidate.with_placement({ITCM: ()}) for point in points]
