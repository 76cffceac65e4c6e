"""The pass that takes idle changes off the front's points, and gives each its best clock."""

from collections.abc import Iterator
from dataclasses import replace

from dse.search.runner import Batch, Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import ITCM, Candidate
from dse.study.front import pareto
from dse.study.record import Record, record_of


class Simplify:
    """A *change* is a knob or an ITCM group in which a candidate differs from the start."""

    name = "simplify"

    def reserve(self, state: ScenarioState) -> int:
        return state.share_of_trials(len(state.new(_other_clocks(state))))

    def run(self, state: ScenarioState) -> Strategy[None]:
        built: set[Candidate] = set()
        while due := [c for c in state.new(_other_clocks(state)) or state.new(_simpler(state)) if c not in built]:
            built.update(due)
            yield from state.measure(due)
            # With no trial left, a change that leaves the image as it is can still be taken off.
            yield Batch(state.new(due), runs=0)


def _simpler(state: ScenarioState) -> Iterator[Candidate]:
    """One change may have made another needless. Each is undone at one point; if it was idle there, then at all."""
    front, known = state.front, {record.candidate: record for record in state.records}
    yield from (point.as_built(state.space) for point in front)
    knobs = {point.candidate.knobs for point in front}
    for name in dict.fromkeys(name for point in front for name in _changes(state, point.candidate)):
        pairs = [(r, known.get(_undone(state, r.candidate, name))) for r in known.values() if r.ok]
        # A comparison counts if either side has the knobs of a point, whatever its placement.
        compared = [
            (having, without)
            for having, without in pairs
            if without and without is not having and {having.candidate.knobs, without.candidate.knobs} & knobs
        ]
        untried = state.new(_undone(state, point.candidate, name) for point in front)
        if state.full or any(_was_needless(state, *pair) for pair in compared):
            yield from untried
        elif not compared:
            yield from untried[:1]


def _changes(state: ScenarioState, candidate: Candidate) -> list[str]:
    space, start = state.space, state.start
    groups = [name for name in candidate.itcm if name in space.itcm.groups and name not in start.itcm]
    if space.dtcm.data and candidate.dtcm and candidate.dtcm != start.dtcm:
        return groups  # Data was found safe to move under these knobs alone: others may hand it to DMA.
    return [*(name for name, _ in sorted(set(candidate.knobs) - set(start.knobs)) if name != space.clock_knob), *groups]


def _undone(state: ScenarioState, candidate: Candidate, name: str) -> Candidate:
    if name not in _changes(state, candidate):
        return candidate
    if name in state.space.knobs:
        return state.space.placed_like(candidate, candidate.values | {name: state.start.values[name]})
    return state.space.placed(candidate, {ITCM: set(candidate.itcm) - {name}})


def _was_needless(state: ScenarioState, having: Record, without: Record) -> bool:
    """Whether a change did nothing at all, or only harm beyond what the luck of a layout explains."""
    if not without.ok or state.goal.excess(without.metrics):
        return False
    costs = [(having.metrics.get(name, 0), without.metrics.get(name, 0)) for name in state.goal.objectives]
    if any(own < other for own, other in costs):
        return False
    return all(own == other for own, other in costs) or any(own > other * (1 + state.precision) for own, other in costs)


def _other_clocks(state: ScenarioState) -> Iterator[Candidate]:
    """Cycles never fall as the clock rises, so the two ends and the next faster clock are enough."""
    knob, clocks = state.space.clock_knob, state.clocks
    if knob and state.goal.needs_energy(state.space):
        predicted = [each for point in state.front for each in _at_other_clocks(state, point)]
        front = [point.candidate for point in pareto(state.space, [*state.records, *predicted], state.goal)]
        yield from state.new(front) or (state.at_clock(candidate, clocks[0]) for candidate in front)
    elif knob and not any(state.space.metric(name).is_time for name in state.goal.objectives):
        for point in state.front:
            faster = clocks[clocks.index(point.candidate.values[knob]) + 1 :]
            yield from (state.at_clock(point.candidate, mhz) for mhz in [*faster[-1:], *faster[:1], clocks[0]])


def _at_other_clocks(state: ScenarioState, point: Record) -> Iterator[Record]:
    """Energy may be least at any clock. These are predictions, with the cycles of the nearest run that is no faster."""
    known = {record.candidate: record for record in state.records if record.ok}
    for mhz in state.clocks:
        point = known.get(candidate := state.at_clock(point.candidate, mhz), point)
        if state.new([candidate]):
            run = replace(point.runs[0], candidate=candidate, clock_mhz=float(mhz))
            yield record_of(state.space, state.goal.mix, point.id, [run])
