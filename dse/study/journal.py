"""The default storage: an Optuna journal file that survives `kill -9`."""

import os
from pathlib import Path

from filelock import FileLock
from optuna.storages import JournalStorage
from optuna.storages.journal import JournalFileBackend
from optuna.storages.journal._file import BaseJournalFileLock

from dse.errors import InputError

JOURNAL_NAME = "journal.log"


class _RepairingLock(BaseJournalFileLock):
    """Optuna's own locks outlive a killed holder, and its default needs symlinks. The system frees this one."""

    def __init__(self, journal: Path) -> None:
        self._journal = journal
        self._lock = FileLock(journal.with_suffix(".lock"))

    def acquire(self) -> bool:
        self._lock.acquire()
        # A write after a torn last line would make the journal unreadable.
        with self._journal.open("r+b") as stream:
            stream.seek(max(stream.seek(0, os.SEEK_END) - 1, 0))
            if stream.read(1) not in (b"", b"\n"):
                stream.truncate(self._journal.read_bytes().rfind(b"\n") + 1)
        return True

    def release(self) -> None:
        self._lock.release()


def open_journal(path: Path) -> JournalStorage:
    try:
        return JournalStorage(JournalFileBackend(str(path), _RepairingLock(path)))
    except (ValueError, KeyError, TypeError, AssertionError):
        raise InputError(f"{path} is damaged, or is not a study's journal; it was left as it is") from None
