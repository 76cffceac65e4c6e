"""General-purpose I/O. Nothing is connected: a pin reads its own output, or its pull-up."""

from dse.sim.host import Wire
from dse.sim.line import SerialLine
from dse.sim.peripherals.peripheral import Peripheral, field

MODER, PUPDR, IDR, ODR, BSRR, AFRL = 0x00, 0x0C, 0x10, 0x14, 0x18, 0x20
_OUTPUT, _ALTERNATE, _PULL_UP = 1, 2, 1


class Gpio(Peripheral):
    _line = Wire(SerialLine)
    writes_act = False
    only_outputs = (BSRR,)
    _modes = {"A": 0xA800_0000, "B": 0x280, "": 0}  # after a reset; the debugger has pins of these two ports
    _pulls = {"A": 0x6400_0000, "B": 0x100}

    @property
    def port(self) -> str:
        return self.name[-1:]

    def reset(self) -> None:
        self.registers = {MODER: self._modes.get(self.port, self._modes[""]), PUPDR: self._pulls.get(self.port, 0)}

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
            self._line.checked = False

    def _level(self, pin: int) -> int:
        if field(self[MODER], 2 * pin, 2) == _OUTPUT:
            return field(self[ODR], pin, 1)
        return field(self[PUPDR], 2 * pin, 2) == _PULL_UP


class H7Gpio(Gpio):
    """Its pins start as analog ones."""

    _modes = {"A": 0xABFF_FFFF, "B": 0xFFFF_FEBF, "": 0xFFFF_FFFF}
