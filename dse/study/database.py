"""A study in a database that several machines share.

SQLAlchemy is imported only where a database is used, since it would add a fifth to the start of every command.
"""

import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from optuna.exceptions import StorageInternalError
from optuna.storages import BaseStorage, RDBStorage, get_storage

from dse.errors import DseError, InputError

if TYPE_CHECKING:
    from sqlalchemy import URL

Result = TypeVar("Result")

OUTAGE_SECONDS = 120
_SCHEMA_LOCK = 0x647365

log = logging.getLogger(__name__)


def without_password(url: str) -> str:
    parsed = _parse(url)
    bare = parsed.create("postgresql", parsed.username, None, parsed.host, parsed.port, parsed.database, parsed.query)
    return bare.difference_update_query(["password", "sslpassword"]).render_as_string()


def open_database(url: str, *, create: bool = True) -> BaseStorage:
    """Without `create`, opening writes nothing, so an account that may only read will do."""
    from sqlalchemy import create_engine, text

    address = _parse(url).set(drivername="postgresql+psycopg").render_as_string(hide_password=False)
    options = {"pool_pre_ping": True, "connect_args": {"connect_timeout": 10}}
    try:
        engine = create_engine(address, **options)
        with engine.begin() as connection:
            # Workers that start together would otherwise race to create Optuna's tables.
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _SCHEMA_LOCK})
            storage = RDBStorage(address, engine_kwargs=options, skip_table_creation=not create)
        engine.dispose()
    except ImportError:
        raise DseError('--storage needs a PostgreSQL driver; run: pip install "psycopg[binary]"') from None
    except outages() as error:
        cause = getattr(error, "orig", None) or getattr(error.__cause__, "orig", error)
        raise DseError(f"cannot open {without_password(url)}: {str(cause).splitlines()[0]}") from None
    return get_storage(storage)


def outages() -> tuple[type[Exception], ...]:
    """What is raised when the server cannot be reached."""
    from sqlalchemy.exc import DBAPIError

    return DBAPIError, StorageInternalError


def patiently(action: Callable[[], Result]) -> Result:
    """Do a storage action that is safe to repeat, waiting out a restart of the server."""
    deadline = None
    while True:
        try:
            return action()
        except outages():
            if deadline is None:
                deadline = time.monotonic() + OUTAGE_SECONDS
                log.warning("lost the database; trying again for %d s", OUTAGE_SECONDS)
            if time.monotonic() > deadline:
                raise DseError("the database stayed away; when it is back, run the same command to resume") from None
            time.sleep(0.5)


def _parse(url: str) -> "URL":
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    # Neither message quotes the text, which may hold a password.
    form = "--storage: write the URL like postgresql://user:password@host/database"
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise InputError(form) from None
    if parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise InputError(form)
    if "@" in f"{parsed.host}{parsed.database}":
        raise InputError("--storage: write an @ in the password as %40")
    return parsed
