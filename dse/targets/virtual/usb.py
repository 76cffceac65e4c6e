"""Makes virtual boards appear where pyOCD and pyserial look for real ones."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import serial
from pyocd.probe.stlink.usb import STLinkUSBInterface
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from dse.targets.virtual.board import VirtualBoard
from dse.targets.virtual.stlink import VENDOR_ID, VirtualStLink

_boards: dict[str, VirtualBoard] = {}  # by the URL of the port
_redirections = ExitStack()
_lock = threading.Lock()


@contextmanager
def plugged_in(board: VirtualBoard) -> Iterator[VirtualBoard]:
    """While any virtual board is plugged in, this process sees no real ST-LINK, so a rehearsal cannot flash one."""
    with _lock:
        if board.port_url in _boards:
            raise ValueError(f"a board with the serial number {board.serial_number} is plugged in already")
        if not _boards:
            _redirect()
        _boards[board.port_url] = board
    try:
        yield board
    finally:
        with _lock:
            del _boards[board.port_url]
            board.unplug(lasts=0)
            if not _boards:
                _redirections.close()


def board_at(url: str) -> VirtualBoard | None:
    return _boards.get(url)


def _redirect() -> None:
    handlers = [*serial.protocol_handler_packages, __package__]
    _redirections.enter_context(patch.object(serial, "protocol_handler_packages", handlers))
    _redirections.enter_context(patch.object(list_ports, "comports", _ports))
    _redirections.enter_context(patch.object(STLinkUSBInterface, "get_all_connected_devices", _probes))


def _probes() -> list[VirtualStLink]:
    return [VirtualStLink(board) for board in list(_boards.values()) if board.look_for_probe()]


def _ports(include_links: bool = False) -> list[ListPortInfo]:
    return [_describe(board) for board in list(_boards.values()) if board.look_for_port()]


def _describe(board: VirtualBoard) -> ListPortInfo:
    port = ListPortInfo(board.port_url, skip_link_detection=True)
    port.vid, port.pid, port.serial_number = VENDOR_ID, board.probe.product_id, board.serial_number
    port.description = VirtualStLink.product_name
    return port
