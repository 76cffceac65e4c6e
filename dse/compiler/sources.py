"""The sources of a user's build: which may get other flags, and what each costs in an image."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from dse.build.compiles import Compile, read_compiles
from dse.build.file_flags import PLAIN_NAME, tail_of
from dse.build.image import Image, symbol_rows
from dse.build.lookup import without_overlaps
from dse.space.functions import base_name

_SHAPES_CODE = re.compile(r"-O|-m|--param|-f(?!diagnostics|\w+-prefix-map|random-seed|message-length|color)")
_LTO_BODY = re.compile(rb"\0\.gnu\.lto_([^.\0][^\0]*?)\.\d+\.[0-9a-f]+(?=\0)")
"""An object for GCC's link-time optimiser has no code, but a section for each function."""
_FUNCTION = 2


@dataclass(frozen=True)
class Source:
    name: str
    level: str
    """The -O flag that counts."""
    is_clang: bool
    has_lto: bool


class Cost(NamedTuple):
    cycles: float
    flash: float


def tunable_sources(image: Image) -> dict[str, Source]:
    """Those that have the flags which most of their language have, and that a build can tell from all others."""
    compiles, found = [each for each in read_compiles(image.compiles) if each.source], {}
    tails = Counter(tail for each in compiles for tail in _tails(each.source))
    for is_c in (True, False):
        alike = [each for each in compiles if each.source.endswith(".c") == is_c]
        counts = Counter(map(_code_flags, alike))
        # A file's own flags are mostly added to the usual ones.
        usual = max(counts, key=lambda flags: (counts[flags], -len(flags), "-O0" not in flags), default=())
        level = next((flag for flag in reversed(usual) if flag.startswith("-O")), "-O0")
        lto = next((flag for flag in reversed(usual) if re.fullmatch(r"-f(no-)?lto(=.*)?", flag)), "")
        for each in alike:
            if _code_flags(each) == usual and tails[tail_of(each.source)] == 1 and PLAIN_NAME.fullmatch(each.source):
                is_clang = any("clang" in Path(word).name for word in each.words[:3] if not word.startswith("-"))
                found[each.source] = Source(each.source, level, is_clang, lto.startswith("-flto"))
    return dict(sorted(found.items()))


def _tails(name: str) -> list[str]:
    parts = name.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _code_flags(compile_: Compile) -> tuple[str, ...]:
    return tuple(filter(_SHAPES_CODE.match, compile_.words))


class Owners:
    """Which source each function of an image comes from."""

    def __init__(self, image: Image) -> None:
        self._image = image
        self._sizes: dict[str, dict[str, int]] = defaultdict(dict)
        for each in read_compiles(image.compiles):
            for name, size in _functions_in(each.product):
                self._sizes[base_name(name)][each.source] = size

    def of(self, function: str, size: int | None = None) -> Sequence[str]:
        """Several for namesakes that their size does not tell apart; none for a library's."""
        sizes = self._sizes.get(base_name(function), {})
        return [source for source in sizes if sizes[source] == size] or list(sizes)

    def costs(self, cycles: Mapping[tuple[str, int], float]) -> dict[str, Cost]:
        """Of each source that has code in the image. `cycles` are by a function's name and size."""
        time, flash = defaultdict[str, float](float), defaultdict[str, float](float)
        for function in without_overlaps(self._image.functions):
            for source in (owners := self.of(function.name, function.size)):
                time[source] += cycles.get((function.name, function.size), 0) / len(owners)
                flash[source] += function.size / len(owners)
        return {source: Cost(time[source], flash[source]) for source in flash}


@lru_cache(maxsize=4096)
def _functions_in(path: str) -> list[tuple[str, int]]:
    """With their sizes. An object of Clang's link-time optimiser shows none."""
    if not (content := Path(path).read_bytes()).startswith(b"\x7fELF"):
        return []
    if bodies := _LTO_BODY.findall(content):
        return [(name.decode(errors="replace"), 0) for name in bodies]
    with Path(path).open("rb") as stream:
        rows = symbol_rows(ELFFile(stream))
        return [(name, size) for name, _, size, info, section in rows if info & 0xF == _FUNCTION and section]
