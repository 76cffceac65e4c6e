"""The secrets that the constant-time check compares: the same in every run."""

import hashlib

SEED_BYTES = 32


def random_bytes(label: str, size: int) -> bytes:
    return hashlib.shake_128(label.encode()).digest(size)


def secrets_of(label: str, size: int) -> list[bytes]:
    return [random_bytes(f"{label} 1", size), bytes(size), b"\xff" * size, random_bytes(f"{label} 2", size)]
