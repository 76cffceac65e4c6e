"""Runs a firmware under other timing and with other rubbish on its stack, to show what depends on those."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, replace
from typing import TypeVar

from dse.build.failure import CandidateFailure
from dse.build.image import Image
from dse.build.lookup import entries_of
from dse.sim.calls import Followed
from dse.sim.chip import Chip
from dse.sim.core import SP
from dse.sim.timing import Constants
from dse.space.space import Space
from dse.targets.calls import Counts
from dse.targets.sim_link import SimLink
from dse.targets.sim_run import start_simulated

Seen = TypeVar("Seen")

_FIRST_STALL_SECONDS = 0.025  # so that even a slow tick has moved on
_PATIENCE = 4


def slower(constants: Constants) -> Constants:
    """Every small penalty one cycle longer."""
    return replace(constants, **{name: value + 1 for name, value in asdict(constants).items() if 0 < value < 16})


def run_disturbed(
    space: Space, image: Image, constants: Constants, attempt: Callable[[SimLink], Seen], counts: Counts | None = None
) -> Seen | None:
    """`attempt` runs the link. Firmware that gives up when it is late gets another chance, with milder timing."""
    patient = space.run.model_copy(update={"timeout": space.run.timeout * _PATIENCE})
    for stalls in (True, False):
        link = start_simulated(space.model_copy(update={"run": patient}), image, slower(constants), counts=counts)
        chip, brake = link.machine.chip, _Brake(link.machine.chip, stalls)
        if space.run.printed:
            chip.marks.on_reading = brake.apply
        for function in dict.fromkeys(space.run.functions.values()):
            _Scribbler(chip, entries_of(image, function), brake)
        with suppress(CandidateFailure):
            return attempt(link)
    return None


class _Brake:
    """Makes the work take about twice its time."""

    def __init__(self, chip: Chip, is_on: bool) -> None:
        self._chip, self._is_on = chip, is_on
        self._instructions: int | None = None

    def apply(self) -> None:
        timer, first = self._chip.timer, round(_FIRST_STALL_SECONDS * self._chip.rcc.clocks.core)
        if self._is_on:
            timer.stall(first if self._instructions is None else timer.instructions - self._instructions)
        self._instructions = timer.instructions


class _Scribbler(Followed):
    def __init__(self, chip: Chip, entries: Collection[int], brake: _Brake) -> None:
        super().__init__(chip, entries)
        self._brake = brake

    def entered(self) -> None:
        memory, sp = self.chip.memory, self.chip.core[SP]
        lows = [stack.start for stack in self.chip.timer.observer.stacks() if stack.start < sp <= stack.stop]
        if lows and memory.is_ram(max(lows), size := sp - max(lows)):
            memory.write(sp - size, b"\xa7" * size)
        self._brake.apply()

    def returned(self) -> None:
        pass
