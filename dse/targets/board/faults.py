"""The rig's faults, which say nothing about a candidate."""

from collections.abc import Iterator
from contextlib import contextmanager

from dse.errors import DseError


class RigFault(DseError):
    """The probe, the cable or the port failed. Reconnecting may help."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}; {remedy}")
        self.cause, self.remedy = cause, remedy


class Cancelled(Exception):
    """Nobody waits for the result any more."""


@contextmanager
def as_rig_fault(cause: str, remedy: str) -> Iterator[None]:
    """For calls into pyOCD and pyserial, which report a lost device with anything down to an `AssertionError`."""
    try:
        yield
    except DseError:
        raise
    except Exception as error:
        raise RigFault(f"{cause} ({str(error) or type(error).__name__})", remedy) from error
