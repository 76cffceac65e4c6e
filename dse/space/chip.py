"""A chip as data: a file in dse/chips, a space's `[chip]` table, or the one on top of the other."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, SerializerFunctionWrapHandler, ValidationError, model_serializer, model_validator

from dse.errors import suggest
from dse.space.chip_parts import Address, Area, Areas, Block, Identity, Memory, RegisterBits, Scale, Serial, Size
from dse.space.currents import CurrentTable
from dse.space.table import Table

SHIPPED = {path.stem: path for path in sorted((Path(__file__).parents[1] / "chips").glob("*.toml"))}
MAX_MEMORIES, MAX_SIMULATED_BYTES = 16, 256 << 20
EXTERNAL_MEMORY = range(0x6000_0000, 0xE000_0000)
"""Armv7-M reference manual, B3.1."""

_DTCM_START, _TCM_BYTES = 0x2000_0000, 16 << 20  # Cortex-M7 reference manual; ITCM starts at 0.
_EXTERNAL_RAM_LATENCY = 10  # estimate: an SDRAM on a 16-bit bus
_OVERRUN = 0x20_0000
"""How far past the start of ITCM an overflowing link may put its code."""
_CACHE_SIZES = tuple(kib << 10 for kib in (4, 8, 16, 32, 64))
_AnyArea = TypeVar("_AnyArea", bound=Area)
_MERGED = ("memories", "peripherals", "masters", "supply")
_ALWAYS_STORED: tuple[str, ...] = (
    "name",
    "pyocd_target",
    "flash",
    "flash_alias",
    "ram",
    "itcm",
    "icache",
    "max_mhz",
    "hse_mhz",
)
_ALWAYS_STORED += ("probe", "swd_mhz", "endurance")
_OF_THAT_CHIP_ALONE = ("pyocd_target", "part_numbers", "probe", "swd_mhz", "checked")


class Chip(Table):
    name: str
    extends: str | None = None
    part_numbers: str = ""
    """A regular expression for a shipped chip's other names."""
    core: Literal["cortex-m7"] | None = None
    fpu: Literal["double", "single"] = "double"
    cpuid: Address = 0x411F_C270
    mpu_regions: Literal[8, 16] = 8
    ecc: bool = False
    dwt_lock: bool = False
    icache: Size | None = None
    dcache: Size | None = None

    memories: dict[str, Memory] = {}
    flash: Areas
    flash_alias: int | None = None
    """Where the first flash area can also be fetched from."""
    ram: Areas
    itcm: Area | None = None
    dtcm: Area | None = None
    """These four say what an image may use. They follow from `memories` unless they are given."""
    sectors: tuple[Size, ...] = ()

    max_mhz: float | None = Field(default=None, gt=0)
    hse_mhz: float = Field(default=8, gt=0, le=1000)
    boot_mhz: float | None = Field(default=None, ge=100, le=480)
    """The clock at which an STM32H7's bootloader leaves an image that lies in serial flash."""
    scales: dict[Literal["0", "1", "2", "3"], Scale] = {}
    supply: CurrentTable | None = None
    peripherals: dict[str, Block] = {}
    masters: dict[str, tuple[str, ...]] | None = None
    """For each peripheral that reads or writes memory by itself, the `memories` that it reaches. None if unknown."""
    flash_control: tuple[Area, ...] | None = None
    """The registers by which code erases or programs flash, or takes it off the bus. None if unknown."""
    block_size: Size = 0x400
    svd: str = ""
    """The maker's register description, by its name in pyOCD."""

    pyocd_target: str
    probe: str = ""
    """One of pyOCD's kinds of probe, or empty for any."""
    swd_mhz: float = Field(default=1.8, gt=0)
    endurance: int = Field(default=10_000, ge=10)
    identity: Identity = Identity()
    freeze_watchdogs: tuple[RegisterBits, ...] = ()
    system_reset: tuple[RegisterBits, ...] | None = None
    """For a chip of which pyOCD resets only the core: the bits to clear before all of it is reset for a run."""
    """What a debugger sets so that they stand still while the core is halted."""

    checked: str = ""
    estimated: str = ""
    """Which of its timing has been compared with a board, and which has not."""

    @model_validator(mode="before")
    @classmethod
    def _from_what_is_shipped(cls, raw: Any) -> Any:
        table = {"name": raw} if isinstance(raw, str) else raw
        if not isinstance(table, dict):
            return raw
        table = {key: value for key, value in table.items() if value is not None}
        if not isinstance(name := table.get("name", table.get("pyocd_target", table.get("extends"))), str):
            return raw
        name = name.strip().lower()
        return _with_areas({"pyocd_target": name, **_on_base(name, table)})

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for area in (*self.ram, *filter(None, [self.itcm])):
            if any(area.start in flash or flash.start in area for flash in self.flash):
                raise ValueError(f"flash overlaps the RAM at {area.start:#010x}")
        for (name, one), (other_name, other) in combinations(self.memories.items(), 2):
            if one.start in other or other.start in one:
                raise ValueError(f'the memories "{name}" and "{other_name}" overlap')
        for master, reached in (self.masters or {}).items():
            if master not in self.peripherals:
                raise ValueError(f'masters: no peripheral "{master}"; {suggest(master, self.peripherals)}')
            known = [*self.memories, *(["dtcm"] if self.dtcm else [])]
            if unknown := next((name for name in reached if name not in known), None):
                raise ValueError(f'masters.{master}: no memory "{unknown}"; {suggest(unknown, known)}')
        # A table over a shipped chip may come from a study that was made on a board, and that must still open.
        if self.simulated and not shipped_name(self.name) and (obstacle := self.obstacle_to_simulation()):
            raise ValueError(obstacle)
        return self

    def obstacle_to_simulation(self) -> str:
        for key in ("icache", "dcache"):
            if getattr(self, key) not in _CACHE_SIZES:
                return f'give {key} as "4K", "8K", "16K", "32K" or "64K", as a Cortex-M7 has it'
        if not self.max_mhz:
            return "give max_mhz, the core's highest clock"
        if not self.dtcm and self.is_ram(_DTCM_START):
            return f'give the DTCM, such as dtcm = {{ start = {_DTCM_START:#x}, size = "128K" }}'
        memories = self.memory_map()
        if len(memories) > MAX_MEMORIES or sum(memory.size for memory in memories) > MAX_SIMULATED_BYTES:
            return f"at most {MAX_MEMORIES} memories are simulated, of {MAX_SIMULATED_BYTES >> 20} MiB in all"
        if memories[-1].end > EXTERNAL_MEMORY.stop:
            return f"the memory at {memories[-1].start:#010x} reaches into the core's own registers"
        return ""

    @model_serializer(mode="wrap")
    def _without_what_is_shipped(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A study keeps, and hashes, only what the user said. The timing model's version covers the rest."""
        table: dict[str, Any] = dump(self)
        base = _base_of(self.name, self.extends)
        plain = shipped_chip(base) if base else Chip.model_construct(name="", flash=(), ram=(), pyocd_target="")
        kept = {*_ALWAYS_STORED, "extends"} if self.extends and self.name not in SHIPPED else {*_ALWAYS_STORED}
        return {key: value for key, value in table.items() if key in kept or getattr(self, key) != getattr(plain, key)}

    @property
    def simulated(self) -> bool:
        return self.core is not None

    @property
    def standing(self) -> str:
        """A sentence to put beside its simulated figures."""
        if not self.checked:
            return f"Of the {self.name}'s timing only the core's is checked against boards; its memories are estimates."
        return f"Checked against boards for the {self.name}: {self.checked}. Estimates: {self.estimated or 'the rest'}."

    @property
    def cpu_flags(self) -> tuple[str, ...]:
        fpu = "fpv5-d16" if self.fpu == "double" else "fpv5-sp-d16"
        return ("-mcpu=cortex-m7", "-mthumb", f"-mfpu={fpu}", "-mfloat-abi=hard")

    @property
    def itcm_reach(self) -> range:
        """The addresses of code that was meant for ITCM. An overflowing link runs past the real end."""
        if not self.itcm:
            return range(0)
        start, end = self.itcm.start, self.itcm.end
        if self.is_ram(start):
            return range(start, end)
        others = [start + _OVERRUN, self.flash_alias or 0, *(area.start for area in (*self.flash, *self.ram))]
        return range(start, min((other for other in others if other >= end), default=end))

    def registers(self, peripheral: str) -> range:
        block = self.peripherals[peripheral]
        return range(block.base, block.base + (block.size or self.block_size))

    def is_ram(self, address: int) -> bool:
        """Backup RAM counts whatever a space lists."""
        backup = (memory for memory in self.memories.values() if memory.kind == "backup")
        return any(address in area for area in self.ram) or any(address in memory for memory in backup)

    def programming_address(self, address: int) -> int | None:
        """Where a programmer writes what is loaded at this address; None outside flash."""
        if self.flash_alias is not None and 0 <= address - self.flash_alias < self.flash[0].size:
            return address - self.flash_alias + self.flash[0].start
        return address if any(address in area for area in self.flash) else None

    def memory_map(self) -> list[Memory]:
        """What is simulated, by address: `memories`, and with usual timing whatever else an image may use."""
        wanted = [
            *([_memory(self.itcm, "itcm")] if self.itcm and self.itcm.start < _TCM_BYTES else []),
            *([_memory(self.dtcm, "dtcm")] if self.dtcm else []),
            *self.memories.values(),
            *(_memory(area, "flash") for area in self.flash),
            *(_memory(area, "ram") for area in (*self.ram, *filter(None, [self.itcm]))),
        ]
        found: list[Memory] = []
        for memory in wanted:
            found = sorted([*found, *uncovered(memory, found)], key=lambda each: each.start)
        return found


@cache
def shipped_chip(name: str) -> Chip:
    return Chip.model_validate(name)


def shipped_name(text: str) -> str | None:
    """The shipped chip that a user means by a name, a part number or a pyOCD target."""
    name = text.strip().lower()
    if name in SHIPPED:
        return name
    return next((known for known in SHIPPED if re.fullmatch(_file(known)["part_numbers"], name)), None)


@cache
def _file(name: str) -> dict[str, Any]:
    table = tomllib.loads(SHIPPED[name].read_text(encoding="utf-8"))
    return _merged(_inherited(table["extends"]), table) if "extends" in table else table


def _inherited(name: str) -> dict[str, Any]:
    table = {key: value for key, value in _file(name).items() if key not in _OF_THAT_CHIP_ALONE}
    return table | {"identity": table["identity"] | {"checks": []}}


def _base_of(name: str, extends: object) -> str | None:
    """The shipped chip that a table builds on."""
    if (own := shipped_name(name)) or extends is None:
        return own
    if not (base := shipped_name(str(extends))):
        raise ValueError(f'extends: no chip "{extends}"; {suggest(str(extends), SHIPPED)}')
    return base


def _on_base(name: str, table: dict[str, Any]) -> dict[str, Any]:
    if not (base := _base_of(name, table.get("extends"))):
        if table.keys() <= {"name", "pyocd_target"}:
            hint = "any other needs a [chip] table with name, flash and ram"
            raise ValueError(f'no chip "{name}"; {suggest(name, SHIPPED)} ({hint})')
        return {**table, "name": name}
    if not shipped_name(name):
        return {**_merged(_inherited(base), table), "name": name}
    # A table with its own map keeps its name, under which studies may have been made.
    return {**_merged(_file(base), table), "name": name if table.keys() >= {"flash", "ram"} else base}


def _merged(base: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
    merged = base | table
    for key in _MERGED:
        if isinstance(old := base.get(key), dict) and isinstance(new := table.get(key), dict):
            both = (name for name in new if isinstance(old.get(name), dict) and isinstance(new[name], dict))
            merged[key] = old | new | {name: old[name] | new[name] for name in both}
    return merged


def _with_areas(table: dict[str, Any]) -> dict[str, Any]:
    try:
        memories = [Memory.model_validate(each) for each in table.get("memories", {}).values()]
    except (ValidationError, AttributeError):
        return table  # The field's own check names the place.

    def of(*kinds: str) -> list[Area]:
        return joined(memory for memory in memories if memory.kind in kinds)

    areas = {"flash": of("flash"), "ram": of("ram", "dtcm")}
    tcms = {kind: found[0] for kind in ("itcm", "dtcm") if (found := of(kind))}
    return {key: found for key, found in areas.items() if found} | tcms | table


def joined(areas: Iterable[Area]) -> list[Area]:
    """By address, with neighbours as one."""
    found: list[Area] = []
    for area in sorted(areas, key=lambda area: area.start):
        start, end = area.start, area.end
        if found and start <= found[-1].end:
            start, end = found[-1].start, max(end, found.pop().end)
        found.append(Area(start=start, size=end - start))
    return found


def _memory(area: Area, kind: Literal["flash", "ram", "itcm", "dtcm"]) -> Memory:
    external = area.start in EXTERNAL_MEMORY
    latency = _EXTERNAL_RAM_LATENCY if external and kind == "ram" else 0
    serial = Serial() if external and kind == "flash" else None
    return Memory(start=area.start, size=area.size, kind=kind, latency=latency, serial=serial)


def uncovered(memory: _AnyArea, taken: Iterable[Area]) -> Iterator[_AnyArea]:
    """The parts of an area outside those of `taken`, which is sorted."""
    start = memory.start
    for low, high in (*((area.start, area.end) for area in taken), (memory.end, memory.end)):
        if (end := min(low, memory.end)) > start:
            yield memory.model_copy(update={"start": start, "size": end - start})
        start = max(start, high)


STM32F767ZI = shipped_chip("stm32f767zi")
