"""Why a run ended early."""

from dataclasses import dataclass
from enum import IntFlag


class Cfsr(IntFlag):
    """The causes in the configurable fault status register."""

    NONE = 0
    IACCVIOL = 1 << 0
    DACCVIOL = 1 << 1
    MMARVALID = 1 << 7
    IBUSERR = 1 << 8
    PRECISERR = 1 << 9
    UNSTKERR = 1 << 11
    STKERR = 1 << 12
    BFARVALID = 1 << 15
    UNDEFINSTR = 1 << 16
    INVSTATE = 1 << 17
    INVPC = 1 << 18
    NOCP = 1 << 19
    UNALIGNED = 1 << 24


@dataclass(frozen=True)
class Fault:
    kind: str
    detail: str
    pc: int
    cfsr: Cfsr = Cfsr.NONE  # NONE: a broken rule, after which silicon misbehaves without an exception
    address: int = 0  # of the data access, if `cfsr` says that it is valid


class Violation(Exception):
    """Raised by a part of the chip, which does not know the program counter. The machine adds it."""

    def __init__(self, kind: str, detail: str, cfsr: Cfsr = Cfsr.NONE, address: int = 0) -> None:
        super().__init__(detail)
        self.kind, self.detail, self.cfsr, self.address = kind, detail, cfsr, address

    def at(self, pc: int) -> Fault:
        return Fault(self.kind, self.detail, pc, self.cfsr, self.address)


def bus_error(verb: str, address: int, why: str = "where there is no memory") -> Violation:
    return Violation("bus", f"{verb} {address:#010x}, {why}", Cfsr.PRECISERR | Cfsr.BFARVALID, address)
