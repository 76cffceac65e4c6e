"""The board: a simulated chip that runs whenever the host waits for it."""

import hashlib
import io
import threading
from collections import Counter, deque
from dataclasses import replace

from dse.build.image import Image
from dse.errors import InputError
from dse.sim import Board, Fault, Machine, Stop
from dse.sim.fault import bus_error
from dse.sim.firmware import NO_STAND_INS, fit
from dse.sim.peripherals.debug import DebugMcu
from dse.sim.timing import DEFAULT_CONSTANTS, Constants
from dse.space.chip import Chip
from dse.targets.virtual.mishaps import Injection, Mishap, corrupt, tear
from dse.targets.virtual.probes import probe_of

_SLICE_INSTRUCTIONS = 100_000
_UNMAPPED_ADDRESS = 0x3000_0000
_REMEMBERED_BYTES = 1 << 16
_LINE_NOISE = {Mishap.TORN_OUTPUT: tear, Mishap.CORRUPTED_OUTPUT: corrupt}


class VirtualBoard:
    def __init__(
        self,
        serial_number: str = "VIRTUAL0",
        seed: int = 0,
        constants: Constants = DEFAULT_CONSTANTS,
        chip: Chip | None = None,
    ) -> None:
        if chip is None:
            raise InputError("a VirtualBoard needs its chip, as in VirtualBoard(chip=space.device)")
        self.serial_number, self.constants = serial_number, constants
        self.unique_id = hashlib.sha256(serial_number.encode()).digest()[:12]
        self.machine = Machine(seed, constants, board=Board(uart="USART3", unique_id=self.unique_id, chip=chip))
        self.stand_ins = NO_STAND_INS  # for the hardware that a real board would have
        self.probe = probe_of(chip)
        self.lock = threading.RLock()
        self.last_fault: Fault | None = None  # the simulator's view; a probe sees only the registers
        self.struck: Counter[Mishap] = Counter()
        self.received = bytearray()  # by the host's serial driver
        self.held_in_reset = self.has_second_core = False
        # A handle is good while the count it was opened at stands: it does not survive a replug.
        self.probe_generation = self.port_generation = 0
        self.probe_claimed = self.port_claimed = False
        self._probe_absent_for = self._port_absent_for = self._port_silent_for = self._busy_for = 0
        self._clock = 0.0
        self._armed: deque[Injection] = deque()
        self._output, self._previous_output = bytearray(), b""
        self._hung = False
        self._torn: tuple[int, int] | None = None  # its address, and the erases so far
        self._start_run()

    @property
    def port_url(self) -> str:
        return f"virtual://{self.serial_number}"

    @property
    def erases(self) -> Counter[int]:
        """By sector."""
        return self.machine.chip.flash.erases

    def monotonic(self) -> float:
        """Seconds as a real board would have spent them, for deadlines that must not depend on the host's load."""
        return self._clock

    def inject(self, mishap: Mishap, after_lines: int = 2, lasts: int = 1, addresses: range = range(0)) -> None:
        """Arm one mishap; a run takes one at most, in the order given.

        It strikes once `after_lines` lines, blank ones aside, have followed a reset or a request. `lasts` is
        the number of attempts that find the probe or port absent, busy or silent. FLIPPED_BITS needs `addresses`.
        """
        if mishap is Mishap.FLIPPED_BITS and not addresses:
            raise ValueError("FLIPPED_BITS needs the addresses to disturb")
        if mishap is Mishap.BUSY_PROBE:
            self._busy_for += lasts
        elif mishap is Mishap.FAILED_FLASH_WORD:
            self.machine.chip.flash.words_to_lose += 1
        else:
            self._armed.append(Injection(mishap, after_lines, lasts, addresses))

    def fit_chip(self, idcode: int | None = None, dual_bank: bool = False, second_core: bool = False) -> None:
        """Pass for another chip (0x449 is an STM32F74x), for one in dual-bank mode, or for an H7 with two cores."""
        self.has_second_core = second_core
        chip = self.machine.chip
        if idcode and (register := chip.first_of(DebugMcu)):
            register.idcode = idcode
        chip.flash.dual_bank = dual_bank

    def tear_flash_word(self, address: int) -> None:
        """As after a loss of power in the middle of programming an H7: reading it faults until the next erase."""
        self._torn = address, self.erases.total()

    def is_torn(self, addresses: range) -> bool:
        return self._torn is not None and self._torn[0] in addresses and self._torn[1] == self.erases.total()

    def unplug(self, lasts: int) -> None:
        """Pull the cable, and put it back after the host has looked for the probe `lasts` times."""
        self.probe_generation += 1
        self.probe_claimed = self.held_in_reset = False
        self._probe_absent_for = lasts
        self._drop_port(0)
        self.machine.chip.debug.detach()
        self.reset()

    def look_for_probe(self) -> bool:
        absent, self._probe_absent_for = self._probe_absent_for, max(0, self._probe_absent_for - 1)
        return not absent

    def look_for_port(self) -> bool:
        absent, self._port_absent_for = self._port_absent_for, max(0, self._port_absent_for - 1)
        return not absent and not self._probe_absent_for

    def claim_probe(self) -> bool:
        busy, self._busy_for = self._busy_for, max(0, self._busy_for - 1)
        if busy or self.probe_claimed:
            return False
        self.probe_claimed = True
        return True

    def claim_port(self) -> bool:
        if self.port_claimed:
            return False
        self.port_claimed = True
        self._port_silent_for = max(0, self._port_silent_for - 1)
        self.received.clear()
        return True

    def set_baud(self, baud: int) -> None:
        chip = self.machine.chip
        chip.board = replace(chip.board, baud=baud)
        chip.line.checked = False

    def prepare(self, image: Image) -> None:
        """Tell it what has been flashed, since stubs go by name."""
        with self.lock:
            self.machine.chip.notes.clear()  # The flash algorithm leaves some.
            fit(self.machine.chip, image, self.stand_ins)

    def reset(self) -> None:
        self.machine.chip.watches.remove_stubs()  # The flash algorithm may run next.
        self.machine.reset()
        self._hung = False
        self._start_run()

    def reset_core(self) -> None:
        """VECTRESET, which leaves the clocks and all other peripherals as they are."""
        chip = self.machine.chip
        for part in (chip.debug, chip.mpu, chip.systick, chip.nvic, chip.scb):
            part.reset()
        chip.memory_settings_changed()
        chip.core.reset(chip.scb.vector_table)
        self.machine.wake()

    def send(self, data: bytes) -> None:
        if not self._port_silent_for:
            self.machine.uart_write(data)
        self._start_run()

    def wait(self, seconds: float) -> None:
        self._clock += seconds

    def run_slice(self) -> bool:
        """Let the chip run a little. False if it has nothing to do."""
        machine = self.machine
        if self._hung or self.held_in_reset:
            return False
        before = machine.seconds
        stop = machine.run(_SLICE_INSTRUCTIONS)
        self._clock += machine.seconds - before
        if stop is Stop.FAULT:
            self.last_fault = machine.fault
            machine.enter_fault_handler()
        self._flip_bit()
        self._deliver(machine.uart_read())
        return stop in (Stop.SLICE, Stop.FAULT)

    def _start_run(self) -> None:
        if self._output.count(b"\n") > 2:  # more than a greeting
            self._previous_output = bytes(self._output)
        self._output.clear()
        self._lines = self._flips = 0
        self._spared = False
        self._weak_cells = range(0)
        self._partial_line = b""

    def _deliver(self, data: bytes) -> None:
        self._output += data[: _REMEMBERED_BYTES - len(self._output)]
        generation = self.port_generation
        for piece in io.BytesIO(data):
            line, self._partial_line = self._partial_line + piece, b""
            due = self._armed and not self._spared and self._lines >= self._armed[0].after_lines
            if due and not line.endswith(b"\n"):
                self._partial_line = line  # noise needs the whole line
                continue
            if due and line.strip():
                line = self._strike(self._armed.popleft(), line)
            if self.port_generation != generation:
                return
            self._lines += line.endswith(b"\n") and bool(line.strip())
            if self.port_claimed and not self._port_silent_for:
                self.received += line

    def _strike(self, injection: Injection, line: bytes) -> bytes:
        """Returns what arrives in place of `line`."""
        mishap, machine = injection.mishap, self.machine
        self.struck[mishap] += 1
        self._spared = True
        if mishap in _LINE_NOISE:
            return _LINE_NOISE[mishap](line)
        if mishap is Mishap.STALE_OUTPUT:
            return (self._previous_output or bytes(self._output)) + line
        if mishap is Mishap.UNPLUGGED:
            self.unplug(injection.lasts)
        elif mishap is Mishap.PORT_VANISHES:
            self._drop_port(injection.lasts)
        elif mishap is Mishap.PORT_GOES_SILENT:
            self._port_silent_for = injection.lasts
        elif mishap is Mishap.HANG:
            self._hung = True
        elif mishap is Mishap.HARD_FAULT:
            self.last_fault = machine.chip.fault = bus_error("read of", _UNMAPPED_ADDRESS).at(machine.pc)
            machine.enter_fault_handler()
        else:
            self._weak_cells = injection.addresses
        return line

    def _drop_port(self, lasts: int) -> None:
        self.port_generation += 1
        self.port_claimed = False
        self._port_absent_for = lasts
        self.received.clear()

    def _flip_bit(self) -> None:
        if self._weak_cells:
            address = self._weak_cells[self._flips % len(self._weak_cells)]
            self._flips += 1
            self.machine.write_memory(address, bytes([self.machine.read_memory(address, 1)[0] ^ 0x08]))
