"""The simulated chip as its users see it: load, reset, run in slices, and talk over the serial port."""

from enum import Enum, auto
from pathlib import Path

from unicorn import UC_ARCH_ARM, UC_MODE_THUMB, Uc
from unicorn.arm_const import UC_CPU_ARM_CORTEX_M7

from dse.sim.board import NUCLEO, Board
from dse.sim.chip import Chip
from dse.sim.core import PC
from dse.sim.elf import load_segments
from dse.sim.executor import Event, Executor
from dse.sim.fault import Fault, Violation
from dse.sim.memory import FLASH, FLASH_ON_ITCM_BUS, FLASHES, Memory
from dse.sim.spin import Verdict
from dse.sim.timing import DEFAULT_CONSTANTS, Constants, Timer

_TRANSLATION_BUFFER_BYTES = 32 << 20  # Unicorn's default reserves a gigabyte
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
        board: Board = NUCLEO,
    ) -> None:
        self.uc = Uc(UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M7)
        self.uc.ctl_set_tcg_buffer_size(_TRANSLATION_BUFFER_BYTES)
        memory = Memory(self.uc, board.unique_id)
        self.timer = Timer(self.uc, constants, record)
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
        segments = load_segments(Path(path))
        for address, data in segments:
            self.chip.memory.write(address, data)
        offset = min(address - flash.start for address, _ in segments for flash in FLASHES if flash.holds(address))
        self.chip.boot_address = (FLASH if offset else FLASH_ON_ITCM_BUS).start + offset
        if offset:
            self.chip.note(f"the image starts at {self.chip.boot_address:#010x}; its bootloader is not run")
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
        waits = 0
        while not chip.fault:
            if chip.reset_requested:
                self._earlier_cycles, self._earlier_seconds = self.cycles, self.seconds
                self._earlier_instructions = self.instructions
                self._restart()
            if chip.debug.halted:
                return Stop.HALTED
            if chip.debug.locked_up:
                return Stop.IDLE
            if self.instructions >= end or (self._blocked and waits >= _MAX_WAITS_PER_SLICE):
                return Stop.SLICE
            try:
                if not self._blocked:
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
        data = bytes(self.chip.line.to_host)
        self.chip.line.to_host.clear()
        return data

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
    def fault(self) -> Fault | None:
        return self.chip.fault

    @property
    def notes(self) -> list[str]:
        """What the firmware used that is not modelled."""
        return list(self.chip.notes)

    def _restart(self) -> None:
        self.chip.reset()
        self._blocked = self._asleep = False
        self.waiting = False  # nothing but interrupt handlers has run of late
        self._next_event: int | None = None

    def _advance(self, budget: int) -> None:
        chip, timer = self.chip, self.timer
        pause = min(chip.spin.due, chip.nvic.recheck_due)
        event = self._executor.execute(max(1, min(budget, pause - timer.instructions)), self._next_event)
        if chip.fault:
            return
        if event is Event.SLEEP:
            self._blocked = self._asleep = self.waiting = True
        elif event is Event.BREAKPOINT:
            chip.debug.hit_breakpoint()
        elif event is Event.SUPERVISOR_CALL:
            chip.nvic.supervisor_call()
        elif event is Event.EXCEPTION_RETURN:
            chip.nvic.exception_return()
            if chip.scb.sleeps_on_exit and not chip.nvic.active:
                self._blocked = self._asleep = self.waiting = True
            elif self.waiting:
                chip.spin.look_soon()
        event_due = self._next_event is not None and timer.cycles() >= self._next_event
        if self._asleep or chip.needs_service or event_due or timer.instructions >= chip.nvic.recheck_due:
            self._service()
        if timer.instructions >= chip.spin.due and not self._asleep:
            self._look_for_spin()

    def _service(self) -> None:
        """Bring timers and interrupt lines up to date, and take an exception if one is due."""
        chip = self.chip
        now = self.timer.cycles()
        events = [source.update(now) for source in chip.sources]
        self._next_event = min((cycle for cycle in events if cycle is not None), default=None)
        if chip.nvic.wakes_core() or not self._asleep:
            self._blocked = self._asleep = False
        chip.nvic.dispatch()
        chip.needs_service = False

    def _look_for_spin(self) -> None:
        chip = self.chip
        verdict = chip.spin.step()
        if verdict is Verdict.WAITING:
            if chip.unmodelled_read:
                raise Violation("unmodelled", f"waits on {chip.unmodelled_read}, which is not modelled")
            self._blocked = self.waiting = True
        elif verdict is Verdict.WORKING:
            self.waiting = False
            if any(usart.polls_while_working and usart.receive() for usart in chip.usarts):
                self._service()

    def _wait(self) -> bool:
        """Bring on whatever the firmware waits for. False if nothing is coming."""
        if self.chip.bus.report_unclocked_read():
            return True
        if any(usart.receive() for usart in self.chip.usarts):
            self.waiting = False
        elif self._next_event is None:
            return False
        else:
            self.timer.stall(max(0, self._next_event - self.timer.cycles()))
        self._service()
        return True
