"""What all peripherals have in common."""

from collections.abc import Mapping
from dataclasses import dataclass

from dse.sim.host import Host
from dse.sim.register_names import register_names
from dse.space.chip_parts import Block


def field(value: int, low: int, width: int) -> int:
    return value >> low & (1 << width) - 1


@dataclass(frozen=True)
class Gate:
    """The RCC bit that gives a peripheral its clock."""

    bus: str
    bit: int

    def __str__(self) -> str:
        return f"RCC_{self.bus}ENR bit {self.bit}"


class Peripheral:
    """Word registers that keep what is written. Subclasses add the behaviour."""

    name: str
    base: int
    size = 0x400
    default_size: int | None = None  # where the chip gives none, and its usual size for a block will not do
    gate: Gate | None = None
    irq: int | None = None
    reset_values: Mapping[int, int] = {}
    only_outputs: tuple[int, ...] = ()  # offsets at which a write without a clock is lost, and is no fault
    writes_act = True  # if not, a loop that keeps writing the same value counts as waiting

    def __init__(self, chip: Host, name: str = "", block: Block | None = None) -> None:
        """Those of the core have their name and place already; the others get them from the chip's description."""
        self.chip = chip
        if block:
            self.name, self.block, self.base, self.irq = name, block, block.base, block.irq
            self.size = block.size or self.default_size or chip.spec.block_size
            bus, _, bit = (block.gate or "").partition(":")
            self.gate = Gate(bus, int(bit)) if bus else None
        self.clocked = self.was_clocked = self.gate is None
        self.registers = dict(self.reset_values)

    def reset(self) -> None:
        self.registers = dict(self.reset_values)

    def read(self, offset: int) -> int:
        return self[offset]

    def peek(self, offset: int) -> int:
        """Roughly what a read would give, with none of its effects."""
        return self[offset]

    def write(self, offset: int, value: int) -> None:
        self.chip.activity += value != self[offset]
        self.registers[offset] = value

    def write_part(self, offset: int, size: int, value: int) -> None:
        """A byte or half-word: the rest of the register stays as it is."""
        shift = 8 * (offset & 3)
        lanes = (1 << 8 * size) - 1 << shift
        self.write(offset & ~3, self[offset & ~3] & ~lanes | value << shift & lanes)

    def on_raised(self, irq: int) -> None:
        """Told of each interrupt that `[sim] interrupts` raises, so that it can show the flags of a real one."""

    def check_clock(self) -> None:
        """Told of any change of clocks, voltage or wait states. Raises `Violation` if it cannot bear them."""

    def register_name(self, offset: int) -> str:
        address, svd = self.base + offset, self.chip.spec.svd
        name = register_names(svd).get(f"{address:#x}") if svd else None
        return f"{name or self.name} (register {address:#010x})"

    def __getitem__(self, offset: int) -> int:
        return self.registers.get(offset, 0)


class Source(Peripheral):
    """A peripheral that acts with time, or raises interrupts."""

    def update(self, now: int) -> int | None:
        """Catch up with cycle `now` and pend interrupts. Returns the cycle of the next event, if any."""
        raise NotImplementedError

    def reschedule(self) -> None:
        self.chip.request_service(self)
