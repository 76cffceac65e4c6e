"""Attaches the timing model to a Unicorn instance."""

import ctypes
import mmap
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag
from typing import TYPE_CHECKING, Any

from unicorn import UC_HOOK_BLOCK, UcError, arm_const
from unicorn.unicorn_py3.unicorn import uclib

from dse.sim.timing.chip import ChipWords, constant_words
from dse.sim.timing.constants import ART, DEFAULT_CONSTANTS, ICACHE, Constants, MemorySettings
from dse.sim.timing.library import ConstantsArray, Event, EventKind, library
from dse.sim.timing.observer import Observer
from dse.sim.timing.paths import PathCycles
from dse.sim.timing.policy import PolicyMap
from dse.sim.timing.spans import Spans

if TYPE_CHECKING:
    from dse.sim.timing.events import EventLog
    from dse.sim.timing.trace import Trace

_REGISTER_NAMES = [*(f"R{n}" for n in range(16)), *(f"S{n}" for n in range(32))]
_TRAP_KINDS = ("fpu", "unaligned", "arm_state", "double")
_NEVER = 2**64 - 1
_CHUNK_EVENTS = 1 << 19


class _Shared(ctypes.Structure):
    """`Shared` in native/timer.c."""

    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("chip", "engine", "read_register", "read_memory", "stop")),
        ("register_ids", ctypes.c_int * len(_REGISTER_NAMES)),
        ("constants", ConstantsArray),
        *((name, ctypes.c_uint32) for name in ("pc", "paused", "fpu_enabled", "trap", "trap_pc", "trap_address")),
        *((name, ctypes.c_uint64) for name in ("cycles", "instructions", "instruction_limit", "cycle_limit")),
        ("trace", ctypes.c_void_p),
        ("trace_count", ctypes.c_uint64),
        ("trace_capacity", ctypes.c_uint64),
        ("variables", ctypes.c_void_p),
        ("variable_count", ctypes.c_uint64),
    )


class Maintenance(IntFlag):
    """What is done to a line of a cache, as in native/model.h."""

    CLEAN = 1
    DROP = 2
    OF_CODE = 4


@dataclass(frozen=True)
class Trap:
    """An instruction that Unicorn would run and the chip would refuse. Its block has not begun."""

    kind: str  # one of _TRAP_KINDS
    pc: int
    address: int  # of the access, for "unaligned"


