"""Runs of ML-KEM that differ only in their secrets."""

import hashlib
from collections.abc import Iterator

from dse.errors import DseError
from dse.pqc.verify.secrets import SEED_BYTES, random_bytes, secrets_of
from dse.pqc.verify.tracer import Trace, Tracer

PUBLIC = "The matrix's seed rho is public, so every key generation was given the same one."

_Q = 3329
_PACKED_BYTES = 384
_LARGEST_PAIR = ((_Q - 1) << 12 | (_Q - 1)).to_bytes(3, "little")


def traces(tracer: Tracer, parameter_set: int) -> dict[str, Iterator[Trace]]:
    """To be taken in this order, since each operation leaves in RAM the public inputs of the next."""
    k = parameter_set // 256
    with_a_key = {"encaps": _encaps_traces(tracer), "decaps": _decaps_traces(tracer, k)}
    if tracer.has("bench_keygen"):
        return {"keygen": _keygen_traces(tracer, k)} | with_a_key
    tracer.count_blocks("bench_prepare")  # The image has its key built in.
    return with_a_key


def _keygen_traces(tracer: Tracer, k: int) -> Iterator[Trace]:
    """The secret d gives both the noise and the matrix's seed rho. Sampling the matrix takes a time that depends on
    rho, which is public; so as soon as a run has derived its rho, one common value replaces it."""
    common = random_bytes("rho", SEED_BYTES)
    for secret in secrets_of("d and z", 2 * SEED_BYTES):
        rho = hashlib.sha3_512(secret[:SEED_BYTES] + bytes([k])).digest()[:SEED_BYTES]
        tracer.restore()
        trace = tracer.call("bench_keygen", secret, swap=(rho, common))
        if not tracer.read("bench_pk").endswith(common):
            raise DseError("keygen cannot be checked: its rho is wrong, or is used before it reaches RAM")
        yield trace


def _encaps_traces(tracer: Tracer) -> Iterator[Trace]:
    with_keys = tracer.save()
    for message in secrets_of("m", SEED_BYTES):
        tracer.restore(with_keys)
        yield tracer.call("bench_encaps", message)


def _decaps_traces(tracer: Tracer, k: int) -> Iterator[Trace]:
    """One ciphertext and one public key. The true secret key accepts it, and every other s rejects it."""
    with_ciphertext, true_key, size = tracer.save(), tracer.read("bench_sk"), k * _PACKED_BYTES
    public_part = true_key[size:-SEED_BYTES]
    # Clearing bit 3 of every nibble keeps each 12-bit coefficient below q.
    vectors = [bytes(byte & 0x77 for byte in random_bytes("s", size)), bytes(size), _LARGEST_PAIR * (size // 3)]
    others = [s + public_part + z for s, z in zip(vectors, secrets_of("z", SEED_BYTES), strict=False)]
    for key in (true_key, *others):
        tracer.restore(with_ciphertext)
        tracer.write("bench_sk", key)
        trace = tracer.call("bench_decaps")
        if (tracer.read("bench_ss_received") == tracer.read("bench_ss_sent")) != (key is true_key):
            raise DseError("decaps cannot be checked: it gives wrong answers")
        yield trace
