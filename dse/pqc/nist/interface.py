"""Finding NIST's interface in a folder, under whatever prefix: its functions, its sizes, and what it takes to build."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dse.build.failure import CandidateFailure
from dse.errors import InputError
from dse.pqc.nist.folder import Folder, text_of
from dse.pqc.nist.probe import Probe
from dse.pqc.schemes import Kind, Sizes, parameter_set_with

HEAP_BYTES = 4096

_FUNCTIONS: Mapping[Kind, Sequence[Mapping[str, str]]] = {
    "kem": [
        {"NIST_ENC": "_enc", "NIST_DEC": "_dec", "NIST_CHECK_PK": "_check_pk", "NIST_CHECK_SK": "_check_sk"},
        {"NIST_ENC": "_enc", "NIST_DEC": "_dec"},
    ],
    "sign": [
        {"NIST_SIGN": "_signature_ctx", "NIST_VERIFY": "_verify_ctx"},
        {"NIST_SIGN": "_signature", "NIST_VERIFY": "_verify"},
        {"NIST_SIGN": "", "NIST_VERIFY": "_open"},
    ],
}
"""What follows the prefix that `_keypair` has, by the harness's macro. The fullest form comes first."""
_SIZES: Mapping[Kind, Mapping[str, str]] = {
    "kem": {
        "NIST_PK_BYTES": "PUBLICKEYBYTES",
        "NIST_SK_BYTES": "SECRETKEYBYTES",
        "NIST_CT_BYTES": "CIPHERTEXTBYTES",
        "NIST_BYTES": "BYTES",
    },
    "sign": {"NIST_PK_BYTES": "PUBLICKEYBYTES", "NIST_SK_BYTES": "SECRETKEYBYTES", "NIST_BYTES": "BYTES"},
}
_PARAMETERS = {"NIST_KEYPAIR": (2,), "NIST_ENC": (3,), "NIST_DEC": (3,), "NIST_SIGN": (5, 7), "NIST_VERIFY": (5, 7)}
_EXPECTED = {"kem": "crypto_kem_keypair, _enc and _dec", "sign": "crypto_sign_keypair, _signature and _verify"}


@dataclass(frozen=True)
class Implementation:
    folder: Folder
    sizes: Sizes
    parameter_set: int | None
    """None for a scheme that dse does not know."""
    sources: Sequence[Path]
    defines: Mapping[str, str | int]
    flags: Sequence[str]


def find_interface(probe: Probe, kind: Kind, defines: Mapping[str, str]) -> Implementation:
    """`defines` are those that the probe compiles with."""
    functions = _functions(probe, kind)
    sizes = _sizes(probe, kind, functions["NIST_KEYPAIR"])
    parameters = {macro: _parameters(probe, macro, functions[macro]) for macro in _PARAMETERS if macro in functions}
    needed = probe.needed_for(functions.values())
    if needed.unresolved:
        _refuse_incomplete(probe)
    macros: dict[str, str | int] = {**defines, **functions, **sizes}
    if kind == "sign":
        detached = "NIST_WITH_CONTEXT" if len(parameters["NIST_SIGN"]) == 7 else "NIST_DETACHED"
        macros["NIST_FORM"] = "NIST_ATTACHED" if functions["NIST_VERIFY"].endswith("_open") else detached
        macros["NIST_LENGTH"] = (
            "uint64_t" if re.search(r"long\s+long|uint64_t", parameters["NIST_SIGN"][3]) else "size_t"
        )
    if renamed := sorted(name for name in needed.outside if name.endswith("_randombytes")):
        macros["NIST_RANDOMBYTES"] = renamed[0]
    if needed.outside & {"malloc", "calloc"}:
        macros["MEASURE_RESERVED_BYTES"] = HEAP_BYTES
    known = Sizes(sizes["NIST_PK_BYTES"], sizes["NIST_SK_BYTES"], sizes.get("NIST_CT_BYTES", sizes["NIST_BYTES"]))
    # The flags come before the objects, and only a group that stays open is searched for what those need.
    flags = ["-Wl,--start-group,-lgcc"] if needed.uses_libgcc else []
    return Implementation(probe.folder, known, parameter_set_with(kind, known), needed.sources, macros, flags)


def _functions(probe: Probe, kind: Kind) -> dict[str, str]:
    names = {name for source in probe.folder.own for name in probe.symbols(source).sizes}
    prefixes = sorted((name.removesuffix("_keypair") for name in names if name.endswith("_keypair")), key=len)
    for endings in _FUNCTIONS[kind]:
        for prefix in prefixes:
            if all(prefix + ending in names for ending in endings.values()):
                return {"NIST_KEYPAIR": f"{prefix}_keypair"} | {macro: prefix + end for macro, end in endings.items()}
    _refuse_incomplete(probe)
    found = f"; it has {prefixes[0]}_keypair, so is it for --{'sign' if kind == 'kem' else 'kem'}?" if prefixes else ""
    raise InputError(f"{probe.folder.given} does not define {_EXPECTED[kind]}, under any prefix{found}")


def _refuse_incomplete(probe: Probe) -> None:
    """Once something is missing, a source that could not be read or compiled is the likely cause."""
    folder = probe.folder
    errors = [probe.errors[source] for source in folder.own if source in probe.errors]
    for link in folder.broken_links:
        if link.suffix != ".h" or any(link.name in error for error in errors):
            raise InputError(f"{link} links to {link.readlink()}, which is missing; check out the git submodules")
    for cause in errors:
        advice = (
            "; give the folder of the shared code with --shared" if re.search("No such file|not found", cause) else ""
        )
        raise InputError(f"{folder.given} does not compile for the Cortex-M7: {cause}{advice}")


def _sizes(probe: Probe, kind: Kind, keypair: str) -> dict[str, int]:
    """A header may size several parameter sets; the one whose macros begin most like the functions is meant."""
    endings, definer = _SIZES[kind], _definer(probe, keypair)
    likely = (header for header in probe.folder.headers if header.name == "api.h" or "KEYBYTES" in text_of(header))
    for header in (*likely, definer):
        with suppress(CandidateFailure):
            macros = set(re.findall(r"#define (\w+) ", probe.preprocessed(header, "-dM")))
            stems = [
                stem
                for stem in {macro.removesuffix("PUBLICKEYBYTES") for macro in macros}
                if all(stem + ending in macros for ending in endings.values())
                and stem.lower().removesuffix("crypto_") in keypair.lower()
            ]
            if stems:
                stem = max(sorted(stems), key=len)
                return dict(zip(endings, probe.values(header, [stem + each for each in endings.values()]), strict=True))
    wanted = ", ".join(f"CRYPTO_{ending}" for ending in endings.values())
    raise InputError(f"{probe.folder.given}: no header defines {wanted}, under any prefix that {keypair} has")


def _parameters(probe: Probe, macro: str, function: str) -> list[str]:
    """The harness declares the function itself, so it must not be called in a way that it was not written for."""
    text = probe.preprocessed(_definer(probe, function), "-P")
    declared = re.search(rf"\bint\s+{function}\s*\(([^;{{]*)", text)
    parameters = declared[1].split(",") if declared else []
    if len(parameters) not in _PARAMETERS[macro]:
        counts = " or ".join(map(str, _PARAMETERS[macro]))
        raise InputError(
            f"{probe.folder.given}: {function} is not a C function of {counts} parameters that returns int"
        )
    return parameters


def _definer(probe: Probe, function: str) -> Path:
    return next(source for source in probe.folder.own if function in probe.symbols(source).sizes)
