"""NIST's ACVP files for ML-KEM and ML-DSA, read into requests for the harness and the replies that they should get."""

import json
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dse.errors import InputError
from dse.pqc.schemes import SCHEMES, Sizes, title_of

MAX_FILE_BYTES = 64 << 20

_SEED_BYTES = 32
_PARAMETER_SETS = {title_of(number).lower(): (scheme, number) for scheme in SCHEMES for number in scheme.sizes}
_MAX_CONTEXT_BYTES, _MAX_MESSAGE_BYTES = 255, 8192
_PIECE_BYTES = 4096
"""Of a message, so that a request fits the console's line."""


Fields = Mapping[str, bytes | int]


@dataclass(frozen=True)
class Vector:
    name: str
    """Where it is, for messages."""
    parameter_set: int
    command: str
    inputs: Fields
    expected: Mapping[str, bytes]
    loads: Sequence[Fields] = ()
    """Requests that go first, with inputs that are too long for one."""


@dataclass
class VectorFile:
    vectors: list[Vector] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """A reason for each test that cannot be run."""


class _Unsupported(Exception):
    """A sound test that the interface has no call for."""


@dataclass(frozen=True)
class _Test:
    """One test's fields. Older files give a key once, for the whole group."""

    name: str
    parameter_set: int
    sizes: Sizes
    fields: Mapping[str, Any]

    def value(self, key: str) -> Any:
        if key not in self.fields:
            raise InputError(
                f'{self.name} has no "{key}"; give internalProjection.json, which holds both inputs and answers'
            )
        return self.fields[key]

    def size(self, key: str) -> int:
        pk, sk, output = self.sizes.pk, self.sizes.sk, self.sizes.output
        return {"ek": pk, "pk": pk, "dk": sk, "sk": sk, "c": output, "signature": output}.get(key, _SEED_BYTES)

    def unsized(self, key: str) -> bytes:
        try:
            return bytes.fromhex(self.value(key))
        except (TypeError, ValueError):
            raise InputError(f'{self.name}: "{key}" is not hexadecimal bytes') from None

    def sized(self, key: str) -> bytes:
        data = self.unsized(key)
        if len(data) != self.size(key):
            raise InputError(f'{self.name}: "{key}" has {len(data):,} bytes, not {self.size(key):,}')
        return data

    def passed(self) -> bool:
        if not isinstance(passed := self.value("testPassed"), bool):
            raise InputError(f'{self.name}: "testPassed" must be true or false')
        return passed

    def vector(self, command: str, inputs: Fields, loads: Sequence[Fields] = (), **expected: bytes) -> Vector:
        return Vector(self.name, self.parameter_set, command, inputs, expected, loads)


def read_vectors(path: Path) -> VectorFile:
    document, found = _document(path), VectorFile()
    for group in _objects(path.name, document, "testGroups"):
        place = f"{path.name} group {group.get('tgId', '?')}"
        named = str(group.get("parameterSet", "")).lower()
        if named not in _PARAMETER_SETS:
            raise InputError(
                f"{place}: parameterSet must be one of ML-KEM or ML-DSA; give internalProjection.json, which names it"
            )
        function = str(group.get("function", document.get("mode")))
        scheme, number = _PARAMETER_SETS[named]
        read = _kem_vector if scheme.kind == "kem" else _signature_vector
        for fields in _objects(place, group, "tests"):
            name = f"{path.name} test {fields.get('tcId', '?')}"
            try:
                found.vectors.append(read(function, _Test(name, number, scheme.sizes[number], ChainMap(fields, group))))
            except _Unsupported as reason:
                found.skipped.append(str(reason))
    if not found.vectors and not found.skipped:
        raise InputError(f"{path.name} holds no tests")
    return found


