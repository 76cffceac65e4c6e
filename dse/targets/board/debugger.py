"""One pyOCD session with one chip."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from pyocd.core.exceptions import ProbeError, TargetSupportError, TransferFaultError
from pyocd.core.session import Session
from pyocd.core.target import Target
from pyocd.flash.loader import MemoryLoader
from pyocd.probe.stlink.stlink import STLink
from pyocd.probe.stlink_probe import StlinkProbe

from dse.build.image import Image
from dse.build.itcm import uncopied
from dse.errors import DseError, InputError
from dse.space.chip import Chip
from dse.space.chip_parts import SlowRevision
from dse.targets.board.discovery import REPLUG, attached_probes
from dse.targets.board.faults import RigFault, as_rig_fault
from dse.targets.board.postmortem import Stopped, examine

Pieces = Sequence[tuple[int, bytes]]
"""Bytes, each run with its address."""

_DWT_CTRL, _DWT_CYCCNT, _DWT_PCSR, _DEMCR = 0xE000_1000, 0xE000_1004, 0xE000_101C, 0xE000_EDFC
_CYCCNTENA, _TRCENA = 1, 1 << 24
CACHED_READS_VERSION = STLink.MIN_JTAG_VERSION_MEM_CSW[2]
"""The first firmware of an ST-LINK/V2 that can mark an access as cacheable."""
_NO_SAMPLE = 0xFFFF_FFFF
_ERASED, _FLASH_WORD_BYTES = b"\xff", 32
_ERASE_NEXT_SECTOR_TOO = ("stm32h743xx",)
"""The loop in these targets' algorithms runs up to the sector's end inclusive, as the virtual probe shows."""


class Debugger:
    """Stays connected from run to run: closing stops the cycle counter, and some probes tire of reconnecting."""

    def __init__(self, probe_id: str, chip: Chip, options: Mapping[str, object]) -> None:
        """Connect, and confirm the chip. `options` go to pyOCD."""
        probe = attached_probes(chip.probe).get(probe_id)
        if probe is None:
            raise RigFault("the probe is gone", REPLUG)
        self._chip, unique_id = chip, chip.identity.unique_id
        self.facts = [probe.product_name]
        """What a bug report should say of the probe and the chip."""
        with as_rig_fault("cannot open the probe", REPLUG):
            self._session = _session(probe, chip, options)
        self._target = self._session.target
        self.slow_revision: SlowRevision | None = None
        self.reads_past_cache = False
        """Whether the probe sees RAM without what the core has written to its data cache."""
        self._breakpoints: set[int] = set()
        self._watched: int | None = None
        try:
            with as_rig_fault("cannot connect", REPLUG), self._telling_another_chip():
                self._session.open()
                if isinstance(probe, StlinkProbe):
                    self.facts += [probe._link.version_str, f"{probe._link.target_voltage or 0:.2f} V"]
                    self.reads_past_cache = not probe._link._check_version(CACHED_READS_VERSION)
                self._confirm_chip()
                self.chip_id = self._read(range(unique_id.start, unique_id.end)).hex() if unique_id else None
                # The core then stops before the firmware's own handler can bury the evidence or reset the chip.
                self._target.set_vector_catch(Target.VectorCatch.HARD_FAULT)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with suppress(RigFault), _in_use():
            self._session.close()
            _let_go(self._session.probe)

    def reset_whole_chip(self) -> None:
        """For a chip that needs it, just before a run: its external flash cannot be read until it has booted again."""
        if self._chip.system_reset is not None:
            with _in_use():
                for register in self._chip.system_reset:
                    self._target.write32(register.address, self._target.read32(register.address) & ~register.bits)
            self.reset_and_halt(Target.ResetType.SYSRESETREQ)

    def reset_and_halt(self, kind: Target.ResetType | None = None) -> None:
        """Also needed before programming: the flash algorithm expects the reset clock, and caches that are off."""
        self.set_breakpoints(())
        self.watch_writes(None)
        with _in_use():
            self._target.reset_and_halt(kind)
            if self._target.get_state() is not Target.State.HALTED:
                raise RigFault("the core does not halt after a reset", "unplug the board and plug it in again")
            for register in self._chip.freeze_watchdogs:
                self._target.write32(register.address, self._target.read32(register.address) | register.bits)

    def resume(self) -> None:
        with _in_use():
            self._target.resume()

    def halt(self) -> None:
        with _in_use():
            self._target.halt()

    def step(self) -> None:
        with _in_use():
            self._target.step(disable_interrupts=True)

    def halted_at(self) -> int | None:
        """The program counter, if the core has halted."""
        with _in_use():
            return self.registers("pc")[0] if self._target.get_state() is Target.State.HALTED else None

    def halted_by_watchpoint(self) -> bool:
        with _in_use():
            return self._target.get_halt_reason() is Target.HaltReason.WATCHPOINT

    def registers(self, *names: str) -> list[int]:
        with _in_use():
            return list(self._target.read_core_registers_raw(names))

    def set_registers(self, **values: int) -> None:
        with _in_use():
            self._target.write_core_registers_raw(list(values), list(values.values()))

    def read(self, address: int, size: int) -> bytes:
        """An address with no memory behind it raises `ValueError`."""
        with _in_use(), suppress(TransferFaultError):
            return self._read(range(address, address + size))
        raise ValueError(f"no memory holds {size} bytes at {address:#010x}")

    def write(self, address: int, data: bytes) -> None:
        with _in_use(), suppress(TransferFaultError):
            self._target.write_memory_block8(address, data)
            self._target.flush()
            return
        raise ValueError(f"no RAM holds {len(data)} bytes at {address:#010x}")

    @property
    def breakpoint_count(self) -> int:
        unit = self._target.selected_core.fpb
        return int(unit.nb_code) if unit else 0

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def set_breakpoints(self, addresses: Collection[int]) -> None:
        """These and no others. They are the core's own, so they cost no cycles and work in flash."""
        with _in_use():
            for address in self._breakpoints.difference(addresses):
                self._target.remove_breakpoint(address)
                self._breakpoints.remove(address)
            if len(addresses) > (most := self.breakpoint_count):
                raise InputError(f"the timed functions need {len(addresses)} breakpoints, and the core has {most}")
            self._target.selected_core.bp_manager.flush()
            for address in set(addresses) - self._breakpoints:
                if not self._target.set_breakpoint(address, Target.BreakpointType.HW):
                    raise DseError(f"the core cannot break at {address:#010x}, so a function there cannot be timed")
                self._breakpoints.add(address)

    def watch_writes(self, address: int | None) -> None:
        """Halt when the firmware writes this word, and no other."""
        with _in_use():
            if self._watched is not None:
                self._target.remove_watchpoint(self._watched, 4, Target.WatchpointType.WRITE)
            if address is not None:
                self._target.set_watchpoint(address, 4, Target.WatchpointType.WRITE)
            self._watched = address

    def start_counter(self) -> None:
        with _in_use():
            for register, bit in ((_DEMCR, _TRCENA), (_DWT_CTRL, _CYCCNTENA)):
                if not (value := self._target.read32(register)) & bit:
                    self._target.write32(register, value | bit)

    def read_counter(self) -> int:
        with _in_use():
            return int(self._target.read32(_DWT_CYCCNT))

    def differing_sectors(self, image: Image) -> dict[int, Pieces]:
        """The sectors in which flash does not hold the image, by address, each with its part of the image."""
        with _in_use():
            return {
                sector: pieces
                for sector, pieces in self._by_sector(image).items()
                if not all(self._holds(start, data) for start, data in pieces)
            }

    def also_erased(self, sectors: Collection[int]) -> list[range]:
        """The further sectors that pyOCD's flash algorithm erases with these."""
        found = []
        for sector in sectors if self._chip.pyocd_target in _ERASE_NEXT_SECTOR_TOO else ():
            following = sector + self._flash_at(sector).get_sector_info(sector).size
            if following not in sectors and (flash := self._flash_at(following)):
                found.append(range(following, following + flash.get_sector_info(following).size))
        return found

    def write_sectors(self, sectors: Mapping[int, Pieces]) -> None:
        """Erase and program these, and leave all others as they are. pyOCD checks nothing afterwards."""
        with as_rig_fault("programming failed", f"{REPLUG}; check that the flash is not write-protected"):
            neighbours = {}
            for sector in self.also_erased(sectors):
                with suppress(TransferFaultError):
                    neighbours[sector.start] = self._read(sector)
            loader = MemoryLoader(self._session, chip_erase="sector", smart_flash=False, keep_unwritten=False)
            for pieces in sectors.values():
                for start, data in pieces:
                    loader.add_data(start, data)
            loader.commit()
            for start, data in neighbours.items():
                if data.strip(_ERASED) and not self._holds(start, data):
                    self._program_erased(start, data)

    def _program_erased(self, start: int, data: bytes) -> None:
        flash = self._flash_at(start)
        flash.init(flash.Operation.PROGRAM)
        size = flash.get_page_info(start).size
        for offset in range(0, len(data), size):
            if page := data[offset : offset + size].rstrip(_ERASED):
                # A flash word that is programmed, if only with ones, cannot be programmed again.
                flash.program_page(start + offset, page + _ERASED * (-len(page) % _FLASH_WORD_BYTES))
        flash.cleanup()

    def _flash_at(self, address: int) -> Any:
        region = self._target.memory_map.get_region_for_address(address)
        return region.flash if region and region.is_flash else None

    def examine(self, image: Image) -> Stopped:
        """Halt the core and see what it was doing."""
        with _in_use():
            return examine(self._target, image)

    def uncopied(self, image: Image) -> str:
        """The diagnosis if ITCM does not hold the image's code, else nothing."""
        with _in_use():
            return uncopied(image, lambda address, size: self._read(range(address, address + size)))

    def sample_pc(self) -> int | None:
        """Where the core is now, or None if it is halted."""
        with _in_use():
            target = self._target
            pc: int = target.read32(_DWT_PCSR)
            # A core without this register reads 0, and has to stop for a moment.
            if pc == 0 and target.is_running():
                target.halt()
                pc = target.read_core_register_raw("pc")
                target.resume()
        return None if pc in (0, _NO_SAMPLE) else pc

    @contextmanager
    def _telling_another_chip(self) -> Iterator[None]:
        """Another family has nothing where the id should be. pyOCD's H7 targets read it themselves, and assert."""
        try:
            yield
        except (TransferFaultError, AssertionError) as error:
            for check in self._chip.identity.checks[:1]:
                if getattr(error, "fault_address", None) == check.address or "DEV_ID" in str(error):
                    cause = f"{check.name} does not read as it should ({error})"
                    raise DseError(f"nothing was erased, because {cause}: {check.complaint}") from None
            doubt = f"nothing was erased; if the chip is not the {self._chip.name}, choose another --probe"
            raise RigFault(
                f"cannot connect ({str(error) or type(error).__name__})", f"{doubt}, or else {REPLUG}"
            ) from error

    def _confirm_chip(self) -> None:
        for check in self._chip.identity.checks:
            word = self._target.read32(check.address)
            if word & check.mask != check.value:
                raise DseError(f"nothing was erased, because {check.name} reads {word:#010x}: {check.complaint}")
            self.facts.append(f"{check.name} {word:#010x}")
        second, revision = self._chip.identity.second_core, self._chip.identity.slow_revision
        if second and self._has_access_port(second.access_port):
            raise DseError(f"nothing was erased, because it has a second core: {second.complaint}")
        if revision and self._target.read32(revision.address) < revision.below:
            self.slow_revision = revision
            self.facts.append(revision.name)

    def _has_access_port(self, number: int) -> bool:
        """pyOCD has asked every port for its id while it connected."""
        return number in (self._target.dp.valid_aps or ())

    def _holds(self, start: int, data: bytes) -> bool:
        """A word whose programming was cut short fails its ECC check, so that reading it faults until an erase."""
        try:
            return self._read(range(start, start + len(data))) == data
        except TransferFaultError:
            return False

    def _read(self, addresses: range) -> bytes:
        return bytes(self._target.read_memory_block8(addresses.start, len(addresses)))

    def _by_sector(self, image: Image) -> Mapping[int, Pieces]:
        sectors: dict[int, list[tuple[int, bytes]]] = {}
        for loaded in image.loaded:
            start = loaded.start
            while start < loaded.stop:
                region = self._target.memory_map.get_region_for_address(start)
                if region is None or not region.is_flash or region.flash is None:
                    where = f"where pyOCD's target {self._chip.pyocd_target} has no flash"
                    raise DseError(f"the image loads bytes at {start:#010x}, {where}; check the linker script")
                sector = region.flash.get_sector_info(start)
                stop = min(loaded.stop, sector.base_addr + sector.size)
                data = image.flash[start - image.flash_start : stop - image.flash_start]
                sectors.setdefault(sector.base_addr, []).append((start, data))
                start = stop
        return sectors


def _session(probe: Any, chip: Chip, options: Mapping[str, object]) -> Any:
    ours = {
        "target_override": chip.pyocd_target,
        "frequency": round(chip.swd_mhz * 1e6),
        "hide_programming_progress": True,
        "auto_unlock": False,  # On some chips pyOCD unlocks by erasing everything.
        # pyOCD would otherwise obey a pyocd.yaml, run a pyocd_user.py, and move to $PYOCD_PROJECT_DIR.
        "no_config": True,
        "user_script": os.devnull,
        "project_dir": str(Path.cwd()),
    }
    try:
        return Session(probe, options={**ours, **options})
    except ProbeError:
        _let_go(probe)
        raise
    except TargetSupportError:
        cure = f"see pyocd list --targets, or add it with: pyocd pack install {chip.pyocd_target}"
        raise InputError(f'pyOCD has no target "{chip.pyocd_target}"; {cure}') from None


def _let_go(probe: Any) -> None:
    """If opening an ST-LINK fails half way, pyOCD keeps it claimed, and every later try would find it busy."""
    if isinstance(probe, StlinkProbe) and probe._link._device.is_open:
        probe._link._device.close()


def _in_use() -> AbstractContextManager[None]:
    return as_rig_fault("the probe failed", REPLUG)
