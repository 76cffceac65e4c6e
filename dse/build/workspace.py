"""The folders in which users' own builds run.

Each project has numbered lanes: fixed paths, each used by one build at a time. Between builds a lane is empty. What a
build left is put aside for its command alone, and comes back into the same lane when only the placement has changed.
"""

import itertools
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from dse.build.processes import end_orphans
from dse.errors import DseError, naming
from dse.paths import cache_dir
from dse.space.space import Space

UPSETS_MAKE = re.compile(r"[\s#$%&;'\"()]")
_OWNER = "owner"


@dataclass
class Workspace:
    lane: int
    folder: Path
    """For the fragments and the logs."""
    held: str
    """What the build that filled it was for; empty if it is new."""
    holds: str = ""
    """To be set once its objects are complete. Otherwise it is deleted."""

    @property
    def output(self) -> Path:
        """`{build_dir}`."""
        return self.folder / "build"

    def empty(self) -> None:
        discard(self.folder)
        self.held = self.holds = ""
        self.claim()

    def claim(self) -> None:
        self._token = uuid.uuid4().hex
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / _OWNER).write_text(self._token, encoding="utf-8")

    def confirm(self) -> None:
        """If the cache is deleted, so is the lock, and another build may come to the same path."""
        if (self.folder / _OWNER).read_text(encoding="utf-8") != self._token:
            raise FileNotFoundError(self.folder)


class Workspaces:
    """Of one project, for one command and its workers."""

    def __init__(self, space: Space, session: str) -> None:
        self._project = uuid.uuid5(uuid.NAMESPACE_URL, space.path.as_uri()).hex[:12]
        self._home = work_folder() / self._project
        self._kept = self._home / f"kept-{session}"

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        """Against the other workers of this command."""
        self._make(self._kept)
        with FileLock(self._kept / f"{name}.lock"):
            yield

    @contextmanager
    def take(self, wanted: str, *, any_lane: bool, like: str = "") -> Iterator[Workspace]:
        """One that holds what is wanted; else one that holds something that starts with `like`; else an empty one."""
        with ExitStack() as locks:
            locks.enter_context(self.locked(wanted))  # To wait for a build of the same is faster than to repeat it.
            kept = [int(path.suffix[1:]) for path in self._kept.glob(f"{wanted}.[0-9]*")]
            if kept or not any_lane:
                locks.enter_context(self._lock(lane := min(kept) if any_lane else 0, blocking=True))
            else:
                lane = next(number for number in itertools.count() if self._try_lock(number, locks))
            work = Workspace(lane, self._home / f"dse-{self._project}-{lane}", "")
            end_orphans(work.folder)
            discard(work.folder)
            for path in [self._kept / f"{wanted}.{lane}", *(self._kept.glob(f"{like}*.{lane}") if like else ())]:
                with suppress(OSError):  # It may never have been there, or have been pruned.
                    path.rename(work.folder)
                    work.held = path.stem
                    break
            work.claim()
            try:
                yield work
            finally:
                with suppress(OSError):
                    work.confirm()
                    if work.holds:
                        work.folder.rename(self._kept / f"{work.holds}.{lane}")
                    else:
                        discard(work.folder)

    def objects(self, name: str) -> Path:
        """A folder for compiled objects. It is pruned like those that are put aside."""
        return self._kept / f"objects-{name}.0"

    def close(self) -> None:
        discard(self._kept)

    def _lock(self, lane: int, *, blocking: bool) -> FileLock:
        return FileLock(self._home / f"{lane}.lock", blocking=blocking)

    def _try_lock(self, lane: int, locks: ExitStack) -> bool:
        try:
            locks.enter_context(self._lock(lane, blocking=False))
        except TimeoutError:
            return False
        return True

    def _make(self, folder: Path) -> None:
        root = self._home.parent
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        # In the temporary folder, anybody could have made it first.
        if root.parent != cache_dir() and hasattr(os, "getuid") and root.lstat().st_uid != os.getuid():
            raise DseError(f"{root} is another user's; set DSE_CACHE to a folder with no space in its path")
        folder.mkdir(parents=True, exist_ok=True)


def work_folder() -> Path:
    """In the cache, unless its path would upset Make. On Windows the temporary folder has the user's name in it too."""
    own = cache_dir() / "work"
    name = f"dse-{uuid.uuid5(uuid.NAMESPACE_URL, own.as_uri()).hex[:12]}"
    others = (Path(parent).resolve() / name for parent in (tempfile.gettempdir(), os.environ.get("PUBLIC")) if parent)
    return next((path for path in (own, *others) if not UPSETS_MAKE.search(path.as_posix())), own)


def kept_folders() -> list[Path]:
    """Those that are put aside, of any project and command. Any may be discarded at any time."""
    return list(work_folder().glob("*/kept-*/*.[0-9]*"))


def discard(folder: Path) -> None:
    """It leaves its place at once, so that nobody can find half of it there."""
    with suppress(FileNotFoundError):
        shutil.rmtree(folder.rename(folder.with_name(f"discarded-{uuid.uuid4().hex}")), ignore_errors=True)
