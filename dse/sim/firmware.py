"""An image on the simulated chip, with all that its symbols allow: stubs, RTT, and names for where it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from unicorn import UC_HOOK_MEM_WRITE

from dse.build.demangle import demangled
from dse.build.image import Image
from dse.build.lookup import entries_of, is_error_handler, near_miss
from dse.channels import rtt
from dse.errors import InputError
from dse.notes import Note
from dse.sim.calls import stub
from dse.sim.chip import Chip
from dse.sim.history import History
from dse.sim.hooks import hook_accesses
from dse.sim.machine import Machine
from dse.sim.peripherals.peripheral import Source
from dse.sim.stimulus import Stimulus
from dse.space.recordings import read_recording
from dse.space.sim import Sim
from dse.space.space import Space

_SHOWN_CALLERS = 8
_WORD = 0xFFFF_FFFF


@dataclass(frozen=True)
class StandIns:
    """What takes the place of hardware that is not modelled: the `[sim]` table of a space."""

    stubs: Mapping[str, int] = field(default_factory=dict)
    registers: Mapping[int, int] = field(default_factory=dict)
    interrupts: Mapping[str, float] = field(default_factory=dict)
    inputs: Mapping[str, bytes] = field(default_factory=dict)
    timed: tuple[str, ...] = ()
    """The functions before whose calls the inputs are refilled."""

    @classmethod
    def of(cls, table: Sim) -> "StandIns":
        return cls(table.stubs, {int(at, 16): value for at, value in table.registers.items()}, table.interrupts)

    @classmethod
    def of_space(cls, space: Space) -> "StandIns":
        inputs = {name: read_recording(space.folder / own.file, own.samples) for name, own in space.sim.inputs.items()}
        return replace(cls.of(space.sim), inputs=inputs, timed=tuple(dict.fromkeys(space.run.functions.values())))

    def __or__(self, other: "StandIns") -> "StandIns":
        stubs, registers = {**self.stubs, **other.stubs}, {**self.registers, **other.registers}
        return replace(self, stubs=stubs, registers=registers, interrupts={**self.interrupts, **other.interrupts})

    def __bool__(self) -> bool:
        return bool(self.stubs or self.registers or self.interrupts)

    def options(self) -> str:
        """As `dse simulate` takes them."""
        stubs = (f"--stub {name}={value}" for name, value in self.stubs.items())
        return " ".join([*stubs, *(f"--register {at:#010x}={value:#x}" for at, value in self.registers.items())])

    def lines(self) -> list[str]:
        """As a space file has them."""
        stubs, interrupts = (
            [f"{name if name.isidentifier() else f'{name!r}'} = {value:.12g}" for name, value in table.items()]
            for table in (self.stubs, self.interrupts)
        )
        registers = [f'"{address:#010x}" = {value:#x}' for address, value in self.registers.items()]
        tables = {"stubs": stubs, "registers": registers, "interrupts": interrupts}
        return [f"{key} = {{ {', '.join(entries)} }}" for key, entries in tables.items() if entries]


NO_STAND_INS = StandIns()


def fit(chip: Chip, image: Image, stand_ins: StandIns) -> None:
    """Put the stand-ins in place for this image, instead of any earlier ones."""
    chip.watches.remove_stubs()
    chip.waits.forget({function.address for function in image.functions if is_error_handler(function.name)})
    for name, value in stand_ins.stubs.items():
        for entry in (entries := entries_of(image, name)):
            stub(chip, name, entry, value)
        if not entries:
            chip.note(Note("sim.stub_missing", name, hint=near_miss(name, image.functions)))
    for address, value in stand_ins.registers.items():
        if chip.memory.signature and chip.memory.signature.holds(address, 4):
            chip.memory.write(address, (value & _WORD).to_bytes(4, "little"))
        elif region := chip.memory.region_at(address):
            raise InputError(f"sim.registers: {address:#010x} is in {region.name}, so it is not a register")
        else:
            chip.bus.pin(address, value & _WORD)
    for earlier in [each for each in chip.watches.followed if isinstance(each, Stimulus)]:
        earlier.remove()
    if stand_ins.interrupts or stand_ins.inputs:
        Stimulus(chip, image, stand_ins.interrupts, stand_ins.inputs, stand_ins.timed)


class _RttTap(Source):
    """Empties the buffer after each write, as the fastest of debuggers would, so that nothing is dropped."""

    name = "RTT"

    def __init__(self, chip: Chip, block: int) -> None:
        super().__init__(chip)
        self._output = chip.output
        self._reader = rtt.RttReader(chip.memory, block)
        index = self._reader.write_index
        hook_accesses(chip.uc, UC_HOOK_MEM_WRITE, self._on_write, range(index, index + 4))
        chip.uc.ctl_flush_tb()
        self.update(0)

    def _on_write(self, *_: Any) -> None:
        self.reschedule()

    def update(self, now: int) -> None:
        if data := self._reader.read():
            self._output.put("rtt", data)
            self.chip.activity += 1


class Firmware:
    def __init__(self, machine: Machine, image: Image, stand_ins: StandIns = NO_STAND_INS) -> None:
        """Program the image and reset the chip."""
        self.machine, self.image, self.stand_ins = machine, image, stand_ins
        machine.load_elf(image.elf)
        fit(machine.chip, image, stand_ins)
        self._rtt: _RttTap | None = None
        for symbol in image.variables:
            if symbol.base_name == rtt.SYMBOL and not self._rtt:
                self._rtt = _RttTap(machine.chip, symbol.address)

    def again(self, more: StandIns) -> "Firmware":
        """The same image on a fresh chip, with further stand-ins."""
        machine = Machine(self.machine.seed, self.machine.timer.constants, board=self.machine.chip.board)
        machine.chip.delays.hurried = self.machine.chip.delays.hurried
        return Firmware(machine, self.image, self.stand_ins | more)

    def find_rtt(self) -> bool:
        """Look for a control block under another name than the usual. True once there is one."""
        if not self._rtt:
            memory = self.machine.chip.memory
            large = (symbol.address for symbol in self.image.variables if symbol.size >= rtt.MIN_BLOCK_BYTES)
            if (block := rtt.find_block(memory, filter(memory.is_ram, large))) is not None:
                self._rtt = _RttTap(self.machine.chip, block)
        return self._rtt is not None

    @cached_property
    def history(self) -> History:
        return History(self.machine.chip, self.image)

    def place(self, pc: int, *, with_address: bool = False) -> str:
        """Such as `in Error_Handler, called from usb_init < main`."""
        symbols = [frame.function.name for frame in self.history.chain(pc)]
        if not symbols:
            return f"at {pc:#010x}"
        readable = demangled(symbols)
        here, *callers = (readable[symbol] for symbol in symbols)
        if len(callers) > _SHOWN_CALLERS:
            callers[_SHOWN_CALLERS // 2 : -_SHOWN_CALLERS // 2] = ["..."]
        address = f" ({pc:#010x})" if with_address else ""
        return f"in {here}{address}" + (f", called from {' < '.join(callers)}" if callers else "")
