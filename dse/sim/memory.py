"""A chip's memories, held in buffers that Unicorn uses in place."""

import ctypes
import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from unicorn import UC_PROT_ALL, UC_PROT_EXEC, UC_PROT_NONE, UC_PROT_READ, UC_PROT_WRITE, Uc

from dse.errors import InputError
from dse.space.chip import Chip, joined
from dse.space.chip_parts import Area

KIB = 1024


@dataclass(eq=False)
class Region:
    name: str
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size

    def holds(self, address: int, size: int = 1) -> bool:
        return self.start <= address and address + size <= self.end


Snapshot = dict[Region, bytes]
ERASED = b"\xff"
_DATA, _CODE = UC_PROT_READ | UC_PROT_WRITE, UC_PROT_READ | UC_PROT_EXEC
_EVERYWHERE = range(1 << 32)
_COMPARED_AT_ONCE = 1024
_PAGE, _SIGNATURE_BYTES, _NOISE_BYTES = KIB, 4 * KIB, 512 * KIB


@cache
def _power_up_noise() -> bytes:
    """RAM does not power up as zeros. The noise is the same every time, so that runs repeat."""
    return random.Random(0x451).randbytes(_NOISE_BYTES)


def _noise(size: int) -> bytes:
    return (_power_up_noise() * -(-size // _NOISE_BYTES))[:size]


def _regions(name: str, areas: Iterable[Area]) -> list[Region]:
    """In whole pages, as Unicorn needs them."""
    pages = (
        Area(start=area.start & -_PAGE, size=area.end + -area.end % _PAGE - (area.start & -_PAGE)) for area in areas
    )
    return [Region(name, area.start, area.size) for area in joined(pages)]


class Memory:
    def __init__(self, uc: Uc, chip: Chip, unique_id: bytes) -> None:
        self._uc = uc
        memories = chip.memory_map()

        def regions(name: str, *kinds: str) -> list[Region]:
            return _regions(name, (memory for memory in memories if memory.kind in kinds))

        self.flashes = regions("flash", "flash")
        """The first is the one that the chip boots from."""
        self.main_rams = regions("RAM", "dtcm", "ram")
        self._can_execute = [*self.main_rams, *regions("ITCM", "itcm")]
        self.rams = [*self._can_execute, *regions("backup RAM", "backup")]
        self._cells = {flash: bytearray(ERASED) * flash.size for flash in self.flashes}
        self.flash_alias = None if chip.flash_alias is None else Region("flash", chip.flash_alias, self.flashes[0].size)
        if self.flash_alias:
            self._cells[self.flash_alias] = self._cells[self.flashes[0]]
            self.flashes.append(self.flash_alias)
        for ram in self.rams:
            self._cells[ram] = bytearray(_noise(ram.size))
        self.signature: Region | None = None
        self._remembered = {region: bytearray() for region in self.rams}
        self._executable: set[Region] = set()
        self._blocked: Mapping[range, str] = {}
        self.lost_main_ram = False
        """Whether any of the main RAMs has ever been blocked or resized."""
        self._stale: dict[Region, tuple[int, int]] = {}  # offsets whose translations are out of date
        self._sign(chip, unique_id)
        self.extents = sorted((Area(start=r.start, size=r.size) for r in self._cells), key=lambda area: area.start)
        """Where memory may lie, however it is divided."""
        for one, other in pairwise(self.extents):
            if other.start < one.end or other.start % _PAGE:
                raise InputError(f"chip: the memory at {other.start:#010x} shares a KiB of addresses with another")
        for region, cells in self._cells.items():
            _map(uc, region, cells, _DATA if region in self.rams else _CODE)

    def _sign(self, chip: Chip, unique_id: bytes) -> None:
        """Add the page of what the factory wrote."""
        if not (place := chip.identity.unique_id) or self.region_at(place.start):
            return
        self.signature = page = Region("device signature", place.start & -_SIGNATURE_BYTES, _SIGNATURE_BYTES)
        self._cells[page] = bytearray(ERASED) * page.size
        kib = (self.flashes[0].size // KIB & 0xFFFF).to_bytes(2, "little")
        for address, data in ((place.start, unique_id), (chip.identity.flash_size, kib)):
            if address is not None and page.holds(address, len(data)):
                self.write(address, data)

    def resize(self, start: int, size: int) -> None:
        """Let a RAM have only its first `size` bytes. Call it only while Unicorn is stopped."""
        region = next((ram for ram in self.rams if ram.start == start), None)
        if region is None or (size := min(size, len(self._cells[region]))) == region.size:
            return
        if region.size:
            self._uc.mem_unmap(region.start, region.size)
        region.size = size
        _map(self._uc, region, self._cells[region], _DATA)
        self._protect(region)

    def block(self, areas: Mapping[range, str]) -> None:
        """Make these addresses of RAM fault, each for its reason. Call it only while Unicorn is stopped."""
        if areas != self._blocked:
            self._blocked = areas
            self._uc.ctl_flush_tb()
            for ram in self.rams:
                self._protect(ram)

    def lose(self, address: int, size: int) -> None:
        """Turn some RAM back to what it held at power-up."""
        offset = self._locate(address, size)[2]
        self.write(address, _noise(offset + size)[offset:])

    def why_absent(self, address: int) -> tuple[str, ...]:
        """Words for a fault, if a RAM would hold the address were it on, or divided otherwise."""
        if reasons := tuple(reason for area, reason in self._blocked.items() if address in area):
            return reasons
        shrunk = (ram for ram in self.rams if ram.size <= address - ram.start < len(self._cells[ram]))
        return tuple(
            f"beyond the {ram.size // KIB} KiB that FlexRAM gives the RAM there (IOMUXC_GPR17)" for ram in shrunk
        )

    def flash_address(self, address: int) -> int | None:
        """Where a programmer writes what is loaded at this address; None outside flash."""
        region = self.region_at(address)
        if region is None or region not in self.flashes:
            return None
        return address - region.start + self.flashes[0].start if region is self.flash_alias else address

    def region_at(self, address: int, size: int = 1) -> Region | None:
        for region in self._cells:
            if region.holds(address, size):
                return region
        return None

    def is_ram(self, address: int, size: int = 1) -> bool:
        return self.region_at(address, size) in self.rams

    def map_copy(self, uc: Uc) -> list[bytearray]:
        """Give another engine the same flash, and a copy of RAM. Keep the result for as long as that engine runs."""
        copies = {region: cells[:] if region in self.rams else cells for region, cells in self._cells.items()}
        for region, cells in copies.items():
            _map(uc, region, cells, UC_PROT_ALL if region in self.rams else _CODE)
        return list(copies.values())

    def snapshot(self) -> Snapshot:
        """Of the main RAMs, for `changed_words`."""
        return {ram: bytes(self._cells[ram]) for ram in self.main_rams}

    def changed_words(self, snapshot: Snapshot, within: range = _EVERYWHERE) -> Iterator[tuple[int, int, int]]:
        """The address, old value and new value of each word of the main RAMs that differs from a snapshot."""
        for ram, before in snapshot.items():
            cells, end = self._cells[ram], min(within.stop - ram.start, ram.size) & ~3
            for start in range(max(within.start - ram.start, 0) + 3 & ~3, end, _COMPARED_AT_ONCE):
                part = slice(start, min(start + _COMPARED_AT_ONCE, end))
                if cells[part] != before[part]:
                    pairs = zip(memoryview(before[part]).cast("I"), memoryview(cells[part]).cast("I"), strict=True)
                    yield from ((ram.start + start + 4 * i, a, b) for i, (a, b) in enumerate(pairs) if a != b)

    def read(self, address: int, size: int) -> bytes:
        _, cells, offset = self._locate(address, size)
        return bytes(cells[offset : offset + size])

    def write(self, address: int, data: bytes) -> None:
        """Set cells directly, whatever kind of memory they are."""
        region, cells, offset = self._locate(address, len(data))
        cells[offset : offset + len(data)] = data
        aliases = [flash for flash in self.flashes if self._cells[flash] is cells]
        for alias in aliases or self._executable & {region}:
            start, end = self._stale.get(alias, (offset, offset))
            self._stale[alias] = min(start, offset), max(end, offset + len(data))

    def drop_stale_code(self) -> bool:
        """Make Unicorn translate again what `write` changed. Call it only while Unicorn is stopped."""
        stale, self._stale = self._stale, {}
        for region, (start, end) in stale.items():
            if start < region.size:
                self._uc.ctl_remove_cache(region.start + start, region.start + min(end, region.size))
        return bool(stale)

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def remember_ram(self) -> None:
        for region in self.rams:
            self._remembered[region][:] = self._cells[region]

    def ram_unchanged(self) -> bool:
        return all(self._remembered[region] == self._cells[region] for region in self.rams)

    def allow_execution(self, address: int) -> bool:
        """Unicorn stores far more slowly to executable pages, so RAM gets that right only once it needs it."""
        region = self.region_at(address)
        if region is None or region not in self._can_execute or region in self._executable:
            return False
        self._executable.add(region)
        self._protect(region)
        return True

    def reset(self) -> None:
        self.block({})
        while self._executable:
            self._stale.pop(region := self._executable.pop(), None)
            if region.size:
                self._uc.ctl_remove_cache(region.start, region.end)
                self._protect(region)

    def _protect(self, ram: Region) -> None:
        if ram in self.main_rams:
            self.lost_main_ram |= ram.size < len(self._cells[ram]) or any(ram.holds(a.start) for a in self._blocked)
        if ram.size:
            self._uc.mem_protect(ram.start, ram.size, UC_PROT_ALL if ram in self._executable else _DATA)
        for area in self._blocked:
            if ram.holds(area.start):
                self._uc.mem_protect(area.start, min(area.stop, ram.end) - area.start, UC_PROT_NONE)

    def _locate(self, address: int, size: int) -> tuple[Region, bytearray, int]:
        """The host also reaches the cells that FlexRAM has taken away."""
        for region, cells in self._cells.items():
            if 0 <= address - region.start <= len(cells) - size:
                return region, cells, address - region.start
        raise ValueError(f"no memory holds {size} bytes at {address:#010x}")


def _map(uc: Uc, region: Region, cells: bytearray, rights: int) -> None:
    if region.size:
        uc.mem_map_ptr(region.start, region.size, rights, ctypes.addressof(ctypes.c_char.from_buffer(cells)))
