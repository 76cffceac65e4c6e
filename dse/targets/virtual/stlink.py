"""An ST-LINK, in the place of pyOCD's `STLinkUSBInterface`. The answers are those that its driver expects."""

import errno
import struct
from collections.abc import Sequence

from pyocd.core.exceptions import ProbeError
from pyocd.probe.stlink.constants import Commands, Status
from usb.core import USBError

from dse.targets.virtual.board import VirtualBoard
from dse.targets.virtual.debug_port import BusFault, DebugPort

VENDOR_ID = 0x0483
_VOLTAGE = struct.pack("<II", 1200, 1650)  # the 1.2 V reference, and half of 3.3 V
_CACHEABLE = 0x08  # HPROT, in the top byte of CSW
_OK = struct.pack("<H", Status.JTAG_OK)
_READS = (Commands.JTAG_READMEM_8BIT, Commands.JTAG_READMEM_16BIT, Commands.JTAG_READMEM_32BIT)
_WRITES = (Commands.JTAG_WRITEMEM_8BIT, Commands.JTAG_WRITEMEM_16BIT, Commands.JTAG_WRITEMEM_32BIT)
_ACCEPTED = (Commands.JTAG_INIT_AP, Commands.JTAG_CLOSE_AP_DBG)
_COMMAND_BYTES = 16


class VirtualStLink:
    vendor_name, product_name = "STMicroelectronics", "STM32 STLink (virtual)"

    def __init__(self, board: VirtualBoard) -> None:
        self.serial_number = board.serial_number
        self._model = model = board.probe
        self.version_name, self.max_packet_size = model.name, model.packet_bytes
        self.is_open = self._refused = False
        self._board = board
        self._generation = board.probe_generation
        self._port = DebugPort(board)
        self._mode = Commands.DEV_MASS_MODE
        self._last_status = _OK

    def open(self) -> None:
        if self._gone:
            raise USBError("No such device (it may have been disconnected)", errno=errno.ENODEV)
        # pyOCD tries once quietly, for the board's id, before the attempt that it reports.
        self._refused = self._refused or not self._board.claim_probe()
        if self._refused:
            raise USBError("Resource busy", errno=errno.EBUSY)
        self.is_open = True

    def close(self) -> None:
        if self.is_open and not self._gone:
            self._board.probe_claimed = False
        self.is_open = False

    def transfer(
        self,
        cmd: Sequence[int],
        writeData: Sequence[int] | None = None,
        readSize: int | None = None,
        timeout: int = 1000,
    ) -> bytearray | None:
        if self._gone:
            raise ProbeError("USB Error: [Errno 19] No such device (it may have been disconnected)")
        with self._board.lock:
            answer = self._answer(bytes(cmd).ljust(_COMMAND_BYTES, b"\0"), bytes(writeData or ()))
        return None if readSize is None else bytearray(answer.ljust(readSize, b"\0"))

    @property
    def _gone(self) -> bool:
        return self._generation != self._board.probe_generation

    @property
    def _usb_ids(self) -> bytes:
        return struct.pack("<HH", VENDOR_ID, self._model.product_id)

    def _answer(self, command: bytes, data: bytes) -> bytes:
        match command[0]:
            case Commands.JTAG_COMMAND:
                return self._debug(command[1], command[2:], data)
            case Commands.GET_VERSION:
                model = self._model
                firmware = 0 if model.is_v3 else model.firmware << 6 | model.storage_firmware
                return struct.pack(">H", model.hardware << 12 | firmware) + self._usb_ids
            case Commands.GET_VERSION_EXT if self._model.is_v3:
                model = self._model
                return struct.pack("<4B4x", model.hardware, 0, model.firmware, model.storage_firmware) + self._usb_ids
            case Commands.GET_CURRENT_MODE:
                return bytes([self._mode])
            case Commands.GET_TARGET_VOLTAGE:
                return _VOLTAGE
        return b""

    def _debug(self, operation: int, arguments: bytes, data: bytes) -> bytes:
        if operation in _READS or operation in _WRITES:
            address, size, protection = struct.unpack_from("<IH3xB", arguments)
            return self._access_memory(address, size, data, cacheable=bool(protection & _CACHEABLE))
        match operation:
            case Commands.JTAG_GETLASTRWSTATUS2:
                return self._last_status
            case Commands.JTAG_READ_DAP_REG | Commands.JTAG_WRITE_DAP_REG:
                return self._access_register(operation, *struct.unpack_from("<HHI", arguments))
            case Commands.JTAG_GET_BOARD_IDENTIFIERS:
                return _OK + self._model.board_id
            case Commands.SET_COM_FREQ if self._model.is_v3:
                return _OK + bytes(2) + arguments[2:6]
            case Commands.SWD_SET_FREQ if not self._model.is_v3:
                pass
            case Commands.SWITCH_STLINK_FREQ if self._model.is_v3:
                pass
            case Commands.JTAG_ENTER2:
                self._mode = Commands.DEV_JTAG_MODE
            case Commands.JTAG_EXIT:
                self._mode = Commands.DEV_MASS_MODE
            case Commands.JTAG_DRIVE_NRST:
                self._drive_reset(arguments[0])
            case _ if operation not in _ACCEPTED:
                return struct.pack("<H", Status.JTAG_UNKNOWN_CMD)
        return _OK

    def _access_memory(self, address: int, size: int, data: bytes, *, cacheable: bool) -> bytes:
        self._last_status = _OK
        try:
            if not data:
                return (self._port.read if cacheable else self._port.read_past_cache)(address, size)
            self._port.write(address, data)
        except BusFault:
            self._last_status = struct.pack("<HHI", Status.SWD_AP_FAULT, 0, address)
        return b""

    def _access_register(self, operation: int, port: int, address: int, value: int) -> bytes:
        try:
            if operation == Commands.JTAG_READ_DAP_REG:
                return _OK + struct.pack("<HI", 0, self._port.read_register(port, address))
            self._port.write_register(port, address, value)
        except BusFault:
            return struct.pack("<H", Status.SWD_AP_FAULT)
        return _OK

    def _drive_reset(self, level: int) -> None:
        board = self._board
        if board.held_in_reset or level != Commands.JTAG_DRIVE_NRST_HIGH:
            board.reset()
        board.held_in_reset = level == Commands.JTAG_DRIVE_NRST_LOW
