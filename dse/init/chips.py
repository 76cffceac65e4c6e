"""A `[chip]` table from a name, with the memory map that pyOCD has for it."""

from typing import Any

from dse.errors import InputError, suggest
from dse.space.chip import STM32F767ZI, Chip


def chip_named(name: str, hse_mhz: float) -> Chip:
    table: dict[str, Any] = {"name": name.lower()}
    if hse_mhz != STM32F767ZI.hse_mhz:
        table["hse_mhz"] = hse_mhz
    return Chip.model_validate(table if table["name"] == STM32F767ZI.name else table | _memories(table["name"]))


def _memories(name: str) -> dict[str, Any]:
    from pyocd.target.builtin import BUILTIN_TARGETS  # Here, because it takes a second.

    regions = list(getattr(BUILTIN_TARGETS.get(name), "MEMORY_MAP", None) or ())
    flash = sorted((region for region in regions if region.is_flash and not region.alias), key=lambda r: r.start)
    ram = [region for region in regions if region.is_ram]
    if not flash or not ram:
        raise InputError(
            f'--chip: pyOCD has no built-in memory map for "{name}"; {suggest(name, BUILTIN_TARGETS)} '
            "For a chip from a CMSIS pack, write the [chip] table yourself"
        )
    itcm = next((region for region in ram if region.start == 0 or "itcm" in region.name.lower()), None)
    return {
        "flash": _areas(flash),
        "ram": _areas([region for region in ram if region is not itcm]),
        "itcm": _areas([itcm])[0] if itcm else None,
    }


def _areas(regions: list[Any]) -> list[dict[str, int]]:
    """Neighbours are joined: pyOCD has a region for each size of sector."""
    areas: list[dict[str, int]] = []
    for region in regions:
        if areas and areas[-1]["start"] + areas[-1]["size"] == region.start:
            areas[-1]["size"] += region.length
        else:
            areas.append({"start": region.start, "size": region.length})
    return areas
