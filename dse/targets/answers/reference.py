"""What every candidate must repeat of its baseline's behaviour: all that does not depend on time or on addresses."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.sim.timing import DEFAULT_CONSTANTS, Constants
from dse.space.candidate import Candidate
from dse.space.space import Space, matches
from dse.targets.answers.behaviour import Behaviour, Subject, Wait, Write
from dse.targets.answers.code import Code, DelayLoop
from dse.targets.answers.disturb import run_disturbed
from dse.targets.answers.watch import watch_behaviour
from dse.targets.calls import Counts
from dse.targets.compare import Contents
from dse.targets.run import listen
from dse.targets.sim_link import SimLink
from dse.targets.sim_run import start_simulated

WAIT_TOLERANCE = 0.1
"""A wait's own length varies by about this share with the state of the caches and the branch predictor."""
_LEAST_OF_LOOP = 0.8
"""Of a loop's instructions. The same volatile counter takes one more or fewer at another level."""

Series = Sequence[int | None]


@dataclass(frozen=True)
class Reference:
    series: Mapping[Subject, Series] = field(default_factory=dict)
    counted: frozenset[Subject] = frozenset()
    """The series whose length does not depend on time either."""
    waits: Mapping[tuple[Write, Write], Wait] = field(default_factory=dict)
    unstable: frozenset[Subject] = frozenset()
    is_closed: bool = False
    """Whether a write to any other register is a difference."""
    loops: Mapping[DelayLoop, bool] = field(default_factory=dict)
    """The baseline's delay loops, and whether each ran."""
    counts: Counts = field(default_factory=dict)
    """Where its runs ended."""
    in_flux: frozenset[str] = frozenset()
    """The variables that are compared call by call alone: beside other operations, the run ends at no fixed call."""
    racy: frozenset[str] = frozenset()
    """The variables that depend on which operation came first."""

    @classmethod
    def of(cls, usual: Behaviour, disturbed: Behaviour, *, whole: bool = True) -> "Reference":
        """From two runs of the baseline. `whole` says that runs end at the same point of the firmware's work."""
        whole = whole and not (usual.is_full or disturbed.is_full)
        series: dict[Subject, Series] = {}
        counted, unstable = set(), set(disturbed.series.keys() - usual.series.keys())
        for subject, values in usual.series.items():
            others = disturbed.series.get(subject, [])
            is_counted = whole and len(values) == len(others) and subject.kind in ("register", "order")
            if is_counted:
                counted.add(subject)
            if subject.kind == "result":  # The space asks for it, as it does for a variable's last contents.
                if subject.detail in (usual.results.get(subject.name) or {"r0"}):
                    series[subject] = values
            elif others and first_difference(values, others) is None:
                series[subject] = values[: len(others)]
            else:
                unstable.add(subject)
                if is_counted:
                    series[subject] = [None] * len(values)
        waits = {
            ends: min(wait, disturbed.waits[ends])
            for ends, wait in usual.waits.items()
            if ends in disturbed.waits and all(end.register in series for end in ends)
        }
        return cls(series, frozenset(counted), waits, frozenset(unstable), whole)

    def in_a_race(self, writers: Mapping[str, set[str]]) -> "Reference":
        """A variable that one function has to itself is compared at that function's calls, and nowhere else."""
        owners = {name: next(iter(own)) for name, own in writers.items() if len(own) == 1}
        owned = {
            name for name, owner in owners.items() if {*self.series.get(Subject("variable", name, owner), ())} - {None}
        }
        series = {
            subject: values
            for subject, values in self.series.items()
            if subject.kind != "variable" or (subject.name in owned and subject.detail == owners[subject.name])
        }
        racy = {each.name for each in self.unstable if each.kind == "variable"} - owned
        return replace(self, series=series, in_flux=frozenset(owned), racy=frozenset(racy))

    def at_end(self, contents: Contents) -> Contents:
        return {name: text for name, text in contents.items() if name not in self.in_flux | self.racy}

    def require_same_races(self, found: Contents, expected: Contents) -> None:
        """Raises `CandidateFailure`, since the space asks for these though they prove nothing."""
        for name in (name for name in sorted(self.racy) if found.get(name) != expected.get(name, found.get(name))):
            cause = "but it depends on timing in the baseline too, so take it out of compare"
            raise CandidateFailure(Status.WRONG_ANSWER, f"{name} differs from the baseline's (run.compare), {cause}")

    def check(self, space: Space, image: Image, seen: Behaviour) -> None:
        """Raises `CandidateFailure`."""
        for difference in (
            *self._differences(space, seen),
            *self._shorter_waits(seen),
            *self._lost_delays(space, image),
        ):
            raise CandidateFailure(Status.WRONG_ANSWER, difference)

    def _differences(self, space: Space, seen: Behaviour) -> Iterator[str]:
        known = self.series.keys() | self.unstable
        added = [each for each in seen.series if self.is_closed and each.kind == "register" and each not in known]
        for subject in (*self.series, *added):
            expected, found = self.series.get(subject, ()), seen.series.get(subject, [])
            if subject.kind == "variable" and space.run.done and len(found) != len(expected):
                continue  # It divides the work among the calls in another way, so only the end can be compared.
            if (at := first_difference(expected, found)) is not None:
                yield _changed(subject, at, expected[at] or 0, found[at] or 0)
            is_counted = subject.kind == "register" and (subject in self.counted or subject in added)
            if is_counted and len(found) != len(expected) and not seen.is_full:
                counts = f"{len(found):,} times, and the baseline {len(expected):,} times"
                yield f"it writes {subject.detail} {counts}{_if_meant(subject.name)}"

    def _shorter_waits(self, seen: Behaviour) -> Iterator[str]:
        for (first, second), wait in self.waits.items():
            with suppress(IndexError):  # The run ended before.
                gap = seen.times[second.register][second.number] - seen.times[first.register][first.number]
                if 0 <= gap < wait.cycles * (1 - WAIT_TOLERANCE):
                    yield (
                        f"it shortens a wait: {gap:,} cycles pass between writes to {first.register.name} and "
                        f"{second.register.name}, where the baseline's delay in {wait.function} takes {wait.cycles:,}"
                        f"{_if_meant(wait.function)}"
                    )

    def _lost_delays(self, space: Space, image: Image) -> Iterator[str]:
        """A loop that never ran cannot be timed, so it is held to its instructions. Inlining may have moved it."""
        unseen = [loop for loop, ran in self.loops.items() if not (ran or matches(loop.function, space.run.may_differ))]
        now, had_loops = list(Code(image).delay_loops()) if unseen else [], {loop.function for loop in self.loops}
        # Copies of one loop are alike, and together they stand for only one of the baseline's.
        moved = {each.instructions for each in now if each.function not in had_loops}
        for loop in unseen:
            own = {each.instructions for each in now if each.function == loop.function}
            if enough := [each for each in own or moved if len(each) >= _LEAST_OF_LOOP * len(loop.instructions)]:
                moved.discard(() if own else min(sorted(enough), key=len))
            else:
                yield (
                    f"it shortens or drops the delay loop in {loop.function}, which the benchmark does not run"
                    f"{_if_meant(loop.function)}"
                )


