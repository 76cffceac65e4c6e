"""Call functions of an image, and record what their timing could depend on: branches, addresses and divisions.

This is a bare core without the simulator's clocks, so that nothing in a trace depends on time. Its RNG is always ready.
"""

import re
from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np
from unicorn import (
    UC_ARCH_ARM,
    UC_HOOK_BLOCK,
    UC_HOOK_CODE,
    UC_HOOK_MEM_READ,
    UC_HOOK_MEM_UNMAPPED,
    UC_HOOK_MEM_WRITE,
    UC_MEM_WRITE,
    UC_MODE_THUMB,
    UC_PROT_EXEC,
    UC_PROT_READ,
    Uc,
    UcError,
    arm_const,
)

from dse.build.image import Image, Symbol
from dse.errors import DseError

MAX_EVENTS = 20_000_000

# What the harness uses of the STM32F767 and the STM32H743, from their reference manuals RM0410 and RM0433.
ITCM = range(0x0000_0000, 0x0001_0000)
ITCM_BUS_FLASH = 0x0020_0000
FLASH = range(0x0800_0000, 0x0820_0000)
RAM = range(0x2000_0000, 0x2008_0000)
_SYSTEM_CONTROL, _SYSTEM_CONTROL_BYTES = 0xE000_0000, 0x10_0000
_PERIPHERALS, _PAGE_BYTES = range(0x4000_0000, 0x6000_0000), 0x1000
_READY = (0x2001).to_bytes(4, "little")  # DRDY in RNG_SR, and ACTVOSRDY in an H7's PWR_CSR1
_RETURN = FLASH.stop - 2
_ARGUMENT = RAM.stop - 0x1000  # SRAM2, which the firmware leaves alone

# An event is a 32-bit value under one of these tags.
_BLOCK, _ACCESS, _OPERAND = 0, 1 << 32, 2 << 32

# SDIV and UDIV, with Rn in the first byte and Rm in the third (Armv7-M reference manual, A7.7.127 and A7.7.195).
_DIVISION = re.compile(rb"(?=([\x90-\x9e\xb0-\xbe])\xfb([\xf0-\xfe])[\xf0-\xfe])")
_REGISTERS = [getattr(arm_const, f"UC_ARM_REG_R{number}") for number in range(15)]

Trace = np.ndarray[Any, np.dtype[np.uint64]]


@dataclass(frozen=True)
class Leak:
    """The first point at which two traces part."""

    kind: str
    """`branch`, `address` or `division`."""
    function: str
    block: int
    """Where the run of instructions that holds it starts."""

    def __str__(self) -> str:
        return f"a secret decides the {self.kind} in {self.function}, in the block at {self.block:#010x}"


