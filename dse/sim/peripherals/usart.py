"""The serial ports of the STM32F7 and H7."""

import re

from dse.notes import Note
from dse.sim.fault import Violation
from dse.sim.peripherals.gpio import Gpio
from dse.sim.peripherals.serial import SerialPort

CR1, CR3, BRR, RQR, ISR, ICR, RDR, TDR, PRESC = 0x00, 0x08, 0x0C, 0x18, 0x1C, 0x20, 0x24, 0x28, 0x2C
_UE, _RE, _TE, _PCE, _M0, _OVER8, _M1 = 1, 1 << 2, 1 << 3, 1 << 10, 1 << 12, 1 << 15, 1 << 28
_RXNE, _TC, _TXE, _TEACK, _REACK = 1 << 5, 1 << 6, 1 << 7, 1 << 21, 1 << 22
_INTERRUPTS = _RXNE | _TC | _TXE  # enabled by the same bits of CR1
_DMA_INPUT, _FIFO_INTERRUPTS = 1 << 6, 1 << 23 | 1 << 28  # CR3
_PRESCALERS = (1, 2, 4, 6, 8, 10, 12, 16, 32, 64, 128, *[256] * 5)


class Usart(SerialPort):
    enable_bits = "CR1.UE, CR1.TE"

    def reset(self) -> None:
        super().reset()
        self._flags = _TXE | _TC

    def read(self, offset: int) -> int:
        if offset == ISR:
            self._note_poll()
            return self._flags | _RXNE * self._has_byte
        return self._take_byte() if offset == RDR else self[offset]

    def write(self, offset: int, value: int) -> None:
        if offset == TDR:
            self._send(value & 0xFF)
            return
        if offset in (ICR, RQR) or (offset == BRR and self[CR1] & _UE and self[BRR]):
            return
        if offset == CR3 and value & _DMA_INPUT:
            self.chip.note(Note("sim.serial_dma", self.name))
        if offset == CR3 and value & _FIFO_INTERRUPTS:
            self.chip.note(Note("sim.fifo_interrupts", self.name))
        if offset != CR1 or (value ^ self[CR1]) & ~_INTERRUPTS:
            self._line.checked = False
        self.registers[offset] = value
        self._flags = _TXE | _TC | _TEACK * self._sends() | _REACK * self._receives()
        if offset == CR1 and value & _INTERRUPTS:
            self.reschedule()

    def _sends(self) -> bool:
        return self[CR1] & (_UE | _TE) == _UE | _TE

    def _receives(self) -> bool:
        return self[CR1] & (_UE | _RE) == _UE | _RE

    def _interrupts_on_input(self) -> bool:
        return bool(self[CR1] & _RXNE)

    def _wants_interrupt(self) -> bool:
        return bool(self[CR1] & _UE and self[CR1] & (_TXE | _TC | _RXNE * self._has_byte))

    def _is_8n1(self) -> bool:
        return not self[CR1] & (_PCE | _M0 | _M1)

    def _baud_at(self, clock: float) -> float:
        rate, divider = clock / _PRESCALERS[self[PRESC] & 0xF], self[BRR] & 0xFFFF
        if self.name.startswith("LP"):
            rate, divider = 256 * rate, self[BRR] & 0xF_FFFF
        elif self[CR1] & _OVER8:
            rate, divider = 2 * rate, divider & ~0xF | (divider & 7) << 1
        if divider < 16 or not rate:
            raise Violation("baud", f"{self.name} has no baud rate: BRR is {self[BRR]}, its clock {clock:g} Hz")
        return rate / divider

    def _check_pins(self, signal: str) -> None:
        gpio = {device.port: device for device in self.chip.parts(Gpio)}
        choices = self.block.tx if signal == "TX" else self.block.rx
        found = re.findall(r"(\w)(\d+):(\d+)", choices)
        pins = [(port, int(pin), int(function)) for port, pin, function in found if port in gpio]
        if pins and not any(gpio[port].alternate_function(pin) == function for port, pin, function in pins):
            if self.chip.assume_bootloader(f"set up the pins of {self.name}"):
                return
            listed = ", ".join(f"P{port}{pin} (AF{function})" for port, pin, function in pins)
            raise Violation("pins", f"no pin is set up as {self.name}'s {signal}; it can use {listed}")