def first_difference(expected: Series, found: Series) -> int | None:
    """As far as both go."""
    pairs = enumerate(zip(expected, found, strict=False))
    return next((at for at, pair in pairs if pair[0] != pair[1] and None not in pair), None)


def _changed(subject: Subject, at: int, expected: int, found: int) -> str:
    name, number = subject.name, f"{at + 1:,}"
    values = f"{found:#x}, and the baseline's {expected:#x}"
    return {
        "result": f"the result of call {number} of {name} (run.compare, in {subject.detail}) is {values}",
        "variable": f"{name} differs from the baseline's (run.compare) after call {number} of {subject.detail}",
        "register": f"its write {number} to {subject.detail} is {values}{_if_meant(name)}",
        "order": f"its write {number} to {name} goes to {values}{_if_meant(name)}",
        "line": f'line {number} of those like "{name}" (run.expect) differs from the baseline\'s',
    }[subject.kind]


def _if_meant(name: str) -> str:
    return f'; if that does no harm, add "{name}" to may_differ in [run]'


def reference_of(
    space: Space, baseline: Image, constants: Constants = DEFAULT_CONSTANTS, counts: Counts | None = None
) -> Reference:
    """Raises `CandidateFailure` if the baseline does not run."""

    def observe(link: SimLink) -> Behaviour:
        behaviour = watch_behaviour(space.run, link.machine.chip, baseline, thorough=True)
        listen(space.run, link)
        return behaviour

    usual = observe(link := start_simulated(space, baseline, constants, counts=counts))
    counts, is_racing = link.calls.for_others, link.calls.ends_in_a_race
    disturbed = run_disturbed(space, baseline, constants, observe, counts)
    reference = Reference.of(usual, disturbed or Behaviour(), whole=disturbed is not None and not is_racing)
    loops = {loop: loop.head in usual.loops_run for loop in Code(baseline).delay_loops()}
    # A run that dse ends is as long as the timed calls take, so other contexts get further or less far.
    timed = link.machine.chip.nvic.timed or {0}
    counted = (each for each in reference.counted if each.exception in timed or not link.calls.over)
    reference = replace(reference, loops=loops, counts=counts, counted=frozenset(counted))
    return reference.in_a_race(usual.writers) if is_racing else reference


_known: WeakKeyDictionary[Builder, dict[Hashable, Reference | None]] = WeakKeyDictionary()


def reference_for(
    builder: Builder, candidate: Candidate, constants: Constants = DEFAULT_CONSTANTS, counts: Counts | None = None
) -> Reference | None:
    """Made once in each process. None if there is nothing to compare the candidate with."""
    space, known = builder.space, _known.setdefault(builder, {})
    baseline = space.baseline_of(candidate)
    if space.run.protocol == "framed" or candidate == baseline:
        return None
    if (key := (baseline, constants, *(counts or {}).values())) not in known:
        known[key] = None
        with suppress(CandidateFailure):
            known[key] = reference_of(space, builder.build(baseline), constants, counts)
    return known[key]
