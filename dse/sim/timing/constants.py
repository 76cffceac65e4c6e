"""The adjustable numbers of the timing model, and the memory settings that firmware chooses."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Constants:
    """In cycles, unless a comment says otherwise. `Constants` in native/model.h has the same order.

    docs/internals/timing.md names the sources. "Fitted" is to published board figures; an "estimate" is unchecked.
    """

    mispredict_early: int = 4  # fitted: the flags were set at least three cycles before. jnk0le's loop shows 6
    mispredict_late: int = 6  # fitted. jnk0le's loop shows 8
    decode_redirect: int = 4  # fitted: a direct branch, taken, that is not in the branch target cache
    branch_targets: int = 32  # fitted: entries of that cache, taken as fully associative
    far_jump: int = 8  # fitted: a jump beyond the reach of BL, as between flash and ITCM, is never predicted
    unaligned_load: int = 3  # jnk0le
    unaligned_store: int = 4  # jnk0le: in the store queue
    narrow_store: int = 1  # fitted: in the store queue. One more with ECC, as jnk0le found on an STM32H743
    store_to_load: int = 5  # fitted: from a store to a load of the same word. SLOTHY has 4
    divide: int = 7  # LLVM; on the chip it depends on the operands
    itcm_store: int = 2  # fitted: added to a store to ITCM of less than a doubleword
    instruction_fill: int = 3  # fitted, on an F746: added to a line of code that goes into the cache
    bus_interface: int = 3  # fitted: the part of a read's round trip that lies in the core
    bus_latency: int = 2  # fitted, in cycles of the bus: the rest of it, before wait states and the first data
    peripheral_access: int = 6  # estimate, in cycles of the bus
    serial_restart: int = 10  # fitted, in clocks of serial flash: to end one read and begin another
    veneer: int = 4  # used only in re-timing: about what a linked veneer costs in this model

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            least, most = (1, 1024) if name == "branch_targets" else (name == "divide", 50)
            if not least <= value <= most:
                raise ValueError(f"{name} must be from {least:d} to {most}, not {value}")


DEFAULT_CONSTANTS = Constants()

# Bits of a packed MemorySettings, as in native/model.h.
WAIT_STATES, ICACHE, DCACHE, ART, PREFETCH = 15, 16, 32, 64, 128
ALL_SETTINGS = 0xFFFF_FFFF
MAX_BUS_DIVIDER = 16
_BUS_SHIFT, _SERIAL_CLOCK_SHIFT, _SERIAL_CLOCK_UNIT, _MAX_SERIAL_DIVIDER = 8, 12, 16, 4000


@dataclass(frozen=True)
class MemorySettings:
    """What firmware sets for flash, the caches and the clocks. The defaults are an STM32F7's after a reset."""

    wait_states: int = 0
    icache: bool = False
    dcache: bool = False
    art: bool = False
    prefetch: bool = False
    bus_divider: int = 1
    serial_divider: float = 0
    """Core cycles to a cycle of the bus to flash and RAM, and to a clock of serial flash."""

    def __post_init__(self) -> None:
        if not 0 <= self.wait_states <= WAIT_STATES:
            raise ValueError(f"flash takes 0 to {WAIT_STATES} wait states, not {self.wait_states}")

    def packed(self) -> int:
        flags = ICACHE * self.icache | DCACHE * self.dcache | ART * self.art | PREFETCH * self.prefetch
        bus = min(self.bus_divider, MAX_BUS_DIVIDER) - 1
        serial = round(min(self.serial_divider, _MAX_SERIAL_DIVIDER) * _SERIAL_CLOCK_UNIT)
        return self.wait_states | flags | bus << _BUS_SHIFT | serial << _SERIAL_CLOCK_SHIFT
