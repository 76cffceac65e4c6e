"""The files that a space declares. They name what changed, and stop a command as soon as one is edited.

Nothing rests on the list being complete: `study/admission.py` compares the bytes that builds give.
"""

import hashlib
import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from dse.errors import DseError
from dse.paths import shipped_dir

Digests = dict[str, str]
"""By path from the space file's folder. A file that is not there has an empty one."""
Stamp = tuple[int, ...]
INSTALLED = "<dse>/"
"""Stands for the folder of the shipped firmware in a space that lies elsewhere, since an installation may move."""


class SourcesChanged(DseError):
    def __init__(self, name: str) -> None:
        super().__init__(name)

    def __str__(self) -> str:
        return (
            f"the sources changed during the run ({describe(self.args)}); "
            "undo that and run the same command to resume, or add --renew to go on with the change"
        )


class Disturbed(Exception):
    """A file was written during a build, so it is not known which content the build read."""


def describe(names: Iterable[str]) -> str:
    words = list(names)
    return ", ".join(words[:4]) + (f" and {len(words) - 4} more" if len(words) > 4 else "")


def stamp_of(path: str | Path) -> Stamp:
    """Starts with two times. The change time gives away a copy that keeps its modification time."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def written_since(stamp: Stamp, since: int) -> bool:
    """A time in the future is another machine's clock, and no write."""
    return any(since <= moment <= time.time_ns() for moment in stamp[:2])


def changed_files(root: Path, recorded: Mapping[str, str]) -> list[str]:
    """Those that differ from an earlier record."""
    return [name for name in sorted(recorded) if _digest(_path(root, name)) != recorded[name]]


class Inputs:
    """Each has one content for a whole command: the one that it had at the start."""

    def __init__(self, root: Path, files: Iterable[Path]) -> None:
        self._root = root
        self._paths = {self._name(path): str(path) for path in files}
        self._stamps = {name: stamp_of(path) for name, path in self._paths.items()}
        self.digests: Digests = {name: _digest(_path(root, name)) for name in sorted(self._paths)}
        self._disturbing: set[str] = set()
        self._generated: set[str] = set()

    def changed(self, recorded: Mapping[str, str]) -> list[str]:
        """Those that differ from an earlier record, or that it lacks."""
        return changed_files(self._root, dict.fromkeys(self.digests if recorded else (), "") | dict(recorded))

    def start(self) -> set[str]:
        """Before a build: raises if one has changed. Returns those that were written again with the same content."""
        stamps = {name: stamp_of(path) for name, path in self._paths.items()}
        written = {name for name, stamp in stamps.items() if stamp != self._stamps[name]}
        for name in changed_files(self._root, {name: self.digests[name] for name in written}):
            raise SourcesChanged(name)
        self._stamps = stamps
        return written

    def confirm(self) -> None:
        """After a build: raises unless it is certain that the build saw these contents."""
        if written := self.start() - self._generated:
            # What two builds in a row write, and to the same content, is the build's own doing.
            self._generated |= written & self._disturbing
            self._disturbing = written
            if not written <= self._generated:
                raise Disturbed(describe(sorted(written)))

    def _name(self, path: Path) -> str:
        """The same on a machine that has the project elsewhere. Links stay links, since they can be pointed anew."""
        plain = Path(os.path.normpath(path))
        if ".." in path.parts and not (plain.exists() and path.exists() and plain.samefile(path)):
            plain = path.resolve()
        if plain.is_relative_to(shipped_dir() / "firmware") and not self._root.is_relative_to(shipped_dir()):
            return INSTALLED + plain.relative_to(shipped_dir()).as_posix()
        near = plain.parts[:2] == self._root.parts[:2]
        return Path(os.path.relpath(plain, self._root) if near else plain).as_posix()


def _path(root: Path, name: str) -> Path:
    return shipped_dir() / name.removeprefix(INSTALLED) if name.startswith(INSTALLED) else root / name


def _digest(path: Path) -> str:
    """Line ends do not count in text, so that Windows and Linux can share a study. Where they matter, images differ."""
    try:
        content = path.read_bytes()
    except OSError:
        return ""
    return hashlib.sha256(content if b"\0" in content else content.replace(b"\r\n", b"\n")).hexdigest()[:16]
