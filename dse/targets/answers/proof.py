"""Runs an export far beyond the benchmark, beside the baseline, since a fault may take its time to show."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.notes import Note
from dse.sim.session import Ending, run_to_end
from dse.sim.timing import DEFAULT_CONSTANTS
from dse.sim.usage import UsageMeter, stack_overflow
from dse.space.candidate import Candidate
from dse.space.compared import Compared
from dse.space.space import Space, matches
from dse.targets.answers.behaviour import Subject
from dse.targets.answers.code import Code
from dse.targets.answers.disturb import run_disturbed
from dse.targets.answers.reference import Reference, reference_of
from dse.targets.answers.watch import watch_behaviour
from dse.targets.log_lines import without_colours
from dse.targets.measurement import Measurement, Setup
from dse.targets.output import MAX_LINE_LENGTH
from dse.targets.run import describe, measure_run
from dse.targets.sim import DEFAULT_ITERATIONS
from dse.targets.sim_link import SimLink
from dse.targets.sim_run import start_simulated

FACTOR = 50
BUDGET = 200_000_000
"""Instructions for the baseline's long run."""
_LEEWAY = 4
_COMPARED_CALL = 25_000
"""Instructions that take as long as watching one call's answers."""


def prove(space: Space, candidate: Candidate, baseline: Image, exported: Image, *, budget: int = BUDGET) -> list[Note]:
    """What was proved, and then what was not. Raises `CandidateFailure` if `exported`, which is the candidate's
    image, fails where the baseline does not, or answers otherwise.
    """
    if not space.device.simulated:
        return [Note("proof.not_simulated", space.chip)]
    if space.run.protocol == "framed":
        return _prove_with_harness(space, candidate, exported, budget)
    try:
        short = _Benchmark(space, space.baseline_of(candidate), baseline)
    except CandidateFailure as failure:
        return [Note("proof.baseline_fails", cause=failure.detail)]
    reference = reference_of(space, baseline, counts=short.measurement.samples)
    expected = replace(short.measurement, compared=reference.at_end(short.measurement.compared))
    own_short = _Benchmark(space, candidate, exported, expected)
    reference.check(space, exported, own_short.behaviour)

    usual = _LongRun(space, start_simulated(space, baseline), FACTOR * short.count, max(budget, 2 * short.cost))

    def again(link: SimLink) -> _LongRun:
        run = _LongRun(space, link, usual.count, _LEEWAY * usual.cost)
        run.require(usual)
        return run

    disturbed = run_disturbed(space, baseline, DEFAULT_CONSTANTS, again) or usual
    reference = Reference.of(usual.behaviour, disturbed.behaviour, whole=False)
    reference = reference.in_a_race(usual.behaviour.writers) if short.is_racing else reference
    leeway = _LEEWAY * max(own_short.cost / short.cost, 1)
    own = _LongRun(space, start_simulated(space, exported), usual.count, round(leeway * usual.cost))
    own.require(usual)
    reference.check(space, exported, own.behaviour)

    ending = "enough" if usual.count >= FACTOR * short.count else usual.ending
    unit, seconds = "calls" if space.run.functions else "lines of output", own.link.machine.seconds
    ran = Note(
        "proof.long_run", unit, count=usual.count, benchmark=short.count, seconds=seconds, ending=ending, budget=budget
    )
    before, after = _peaks(space, own_short.link, own_short.meter), _peaks(space, own.link, own.meter)
    higher = {name: [after[name], before[name]] for name in after if after[name] > before[name]}
    worse = [Note("proof.higher_peaks", peaks=higher)] if higher else []
    return [ran, *worse, *_compared(space, reference), *_left_open(space, reference, usual.link, own.link)]


