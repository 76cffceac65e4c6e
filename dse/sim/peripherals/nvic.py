"""The interrupt controller: which exception runs, and when."""

import sys
from typing import NamedTuple, Protocol

from dse.sim.core import BASEPRI, FAULTMASK, PC, PRIMASK
from dse.sim.fault import Cfsr, Fault, Violation
from dse.sim.host import Wire
from dse.sim.marks import Marks
from dse.sim.peripherals.debug import CoreDebug
from dse.sim.peripherals.peripheral import Peripheral, field
from dse.sim.spin import SpinDetector
from dse.sim.watches import Watches

NMI, HARD_FAULT, MEM_MANAGE, BUS_FAULT, USAGE_FAULT, SVCALL, PENDSV, SYSTICK = 2, 3, 4, 5, 6, 11, 14, 15
FIRST_IRQ = 16
PRIORITY_BITS = 0xF0F0_F0F0  # STM32 and i.MX RT implement four of the eight

ISER, ICER, ISPR, ICPR, IABR, IPR = 0x000, 0x080, 0x100, 0x180, 0x200, 0x300
_THREAD_PRIORITY = 256
_ENTRY_CYCLES, _RETURN_CYCLES = 12, 10  # Arm's typical figures, with no wait states
_NOT_DUE = sys.maxsize
_EAGER_INSTRUCTIONS, _MAX_RECHECK_INSTRUCTIONS = 512, 4096
_RECHECKS = 64  # The end of a long critical section is seen this fraction of its length late, at most.


class Request(NamedTuple):
    """When an exception was raised."""

    cycle: int
    mark: int | None


class SystemControl(Protocol):
    """The registers for exceptions that lie in the system control block."""

    @property
    def vector_table(self) -> int: ...

    @property
    def subpriority_mask(self) -> int: ...

    def priority(self, exception: int) -> int: ...

    def handles(self, exception: int) -> bool: ...

    def record_fault(self, cause: Cfsr, address: int, forced: bool) -> None: ...


