"""Routes loads and stores to peripherals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from unicorn import Uc

from dse.notes import Note
from dse.sim.fault import Fault, Violation, bus_error
from dse.sim.host import Host
from dse.sim.marks import Marks
from dse.sim.peripherals.clocks import ClockTree
from dse.sim.peripherals.peripheral import Peripheral
from dse.sim.peripherals.unmodelled import PERIPHERAL_SPACE, Unmodelled, unmodelled_at
from dse.space.chip import joined, uncovered
from dse.space.chip_parts import Area, Block

_CORE_SPACE = range(0xE000_0000, 0xE010_0000)
_PAGE = 0x1000


class Bus:
    def __init__(self, chip: Host, peripherals: list[Peripheral], marks: Marks) -> None:
        self._chip, self._peripherals, self._marks = chip, peripherals, marks
        self._timer = chip.timer
        self._routes: dict[int, Peripheral] = {}
        self._unclocked_read: Fault | None = None
        self._pinned: dict[int, int] = {}
        self.last_read: int | None = None  # the address
        self.on_store: Callable[[Peripheral, int, int], None] | None = None  # told of each whole word
        self.on_write: Callable[[Peripheral, int, int], None] | None = None  # told of a write of any width
        self.accesses = 0  # by the firmware
        self.windows: list[range] = []
        for window in _windows(chip):
            self._map(window)

    def pin(self, address: int, value: int) -> None:
        """Make a register always read as `value`. It may lie where the chip has nothing, as on an external bus."""
        if not any(address in window for window in self.windows):
            self._map(range(page := address & -_PAGE, page + _PAGE))
        if not self._device_at(address):
            register = Unmodelled(self._chip, f"the register at {address:#010x}", Block(base=address, size=4))
            self._peripherals.append(register)
        self._pinned[address] = value

    def peek(self, address: int) -> int:
        """Roughly what a read of this word would give, with none of its effects."""
        device = self._routes.get(address) or self._device_at(address)
        return self._pinned.get(address, device.peek(address - device.base) if device else 0)

    def debug_read(self, address: int, size: int) -> bytes:
        """A read through the debug port. Raises `Violation` where the bus would answer with an error."""
        if self._chip.memory.region_at(address, size):
            return self._chip.memory.read(address, size)
        width = min(size, 4)
        with self._debugger_access():
            values = [self._read(at, width) for at in range(address, address + size, width)]
        return b"".join(value.to_bytes(width, "little") for value in values)

    def debug_write(self, address: int, data: bytes) -> None:
        if self._chip.memory.is_ram(address, len(data)):
            self._chip.memory.write(address, data)
            return
        width = min(len(data), 4)
        with self._debugger_access():
            for at in range(0, len(data), width):
                self._write(address + at, width, int.from_bytes(data[at : at + width], "little"))

    def report_unclocked_read(self) -> bool:
        """Call once such a read can no longer be the first half of clearing bits. True if there was one."""
        fault, self._unclocked_read = self._unclocked_read, None
        if fault:
            self._chip.abort(fault)
        return fault is not None

    def reset(self) -> None:
        self._unclocked_read = None

    def register_name(self, address: int) -> str:
        device = self._device_at(address)
        return device.register_name(address - device.base) if device else f"{address:#010x}"

    @contextmanager
    def _debugger_access(self) -> Iterator[None]:
        self._chip.by_debugger = True
        try:
            yield
        finally:
            self._chip.by_debugger = False

    def _map(self, window: range) -> None:
        self.windows.append(window)
        self._chip.uc.mmio_map(window.start, len(window), self._on_load, window.start, self._on_store, window.start)

    def _on_load(self, _uc: Uc, offset: int, size: int, window: int) -> int:
        self.accesses += 1
        self._timer.access(window + offset)
        try:
            return self._read(window + offset, size)
        except Violation as violation:
            self._chip.abort(violation.at(self._timer.pc))
            return 0

    def _on_store(self, _uc: Uc, offset: int, size: int, value: int, window: int) -> None:
        self.accesses += 1
        self._timer.access(window + offset)
        try:
            self._write(window + offset, size, value)
        except Violation as violation:
            self._chip.abort(violation.at(self._timer.pc))

    def _read(self, address: int, size: int) -> int:
        device = self._routes.get(address) or self._route(address, "read of")
        if self._unclocked_read or not device.clocked:
            self._judge_unclocked(device, None)
            if not device.clocked:
                return 0
        self.last_read = aligned = address & ~3
        if aligned in self._pinned:
            word = self._pinned[aligned]
            self._marks.note_assumption(f"reads the fixed value of {aligned:#010x}")
        else:
            word = device.read(aligned - device.base)
        return word if size == 4 else word >> 8 * (address & 3) & (1 << 8 * size) - 1

    def _write(self, address: int, size: int, value: int) -> None:
        device = self._routes.get(address) or self._route(address, "write to")
        if self._unclocked_read or not device.clocked:
            self._judge_unclocked(device, value, address - device.base)
            if not device.clocked:
                return
        self._chip.activity += device.writes_act
        if size == 4:
            device.write((address & ~3) - device.base, value)
            if self.on_store:
                self.on_store(device, address, value)
        else:
            device.write_part(address - device.base, size, value)
        if self.on_write:
            self.on_write(device, address, value)

    def _judge_unclocked(self, device: Peripheral, written: int | None, offset: int = 0) -> None:
        """Without a clock, reads give 0 and writes are lost. Only clearing bits, as ST's DeInit does, is harmless."""
        if self._chip.by_debugger:
            return
        if not device.was_clocked and self._chip.assume_bootloader(f"switched on the clock of {device.name}"):
            self._chip.parts(ClockTree)[0].open_gate(device)
        elif written == 0 and not device.clocked:
            self._unclocked_read = None
        elif written and not device.clocked and offset & ~3 in device.only_outputs:
            self._chip.note(Note("sim.lost_write", device.name))
        elif not self.report_unclocked_read():
            fault = Fault("unclocked", f"{device.name} is used while its clock is off ({device.gate})", self._timer.pc)
            if written is None:
                self._unclocked_read = fault
            else:
                self._chip.abort(fault)

    def _route(self, address: int, verb: str) -> Peripheral:
        if (device := self._device_at(address)) is None:
            raise bus_error(verb, address, "where there is no memory or peripheral")
        self._routes[address] = device
        return device

    def _device_at(self, address: int) -> Peripheral | None:
        devices = self._peripherals
        device = next((d for d in devices if d.base <= address < d.base + d.size), None)
        if device is None and (device := unmodelled_at(self._chip, address)):
            devices.append(device)
        return device


def _windows(chip: Host) -> list[range]:
    """Wherever a peripheral may lie, and no memory does."""
    spec = chip.spec
    blocks = (
        range(b.base & -_PAGE, b.base + (b.size or spec.block_size) + _PAGE - 1 & -_PAGE)
        for b in spec.peripherals.values()
    )
    outside = [block for block in blocks if block.start not in PERIPHERAL_SPACE]
    spans = joined(Area(start=span.start, size=len(span)) for span in (PERIPHERAL_SPACE, _CORE_SPACE, *outside))
    return [range(part.start, part.end) for span in spans for part in uncovered(span, chip.memory.extents)]