def _peaks(space: Space, link: SimLink, meter: UsageMeter) -> dict[str, float]:
    """By metric. Two clocks that drift may take long to meet, as a handler's and that of a task which masks it."""
    usage = meter.usage()
    device_ram = link.firmware.image.ram + usage.beyond_variables
    peaks: dict[str, float] = {"stack": usage.stack, "heap": usage.heap, "device_ram": device_ram}
    for name, function in link.timed.items():
        calls = [call for call in function.calls[space.run.skip :] if call]
        peaks[f"{name}_max"] = max((call.cycles for call in calls), default=0)
        peaks[f"{name}_response"] = max((call.response or 0 for call in calls), default=0)
    return peaks


def _cost(link: SimLink) -> int:
    return link.work_done + _COMPARED_CALL * sum(len(function.calls) for function in link.timed.values())


def _require_sound_stack(link: SimLink) -> None:
    if overflow := stack_overflow(link.machine.chip, link.firmware.image):
        raise CandidateFailure(Status.FAULT, overflow)


class _Benchmark:
    """The run that a search makes. Raises `CandidateFailure`."""

    def __init__(
        self,
        space: Space,
        candidate: Candidate,
        image: Image,
        baseline: Measurement | None = None,
        rounds: int = DEFAULT_ITERATIONS,
    ) -> None:
        link = start_simulated(space, image, counts=baseline.samples if baseline else None)
        self.link, self.meter = link, UsageMeter(link.machine.chip, image)
        self.behaviour = watch_behaviour(space.run, link.machine.chip, image, thorough=False)
        known = describe(space, candidate, image, Setup("sim", "sim", iterations=rounds, seed=space.run.seed), "")
        known = replace(known, compared=baseline.compared if baseline else {})
        self.measurement, (lines, _) = measure_run(space, image, link, known, repeatable=True)
        _require_sound_stack(link)
        self.count = min(link.calls.counts.values(), default=sum(bool(line.strip()) for line in lines))
        self.is_racing = link.calls.ends_in_a_race
        self.cost, self.seconds = _cost(link), link.machine.seconds


