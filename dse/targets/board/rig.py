"""One board with its probe and port: connecting, programming, and riding out their faults."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from dse.build.image import Image
from dse.errors import DseError
from dse.space.chip import Chip
from dse.space.tables import Run
from dse.targets.board.debugger import CACHED_READS_VERSION, Debugger
from dse.targets.board.discovery import port_of
from dse.targets.board.faults import Cancelled, RigFault
from dse.targets.board.link import BoardLink
from dse.targets.board.port import OPEN_TERMINAL, Port
from dse.targets.board.wear import Wear
from dse.targets.board.world import World
from dse.targets.console import Garbled

Result = TypeVar("Result")

RECONNECT_WAITS = (0.5, 1, 2, 4, 8, 15)
"""Seconds before each new try. Together they leave time to plug a cable back in."""
FIRST_CONNECT_WAITS = RECONNECT_WAITS[:2]
GARBLED_TRIES = 5
PROGRAMMING_TRIES = 3
SAFE_SWD_MHZ = 1.8
"""SWD is reliable up to a sixth of the core's clock, which is 16 MHz after a reset. This is an ST-LINK's step below."""

log = logging.getLogger(__name__)


class AlwaysGarbled(Garbled):
    """Every try went wrong in the very same way, which line noise would hardly do."""


@dataclass(frozen=True)
class _Connection:
    debugger: Debugger
    port: Port | None
    """None if nothing is read from it, so that a board needs no serial port then."""
    wear: Wear


class Rig:
    """Only one thread at a time may use it."""

    def __init__(
        self,
        probe_id: str,
        port: str | None,
        chip: Chip,
        run: Run,
        world: World,
        erase_limit: int | None,
        clock_of: Callable[[Image], float | None] = lambda _: None,
    ) -> None:
        """`erase_limit` is how many programmings the user has agreed to, or None for any number.

        `clock_of` finds out an image's MHz, and is asked only if the chip is rated for less than others.
        """
        self._clock_of = clock_of
        self.name = probe_id
        self.world = world
        self.programmings = 0
        self.wear: Wear | None = None
        """Known from the first connection on."""
        self.loaded = ""
        """The hash of the image that was last read back from flash."""
        self.cancel = threading.Event()
        self._port_name, self._chip, self._run, self._erase_limit = port, chip, run, erase_limit
        self._connection: _Connection | None = None

    def connect(self) -> str:
        """Returns a description of the probe, the chip and the port."""
        connection = self._persist(self._connected)
        ports = [connection.port.name] if connection.port else []
        return ", ".join([*dict.fromkeys(connection.debugger.facts), *ports])

    def disconnect(self) -> None:
        connection, self._connection, self.loaded = self._connection, None, ""
        if connection:
            if connection.port:
                connection.port.close()
            connection.debugger.close()

    def converse(self, image: Image, talk: Callable[[BoardLink], Result], mhz: float | None = None) -> Result:
        """Start an image and `talk` to it, again from reset whenever the rig spoils that.

        `mhz` is the clock that the run will have, if that is known.
        Raises `CandidateFailure` as `talk` does, and `DseError` once the rig has had its tries.
        """
        self._require_rated(image, mhz)
        details = []
        for _ in range(GARBLED_TRIES):
            try:
                return self._persist(lambda: talk(self._start(image)))
            except Garbled as garbled:
                log.warning("board %s: %s; running again", self.name, garbled.detail)
                details.append(garbled.detail)
                self.loaded = ""
        if len(set(details)) == 1:
            raise AlwaysGarbled(details[0])
        raise DseError(
            f"serial output was damaged {GARBLED_TRIES} times running; {OPEN_TERMINAL}, or try another USB cable"
        )

    def wear_note(self) -> str:
        worst, life = self.wear.worst if self.wear else 0, self._chip.endurance
        return f"its most worn sector has had {worst:,} of about {life:,} erases"

    def _require_rated(self, image: Image, mhz: float | None) -> None:
        if not (revision := self._persist(self._connected).debugger.slow_revision):
            return
        if (mhz := mhz or self._clock_of(image)) and mhz <= revision.max_mhz:
            return
        clock = f"runs at {mhz:g} MHz" if mhz else 'has an unknown clock ("clock" in the space file gives it)'
        raise DseError(
            f"nothing was erased for this image, because the chip is {revision.name}, rated for "
            f"{revision.max_mhz:g} MHz, and the firmware {clock}; lower its clock, or use another board"
        )

    def _require_true_reads(self, debugger: Debugger) -> None:
        run = self._run
        if debugger.reads_past_cache and self._chip.dcache and (run.channel != "uart" or run.compare or run.functions):
            raise DseError(
                f"the ST-LINK's firmware is older than V2J{CACHED_READS_VERSION} and reads RAM past the data cache, "
                "which spoils RTT, semihosting, compared variables and timed functions; update it with "
                "STM32CubeProgrammer"
            )

    def _persist(self, action: Callable[[], Result]) -> Result:
        waits = list(RECONNECT_WAITS if self.wear else FIRST_CONNECT_WAITS)
        while True:
            try:
                return action()
            except RigFault as fault:
                self.disconnect()
                self._chip = self._chip.model_copy(update={"swd_mhz": min(self._chip.swd_mhz, SAFE_SWD_MHZ)})
                if not waits:
                    raise
                log.warning("board %s: %s; reconnecting in %g s", self.name, fault.cause, waits[0])
            self._pause(waits.pop(0))

    def _pause(self, seconds: float) -> None:
        end = self.world.now() + seconds
        while self.world.now() < end:
            if self.cancel.is_set():
                raise Cancelled
            self.world.sleep(0.1)

    def _connected(self) -> _Connection:
        if self._connection is None:
            debugger = Debugger(self.name, self._chip, self.world.pyocd_options)
            try:
                self._require_true_reads(debugger)
                serial = self._run.needs_output and self._run.channel == "uart"
                port = Port(self._port_name or port_of(self.name), self._run.baud) if serial else None
            except BaseException:
                debugger.close()
                raise
            wear = Wear(f"{self._chip.pyocd_target}-{debugger.chip_id or self.name}")
            self._connection = _Connection(debugger, port, wear)
            if not self.wear:
                self.wear = wear
                level = logging.WARNING if wear.worst >= self._chip.endurance else logging.INFO
                log.log(level, "board %s%s: %s", self.name, f" on {port.name}" if port else "", self.wear_note())
        return self._connection

    def _start(self, image: Image) -> BoardLink:
        connection = self._connected()
        debugger = connection.debugger
        debugger.reset_and_halt()
        if self.loaded != image.hash:
            self._program(connection, image)
        debugger.reset_whole_chip()
        if connection.port:
            connection.port.drain()
        self.world.prepare(image)
        link = BoardLink(debugger, connection.port, self.world, image, self._run, self.cancel)
        debugger.resume()
        return link

    def _program(self, connection: _Connection, image: Image) -> None:
        debugger, self.loaded, tries = connection.debugger, "", 0
        while sectors := debugger.differing_sectors(image):
            if tries:
                complaint = f"the sector at {min(sectors):#010x} does not read back as it was programmed"
                if tries == PROGRAMMING_TRIES:
                    raise DseError(f"{complaint}, in {tries} tries, and {self.wear_note()}; use another board")
                log.warning("board %s: %s; programming again", self.name, complaint)
            if self._erase_limit is not None and self.programmings >= self._erase_limit:
                raise DseError(
                    f"{self.programmings:,} erases have used a tenth of the flash's life; add --yes to go on"
                )
            connection.wear.add([*sectors, *(sector.start for sector in debugger.also_erased(sectors))])
            self.programmings += 1
            tries += 1
            debugger.write_sectors(sectors)
            debugger.reset_and_halt()
        self.loaded = image.hash