class Nvic(Peripheral):
    _debug = Wire(CoreDebug)
    _marks = Wire(Marks)
    _spin = Wire(SpinDetector)
    _watches = Wire(Watches)
    scb: SystemControl
    name, base = "NVIC", 0xE000_E100
    size = 0x400

    def reset(self) -> None:
        super().reset()
        self.pending: set[int] = set()
        self.active: list[int] = []  # innermost last
        self.serving: list[Request] = []  # for each of those
        self._requests: dict[int, Request] = {}
        self.timed: set[int] = set()  # exceptions whose requests get a mark
        self.paced: set[int] = set()  # interrupts that `[sim] interrupts` raises
        self.guessed: set[int] = set()  # interrupts that came at a nominal rate
        self.taken: set[int] = set()  # interrupts whose handlers have run
        self.entries = 0  # into any handler
        self.handlers_run = {self.chip.memory.word(self.chip.boot.vectors + 4) & ~1}  # their addresses
        self._enabled: set[int] = set(range(FIRST_IRQ))
        self._masked_since: int | None = None
        self.recheck_due = _NOT_DUE  # the instruction count at which to look at the masks again

    def read(self, offset: int) -> int:
        if offset >= IPR:
            return self[offset]
        members = self._enabled if offset < ISPR else self.pending if offset < IABR else self.active
        return sum(1 << bit for bit, exception in enumerate(_bank(offset)) if exception in members)

    def write(self, offset: int, value: int) -> None:
        if offset >= IPR:
            self.registers[offset] = value & PRIORITY_BITS
        elif offset < IABR:
            chosen = {exception for bit, exception in enumerate(_bank(offset)) if value >> bit & 1}
            members = self._enabled if offset < ISPR else self.pending
            if offset & ICER:
                members -= chosen
            else:
                self._stamp(chosen - members)  # Until it is enabled, an interrupt waits for nothing.
                members |= chosen
        self.chip.request_service()

    def pend(self, exception: int) -> None:
        self._request(exception)
        self.chip.request_service()

    def assert_line(self, irq: int) -> None:
        """A level-sensitive request: it pends again only if it outlasts its handler."""
        if FIRST_IRQ + irq not in self.active:
            self._request(FIRST_IRQ + irq)

    def enabled_handlers(self) -> dict[int, int]:
        """The address of each enabled interrupt's handler, by its number."""
        memory, table = self.chip.memory, self.scb.vector_table
        vectors = {each - FIRST_IRQ: table + 4 * each for each in sorted(self._enabled) if each >= FIRST_IRQ}
        return {irq: memory.word(vector) & ~1 for irq, vector in vectors.items() if memory.region_at(vector, 4)}

    def wakes_core(self) -> bool:
        """WFI ends even for an interrupt that PRIMASK holds back."""
        return self._preempting() is not None

    def dispatch(self) -> None:
        exception = self._preempting()
        if exception is not None and self._group(exception) >= self._mask():
            # Unicorn does not report CPSIE or MSR, so look again: after each block at first, then less often.
            now = self.chip.timer.instructions
            self._masked_since = now if self._masked_since is None else self._masked_since
            delay = (now - self._masked_since) // _RECHECKS if now - self._masked_since > _EAGER_INSTRUCTIONS else 1
            self.recheck_due = now + min(delay, _MAX_RECHECK_INSTRUCTIONS)
            return
        self._masked_since, self.recheck_due = None, _NOT_DUE
        if exception is not None:
            self._enter(exception)

    def supervisor_call(self) -> None:
        if self._group(SVCALL) >= min(self._running_priority(), self._mask()):
            raise Violation("exception", "SVC while it is masked, or from a handler of no lower priority")
        self._enter(SVCALL)

    def exception_return(self) -> None:
        chip = self.chip
        chip.core.leave(chip.core.resume_address)
        del self.active[-1:], self.serving[-1:]
        self._watches.context_changed()
        chip.timer.stall(_RETURN_CYCLES)
        self._watches.resumed()
        self._spin.interrupt()
        chip.request_service()

    def enter_fault(self, fault: Fault) -> None:
        """Start the fault's own handler if it is enabled and may run, else HardFault's, else lock up."""
        chip = self.chip
        chip.core[PC] = fault.pc | chip.core.resume_address & 1
        limit = min(self._running_priority(), self._mask())
        exception = MEM_MANAGE if fault.cfsr & 0xFF else BUS_FAULT if fault.cfsr & 0xFF00 else USAGE_FAULT
        if not (fault.cfsr and self.scb.handles(exception) and self._group(exception) < limit):
            exception = HARD_FAULT
        self.scb.record_fault(fault.cfsr, fault.address, forced=exception == HARD_FAULT)
        if self._priority(HARD_FAULT) >= limit:
            self._debug.locked_up = True
            return
        try:
            self._enter(exception)
        except Violation as second:
            self.scb.record_fault(second.cfsr, second.address, forced=True)
            self._debug.locked_up = second.cfsr != Cfsr.STKERR
        if exception == HARD_FAULT:
            self._debug.catch_hard_fault()

    def _request(self, exception: int) -> None:
        if exception not in self.pending:
            self._stamp({exception})
            self.pending.add(exception)

    def _stamp(self, exceptions: set[int]) -> None:
        for each in exceptions:
            self._requests[each] = Request(self.chip.timer.cycles(), self._marks.add() if each in self.timed else None)

    def _enter(self, exception: int) -> None:
        chip = self.chip
        vector = self.scb.vector_table + 4 * exception
        if not chip.memory.region_at(vector, 4):
            raise Violation("exception", f"VTOR points at {self.scb.vector_table:#010x}, outside memory")
        self._request(exception)
        self.pending.discard(exception)
        self._watches.interrupted()
        self.active.append(exception)
        self.serving.append(self._requests[exception])
        self.taken.add(exception - FIRST_IRQ)
        self._spin.interrupt()
        chip.timer.stall(_ENTRY_CYCLES)
        self.entries += 1
        self._watches.context_changed()
        frame = chip.core.enter(exception, handler := chip.memory.word(vector))
        self.handlers_run.add(handler & ~1)
        chip.timer.observer.note_stack(frame.stop, len(frame))

    def _priority(self, exception: int) -> int:
        if exception < MEM_MANAGE:
            return exception - MEM_MANAGE
        if exception < FIRST_IRQ:
            return self.scb.priority(exception)
        irq = exception - FIRST_IRQ
        return field(self[IPR + (irq & ~3)], 8 * (irq & 3), 8)

    def _group(self, exception: int) -> int:
        priority = self._priority(exception)
        return priority if priority < 0 else priority & ~self.scb.subpriority_mask

    def _running_priority(self) -> int:
        return min(map(self._group, self.active), default=_THREAD_PRIORITY)

    def _mask(self) -> int:
        faultmask, primask, basepri = self.chip.core.values((FAULTMASK, PRIMASK, BASEPRI))
        if faultmask or primask:
            return -faultmask
        basepri &= PRIORITY_BITS
        return basepri & ~self.scb.subpriority_mask if basepri else _THREAD_PRIORITY

    def _preempting(self) -> int | None:
        """The most urgent pending exception, if it outranks those that are running."""
        exception = min(sorted(self.pending & self._enabled), key=self._priority, default=None)
        if exception is None or self._group(exception) >= self._running_priority():
            return None
        return exception


def _bank(offset: int) -> range:
    first = FIRST_IRQ + 8 * (offset & 0x7F)
    return range(first, first + 32)
