"""The simulated chip as its users see it: load, reset, run in slices, and talk over the serial port."""

from enum import Enum, auto
from pathlib import Path

from dse.channels import semihosting
from dse.errors import InputError
from dse.notes import Note
from dse.sim.board import Board
from dse.sim.boot import boot_of
from dse.sim.chip import Chip
from dse.sim.core import MSP, PC, PRIMASK, R0_TO_R12, SP, new_engine
from dse.sim.elf import load_segments
from dse.sim.executor import Event, Executor
from dse.sim.fault import Fault, Violation
from dse.sim.memory import Memory
from dse.sim.spin import Verdict
from dse.sim.timing import DEFAULT_CONSTANTS, Constants, Timer
from dse.sim.timing.chip import chip_words

_TRANSLATION_BUFFER_BYTES = 32 << 20
_BRANCH_TO_ITSELF = b"\xfe\xe7"
_MAX_WAITS_PER_SLICE = 64  # waiting uses up no instructions, yet a slice must end


class Stop(Enum):
    SLICE = auto()  # the instructions are used up
    IDLE = auto()  # it waits for serial input, or is parked for good
    FAULT = auto()
    HALTED = auto()  # by a debugger or a BKPT


class Machine:
    def __init__(
        self,
        seed: int = 0,
        constants: Constants = DEFAULT_CONSTANTS,
        record: bool = False,
        board: Board | None = None,
    ) -> None:
        if board is None:
            raise InputError('a Machine needs its chip, as in Machine(board=Board(chip=shipped_chip("stm32f767zi")))')
        self.seed = seed
        self.uc = new_engine(_TRANSLATION_BUFFER_BYTES)
        memory = Memory(self.uc, board.chip, board.unique_id)
        self.timer = Timer(self.uc, chip_words(board.chip), constants, record)
        self.chip = Chip(self.uc, memory, self.timer, board, seed)
        self._executor = Executor(self.chip)
        self.reset()

    def __del__(self) -> None:
        """Give back the megabytes now: the parts refer to each other, and a full collection may be far off."""
        if chip := getattr(self, "chip", None):
            chip.uc._Uc__finalizer()
            for part in (chip.uc, chip.memory, chip):
                vars(part).clear()

    def load_elf(self, path: Path | str) -> None:
        """Program an image, by load address, and reset. One that leaves room for a bootloader is started directly."""
        chip, in_flash = self.chip, {}
        for address, data in load_segments(Path(path), chip.spec):
            if (stored := chip.memory.flash_address(address)) is not None:
                chip.memory.write(stored, data)
                in_flash[stored] = len(data)
            else:
                chip.note(Note("sim.no_load_copy", size=len(data), address=address))
        chip.boot = boot_of(chip.spec, chip.memory, min(in_flash))
        if chip.boot.skips_bootloader:
            chip.note(Note("sim.bootloader_skipped", address=chip.boot.vectors, mhz=chip.boot.core_mhz))
        fullest = chip.memory.region_at(max(in_flash, key=in_flash.__getitem__))
        self.timer.set_chip(chip_words(chip.spec, fullest.start if fullest else None))
        self.reset()

    def reset(self) -> None:
        """Press the reset button. Memory lasts; time starts again from zero, and unread input is lost."""
        self._earlier_cycles = self._earlier_instructions = 0
        self._earlier_seconds = 0.0
        self.chip.line.from_host.clear()
        self._restart()

    def run(self, max_instructions: int) -> Stop:
        """Run on, to the end of the block that uses up `max_instructions`."""
        chip = self.chip
        end = self.instructions + max_instructions
        waits, printed, chip.slice_ended = 0, chip.output.used.total(), False
        while not chip.fault:
            if chip.reset_requested:
                self._earlier_cycles, self._earlier_seconds = self.cycles, self.seconds
                self._earlier_instructions = self.instructions
                self._restart()
            if chip.debug.halted:
                return Stop.HALTED
            if chip.debug.locked_up or chip.exited:
                return Stop.IDLE
            if self.instructions >= end or chip.slice_ended or (self._blocked and waits >= _MAX_WAITS_PER_SLICE):
                return Stop.SLICE
            if self._blocked and chip.next_event is not None and chip.output.used.total() > printed:
                return Stop.SLICE  # The host hears output before the time that follows it has passed.
            try:
                if chip.debug.stepping:  # A whole block, since Unicorn cannot pause inside one.
                    self._take_exception(self._executor.execute(1, None))
                    chip.debug.end_step()
                elif not self._blocked:
                    self._advance(end - self.instructions)
                elif self._wait():
                    waits += 1
                else:
                    return Stop.IDLE
            except Violation as violation:
                chip.fault = violation.at(self.pc)
        return Stop.FAULT

    def enter_fault_handler(self) -> None:
        """Go on after a fault as silicon does: set the status registers and start the firmware's handler."""
        fault, self.chip.fault = self.chip.fault, None
        if fault:
            self._blocked = self._asleep = False
            self.chip.nvic.enter_fault(fault)

    def uart_write(self, data: bytes) -> None:
        """Queue input. Each line arrives once the firmware waits for it."""
        self.chip.line.from_host += data

    def uart_read(self) -> bytes:
        return self.chip.output.take("uart")

    def read_memory(self, address: int, size: int) -> bytes:
        return self.chip.memory.read(address, size)

    def write_memory(self, address: int, data: bytes) -> None:
        self.chip.memory.write(address, data)
        self.wake()

    def wake(self) -> None:
        """Memory or registers were changed from outside, so a waiting loop may now end."""
        self._blocked = self._asleep = self._asleep and not self.chip.debug.halted
        self.chip.spin.interrupt()

    @property
    def cycles(self) -> int:
        return self._earlier_cycles + self.timer.cycles()

    @property
    def instructions(self) -> int:
        return self._earlier_instructions + self.timer.instructions

    @property
    def seconds(self) -> float:
        return self._earlier_seconds + self.chip.rcc.seconds()

    @property
    def clock_hz(self) -> float:
        return self.chip.rcc.clocks.core

    @property
    def pc(self) -> int:
        return self.chip.core[PC]

    @property
    def parked(self) -> bool:
        """Whether it is in `for (;;) {}`, outside any handler or task, so that only handlers will ever run."""
        chip = self.chip
        if not self._blocked or chip.nvic.active or chip.core[SP] != chip.core[MSP]:
            return False
        return chip.memory.read(self.pc, 2) == _BRANCH_TO_ITSELF

    @property
    def fault(self) -> Fault | None:
        return self.chip.fault

    @property
    def notes(self) -> list[str]:
        """What the firmware used that is not modelled, in words. `chip.notes` has them as data."""
        return list(map(str, self.chip.notes))

    def _restart(self) -> None:
        self.chip.reset()
        self._blocked = self._asleep = False
        self._woke = False  # Its last wait was a sleep, which will show by itself if it goes on.
        self.waiting = False  # nothing but interrupt handlers has run of late

    def _advance(self, budget: int) -> None:
        chip, timer = self.chip, self.timer
        pause = min(chip.spin.due, chip.nvic.recheck_due)
        event = self._executor.execute(max(1, min(budget, pause - timer.instructions)), chip.next_event)
        if chip.fault:
            return
        if event is Event.WATCH:
            chip.watches.arrive(lambda: chip.debug.halted)
        elif event is Event.SLEEP:
            self._blocked = self._asleep = self.waiting = True
        elif event is Event.BREAKPOINT:
            self._serve_breakpoint()
        else:
            self._take_exception(event)
        if chip.debug.halted:
            return
        event_due = chip.next_event is not None and timer.cycles() >= chip.next_event
        if self._asleep or chip.needs_service or event_due or timer.instructions >= chip.nvic.recheck_due:
            self._service()
        if timer.instructions >= chip.spin.due and not self._asleep:
            self._look_for_spin()

    def _take_exception(self, event: Event) -> None:
        chip = self.chip
        if event is Event.SUPERVISOR_CALL:
            chip.nvic.supervisor_call()
        elif event is Event.EXCEPTION_RETURN:
            chip.nvic.exception_return()
            if chip.scb.sleeps_on_exit and not chip.nvic.active:
                self._blocked = self._asleep = self.waiting = True
            elif self.waiting and not self._woke:
                chip.spin.look_soon()

    def _serve_breakpoint(self) -> None:
        """With no debugger attached, the simulator is the host for semihosting."""
        chip, pc = self.chip, self.pc
        if chip.debug.attached or chip.memory.read(pc, 2) != semihosting.BREAKPOINT:
            chip.debug.hit_breakpoint()
            return
        operation, argument = chip.core.values(R0_TO_R12[:2])
        reply = semihosting.serve(operation, argument, chip.memory)
        chip.output.put("semihosting", reply.printed)
        chip.activity += 1
        chip.exited = reply.exited
        if reply.error:
            raise Violation("exit", f"it has {reply.error}")
        chip.core.assign((R0_TO_R12[0], PC), (reply.result, pc + 2 | 1))

    def _service(self) -> None:
        """Bring timers and interrupt lines up to date, and take an exception if one is due."""
        chip = self.chip
        now = self.timer.cycles()
        events = [source.update(now) for source in chip.sources]
        chip.next_event = min((cycle for cycle in events if cycle is not None), default=None)
        if chip.nvic.wakes_core() or not self._asleep:
            self._blocked = self._asleep = False
        chip.nvic.dispatch()
        chip.needs_service = False

    def _look_for_spin(self) -> None:
        chip = self.chip
        verdict = chip.spin.step()
        if verdict is Verdict.WAITING:
            self._blocked = self.waiting = True
        elif verdict is Verdict.WORKING:
            self.waiting = False
            if any(usart.polls_while_working and usart.receive() for usart in chip.usarts):
                self._service()

    def _wait(self) -> bool:
        """Bring on whatever the firmware waits for. False if nothing is coming."""
        chip = self.chip
        if chip.bus.report_unclocked_read():
            return True
        if any(usart.receive() for usart in chip.usarts):
            self.waiting = False
        elif chip.next_event is not None and not (chip.core[PRIMASK] and self.parked):
            self._woke = self._asleep
            with self.timer.spans.idling(self._asleep):
                chip.skip(chip.next_event - self.timer.cycles(), self.pc)
        elif (polled := chip.spin.unmodelled_read) and not self._asleep:
            raise Violation("unmodelled", f"waits on {chip.bus.register_name(polled)}, which is not modelled")
        else:
            return False
        self._service()
        return True
