"""The board's crystal, from the clock that the firmware believes it has. Rates and times rest on it."""

import math

from dse.build.image import Image
from dse.sim.firmware import NO_STAND_INS
from dse.sim.survey import survey
from dse.space.chip import Chip

_BELIEF = "SystemCoreClock"  # CMSIS keeps the core's Hz in it.
_CRYSTALS_MHZ = (4, 50)
_SECONDS, _INSTRUCTIONS = 0.5, 2_000_000


def with_its_crystal(chip: Chip, image: Image) -> Chip:
    """Unchanged unless another crystal gives the very clock that the firmware expects."""
    address = next((each.address for each in image.variables if each.base_name == _BELIEF and each.size == 4), None)

    def believed_over_simulated(board: Chip, address: int) -> float:
        run = survey(image, chip=board, seconds=_SECONDS, instructions=_INSTRUCTIONS, given=NO_STAND_INS)
        return run.firmware.machine.chip.memory.word(address) / run.firmware.machine.clock_hz

    if address is None or not chip.simulated:
        return chip
    mhz = round(chip.hse_mhz * believed_over_simulated(chip, address), 3)
    if math.isclose(mhz, chip.hse_mhz, rel_tol=0.01) or not _CRYSTALS_MHZ[0] <= mhz <= _CRYSTALS_MHZ[1]:
        return chip
    other = chip.model_copy(update={"hse_mhz": mhz})
    return other if math.isclose(believed_over_simulated(other, address), 1, rel_tol=0.001) else chip
