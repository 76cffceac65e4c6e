"""One simulated run, with what only a simulator can add: its stretches, its memory, and what it had to assume."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.build.lookup import without_overlaps
from dse.errors import DseError, InputError, suggest
from dse.notes import Note
from dse.sim import Board, Machine
from dse.sim.calls import Call
from dse.sim.firmware import StandIns
from dse.sim.peripherals.catalog import serial_ports
from dse.sim.timing import DEFAULT_CONSTANTS, Constants
from dse.sim.usage import UsageMeter, stack_overflow
from dse.space.metric import Need
from dse.space.space import Space
from dse.targets.answers.watch import watch_behaviour, watch_waits
from dse.targets.calls import Counts, assumption_note
from dse.targets.clocks import ClocksSeen, with_clocks
from dse.targets.cold import Counted, missing_spans, with_spans
from dse.targets.data_start import checking_data_start
from dse.targets.measurement import Measurement
from dse.targets.output import samples_of
from dse.targets.run import measure_run, with_notes
from dse.targets.sim_link import SimLink
from dse.targets.stretches import Sample, Stretch, Tie, tie_samples
from dse.targets.trust import timing_notes
from dse.targets.watch import Watch

_RATE_TOLERANCE = 0.02


def board_of(space: Space) -> Board:
    """What a space says of the simulated chip's surroundings."""
    if obstacle := space.device.obstacle_to_simulation():
        raise InputError(f"{space.path.name}: chip: {obstacle}")
    run, ports = space.run, serial_ports(space.device)
    if (uart := run.uart and run.uart.upper()) and uart not in ports:
        raise InputError(f'{space.path.name}: run.uart: no port "{run.uart}"; {suggest(uart, ports)}')
    # A host that does not listen to the serial port minds no baud rate.
    baud = run.baud if run.needs_output and run.channel == "uart" else None
    return Board(
        hse_hz=round(space.device.hse_mhz * 1e6), baud=baud, uart=uart, itm=run.channel == "itm", chip=space.device
    )


def start_simulated(
    space: Space,
    image: Image,
    constants: Constants = DEFAULT_CONSTANTS,
    *,
    record: bool = False,
    counts: Counts | None = None,
) -> SimLink:
    space.require_simulated("timing single functions")
    machine = Machine(space.run.seed, constants, record, board_of(space))
    # Firmware that times itself may have a delay in what it times.
    machine.chip.delays.hurried = not (space.run.printed or space.run.metrics)
    machine.chip.marks.keeps_readings = bool(space.run.printed)
    return SimLink(machine, image, space.run.timeout, space.run, StandIns.of_space(space), counts)


@dataclass(frozen=True)
class Stretches:
    """Of one operation."""

    counted: list[Stretch]
    """Their weights make up the operation's mean."""
    earlier: list[Stretch]
    """Of its skipped samples."""
    later: list[Stretch]
    """Of the calls after its samples, which count towards its maximum alone."""
    calls: Mapping[int, Call]
    """By first mark, if it is a function."""


