"""Notes on what the simulator leaves out or assumes."""

from typing import Any

from dse.channels import NAMES
from dse.notes import Note, joined


def summary(subject: str, *, notes: list[dict[str, Any]]) -> str:
    return f"simulator: {joined(map(Note.from_json, notes))}"


def not_modelled(subject: str, *, names: list[str]) -> str:
    verb, whose = ("are", "their") if names[1:] else ("is", "its")
    return f"{', '.join(names)} {verb} not modelled: {whose} registers keep what is written, and do nothing"


def wait_ended(subject: str, *, changes: list[list[int]]) -> str:
    return f"assumed that {subject} {', or '.join(_change(*bits) for bits in changes)} when the firmware waits for that"


def no_load_copy(subject: str, *, size: int, address: int) -> str:
    return (
        f"{size:,} bytes at {address:#010x} have no copy in flash, so flashing does not write them "
        "and they start as noise; give their section AT> FLASH and copy it at start-up, or mark it NOLOAD"
    )


def bootloader_skipped(subject: str, *, address: int, mhz: float | None) -> str:
    clock = f", and is taken to leave the core at {mhz:g} MHz (chip.boot_mhz)" if mhz else ""
    return f"the image starts at {address:#010x}; its bootloader is not run{clock}"


def left_by_bootloader(subject: str) -> str:
    return f"assumed that the bootloader has {subject}, as the image relies on that"


def stub_missing(subject: str, *, hint: str) -> str:
    return f"sim.stubs: {subject} is not stubbed, as it is not a function in the image (inlined or unused){hint}"


def other_channel(subject: str) -> str:
    advice = f'channel = "{subject}" in [run] says so, and a board needs that'
    return f"nothing came on a serial port, so {NAMES[subject]} was read; {advice}"


def other_port(subject: str, *, wired: str) -> str:
    return f"what {subject} sends is dropped: the host is wired to {wired}"


def serial_dma(subject: str) -> str:
    return f"{subject} is set up for DMA, which is not modelled"


def lost_write(subject: str) -> str:
    return f"a pin of {subject} is set while the port's clock is off, which does nothing"


def dma_pace(subject: str) -> str:
    return f"{subject} moves data at a nominal pace, and gets none from a peripheral"


def circular_dma(subject: str, *, stream: int, hz: int) -> str:
    return (
        f"stream {stream} of {subject} is taken to end half a buffer {hz:,} times a second; give its handler's real "
        "rate in [sim] interrupts"
    )


def fifo_interrupts(subject: str) -> str:
    return f"{subject} is set up for the interrupts of its FIFOs, which are not modelled"


def rng_interrupt(subject: str) -> str:
    return "the RNG's interrupt is not modelled"


def timer_mode(subject: str) -> str:
    return f"of {subject}, only counting up and the update interrupt are modelled"


def traps(subject: str) -> str:
    return "the traps on unaligned accesses and division by zero (CCR) are not modelled"


def _change(sets: int, clears: int) -> str:
    return " and ".join(f"{verb} {_bits(bits)}" for bits, verb in ((sets, "sets"), (clears, "clears")) if bits)


def _bits(bits: int) -> str:
    return f"bit {bits.bit_length() - 1}" if bits.bit_count() == 1 else f"bits {bits:#x}"
