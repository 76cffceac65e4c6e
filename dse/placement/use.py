"""Where one candidate's time goes, and what lies in its fast memories."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from dse.build.image import Image
from dse.build.lookup import without_overlaps
from dse.placement.model import HEAP, STACK
from dse.placement.profile import ELSEWHERE, functions_of
from dse.placement.recording import Recording
from dse.sim.timing.events import EventLog
from dse.sim.timing.library import EventKind
from dse.sim.timing.trace import Retimer, Trace
from dse.sim.usage import Usage
from dse.space.chip_parts import Area
from dse.targets.recorded import weighted_profile

OTHERS, UNNAMED, VENEERS = "(others)", "(padding, or reserved)", "(veneers)"
_MOST_NAMED = 24
Ranges = Sequence[tuple[int, int]]


def time_by_function(
    recording: Recording, means: Mapping[str, float]
) -> dict[str, dict[str, tuple[float, float, float]]]:
    """For each operation, scaled to its mean: the cycles of work, of waiting for code, and of waiting for data.

    The waits are what is saved if no data takes time, and then if all code runs from ITCM.
    """
    functions, trace = functions_of(recording.image), recording.run.trace
    ranges = [(function.address, function.size) for function in functions]
    names = [*(VENEERS if each.is_veneer else each.base_name for each in functions), ELSEWHERE]
    without_data = _without_data(trace)
    retimers = [Retimer(*_in_itcm(without_data, ranges)), Retimer(without_data, ranges), Retimer(trace, ranges)]
    found = {}
    for operation, mean in means.items():
        totals = np.array([weighted_profile(each, recording.run.shares[operation])[1] for each in retimers])
        totals = np.minimum.accumulate(totals[::-1])[::-1] * mean / totals[-1].sum()
        by_name: dict[str, np.ndarray] = {}
        for index in np.flatnonzero(totals[-1]):
            by_name[names[index]] = by_name.get(names[index], 0) + np.diff(totals[:, index], prepend=0)
        ranked = sorted(by_name, key=lambda name: -by_name[name].sum())
        rest = {OTHERS: np.sum([by_name[name] for name in ranked[_MOST_NAMED:]], 0)} if ranked[_MOST_NAMED:] else {}
        kept = {name: by_name[name] for name in ranked[:_MOST_NAMED]} | rest
        found[operation] = {
            name: (work, code, data) for name, (work, code, data) in ((n, c.round(1).tolist()) for n, c in kept.items())
        }
    return found


def contents_of(area: Area, image: Image, usage: Usage) -> dict[str, int]:
    """The bytes of all that lies there, the largest first. A stack or heap counts as far as the run used it."""
    taken = np.zeros(area.size, np.bool_)

    def take(place: range) -> int:
        own = taken[max(place.start - area.start, 0) : max(place.stop - area.start, 0)]
        new, own[:] = int(np.count_nonzero(~own)), True
        return new

    sizes = Counter[str]()
    for symbol in without_overlaps(each for each in image.symbols if each.kind != "label" and each.address in area):
        name = VENEERS if symbol.is_veneer else symbol.base_name or UNNAMED
        sizes[name] += take(range(symbol.address, symbol.address + symbol.size))
    named = dict(sizes.most_common(_MOST_NAMED))
    rest = {
        OTHERS: sizes.total() - sum(named.values()),
        STACK: sum(map(take, usage.stacks)),
        HEAP: sum(map(take, usage.heaps)),
        UNNAMED: named.pop(UNNAMED, 0) + sum(take(section.place) for section in image.sections),
    }
    return {name: size for name, size in (named | rest).items() if size}


def _without_data(trace: Trace) -> Trace:
    log = EventLog()
    for piece in trace.pieces():
        log.append(piece[(piece["kind"] != EventKind.READ) & (piece["kind"] != EventKind.WRITE)])
    return replace(trace, log=log, start=0, end=len(log))


def _in_itcm(trace: Trace, ranges: Ranges) -> tuple[Trace, Ranges]:
    """With the ranges, which are in order, packed from address 0. Each keeps its place in a doubleword."""
    starts, sizes = np.array([(0, 0), *ranges], np.int64).T
    packed = np.cumsum(np.r_[0, sizes[:-1] // 8 * 8 + 16]) + starts % 8
    log = EventLog()
    for piece in trace.pieces():
        moved, at = piece.copy(), np.searchsorted(starts, piece["value"], side="right") - 1
        offsets = piece["value"] - starts[at]
        addresses = np.where(offsets < sizes[at], packed[at] + offsets, piece["value"] % 8)
        moved["value"] = np.where(piece["kind"] == EventKind.STEP, addresses, piece["value"])
        log.append(moved)
    return replace(trace, log=log, start=0, end=len(log)), [*zip(packed[1:].tolist(), sizes[1:].tolist(), strict=True)]
