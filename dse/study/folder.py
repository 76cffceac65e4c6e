"""Opening a study: from its folder, from a database, or in memory."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import optuna
from filelock import FileLock, Timeout

from dse.errors import InputError
from dse.study.database import open_database, without_password
from dse.study.journal import JOURNAL_NAME, open_journal
from dse.study.study import MEASUREMENTS, Study
from dse.targets.target import Target

POINTER_NAME = "storage.txt"
"""For a study in a database: its name, then the URL without its password."""


def default_folder(target: Target, suffix: str = "") -> Path:
    virtual = "-virtual" if target.setup.source != target.setup.target else ""
    return Path("studies", f"{target.space.name}-{target.setup.target}{virtual}{suffix}")


def open_study(folder: str | Path, storage: str | None = None) -> Study:
    """Read an existing study. `storage` replaces the URL that the folder remembers, to give a password."""
    folder = Path(folder)
    if (folder / POINTER_NAME).is_file():
        prefix, _, url = (folder / POINTER_NAME).read_text(encoding="utf-8").strip().partition("\n")
        return Study(folder, open_database(storage or url), f"{prefix} ")
    if (folder / JOURNAL_NAME).is_file():
        journal = open_journal(folder / JOURNAL_NAME)
        if MEASUREMENTS in optuna.get_all_study_names(journal):
            return Study(folder, journal)
    raise InputError(f'no study in "{folder}"; give the folder that "dse search" wrote, such as studies/NAME')


@contextmanager
def join_study(target: Target, folder: str | Path | None = None, storage: str | None = None) -> Iterator[Study]:
    """Open or start a study, to add this target's measurements to it."""
    folder = Path(folder or default_folder(target))
    with ExitStack() as stack:
        try:
            study = _in_database(target, folder, storage) if storage else _in_folder(folder, stack)
        except Timeout:
            raise InputError(f"another search is using {folder}; wait for it, or share one with --storage") from None
        except OSError as error:
            raise InputError(f'cannot keep a study in "{folder}": {error.strerror}') from None
        study.admit(target.space, target.setup)
        yield study


def study_in_memory(target: Target) -> Study:
    study = Study(None, optuna.storages.InMemoryStorage())
    study.admit(target.space, target.setup)
    return study


def _in_folder(folder: Path, stack: ExitStack) -> Study:
    if (folder / POINTER_NAME).is_file():
        return open_study(folder)
    folder.mkdir(parents=True, exist_ok=True)
    stack.enter_context(FileLock(folder / "search.lock", timeout=0))
    return Study(folder, open_journal(folder / JOURNAL_NAME))


def _in_database(target: Target, folder: Path, url: str) -> Study:
    if (folder / JOURNAL_NAME).exists():
        raise InputError(f"{folder} already holds a study of its own; with --storage, give another --study")
    if (folder / POINTER_NAME).is_file():
        return open_study(folder, url)
    # Named after the space and the target, so that the same command joins it from any folder.
    name = default_folder(target).name
    study = Study(folder, open_database(url), f"{name} ")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / POINTER_NAME).write_text(f"{name}\n{without_password(url)}\n", encoding="utf-8")
    return study
