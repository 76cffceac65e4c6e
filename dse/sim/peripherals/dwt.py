"""The cycle counter of the data watchpoint and trace unit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dse.sim.core import PC
from dse.sim.fault import Violation
from dse.sim.peripherals.peripheral import Peripheral

if TYPE_CHECKING:
    from dse.sim.chip import Chip

CTRL, CYCCNT, PCSR, LAR, LSR = 0x000, 0x004, 0x01C, 0xFB0, 0xFB4
_CYCCNTENA, _FOUR_COMPARATORS = 1, 4 << 28
_KEY = 0xC5AC_CE55
_LOCK_PRESENT, _LOCKED = 1, 2
_MASK = 0xFFFF_FFFF


class Dwt(Peripheral):
    name, base, size = "DWT", 0xE000_1000, 0x1000

    def __init__(self, chip: Chip) -> None:
        super().__init__(chip)
        self._count = 0
        self._counting_since: int | None = None

    def reset(self) -> None:
        if not self.chip.debug.attached:
            super().reset()
            self._count = 0
        self._locked = True
        self.follow_enables()

    def pause(self) -> None:
        self._count, self._counting_since = self._value(), None

    def follow_enables(self) -> None:
        """Start or stop, after a change of CYCCNTENA or TRCENA."""
        self.pause()
        if self[CTRL] & _CYCCNTENA and self.chip.debug.trace_enabled:
            self._counting_since = self.chip.now()

    def read(self, offset: int) -> int:
        if offset == CYCCNT:
            if not self.chip.by_debugger:
                self.chip.timer.mark()
            return self._value()
        if offset == PCSR:
            return _MASK if self.chip.debug.halted else self.chip.core[PC]
        if offset == LSR:
            return 0 if self.chip.by_debugger else _LOCK_PRESENT | (_LOCKED if self._locked else 0)
        return self[offset] | (_FOUR_COMPARATORS if offset == CTRL else 0)

    def write(self, offset: int, value: int) -> None:
        if offset == LAR:
            self._locked = self._locked if self.chip.by_debugger else value != _KEY
        elif self._locked and not self.chip.by_debugger:
            if offset == CTRL and value & ~self[CTRL] & _CYCCNTENA:
                detail = f"the cycle counter cannot start while the DWT is locked; write {_KEY:#x} to DWT_LAR"
                raise Violation("dwt_locked", detail)
        elif offset == CYCCNT:
            self.pause()
            self._count = value
            self.follow_enables()
        else:
            self.registers[offset] = value
            self.follow_enables()

    def _value(self) -> int:
        if self._counting_since is None:
            return self._count
        return self._count + self.chip.now() - self._counting_since & _MASK
