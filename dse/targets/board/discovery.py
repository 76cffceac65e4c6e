"""Finding probes and their serial ports, without ever waiting or asking."""

import logging
import threading
from collections.abc import Sequence
from typing import Any

from pyocd.core.helpers import ConnectHelper
from serial.tools import list_ports

from dse.errors import DseError, InputError, suggest
from dse.targets.board.faults import RigFault, as_rig_fault

ALL = "all"
REPLUG = "check the USB cable, and close any debugger or terminal that uses the board"

_usb = threading.Lock()
"""Listing opens every device for a moment, and two boards may be reconnecting at once."""

# Otherwise Python prints pyOCD's complaints, with tracebacks, beside ours about the same fault.
logging.getLogger("pyocd").addHandler(logging.NullHandler())


def attached_probes(kind: str) -> dict[str, Any]:
    """pyOCD's probes by id."""
    with _usb, as_rig_fault("cannot list the probes", "run dse doctor"):
        probes = ConnectHelper.get_all_connected_probes(blocking=False, unique_id=f"{kind}:" if kind else None)
        return {probe.unique_id: probe for probe in probes}


def choose_probes(wanted: str | None, attached: Sequence[str]) -> list[str]:
    """The ids that `--probe` means: `all`, or ids with commas between. Any unique part of an id will do."""
    if not attached:
        raise DseError("no probe is attached; plug the board in and run dse doctor, or rehearse with --probe virtual")
    if not wanted and len(attached) > 1:
        raise InputError(f"{len(attached)} probes are attached; give --probe all, or one of {', '.join(attached)}")
    if not wanted or wanted.strip().lower() == ALL:
        return list(attached)
    parts = wanted.replace(",", " ").split() or [wanted]
    return list(dict.fromkeys(_matching(part, attached) for part in parts))


def _matching(part: str, attached: Sequence[str]) -> str:
    exact = [name for name in attached if part.lower() == name.lower()]
    found = exact or [name for name in attached if part.lower() in name.lower()]
    if not found:
        raise InputError(f'--probe: no probe "{part}"; {suggest(part, [*attached, ALL, "virtual"])}')
    if len(found) > 1:
        raise InputError(f'--probe: "{part}" fits {" and ".join(found)}; give more of the id')
    return found[0]


def port_of(probe_id: str) -> str:
    """The serial port on the same USB device. Its name may change when the board is plugged in again."""
    with _usb, as_rig_fault("cannot list the serial ports", "name the port with --port"):
        ports = list_ports.comports()
    own = [port.device for port in ports if probe_id.lower() in _spellings(port.serial_number or "")]
    if not own:
        raise RigFault("the probe has no serial port", "name one with --port, or run dse doctor")
    return min(own)


def _spellings(serial_number: str) -> tuple[str, str]:
    # Old ST-LINK firmware has twelve raw bytes for a serial number, which pyOCD shows in hex.
    return serial_number.lower(), serial_number.encode("utf-16-le")[::2].hex()
