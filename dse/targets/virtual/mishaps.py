"""What can go wrong with a rig, on demand."""

from dataclasses import dataclass
from enum import Enum, auto


class Mishap(Enum):
    # These strike in the middle of a run.
    UNPLUGGED = auto()  # probe and port vanish, and the chip loses power
    PORT_VANISHES = auto()
    PORT_GOES_SILENT = auto()  # it stays open but passes nothing, until it has been reopened
    STALE_OUTPUT = auto()  # the previous run's output arrives again
    TORN_OUTPUT = auto()  # a line loses its second half
    CORRUPTED_OUTPUT = auto()  # a line's last digit before any checksum changes
    HANG = auto()  # the core stands still until it is reset
    HARD_FAULT = auto()
    FLIPPED_BITS = auto()  # RAM keeps losing bits until the run ends
    # These wait for their occasion.
    BUSY_PROBE = auto()
    FAILED_FLASH_WORD = auto()


@dataclass(frozen=True)
class Injection:
    mishap: Mishap
    after_lines: int
    lasts: int
    addresses: range


def tear(line: bytes) -> bytes:
    return line[: len(line) // 2]


def corrupt(line: bytes) -> bytes:
    """The worst kind of noise: the line still reads well, with another figure."""
    text = line.rpartition(b" *")[0] or line
    position = max(0, *(text.rfind(digit) for digit in b"0123456789"))
    return line[:position] + bytes([line[position] ^ 1]) + line[position + 1 :]
