"""General-purpose I/O. Nothing is connected: a pin reads its own output, or its pull-up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dse.sim.peripherals.peripheral import Gate, Peripheral, field

if TYPE_CHECKING:
    from dse.sim.chip import Chip

PORTS = "ABCDEFGHIJK"
MODER, PUPDR, IDR, ODR, BSRR, AFRL = 0x00, 0x0C, 0x10, 0x14, 0x18, 0x20
_OUTPUT, _ALTERNATE, _PULL_UP = 1, 2, 1
_DEBUG_PINS = {"A": {MODER: 0xA800_0000, PUPDR: 0x6400_0000}, "B": {MODER: 0x280, PUPDR: 0x100}}


class Gpio(Peripheral):
    writes_act = False

    def __init__(self, chip: Chip, port: str) -> None:
        index = PORTS.index(port)
        self.name, self.base, self.gate = f"GPIO{port}", 0x4002_0000 + 0x400 * index, Gate("AHB1", index)
        self.reset_values = _DEBUG_PINS.get(port, {})
        super().__init__(chip)

    def alternate_function(self, pin: int) -> int | None:
        if field(self[MODER], 2 * pin, 2) != _ALTERNATE:
            return None
        return field(self[AFRL + 4 * (pin // 8)], 4 * (pin % 8), 4)

    def read(self, offset: int) -> int:
        return sum(self._level(pin) << pin for pin in range(16)) if offset == IDR else self[offset]

    def write(self, offset: int, value: int) -> None:
        if offset == BSRR:
            super().write(ODR, self[ODR] & ~(value >> 16) | value & 0xFFFF)
        else:
            super().write(offset, value)
            self.chip.line.checked = False

    def _level(self, pin: int) -> int:
        if field(self[MODER], 2 * pin, 2) == _OUTPUT:
            return field(self[ODR], pin, 1)
        return field(self[PUPDR], 2 * pin, 2) == _PULL_UP
