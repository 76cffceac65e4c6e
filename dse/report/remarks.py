"""What to know about one good record before choosing it. Each function gives a sentence, or nothing."""

import math
from itertools import combinations

from dse.report.energy import energy_tie
from dse.report.words import change_text
from dse.space.space import LOAD
from dse.study.choices import repeats
from dse.study.front import Ranking, eligible
from dse.study.record import Record

MUCH_SLOWER = 1.25
"""How many times as long a slow clock or build must take to be worth a warning."""
TOO_FAST = 20
"""An operation that many times faster than the baseline's has more likely lost its work than been tuned."""
_ENOUGH_POINTS = 3


def measured_note(ranking: Ranking, record: Record) -> str:
    """What `dse measure` notes, such as a listed function that was inlined."""
    return record.detail


def slow_clock(ranking: Ranking, record: Record) -> str:
    """Fewer flash wait states save cycles, so the least cycles may take far more time."""
    knob, clock = ranking.space.clock_knob, record.clock_mhz
    if knob is None or not clock or not {"cycles", "latency"} <= record.metrics.keys():
        return ""
    if ranking.goal.needs_energy(ranking.space):  # Then a slow clock is chosen for what it saves.
        return ""
    faster = [value for value in ranking.region.choices[knob] if float(value) >= MUCH_SLOWER * clock]
    if not faster:
        return ""
    rivals = [rival for rival in ranking.rivals(record, at_any_clock=True) if rival.clock_mhz in faster]
    best = min(rivals, key=lambda rival: rival.metrics["latency"], default=record)
    if (times := record.metrics["latency"] / best.metrics["latency"]) < MUCH_SLOWER:
        same = (record.candidate.with_values(record.candidate.values | {knob: value}) for value in faster)
        if any(candidate in ranking.good for candidate in same):
            return ""
        top = max(map(float, faster))
        return (
            f"it runs at {clock:g} MHz and was not tried much faster, so it may take "
            f"up to {top / clock:.1f} times as long as at {top:g} MHz"
        )
    saved = 1 - record.metrics[ranking.speed] / best.metrics[ranking.speed]
    is_saving = saved > 0 and ranking.space.metric(ranking.speed).counts_cycles
    bought = f"to save {saved:.2%} of the cycles" if is_saving else "and saves no cycles"
    return f"at {clock:g} MHz it takes {times:.1f} times as long as at {best.clock_mhz:g} MHz (id {best.id}), {bought}"


def slow_build(ranking: Ranking, record: Record) -> str:
    """A goal that does not count time will give up any amount of it."""
    baseline = None if any(map(ranking.space.is_timing, ranking.goal.metrics)) else ranking.baseline(record)
    was, now = baseline and baseline.metrics.get("cycles"), record.metrics.get("cycles")
    return f"it takes {now / was:.1f} times as long as the baseline" if was and now and now >= MUCH_SLOWER * was else ""


def lost_work(ranking: Ranking, record: Record) -> str:
    baseline = ranking.baseline(record)
    for name in ranking.space.run.operations if baseline else ():
        was, now = baseline and baseline.metrics.get(name), record.metrics.get(name)
        if was and now and was > TOO_FAST * now:
            return (
                f"{name} is {was / now:,.0f} times faster than the baseline; check that the compiler did not "
                "drop the work, or move it out of the timed stretch"
            )
    return ""


def worse_worst_case(ranking: Ranking, record: Record) -> str:
    if not (names := ranking.worsened(record)) or not (baseline := ranking.baseline(record)):
        return ""
    prices = [
        f"{name} is {record.metrics[name]:,.0f} cycles, {change_text(record.metrics[name], baseline.metrics[name])}"
        for name in names
    ]
    outcome = "and no point within the limits avoids that" if ranking.is_pick(record) else "so it is not the pick"
    return f"it is slower than the baseline at worst ({'; '.join(prices)}), {outcome}"


def slowest_clock(ranking: Ranking, record: Record) -> str:
    """At a slower clock a call takes longer, and is interrupted more often too."""
    space, metrics = ranking.space, record.metrics
    if not (space.run.rates and ranking.is_pick(record) and ranking.goal.needs_energy(space) and record.clock_mhz):
        return ""
    shares = [metrics.get(LOAD, 0) / 100]
    for limit in (each for each in ranking.goal.limits if "<" in each.relation and each.bound):
        used = (limit.reading(metrics) or 0) / limit.bound
        if limit.metric == LOAD:
            shares.append(used)
        elif limit.in_microseconds:
            own = metrics.get(f"{limit.operation}_own", metrics[limit.operation]) / metrics[limit.operation]
            shares.append(used * own + 1 - own)
    mhz = math.ceil(max(shares) * record.clock_mhz)
    return f"the slowest clock that keeps every deadline is {mhz} MHz, estimated from its run at {record.clock_mhz:g}"


REMARKS = (lost_work, worse_worst_case, slowest_clock, slow_clock, energy_tie, slow_build, measured_note)


def remarks_on(ranking: Ranking, record: Record) -> list[str]:
    return [text for remark in REMARKS if record.ok and (text := remark(ranking, record))]


def run_warnings(ranking: Ranking) -> list[str]:
    """What the target warned of while measuring, such as a cache that is off. Each says where it was first seen."""
    found: dict[tuple[str, str], str] = {}
    for record in ranking.known:
        for note in record.runs[0].warnings:
            # A resumed search warns again, with the figures of another candidate.
            found.setdefault((note.kind, note.subject), f"{note} (seen in id {record.id})")
    return list(found.values())


def goal_notes(ranking: Ranking) -> list[str]:
    notes = [
        f"the objective {other} only repeats {one} here: both put the points in the same order"
        for one, other in combinations(ranking.goal.objectives, 2)
        if _only_repeats(ranking, one, other)
    ]
    if forbidden := len(ranking.records) - sum(map(len, ranking.allowed.values())):
        notes.append(f"the restrictions in {ranking.space.path.name} now forbid {forbidden:,} of those tried")
    return notes


def _only_repeats(ranking: Ranking, one: str, other: str) -> bool:
    """A front of one or two points shows no order, so then all that met the goal are compared."""
    groups = [
        front if len(front) >= _ENOUGH_POINTS else eligible(ranking.allowed[scenario], ranking.goal)
        for scenario, front in ranking.fronts.items()
    ]
    varies = any(len({record.metrics[other] for record in group}) >= _ENOUGH_POINTS for group in groups)
    return varies and all(repeats(group, one, other, ranking.setup.resolution) for group in groups)
