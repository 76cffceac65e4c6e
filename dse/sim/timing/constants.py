"""The adjustable numbers of the timing model, and the memory settings that firmware chooses."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    """In cycles, unless a comment says otherwise. `Constants` in native/model.h has the same order."""

    mispredict_early: int = 6
    mispredict_late: int = 8
    decode_redirect: int = 3
    branch_targets: int = 64
    unaligned_load: int = 3
    unaligned_store: int = 4
    narrow_store: int = 1
    store_to_load: int = 0
    divide: int = 7
    line_fill: int = 6
    uncached_read: int = 5
    peripheral_access: int = 6
    veneer: int = 3


DEFAULT_CONSTANTS = Constants()

# Bits of a packed MemorySettings, as in native/model.h.
WAIT_STATES, ICACHE, DCACHE, ART, PREFETCH = 15, 16, 32, 64, 128


@dataclass(frozen=True)
class MemorySettings:
    """FLASH_ACR and the cache enables. The defaults are those after a reset."""

    wait_states: int = 0
    icache: bool = False
    dcache: bool = False
    art: bool = False
    prefetch: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.wait_states <= WAIT_STATES:
            raise ValueError(f"flash takes 0 to {WAIT_STATES} wait states, not {self.wait_states}")

    def packed(self) -> int:
        return (
            self.wait_states | ICACHE * self.icache | DCACHE * self.dcache | ART * self.art | PREFETCH * self.prefetch
        )
