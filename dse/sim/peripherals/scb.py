"""The system control block, with the FPU's and the caches' controls."""

from dse.notes import Note
from dse.sim.fault import Cfsr
from dse.sim.host import Wire
from dse.sim.peripherals.debug import CoreDebug
from dse.sim.peripherals.mpu import Mpu
from dse.sim.peripherals.nvic import FIRST_IRQ, MEM_MANAGE, NMI, PENDSV, PRIORITY_BITS, SYSTICK, Nvic
from dse.sim.peripherals.peripheral import Source, field
from dse.sim.tcm import Kind, Tcms
from dse.sim.timing.timer import Maintenance

CPUID, ICSR, VTOR, AIRCR, SCR, CCR, SHPR1, SHPR3, SHCSR = 0, 0x04, 0x08, 0x0C, 0x10, 0x14, 0x18, 0x20, 0x24
CFSR, HFSR, DFSR, MMFAR, BFAR = 0x28, 0x2C, 0x30, 0x34, 0x38
CLIDR, CTR, CCSIDR, CSSELR, CPACR, STIR, FPCCR = 0x78, 0x7C, 0x80, 0x84, 0x88, 0x200, 0x234
MVFR0, MVFR1, MVFR2, ICIALLU, ICIMVAU = 0x240, 0x244, 0x248, 0x250, 0x258
DCIMVAC, DCISW, DCCMVAU, DCCMVAC, DCCSW, DCCIMVAC, DCCISW = 0x25C, 0x260, 0x264, 0x268, 0x26C, 0x270, 0x274
ITCMCR, DTCMCR, CACR = 0x290, 0x294, 0x29C

_CONSTANTS = {
    CLIDR: 0x0900_0003,
    CTR: 0x8303_C003,
    MVFR0: 0x1011_0221,
    MVFR1: 0x1200_0011,
    MVFR2: 0x0000_0040,
}
_SINGLE_PRECISION = {MVFR0: 0x1011_0021, MVFR1: 0x1100_0011}
_CACHE_SHAPE, _LINE_BYTES = 0xF000_0001, 32
_KEY, _KEY_AS_READ, _PRIGROUP, _SYSRESETREQ = 0x05FA, 0xFA05, 0x700, 1 << 2
_UNALIGN_TRP, _DIV_0_TRP, _STKALIGN, _DC, _IC, _BP = 1 << 3, 1 << 4, 1 << 9, 1 << 16, 1 << 17, 1 << 18
_SLEEPONEXIT = 1 << 1
_SET_PENDING = {NMI: 1 << 31, PENDSV: 1 << 28, SYSTICK: 1 << 26}  # ICSR; one bit lower clears the last two
_RETTOBASE = 1 << 11
_FORCED = 1 << 30
_CP10_ACCESS, _FULL_FPU_ACCESS = 1 << 20, 0xF << 20
_TCMS: dict[int, Kind] = {ITCMCR: "itcm", DTCMCR: "dtcm"}
_TCM_ENABLE, _TCM_SETTINGS, _TCM_SIZE_SHIFT = 1, 0b111, 3
_CLEAN, _DROP = Maintenance.CLEAN, Maintenance.DROP
_BY_ADDRESS = {
    ICIMVAU: _DROP | Maintenance.OF_CODE,
    DCIMVAC: _DROP,
    DCCMVAU: _CLEAN,
    DCCMVAC: _CLEAN,
    DCCIMVAC: _CLEAN | _DROP,
}
_BY_SET_AND_WAY = {DCISW: _DROP, DCCSW: _CLEAN, DCCISW: _CLEAN | _DROP}


