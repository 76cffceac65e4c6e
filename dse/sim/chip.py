"""The parts of the chip, wired together, and the little state that they share."""

from collections.abc import Iterator
from contextlib import contextmanager

from unicorn import Uc

from dse.sim.board import Board
from dse.sim.bus import Bus
from dse.sim.core import Core
from dse.sim.fault import Fault
from dse.sim.memory import FLASH_ON_ITCM_BUS, Memory
from dse.sim.peripherals.crc import Crc
from dse.sim.peripherals.debug import CoreDebug, DebugMcu
from dse.sim.peripherals.dwt import Dwt
from dse.sim.peripherals.flash import FlashInterface
from dse.sim.peripherals.gpio import PORTS, Gpio
from dse.sim.peripherals.mpu import Mpu
from dse.sim.peripherals.nvic import Nvic
from dse.sim.peripherals.peripheral import Peripheral, Source
from dse.sim.peripherals.pwr import Pwr
from dse.sim.peripherals.rcc import Rcc
from dse.sim.peripherals.rng import Rng
from dse.sim.peripherals.scb import Scb
from dse.sim.peripherals.systick import SysTick
from dse.sim.peripherals.tim import TIMERS, Tim
from dse.sim.peripherals.usart import SERIAL_PORTS, SerialLine, Usart
from dse.sim.spin import SpinDetector
from dse.sim.timing import MemorySettings, Timer


class Chip:
    def __init__(self, uc: Uc, memory: Memory, timer: Timer, board: Board, seed: int) -> None:
        self.uc, self.memory, self.timer, self.board = uc, memory, timer, board
        self.core = Core(uc, memory)
        self.line = SerialLine(board.uart)
        self.notes: dict[str, None] = {}  # an ordered set
        self.fault: Fault | None = None
        self.boot_address = FLASH_ON_ITCM_BUS.start
        self.by_debugger = False
        self.activity = 0  # counts the accesses that change something or depend on the time
        self.unmodelled_read: str | None = None
        self.needs_service = False
        self.reset_requested = False
        self.sources: list[Source] = []  # those that the firmware has set up
        self.spin = SpinDetector(self)

        self.rcc, self.pwr, self.flash = Rcc(self), Pwr(self), FlashInterface(self)
        self.gpio = {port: Gpio(self, port) for port in PORTS}
        self.usarts = [Usart(self, port) for port in SERIAL_PORTS]
        self.rng = Rng(self, seed)
        self.scb, self.nvic, self.systick, self.mpu = Scb(self), Nvic(self), SysTick(self), Mpu(self)
        self.debug, self.debug_mcu, self.dwt = CoreDebug(self), DebugMcu(self), Dwt(self)
        # The first match wins: the MPU and debug registers lie inside the SCB's range.
        self.peripherals: list[Peripheral] = [
            *(self.rcc, self.pwr, self.flash, self.rng, Crc(self), *self.gpio.values(), *self.usarts),
            *(Tim(self, name) for name in TIMERS),
            *(self.debug, self.debug_mcu, self.dwt, self.mpu, self.systick, self.nvic, self.scb),
        ]
        self.bus = Bus(uc, self)

    def reset(self) -> None:
        """A system reset: memory and an attached debugger's settings last."""
        self.dwt.pause()
        self.timer.reset()
        self.memory.reset()
        self.timer.code_changed()
        self.sources.clear()
        for device in self.peripherals:
            device.reset()
        self.core.reset(self.scb.vector_table)
        self.spin.reset()
        self.bus.reset()
        self.fault = None
        self.needs_service = self.reset_requested = False

    def now(self) -> int:
        """The cycle count, for a register whose value depends on it."""
        self.activity += 1
        return self.timer.cycles()

    def request_service(self) -> None:
        """Have the machine look at interrupts and events when the running block ends."""
        self.needs_service = True
        self.timer.stop()

    def abort(self, fault: Fault) -> None:
        self.fault = self.fault or fault
        self.uc.emu_stop()

    def note(self, text: str) -> None:
        if not self.by_debugger:
            self.notes[text] = None

    def memory_settings_changed(self) -> None:
        flash, scb = self.flash, self.scb
        self.timer.configure(MemorySettings(flash.wait_states, scb.icache, scb.dcache, flash.art, flash.prefetch))

    @contextmanager
    def debugger_access(self) -> Iterator[None]:
        self.by_debugger = True
        try:
            yield
        finally:
            self.by_debugger = False
