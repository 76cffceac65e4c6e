"""What a linked ELF holds: its flash bytes, sizes and symbols."""

import hashlib
import re
import struct
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from dse.build.segments import loaded_segments
from dse.errors import InputError
from dse.space.chip import STM32F767ZI, Chip

# The simulated chip's memory map, from its reference manual RM0410.
ITCM = range(0x0000_0000, 0x0000_4000)
ITCM_BUS_FLASH = 0x0020_0000
FLASH = range(0x0800_0000, 0x0820_0000)
RAM = range(0x2000_0000, 0x2008_0000)

MAX_IMAGE_BYTES = 64 << 20
MARK = "__dse_"
"""Starts the symbols that dse's own linker fragments define."""

_SYMBOL = struct.Struct("<IIIBBH")
_KINDS = {0: "label", 1: "object", 2: "function"}
_VENEER = re.compile(r"__.+_veneer|__.+_from_thumb|__(Thumb|ARM).*Thunk_.+")


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    """Without the Thumb bit."""
    size: int
    kind: str
    """`function`, `object` or `label`."""
    in_itcm: bool = False
    in_ram: bool = False

    @property
    def base_name(self) -> str:
        """The name in the source: compilers add `.constprop.0`, `.lto_priv.1` and the like."""
        return self.name.partition(".")[0]

    @property
    def is_veneer(self) -> bool:
        return bool(_VENEER.fullmatch(self.name))


@dataclass(frozen=True)
class ItcmPart:
    """Bytes that start-up code must copy into ITCM."""

    address: int
    data: bytes
    in_flash: bool


@dataclass(frozen=True)
class Image:
    elf: Path
    flash: bytes
    """From `flash_start` to the last loaded byte, with gaps as erased flash."""
    flash_start: int
    ram: int
    itcm_bytes: int
    symbols: tuple[Symbol, ...]
    loaded: tuple[range, ...] = ()
    """The flash addresses that the ELF really fills."""
    itcm_parts: tuple[ItcmPart, ...] = ()

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.flash).hexdigest()[:16]

    @cached_property
    def functions(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.kind == "function" and not symbol.is_veneer]

    @property
    def variables(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.kind == "object" and symbol.in_ram]

    @cached_property
    def names(self) -> set[str]:
        """What an overlay can name: the functions, and labels, which assembly without `.type` has in their place."""
        return {symbol.base_name for symbol in self.symbols if symbol.kind != "object" and not symbol.is_veneer}

    def function_at(self, address: int) -> str | None:
        code = (symbol for symbol in self.symbols if symbol.kind == "function")
        return next((symbol.name for symbol in code if 0 <= address - symbol.address < symbol.size), None)


def read_image(path: Path, chip: Chip = STM32F767ZI) -> Image:
    try:
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            if elf["e_machine"] != "EM_ARM" or elf["e_type"] != "ET_EXEC":
                raise InputError(f"{path} is not a linked 32-bit Arm image")
            sections = [section for section in elf.iter_sections() if section["sh_flags"] & SH_FLAGS.SHF_ALLOC]
            segments = [(chip.programming_address(load), run, data) for load, run, data in loaded_segments(elf)]
            parts = {load: data for load, _, data in segments if load is not None}
            if not parts:
                raise InputError(f"{path} loads nothing into the flash of the {chip.name}, {chip.flash[0].start:#010x}")
            itcm = chip.itcm_reach
            in_ram = [s for s in sections if s["sh_addr"] not in itcm and chip.is_ram(s["sh_addr"])]
            return Image(
                elf=path,
                flash=_joined(path, parts),
                flash_start=min(parts),
                ram=sum(s["sh_size"] for s in in_ram if not re.search("stack|heap", s.name, re.IGNORECASE)),
                itcm_bytes=sum(s["sh_size"] for s in sections if s["sh_addr"] in itcm),
                symbols=_symbols(elf, chip),
                loaded=tuple(range(address, address + len(data)) for address, data in parts.items()),
                itcm_parts=tuple(ItcmPart(run, data, load is not None) for load, run, data in segments if run in itcm),
            )
    except (ELFError, OSError) as error:
        raise InputError(f"cannot read {path} as an ELF file: {error}") from None


def _joined(path: Path, parts: dict[int, bytes]) -> bytes:
    start, end = min(parts), max(address + len(data) for address, data in parts.items())
    if end - start > MAX_IMAGE_BYTES:
        raise InputError(f"{path} spans {end - start:,} bytes of flash, and an image has at most {MAX_IMAGE_BYTES:,}")
    flash = bytearray(b"\xff" * (end - start))
    for address, data in parts.items():
        flash[address - start : address - start + len(data)] = data
    return bytes(flash)


def _symbols(elf: ELFFile, chip: Chip) -> tuple[Symbol, ...]:
    table = elf.get_section_by_name(".symtab")
    if table is None:
        return ()
    # Unpacked here because pyelftools takes 50 us a symbol, which is a tenth of a whole measurement.
    names, symbols, itcm = table.stringtable.data(), [], chip.itcm_reach
    for offset, value, size, info, _, section in _SYMBOL.iter_unpack(table.data()):
        if (kind := _KINDS.get(info & 0xF)) and section:
            name = names[offset : names.index(0, offset)].decode(errors="replace")
            if section < 0xFF00 or name.startswith(MARK):  # The others are constants, not addresses.
                address = value & ~1 if kind == "function" else value
                in_ram = kind == "object" and chip.is_ram(address)
                symbols.append(Symbol(name, address, size, kind, address in itcm, in_ram))
    return tuple(symbols)
