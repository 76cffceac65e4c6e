"""What is read from a chip before it is erased. The space's `[chip]` table and the pyOCD target give the rest."""

from dataclasses import dataclass

from dse.space.chip import STM32F767ZI, Chip


@dataclass(frozen=True)
class RegisterCheck:
    """A word that must read as expected before anything is erased."""

    name: str
    address: int
    mask: int
    value: int
    complaint: str


@dataclass(frozen=True)
class Identity:
    checks: tuple[RegisterCheck, ...] = ()
    unique_id: range | None = None
    """The addresses of the factory's serial number. Without one, erases are counted by probe."""


_WRONG_CHIP = "the chip is not an STM32F76x; choose another --probe"
_DUAL_BANK = "its flash is in dual-bank mode, which pyOCD cannot erase; set nDBANK with STM32CubeProgrammer"
_PROTECTED = "its flash is protected against reading; set RDP to level 0 with STM32CubeProgrammer, which erases it"
_IDENTITIES = {
    # From ST's CMSIS header and HAL.
    STM32F767ZI.name: Identity(
        checks=(
            RegisterCheck("DBGMCU_IDCODE", 0xE004_2000, 0xFFF, 0x451, _WRONG_CHIP),
            RegisterCheck("FLASH_OPTCR", 0x4002_3C14, 1 << 29, 1 << 29, _DUAL_BANK),
            RegisterCheck("FLASH_OPTCR", 0x4002_3C14, 0xFF00, 0xAA00, _PROTECTED),
        ),
        unique_id=range(0x1FF0_F420, 0x1FF0_F42C),
    )
}


def identity_of(chip: Chip) -> Identity:
    return _IDENTITIES.get(chip.name, Identity())
