"""What a scenario's good records say of single knobs, clocks and overlays. Nothing here is modelled."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from dse.report.words import MAX_RATIO, brief
from dse.space.candidate import DTCM, FILES, ITCM, ORDER, PLACEMENTS, Candidate, Value, overlay_text
from dse.space.space import Space
from dse.study.record import Record

"""Never near zero, unlike an operation that has nothing to do without some knob."""


@dataclass(frozen=True)
class Effect:
    """What one setting changes, over the pairs of candidates that differ in nothing else."""

    knob: str
    value: Value
    """For `itcm`, one group or function that an overlay gains."""
    pairs: Sequence[tuple[Record, Record]]
    """Without the setting, and with it."""
    changes: dict[str, tuple[float, float, float]]
    """Least, median and most, by metric: relative for cycles, in bytes for sizes."""

    @property
    def setting(self) -> str:
        return f"{ITCM} +{self.value}" if self.knob == ITCM else f"{self.knob}={self.value}"


@dataclass(frozen=True)
class Group:
    """Records that are the same but for one thing."""

    name: str
    records: list[Record]


def knob_effects(space: Space, records: Sequence[Record]) -> list[Effect]:
    """For each knob value and each part of an overlay. The clock has a view of its own."""
    known = {record.candidate: record for record in records}
    pairs: dict[tuple[str, Value], list[tuple[Record, Record]]] = {}
    for record in records:
        for setting, without in _one_step_back(space, record.candidate):
            if without in known:
                pairs.setdefault(setting, []).append((known[without], record))
    return [Effect(*setting, found, _changes(space, found)) for setting, found in pairs.items()]


def clock_sweeps(space: Space, records: Sequence[Record]) -> list[Group]:
    """The builds that ran at several clocks, the most complete first."""
    if space.clock_knob is None:
        return []
    clock = space.clock_knob
    return _groups(space, ((_with(r.candidate, clock, space.knobs[clock].baseline), r) for r in records))


def overlay_trials(space: Space, records: Sequence[Record]) -> list[Group]:
    """The settings under which several overlays ran, the most complete first."""
    return _groups(space, ((record.candidate.with_placement({ITCM: ()}), record) for record in records))


def profile_of(space: Space, candidate: Candidate) -> str:
    """The name for a candidate's knobs, whatever its scenario, clock and overlay; empty if they have none."""
    free = ({*PLACEMENTS} - space.knobs.keys()) | {space.clock_knob, *space.scenarios}
    changes = {name: value for name, value in space.changes(candidate).items() if name not in free}
    for profile, values in {"baseline": {}, **space.profiles}.items():
        if changes == {n: v for n, v in values.items() if n not in free and v != space.knobs[n].baseline}:
            return profile
    return ""


def _one_step_back(space: Space, candidate: Candidate) -> Iterator[tuple[tuple[str, Value], Candidate]]:
    for name, value in space.changes(candidate).items():
        if name in space.knobs and name != space.clock_knob:
            yield (name, value), _with(candidate, name, space.knobs[name].baseline)
    for part in candidate.itcm:
        yield (ITCM, part), candidate.with_placement({ITCM: tuple(other for other in candidate.itcm if other != part)})
    if candidate.dtcm is not None:
        yield (
            (DTCM, brief(space, f"{DTCM}={overlay_text(candidate.dtcm)}").partition("=")[2]),
            candidate.with_placement({DTCM: None}),
        )
    if candidate.files:
        yield (FILES, "searched"), candidate.with_files(())
    if candidate.order:
        yield (ORDER, "searched"), candidate.with_placement({ORDER: ()})


def _changes(space: Space, pairs: Sequence[tuple[Record, Record]]) -> dict[str, tuple[float, float, float]]:
    changes: dict[str, list[float]] = {}
    for before, after in pairs:
        for metric, was in before.metrics.items():
            now = after.metrics.get(metric)
            if now is not None and (now < MAX_RATIO * was or not space.metric(metric).operation):
                changes.setdefault(metric, []).append(now / was - 1 if space.is_timing(metric) else now - was)
    return {metric: (min(values), median(values), max(values)) for metric, values in changes.items()}


def _groups(space: Space, keyed: Iterable[tuple[Candidate, Record]]) -> list[Group]:
    groups: dict[Candidate, list[Record]] = {}
    for key, record in keyed:
        groups.setdefault(key, []).append(record)
    several = [Group(_name(space, key), records) for key, records in groups.items() if len(records) > 1]
    return sorted(several, key=lambda group: -len(group.records))


def _name(space: Space, candidate: Candidate) -> str:
    """The views that use it give the clock themselves."""
    profile, changes = profile_of(space, candidate), space.changes(candidate)
    changes.pop(space.clock_knob or "", None)
    rest = [
        brief(space, f"{name}={value}") for name, value in changes.items() if not profile or name not in space.knobs
    ]
    return " ".join(filter(None, [profile, *rest]))


def _with(candidate: Candidate, name: str, value: Value) -> Candidate:
    return candidate.with_values(candidate.values | {name: value})
