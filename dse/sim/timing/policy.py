"""How the caches and the bus treat memory, by the attributes of the Armv7-M memory map and the MPU."""

from collections.abc import Sequence
from enum import IntFlag


class Policy(IntFlag):
    """As in native/model.h. Only `CODE_UNCACHED` combines with another."""

    WRITE_BACK = 0
    READ_ALLOCATE = 1
    """Write-back, but a store that misses goes to memory."""
    WRITE_THROUGH = 2
    NOT_CACHED = 3
    DEVICE = 4
    STRONGLY_ORDERED = 5
    CODE_UNCACHED = 8


PolicyMap = Sequence[tuple[int, Policy]]
"""Addresses in order, each with the policy that holds from there on."""

_SHARED_WRITE_THROUGH, _FORCE_WRITE_THROUGH = 1, 4  # SIWT and FORCEWT, in CACR
_INNER = (Policy.NOT_CACHED, Policy.WRITE_BACK, Policy.WRITE_THROUGH, Policy.READ_ALLOCATE)  # by C and B
_LOW_TEX = {
    0b00_00: Policy.STRONGLY_ORDERED,
    0b00_01: Policy.DEVICE,
    0b00_10: Policy.WRITE_THROUGH,
    0b00_11: Policy.READ_ALLOCATE,
    0b01_11: Policy.WRITE_BACK,
    0b10_00: Policy.DEVICE,
}
"""By TEX, C and B. The rest are not cacheable, or reserved."""


def policy_of(attributes: int, cache_control: int = 0) -> Policy:
    """Of a region with this value of MPU_RASR, under this value of CACR."""
    tex, shared, c_and_b = attributes >> 19 & 7, attributes >> 18 & 1, attributes >> 16 & 3
    policy = _INNER[c_and_b] if tex & 4 else _LOW_TEX.get(tex << 2 | c_and_b, Policy.NOT_CACHED)
    if policy >= Policy.NOT_CACHED:
        return policy | Policy.CODE_UNCACHED
    if shared:  # Nothing keeps the data cache coherent, so it stays out of shared memory.
        return Policy.WRITE_THROUGH if cache_control & _SHARED_WRITE_THROUGH else Policy.NOT_CACHED
    return Policy.WRITE_THROUGH if cache_control & _FORCE_WRITE_THROUGH else policy
