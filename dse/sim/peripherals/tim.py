"""The timers, as time bases: they count up from the internal clock and interrupt when they wrap."""

from fractions import Fraction
from math import ceil

from dse.notes import Note
from dse.sim.delays import Delays
from dse.sim.host import Wire
from dse.sim.marks import Marks
from dse.sim.peripherals.clocks import ClockTree
from dse.sim.peripherals.nvic import Nvic
from dse.sim.peripherals.peripheral import Source

CR1, SMCR, DIER, SR, EGR, CNT, PSC, ARR = 0x00, 0x08, 0x0C, 0x10, 0x14, 0x24, 0x28, 0x2C
_CEN, _URS, _OPM, _DOWN_OR_CENTRED = 1, 1 << 2, 1 << 3, 0b111 << 4
_UPDATE = 1  # in DIER, SR and EGR
_SLAVE_MODE = 0x1_0007
_COMPARES = 0b1_1110  # in DIER and SR
_COMPARE_IRQS = {"TIM1": 27, "TIM8": 46}  # The others have one interrupt for all events.


class Tim(Source):
    _delays = Wire(Delays)
    _marks = Wire(Marks)
    _nvic = Wire(Nvic)
    _rcc = Wire(ClockTree)
    _mask = 0xFFFF
    reset_values = {ARR: _mask}

    def reset(self) -> None:
        super().reset()
        self._count = Fraction(0)
        self._valid_at = self._prescaler = 0

    def read(self, offset: int) -> int:
        if offset == CNT:
            self._delays.poll((self[ARR] + 1) * self._cycles_per_count())
        if offset in (CNT, SR):
            self._catch_up(self.chip.now())
        if offset == CNT and self._marks.keeps_readings and not self.chip.by_debugger:
            self._marks.add_reading(self.name, int(self._count), self[ARR] + 1, self._cycles_per_count())
        return int(self._count) if offset == CNT else self[offset]

    def write(self, offset: int, value: int) -> None:
        self._catch_up(self.chip.now())
        if value & {CR1: _DOWN_OR_CENTRED, SMCR: _SLAVE_MODE, DIER: ~_UPDATE}.get(offset, 0):
            self.chip.note(Note("sim.timer_mode", self.name))
        if offset == CNT:
            self._count = Fraction(value & self._mask)
        elif offset == SR:
            self.registers[SR] = self[SR] & value
        elif offset != EGR:
            self.registers[offset] = value & (self._mask if offset == ARR else 0xFFFF_FFFF)
        elif value & _UPDATE:
            self._count, self._prescaler = Fraction(0), self[PSC]
            self.registers[SR] = self[SR] | (0 if self[CR1] & _URS else _UPDATE)
        self.reschedule()

    def on_raised(self, irq: int) -> None:
        events = _UPDATE * (irq == self.irq) | _COMPARES * (irq == _COMPARE_IRQS.get(self.name, self.irq))
        self.registers[SR] = self[SR] | self[DIER] & events

    def update(self, now: int) -> int | None:
        self._catch_up(now)
        if not self[DIER] & _UPDATE or self.irq in self._nvic.paced:
            return None
        if self[SR] & _UPDATE and self.irq is not None:
            self._nvic.assert_line(self.irq)
        return now + ceil((self[ARR] + 1 - self._count) * self._cycles_per_count()) if self._running else None

    @property
    def _running(self) -> bool:
        return bool(self[CR1] & _CEN and self[ARR])

    def _cycles_per_count(self) -> int:
        rcc = self._rcc
        clocks = rcc.clocks
        divider = max(1, round(clocks.bus / rcc.bus_clock(self.gate)) // 2)  # timers get twice a divided bus clock
        return round(clocks.core / clocks.bus) * divider * (self._prescaler + 1)

    def _catch_up(self, now: int) -> None:
        elapsed, self._valid_at = now - self._valid_at, now
        if not self._running:
            return
        self._count += Fraction(elapsed, self._cycles_per_count())
        if self._count < self[ARR] + 1:
            return
        cycles_since_wrap = (self._count - self[ARR] - 1) * self._cycles_per_count()
        self._prescaler = self[PSC]  # it is buffered until an update
        self._count = cycles_since_wrap / self._cycles_per_count() % (self[ARR] + 1)
        self.registers[SR] = self[SR] | _UPDATE
        if self[CR1] & _OPM:
            self._count = Fraction(0)
            self.registers[CR1] &= ~_CEN


class Tim32(Tim):
    _mask = 0xFFFF_FFFF
    reset_values = {ARR: _mask}
