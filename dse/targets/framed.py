"""The host's side of the framed protocol, in which no stale or damaged line can pass for a result."""

import re
import secrets
import zlib

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.targets.console import Console, Garbled, Link

READY = "dse-ready"
_REPLY = re.compile(r"(?P<text>(?P<nonce>[0-9a-f]{8}) (?P<number>\d+) (?P<payload>.*)) \*(?P<crc>[0-9a-f]{8})")


def _crc(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


class Session:
    """Requests to one freshly reset image."""

    def __init__(self, link: Link, image: Image, *, repeatable: bool = False) -> None:
        """`repeatable` counts nonces up: a simulator has no stale output, and must not vary between runs."""
        self._console = Console(link)
        self._hello = f"hello image={_crc(image.flash)}"
        self._nonce = 0 if repeatable else secrets.randbits(31)
        while not self._console.read_line().endswith(READY):
            pass

    def request(self, command: str, /, **fields: object) -> list[str]:
        """Send a command, and return the payloads between `hello` and `done`, without the `phase` lines."""
        self._nonce += 1
        text = " ".join([f"{self._nonce:08x}", command, *(f"{name}={value}" for name, value in fields.items())])
        self._console.send(f"{text} *{_crc(text.encode())}")
        payloads: list[str] = []
        phase, number = "", 0
        while True:
            try:
                payload = self._reply(number)
            except CandidateFailure as failure:
                failure.detail += f", during {phase}" if phase else ""
                raise
            word, _, rest = payload.partition(" ")
            if word == "error":
                raise _reported(rest)
            if number == 0 and payload != self._hello:
                raise Garbled(f'the chip runs another image: it said "{payload}", not "{self._hello}"')
            if word == "done":
                return payloads
            if word == "phase":
                phase = rest
            elif number:
                payloads.append(payload)
            number += 1

    def _reply(self, number: int) -> str:
        nonce = f"{self._nonce:08x}"
        while True:
            line = self._console.read_line()
            if number and line.endswith(READY):
                raise CandidateFailure(Status.FAULT, "the chip reset itself")
            if nonce not in line:
                continue  # A heartbeat or stale output. If it was a damaged reply, the next number shows that.
            reply = _REPLY.fullmatch(line[line.index(nonce) :])
            if not reply or reply["crc"] != _crc(reply["text"].encode()):
                raise Garbled(f"a line failed its checksum: {line[:80]!r}")
            if int(reply["number"]) != number:
                raise Garbled(f"line {number} of the reply was lost")
            return reply["payload"]


def _reported(error: str) -> CandidateFailure:
    kind, _, text = error.partition(" ")
    if kind == "request":
        return Garbled(f"the firmware refused the request: {text}")
    if kind == "answer":
        return CandidateFailure(Status.WRONG_ANSWER, text)
    return CandidateFailure(Status.FAULT, f"{kind}: {text}")
