"""What a linked ELF holds: its flash bytes, sizes and symbols."""

import hashlib
import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Section

from dse.build.demangle import spelt_as
from dse.build.segments import loaded_segments, opened_elf
from dse.errors import DseError, InputError
from dse.notes import Note
from dse.space.chip import Chip
from dse.space.functions import base_name, linker_globs
from dse.space.space import matches

MAX_IMAGE_BYTES = 64 << 20
MARK = "__dse_"
"""Starts the symbols that dse's own linker fragments define."""
NO_SYMBOLS = "the image has no symbols; link without -s, and do not strip it"

_SYMBOL = struct.Struct("<IIIBBH")
_KINDS = {0: "label", 1: "object", 2: "function"}
_LOCAL, _WEAK = 0, 2
_VENEER = re.compile(r"__(.+)_(?:veneer|from_thumb)|__(?:Thumb|ARM).*?Thunk_(.+)")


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
    weak: bool = False
    local: bool = False

    @cached_property
    def base_name(self) -> str:
        """The name in the source: compilers add `.constprop.0`, `.lto_priv.1` and the like."""
        return base_name(self.name)

    @property
    def is_veneer(self) -> bool:
        return bool(self.veneer_target)

    @property
    def veneer_target(self) -> str:
        """The function that a veneer jumps to; empty for any other symbol."""
        return found[1] or found[2] if (found := _VENEER.fullmatch(self.name)) else ""


@dataclass(frozen=True)
class ItcmPart:
    """Bytes that start-up code must copy into ITCM."""

    address: int
    data: bytes
    load: int | None
    """Where flash holds the copy, if it does."""


@dataclass(frozen=True)
class OutputSection:
    name: str
    place: range
    alignment: int
    load: int | None
    """Where flash holds its bytes, if it does."""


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
    flash_bytes: int = 0
    """Of the sections that flash holds, without the gaps between them."""
    ram_ranges: tuple[range, ...] = ()
    """The addresses of the sections that `ram` counts."""
    itcm_sections: tuple[tuple[str, range], ...] = ()
    displaced: tuple[int, ...] = ()
    """The starts of the parts that run from flash, but from another place than where they are stored."""
    script: str = ""
    """The ITCM fragment that it was linked with, if dse linked it."""
    freed: tuple[str, ...] = ()
    """The functions whose section attributes its build set aside."""
    sections: tuple[OutputSection, ...] = ()
    fragments: Mapping[str, str] = field(default_factory=dict)
    """By file name: those for data and for the order in flash, if dse linked it."""
    link_map: Path | None = None
    """The linker's map, in GNU ld's or lld's words, if dse built it and got one."""
    compiles: Path | None = None
    """The compiler's runs that made it, for `read_compiles`, if its space tunes the compiler."""
    pushed_out: tuple[Symbol, ...] = ()
    """The variables that lay in DTCM by themselves, until the placed data took their room."""
    absolutes: Mapping[str, int] = field(default_factory=dict)
    """The symbols that lie in no section: sizes and addresses that the linker script works out."""
    hazards: tuple[Note, ...] = ()
    """What it would break in the user's firmware, once it has been audited."""

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.flash).hexdigest()[:16]

    @cached_property
    def ram_layout(self) -> str:
        places = {(each.place.start, len(each.place)) for each in self.sections if each.place}
        places |= {(each.address, each.size) for each in self.variables}
        return hashlib.sha256(repr(sorted(places)).encode()).hexdigest()[:16]

    @cached_property
    def functions(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.kind == "function" and not symbol.is_veneer]

    @property
    def variables(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.kind == "object" and symbol.in_ram]

    @cached_property
    def objects(self) -> list[Symbol]:
        """Variables and constants."""
        return [symbol for symbol in self.symbols if symbol.kind == "object" and symbol.size]

    @cached_property
    def marks(self) -> dict[str, int]:
        """The addresses of the symbols that dse's fragments define."""
        return {symbol.name: symbol.address for symbol in self.symbols if symbol.name.startswith(MARK)}

    def section_at(self, address: int) -> OutputSection | None:
        return next((section for section in self.sections if address in section.place), None)

    def initial_bytes(self, address: int, size: int) -> bytes | None:
        """What flash holds for this address, be it in flash or copied from there; None if nothing."""
        if (section := self.section_at(address)) is None or section.load is None:
            return None
        start = section.load + address - section.place.start - self.flash_start
        return self.flash[start : start + size]

    @cached_property
    def names(self) -> set[str]:
        """What an overlay can name: the functions, and labels, which assembly without `.type` has in their place."""
        code = (symbol for symbol in self.symbols if symbol.kind != "object" and not symbol.is_veneer)
        return {symbol.base_name for symbol in code if not symbol.name.startswith(("$", MARK))}

    def function_at(self, address: int) -> str | None:
        """Of several names, the one that is no weak alias."""
        code = (s for s in self.symbols if s.kind == "function" and 0 <= address - s.address < s.size)
        return symbol.name if (symbol := min(code, key=lambda symbol: symbol.weak, default=None)) else None

    def functions_named(self, name: str) -> list[Symbol]:
        """With their clones and overloads, given a name as a space file has it or as `nm -C` prints it."""
        with suppress(ValueError):
            globs = linker_globs((name,))
            if found := [function for function in self.functions if matches(function.base_name, globs)]:
                return found
        symbols = spelt_as(name, {f.base_name for f in self.functions}) if re.search("[<(]", name) else ()
        return [function for function in self.functions if function.base_name in symbols]

    def twins(self, function: Symbol) -> list[Symbol]:
        """The other names of the same code: aliases, and identical functions that were folded into one."""
        return [other for other in self._by_address[function.address] if other.base_name != function.base_name]

    @cached_property
    def _by_address(self) -> dict[int, list[Symbol]]:
        functions: dict[int, list[Symbol]] = {}
        for function in self.functions:
            functions.setdefault(function.address, []).append(function)
        return functions

    def require_symbols(self) -> None:
        if not self.functions:
            raise DseError(NO_SYMBOLS)


