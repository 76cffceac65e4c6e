"""The standards whose vectors and secrets dse knows, and which of them a space is for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from dse.space.space import Space

Kind = Literal["kem", "sign"]
PARAMETER_SET = "parameter_set"
IMPL = "impl"


@dataclass(frozen=True)
class Sizes:
    pk: int
    sk: int
    output: int
    """Of a ciphertext or a signature."""

    def __str__(self) -> str:
        return f"keys of {self.pk:,} and {self.sk:,} bytes and an output of {self.output:,}"


@dataclass(frozen=True)
class Scheme:
    name: str
    kind: Kind
    sizes: Mapping[int, Sizes]
    """By parameter set. No two schemes have one of the same number."""


# FIPS 203 table 3, and FIPS 204 table 2.
ML_KEM = Scheme(
    "ML-KEM", "kem", {512: Sizes(800, 1632, 768), 768: Sizes(1184, 2400, 1088), 1024: Sizes(1568, 3168, 1568)}
)
ML_DSA = Scheme(
    "ML-DSA", "sign", {44: Sizes(1312, 2560, 2420), 65: Sizes(1952, 4032, 3309), 87: Sizes(2592, 4896, 4627)}
)
SCHEMES = (ML_KEM, ML_DSA)


def parameter_set_with(kind: Kind, sizes: Sizes) -> int | None:
    known = (scheme.sizes for scheme in SCHEMES if scheme.kind == kind)
    return next((number for table in known for number in table if table[number] == sizes), None)


def title_of(parameter_set: int) -> str:
    return next(f"{scheme.name}-{parameter_set}" for scheme in SCHEMES if parameter_set in scheme.sizes)


def scheme_of(space: Space) -> Scheme | None:
    """None unless the space is built on one of the harnesses for a known scheme."""
    if space.run.protocol != "framed" or PARAMETER_SET not in space.knobs:
        return None
    last_operation = {"kem": "decaps", "sign": "verify"}
    for scheme in SCHEMES:
        if last_operation[scheme.kind] in space.run.operations and scheme.sizes.keys() >= {
            *space.knobs[PARAMETER_SET].values
        }:
            return scheme
    return None
