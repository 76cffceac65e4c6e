"""The little that the simulator needs from an ELF file: what to load, and the name of an address."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.segments import Segment

from dse.errors import InputError
from dse.sim.memory import FLASH, FLASHES, RAMS


@contextmanager
def _opened(path: Path) -> Iterator[ELFFile]:
    try:
        with path.open("rb") as stream:
            if stream.read(4) != b"\x7fELF":
                raise InputError(f"{path} is not an ELF file; give the linker's output, not a .bin or .hex")
            elf = ELFFile(stream)
            if elf["e_machine"] != "EM_ARM" or not elf.little_endian:
                raise InputError(f"{path} is built for {elf.get_machine_arch()}, not for a Cortex-M")
            if elf["e_type"] != "ET_EXEC":
                raise InputError(f"{path} is an object file or a library, not a linked image")
            yield elf
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except ELFError as error:
        raise InputError(f"{path} is a damaged ELF file: {error}") from error


def load_segments(path: Path) -> list[tuple[int, bytes]]:
    """The bytes that a programmer would write, each with its load address."""
    segments = []
    with _opened(path) as elf:
        for segment in elf.iter_segments("PT_LOAD"):
            padding = _padding(elf, segment)
            address, size = segment["p_paddr"] + padding, segment["p_filesz"] - padding
            if size <= 0:
                continue
            if not any(region.holds(address, size) for region in (*FLASHES, *RAMS)):
                raise InputError(f"{path} loads {size:,} bytes at {address:#010x}, outside the STM32F767's memory")
            if len(data := segment.data()[padding:]) != size:
                raise InputError(f"{path} is a damaged ELF file: it is cut short")
            segments.append((address, data))
    if not any(flash.holds(address) for address, _ in segments for flash in FLASHES):
        raise InputError(f"{path} loads nothing into flash ({FLASH.start:#010x}), where the STM32F767 boots")
    return segments


def _padding(elf: ELFFile, segment: Segment) -> int:
    """GNU ld fills a segment's first page with the file's own headers, if there is room before the code."""
    if segment["p_offset"]:
        return 0
    return min((s["sh_offset"] for s in elf.iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC), default=0)


def function_at(path: Path, address: int) -> str | None:
    with _opened(path) as elf:
        for table in elf.iter_sections("SHT_SYMTAB"):
            for symbol in table.iter_symbols():
                offset = address - (symbol["st_value"] & ~1)
                if symbol["st_info"]["type"] == "STT_FUNC" and 0 <= offset < max(symbol["st_size"], 2):
                    return str(symbol.name)
    return None
