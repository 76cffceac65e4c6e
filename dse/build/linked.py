"""What a link gives, and its place in the cache."""

from dataclasses import dataclass
from pathlib import Path

from dse.build.cache import Cache, digest


@dataclass(frozen=True)
class Linked:
    elf: Path
    link_map: Path | None
    compiles: Path | None = None

    @classmethod
    def find(cls, cache: Cache, key: str) -> "Linked | None":
        elf = next(cache.find(key, ".elf"), None)
        link_map, compiles = (next(cache.find(digest(key), suffix), None) for suffix in (".map", ".json"))
        return cls(elf, _unless_empty(link_map), _unless_empty(compiles)) if elf and link_map and compiles else None

    @classmethod
    def keep(cls, cache: Cache, key: str, elf: bytes, link_map: bytes, compiles: bytes = b"") -> "Linked":
        """An empty map or list stands for none, and is kept too, to tell that from one that was deleted."""
        beside = cache.keep(digest(key), ".map", link_map), cache.keep(digest(key), ".json", compiles)
        return cls(cache.keep(key, ".elf", elf), *map(_unless_empty, beside))


def _unless_empty(path: Path) -> Path | None:
    return path if path.stat().st_size else None
