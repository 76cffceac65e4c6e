"""What a linked ELF holds: its flash bytes, sizes and symbols."""

import hashlib
import re
import struct
from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from dse.errors import InputError

# STM32F767 reference manual RM0410, memory map.
ITCM = range(0x0000_0000, 0x0000_4000)
ITCM_BUS_FLASH = 0x0020_0000
FLASH = range(0x0800_0000, 0x0820_0000)
RAM = range(0x2000_0000, 0x2008_0000)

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

    @property
    def base_name(self) -> str:
        """The name in the source: compilers add `.constprop.0`, `.lto_priv.1` and the like."""
        return self.name.partition(".")[0]

    @property
    def is_veneer(self) -> bool:
        return bool(_VENEER.fullmatch(self.name))

    @property
    def in_itcm(self) -> bool:
        # An overflowing link runs past the real end.
        return self.address < ITCM_BUS_FLASH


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

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.flash).hexdigest()[:16]

    @property
    def functions(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.kind == "function" and not symbol.is_veneer]

    @property
    def variables(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.kind == "object" and symbol.address in RAM]

    def function_at(self, address: int) -> str | None:
        code = (symbol for symbol in self.symbols if symbol.kind == "function")
        return next((symbol.name for symbol in code if 0 <= address - symbol.address < symbol.size), None)


def read_image(path: Path) -> Image:
    try:
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            if elf["e_machine"] != "EM_ARM" or elf["e_type"] != "ET_EXEC":
                raise InputError(f"{path} is not a linked 32-bit Arm image")
            sections = [section for section in elf.iter_sections() if section["sh_flags"] & SH_FLAGS.SHF_ALLOC]
            start, flash, loaded = _flash(path, elf)
            return Image(
                elf=path,
                flash=flash,
                flash_start=start,
                ram=sum(s["sh_size"] for s in sections if s["sh_addr"] in RAM and not re.search("stack|heap", s.name)),
                itcm_bytes=sum(s["sh_size"] for s in sections if s["sh_addr"] in ITCM),
                symbols=_symbols(elf),
                loaded=loaded,
            )
    except (ELFError, OSError) as error:
        raise InputError(f"cannot read {path} as an ELF file: {error}") from None


def _flash(path: Path, elf: ELFFile) -> tuple[int, bytes, tuple[range, ...]]:
    parts = {}
    for segment in elf.iter_segments("PT_LOAD"):
        address = segment["p_paddr"]
        if 0 <= address - ITCM_BUS_FLASH < len(FLASH):
            address += FLASH.start - ITCM_BUS_FLASH
        if segment["p_filesz"] and address in FLASH:
            parts[address] = segment.data()
    if not parts:
        raise InputError(f"{path} loads nothing into flash at {FLASH.start:#010x}")
    start = min(parts)
    flash = bytearray(b"\xff" * (max(address + len(data) for address, data in parts.items()) - start))
    for address, data in parts.items():
        flash[address - start : address - start + len(data)] = data
    return start, bytes(flash), tuple(range(address, address + len(data)) for address, data in parts.items())


def _symbols(elf: ELFFile) -> tuple[Symbol, ...]:
    table = elf.get_section_by_name(".symtab")
    if table is None:
        return ()
    # Unpacked here because pyelftools takes 50 us a symbol, which is a tenth of a whole measurement.
    names, symbols = table.stringtable.data(), []
    for offset, value, size, info, _, section in _SYMBOL.iter_unpack(table.data()):
        if (kind := _KINDS.get(info & 0xF)) and 0 < section < 0xFF00:
            name = names[offset : names.index(0, offset)].decode(errors="replace")
            symbols.append(Symbol(name, value & ~1 if kind == "function" else value, size, kind))
    return tuple(symbols)