def _map_peripheral(uc: Uc, kind: int, address: int, size: int, value: int, _: object) -> bool:
    if address in _PERIPHERALS:
        uc.mem_map(page := address - address % _PAGE_BYTES, _PAGE_BYTES)
        uc.mem_write(page, _READY * (_PAGE_BYTES // len(_READY)))
    return address in _PERIPHERALS


class Tracer:
    def __init__(self, image: Image) -> None:
        """Runs the image's own start-up, as far as main()."""
        self._image = image
        self._events = array("Q")
        self._swap: tuple[bytes, bytes] | None = None
        self._written: list[int] = []
        self._uc = uc = Uc(UC_ARCH_ARM, UC_MODE_THUMB, arm_const.UC_CPU_ARM_CORTEX_M7)
        for start in (FLASH.start, ITCM_BUS_FLASH):
            uc.mem_map(start, len(FLASH), UC_PROT_READ | UC_PROT_EXEC)
            uc.mem_write(start, image.flash)
        uc.mem_map(ITCM.start, len(ITCM))
        uc.mem_map(RAM.start, len(RAM))
        uc.mem_map(_SYSTEM_CONTROL, _SYSTEM_CONTROL_BYTES)
        uc.hook_add(UC_HOOK_MEM_UNMAPPED, _map_peripheral)
        uc.hook_add(UC_HOOK_BLOCK, self._on_block)

        self._stack_top, reset = map(int, np.frombuffer(image.flash[:8], "<u4"))
        self._run(reset, self.symbol("main").address)
        self._hook_divisions()
        self._started = bytes(uc.mem_read(RAM.start, len(RAM)))

    def has(self, name: str) -> bool:
        return any(symbol.base_name == name for symbol in self._image.symbols)

    def symbol(self, name: str) -> Symbol:
        found = [symbol for symbol in self._image.symbols if symbol.base_name == name]
        if not found:
            raise DseError(f"the image has no symbol {name}, so it is not built on the shipped harness")
        # Clang names a function's static variable `function.variable`.
        return min(found, key=lambda symbol: len(symbol.name))

    def read(self, variable: str) -> bytes:
        symbol = self.symbol(variable)
        return bytes(self._uc.mem_read(symbol.address, symbol.size))

    def write(self, variable: str, data: bytes) -> None:
        self._uc.mem_write(self.symbol(variable).address, data)

    def save(self) -> bytes:
        return bytes(self._uc.mem_read(RAM.start, len(RAM)))

    def restore(self, saved: bytes | None = None) -> None:
        """Put RAM back as it was saved, or else as start-up left it."""
        self._uc.mem_write(RAM.start, saved or self._started)

    def call(self, function: str, argument: bytes = b"", swap: tuple[bytes, bytes] | None = None) -> Trace:
        """Call `function(&argument)`. When `swap`'s first bytes first appear in RAM, its second replace them."""
        self._swap, self._written = swap, []
        hook = self._uc.hook_add(UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, self._on_access)
        self._uc.ctl_flush_tb()  # Code that was translated without the hook would not call it.
        try:
            self.count_blocks(function, argument)
        finally:
            self._swap = None
            self._uc.hook_del(hook)
        return np.array(self._events, np.uint64)

    def count_blocks(self, function: str, argument: bytes = b"", enough: int | None = None) -> int:
        """Call it faster than `call` does, for a measure of its length. It is cut short beyond `enough`."""
        uc = self._uc
        uc.mem_write(_ARGUMENT, argument)
        uc.reg_write(arm_const.UC_ARM_REG_R0, _ARGUMENT)
        uc.reg_write(arm_const.UC_ARM_REG_LR, _RETURN | 1)
        self._run(self.symbol(function).address, _RETURN, enough)
        return len(self._events)

    def compare(self, one: Trace, other: Trace) -> Leak | None:
        shared = min(len(one), len(other))
        differing = np.flatnonzero(one[:shared] != other[:shared])
        if not differing.size and len(one) == len(other):
            return None
        at = int(differing[0]) if differing.size else shared
        # An access or a division that only one side makes, as under IT, counts as that and not as a branch.
        tag = max(int(event) >> 32 for trace in (one, other) for event in trace[at : at + 1])
        before = one[:at]
        block = int(before[before < _ACCESS][-1])
        return Leak(("branch", "address", "division")[tag], self._image.function_at(block) or "unnamed code", block)

    def _run(self, start: int, until: int, enough: int | None = None) -> None:
        uc, self._most = self._uc, enough or MAX_EVENTS
        del self._events[:]
        uc.reg_write(arm_const.UC_ARM_REG_SP, self._stack_top)
        try:
            uc.emu_start(start | 1, until)
            cause = "did not return"
        except UcError as error:
            cause = f"faulted ({error})"
        is_cut_short = enough and len(self._events) > enough
        if (pc := uc.reg_read(arm_const.UC_ARM_REG_PC)) != until and not is_cut_short:
            raise DseError(f"the image {cause} in {self._image.function_at(pc) or hex(pc)}")

    def _hook_divisions(self) -> None:
        """A match inside data or across two instructions is harmless: nothing ever executes from there."""
        itcm = bytes(self._uc.mem_read(ITCM.start, len(ITCM)))
        for start, code in ((ITCM.start, itcm), (FLASH.start, self._image.flash), (ITCM_BUS_FLASH, self._image.flash)):
            for match in _DIVISION.finditer(code):
                address = start + match.start()
                operands = [_REGISTERS[byte[0] & 15] for byte in match.groups()]
                self._uc.hook_add(UC_HOOK_CODE, self._on_division, operands, address, address)

    def _on_block(self, uc: Uc, address: int, size: int, _: object) -> None:
        self._events.append(_BLOCK | address)
        if len(self._events) > self._most:
            uc.emu_stop()
        if self._swap and self._written:
            self._swap_if_whole(*self._swap)

    def _swap_if_whole(self, old: bytes, new: bytes) -> None:
        """Around where the last block wrote pieces of it."""
        start, stop = max(min(self._written) - len(old), RAM.start), min(max(self._written) + len(old), RAM.stop)
        self._written.clear()
        if old in (memory := bytes(self._uc.mem_read(start, stop - start))):
            self._uc.mem_write(start, memory.replace(old, new))
            self._swap = None

    def _on_access(self, uc: Uc, kind: int, address: int, size: int, value: int, _: object) -> None:
        self._events.append(_ACCESS | address)
        if self._swap and kind == UC_MEM_WRITE and address in RAM and value & 0xFF in self._swap[0]:
            self._written.append(address)

    def _on_division(self, uc: Uc, address: int, size: int, operands: list[int]) -> None:
        self._events.extend(_OPERAND | uc.reg_read(register) for register in operands)
