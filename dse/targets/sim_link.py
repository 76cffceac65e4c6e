"""A firmware on the simulated chip, which runs while the host waits for it."""

from collections.abc import Callable
from dataclasses import dataclass

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.build.itcm import uncopied
from dse.build.lookup import require_entries
from dse.channels import NAMES
from dse.notes import Note
from dse.sim import Machine, Stop
from dse.sim.calls import Call, TimedFunction
from dse.sim.chip import Chip
from dse.sim.firmware import NO_STAND_INS, Firmware, StandIns
from dse.sim.notes import condensed
from dse.sim.remedy import advice_for
from dse.sim.triggers import advice_on_interrupts, leading_to
from dse.sim.usage import stack_overflow
from dse.space.tables import Run
from dse.targets.calls import Calls, Counts, Finished

BUDGET = 10_000_000
"""Of `work_done`, from the first timed call on, for a run that goes on until its figures are stable."""
_BUDGET_TIMEOUTS = 10
_EVENT_WORK, _CALL_WORK = 1_000, 5_000
"""An interrupt or an access to a peripheral, and a timed call, take as long to simulate as so many instructions."""
_SLICE_INSTRUCTIONS = 2_000_000
_RTT_SEARCH_INSTRUCTIONS = 2_000
_LONGEST_RUN = 100
"""In units of `run.timeout`. It ends a run that keeps printing."""
_LINES_ELSEWHERE = 64
"""So many lines on another channel, with none on the serial port, show where the firmware prints."""


@dataclass
class _Progress:
    """Apart from the link, so that the chip's callbacks do not keep the machine alive."""

    made: bool = False


class _Budget:
    def __init__(self, chip: Chip, timeout: float) -> None:
        self._chip, self._seconds = chip, _BUDGET_TIMEOUTS * timeout
        self._start: tuple[int, float] | None = None
        self.calls = 0

    @property
    def work_done(self) -> int:
        chip = self._chip
        return chip.timer.instructions + _EVENT_WORK * (chip.nvic.entries + chip.bus.accesses) + _CALL_WORK * self.calls

    def count_call(self) -> None:
        self._start = self._start or (self.work_done, self._chip.rcc.seconds())
        self.calls += 1

    def is_spent(self) -> bool:
        work, seconds = self._start or (0, 0)
        return self.work_done - work >= BUDGET or self._chip.rcc.seconds() - seconds >= self._seconds