def _prove_with_harness(space: Space, candidate: Candidate, exported: Image, budget: int) -> list[Note]:
    run = _Benchmark(space, candidate, exported)
    factor = max(min(FACTOR, budget // run.cost), 1)
    if factor > 1:
        run = _Benchmark(space, candidate, exported, rounds=factor * DEFAULT_ITERATIONS)
    counts = {"count": factor * DEFAULT_ITERATIONS, "benchmark": DEFAULT_ITERATIONS, "budget": budget}
    ending = "enough" if factor == FACTOR else "budget"
    return [Note("proof.long_run", "rounds", seconds=run.seconds, ending=ending, **counts), Note("proof.harness")]


class _LongRun:
    """Until each timed function has been called `count` times; with none, until so many lines have come."""

    def __init__(self, space: Space, link: SimLink, count: int, budget: int) -> None:
        self.link, self._run = link, space.run
        machine = link.machine
        self.meter = UsageMeter(machine.chip, link.firmware.image)
        self.behaviour = watch_behaviour(space.run, machine.chip, link.firmware.image, thorough=True)
        self.rejected: tuple[int, str] | None = None
        self._lines, self._unfinished = 0, b""
        self._likenesses = {text: _likeness(text) for text in space.run.expect}
        machine.chip.output.by_lines = True

        def is_over() -> bool:
            if space.run.channel == "rtt":
                link.firmware.find_rtt()
            return self.count >= count or _cost(link) >= budget or self.behaviour.is_full

        channel = None if space.run.channel == "uart" else space.run.channel
        ending = run_to_end(machine, self._hear, float("inf"), channel=channel, patient=True, enough=is_over)
        self.ending = {Ending.LIMIT: "budget", Ending.FAULT: "fault"}.get(ending, "stopped")
        self.cost = _cost(link)

    @property
    def count(self) -> int:
        return min((len(function.calls) for function in self.link.timed.values()), default=self._lines)

    def require(self, baseline: "_LongRun") -> None:
        """Raises `CandidateFailure` unless it got as far and as well."""
        machine, firmware = self.link.machine, self.link.firmware
        when = f"after {self.count:,} of the {baseline.count:,} {'calls' if self.link.timed else 'lines'} of a long run"
        if not stack_overflow(baseline.link.machine.chip, baseline.link.firmware.image):
            _require_sound_stack(self.link)
        if (fault := machine.fault) and (self.count < baseline.count or baseline.ending != "fault"):
            raise CandidateFailure(Status.FAULT, f"{fault.kind}: {fault.detail}, {firmware.place(fault.pc)}, {when}")
        if self.count < baseline.count and not self.behaviour.is_full:
            raise CandidateFailure(Status.HANG, f"it got no further {when}, {firmware.place(machine.pc)}")
        if self.rejected and not baseline.rejected and self.rejected[0] < baseline.count:
            raise CandidateFailure(Status.WRONG_ANSWER, f'in a long run, the output has "{self.rejected[1]}"')

    def _hear(self, output: bytes) -> None:
        *lines, unfinished = re.split(rb"[\r\n]", self._unfinished + output)
        self._unfinished = unfinished[:MAX_LINE_LENGTH]
        for line in (
            without_colours(each[:MAX_LINE_LENGTH].decode(errors="replace")) for each in lines if each.strip()
        ):
            for text in (text for text in self._run.reject if text in line):
                self.rejected = self.rejected or (self.count, text)
            for text, likeness in self._likenesses.items():
                if found := likeness.search(line):
                    self.behaviour.add(Subject("line", text), zlib.crc32(found[0].encode()))
            self._lines += 1


def _likeness(expected: str) -> re.Pattern[str]:
    """Finds the expected text with any other numbers in it, as a checksum has when the firmware goes on."""
    return re.compile(r"-?\w+".join(map(re.escape, re.split(r"-?\b\w*\d\w*|\b[0-9a-fA-F]{8}\b", expected))))


def _names(subjects: Iterable[Subject], *kinds: str) -> list[str]:
    return list(dict.fromkeys(s.name + "()" * (s.kind == "result") for s in subjects if s.kind in kinds))


def _compared(space: Space, reference: Reference) -> Iterator[Note]:
    run = space.run
    repeated = [s for s, values in reference.series.items() if sum(value is not None for value in values) > 1]
    if throughout := _names(repeated, "result", "variable", "line"):
        yield Note("proof.same_answers", names=throughout)
    others = [text for text in (*run.compare, *run.expect) if text not in throughout]
    if others := [text for text in others if not Compared.parse(text).is_optional]:
        yield Note("proof.same_at_end", names=others)
    unstable = _names(reference.unstable, "register")
    if written := [name for name in _names(reference.series, "register") if name not in unstable]:
        yield Note("proof.same_writes", names=written, waits=len(reference.waits))


def _left_open(space: Space, reference: Reference, baseline: SimLink, own: SimLink) -> Iterator[Note]:
    if not space.run.checks_answers:
        yield Note("proof.no_answers")
    if unstable := [subject.detail for subject in sorted(reference.unstable) if subject.kind == "register"]:
        yield Note("proof.unstable", names=list(dict.fromkeys(unstable)))
    if space.run.may_differ:
        yield Note("proof.waived", names=space.run.may_differ)
    timed = [*space.run.may_differ, *(wait.function for wait in reference.waits.values())]
    if changed := sorted({name for name, *_ in _delay_loops(baseline) - _delay_loops(own) if not matches(name, timed)}):
        yield Note("proof.delays_not_run", names=changed)
    functions = {function.address for function in own.firmware.image.functions}
    if idle := functions - _called(own):
        yield Note("proof.not_run", functions=len(idle), of=len(functions))


def _delay_loops(link: SimLink) -> set[tuple[str, tuple[str, ...], bool]]:
    """Each with its function, its instructions and whether it runs from RAM."""
    memory = link.machine.chip.memory
    loops = Code(link.firmware.image).delay_loops()
    return {(loop.function, loop.instructions, memory.is_ram(loop.head)) for loop in loops}


def _called(link: SimLink) -> set[int]:
    return {function.address for function in link.firmware.history.entered()} | link.machine.chip.nvic.handlers_run
