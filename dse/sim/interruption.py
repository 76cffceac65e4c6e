"""Ctrl-C during one of Unicorn's callbacks. ctypes drops it, and the half-done callback then looks like a fault."""

import sys
import threading
from typing import Any

_earlier_hook = sys.unraisablehook
_dropped = threading.local()


def raise_if_interrupted() -> None:
    if vars(_dropped).pop("interrupt", False):
        raise KeyboardInterrupt


def _keep_interrupt(unraisable: Any) -> None:
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        _dropped.interrupt = True
    else:
        _earlier_hook(unraisable)


sys.unraisablehook = _keep_interrupt
