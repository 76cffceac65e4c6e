"""The chip's SWD port: the debug port, one memory access port and the ROM table (Arm Debug Interface v5)."""

from dse.sim.fault import Violation
from dse.targets.virtual.board import VirtualBoard

DP = 0xFFFF  # the ST-LINK's port number for the debug port itself
_DP_IDR, _DP_CTRL_STAT = 0x0, 0x4
_AP_CSW, _AP_TAR, _AP_DRW = 0x00, 0x04, 0x0C
_DP_ID = 0x5BA0_2477
_POWER_UP_REQUESTS = 1 << 28 | 1 << 30  # each is acknowledged one bit higher
_DEVICE_ENABLED = 1 << 6  # CSW

_SCS, _DWT, _FPB, _ROM_TABLE = 0xE000_E000, 0xE000_1000, 0xE000_2000, 0xE00F_F000
_AP_CONSTANTS = {0xF8: _ROM_TABLE | 3, 0xFC: 0x7477_0001}  # BASE, IDR
_AP_IDR = 0xFC
_OTHER_PORTS = {1: 0x8477_0001, 2: 0x5477_0002, 3: 0x2477_0011}  # of an STM32H745; nothing lies behind them here
_AIRCR, _DHCSR = 0xE000_ED0C, 0xE000_EDF0
_VECTRESET = (0x05FA_0001).to_bytes(4, "little")
_ID_BLOCK = 0xFD0


def _id_block(part: int, component_class: int) -> bytes:
    """Peripheral ids 4-7 and 0-3, naming Arm as the designer, then component ids 0-3. One byte a word."""
    ids = (4, 0, 0, 0, part & 0xFF, 0xB0 | part >> 8, 0x0B, 0, 0x0D, component_class << 4, 0x05, 0xB1)
    return b"".join(value.to_bytes(4, "little") for value in ids)


def _rom_table() -> bytes:
    entries = b"".join(((base - _ROM_TABLE) % 2**32 | 3).to_bytes(4, "little") for base in (_SCS, _DWT, _FPB))
    return entries.ljust(_ID_BLOCK, b"\0") + _id_block(0x4C7, 1)


_IDENTITIES = {
    _ROM_TABLE: _rom_table(),
    _SCS + _ID_BLOCK: _id_block(0x00C, 14),
    _DWT + _ID_BLOCK: _id_block(0x002, 14),
    _FPB + _ID_BLOCK: _id_block(0x00E, 14),
}


class BusFault(Exception):
    """The access port answered with an error."""


class DebugPort:
    def __init__(self, board: VirtualBoard) -> None:
        self._board = board
        self._registers: dict[tuple[int, int], int] = {}

    def read_register(self, port: int, address: int) -> int:
        value = self._registers.get((port, address), 0)
        if port == DP:
            acknowledged = value | (value & _POWER_UP_REQUESTS) << 1
            return {_DP_IDR: _DP_ID, _DP_CTRL_STAT: acknowledged}.get(address, 0)
        if port != 0:
            return _OTHER_PORTS.get(port, 0) if address == _AP_IDR and self._board.has_second_core else 0
        if address == _AP_DRW:
            return int.from_bytes(self.read(self._registers.get((0, _AP_TAR), 0), 4), "little")
        return value | _DEVICE_ENABLED if address == _AP_CSW else _AP_CONSTANTS.get(address, value)

    def write_register(self, port: int, address: int, value: int) -> None:
        if (port, address) == (0, _AP_DRW):
            self.write(self._registers.get((0, _AP_TAR), 0), value.to_bytes(4, "little"))
        else:
            self._registers[port, address] = value

    def read(self, address: int, size: int) -> bytes:
        for start, block in _IDENTITIES.items():
            if start <= address and address + size <= start + len(block):
                return block[address - start : address - start + size]
        if self._board.is_torn(range(address, address + size)):
            raise BusFault
        if address == _DHCSR:  # the host asks whether the core has halted, so give it the time to
            self._board.run_slice()
        try:
            return self._board.machine.chip.bus.debug_read(address, size)
        except Violation as violation:
            raise BusFault from violation

    def read_past_cache(self, address: int, size: int) -> bytes:
        """At its worst: nothing that the core wrote to cached RAM has left the cache yet."""
        chip = self._board.machine.chip
        cached = any(address in memory for memory in chip.spec.memory_map() if memory.kind == "ram")
        return bytes(size) if cached and chip.scb.dcache else self.read(address, size)

    def write(self, address: int, data: bytes) -> None:
        machine = self._board.machine
        try:
            machine.chip.bus.debug_write(address, data)
        except Violation as violation:
            raise BusFault from violation
        machine.wake()
        if machine.chip.reset_requested:
            self._board.reset()
        elif (address, data) == (_AIRCR, _VECTRESET):
            self._board.reset_core()