class OutsideMap(InputError):
    """An image uses memory that its chip is not known to have."""

    def __init__(self, cause: str, address: int) -> None:
        super().__init__(cause, address)
        self.cause, self.address = cause, address

    def __str__(self) -> str:
        return f'{self.cause}; if the board has that memory, add it to "ram" or "flash" in [chip]'


def read_image(path: Path, chip: Chip) -> Image:
    with opened_elf(path) as elf:
        return _image_of(path, elf, chip)


def _image_of(path: Path, elf: ELFFile, chip: Chip) -> Image:
    sections = [s for s in elf.iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC and s["sh_size"]]
    segments = [(chip.programming_address(load), run, data) for load, run, data in loaded_segments(elf)]
    parts = {load: data for load, _, data in segments if load is not None}
    if not parts:
        raise InputError(f"{path} loads nothing into the flash of the {chip.name}, {chip.flash[0].start:#010x}")
    for section in sections:
        _require_mapped(section, chip)
    itcm, start = chip.itcm_reach, min(parts)
    places = [(s.name, range(s["sh_addr"], s["sh_addr"] + s["sh_size"])) for s in sections]
    in_itcm = tuple((name, place) for name, place in places if place.start in itcm)
    in_ram = [(name, place) for name, place in places if place.start not in itcm and chip.is_ram(place.start)]
    counted = tuple(place for name, place in in_ram if not re.search("stack|heap", name, re.IGNORECASE))
    stored = [range(run, run + len(data)) for load, run, data in segments if load is not None]
    in_flash = [s for s in sections if s["sh_type"] != "SHT_NOBITS" and any(s["sh_addr"] in run for run in stored)]
    symbols, absolutes = _symbols(elf, chip)
    return Image(
        elf=path,
        flash=_joined(path, parts),
        flash_start=start,
        ram=sum(map(len, counted)),
        itcm_bytes=sum(len(place) for _, place in in_itcm),
        symbols=symbols,
        absolutes=absolutes,
        loaded=tuple(range(address, address + len(data)) for address, data in parts.items()),
        itcm_parts=tuple(ItcmPart(run, data, load) for load, run, data in segments if run in itcm),
        flash_bytes=sum(s["sh_size"] for s in in_flash),
        ram_ranges=counted,
        itcm_sections=in_itcm,
        displaced=tuple(run for load, run, _ in segments if chip.programming_address(run) not in (None, load)),
        sections=tuple(_output_section(section, segments) for section in sections),
    )


