"""The DMA controllers of the STM32F7 and H7 (RM0410 chapter 8; RM0433 chapters 15 and 16).

A real transfer goes at the pace of its peripheral, which is not modelled. So it goes at a nominal pace, or at the
rate that `[sim] interrupts` gives its handler. Data moves between memories, and out through a serial port.
"""

from dataclasses import dataclass
from typing import NamedTuple

from dse.notes import Note
from dse.sim.fault import Violation
from dse.sim.host import Wire
from dse.sim.marks import Marks
from dse.sim.peripherals.clocks import ClockTree
from dse.sim.peripherals.nvic import Nvic
from dse.sim.peripherals.peripheral import Source, field
from dse.sim.peripherals.serial import SerialPort
from dse.space.chip import EXTERNAL_MEMORY

CIRCULAR_HZ = 1000
"""Interrupts a second of a circular transfer whose rate nobody has given."""
_ITEMS_HZ, _LEAST_ITEMS = 1_000_000, 10  # The firmware starts the peripheral only after the stream.
_COPY_CYCLES = 8  # for an item: an estimate
_CR, _NDTR, _PAR, _M0AR, _M1AR, _FCR = range(0, 24, 4)
_EN = 1


class _Bits(NamedTuple):
    """Where a stream's control register has each setting, and where its status has each flag."""

    on_complete: int
    on_half: int
    to_peripheral: int
    between_memories: int
    circular: int
    increments: int  # of the peripheral's address; the memory's is the next bit
    sizes: int  # the same, with two bits each
    double_buffer: int  # the current target is the next bit
    complete_flag: int
    half_flag: int


@dataclass
class _Transfer:
    items: int
    due: int = 0
    is_half_done: bool = False


