"""Lines over a serial link. The simulator and the board share this."""

from typing import Protocol

from dse.build.failure import CandidateFailure, Status

MAX_OUTPUT_BYTES = 1 << 20


class Link(Protocol):
    """The serial port of a chip that has just been reset."""

    @property
    def clock_mhz(self) -> float | None:
        """The core clock now, if it can be observed."""

    def write(self, data: bytes) -> None: ...

    def read(self) -> bytes:
        """Wait for at least one byte. If none will come, raise `CandidateFailure` with the reason."""


class Garbled(CandidateFailure):
    """Output was torn, corrupted or from another image. On a board that is the rig's fault."""

    def __init__(self, detail: str) -> None:
        super().__init__(Status.BAD_OUTPUT, detail)


class Console:
    def __init__(self, link: Link) -> None:
        self.link = link
        self._pending = bytearray()
        self._received = 0

    @property
    def unfinished(self) -> str:
        """What has come since the last line's ending."""
        return self._pending.decode(errors="replace")

    def send(self, line: str) -> None:
        self._received = 0
        self.link.write(f"{line}\n".encode())

    def read_line(self) -> str:
        """The next whole line, without its ending."""
        while (end := self._pending.find(b"\n")) < 0:
            data = self.link.read()
            self._pending += data
            self._received += len(data)
            if self._received > MAX_OUTPUT_BYTES:
                raise CandidateFailure(Status.HANG, f"printed over {MAX_OUTPUT_BYTES:,} bytes without finishing")
        line = self._pending[:end].decode(errors="replace").strip("\r")
        del self._pending[: end + 1]
        return line
