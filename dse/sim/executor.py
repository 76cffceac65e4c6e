"""Runs Unicorn for a stretch, and says in the chip's terms why it stopped."""

from enum import Enum, auto
from typing import Any

from unicorn import Uc, UcError
from unicorn import unicorn_const as const

from dse.sim.chip import Chip
from dse.sim.core import PC, THUMB, XPSR
from dse.sim.fast_stores import FastStores
from dse.sim.fault import Cfsr, Fault, Violation, bus_error
from dse.sim.hooks import clear_it_state
from dse.sim.interruption import raise_if_interrupted

_NEVER = 0xFFFF_FFFF  # odd, so no instruction lies there
_SVC, _PREFETCH_ABORT, _DATA_ABORT, _BKPT, _EXCEPTION_EXIT, _NO_COPROCESSOR = 2, 3, 4, 7, 8, 17  # QEMU's
_YIELD_AND_WFE = (b"\x10\xbf", b"\x20\xbf")
_READS = (const.UC_MEM_READ_UNMAPPED, const.UC_MEM_READ_PROT)
_FETCHES = (const.UC_MEM_FETCH_UNMAPPED, const.UC_MEM_FETCH_PROT)
_NEVER_EXECUTED = (2, 5, 6, 7)  # eighths of the default memory map
_ARM_STATE = "a branch to ARM state, which a Cortex-M lacks; is `.type NAME, %function` missing in assembly?"


class Event(Enum):
    PAUSED = auto()  # between two blocks; also after a fault, which is left in the chip
    WATCH = auto()  # paused before a watched address
    SLEEP = auto()
    SUPERVISOR_CALL = auto()
    EXCEPTION_RETURN = auto()
    BREAKPOINT = auto()


_EVENTS = {_SVC: Event.SUPERVISOR_CALL, _BKPT: Event.BREAKPOINT, _EXCEPTION_EXIT: Event.EXCEPTION_RETURN}


class Executor:
    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._exception: int | None = None
        self._refused_fetch: int | None = None
        chip.uc.hook_add(const.UC_HOOK_INTR, self._on_exception)
        self._fast_stores = FastStores(chip.uc, chip.memory.main_rams, self._on_invalid_access)

    def execute(self, instructions: int, until_cycle: int | None) -> Event:
        chip, timer = self._chip, self._chip.timer
        if chip.memory.drop_stale_code():
            timer.code_changed()
        if chip.memory.lost_main_ram:
            self._fast_stores.end()
        self._exception = self._refused_fetch = None
        start = chip.core.resume_address
        if not start & 1:
            chip.fault = Fault("arm_state", _ARM_STATE, start, Cfsr.INVSTATE)
            return Event.PAUSED
        timer.allow(instructions, until_cycle)
        try:
            chip.uc.emu_start(start, _NEVER)
        except UcError:
            timer.settle(chip.core[PC])
            chip.fault = chip.fault or self._diagnose_error()
            return Event.PAUSED
        finally:
            raise_if_interrupted()
        if timer.paused:
            chip.fault = chip.fault or self._diagnose_trap()
            return Event.WATCH if timer.observer.at_watch else Event.PAUSED
        timer.settle(chip.core[PC])
        if chip.fault:
            return Event.PAUSED
        if self._exception is None:
            return Event.SLEEP
        if self._exception not in _EVENTS:
            chip.fault = self._diagnose_exception()
        return _EVENTS.get(self._exception, Event.PAUSED)

    def _on_exception(self, uc: Uc, number: int, _data: Any) -> None:
        self._exception = number
        uc.emu_stop()

    def _on_invalid_access(self, uc: Uc, access: int, address: int, size: int, value: int, _data: Any) -> bool:
        chip = self._chip
        if access in _FETCHES:
            self._refused_fetch = address
            return False
        try:
            if access in _READS:
                raise bus_error("read of", address, *chip.memory.why_absent(address))
            if chip.memory.flashes[0].holds(address, size):
                clear_it_state(uc)
                chip.flash.program(address, size, value)
                return True
            if chip.memory.region_at(address) and not chip.memory.is_ram(address):
                raise bus_error("write to", address, "which is read-only")
            raise bus_error("write to", address, *chip.memory.why_absent(address))
        except Violation as violation:
            chip.fault = chip.fault or violation.at(chip.core[PC])
            return False

    def _diagnose_error(self) -> Fault | None:
        core, memory = self._chip.core, self._chip.memory
        pc = core[PC]
        if not core[XPSR] & THUMB:
            return Fault("arm_state", _ARM_STATE, pc, Cfsr.INVSTATE)
        if self._refused_fetch is not None:
            return None if memory.allow_execution(self._refused_fetch) else self._bad_fetch(pc)
        # Unicorn reports these two hints as errors, after executing them.
        if memory.region_at(pc - 2, 2) and memory.read(pc - 2, 2) in _YIELD_AND_WFE:
            self._chip.spin.look_soon()
            return None
        return Fault("undefined", "an undefined instruction", pc, Cfsr.UNDEFINSTR)

    def _diagnose_exception(self) -> Fault:
        pc = self._chip.core[PC]
        if self._exception == _PREFETCH_ABORT:
            return self._bad_fetch(pc)
        if self._exception == _DATA_ABORT:
            return Fault("unaligned", "an exclusive access to an unaligned address", pc, Cfsr.UNALIGNED)
        if self._exception == _NO_COPROCESSOR:
            return Fault("undefined", "an instruction for a coprocessor that is absent", pc, Cfsr.NOCP)
        return Fault("undefined", "an undefined instruction", pc, Cfsr.UNDEFINSTR)

    def _diagnose_trap(self) -> Fault | None:
        """What the chip refuses and Unicorn would let pass. The timer sees it, as it decodes every block."""
        trap = self._chip.timer.trap
        if trap is None:
            return None
        if trap.kind == "fpu" and self._chip.scb.assume_fpu_on():
            return None
        if trap.kind == "fpu":
            return Fault("fpu", "an FPU instruction while the FPU is disabled (CPACR)", trap.pc, Cfsr.NOCP)
        if trap.kind == "double":
            detail = f"double-precision arithmetic, which the {self._chip.spec.name} lacks; use -mfpu=fpv5-sp-d16"
            return Fault("undefined", detail, trap.pc, Cfsr.UNDEFINSTR)
        if trap.kind == "unaligned":
            detail = f"a multi-word or FPU access to {trap.address:#010x}, which is not word-aligned"
            return Fault("unaligned", detail, trap.pc, Cfsr.UNALIGNED)
        return Fault("arm_state", _ARM_STATE, trap.pc, Cfsr.INVSTATE)

    def _bad_fetch(self, pc: int) -> Fault:
        why, *_ = *self._chip.memory.why_absent(pc), "where no code can run"
        cause = Cfsr.IACCVIOL if pc >> 29 in _NEVER_EXECUTED else Cfsr.IBUSERR
        return Fault("bus", f"a jump to {pc:#010x}, {why}", pc, cause)