class SimLink:
    def __init__(
        self,
        machine: Machine,
        image: Image,
        timeout: float,
        run: Run | None = None,
        stand_ins: StandIns = NO_STAND_INS,
        counts: Counts | None = None,
    ) -> None:
        """Without `run` it is only a serial port. Raises `CandidateFailure` if a function to time is not there."""
        self.machine, self.firmware = machine, Firmware(machine, image, stand_ins)
        self._budget = _Budget(machine.chip, timeout)
        self.calls = Calls(run, counts, self._budget.is_spent)
        self.channel: str = run.channel if run else "uart"
        self.marks = 0
        """How many came before the output that was read last."""
        self._image, self._timeout = image, timeout
        self._began = self._progressed = 0.0
        self._heard = self._spoken_to = False
        self._output_is_progress = not run or bool(run.printed or run.done)
        self._wants_output = not run or run.needs_output
        self._stuck_at: int | None = None
        self._progress = _Progress()
        chip = machine.chip
        chip.output.by_lines = run is not None and run.protocol == "plain"
        self.timed = {
            name: TimedFunction(
                chip,
                require_entries(image, function),
                *_listeners(self.calls, self._progress, self._budget, name),
                claims=bool(run and name in run.rates),
            )
            for name, function in (run.functions if run else {}).items()
        }

    @property
    def work_done(self) -> int:
        """The effort of simulating the run so far, in instructions."""
        return self._budget.work_done

    @property
    def clock_mhz(self) -> float:
        return self.machine.clock_hz / 1e6

    @property
    def gave_up(self) -> bool:
        return any(frame.gave_up for frame in self.firmware.history.chain(self.machine.pc))

    def write(self, data: bytes) -> None:
        self.machine.uart_write(data)
        self._began = self._progressed = self.machine.seconds
        self._spoken_to = True

    def read_memory(self, address: int, size: int) -> bytes:
        return self.machine.read_memory(address, size)

    def read(self) -> bytes:
        machine, output = self.machine, self.machine.chip.output
        stop = Stop.SLICE
        while True:
            for name in (name for name, function in self.timed.items() if function.cut_by_reset):
                raise self.calls.cut_by_reset(name)
            data, self.marks = output.take_line(self.channel)
            if self._progress.made or (data and self._output_is_progress):
                self._progressed, self._progress.made = machine.seconds, False
            if data:
                self._heard = True
                return data
            failure = self._failure(stop)
            if self._switch_channel(at_end=bool(failure) or self.calls.over):
                continue
            if self.calls.over:
                raise Finished
            if failure:
                raise failure
            searching = self.channel == "rtt" and not self.firmware.find_rtt()
            stop = machine.run(_RTT_SEARCH_INSTRUCTIONS if searching else _SLICE_INSTRUCTIONS)

    def explain(self, failure: CandidateFailure) -> None:
        """Add what the chip shows of the cause. The run cannot go on afterwards."""
        machine = self.machine
        cause, details = (
            uncopied(self._image, machine.read_memory),
            [failure.detail, *map(str, condensed(machine.chip.notes))],
        )
        if cause and self._stuck_at is not None and self._stuck_at in machine.chip.board.chip.itcm_reach:
            failure.status, failure.detail = Status.BAD_PLACEMENT, f"{cause} ({'; '.join(details)})"
            return
        if overflow := stack_overflow(machine.chip, self._image):  # Whatever followed may be its doing.
            failure.detail = "; ".join([overflow, *details])
            return
        details[1:1] = self._unheard_channels()
        if cause:  # It may have failed before the copy, or have jumped out of the noise in ITCM.
            details.append(f"also, {cause}")
        elif self._stuck_at is not None and not self._spoken_to and (advice := self._advice()):
            details.insert(1, advice)
        failure.detail = "; ".join(details)

    def _advice(self) -> str:
        for function in () if self.machine.fault or self.gave_up else self.calls.uncalled:
            if advice := advice_on_interrupts(self.firmware, function, leading_to(self.firmware, function)):
                return advice
        return advice_for(self.firmware)

    def _failure(self, stop: Stop) -> CandidateFailure | None:
        machine, longest = self.machine, _LONGEST_RUN * self._timeout
        status, advice = Status.HANG, ""
        if fault := machine.fault:
            status, symptom = Status.FAULT, f"{fault.kind}: {fault.detail},"
            advice = "; the space file sets it with run.baud and chip.hse_mhz" if fault.kind == "baud" else ""
        elif stop is not Stop.SLICE or self._has_made_its_calls():
            symptom = "halted by a BKPT" if stop is Stop.HALTED else "stopped for good"
        elif machine.seconds - self._progressed > self._timeout:
            lack = "silent" if self._output_is_progress else "no timed call returned"
            lack = "others ran" if self.calls.uncalled and any(self.calls.counts.values()) else lack
            symptom = f"{lack} for {self._timeout:g} simulated seconds (run.timeout),"
            if not (machine.waiting or self.gave_up):
                advice = "; it was still running, so if it is only slow, raise timeout in [run]"
        elif machine.seconds - self._began > longest:
            doing = "printing" if self._output_is_progress else "running"
            symptom = f"still {doing} after {longest:g} simulated seconds ({_LONGEST_RUN} times run.timeout),"
        else:
            return None
        self._stuck_at = pc = fault.pc if fault else machine.pc
        return CandidateFailure(status, f"{symptom} {self.firmware.place(pc)}{advice}")

    def _has_made_its_calls(self) -> bool:
        """A firmware that has come to its end may go on ticking, which need not be waited for."""
        by_handlers = any(function.called_by_handler for function in self.timed.values())
        return self.calls.may_end and not by_handlers and self.machine.parked

    def _switch_channel(self, *, at_end: bool) -> bool:
        """The serial port is only the default, so a firmware that prints elsewhere is heard there."""
        output = self.machine.chip.output
        if self.channel != "uart" or self._heard or not self._wants_output:
            return False
        for channel in output.used:
            if channel != self.channel and (at_end or output.unread_lines(channel) > _LINES_ELSEWHERE):
                self.channel = channel
                self.machine.chip.note(Note("sim.other_channel", channel))
                return True
        return False

    def _unheard_channels(self) -> list[str]:
        if self._heard or not self._wants_output:
            return []
        chip = self.machine.chip
        others = [*chip.output.used, *(["itm"] if chip.itm.found_disabled else [])]
        advice = (f'it uses {NAMES[other]}, which channel = "{other}" in [run] reads' for other in others)
        return [f"nothing came on {NAMES[self.channel]}", *advice]


def _listeners(
    calls: Calls, progress: _Progress, budget: _Budget, name: str
) -> tuple[Callable[[], None], Callable[[Call], None]]:
    def entered() -> None:
        budget.count_call()
        calls.entered(name)

    def returned(call: Call) -> None:
        progress.made |= calls.returned(name, call.cycles, own=call.own, response=call.response)

    return entered, returned
