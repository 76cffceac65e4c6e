import zlib
from pathlib import Path

import pytest

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image
from dse.targets.console import Garbled
from dse.targets.framed import Session

IMAGE = Image(Path("none"), b"firmware", 0x08000000, 0, 0, ())
HELLO = f"hello image={zlib.crc32(IMAGE.flash):08x}"


def frames(nonce, payloads):
    texts = [f"{nonce} {number} {payload}" for number, payload in enumerate(payloads)]
    return [f"{text} *{zlib.crc32(text.encode()):08x}\r\n".encode() for text in texts]


class Script:
    """A link that answers a request with the given payloads, after `damage` has had its way with the lines."""

    def __init__(self, payloads, damage=lambda lines: lines):
        self.output, self.payloads, self.damage = [b"old noise\xffdse-ready\r\n"], payloads, damage

    def write(self, data):
        self.output = self.damage(frames(data.split()[0].decode(), self.payloads))

    def read(self):
        if not self.output:
            raise CandidateFailure(Status.HANG, "silence")
        return self.output.pop(0)


GOOD = [HELLO, "phase rounds", "op a mean=123", "done"]


def test_an_earlier_run_s_output_is_ignored():
    stale = frames("ffffffff", [HELLO, "op a mean=999", "done"])
    link = Script(GOOD, lambda lines: [*stale, b"torn", *lines])
    assert Session(link, IMAGE).request("run") == ["op a mean=123"]


def test_no_damaged_byte_gives_a_wrong_result():
    length = len(b"".join(frames("0" * 8, GOOD)))
    refused = 0
    for position in range(length):

        def flip(lines, position=position):
            data = bytearray(b"".join(lines))
            data[position] ^= 1
            return [bytes(data)]

        try:
            assert Session(Script(GOOD, flip), IMAGE).request("run") == ["op a mean=123"]
        except CandidateFailure:
            refused += 1
    assert refused > 0.9 * length


def test_a_lost_line_is_noticed():
    with pytest.raises(Garbled, match="line 2 of the reply was lost"):
        Session(Script(GOOD, lambda lines: lines[:2] + lines[3:]), IMAGE).request("run")


def test_another_image_is_noticed():
    with pytest.raises(Garbled, match="runs another image"):
        Session(Script(["hello image=00000000", "done"]), IMAGE).request("run")


def test_a_hang_names_its_phase():
    with pytest.raises(CandidateFailure, match="silence, during rounds"):
        Session(Script(GOOD[:2]), IMAGE).request("run")