def _output_section(section: Section, segments: list[tuple[int | None, int, bytes]]) -> OutputSection:
    start, has_bytes = section["sh_addr"], section["sh_type"] != "SHT_NOBITS"
    loads = (load + start - run for load, run, data in segments if load is not None and 0 <= start - run < len(data))
    place = range(start, start + section["sh_size"])
    return OutputSection(section.name, place, section["sh_addralign"] or 1, next(loads, None) if has_bytes else None)


def _require_mapped(section: Section, chip: Chip) -> None:
    """Memory outside the map would count as no bytes at all."""
    for address in (section["sh_addr"], section["sh_addr"] + section["sh_size"] - 1):
        if not (address in chip.itcm_reach or chip.is_ram(address) or chip.programming_address(address) is not None):
            raise OutsideMap(
                f"the section {section.name} ({section['sh_size']:,} bytes at {section['sh_addr']:#010x}) lies outside "
                f"the memory map of the {chip.name}",
                address,
            )


def _joined(path: Path, parts: dict[int, bytes]) -> bytes:
    start, end = min(parts), max(address + len(data) for address, data in parts.items())
    if end - start > MAX_IMAGE_BYTES:
        raise InputError(f"{path} spans {end - start:,} bytes of flash, and an image has at most {MAX_IMAGE_BYTES:,}")
    flash = bytearray(b"\xff" * (end - start))
    for address, data in parts.items():
        flash[address - start : address - start + len(data)] = data
    return bytes(flash)


def symbol_rows(elf: ELFFile) -> Iterator[tuple[str, int, int, int, int]]:
    """Each symbol's name, value, size, `st_info` and section."""
    if (table := elf.get_section_by_name(".symtab")) is None:
        return
    # Unpacked here because pyelftools takes 50 us a symbol, which is a tenth of a whole measurement.
    names = table.stringtable.data()
    for offset, value, size, info, _, section in _SYMBOL.iter_unpack(table.data()):
        yield names[offset : names.index(0, offset)].decode(errors="replace"), value, size, info, section


def _symbols(elf: ELFFile, chip: Chip) -> tuple[tuple[Symbol, ...], dict[str, int]]:
    symbols, absolutes, itcm = [], {}, chip.itcm_reach
    zeroed = {number for number, section in enumerate(elf.iter_sections()) if section["sh_type"] == "SHT_NOBITS"}
    for name, value, size, info, section in symbol_rows(elf):
        if (kind := _KINDS.get(info & 0xF)) and section:
            if kind == "label" and size and section in zeroed:  # At -O0, GCC gives zeroed statics no type.
                kind = "object"
            if section < 0xFF00 or name.startswith(MARK):  # The others are constants, not addresses.
                address = value & ~1 if kind == "function" else value
                in_itcm, binding = address in itcm, info >> 4
                in_ram = chip.is_ram(address) and (kind == "object" or (kind == "function" and not in_itcm))
                symbols.append(Symbol(name, address, size, kind, in_itcm, in_ram, binding == _WEAK, binding == _LOCAL))
            else:
                absolutes[name] = value
    return tuple(symbols), absolutes
