"""Peripherals of which only this is modelled: when their interrupt is raised, they show the flags that ask for it."""

from dse.sim.peripherals.unmodelled import Unmodelled

_EXTI_LINES = {6: 0x1, 7: 0x2, 8: 0x4, 9: 0x8, 10: 0x10, 23: 0x3E0, 40: 0xFC00}  # by interrupt
_CONVERTERS = (0x000, 0x100, 0x200)  # that share a block


class F7Exti(Unmodelled):
    _mask, _pending = 0x00, 0x14

    def write(self, offset: int, value: int) -> None:
        super().write(offset, self[offset] & ~value if offset == self._pending else value)

    def on_raised(self, irq: int) -> None:
        lines = _EXTI_LINES.get(irq, 0)
        self.registers[self._pending] = self[self._pending] | (self[self._mask] & lines or lines)


class H7Exti(F7Exti):
    _mask, _pending = 0x80, 0x88


class F7Adc(Unmodelled):
    _ENDS = {1 << 5: 1 << 1, 1 << 7: 1 << 2}  # CR1.EOCIE asks for SR.EOC, and JEOCIE for JEOC

    def on_raised(self, irq: int) -> None:
        for status in _CONVERTERS if irq == self.irq else ():
            self.registers[status] = self[status] | self._asked_for(self[status + 4])

    def _asked_for(self, enabled: int) -> int:
        return sum(flag for enable, flag in self._ENDS.items() if enabled & enable)


class H7Adc(F7Adc):
    def _asked_for(self, enabled: int) -> int:
        return enabled & 0b110_1100  # IER has the bits of ISR: EOC, EOS, JEOC and JEOS
