"""What a source may read, found without running the preprocessor. It errs towards too much."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

_INCLUDE = re.compile(rb'^[ \t]*[#.][ \t]*(?:include|incbin)[ \t]*(?:"(.+?)"|<(.+?)>|(\S))', re.MULTILINE)
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Closure:
    texts: dict[Path, bytes]
    """The sources and the headers that they include, whatever the conditions around the includes."""
    complete: bool
    """False if an include was computed or not found, or if pasting could form a macro's name."""


def closure(sources: Iterable[Path], folders: Sequence[Path]) -> Closure:
    texts: dict[Path, bytes] = {}
    waiting, complete = list(sources), True
    while waiting:
        if (path := waiting.pop()) in texts:
            continue
        texts[path] = text = path.read_bytes()
        complete &= b"##" not in text
        for quoted, system, computed in _INCLUDE.findall(text):
            name = (quoted or system).decode(errors="replace")
            found = [place.resolve() for folder in (path.parent, *folders) if (place := folder / name).is_file()]
            complete &= bool(found or system) and not computed
            waiting += found
    return Closure(texts, complete)


def words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text)}