def _document(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path} is over {MAX_FILE_BYTES >> 20} MiB, which no ACVP file for ML-KEM or ML-DSA is")
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path.name} is not JSON, so not an ACVP file: {error}") from None
    # A server sends the vector set in a list, after an entry that names the protocol's version.
    entries = document if isinstance(document, list) else [document]
    sets = [entry for entry in entries if isinstance(entry, dict) and "testGroups" in entry]
    if len(sets) != 1:
        raise InputError(f'{path.name} is not an ACVP file: it should hold one object with "testGroups"')
    if str(algorithm := sets[0].get("algorithm", "ML-KEM")).upper() not in [each.name for each in SCHEMES]:
        raise InputError(f"{path.name} holds vectors for {algorithm!r}, not for ML-KEM or ML-DSA")
    return sets[0]


def _objects(place: str, parent: Mapping[str, Any], key: str) -> Iterator[dict[str, Any]]:
    items = parent.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f'{place}: "{key}" must be a list of objects')
    yield from items


def _kem_vector(function: str, test: _Test) -> Vector:
    match function.lower():
        case "keygen":
            random = test.sized("d") + test.sized("z")
            return test.vector("keygen", {"random": random}, pk=test.sized("ek"), sk=test.sized("dk"))
        case "encapsulation":
            inputs = {"pk": test.sized("ek"), "random": test.sized("m")}
            return test.vector("encaps", inputs, ct=test.sized("c"), ss=test.sized("k"))
        case "decapsulation":
            if "dk" not in test.fields and "d" in test.fields:
                raise _Unsupported("the key is given as a seed")
            return test.vector("decaps", {"sk": test.sized("dk"), "ct": test.sized("c")}, ss=test.sized("k"))
        case "encapsulationkeycheck":
            return _key_check(test, "ek", "pk")
        case "decapsulationkeycheck":
            return _key_check(test, "dk", "sk")
    raise _Unsupported(f"unknown function {function!r}")


def _key_check(test: _Test, key: str, name: str) -> Vector:
    passed = test.passed()
    if not passed and len(test.unsized(key)) != test.size(key):
        raise _Unsupported("the key has the wrong length, which the library's caller checks")
    return test.vector(f"check_{name}", {name: test.sized(key)}, valid=bytes([passed]))


def _signature_vector(function: str, test: _Test) -> Vector:
    match function.lower():
        case "keygen":
            return test.vector("keygen", {"random": test.sized("seed")}, pk=test.sized("pk"), sk=test.sized("sk"))
        case "siggen":
            sizes, loads = _text(test)
            random = bytes(_SEED_BYTES) if test.fields.get("deterministic") else test.sized("rnd")
            loads = [{"sk": test.sized("sk")}, *loads]
            return test.vector("sign", {**sizes, "random": random}, loads, sig=test.sized("signature"))
        case "sigver":
            sizes, loads = _text(test)
            if not test.passed() and len(test.unsized("signature")) != test.size("signature"):
                raise _Unsupported("the signature has the wrong length")
            loads = [{"pk": test.sized("pk")}, {"sig": test.sized("signature")}, *loads]
            return test.vector("verify", sizes, loads, valid=bytes([test.passed()]))
    raise _Unsupported(f"unknown function {function!r}")


def _text(test: _Test) -> tuple[Fields, list[Fields]]:
    """The sizes of the context and the message, and the requests that load one after the other."""
    # Files from before 2025 name no interface, and test the internal one.
    if test.fields.get("signatureInterface") != "external":
        raise _Unsupported("it tests Sign_internal or Verify_internal, which NIST's C interface does not reach")
    if test.fields.get("preHash", "pure") != "pure":
        raise _Unsupported("it tests HashML-DSA, which NIST's C interface does not have")
    context, message = test.unsized("context") if "context" in test.fields else b"", test.unsized("message")
    if len(context) > _MAX_CONTEXT_BYTES or len(message) > _MAX_MESSAGE_BYTES:
        raise _Unsupported(
            f"its message has over {_MAX_MESSAGE_BYTES:,} bytes, or its context over {_MAX_CONTEXT_BYTES}"
        )
    text = context + message
    pieces = {at: text[at : at + _PIECE_BYTES] for at in range(0, len(text), _PIECE_BYTES)}
    loads: list[Fields] = [{"message": piece, "at": at, "size": len(piece)} for at, piece in pieces.items()]
    return {"size": len(message), "context": len(context)}, loads
