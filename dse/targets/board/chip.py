"""What is particular to a chip, as data. Its sectors and flash algorithm come from the pyOCD target."""

from dataclasses import dataclass

from dse.space.space import Space


@dataclass(frozen=True)
class RegisterCheck:
    """A word that must read as expected before anything is erased."""

    name: str
    address: int
    mask: int
    value: int
    complaint: str


@dataclass(frozen=True)
class Chip:
    pyocd_target: str
    probe_kind: str = ""
    """One of pyOCD's kinds of probe, such as `stlink`, or empty for any."""
    checks: tuple[RegisterCheck, ...] = ()
    unique_id: range | None = None
    """The addresses of the factory's serial number. Without one, erases are counted by probe."""
    endurance: int = 10_000
    """Erases that a sector lasts."""
    baud: int = 115_200
    swd_hz: int = 1_800_000


STM32F767ZI = Chip(
    "stm32f767zi",  # Built into pyOCD. Left to itself, it picks a name that needs a CMSIS pack.
    probe_kind="stlink",
    checks=(
        RegisterCheck(
            "DBGMCU_IDCODE", 0xE004_2000, 0xFFF, 0x451, "the chip is not an STM32F76x; choose another --probe"
        ),
        RegisterCheck(
            "FLASH_OPTCR",
            0x4002_3C14,
            1 << 29,
            1 << 29,
            "its flash is in dual-bank mode, which pyOCD cannot erase; set nDBANK with STM32CubeProgrammer",
        ),
        RegisterCheck(
            "FLASH_OPTCR",
            0x4002_3C14,
            0xFF00,
            0xAA00,
            "its flash is protected against reading; set RDP to level 0 with STM32CubeProgrammer, which erases it",
        ),
    ),
    unique_id=range(0x1FF0_F420, 0x1FF0_F42C),
    swd_hz=4_600_000,  # An ST-LINK/V2-1 rounds anything less down to 1.8 MHz.
)


def chip_of(space: Space) -> Chip:
    return {STM32F767ZI.pyocd_target: STM32F767ZI}[space.chip.lower()]
