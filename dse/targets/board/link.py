"""The serial link to a running image: its deadlines, and the diagnosis when one passes."""

import math
import threading
from collections import Counter
from difflib import get_close_matches

from pyocd.core.exceptions import TransferError

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.space.tables import Run
from dse.targets.board.debugger import Debugger
from dse.targets.board.faults import Cancelled, RigFault
from dse.targets.board.port import Port
from dse.targets.board.world import World
from dse.targets.console import Garbled

LONGEST_RUN = 100
"""In units of `run.timeout`, plus one for each round. It ends a run that keeps printing."""

_PING, _PONG = b"\n00000000 ping\n", b" hello "
_PING_SECONDS = 0.5
_SAMPLE_SECONDS = 0.0002
_TAIL_BYTES = 256


class Unheard(CandidateFailure):
    """Not one byte has come since reset, and the core shows no fault. A dead line looks just the same."""


class BoardLink:
    def __init__(
        self, debugger: Debugger, port: Port, world: World, image: Image, run: Run, cancel: threading.Event
    ) -> None:
        self.world = world
        self.rounds: int | None = None
        """If set, a phase is over after this many heartbeats, and further ones no longer put off its deadline."""
        self.samples: Counter[int] | None = None
        """If set, the program counter is sampled into it. Otherwise the probe leaves a running core alone."""
        self._debugger, self._port, self._image, self._run, self._cancel = debugger, port, image, run, cancel
        self._tail = b""
        """The latest output."""
        self._beats = 0
        self._began = self._progressed = world.now()

    @property
    def clock_mhz(self) -> float | None:
        return self.world.clock_mhz()

    def write(self, data: bytes) -> None:
        self._port.write(data)
        self._began = self._progressed = self.world.now()

    def read(self) -> bytes:
        timeout = self._run.timeout
        longest = timeout * (LONGEST_RUN + (self.rounds or 0))
        while True:
            if self._cancel.is_set():
                raise Cancelled
            # Time is taken before the read, so that a host that was held up finds the output and blames nobody.
            now = self.world.now()
            data = self._poll()
            self._note(data)
            if now - self._progressed > timeout:
                raise self._diagnose(f"{'no progress' if self._overran else 'silent'} for {timeout:g} s (run.timeout)")
            if now - self._began > longest:
                raise self._diagnose(f"still printing after {longest:g} s")
            if data:
                return data

    @property
    def _overran(self) -> bool:
        # One more, since a line's own ending may arrive by itself.
        return self._beats > (math.inf if self.rounds is None else self.rounds + 1)

    def _poll(self) -> bytes:
        if self.samples is None:
            return self._port.read()
        if (pc := self._debugger.sample_pc()) is not None:
            self.samples[pc] += 1
        return self._port.read(_SAMPLE_SECONDS)

    def _note(self, data: bytes) -> None:
        if not data:
            return
        self._tail = (self._tail + data)[-_TAIL_BYTES:]
        self._beats = 0 if data.strip() else self._beats + data.count(b"\n")
        if not self._overran:
            self._progressed = self.world.now()

    def _diagnose(self, symptom: str) -> CandidateFailure:
        if self._run.protocol == "framed" and self._answers_ping():
            return Garbled("the firmware awaits a request, so a line was lost")
        try:
            stopped, uncopied = self._debugger.examine(self._image), self._debugger.uncopied(self._image)
        except RigFault as fault:
            if not isinstance(fault.__cause__, TransferError):
                raise
            # The probe is well. Firmware can do this, by deep sleep, a locked bus or taking the SWD pins.
            return CandidateFailure(Status.HANG, f"{symptom}, and the chip no longer answers the probe")
        if stopped.fault:
            cause = ", ".join(stopped.causes) or (stopped.fault == "HardFault" and self.world.hidden_cause())
            status, detail = Status.FAULT, f"{stopped.fault}{f': {cause},' if cause else ''} {stopped.place}"
        elif self._ended_almost_right():
            return Garbled(f'the output ends with something like "{self._run.done}", but not with exactly that line')
        else:
            status, detail = Status.HANG, f"{symptom}, {stopped.place}"
        if uncopied and any(0 <= stopped.pc - part.address < len(part.data) for part in self._image.itcm_parts):
            return CandidateFailure(Status.BAD_PLACEMENT, f"{uncopied} ({detail})")
        kind = CandidateFailure if self._tail or stopped.fault else Unheard
        return kind(status, f"{detail}; also, {uncopied}" if uncopied else detail)

    def _ended_almost_right(self) -> bool:
        """Plain firmware cannot be asked, so a damaged last line has to be recognised."""
        last, done = self._tail.decode(errors="replace").strip().rpartition("\n")[2].strip(), self._run.done
        if not done or last == done:
            return False  # It lacks only the line's ending, which the reader allows.
        return last.endswith(done) or bool(get_close_matches(done, [last]))

    def _answers_ping(self) -> bool:
        """An idle harness greets any request, even one that it then refuses."""
        self._port.write(_PING)
        answer, deadline = b"", self.world.now() + _PING_SECONDS
        while _PONG not in answer and self.world.now() < deadline:
            answer += self._port.read()
        return _PONG in answer
