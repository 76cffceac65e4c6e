"""Routes loads and stores to peripherals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from unicorn import Uc

from dse.sim.fault import Fault, Violation, bus_error
from dse.sim.memory import BACKUP_RAM, RAMS
from dse.sim.peripherals.peripheral import Peripheral
from dse.sim.peripherals.unmodelled import unmodelled_at

if TYPE_CHECKING:
    from dse.sim.chip import Chip

_WINDOWS = (
    (0x4000_0000, BACKUP_RAM.start),
    (BACKUP_RAM.end, 0x5010_0000),
    (0xA000_0000, 0xA000_2000),
    (0xE000_0000, 0xE010_0000),
)


class Bus:
    def __init__(self, uc: Uc, chip: Chip) -> None:
        self._chip = chip
        self._timer = chip.timer
        self._routes: dict[int, Peripheral] = {}
        self._unclocked_read: Fault | None = None
        for start, end in _WINDOWS:
            uc.mmio_map(start, end - start, self._on_load, start, self._on_store, start)

    def debug_read(self, address: int, size: int) -> bytes:
        """A read through the debug port. Raises `Violation` where the bus would answer with an error."""
        if self._chip.memory.region_at(address, size):
            return self._chip.memory.read(address, size)
        width = min(size, 4)
        with self._chip.debugger_access():
            values = [self._read(at, width) for at in range(address, address + size, width)]
        return b"".join(value.to_bytes(width, "little") for value in values)

    def debug_write(self, address: int, data: bytes) -> None:
        if self._chip.memory.region_at(address, len(data)) in RAMS:
            self._chip.memory.write(address, data)
            return
        width = min(len(data), 4)
        with self._chip.debugger_access():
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

    def _on_load(self, _uc: Uc, offset: int, size: int, window: int) -> int:
        self._timer.access(window + offset)
        try:
            return self._read(window + offset, size)
        except Violation as violation:
            self._chip.abort(violation.at(self._timer.pc))
            return 0

    def _on_store(self, _uc: Uc, offset: int, size: int, value: int, window: int) -> None:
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
        word = device.read((address & ~3) - device.base)
        return word if size == 4 else word >> 8 * (address & 3) & (1 << 8 * size) - 1

    def _write(self, address: int, size: int, value: int) -> None:
        device = self._routes.get(address) or self._route(address, "write to")
        if self._unclocked_read or not device.clocked:
            self._judge_unclocked(device, value)
            if not device.clocked:
                return
        self._chip.activity += device.writes_act
        if size == 4:
            device.write((address & ~3) - device.base, value)
        else:
            device.write_part(address - device.base, size, value)

    def _judge_unclocked(self, device: Peripheral, written: int | None) -> None:
        """Without a clock, reads give 0 and writes are lost. Only clearing bits, as ST's DeInit does, is harmless."""
        if self._chip.by_debugger:
            return
        if written == 0 and not device.clocked:
            self._unclocked_read = None
        elif not self.report_unclocked_read():
            fault = Fault("unclocked", f"{device.name} is used while its clock is off ({device.gate})", self._timer.pc)
            if written is None:
                self._unclocked_read = fault
            else:
                self._chip.abort(fault)

    def _route(self, address: int, verb: str) -> Peripheral:
        devices = self._chip.peripherals
        device = next((d for d in devices if d.base <= address < d.base + d.size), None)
        if device is None:
            device = unmodelled_at(self._chip, address)
            if device is None:
                raise bus_error(verb, address, "where there is no memory or peripheral")
            devices.append(device)
        self._routes[address] = device
        return device
