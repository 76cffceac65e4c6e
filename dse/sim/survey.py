"""Runs an image that has no space file yet, past what stops it, to see what it does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from dse.build.image import Image
from dse.build.lookup import entries_of
from dse.sim.board import Board
from dse.sim.calls import Call, TimedFunction
from dse.sim.chip import Chip
from dse.sim.firmware import NO_STAND_INS, Firmware, StandIns
from dse.sim.machine import Machine
from dse.sim.remedy import has_given_up, remedy
from dse.sim.session import Ending, run_to_end
from dse.sim.tcm import TcmState
from dse.sim.timing import DEFAULT_CONSTANTS, Constants
from dse.sim.triggers import GUESSED_HZ, leading_to, unpaced
from dse.space.chip import Chip as Description

SECONDS, INSTRUCTIONS = 5.0, 25_000_000
CALLS = 40
"""A survey of functions ends once each has returned this often."""
_OUTPUT_BYTES = 80_000


@dataclass(frozen=True)
class Survey:
    firmware: Firmware
    """As the run left it. Its `stand_ins` are those that it was found to need."""
    ending: Ending
    output: bytes
    channel: str
    calls: dict[str, list[int]]
    """The cycles of each call, for those of the functions that are in the image."""
    longest_gap: float
    """In simulated seconds, from reset or from one return to the next, of any one function."""
    work_start: int | None
    """The bytes of output before the first call, or with no function named, the first reading of the cycle counter."""
    entries: dict[str, list[float]]
    """The simulated second at which each of those calls began."""
    work_per_round: float
    """The instructions from one call to the next, of the function that is called least often."""
    triggers: Sequence[str] = ()
    """The handlers that lead to a function which was never called, if there are several to choose from."""

    @property
    def stand_ins(self) -> StandIns:
        return self.firmware.stand_ins

    @property
    def tcm(self) -> TcmState:
        chip = self.firmware.machine.chip
        return replace(chip.tcm.state, itcm_guard=chip.mpu.null_guard)

    @property
    def goes_on(self) -> bool:
        return self.ending is Ending.LIMIT

    @property
    def story(self) -> str:
        """How the run ended, to follow "it"."""
        machine = self.firmware.machine
        if fault := machine.fault:
            return f"ended in a fault ({fault.kind}: {fault.detail}) {self.firmware.place(fault.pc)}"
        if self.goes_on:
            return f"was still running after {machine.seconds:.3g} simulated seconds"
        return f"stopped after {machine.seconds:.3g} simulated seconds {self.firmware.place(machine.pc)}"


def survey(
    image: Image,
    functions: Sequence[str] = (),
    *,
    chip: Description,
    seconds: float = SECONDS,
    instructions: int | None = INSTRUCTIONS,
    constants: Constants = DEFAULT_CONSTANTS,
    record: bool = False,
    given: StandIns | None = None,
) -> Survey:
    """Delays are hurried, so cycle counts that the firmware prints around one come out a little high.

    Unless its stand-ins are `given`, it looks for those that it needs.
    """
    board = Board(baud=None, itm=True, chip=chip)

    def run(stand_ins: StandIns) -> Survey:
        firmware = Firmware(Machine(0, constants, record, board), image, stand_ins)
        firmware.machine.chip.marks.around_skips = record
        return _run(firmware, functions, seconds, instructions)

    def raising(last: Survey) -> Survey:
        """With the interrupts that lead to the functions, or that ran at a nominal rate."""
        names, several = list(unpaced(last.firmware)) if functions else [], list[str]()
        for function in () if last.firmware.machine.fault else (name for name, own in last.calls.items() if not own):
            leading = leading_to(last.firmware, function)
            (several if leading[1:] else names).extend(leading)
        more = StandIns(interrupts=dict.fromkeys(names, GUESSED_HZ))
        return replace(run(last.stand_ins | more) if more else last, triggers=several)

    if given is not None:
        return run(given)
    first = raising(run(NO_STAND_INS))
    if first.triggers or (all(first.calls.values()) if functions else not has_given_up(first.firmware)):
        return first
    # Looking for a remedy runs the firmware on, so even without one the run is made afresh.
    more = remedy(first.firmware)
    return raising(run(first.stand_ins | more)) if more else run(first.stand_ins)


def _run(firmware: Firmware, functions: Sequence[str], seconds: float, instructions: int | None) -> Survey:
    chip, output = firmware.machine.chip, bytearray()
    chip.delays.hurried = True
    log = _Log(chip, {name: entries for name in functions if (entries := entries_of(firmware.image, name))})

    def has_enough() -> bool:
        return all(len(own) == CALLS for own in log.returns.values()) if log.returns else len(output) > _OUTPUT_BYTES

    chip.marks.add()
    ending = run_to_end(firmware.machine, output.extend, seconds, instructions, patient=True, enough=has_enough)
    chip.marks.add()
    gaps = (b - a for own in log.returns.values() for a, b in pairwise([0.0, *(at for at, _ in own)]))
    calls = {name: [cycles for _, cycles in own] for name, own in log.returns.items()}
    channel = chip.output.likeliest
    work_start = None if log.printed_before_work is None else log.printed_before_work[channel]
    began = {name: [second for second, _ in own] for name, own in log.entries.items()}
    rounds = ((own[-1][1] - own[0][1]) / (len(own) - 1) for own in log.entries.values() if own[1:])
    timing = max(gaps, default=0), work_start, began, max(rounds, default=0)
    return Survey(firmware, ending, bytes(output), channel, calls, *timing)


class _Log:
    def __init__(self, chip: Chip, entries: Mapping[str, list[int]]) -> None:
        self._chip = chip
        self.returns: dict[str, list[tuple[float, int]]] = {name: [] for name in entries}  # when, and the cycles
        self.entries: dict[str, list[tuple[float, int]]] = {name: [] for name in entries}  # when, and the instructions
        self.printed_before_work: Counter[str] | None = None
        self._timed = {
            name: TimedFunction(chip, own, partial(self._entered, name), partial(self._returned, name))
            for name, own in entries.items()
        }
        chip.marks.on_reading = None if entries else self._begin_work

    def _begin_work(self) -> None:
        if self.printed_before_work is None:
            self.printed_before_work = self._chip.output.used.copy()

    def _entered(self, name: str) -> None:
        self._begin_work()
        self.entries[name].append((self._chip.rcc.seconds(), self._chip.timer.instructions))

    def _returned(self, name: str, call: Call) -> None:
        self.returns[name].append((self._chip.rcc.seconds(), call.cycles))
        if len(self.returns[name]) == CALLS:
            self._timed[name].stop()