class SimRun:
    def __init__(
        self,
        space: Space,
        image: Image,
        before: Measurement,
        constants: Constants = DEFAULT_CONSTANTS,
        *,
        record: bool = False,
        skewed: bool = False,
        data: bool = False,
        spans: Counted | None = None,
    ) -> None:
        """Complete what `describe` gave. Raises `CandidateFailure`. If `skewed`, printed figures are not true.

        With `data`, the trace holds every access. `spans` are the stretches to time cold, if an earlier run has
        shown them.
        """
        self.space = space
        self.link = link = start_simulated(space, image, constants, record=record, counts=before.samples)
        self.machine, chip = link.machine, link.machine.chip
        chip.marks.skewed = skewed
        chip.timer.spans.guessing = not record
        if spans:
            chip.timer.spans.expect(stretch[:2] for stretches in spans.values() for stretch in stretches)
        chip.marks.add()  # A recording may need to start at reset.
        meter = UsageMeter(chip, image)
        self._moves_data = before.candidate.dtcm is not None or bool(space.dtcm.always)
        watch = Watch(space, chip)
        if data:
            chip.timer.record_data([range(s.address, s.address + s.size) for s in without_overlaps(image.objects)])
        if record:
            self.behaviour = watch_waits(space.run, chip, image)
        else:
            self.behaviour = watch_behaviour(space.run, chip, image, thorough=False)
        with checking_data_start(chip, image):
            self.measurement, self._transcript = measure_run(space, image, link, before, repeatable=True)
        if overflow := stack_overflow(chip, image):
            raise CandidateFailure(Status.FAULT, overflow)
        self._refuse_wrapped_counts()
        self.usage = usage = meter.usage()
        self.seen = watch.seen(usage)
        figures = self.measurement.figures
        peaks = {"stack": usage.stack, "heap": usage.heap, "device_ram": figures["ram"] + usage.beyond_variables}
        found = {name: value for name, value in peaks.items() if Need.SIMULATOR in space.metric(name).needs}
        collision = Note("run.stack_meets_heap") if usage.collide else None
        notes = (collision, *self._assumptions(), *self._other_rates(), *self.unchecked_notes)
        self.measurement = with_notes(replace(self.measurement, figures={**figures, **found}), *notes)
        if not record and not spans:
            counted = {name: own.counted if (own := self.stretches(name)) else [] for name in space.run.operations}
            timer = chip.timer
            if missing_spans(timer.spans, counted):  # Some operation reads the counter as it runs.
                timer = SimRun(space, image, before, constants, spans=counted).machine.timer
            self.clocks = ClocksSeen.of(timer.spans, counted)
            self.measurement = with_clocks(space, with_spans(self.measurement, timer.spans, counted), self.clocks)

    @property
    def waiting(self) -> frozenset[str]:
        """The functions whose delay loops ran between writes to peripherals. Only a recording looks for them."""
        return self.behaviour.waiting

    @property
    def in_doubt(self) -> bool:
        """Whether only a run with a skewed counter can tell the printed operations' stretches."""
        return self._ties[1]

    def stretches(self, operation: str) -> Stretches | None:
        """None if what was printed follows from no readings of a counter."""
        run = self.space.run
        samples: list[list[Stretch] | None]
        calls = self.link.timed[operation].calls if operation in run.functions else []
        if operation in run.functions:
            samples = [[Stretch(*call.ends)] if call else None for call in calls]
            counted = range(run.skip, self.link.calls.counts[operation])
        else:
            samples = [tie.stretches if tie else None for tie in self._ties[0][operation]]
            counted = self._counted(operation, len(samples))
        if not (found := [sample for sample in samples[counted.start : counted.stop] if sample]):
            return None
        weighted = [stretch._replace(weight=stretch.weight / len(found)) for sample in found for stretch in sample]
        earlier, later = (
            [stretch._replace(weight=0) for sample in part for stretch in sample or ()]
            for part in (samples[: counted.start], samples[counted.stop :])
        )
        return Stretches(weighted, earlier, later, {call.ends[0]: call for call in calls if call})

    def require_stretches(self, operation: str) -> Stretches:
        if (found := self.stretches(operation)) is None:
            raise DseError(
                f"cannot find {operation} in the run, as its count follows from no readings of DWT CYCCNT, SysTick or "
                f'a timer; time it with {operation} = {{ function = "NAME" }}'
            )
        return found

    def _counted(self, operation: str, printed: int) -> range:
        run = self.space.run
        last_only = run.operations[operation].is_summary and not run.samples
        return range(printed)[-1:] if last_only else range(printed)[run.skip :][: run.samples]

    @cached_property
    def _ties(self) -> tuple[dict[str, list[Tie | None]], bool]:
        run, (lines, marks) = self.space.run, self._transcript
        line_ends = list(accumulate(len(line) + 1 for line in lines))
        printed = []
        for name, found in samples_of(run, "\n".join(lines)).items():
            timing = self.measurement.operations[name]
            summary = run.operations[name].is_summary and len(found) == 1
            extremes = (timing.min, timing.max) if summary and timing.min and timing.max else None
            printed += [(at, name, Sample(value, marks[bisect_right(line_ends, at)], extremes)) for at, value in found]
        printed.sort()
        ties, in_doubt = tie_samples([sample for _, _, sample in printed], self.machine.chip.marks.readings)
        by_operation: dict[str, list[Tie | None]] = {name: [] for name in run.printed}
        for (_, name, _), tie in zip(printed, ties, strict=True):
            by_operation[name].append(tie)
        return by_operation, in_doubt

    def _refuse_wrapped_counts(self) -> None:
        readings = self.machine.chip.marks.readings
        if not any(reading.cycle - readings[0].cycle >= reading.wrap_cycles for reading in readings):
            return
        for name, ties in self._ties[0].items():
            for number in self._counted(name, len(ties)):
                if (tie := ties[number]) and (pair := tie.wrapped):
                    detail = (
                        f"{name} took {pair.cycles:,} cycles, but {pair.end.counter} wraps after "
                        f"{pair.end.wrap_cycles:,}, so the printed count is too small; time it with "
                        f'{name} = {{ function = "NAME" }}, or count the wraps'
                    )
                    raise CandidateFailure(Status.BAD_OUTPUT, detail)

    @cached_property
    def unchecked_notes(self) -> list[Note]:
        weighted = (name for name, operation in self.space.run.operations.items() if operation.weight)
        counted = {name: found.counted if (found := self.stretches(name)) else [] for name in weighted}
        return timing_notes(self.machine.timer, counted) + [Note("run.unchecked_data_gain")] * self._moves_data

    def _other_rates(self) -> Iterator[Note]:
        """A rate may be mistyped, or the firmware may not keep up with it."""
        run = self.space.run
        for name in (name for name in run.rates if name in run.functions):
            times = self.link.timed[name].seconds[run.skip :]
            seen = (len(times) - 1) / (times[-1] - times[0]) if times[2:] and times[-1] > times[0] else run.rates[name]
            if not math.isclose(seen, run.rates[name], rel_tol=_RATE_TOLERANCE):
                yield Note("run.other_rate", name, stated=run.rates[name], seen=float(f"{seen:.3g}"))

    def _assumptions(self) -> Iterator[Note | None]:
        """Notes on operations that relied on a stand-in for hardware, or whose calls were not all timed."""
        marks = self.machine.chip.marks
        for name in (name for name, function in self.link.timed.items() if function.overlapped):
            yield Note("run.overlapping_calls", name)
        for name in self.space.run.operations if marks.assumptions else ():
            found = self.stretches(name)
            made = (what for each in (found.counted if found else ()) for what in marks.assumptions_between(*each[:2]))
            yield assumption_note(name, made)
