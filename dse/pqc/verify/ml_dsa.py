"""Runs of ML-DSA's signing that differ only in their secrets.

Signing may take a time that depends on its rejections, its challenge and its hints, which are all public. So the runs
agree on those: each signs at its first attempt, is given the same challenge, and has a key whose t0 is zero, which
leaves no hint. The secrets s1, s2 and K, and the mask y that follows from K and the random bytes, all differ.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from dse.errors import DseError
from dse.pqc.verify.secrets import SEED_BYTES, random_bytes, secrets_of
from dse.pqc.verify.tracer import Trace, Tracer

PUBLIC = (
    "A signature's rejections, challenge and hints are public, so each run signed at its first attempt, with the same "
    "challenge and no hint. Rejected attempts were not compared, nor key generation, which samples by rejection."
)

_FIRST_DRAWS = 24
"""One attempt in about 5 succeeds, so one of these nearly always signs at its first."""
_MOST_DRAWS = 200
_SAME_ATTEMPTS = 1.1
"""A further attempt makes a run longer by more than this factor."""
_TR_BYTES, _T0_BYTES = 64, 416
_ZERO_T0 = (sum(1 << 12 << 13 * index for index in range(256))).to_bytes(_T0_BYTES, "little")


@dataclass(frozen=True)
class _Parameters:
    """FIPS 204 table 1."""

    rows: int
    columns: int
    eta: int
    challenge_bytes: int


_PARAMETERS = {44: _Parameters(4, 4, 2, 32), 65: _Parameters(6, 5, 4, 48), 87: _Parameters(8, 7, 2, 64)}


def traces(tracer: Tracer, parameter_set: int) -> dict[str, Iterator[Trace]]:
    return {"sign": _sign_traces(tracer, _PARAMETERS[parameter_set])}


def _sign_traces(tracer: Tracer, parameters: _Parameters) -> Iterator[Trace]:
    common = random_bytes("challenge", parameters.challenge_bytes)

    def start(vectors: bytes, key: bytes, draw: int) -> bytes:
        """Gives the random bytes. K changes with each draw too, since an implementation may sign without any."""
        key = bytes([key[0] ^ draw]) + key[1:]
        rho, tr = random_bytes("rho", SEED_BYTES), random_bytes("tr", _TR_BYTES)
        tracer.restore()
        tracer.write("bench_sk", rho + key + tr + vectors + _ZERO_T0 * parameters.rows)
        return key

    def length(vectors: bytes, key: bytes, draw: int, enough: int | None = None) -> int:
        return tracer.count_blocks("bench_sign", start(vectors, key, draw), enough)

    def at_first_attempt(vectors: bytes, key: bytes) -> Trace:
        for draw in range(_MOST_DRAWS):
            if length(vectors, key, draw, longest) <= longest:
                own = tracer.read("bench_sig")[: len(common)]
                trace = tracer.call("bench_sign", start(vectors, key, draw), swap=(own, common))
                # The attempt may fail with the other challenge.
                if tracer.read("bench_sig").startswith(common):
                    return trace
        raise DseError("sign cannot be checked: no run of it took the common challenge at its first attempt")

    secrets = list(zip(_secret_vectors(parameters), secrets_of("K", SEED_BYTES), strict=True))
    one_attempt = length(*secrets[0], 0)
    for draw in range(1, _FIRST_DRAWS):
        one_attempt = min(one_attempt, length(*secrets[0], draw, one_attempt))
    longest = round(_SAME_ATTEMPTS * one_attempt)
    for vectors, key in secrets:
        yield at_first_attempt(vectors, key)


def _secret_vectors(parameters: _Parameters) -> list[bytes]:
    """s1 and s2 as a key holds them: random, all zeros, all the largest, and random."""
    eta, count = parameters.eta, 256 * (parameters.rows + parameters.columns)
    bits = (2 * eta).bit_length()

    def packed(codes: bytes) -> bytes:
        number = sum(code % (2 * eta + 1) << bits * index for index, code in enumerate(codes))
        return number.to_bytes(bits * count // 8, "little")

    return list(
        map(packed, [random_bytes("s 1", count), bytes([eta]) * count, bytes(count), random_bytes("s 2", count)])
    )
