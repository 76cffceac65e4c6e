"""Whether a drafted space builds the firmware that the user gave."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dse.build.builder import Builder
from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.build.remarks import listed
from dse.build.toolchain import toolchain_for
from dse.compiler.sources import tunable_sources
from dse.errors import DseError
from dse.space.space import Space

_DATE_OR_TIME = re.compile(rb"[A-Z][a-z]{2} [ \d]\d \d{4}|\d\d:\d\d:\d\d")


@dataclass(frozen=True)
class Comparison:
    same: bool
    text: str
    has_tunable_sources: bool = False


def compare_build(space: Space, given: Image) -> Comparison:
    """Builds the baseline once."""
    try:
        built = Builder(space, toolchain_for(space)).build(space.candidate(itcm=space.itcm.baseline))
    except (CandidateFailure, DseError) as failure:
        return Comparison(False, f"its build fails: {failure}")
    return replace(_compared(given, built), has_tunable_sources=bool(tunable_sources(built)))


def _compared(given: Image, built: Image) -> Comparison:
    name = given.elf.name
    if built.flash == given.flash:
        return Comparison(True, f"its build gives the very bytes of {name}")
    if differences := list(_size_differences(given, built)):
        return Comparison(False, f"its build is not {name}: {'; '.join(differences)}")
    if _addresses(built) != _addresses(given):
        return Comparison(True, f"its build has the functions and variables of {name}, in another order")
    ours, theirs = (_DATE_OR_TIME.sub(lambda text: bytes(len(text[0])), image.flash) for image in (built, given))
    if ours == theirs:
        return Comparison(True, f"its build gives the bytes of {name}, but for a date or a time")
    changed = [given.flash_start + at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b]
    places = dict.fromkeys(given.function_at(address) or "constants" for address in changed[:1000])
    return Comparison(
        False, f"its build has the sizes of {name}, but {len(changed):,} bytes differ, in {listed(places)}"
    )


def _size_differences(given: Image, built: Image) -> Iterator[str]:
    theirs, ours = _sizes(given), _sizes(built)
    for memory, old, new in [("flash", given.flash_bytes, built.flash_bytes), ("RAM", given.ram, built.ram)]:
        # Another order of the same functions moves a few bytes of padding.
        if old != new and (theirs != ours or abs(new - old) > 16):
            yield f"it takes {new:,} bytes of {memory}, not {old:,}"
    if missing := sorted(theirs.keys() - ours.keys()):
        yield f"it lacks {listed(missing)}"
    if added := sorted(ours.keys() - theirs.keys()):
        yield f"it adds {listed(added)}"
    if resized := sorted(name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]):
        yield f"these have another size: {listed(resized)}"


def _sizes(image: Image) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for symbol in image.symbols:
        if symbol.size and not symbol.is_veneer:
            sizes[symbol.base_name] += symbol.size
    return sizes


def _addresses(image: Image) -> set[tuple[str, int]]:
    return {(symbol.base_name, symbol.address) for symbol in image.symbols if symbol.size}
