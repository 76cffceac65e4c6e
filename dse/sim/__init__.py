"""The simulated STM32F767: core, memory, peripherals and timing. It knows no space or study."""

from dse.sim.board import NUCLEO, Board
from dse.sim.fault import Fault
from dse.sim.machine import Machine, Stop

__all__ = ["NUCLEO", "Board", "Fault", "Machine", "Stop"]
