"""Following a function from its entry to its return, and standing in for one, without touching its code."""

import struct
from collections.abc import Callable, Collection
from typing import NamedTuple

from dse.sim.chip import Chip
from dse.sim.core import EXC_RETURN, LR, PC, R0_TO_R12, S0_TO_S31, SP
from dse.space.currents import STATES

_R0, _R1 = R0_TO_R12[:2]
_WORD = 0xFFFF_FFFF
_IDLE = STATES.index("idle")


class Followed:
    """Calls `entered` and `returned` for each outermost call of the code at any of `entries`."""

    def __init__(self, chip: Chip, entries: Collection[int]) -> None:
        self.chip, self.entries = chip, entries
        self.in_call = self._looking = False
        self.overlapped = False  # another context has called it during a call
        self._return_address = self._sp = self._depth = 0
        chip.watches.followed.append(self)
        self._await_entry()

    def entered(self) -> None:
        raise NotImplementedError

    def returned(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        """Follow no further call. Not for use during one."""
        for entry in self.entries:
            self.chip.watches.remove(entry, self._on_entry)
        self.entries = ()

    def reset(self) -> None:
        if self.in_call:
            self._end_call()

    def context_changed(self) -> None:
        if self.in_call and self._is_handler and len(self.chip.nvic.active) < self._depth:
            self._end_call()
            self.returned()
        elif self.in_call and not self.overlapped:
            self._look_for_overlap(True)

    @property
    def _is_handler(self) -> bool:
        return self._return_address >= EXC_RETURN & ~1

    def _await_entry(self) -> None:
        for entry in self.entries:
            self.chip.watches.add(entry, self._on_entry, first=True)

    def _on_entry(self) -> None:
        chip = self.chip
        for entry in self.entries:
            chip.watches.remove(entry, self._on_entry)
        lr, self._sp = chip.core.values((LR, SP))
        self._return_address, self._depth, self.in_call = lr & ~1, len(chip.nvic.active), True
        if not self._is_handler:
            chip.watches.add(self._return_address, self._on_return_address, first=True)
        self.entered()

    def _look_for_overlap(self, looking: bool) -> None:
        """Only after a change of context, since a loop may start at the entry and pause in each turn."""
        if looking != self._looking:
            self._looking, watches = looking, self.chip.watches
            for entry in self.entries:
                (watches.add if looking else watches.remove)(entry, self._on_further_entry)

    def _on_further_entry(self) -> None:
        chip, sp = self.chip, self.chip.core[SP]
        same_stack = any(stack.start <= sp <= self._sp <= stack.stop for stack in chip.timer.observer.stacks())
        self.overlapped = len(chip.nvic.active) != self._depth or not (same_stack or sp == self._sp)
        self._look_for_overlap(False)

    def _on_return_address(self) -> None:
        if self.chip.core[SP] == self._sp:
            self._end_call()
            self.returned()
        else:  # A recursive call has returned here, or another task's.
            self.chip.timer.observer.pass_once(self._return_address)

    def _end_call(self) -> None:
        self._look_for_overlap(False)
        if not self._is_handler:
            self.chip.watches.remove(self._return_address, self._on_return_address)
        self.in_call = False
        self._await_entry()


class Observed(Followed):
    """Tells of each entry and return."""

    def __init__(
        self,
        chip: Chip,
        entries: Collection[int],
        on_entry: Callable[[], None],
        on_return: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(chip, entries)
        self._tell_entry, self._tell_return = on_entry, on_return

    def entered(self) -> None:
        self._tell_entry()

    def returned(self) -> None:
        self._tell_return()


class Call(NamedTuple):
    cycles: int
    """From the entry to the return."""
    own: int
    response: int | None
    """In a handler: from the raising of its interrupt to the return."""
    ends: tuple[int, int]
    away: tuple[tuple[int, int], ...]
    raised: int | None
    """The marks at its ends, around each part that is not its own, and at the raising."""


class TimedFunction(Followed):
    """Each call goes to `on_return`. The cycles of one that `claims` them are not also those of its callers."""

    def __init__(
        self,
        chip: Chip,
        entries: Collection[int],
        on_entry: Callable[[], None],
        on_return: Callable[[Call], None],
        *,
        claims: bool = False,
    ) -> None:
        super().__init__(chip, entries)
        self._tell_entry, self._tell_return, self._claims = on_entry, on_return, claims
        self.calls: list[Call | None] = []  # None if a reset has followed it
        self.called_by_handler = self.cut_by_reset = False
        self.seconds: list[float] = []  # at each entry

    def entered(self) -> None:
        chip = self.chip
        self._call = _OpenCall(chip, claims=self._claims)
        chip.timer.spans.on_start(self._call.first_mark)
        self.seconds.append(chip.rcc.seconds())
        chip.delays.timed_calls += 1
        self.called_by_handler |= bool(chip.nvic.active)
        self._tell_entry()
        chip.end_slice()

    def returned(self) -> None:
        chip = self.chip
        self.calls.append(call := self._call.close())
        chip.timer.spans.on_end(*call.ends)
        chip.delays.timed_calls -= 1
        self._tell_return(call)
        chip.end_slice()

    def reset(self) -> None:
        if self.in_call:
            self.chip.delays.timed_calls -= 1
            self.chip.watches.open_calls.remove(self._call)
            self.cut_by_reset = True
        self.calls = [None] * len(self.calls)
        super().reset()


class _OpenCall:
    """Tells a call's own cycles from those of sleep, handlers, other tasks, and timed functions that claim theirs."""

    def __init__(self, chip: Chip, *, claims: bool) -> None:
        self._chip, nvic, open_calls = chip, chip.nvic, chip.watches.open_calls
        self.first_mark, self._began, self._depth = chip.marks.add(), chip.timer.cycles(), len(nvic.active)
        self._request = nvic.serving[-1] if nvic.active else None
        nvic.timed.update(nvic.active[-1:])
        self._left_at: int | None = None  # the stack pointer, by which its task is known when it comes back
        self._pauses, self._lost, self._awake_at_entry = 0, 0, self._awake()
        self._away: list[tuple[int, int]] = []
        running = (each for each in open_calls if isinstance(each, _OpenCall) and each._left_at is None)
        self._callers = list(running) if claims else []
        for caller in self._callers:
            caller._pause()
        open_calls.append(self)

    def interrupted(self) -> None:
        if self._left_at is None:
            self._left_at = self._chip.core[SP]
            self._pause()

    def resumed(self) -> None:
        if len(self._chip.nvic.active) == self._depth and self._chip.core[SP] == self._left_at:
            self._left_at = None
            self._go_on()

    def close(self) -> Call:
        chip, request = self._chip, self._request
        chip.watches.open_calls.remove(self)
        while self._pauses:  # After a tail call, the callee ends at the same instant.
            self._go_on()
        ends, now = (self.first_mark, chip.marks.add()), chip.timer.cycles()
        for caller in (each for each in self._callers if each._pauses):
            caller._go_on()
        cycles, response = now - self._began, now - request.cycle if request else None
        own = self._awake() - self._awake_at_entry - self._lost
        return Call(cycles, own, response, ends, tuple(self._away), request.mark if request else None)

    def _pause(self) -> None:
        if not self._pauses:
            self._paused = self._chip.marks.add(), self._awake()
        self._pauses += 1

    def _go_on(self) -> None:
        self._pauses -= 1
        if not self._pauses:
            mark, cycle = self._paused
            self._away.append((mark, self._chip.marks.add()))
            self._lost += self._awake() - cycle

    def _awake(self) -> int:
        """The cycles since the reset in which the core did not sleep."""
        return self._chip.timer.cycles() - self._chip.timer.spans.total[_IDLE]


def stub(chip: Chip, name: str, entry: int, value: int) -> None:
    """Make the function at `entry` return `value` at once."""

    as_float = int.from_bytes(struct.pack("<f", value), "little")

    def return_at_once() -> None:
        core = chip.core
        chip.marks.note_assumption(f"calls the stub of {name}")
        # The high word serves a 64-bit result, and s0 a float.
        core.assign((_R0, _R1, *S0_TO_S31[:2]), (value & _WORD, value >> 32 & _WORD, as_float, 0))
        chip.timer.stall(1)  # A loop of nothing but stubs must still take time.
        if (lr := core[LR]) >= EXC_RETURN:
            core[PC] = lr
            chip.nvic.exception_return()
        else:
            core[PC] = lr | 1

    chip.watches.add(entry, return_at_once)
    chip.watches.stubs.append((entry, return_at_once))