class Scb(Source):
    _debug = Wire(CoreDebug)
    _mpu = Wire(Mpu)
    _nvic = Wire(Nvic)
    _tcm = Wire(Tcms)
    name, base, size = "SCB", 0xE000_ED00, 0x300
    reset_values = {CCR: _STKALIGN | _BP, FPCCR: 0xC000_0000}

    def reset(self) -> None:
        super().reset()
        self.registers[VTOR] = self.chip.boot.vectors
        self.fault_status = {CFSR: 0, HFSR: 0}
        self.chip.timer.fpu_enabled = self.reset_requested = False
        for offset in _TCMS:
            self._switch_tcm(offset, _TCM_ENABLE)

    def update(self, now: int) -> None:
        self._tcm.apply()

    def assume_fpu_on(self) -> bool:
        """Call at an FPU instruction while the FPU is off. True if it is now on, as a bootloader may have left it."""
        if CPACR not in self.registers and self.chip.assume_bootloader("switched on the FPU"):
            self._write_setting(CPACR, _FULL_FPU_ACCESS)
        return self.chip.timer.fpu_enabled

    @property
    def vector_table(self) -> int:
        return self[VTOR] & ~0x7F

    @property
    def icache(self) -> bool:
        return bool(self[CCR] & _IC)

    @property
    def dcache(self) -> bool:
        return bool(self[CCR] & _DC)

    @property
    def sleeps_on_exit(self) -> bool:
        return bool(self[SCR] & _SLEEPONEXIT)

    @property
    def subpriority_mask(self) -> int:
        return (2 << field(self[AIRCR], 8, 3)) - 1

    def priority(self, exception: int) -> int:
        """Of the system exceptions 4 to 15."""
        return field(self[SHPR1 + (exception - 4 & ~3)], 8 * (exception & 3), 8)

    def handles(self, exception: int) -> bool:
        """Whether MemManage, BusFault or UsageFault has its own handler enabled."""
        return bool(self[SHCSR] >> 16 + exception - MEM_MANAGE & 1)

    def record_fault(self, cause: Cfsr, address: int, forced: bool) -> None:
        self.fault_status[CFSR] |= int(cause)
        self.fault_status[HFSR] |= _FORCED if forced else 0
        if cause & (Cfsr.MMARVALID | Cfsr.BFARVALID):
            self.registers[MMFAR if cause & Cfsr.MMARVALID else BFAR] = address

    def read(self, offset: int) -> int:
        spec = self.chip.spec
        if offset == ICSR:
            nvic = self._nvic
            pending = sum(bit for exception, bit in _SET_PENDING.items() if exception in nvic.pending)
            return pending | (_RETTOBASE if len(nvic.active) < 2 else 0) | (nvic.active or [0])[-1]
        if offset == AIRCR:
            return _KEY_AS_READ << 16 | self[AIRCR]
        if offset == CCSIDR:
            size, ways = (spec.icache, 2) if self[CSSELR] & 1 else (spec.dcache, 4)
            return _CACHE_SHAPE | (size or 0) // (ways * _LINE_BYTES) - 1 << 13 | ways - 1 << 3
        if offset == CPUID:
            return spec.cpuid
        if offset in _SINGLE_PRECISION and spec.fpu == "single":
            return _SINGLE_PRECISION[offset]
        if offset in _TCMS:  # The size's code is 3 for 4 KiB, and one more for each doubling.
            size = self._tcm.size(_TCMS[offset])
            return self[offset] | (size and (size - 1).bit_length() - 9) << _TCM_SIZE_SHIFT
        if offset == DFSR:
            return self._debug.halt_reasons
        return _CONSTANTS.get(offset) or self.fault_status.get(offset) or self[offset]

    def write(self, offset: int, value: int) -> None:
        chip = self.chip
        if offset in _BY_SET_AND_WAY:
            chip.timer.maintain_way(_BY_SET_AND_WAY[offset], value)
        elif offset in _BY_ADDRESS:
            chip.timer.maintain(_BY_ADDRESS[offset], value)
        elif offset == ICIALLU:
            chip.timer.invalidate_icache()
        elif offset == ICSR:
            self._write_pending(value)
        elif offset == STIR:
            self._nvic.pend(FIRST_IRQ + (value & 0x1FF))
        elif offset == AIRCR:
            if value >> 16 == _KEY:
                self.registers[AIRCR] = value & _PRIGROUP
                self.reset_requested |= bool(value & _SYSRESETREQ)
                chip.request_service()
        elif offset == DFSR:
            self._debug.halt_reasons &= ~value
        elif offset in self.fault_status:
            self.fault_status[offset] &= ~value
        elif offset in _TCMS:
            self._switch_tcm(offset, value)
            self.reschedule()
        else:
            self._write_setting(offset, value)

    def _switch_tcm(self, offset: int, value: int) -> None:
        self.registers[offset] = value & _TCM_SETTINGS
        self._tcm.switch(_TCMS[offset], f"{_TCMS[offset].upper()}CR.EN", on=bool(value & _TCM_ENABLE))

    def _write_pending(self, value: int) -> None:
        for exception, bit in _SET_PENDING.items():
            if value & bit:
                self._nvic.pend(exception)
            elif value & bit >> 1:
                self._nvic.pending.discard(exception)

    def _write_setting(self, offset: int, value: int) -> None:
        self.registers[offset] = value & PRIORITY_BITS if SHPR1 <= offset <= SHPR3 else value
        if offset == CPACR:
            self.chip.timer.fpu_enabled = bool(value & _CP10_ACCESS)
        elif offset == CACR:
            self._mpu.set_cache_control(value)
        elif offset == CCR:
            self.chip.memory_settings_changed()
            if value & (_UNALIGN_TRP | _DIV_0_TRP):
                self.chip.note(Note("sim.traps"))
