"""A chip's memories and caches as the C model reads them."""

from dataclasses import astuple

from dse.sim.timing.constants import Constants
from dse.space.chip import EXTERNAL_MEMORY, MAX_MEMORIES, Chip, joined
from dse.space.chip_parts import Memory

ChipWords = tuple[int, ...]
"""`Chip` in native/model.h."""

_LINE, _ICACHE_WAYS, _DCACHE_WAYS = 32, 2, 4
_AXI_LINE_CYCLES, _SDRAM_LINE_CYCLES = 4, 32  # 64 bits at the clock of the bus; 16 bits at half of it
_RAM, _FLASH, _SERIAL_FLASH, _FLASH_ON_ITCM_BUS = range(4)
_AREAS, _AREA_WORDS = MAX_MEMORIES + 1, 9
WORDS = 9 + _AREAS * _AREA_WORDS


def chip_words(chip: Chip, code_start: int | None = None) -> ChipWords:
    """`code_start` is where most code will lie, which only makes timing faster."""
    memories = chip.memory_map()
    itcm, dtcm = (joined(memory for memory in memories if memory.kind == kind) for kind in ("itcm", "dtcm"))
    flash = joined(memory for memory in memories if memory.kind == "flash")[0]
    areas = [_area(memory) for kind in ("ram", "flash") for memory in memories if memory.kind == kind]
    if chip.flash_alias is not None:
        areas.append((chip.flash_alias, flash.size, _FLASH_ON_ITCM_BUS, 0, 0, 0, 0, 0, 0))
    words = (
        itcm[-1].end if itcm else 0,
        *((dtcm[0].start, dtcm[0].size) if dtcm else (0, 0)),
        (chip.icache or 0) // (_LINE * _ICACHE_WAYS),
        (chip.dcache or 0) // (_LINE * _DCACHE_WAYS),
        flash.start if code_start is None else code_start,
        chip.fpu == "single",
        chip.ecc,
        len(areas),
        *(word for area in areas for word in area),
    )
    return words + (0,) * (WORDS - len(words))


def constant_words(constants: Constants, chip: ChipWords) -> tuple[int, ...]:
    """`Constants` in native/model.h."""
    return (*astuple(constants), *chip)


def _area(memory: Memory) -> tuple[int, ...]:
    external = memory.kind == "ram" and memory.start in EXTERNAL_MEMORY
    line_cycles = memory.line_cycles or (_SDRAM_LINE_CYCLES if external else _AXI_LINE_CYCLES)
    on_bus = (memory.latency, memory.write_latency, line_cycles)
    if serial := memory.serial:
        timing = (serial.setup_clocks, serial.line_clocks, serial.prefetch // _LINE)
        return (memory.start, memory.size, _SERIAL_FLASH, *on_bus, *timing)
    return (memory.start, memory.size, _FLASH if memory.kind == "flash" else _RAM, *on_bus, 0, 0, 0)
