"""Cycle counts for a Cortex-M7 and its memories. See docs/internals/timing.md.

Re-timing a recorded run is in `dse.sim.timing.trace`, which is imported only when used, as it needs numpy.
"""

from dse.sim.timing.constants import DEFAULT_CONSTANTS, Constants, MemorySettings
from dse.sim.timing.timer import Timer, Trap
from dse.sim.timing.version import model_version

__all__ = ["DEFAULT_CONSTANTS", "Constants", "MemorySettings", "Timer", "Trap", "model_version"]