class Timer:
    """Counts the cycles of whatever `uc` executes. Keep it alive for as long as `uc` may run.

    Call `allow` before each `emu_start`, and `access` first in each peripheral's callback. If `emu_start`
    returns and `paused` is false, call `settle`. Where a run is paused never changes a count.
    """

    def __init__(
        self, uc: Any, chip: ChipWords, constants: Constants = DEFAULT_CONSTANTS, record: bool = False
    ) -> None:
        self.constants = constants
        self._native = library()
        # An anonymous mapping takes memory only for the pages that get used.
        self._shared = shared = _Shared.from_buffer(mmap.mmap(-1, self._native.timer_size()))
        self._address = ctypes.addressof(shared)
        self.observer = Observer(self._address)
        self.spans = Spans(self._address)
        self.paths = PathCycles(self._native.timer_paths(self._address))
        shared.engine = uc._uch.value
        shared.read_register = ctypes.cast(uclib.uc_reg_read, ctypes.c_void_p)
        shared.read_memory = ctypes.cast(uclib.uc_mem_read, ctypes.c_void_p)
        shared.stop = ctypes.cast(uclib.uc_emu_stop, ctypes.c_void_p)
        shared.register_ids[:] = [getattr(arm_const, f"UC_ARM_REG_{name}") for name in _REGISTER_NAMES]
        self.set_chip(chip)
        shared.fpu_enabled = True
        self._log: EventLog | None = None
        if record:
            self._chunk = (Event * _CHUNK_EVENTS)()
            shared.trace, shared.trace_capacity = ctypes.addressof(self._chunk), _CHUNK_EVENTS
        self.reset()
        self.allow(_NEVER)
        # Unicorn's own hook_add would wrap the hook in a Python callback.
        status = uclib.uc_hook_add(
            uc._uch,
            ctypes.byref(ctypes.c_size_t()),
            UC_HOOK_BLOCK,
            self._native.on_block,
            self._address,
            ctypes.c_uint64(1),
            ctypes.c_uint64(0),
        )
        if status:
            raise UcError(status)

    def set_chip(self, chip: ChipWords) -> None:
        """Follow it with `reset`."""
        self._chip = chip
        self._shared.constants[:] = constant_words(self.constants, chip)

    def reset(self) -> None:
        """Back to cycle 0, with cold caches and predictor, the settings after a reset, and an empty trace."""
        self._native.timer_reset(self._address)
        self.paths.reset()
        self.spans.reset()
        if self._shared.trace:
            from dse.sim.timing.events import EventLog

            self._log = EventLog()

    def allow(self, instructions: int, until_cycle: int | None = None) -> None:
        """Pause at the first block boundary past either limit. While recording, a pause may also come sooner."""
        shared = self._shared
        shared.instruction_limit = min(shared.instructions + instructions, _NEVER)
        shared.cycle_limit = _NEVER if until_cycle is None else until_cycle
        shared.paused = shared.trap = 0
        self._drain()

    def stop(self) -> None:
        """Pause at the next block boundary. `emu_stop` would leave a block half run."""
        self._shared.instruction_limit = 0

    def access(self, address: int) -> None:
        """Advance to the instruction that is now reading or writing the peripheral at `address`."""
        self._native.timer_access(self._address, address)

    def settle(self, pc: int) -> None:
        """Time what ran of the last block, after Unicorn stopped by itself at `pc`."""
        self._native.timer_settle(self._address, pc)

    def cycles(self) -> int:
        """As of the last `access`, or the last finished block."""
        return int(self._shared.cycles)

    @property
    def instructions(self) -> int:
        return int(self._shared.instructions)

    @property
    def pc(self) -> int:
        """The instruction of the last `access`. Unicorn's PC is stale inside a callback."""
        return int(self._shared.pc)

    @property
    def paused(self) -> bool:
        return bool(self._shared.paused)

    @property
    def trap(self) -> Trap | None:
        shared = self._shared
        return Trap(_TRAP_KINDS[shared.trap - 1], shared.trap_pc, shared.trap_address) if shared.trap else None

    @property
    def fpu_enabled(self) -> bool:
        return bool(self._shared.fpu_enabled)

    @fpu_enabled.setter
    def fpu_enabled(self, enabled: bool) -> None:
        self._shared.fpu_enabled = enabled

    def record_data(self, variables: Sequence[range]) -> None:
        """Record all that re-timing needs to move these, which are in order: every access, and what alignment costs."""
        ends = [end for variable in variables for end in (variable.start, variable.stop)]
        self._variables = (ctypes.c_uint32 * (len(ends) + 1))(*ends)
        self._shared.variables, self._shared.variable_count = ctypes.addressof(self._variables), len(variables)

    def mark(self) -> None:
        """Note in the trace that the firmware read its cycle counter."""
        self._event(EventKind.MARK, 0)
        self.paths.mark(self.cycles())

    def configure(self, settings: MemorySettings) -> None:
        self._event(EventKind.SETTINGS, settings.packed())

    def stall(self, cycles: int) -> None:
        most = 2**32 - 1
        for left in range(cycles, 0, -most):
            self._event(EventKind.STALL, min(left, most))

    def invalidate_icache(self) -> None:
        self._event(EventKind.INVALIDATE, ICACHE)

    def maintain(self, what: Maintenance, address: int) -> None:
        self._event(EventKind.MAINTAIN_LINE, address, flags=what)

    def maintain_way(self, what: Maintenance, set_and_way: int) -> None:
        self._event(EventKind.MAINTAIN_WAY, set_and_way, flags=what)

    def set_policies(self, policies: PolicyMap) -> None:
        """Until this is called, all memory is write-back."""
        for number, (start, policy) in enumerate(policies):
            self._event(EventKind.POLICY, start, bytes=len(policies), count=number, flags=policy)

    def invalidate_art(self) -> None:
        self._event(EventKind.INVALIDATE, ART)

    def code_changed(self) -> None:
        """Flash or RAM was written from outside. Code that firmware itself copies to RAM needs no such call."""
        self._native.timer_code_changed(self._address)

    def trace(self) -> "Trace":
        """Everything since the last reset."""
        from dse.sim.timing.trace import Trace

        if self._log is None:
            raise ValueError("this timer was made without record=True")
        self._drain()
        return Trace(self._log, 0, len(self._log), self.constants, chip=self._chip)

    def _event(self, kind: int, value: int, **fields: int) -> None:
        if self._shared.trace_count == _CHUNK_EVENTS:
            self._drain()
        self._native.timer_event(self._address, Event(value=value, kind=kind, **fields))

    def _drain(self) -> None:
        shared = self._shared
        if self._log is not None and shared.trace_count:
            self._log.append_bytes(ctypes.string_at(shared.trace, shared.trace_count * ctypes.sizeof(Event)))
            shared.trace_count = 0
