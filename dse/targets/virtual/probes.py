"""Which ST-LINK each Nucleo has. The ids are those that pyOCD knows."""

from dataclasses import dataclass

from dse.space.chip import Chip


@dataclass(frozen=True)
class ProbeModel:
    name: str
    hardware: int
    firmware: int
    storage_firmware: int
    """As in V2J39M27."""
    product_id: int
    packet_bytes: int
    board_id: bytes

    @property
    def is_v3(self) -> bool:
        return self.hardware == 3


_NUCLEO_F767ZI = ProbeModel("V2-1", 2, 39, 27, 0x374B, 64, b"0818")
_NUCLEO_H743ZI2 = ProbeModel("V3", 3, 15, 7, 0x374E, 512, b"0836")


def probe_of(chip: Chip) -> ProbeModel:
    return _NUCLEO_H743ZI2 if chip.name.startswith("stm32h7") else _NUCLEO_F767ZI
