"""Build products on disk, found by the digest of what made them."""

import hashlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pydantic import ByteSize, TypeAdapter, ValidationError

from dse.build.workspace import discard, kept_folders
from dse.errors import InputError, naming
from dse.files import write_whole
from dse.paths import cache_dir

DEFAULT_LIMIT = "2GB"
PRUNE_SECONDS = 60
_SPARE = 200_000_000
"""Bytes, for what builds add in that time."""


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def _limit() -> int:
    text = os.environ.get("DSE_CACHE_LIMIT") or DEFAULT_LIMIT
    try:
        return TypeAdapter(ByteSize).validate_python(text if text[-1] in "Bb" else f"{text}B")
    except ValidationError:
        raise InputError(f'DSE_CACHE_LIMIT: "{text}" is not a size; write it like 500MB or 4GB') from None


@dataclass(frozen=True)
class Cache:
    """A file's name ends in the digest of its content. So a damaged one is a miss, and two workers that make the
    same entry never overwrite a file that the other is reading.
    """

    folder: Path = field(default_factory=cache_dir)
    limit: int = field(default_factory=_limit)

    def find(self, key: str, suffix: str) -> Iterator[Path]:
        """The sound files under a key."""
        shelf, names = self._shelf(key), []
        with suppress(FileNotFoundError):
            names = os.listdir(shelf)  # noqa: PTH208
        for path in sorted(shelf / name for name in names if name.startswith(f"{key}-") and name.endswith(suffix)):
            with suppress(FileNotFoundError):
                if content_of(path) == _content_digest(path.read_bytes()):
                    path.touch()  # Pruning goes by the last use.
                    yield path
                else:
                    path.unlink()

    def keep(self, key: str, suffix: str, content: bytes) -> Path:
        path = self._shelf(key) / f"{key}-{_content_digest(content)}{suffix}"
        if path not in self.find(key, suffix):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
        return path

    def get(self, key: str, suffix: str, make: Callable[[], bytes]) -> Path:
        return next(self.find(key, suffix), None) or self.keep(key, suffix, make())

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        (parent := self.folder / "build").mkdir(parents=True, exist_ok=True)
        with naming(parent), tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder:
            yield Path(folder)

    def prune(self) -> None:
        """Delete what was used longest ago, until the rest is within the limit.

        Listing a large cache takes seconds, so one that just had room to spare is left alone.
        """
        roomy = self.folder / f"roomy-{self.limit}"
        with suppress(OSError):
            if 0 <= time.time() - roomy.stat().st_mtime < PRUNE_SECONDS:
                return
        entries: list[tuple[float, int, Callable[[], None]]] = [
            (status.st_mtime, status.st_size, partial(os.unlink, path))
            for part in ("build", "logs")
            for path, status in _files(self.folder / part)
        ]
        for folder in kept_folders() if self.folder == cache_dir() else ():
            found = [status for _, status in _files(folder)]
            used, size = max((s.st_mtime for s in found), default=0), sum(s.st_size for s in found)
            entries.append((used, size, partial(discard, folder)))
        excess = sum(size for _, size, _ in entries) - self.limit
        if self.limit > 2 * _SPARE:
            excess += _SPARE
            with suppress(OSError):
                roomy.touch()
        for _, size, delete in sorted(entries, key=lambda entry: entry[0]):
            if excess > 0:
                with suppress(OSError):
                    delete()
                    excess -= size

    def _shelf(self, key: str) -> Path:
        return self.folder / "build" / key[:2]


@contextmanager
def empty_cache() -> Iterator[Cache]:
    """For builds that must owe nothing to earlier ones."""
    with tempfile.TemporaryDirectory(prefix="dse-", ignore_cleanup_errors=True) as folder:
        yield Cache(Path(folder).resolve(), limit=1 << 62)


def content_of(path: Path) -> str:
    """The digest of a cached file's content."""
    return path.name.partition("-")[2].partition(".")[0]


def keep_log(text: str) -> Path:
    path = cache_dir() / "logs" / f"{digest(text)}.log"
    path.parent.mkdir(parents=True, exist_ok=True)
    with naming(path):
        path.write_text(text, encoding="utf-8", errors="replace")
    return path


def _content_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _files(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Other processes may delete any of them meanwhile."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _files(Path(entry))
            else:
                with suppress(OSError):
                    yield entry.path, entry.stat(follow_symlinks=False)
