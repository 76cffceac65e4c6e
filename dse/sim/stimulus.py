"""What the world outside does to a firmware: interrupts at a rate, and recorded data in its variables."""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count

from dse.build.failure import CandidateFailure, Status
from dse.build.image import Image, Symbol
from dse.build.lookup import entries_of, near_miss, require_variables
from dse.sim.calls import Observed
from dse.sim.chip import Chip
from dse.sim.fault import Violation
from dse.sim.peripherals.nvic import FIRST_IRQ

_BY_NUMBER = re.compile(r"IRQ(\d+)")
_SWEEP, _SWEEPS_APART = 101, 6
"""A source outside has a clock of its own. So each interrupt slides through one period in about so many, and back."""


@dataclass
class _Line:
    name: str
    hz: float
    entries: Collection[int]
    sweep: int
    irq: int | None = None
    """Known once the firmware has enabled it."""
    due: float = 0
    raised: int = 0
    served: int = 0

    @property
    def stretch(self) -> float:
        return 1 + (-1 if self.raised // self.sweep % 2 else 1) / self.sweep


class Stimulus:
    """Raises `CandidateFailure` if the image lacks a handler or a variable."""

    entries: Collection[int] = ()

    def __init__(
        self,
        chip: Chip,
        image: Image,
        interrupts: Mapping[str, float],
        inputs: Mapping[str, bytes],
        timed: Collection[str],
    ) -> None:
        self._chip, self._depth = chip, 0
        self._lines = [
            _Line(name, hz, _handler(image, name), _SWEEP + _SWEEPS_APART * number)
            for number, (name, hz) in enumerate(interrupts.items())
        ]
        self._feeds = [(each, data) for name, data in inputs.items() for each in _variables(chip, image, name)]
        self._refills = [
            Observed(chip, entries_of(image, name), partial(self._on_call, count())) for name in timed if self._feeds
        ]
        chip.watches.followed.append(self)
        self.reset()

    def remove(self) -> None:
        for refill in self._refills:
            refill.reset()
            refill.stop()
        self._lines = []
        self._chip.watches.followed.remove(self)

    def reset(self) -> None:
        self._depth = 0
        for line in self._lines:
            line.irq = None
            self._chip.request_service(self)

    def update(self, now: int) -> int | None:
        chip = self._chip
        for line in self._lines:
            period = max(line.stretch * chip.rcc.clocks.core / line.hz, 1)
            if line.irq is None and (irq := self._enabled_irq(line)) is not None:
                line.irq, line.due = irq, now + period
                chip.nvic.paced.add(irq)
            if line.irq is not None and now >= line.due:
                line.due += period * (1 + (now - line.due) // period)
                line.raised += 1
                for device in chip.peripherals:
                    device.on_raised(line.irq)
                chip.nvic.pend(FIRST_IRQ + line.irq)
        return min((math.ceil(line.due) for line in self._lines if line.irq is not None), default=None)

    def context_changed(self) -> None:
        active = self._chip.nvic.active
        is_entry, self._depth = len(active) > self._depth, len(active)
        for line in self._lines if is_entry else ():
            if line.irq == active[-1] - FIRST_IRQ:
                self._refill(line.served)
                line.served += 1

    def _on_call(self, numbers: Iterator[int]) -> None:
        nvic = self._chip.nvic
        if not nvic.active or nvic.active[-1] - FIRST_IRQ not in nvic.paced:  # Else its interrupt has just done it.
            self._refill(next(numbers))

    def _refill(self, number: int) -> None:
        """Each handler and function counts for itself, so that what it reads does not depend on the others' pace."""
        for variable, data in self._feeds:
            start = number * variable.size % len(data)
            piece = data[start : start + variable.size]
            rounds, rest = divmod(variable.size - len(piece), len(data))
            self._chip.memory.write(variable.address, piece + data * rounds + data[:rest])

    def _enabled_irq(self, line: _Line) -> int | None:
        handlers = self._chip.nvic.enabled_handlers()
        if number := _BY_NUMBER.fullmatch(line.name):
            return int(number[1]) if int(number[1]) in handlers else None
        found = [irq for irq, address in handlers.items() if address in line.entries]
        if found[1:]:
            choices = " or ".join(f"IRQ{irq}" for irq in found)
            raise Violation(
                "stimulus", f"sim.interrupts: {line.name} serves several interrupts; name one, as {choices}"
            )
        return found[0] if found else None


def _handler(image: Image, name: str) -> list[int]:
    if not (entries := entries_of(image, name)) and not _BY_NUMBER.fullmatch(name):
        detail = f"sim.interrupts: {name} is not a function in the image{near_miss(name, image.functions)}"
        raise CandidateFailure(Status.BAD_OUTPUT, detail)
    return entries


def _variables(chip: Chip, image: Image, name: str) -> list[Symbol]:
    try:
        variables = require_variables(image, name)
    except CandidateFailure as failure:
        raise CandidateFailure(failure.status, f"sim.inputs: {failure.detail}") from None
    if not all(chip.memory.is_ram(each.address, each.size) for each in variables):
        detail = f"sim.inputs: {name} is a constant in this build; if only hardware writes it, make it volatile"
        raise CandidateFailure(Status.BAD_OUTPUT, detail)
    return variables