class Dma(Source):
    _marks = Wire(Marks)
    _nvic = Wire(Nvic)
    _rcc = Wire(ClockTree)
    _bits = _Bits(4, 3, 6, 7, 8, 9, 11, 18, complete_flag=1 << 5, half_flag=1 << 4)
    _first, _stride, _status_bytes = 0x10, 0x18, 8
    reset_values = {0x10 + 0x18 * stream + _FCR: 0x21 for stream in range(8)}

    def reset(self) -> None:
        super().reset()
        self._running: dict[int, _Transfer] = {}
        self._is_polled = False

    def read(self, offset: int) -> int:
        if self._running and not self._nvic.active and not self.chip.by_debugger:
            self._marks.note_assumption(f"waits on {self.name}")
            if not self._is_polled:
                self._is_polled = True
                self.reschedule()
        return self[offset]

    def write(self, offset: int, value: int) -> None:
        if offset < self._first:
            if offset >= self._status_bytes:
                self._clear(offset - self._status_bytes, value)
            return
        stream, register = divmod(offset - self._first, self._stride)
        was_enabled = self[offset] & _EN
        self.registers[offset] = value
        if register == _CR and stream < len(self.block.irqs):
            if not value & _EN:
                self._running.pop(stream, None)
            elif not was_enabled:
                self._start(stream)
            self.reschedule()

    def on_raised(self, irq: int) -> None:
        for stream in [each for each in self._running if self.block.irqs[each] == irq]:
            self._advance(stream)
            if stream in self._running and not self._requests(stream):  # It only wants to hear of the other half.
                self._advance(stream)

    def update(self, now: int) -> int | None:
        for stream in self._free_running():
            if now >= (transfer := self._running[stream]).due:
                transfer.due = now + self._half_time(stream)
                self._advance(stream)
                if self._is_circular(stream) and self._requests(stream):
                    self._nvic.guessed.add(self.block.irqs[stream])
                    self.chip.note(Note("sim.circular_dma", self.name, stream=stream, hz=CIRCULAR_HZ))
        for stream, irq in enumerate(self.block.irqs) if self[0] or self[4] else ():
            if self._requests(stream):
                self._nvic.assert_line(irq)
        return min((self._running[stream].due for stream in self._free_running()), default=None)

    def _free_running(self) -> list[int]:
        """A circular transfer that nothing looks at need not keep the chip awake."""
        return [
            stream
            for stream in self._running
            if self.block.irqs[stream] not in self._nvic.paced
            and (self._is_polled or self._wanted_flags(stream) or not self._is_circular(stream))
        ]

    def _start(self, stream: int) -> None:
        items = self[self._at(stream, _NDTR)] & 0xFFFF
        registers = (_PAR, _M0AR, _M1AR) if self._has(stream, self._bits.double_buffer) else (_PAR, _M0AR)
        for register in registers if items else ():
            self._require_reach(stream, self[self._at(stream, register)])
        awaits_input = self._port(stream) and not self._has(stream, self._bits.to_peripheral)
        if items and not awaits_input:
            self._running[stream] = transfer = _Transfer(items)
            transfer.due = self.chip.now() + self._half_time(stream)
            self._marks.note_write(self.name)
            self.chip.note(Note("sim.dma_pace", self.name))

    def _require_reach(self, stream: int, address: int) -> None:
        spec = self.chip.spec
        if not spec.masters or self.name not in spec.masters or address in EXTERNAL_MEMORY:
            return
        blind = [
            name for name, area in spec.memories.items() if address in area and name not in spec.masters[self.name]
        ]
        if (alias := self.chip.memory.flash_alias) and alias.holds(address):
            blind.append("flash on the ITCM bus")
        for name in blind:
            detail = f"stream {stream} of {self.name} is started on {address:#010x} in {name}, which it cannot reach"
            raise Violation("dma", detail)

    def _half_time(self, stream: int) -> int:
        clock, items = self._rcc.clocks.core, max(self._running[stream].items, _LEAST_ITEMS)
        if self._has(stream, self._bits.between_memories):
            return _COPY_CYCLES * items // 2
        return round(clock / CIRCULAR_HZ if self._is_circular(stream) else clock * items / _ITEMS_HZ / 2)

    def _advance(self, stream: int) -> None:
        """To the half, or from there to the end."""
        bits, transfer, control = self._bits, self._running[stream], self._at(stream, _CR)
        transfer.is_half_done = not transfer.is_half_done
        self._set(stream, bits.half_flag if transfer.is_half_done else bits.complete_flag)
        self.chip.activity += 1
        if transfer.is_half_done:
            self.registers[self._at(stream, _NDTR)] = transfer.items // 2
            return
        self._move(stream, transfer.items)
        self.registers[self._at(stream, _NDTR)] = transfer.items if self._is_circular(stream) else 0
        if self._has(stream, bits.double_buffer):
            self.registers[control] ^= 2 << bits.double_buffer
        elif not self._is_circular(stream):
            del self._running[stream]
            self._finish(control)

    def _move(self, stream: int, items: int) -> None:
        bits, memory = self._bits, self.chip.memory
        size = 1 << field(self[self._at(stream, _CR)], bits.sizes, 2)
        buffer = _M1AR if self._has(stream, bits.double_buffer + 1) else _M0AR
        ends = [
            (self[self._at(stream, at)], self._has(stream, bits.increments + n)) for n, at in enumerate((_PAR, buffer))
        ]
        (source, source_moves), (target, target_moves) = ends[::-1] if self._has(stream, bits.to_peripheral) else ends
        if not memory.region_at(source, length := size * items if source_moves else size):
            return
        data = memory.read(source, length) * (1 if source_moves else items)
        if port := self._port(stream):
            for byte in data[::size]:
                port.write(target - port.base, byte)
        elif memory.is_ram(target, len(data := data if target_moves else data[-size:])):
            memory.write(target, data)

    def _port(self, stream: int) -> SerialPort | None:
        address = self[self._at(stream, _PAR)]
        return next((port for port in self.chip.parts(SerialPort) if 0 <= address - port.base < port.size), None)

    def _requests(self, stream: int) -> bool:
        offset, shift = self._flags_at(stream)
        return bool(self[offset] >> shift & self._wanted_flags(stream))

    def _wanted_flags(self, stream: int) -> int:
        bits = self._bits
        return bits.complete_flag * self._has(stream, bits.on_complete) | bits.half_flag * self._has(
            stream, bits.on_half
        )

    def _is_circular(self, stream: int) -> bool:
        return self._has(stream, self._bits.circular) or self._has(stream, self._bits.double_buffer)

    def _has(self, stream: int, bit: int) -> bool:
        return bool(self[self._at(stream, _CR)] >> bit & 1)

    def _at(self, stream: int, register: int) -> int:
        return self._first + self._stride * stream + register

    def _set(self, stream: int, flags: int) -> None:
        offset, shift = self._flags_at(stream)
        self.registers[offset] = self[offset] | flags << shift

    def _flags_at(self, stream: int) -> tuple[int, int]:
        return 4 * (stream // 4), (0, 6, 16, 22)[stream % 4]

    def _clear(self, offset: int, flags: int) -> None:
        self.registers[offset] = self[offset] & ~flags

    def _finish(self, control: int) -> None:
        self.registers[control] &= ~_EN


class BasicDma(Dma):
    """The H7's BDMA. Each channel has a flag for any event, and stays enabled when it is done."""

    _bits = _Bits(1, 2, 4, 14, 5, 6, 8, 15, complete_flag=1 << 1, half_flag=1 << 2)
    _first, _stride, _status_bytes = 0x08, 0x14, 4
    reset_values = {}
    _ANY_EVENT = 0x1111_1111

    def _set(self, stream: int, flags: int) -> None:
        super()._set(stream, flags | 1)

    def _flags_at(self, stream: int) -> tuple[int, int]:
        return 0, 4 * stream

    def _clear(self, offset: int, flags: int) -> None:
        super()._clear(offset, flags | 0xF * (flags & self._ANY_EVENT))

    def _finish(self, control: int) -> None:
        pass
