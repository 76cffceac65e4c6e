"""The folders in which users' own builds run: one for each build under way, kept for the next."""

import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from dse.paths import cache_dir

_UPSETS_MAKE = re.compile(r"[\s#$%&;'\"()]")


class Workspace:
    """A folder, and a note of what the last build left in it. Only the holder of its lock may use it."""

    def __init__(self, note: Path) -> None:
        self._note = note
        holds, _, folder = (note.read_text(encoding="utf-8") if note.exists() else "").partition("\n")
        self.folder = Path(folder) if folder and Path(folder).name.startswith("dse-") else None
        self.holds = holds if self.folder and self.folder.is_dir() else ""
        """Empty if the last build was cut short, so that nothing in the folder can be trusted."""

    def renew(self) -> Path:
        """An empty folder. It has a new name, as a build that outlived its worker may still write to the old one."""
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)
        # On Windows the cache and the temporary folder both have the user's name in their paths.
        parents = [str(self._note.parent), tempfile.gettempdir(), *filter(None, [os.environ.get("PUBLIC")])]
        parent = next((path for path in parents if not _UPSETS_MAKE.search(path)), parents[0])
        self.folder = Path(tempfile.mkdtemp(prefix="dse-", dir=parent))
        self.declare("")
        return self.folder

    def declare(self, holds: str) -> None:
        self.holds = holds
        self._note.write_text(f"{holds}\n{self.folder}", encoding="utf-8")


def home_of(project: str) -> Path:
    home = cache_dir() / "work" / project
    home.mkdir(parents=True, exist_ok=True)
    return home


@contextmanager
def workspace(project: str, wanted: str) -> Iterator[Workspace]:
    """A free workspace; if possible, one that holds what is wanted."""
    home = home_of(project)
    fitting = [note for note in sorted(home.glob("*.note")) if Workspace(note).holds == wanted]
    for note in itertools.chain(fitting, (home / f"{number}.note" for number in itertools.count())):
        lock = FileLock(note.with_suffix(".lock"), blocking=False)
        try:
            lock.acquire()
        except Timeout:
            continue
        try:
            yield Workspace(note)
        finally:
            lock.release()
        return
