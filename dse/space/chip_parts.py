"""The tables that a chip is made of. docs/reference/chips.md describes their keys."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from dse.space.table import Table


def _bytes(raw: Any) -> Any:
    if not isinstance(raw, str):
        return raw
    if not (found := re.fullmatch(r"(\d+) ?([km])(i?b)?", raw.strip(), re.IGNORECASE)):
        raise ValueError('write a size as a number of bytes, or like "64K" or "2M"')
    return int(found[1]) << (10 if found[2] in "kK" else 20)


Size = Annotated[int, BeforeValidator(_bytes), Field(gt=0, le=2**32)]
Address = Annotated[int, Field(ge=0, lt=2**32)]
Megahertz = Annotated[float, Field(gt=0, le=10_000)]


class Area(Table):
    start: Address
    size: Size

    @property
    def end(self) -> int:
        return self.start + self.size

    def __contains__(self, address: int) -> bool:
        return 0 <= address - self.start < self.size


Areas = Annotated[
    tuple[Area, ...], BeforeValidator(lambda raw: [raw] if isinstance(raw, dict) else raw), Field(min_length=1)
]


class Serial(Table):
    """How a flash on a serial bus is read. The defaults are a quad read (command 0xEB) with six dummy clocks."""

    mhz: Megahertz = 100
    setup_clocks: int = Field(default=20, ge=0, le=1000)
    """Command, address and dummy clocks, which a read pays unless it follows on from the last."""
    line_clocks: int = Field(default=64, ge=1, le=1000)
    """For the 32 bytes of a cache line."""
    prefetch: Size = Field(default=32, ge=32, le=4096)
    """How far the controller reads ahead."""


class Memory(Area):
    """The tightly coupled kinds have no wait and no cache. Flash and RAM lie on the AXI bus, behind the caches."""

    kind: Literal["flash", "ram", "itcm", "dtcm", "backup"]
    latency: int = Field(default=0, ge=0, le=1000)
    write_latency: int = Field(default=0, ge=0, le=1000)
    """Bus cycles added to each read, and to each burst of writes."""
    line_cycles: int | None = Field(default=None, ge=4, le=1000)
    """Bus cycles to carry 32 bytes. By default 4, or 32 for external RAM."""
    serial: Serial | None = None
    holds: Literal["code", "data"] | None = None
    """Makes a further memory a slot, which a search fills like ITCM or DTCM."""


Model = Literal[
    "stm32f7_rcc",
    "stm32f7_pwr",
    "stm32f7_flash",
    "stm32f7_gpio",
    "stm32f7_exti",
    "stm32f7_adc",
    "stm32h7_exti",
    "stm32h7_adc",
    "stm32h7_bdma",
    "stm32h7_rcc",
    "stm32h7_pwr",
    "stm32h7_flash",
    "stm32h7_gpio",
    "stm32h7_syscfg",
    "stm32_dbgmcu",
    "stm32_usart",
    "stm32_tim",
    "stm32_tim32",
    "stm32_dma",
    "stm32_rng",
    "stm32_crc",
    "imxrt_ccm",
    "imxrt_analog",
    "imxrt_gpr",
    "imxrt_lpuart",
    "output",
]
_Pins = Annotated[str, Field(pattern=r"^([A-K]\d\d?:\d\d? ?)*$")]


class Block(Table):
    """A peripheral. With no model its registers keep what is written."""

    short_for = "base"

    base: Address
    size: Size | None = None
    model: Model | None = None
    gate: str | None = Field(default=None, pattern=r"^A[HP]B[1-4]:([12]?\d|3[01])$")
    """The bus and bit that give it its clock."""
    irq: int | None = Field(default=None, ge=0, lt=240)
    irqs: tuple[Annotated[int, Field(ge=0, lt=240)], ...] = Field(default=(), max_length=8)
    """Of a DMA controller's streams."""
    tx: _Pins = ""
    rx: _Pins = ""
    """The pins that a serial port can use: "D8:7" is PD8 with alternate function 7."""


class Scale(Table):
    """The clocks that one setting of the core's voltage allows."""

    core_mhz: Megahertz
    overdrive_mhz: Megahertz | None = None
    flash_mhz: tuple[Megahertz, ...] = Field(min_length=1)
    """The highest bus clock for 0, 1, 2 and more wait states."""


class RegisterCheck(Table):
    """A word that must read as expected before anything is erased."""

    name: str
    address: Address
    mask: Address
    value: Address
    complaint: str


class RegisterBits(Table):
    address: Address
    bits: Address


class SlowRevision(Table):
    """Early silicon that is rated for less than the chip's `max_mhz`."""

    name: str
    address: Address
    below: Address
    """The word at `address` is less than this."""
    max_mhz: float = Field(gt=0)


class SecondCore(Table):
    """How to tell a relative that has the same id and two cores."""

    access_port: int = Field(ge=1, le=255)
    complaint: str


class Identity(Table):
    idcode: Address = 0
    """What the simulated chip's id register holds."""
    checks: tuple[RegisterCheck, ...] = ()
    second_core: SecondCore | None = None
    slow_revision: SlowRevision | None = None
    unique_id: Area | None = None
    """The factory's serial number. Without one, erases are counted by probe."""
    flash_size: Address | None = None
    """The half-word that gives the KiB of flash."""
