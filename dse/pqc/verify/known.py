"""One known answer of each operation, for when no file of vectors is at hand. It runs on the simulator."""

import hashlib
from collections.abc import Iterator

from dse.build.image import Image
from dse.pqc.schemes import ML_KEM
from dse.space.space import Space
from dse.targets.framed import Session
from dse.targets.run import runtime_settings
from dse.targets.sim_run import start_simulated

INPUT = bytes(range(64))
DIGESTS = {
    512: {"keygen": "455df78478ae83c0", "encaps": "cd77e8181ccd1eb5", "decaps": "c71f92d4544c141f"},
    768: {"keygen": "1e87ab6b57eba5b8", "encaps": "1a51175fffec27b5", "decaps": "cc97814b59959c0c"},
    1024: {"keygen": "4a912c6a35e14ea5", "encaps": "3e787db660711136", "decaps": "2fe0420f28d8acc1"},
    44: {"keygen": "c025b87549cc258e", "sign": "24da5ce77e82e998"},
    65: {"keygen": "6fa7a48250129f8b", "sign": "1a08d0a7b3329f54"},
    87: {"keygen": "deb620dc633ebd59", "sign": "1b64cc6cf17f8dc8"},
}
"""The start of the SHA-256 of each operation's outputs, as Giacomo Pope's kyber-py and dilithium-py give them."""


def known_answers(space: Space, image: Image, parameter_set: int) -> dict[str, bool]:
    """Whether each operation that the interface lets it run is right. Raises `CandidateFailure`."""
    session = Session(start_simulated(space, image), image, repeatable=True)
    outputs = (_kem_outputs if parameter_set in ML_KEM.sizes else _signature_outputs)(_Requests(space, session))
    return {name: hashlib.sha256(data).hexdigest().startswith(DIGESTS[parameter_set][name]) for name, data in outputs}


class _Requests:
    def __init__(self, space: Space, session: Session) -> None:
        self._session, self._settings = session, runtime_settings(space, space.candidate())

    def __call__(self, command: str, **fields: bytes | int) -> list[bytes]:
        """The values of the result; none if the firmware skipped it."""
        written = {key: value.hex() if isinstance(value, bytes) else value for key, value in fields.items()}
        words = " ".join(self._session.request(command, **written, **self._settings)).split()
        return [bytes.fromhex(word.partition("=")[2]) for word in words if "=" in word]


def _kem_outputs(request: _Requests) -> Iterator[tuple[str, bytes]]:
    pk, sk = request("keygen", random=INPUT)
    yield "keygen", pk + sk
    ct, ss = request("encaps", pk=pk, random=INPUT[:32])
    yield "encaps", ct + ss
    forged = bytes([ct[0] ^ 1]) + ct[1:]
    yield "decaps", b"".join([*request("decaps", sk=sk, ct=ct), *request("decaps", sk=sk, ct=forged)])


def _signature_outputs(request: _Requests) -> Iterator[tuple[str, bytes]]:
    yield "keygen", b"".join(request("keygen", random=INPUT[:32]))
    request("load", message=INPUT, at=0, size=len(INPUT))
    for signature in request("sign", size=len(INPUT), context=0, random=bytes(32)):
        yield "sign", signature
