"""Why a silent core is silent, from its registers (Armv7-M Architecture Reference Manual, B1.5 and B3.2)."""

from dataclasses import dataclass
from typing import Any

from pyocd.core.exceptions import TransferFaultError
from pyocd.core.target import Target

from dse.build.image import Image

_CFSR, _HFSR, _MMFAR, _BFAR = 0xE000_ED28, 0xE000_ED2C, 0xE000_ED34, 0xE000_ED38
_HARD_FAULT = 3
_FAULTS = {_HARD_FAULT: "HardFault", 4: "MemManage", 5: "BusFault", 6: "UsageFault"}
_CAUSES = {
    0: "execution of protected memory",
    1: "access to protected memory",
    3: "protected stack on exception return",
    4: "protected stack on exception entry",
    5: "protected stack while saving FPU state",
    8: "bus error on an instruction fetch",
    9: "bus error",
    10: "bus error on an earlier write",
    11: "bad stack on exception return",
    12: "bad stack on exception entry",
    13: "bad stack while saving FPU state",
    16: "undefined instruction",
    17: "branch to Arm state (does an assembly function lack .type?)",
    18: "bad exception return",
    19: "FPU instruction with the FPU off",
    24: "unaligned access",
    25: "division by zero",
}
"""By their bit in CFSR."""
_ADDRESS_VALID = {7: _MMFAR, 15: _BFAR}
_HARD_CAUSES = {1: "unreadable vector table", 31: "breakpoint"}
"""By their bit in HFSR."""
_EXCEPTION_NUMBER, _THUMB = 0x1FF, 1 << 24  # xPSR
_EXC_RETURN, _ON_PROCESS_STACK = 0xFFFF_FF00, 1 << 2  # LR in a handler
_FRAME_LR_OFFSET = 20  # then come PC and xPSR


@dataclass(frozen=True)
class Stopped:
    pc: int
    place: str
    """`in <function>`, or `at <address>`."""
    fault: str = ""
    """The exception's name; empty if the core took none."""
    causes: tuple[str, ...] = ()


def examine(target: Any, image: Image) -> Stopped:
    """`target` is pyOCD's. It is left halted."""
    state = target.get_state()
    target.halt()
    pc, lr, xpsr = target.read_core_registers_raw(["pc", "lr", "xpsr"])
    exception = xpsr & _EXCEPTION_NUMBER
    if exception not in _FAULTS and state is not Target.State.LOCKUP:
        return Stopped(pc, _place(image, pc, lr), "breakpoint" if state is Target.State.HALTED else "")
    if frame := _frame(target, lr):
        stacked_lr, stacked_pc, stacked_xpsr = frame
        # Only a HardFault is caught on entry. Another handler may have pushed words on top of its frame.
        if exception == _HARD_FAULT or (stacked_xpsr & _THUMB and image.function_at(stacked_pc)):
            pc, lr = stacked_pc, stacked_lr
    fault = "lockup" if state is Target.State.LOCKUP else _FAULTS[exception]
    return Stopped(pc, _place(image, pc, lr), fault, _causes(target))


def _frame(target: Any, lr: int) -> list[int] | None:
    if lr < _EXC_RETURN:
        return None
    stack = target.read_core_register_raw("psp" if lr & _ON_PROCESS_STACK else "msp")
    try:
        return list(target.read_memory_block32(stack + _FRAME_LR_OFFSET, 3))
    except TransferFaultError:
        return None  # The stack has left RAM, which the causes will say.


def _causes(target: Any) -> tuple[str, ...]:
    status, hard_status = target.read32(_CFSR), target.read32(_HFSR)
    return (
        *(cause for bit, cause in _CAUSES.items() if status >> bit & 1),
        *(f"address {target.read32(register):#010x}" for bit, register in _ADDRESS_VALID.items() if status >> bit & 1),
        *(cause for bit, cause in _HARD_CAUSES.items() if hard_status >> bit & 1),
    )


def _place(image: Image, pc: int, lr: int) -> str:
    if function := image.function_at(pc):
        return f"in {function}"
    # LR points behind the call, which may be the caller's last instruction.
    caller = image.function_at((lr & ~1) - 2)
    return f"at {pc:#010x}{f', called from {caller}' if caller else ''}"
