"""Where the functions and variables that a space names lie in an image."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image, Symbol
from dse.build.inlining import inlined_into
from dse.errors import suggest
from dse.notes import Note

KEEP_ADVICE = "__attribute__((noinline)) keeps it a function"

_ERROR_HANDLER = re.compile(
    r"error_?handler|assert_(failed|func|fail)|panic|^_*(abort|die|fatal)(_|$)|fatal_?error|failure_?mode",
    re.IGNORECASE,
)


def entries_of(image: Image, name: str) -> list[int]:
    """Where a call of this function may start: it may have clones, overloads, or static namesakes."""
    return sorted({symbol.address & ~1 for symbol in _named(image, name) if ".cold" not in symbol.name})


def _named(image: Image, name: str) -> list[Symbol]:
    found = [function for function in image.functions if name in (function.name, function.base_name)]
    for spelling in (name, f"::{name}"):
        with suppress(ValueError):
            found = found or image.functions_named(spelling)
    # Assembly without .type has only a label.
    return found or [symbol for symbol in image.symbols if symbol.kind == "label" and symbol.name == name]


def require_entries(image: Image, name: str) -> list[int]:
    """Raises `CandidateFailure` if the function is not there."""
    if entries := entries_of(image, name):
        return entries
    if hosts := _hosts(image.elf, image.hash, name):
        detail = f"{name} was inlined into {', '.join(hosts)}, so it has no calls to time; {KEEP_ADVICE}"
        raise CandidateFailure(Status.BAD_OUTPUT, detail)
    detail = f"{name} is not a function in the image: the compiler inlined it or dropped it as unused ({KEEP_ADVICE})"
    raise CandidateFailure(Status.BAD_OUTPUT, detail + near_miss(name, image.functions))


@lru_cache(256)
def _hosts(elf: Path, image_hash: str, name: str) -> list[str]:
    """Every run of an image asks again. The hash tells apart the images that one path has held."""
    return inlined_into(elf, name)


def inlining_note(image: Image, name: str) -> Note | None:
    """A warning if some calls of a function that is there do not reach it; else nothing."""
    if hosts := _hosts(image.elf, image.hash, name):
        return Note("run.also_inlined", name, hosts=hosts)
    entries = entries_of(image, name)
    if any(".part." in function.name for function in image.functions if function.address in entries):
        return Note("run.start_inlined", name)
    return None


def twins_note(image: Image, name: str) -> Note | None:
    """A warning if other functions share this one's code, as after the compiler has folded identical ones."""
    own = _named(image, name)
    twins = {twin.base_name for function in own if function.kind == "function" for twin in image.twins(function)}
    if others := sorted(twins - {function.base_name for function in own}):
        return Note("run.shared_code", name, others=others)
    return None


def require_variables(image: Image, name: str) -> list[Symbol]:
    """All of that name, such as statics in several files. Raises `CandidateFailure` if there is none."""
    variables = [symbol for symbol in image.symbols if symbol.kind == "object" and symbol.size]
    parts = (f"L?{len(part)}{re.escape(part)}" for part in name.removeprefix("::").split("::"))
    scoped = re.compile(f"_ZN?{''.join(parts)}(17h\\*)?E?")
    if found := [each for each in variables if name in (each.name, each.base_name) or scoped.fullmatch(each.base_name)]:
        return sorted(found, key=lambda symbol: (symbol.size, symbol.address))
    detail = (
        f"{name} is not a variable in the image; the build drops one that no code uses, "
        "and one that is only written unless it is volatile"
    )
    raise CandidateFailure(Status.BAD_OUTPUT, detail + near_miss(name, variables))


def near_miss(name: str, symbols: list[Symbol]) -> str:
    """The end of a message, if the name may be misspelt."""
    hint = suggest(name, {symbol.base_name for symbol in symbols})
    return f"; or {hint}" if hint.startswith("did you mean") else ""


def is_error_handler(name: str) -> bool:
    """Whether a function of this name is where firmware gives up."""
    return bool(_ERROR_HANDLER.search(name))


def without_overlaps(functions: Iterable[Symbol]) -> list[Symbol]:
    """By address, without aliases and inner entry points."""
    code: list[Symbol] = []
    for symbol in sorted(functions, key=lambda symbol: (symbol.address, -symbol.size, symbol.weak, symbol.name)):
        if symbol.size and (not code or symbol.address >= code[-1].address + code[-1].size):
            code.append(symbol)
    return code


class ObjectIndex:
    """An image's variables and constants, by address."""

    def __init__(self, image: Image) -> None:
        self.in_order = without_overlaps(image.objects)
        self._starts = [symbol.address for symbol in self.in_order]

    def holder(self, address: int) -> Symbol | None:
        at = bisect_right(self._starts, address) - 1
        return self.in_order[at] if at >= 0 and address - self._starts[at] < self.in_order[at].size else None
