"""The RAM that a run uses beyond its variables: its stacks, and its heap."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from dse.build.image import Image
from dse.build.lookup import entries_of
from dse.sim.calls import Followed
from dse.sim.chip import Chip
from dse.sim.core import R0_TO_R12
from dse.sim.lookahead import signed

_ALLOCATORS = ("_sbrk", "sbrk", "malloc")  # The first that exists; each takes a size and returns an address.
_TOP_SLACK_BYTES = 16  # between an array and the top of the stack that it is
_PAINT_MARGIN = 1024  # that a painter leaves below its own frame
_MAX_UNWRITTEN_BYTES = 4096  # inside one allocation


@dataclass(frozen=True)
class Usage:
    """Peaks, in bytes."""

    stack: int
    heap: int
    beyond_variables: int
    """The two together, less what lies in variables or in the other, as an RTOS's task stacks do."""
    collide: bool
    """A stack and the heap have each covered some of the same RAM, perhaps at different times."""
    stacks: tuple[range, ...] = ()
    heaps: tuple[range, ...] = ()
    """The addresses that they covered."""


class _Allocator(Followed):
    extent = range(0)

    def entered(self) -> None:
        self._size = max(signed(self.chip.core[R0_TO_R12[0]]), 0)

    def returned(self) -> None:
        start, known = self.chip.core[R0_TO_R12[0]], self.extent
        if self._size and start and self.chip.memory.is_ram(start):
            end = start + self._size
            self.extent = range(min(start, known.start), max(end, known.stop)) if known else range(start, end)


class UsageMeter:
    """Make it before the run."""

    def __init__(self, chip: Chip, image: Image) -> None:
        self._chip, self._variables = chip, image.ram_ranges
        entries = next(filter(None, (entries_of(image, name) for name in _ALLOCATORS)), [])
        self._allocator = _Allocator(chip, entries)
        self._at_start = chip.memory.snapshot()
        self._mains = entries_of(image, "main")
        for entry in self._mains:
            chip.watches.add(entry, self._on_main)

    def usage(self) -> Usage:
        stacks = merged(stack for stack in self._chip.timer.observer.stacks() if self._chip.memory.is_ram(stack.start))
        allocated = self._allocator.extent
        heap = [allocated, *self._written_outside([*self._variables, allocated, *map(self._painted, stacks)])]
        own_stacks = [stack for stack in stacks if stack.stop - 1 not in allocated]
        beyond = sum(_size([*parts, *self._variables]) - _size(self._variables) for parts in (own_stacks, heap))
        collide = _size([*own_stacks, allocated]) < _size(own_stacks) + len(allocated)
        return Usage(_size(stacks), _size(heap), beyond, collide, tuple(stacks), tuple(merged(heap)))

    def _on_main(self) -> None:
        """Start-up code may clear or paint all of RAM, which is no use of it."""
        self._at_start = self._chip.memory.snapshot()
        for entry in self._mains:
            self._chip.watches.remove(entry, self._on_main)

    def _painted(self, stack: range) -> range:
        """A stack with the pattern below it, by which firmware measures it."""
        memory = self._chip.memory
        if not (ram := next((ram for ram in memory.main_rams if ram.holds(stack.start)), None)):
            return stack
        margin = range(max(stack.start - _PAINT_MARGIN, ram.start), stack.start)
        highest = max((address for address, _, _ in memory.changed_words(self._at_start, margin)), default=None)
        if highest is None:
            return stack
        return range(ram.start + _pattern_start(memory.read(ram.start, highest + 4 - ram.start)), stack.stop)

    def _written_outside(self, known: Iterable[range]) -> list[range]:
        """What an allocator of the firmware's own has handed out, as far as it was used."""
        taken = merged(known)
        starts, stops = [0, *(part.stop for part in taken)], [*(part.start for part in taken), 1 << 32]
        written: list[range] = []
        for gap in map(range, starts, stops):
            for address, _, _ in self._chip.memory.changed_words(self._at_start, gap):
                joins = written and written[-1].start in gap and address - written[-1].stop <= _MAX_UNWRITTEN_BYTES
                written.append(range(written.pop().start if joins else address, address + 4))
        return written


def stack_overflow(chip: Chip, image: Image) -> str:
    """A sentence if a stack has left RAM, or has run into a variable other than the one that holds it."""
    for stack in (stack for stack in chip.timer.observer.stacks() if stack and chip.memory.is_ram(stack.stop - 1)):
        what = f"stack overflow: {len(stack):,} bytes from {stack.stop:#010x} down reach"
        if not chip.memory.is_ram(stack.start):
            return f"{what} below RAM"
        for symbol in image.variables:
            if symbol.size and stack.start < symbol.address + symbol.size < stack.stop - _TOP_SLACK_BYTES:
                return f"{what} into {symbol.name}"
    return ""


def _pattern_start(data: bytes) -> int:
    """The offset from which `data` only repeats its last word."""
    end, word = len(data), data[-4:]
    for words in (256, 16, 1):
        while data.endswith(word * words, 0, end):
            end -= 4 * words
    return end


def merged(parts: Iterable[range]) -> list[range]:
    """In order, with those that touch or overlap as one."""
    joined: list[range] = []
    for part in sorted(filter(None, parts), key=lambda part: part.start):
        if joined and part.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(part.stop, joined[-1].stop))
        else:
            joined.append(part)
    return joined


def _size(parts: Iterable[range]) -> int:
    return sum(map(len, merged(parts)))
