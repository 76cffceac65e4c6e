"""The board's serial port. pyserial's `serial_for_url` finds this module, by its name, for virtual:// URLs.

Timeouts pass in the board's time: a read takes as long as the simulation does, and no time if the chip is idle.
"""

import math
from typing import Any

from serial import PortNotOpenError, SerialBase, SerialException

from dse.targets.virtual.board import VirtualBoard
from dse.targets.virtual.usb import board_at


class Serial(SerialBase):
    def open(self) -> None:
        board = board_at(self.port or "")
        if board is None or not board.look_for_port():
            raise SerialException(f"could not open port {self.port}: No such file or directory")
        if not board.claim_port():
            raise SerialException(f"Could not exclusively lock port {self.port}")
        self._opened_board, self._generation = board, board.port_generation
        self.is_open = True
        self._reconfigure_port()

    def close(self) -> None:
        if self.is_open and self._generation == self._opened_board.port_generation:
            self._opened_board.port_claimed = False
        self.is_open = False

    @property
    def in_waiting(self) -> int:
        with self._board.lock:
            if not self._board.received:
                self._board.run_slice()
            return len(self._board.received)

    def read(self, size: int = 1, /) -> bytes:
        board = self._board
        with board.lock:
            deadline = board.monotonic() + (math.inf if self.timeout is None else self.timeout)
            while len(self._board.received) < size and board.monotonic() <= deadline:
                if not board.run_slice() and len(self._board.received) < size:
                    if self.timeout is None:
                        raise SerialException("this read has no timeout, and the chip will send no more")
                    board.wait(max(0, deadline - board.monotonic()))
                    break
            data = bytes(board.received[:size])
            del board.received[:size]
        return data

    def write(self, data: Any, /) -> int:
        with self._board.lock:
            self._board.send(bytes(data))
        return len(data)

    def reset_input_buffer(self) -> None:
        self._board.received.clear()

    def reset_output_buffer(self) -> None:
        """Writes are never held back."""

    def _reconfigure_port(self) -> None:
        self._board.set_baud(self.baudrate)

    @property
    def _board(self) -> VirtualBoard:
        if not self.is_open:
            raise PortNotOpenError
        if self._generation != self._opened_board.port_generation:
            raise SerialException("device reports readiness to read but returned no data (device disconnected?)")
        return self._opened_board
