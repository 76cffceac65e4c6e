"""Build products on disk, found by the digest of what made them."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from dse.paths import cache_dir


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def cached(key: str, suffix: str, make: Callable[[Path], None]) -> Path:
    """The file for `key`, made by `make(path)` if it is missing or damaged.

    A file's name ends in the digest of its content. So a damaged one is a miss, and two workers that make the
    same entry never overwrite a file that the other is reading.
    """
    folder = cache_dir() / "build" / key[:2]
    for path in sorted(folder.glob(f"{key}-*{suffix}")):
        if content_of(path) == _content_digest(path):
            return path
        path.unlink(missing_ok=True)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        made = Path(scratch, f"out{suffix}")
        make(made)
        path = folder / f"{key}-{_content_digest(made)}{suffix}"
        if not path.exists():
            made.replace(path)
    return path


def content_of(path: Path) -> str:
    """The digest of a cached file's content."""
    return path.stem.partition("-")[2]


def keep_log(text: str) -> Path:
    path = cache_dir() / "logs" / f"{digest(text)}.log"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def _content_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]
