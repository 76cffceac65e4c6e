"""Power control: the core's voltage scale and over-drive."""

from dse.sim.fault import Violation
from dse.sim.peripherals.peripheral import Gate, Peripheral, field

CR1, CSR1 = 0x00, 0x04
_VOS, _ODEN, _ODSWEN = 0b11 << 14, 1 << 16, 1 << 17  # CR1; the last two have their flags at the same bits
_BRR, _BRE, _VOSRDY = 1 << 3, 1 << 9, 1 << 14  # CSR1
_LIMITS_MHZ = {1: (180, 216), 2: (168, 180), 3: (144, 144)}  # by scale: without and with over-drive


class Pwr(Peripheral):
    name, base, gate = "PWR", 0x4000_7000, Gate("APB1", 28)
    reset_values = {CR1: _VOS}

    @property
    def overdrive(self) -> bool:
        return bool(self[CR1] & _ODSWEN)

    def check_clock(self, hz: float) -> None:
        scale = min(3, 4 - field(self[CR1], 14, 2))
        if hz > 1e6 * (limit := _LIMITS_MHZ[scale][self.overdrive]):
            supply = f"voltage scale {scale} {'with' if self.overdrive else 'without'} over-drive"
            raise Violation("voltage", f"the core runs at {hz / 1e6:g} MHz, but {supply} allows {limit} MHz")

    def read(self, offset: int) -> int:
        if offset != CSR1:
            return self[offset]
        ready = (_VOSRDY if self.chip.rcc.pll_on else 0) | (_BRR if self[CSR1] & _BRE else 0)
        return self[CSR1] & _BRE | self[CR1] & (_ODEN | _ODSWEN) | ready

    def write(self, offset: int, value: int) -> None:
        if offset == CR1:
            changed, rcc = value ^ self[CR1], self.chip.rcc
            if changed & _VOS and rcc.pll_on:
                raise Violation("voltage", "the voltage scale (PWR_CR1.VOS) is changed while the PLL is on")
            if changed & value & _ODSWEN and not self[CR1] & _ODEN:
                raise Violation("voltage", "over-drive is switched in (ODSWEN) before it is ready (ODRDY)")
            if changed & _ODSWEN and rcc.runs_on_pll:
                raise Violation("voltage", "over-drive is switched while the system clock is the PLL")
            if not value & _ODEN:
                value &= ~_ODSWEN
        self.registers[offset] = value
        self.chip.rcc.check_limits()
