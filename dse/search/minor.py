"""Choosing the *minor* values: those that change time by little and sizes not at all, as many compiler flags do.

In flash, the luck of a layout hides what they do. So they are judged with functions placed in ITCM, by re-timing.
"""

import math
from collections.abc import Callable, Iterable, Sequence

from dse.placement.recording import MAX_ROUNDS
from dse.placement.retimed import SHARED_SLACK
from dse.search.changes import Changes
from dse.search.runner import Strategy
from dse.search.scenario import ScenarioState
from dse.space.candidate import Candidate
from dse.study.record import Record

ROUGH = 0.003
"""What counts as a gain or a loss before functions are placed. Less is mostly luck, which overlays undo."""

Retime = Callable[[Iterable[Candidate], int], Strategy[dict[Candidate, float]]]
"""The cycles that each may reach with an overlay, over so many rounds. One that cannot be re-timed is left out."""


def with_best_minor_values(state: ScenarioState, points: Sequence[Record], retime: Retime) -> Strategy[list[Record]]:
    """Each point with the minor values that are best for the first; the point itself, where those fail or cost size."""
    changes = Changes(state)
    if not (minor := changes.minor()) or state.room < 2 * len(points):
        return list(points)
    cycles = yield from retime((candidate for pair in minor.values() for candidate in pair), 1)
    shares = {key: cycles.get(having, math.inf) / cycles.get(lacking, 1) for key, (having, lacking) in minor.items()}
    best, start = points[0].candidate, state.start.values
    undoing = [(name, start[name]) for name, value in best.knobs if (name, value) in minor]
    for name, value in [*undoing, *sorted((key for key in minor if shares[key] < 1 + ROUGH), key=shares.__getitem__)]:
        if state.allows(other := changes.changed(best, {name: value})):
            cycles = yield from retime([best, other], MAX_ROUNDS)
            margin = SHARED_SLACK if value == start[name] else -SHARED_SLACK  # Of two equals, the plainer wins.
            if cycles.get(other, math.inf) < cycles.get(best, 0) * (1 + margin):
                best = other
    wanted = [changes.changed(point.candidate, {name: best.values[name] for name, _ in minor}) for point in points]
    yield from state.measure(wanted)
    known = {record.candidate: record for record in state.records}
    found = zip(points, map(known.get, wanted), strict=True)
    return [other if other and changes.is_as_small(other, point) else point for point, other in found]
