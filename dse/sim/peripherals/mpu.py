"""The memory protection unit. It enforces what it forbids to privileged code, and decides what is cached."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from unicorn import UC_HOOK_CODE, UC_HOOK_MEM_READ, UC_HOOK_MEM_WRITE, UC_MEM_WRITE, Uc

from dse.sim.core import PC
from dse.sim.fault import Cfsr, Fault
from dse.sim.host import Host
from dse.sim.memory import Region
from dse.sim.peripherals.peripheral import Source, field
from dse.sim.timing.policy import PolicyMap, policy_of

TYPE, CTRL, RNR, RBAR, RASR = 0x00, 0x04, 0x08, 0x0C, 0x10
_ENABLE, _PRIVDEFENA, _VALID, _XN = 1, 1 << 2, 1 << 4, 1 << 28
_NO_ACCESS, _READ_ONLY = (0, 4), (5, 6, 7)  # values of RASR.AP
_FULL_ACCESS, _WRITE_THROUGH, _WRITE_BACK, _DEVICE = 3 << 24, 0b000_0_10 << 16, 0b001_0_11 << 16, 0b000_0_01 << 16
_EIGHTHS = (_WRITE_THROUGH, _WRITE_BACK, _DEVICE, _WRITE_BACK, _WRITE_THROUGH, _DEVICE, _DEVICE, _DEVICE)
_DEFAULT_MAP = [(n << 29, n + 1 << 29, _FULL_ACCESS | kind) for n, kind in enumerate(_EIGHTHS)]
"""Table B3-1 of the Armv7-M Architecture Reference Manual, as values of RASR."""


class Mpu(Source):
    name, base, size = "MPU", 0xE000_ED90, 0x2C

    def __init__(self, chip: Host) -> None:
        self.reset_values = {TYPE: chip.spec.mpu_regions << 8}
        super().__init__(chip)
        self._hooks: dict[tuple[int, int, int], int] = {}

    def reset(self) -> None:
        super().reset()
        self._regions = [{RBAR: 0, RASR: 0} for _ in range(self.chip.spec.mpu_regions)]
        self._cache_control = 0
        self._policies: PolicyMap = []
        self._changed = True
        self.update(0)

    def set_cache_control(self, value: int) -> None:
        self._cache_control, self._changed = value, True
        self.reschedule()

    def read(self, offset: int) -> int:
        if offset < RBAR:
            return self[offset]
        register = _unaliased(offset)
        return self._regions[self[RNR]][register] | (self[RNR] if register == RBAR else 0)

    def write(self, offset: int, value: int) -> None:
        if offset == CTRL:
            self.registers[CTRL] = value
        elif offset == RNR:
            self.registers[RNR] = value % len(self._regions)
        elif offset >= RBAR:
            register = _unaliased(offset)
            if register == RBAR and value & _VALID:
                self.registers[RNR] = value % len(self._regions)
            self._regions[self[RNR]][register] = value & ~0x1F if register == RBAR else value
        self._changed = True
        self.reschedule()

    def update(self, now: int) -> None:
        """Hook only the forbidden ranges, so that a usual set-up costs nothing."""
        if not self._changed:
            return
        self._changed = False
        self._tell_policies()
        uc = self.chip.uc
        wanted = set(self._forbidden()) if self[CTRL] & _ENABLE else set()
        if wanted != self._hooks.keys():
            uc.ctl_flush_tb()  # hooks are compiled into the translated code
        for rule in self._hooks.keys() - wanted:
            uc.hook_del(self._hooks.pop(rule))
        for rule in sorted(wanted - self._hooks.keys()):
            kind, start, end = rule
            callback = self._on_fetch if kind == UC_HOOK_CODE else self._on_access
            self._hooks[rule] = uc.hook_add(kind, callback, begin=start, end=end - 1)

    @property
    def null_guard(self) -> int:
        """The bytes from address 0 in which no code may run."""
        end = 0
        for kind, start, stop in sorted(self._hooks):
            end = stop if kind == UC_HOOK_CODE and start == end else end
        return end

    def settled_regions(self, written: int) -> list[range]:
        """The enabled regions after a write to this address; none after one that only begins to change a region."""
        offset = written - self.base
        is_settled = offset == CTRL or (offset > RBAR and _unaliased(offset) == RASR)
        sizes = ((each[RBAR], 2 << field(each[RASR], 1, 5)) for each in self._regions if each[RASR] & _ENABLE)
        return [range(base & -size, (base & -size) + size) for base, size in sizes] if is_settled else []

    def _spans(self) -> Iterator[tuple[int, int, int]]:
        """Start, end and attributes of each enabled subregion. Later ones take precedence."""
        for region in self._regions:
            attributes = region[RASR]
            size = 2 << field(attributes, 1, 5)
            start, parts = region[RBAR] & -size, 8 if size >= 256 else 1
            for part in range(parts if attributes & _ENABLE else 0):
                if not attributes >> 8 + part & 1:
                    yield start + part * size // parts, start + (part + 1) * size // parts, attributes

    def _attributes(self) -> Iterator[tuple[Region, int, int, int]]:
        """Each memory, in parts: their start, end and attributes."""
        enabled = self[CTRL] & _ENABLE
        spans = [(0, 1 << 32, 0), *(_DEFAULT_MAP if not enabled or self[CTRL] & _PRIVDEFENA else ())]
        spans += self._spans() if enabled else ()
        for memory in sorted((*self.chip.memory.flashes, *self.chip.memory.rams), key=lambda memory: memory.start):
            edges = {edge for span in spans for edge in span[:2] if memory.holds(edge)}
            for start, end in pairwise(sorted({memory.start, memory.end, *edges})):
                yield memory, start, end, next(found for low, high, found in reversed(spans) if low <= start < high)

    def _forbidden(self) -> Iterator[tuple[int, int, int]]:
        for memory, start, end, attributes in self._attributes():
            access = field(attributes, 24, 3)
            if access in _NO_ACCESS:
                yield UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, start, end
            elif access in _READ_ONLY and memory in self.chip.memory.rams:
                yield UC_HOOK_MEM_WRITE, start, end
            if access in _NO_ACCESS or attributes & _XN:
                yield UC_HOOK_CODE, start, end

    def _tell_policies(self) -> None:
        parts = [(start, policy_of(found, self._cache_control)) for _, start, _, found in self._attributes()]
        policies = [next(equal) for _, equal in groupby(parts, key=lambda part: part[1])]
        if policies != self._policies:
            self._policies = policies
            self.chip.timer.set_policies(policies)

    def _on_access(self, _uc: Uc, access: int, address: int, _size: int, _value: int, _data: Any) -> None:
        detail = f"the MPU forbids {'writing' if access == UC_MEM_WRITE else 'reading'} {address:#010x}"
        self.chip.abort(Fault("mpu", detail, self.chip.core[PC], Cfsr.DACCVIOL | Cfsr.MMARVALID, address))

    def _on_fetch(self, _uc: Uc, address: int, _size: int, _data: Any) -> None:
        self.chip.abort(Fault("mpu", f"the MPU forbids executing {address:#010x}", address, Cfsr.IACCVIOL))


def _unaliased(offset: int) -> int:
    return RBAR + (offset - RBAR) % 8
