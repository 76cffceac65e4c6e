"""A simulated NUCLEO-F767ZI behind the unmodified pyOCD and pyserial."""

from dse.targets.virtual.board import VirtualBoard
from dse.targets.virtual.mishaps import Mishap
from dse.targets.virtual.usb import plugged_in

__all__ = ["Mishap", "VirtualBoard", "plugged_in"]
