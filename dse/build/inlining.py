"""Where a function has been inlined, as far as an image's debug information tells."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from elftools.dwarf.compileunit import CompileUnit
from elftools.dwarf.die import DIE
from elftools.dwarf.dwarfinfo import DWARFInfo

from dse.build.segments import opened_elf
from dse.errors import InputError

_TABLE = "DW_AT_str_offsets_base"
_MAX_UNITS = 12
"""Parsing one takes some 50 ms, and a name that many units declare is hardly worth more."""


def inlined_into(elf: Path, name: str) -> list[str]:
    """The functions that hold a copy of this one. None are found in an image that was built without -g."""
    with suppress(InputError), opened_elf(elf) as file:
        if file.has_dwarf_info(strict=True):
            return sorted(set(_hosts(file.get_dwarf_info(relocate_dwarf_sections=False), name.rpartition("::")[2])))
    return []


def _hosts(info: DWARFInfo, name: str) -> Iterator[str]:
    # Parsing every unit of a large image takes a minute, so only those that could mention the name are parsed.
    sections = (info.debug_info_sec, info.debug_str_sec, info.debug_str_offsets_sec)
    data, strings, tables = (section.stream.getvalue() if section else b"" for section in sections)
    text = name.encode() + b"\0"
    places = list(map(_offset, _positions(strings, text)))

    def units_with(needles: list[bytes]) -> list[CompileUnit]:
        return [unit for unit in info.iter_CUs() if any(n in data[unit.cu_offset : _end(unit)] for n in needles)]

    # A unit holds the name itself, its offset among the strings, or in DWARF 5 an index into a table of such offsets.
    indexing = _units_indexing(info, [at for place in places for at in _positions(tables, place)])
    own_units = list(dict.fromkeys([*indexing, *units_with([text, *places])]))[:_MAX_UNITS]
    named = [die for unit in own_units for die in unit.iter_DIEs() if die.tag == "DW_TAG_subprogram"]
    # After link-time optimisation, the copies lie in other units.
    offsets = [_offset(die.offset) for die in named if _name(die) == name]
    for unit in dict.fromkeys([*own_units, *units_with(offsets)[:_MAX_UNITS]]):
        for die in unit.iter_DIEs():
            if die.tag == "DW_TAG_inlined_subroutine" and _name(die) == name:
                host = die.get_parent()
                while host.tag != "DW_TAG_subprogram":
                    host = host.get_parent()
                # Code that the linker has dropped is left at address 0.
                start = host.attributes.get("DW_AT_low_pc")
                if _name(host) != name and (start is None or start.value):
                    yield _name(host)


def _units_indexing(info: DWARFInfo, entries: list[int]) -> list[CompileUnit]:
    """Those whose table holds one of these entries. Units may share a table."""
    tops = (unit.get_top_DIE() for unit in (info.iter_CUs() if entries else ()))
    bases = {top.cu: top.attributes[_TABLE].value for top in tops if _TABLE in top.attributes}
    wanted = {max((base for base in bases.values() if base <= entry), default=None) for entry in entries}
    return [unit for unit, base in bases.items() if base in wanted]


def _name(die: DIE) -> str:
    for link in ("DW_AT_abstract_origin", "DW_AT_specification"):
        if "DW_AT_name" not in die.attributes and link in die.attributes:
            return _name(die.get_DIE_from_attribute(link))
    return str(die.attributes["DW_AT_name"].value.decode(errors="replace")) if "DW_AT_name" in die.attributes else ""


def _positions(data: bytes, text: bytes) -> Iterator[int]:
    at = -1
    while (at := data.find(text, at + 1)) >= 0:
        yield at


def _offset(value: int) -> bytes:
    return value.to_bytes(4, "little")


def _end(unit: CompileUnit) -> int:
    return int(unit.cu_offset + unit.size)
