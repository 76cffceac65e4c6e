"""What differs between two candidates, and what each difference buys."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dse.report.words import counted
from dse.space.candidate import DTCM, ITCM, ORDER, Candidate, Value
from dse.space.space import Space
from dse.study.record import Record

MAX_SINGLE_FUNCTIONS = 8
"""More than these are measured together."""

RecordsOf = Callable[[Sequence[Candidate]], Mapping[Candidate, Record]]
"""The good records that can be had for these candidates, from the study or by measuring."""


@dataclass(frozen=True)
class Difference:
    """A knob, some parts of a placement, or the flags of files, in which the two candidates differ."""

    name: str
    knobs: tuple[str, ...] = ()
    parts: frozenset[str] = frozenset()
    data: frozenset[str] = frozenset()
    order: bool = False
    files: bool = False

    def taken(self, space: Space, into: Candidate, source: Candidate) -> Candidate:
        """`into`, but like `source` in this one respect."""
        values = into.values | {name: source.values[name] for name in self.knobs}
        plain = Candidate.of(values, (set(into.itcm) - self.parts) | (set(source.itcm) & self.parts))
        data = tuple(sorted((set(space.data_of(into)) - self.data) | (set(space.data_of(source)) & self.data)))
        order = source.order if self.order else into.order
        placed = plain.with_placement({DTCM: None if data == space.dtcm.baseline else data, ORDER: order})
        return placed.with_files(source.files if self.files else into.files)


@dataclass(frozen=True)
class Step:
    """One difference on its own: two records that differ in nothing else."""

    name: str
    before: Record
    after: Record
    on_second: bool
    """It cannot be made alone to the first candidate, so it was taken out of the second."""

    @property
    def changes(self) -> dict[str, float]:
        return {
            name: self.after.metrics[name] - was
            for name, was in self.before.metrics.items()
            if name in self.after.metrics
        }


@dataclass(frozen=True)
class Comparison:
    space: Space
    mix: Mapping[str, float]
    first: Record
    second: Record
    steps: Sequence[Step] = ()
    unmeasured: Sequence[str] = ()
    """The differences that have no step."""
    obstacle: str = ""
    """Why nothing was measured for them, if so."""

    @property
    def knobs(self) -> dict[str, tuple[Value, Value]]:
        ours, theirs = self.first.candidate.values, self.second.candidate.values
        return {name: (ours[name], theirs[name]) for name in self.space.knobs if ours[name] != theirs[name]}

    @property
    def files(self) -> list[str]:
        """The sources whose flags or profile differ."""
        return sorted({each.name for each in {*self.first.candidate.files} ^ {*self.second.candidate.files}})

    @property
    def functions(self) -> tuple[list[str], list[str]]:
        """What only the first has in ITCM, and what only the second. Without both images, groups stand for theirs."""
        pair = (self.first, self.second)
        if all(record.runs[0].image for record in pair):
            ours, theirs = (set(record.runs[0].placed) for record in pair)
        else:
            ours, theirs = (set(record.candidate.itcm) for record in pair)
        return sorted(ours - theirs), sorted(theirs - ours)

    @property
    def variables(self) -> tuple[list[str], list[str]]:
        """What only the first has placed in DTCM, and what only the second."""
        pair = (self.first, self.second)
        if all(record.runs[0].image for record in pair):
            ours, theirs = (set(record.runs[0].placed_data) for record in pair)
        else:
            ours, theirs = (set(self.space.data_of(record.candidate)) for record in pair)
        return sorted(ours - theirs), sorted(theirs - ours)

    @property
    def metrics(self) -> dict[str, tuple[float | None, float | None]]:
        ours, theirs = self.first.metrics, self.second.metrics
        pairs = {name: (ours.get(name), theirs.get(name)) for name in (*self.space.metrics, *ours, *theirs)}
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}

    def to_json(self) -> dict[str, Any]:
        return {
            "first": self.first.to_json(self.space),
            "second": self.second.to_json(self.space),
            "knobs": self.knobs,
            **({"files": self.files} if self.files else {}),
            "functions": dict(zip(("only_first", "only_second"), self.functions, strict=True)),
            "variables": dict(zip(("only_first", "only_second"), self.variables, strict=True)),
            "metrics": self.metrics,
            "steps": [
                {"difference": step.name, "made_to": "second" if step.on_second else "first", "changes": step.changes}
                for step in self.steps
            ],
            "unmeasured": self.unmeasured,
            **({"obstacle": self.obstacle} if self.obstacle else {}),
        }


def differences(space: Space, first: Record, second: Record) -> list[Difference]:
    ours, theirs = first.as_built(space), second.as_built(space)
    found = [
        Difference(f"{name}={theirs.values[name]}", knobs=(name,))
        for name in space.knobs
        if ours.values[name] != theirs.values[name]
    ]
    if ours.files != theirs.files:
        found.append(Difference("the flags of single files", files=True))
    parts = sorted({*ours.itcm} ^ {*theirs.itcm})
    # A function that one has by name and the other through a group is no difference of its own.
    in_both = first.runs[0].placed.keys() & second.runs[0].placed.keys()
    singles = [part for part in parts if part not in space.itcm.groups and part not in in_both]
    together = singles if len(singles) > MAX_SINGLE_FUNCTIONS else []
    alone = [part for part in parts if part in space.itcm.groups or (part in singles and not together)]
    found += [Difference(f"{ITCM} {'+' if p in theirs.itcm else '-'}{p}", parts=frozenset([p])) for p in alone]
    if together:
        found.append(Difference(counted(len(together), "single function"), parts=frozenset(together)))
    if parts and not any(difference.parts == {*parts} for difference in found):
        found.append(Difference("the whole overlay", parts=frozenset(parts)))
    return [*found, *_layout_differences(space, first, second)]


def _layout_differences(space: Space, first: Record, second: Record) -> Iterator[Difference]:
    theirs = space.data_of(second.candidate)
    parts = sorted({*space.data_of(first.candidate)} ^ {*theirs})
    # A variable that one has by name and the other through a group changes only together with that group.
    in_both = first.runs[0].placed_data.keys() & second.runs[0].placed_data.keys()
    alone = parts if len(parts) <= MAX_SINGLE_FUNCTIONS and in_both.isdisjoint(parts) else []
    yield from (Difference(f"{DTCM} {'+' if p in theirs else '-'}{p}", data=frozenset([p])) for p in alone)
    if parts and len(alone) != 1:
        yield Difference("all the data in DTCM", data=frozenset(parts))
    if first.candidate.order != second.candidate.order:
        yield Difference(f"the order in flash ({ORDER})", order=True)


def steps_between(space: Space, first: Record, second: Record, records_of: RecordsOf) -> list[Step]:
    """Makes each difference alone to the first; where that cannot act or fails, takes it alone out of the second."""
    wanted, steps = differences(space, first, second), {}
    for base, other in ((first, second), (second, first)):
        left = [difference for difference in wanted if difference not in steps]
        variants = dict(_variants(space, left, base.as_built(space), other.as_built(space)))
        known = {other.as_built(space): other}
        known |= records_of([candidate for candidate in variants.values() if candidate not in known])
        for difference, candidate in variants.items():
            if variant := known.get(candidate):
                pair = (base, variant) if base is first else (variant, base)
                steps[difference] = Step(difference.name, *pair, on_second=base is not first)
    return [steps[difference] for difference in wanted if difference in steps]


def _variants(
    space: Space, wanted: Iterable[Difference], base: Candidate, other: Candidate
) -> Iterator[tuple[Difference, Candidate]]:
    for difference in wanted:
        variant = difference.taken(space, base, other)
        if variant == space.placed_like(variant, variant.values) and not space.broken_restriction(variant):
            yield difference, variant
