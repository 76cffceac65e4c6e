"""Notes a run's `Behaviour` as it goes."""

import zlib
from collections import Counter
from collections.abc import Collection
from functools import cache, partial
from typing import NamedTuple

from dse.build.image import Image
from dse.build.lookup import entries_of
from dse.sim.calls import Followed
from dse.sim.chip import Chip
from dse.sim.core import LR, R0_TO_R12, S0_TO_S31
from dse.sim.peripherals.catalog import INWARD
from dse.sim.peripherals.peripheral import Peripheral
from dse.space.compared import Compared
from dse.space.space import matches
from dse.space.tables import Run
from dse.targets.answers.addresses import Addresses
from dse.targets.answers.behaviour import Behaviour, Subject, Wait, Write
from dse.targets.answers.code import RESULT_REGISTERS, Code, DelayLoop
from dse.targets.answers.writers import Writers
from dse.targets.compare import located

_RESULT_REGISTERS = (*R0_TO_R12[:2], *S0_TO_S31[:4])
_CORE_SPACE = 0xE000_0000
_MAX_NOP_STRETCH = 512  # bytes between two stores
_MAX_LOOPS = 400  # The simulator has room for some 1,000 watches.


def watch_behaviour(run: Run, chip: Chip, image: Image, *, thorough: bool) -> Behaviour:
    """Call it before the run, which fills in what it returns. Only a run that others must match need be `thorough`:
    that finds its waits, and leaves out addresses.
    """
    behaviour = Behaviour()
    if run.protocol == "framed":  # Its harness checks every answer itself.
        return behaviour
    insight = _Insight(Code(image), Addresses(image, chip.memory)) if thorough else None
    _Writes(behaviour, run, chip, insight)
    for function in dict.fromkeys(run.functions.values()) if run.compare else ():
        _Calls(behaviour, run, chip, image, function, insight)
    functions = {name: entries_of(image, name) for name in run.functions.values()}
    if thorough and len(functions) > 1 and (variables := located(run.compare, image, strict=False)):
        Writers(behaviour, chip, variables, functions)
    return behaviour


def watch_waits(run: Run, chip: Chip, image: Image) -> Behaviour:
    """As `watch_behaviour`, for a run that is compared with none."""
    behaviour = Behaviour()
    if run.protocol != "framed":
        _Writes(behaviour, run, chip, _Insight(Code(image), Addresses(image, chip.memory)))
    return behaviour


class _Insight(NamedTuple):
    code: Code
    addresses: Addresses


class _Calls(Followed):
    def __init__(
        self, behaviour: Behaviour, run: Run, chip: Chip, image: Image, function: str, insight: _Insight | None
    ) -> None:
        super().__init__(chip, entries_of(image, function))
        self._behaviour, self._function, self._insight = behaviour, function, insight
        self._variables = located(run.compare, image, strict=False)
        self._has_result = any(each.is_result and each.name == function for each in map(Compared.parse, run.compare))
        self._used_at = cache(insight.code.used_results) if insight else lambda _: set[str]()
        self._arguments: list[int] = []

    def entered(self) -> None:
        # As at the end of a run, the caller has had its chance to store what the last call gave.
        for name, parts in self._variables.items() if self._arguments and not self._behaviour.is_full else ():
            data = [(self.chip.memory.read(part.start, len(part)), part.start) for part in parts]
            is_open = self._insight and any(self._insight.addresses.offsets_in(*each) for each in data)
            value = None if is_open else zlib.crc32(b"".join(contents for contents, _ in data))
            self._behaviour.add(Subject("variable", name, self._function), value)
        self._arguments, self._caller = self.chip.core.values(_RESULT_REGISTERS), self.chip.core[LR] & ~1

    def returned(self) -> None:
        if not self._has_result or self._behaviour.is_full:
            return
        values = self.chip.core.values(_RESULT_REGISTERS)
        for register, before, value in zip(RESULT_REGISTERS, self._arguments, values, strict=True):
            is_open = self._insight and value in self._insight.addresses
            self._behaviour.add(Subject("result", self._function, register), None if is_open else value)
            # A caller may keep values of its own in registers that it knows the function leaves alone.
            if value != before and register in self._used_at(self._caller):
                self._behaviour.results[self._function].add(register)


class _Latest(NamedTuple):
    write: Write
    pc: int
    cycle: int
    interruptions: int


class _Writes:
    entries: Collection[int] = ()

    def __init__(self, behaviour: Behaviour, run: Run, chip: Chip, insight: _Insight | None) -> None:
        self._behaviour, self._run, self._chip, self._insight = behaviour, run, chip, insight
        self._subjects: dict[tuple[int, int], tuple[Subject, Subject] | None] = {}
        self._latest: dict[int, _Latest] = {}  # by exception, as is the next
        self._waited: dict[int, Counter[str]] = {}
        self._running: tuple[DelayLoop, int, int] | None = None  # with its exception and first cycle
        chip.bus.on_write = self._on_write
        chip.watches.followed.append(self)
        loops = insight.code.delay_loops() if insight else ()
        by_head = {loop.head: loop for loop in loops if not matches(loop.function, run.may_differ)}
        self._starts = {head: partial(self._start_wait, loop) for head, loop in list(by_head.items())[:_MAX_LOOPS]}
        for head, start in self._starts.items():
            chip.watches.add(head, start)
        self._nops_in = cache(insight.code.function_with_nops) if insight else lambda *_: None

    def context_changed(self) -> None:
        """The time that handlers and other tasks take is no part of a wait."""
        self._end_wait()

    def reset(self) -> None:
        self._end_wait()
        self._latest.clear()

    @property
    def _exception(self) -> int:
        return self._chip.nvic.active[-1] if self._chip.nvic.active else 0

    def _start_wait(self, loop: DelayLoop) -> None:
        self._end_wait()
        self._behaviour.loops_run.add(loop.head)
        self._running = loop, self._exception, self._chip.timer.cycles()
        self._chip.watches.remove(loop.head, self._starts[loop.head])
        self._chip.watches.add(loop.exit, self._end_wait, first=True)

    def _end_wait(self, *, counts: bool = True) -> None:
        if self._running:
            (loop, exception, began), self._running = self._running, None
            if counts:
                self._waited.setdefault(exception, Counter())[loop.function] += self._chip.timer.cycles() - began
            self._chip.watches.remove(loop.exit, self._end_wait)
            self._chip.watches.add(loop.head, self._starts[loop.head])

    def _on_write(self, device: Peripheral, address: int, value: int) -> None:
        behaviour, chip, key = self._behaviour, self._chip, (address, self._exception)
        if key not in self._subjects:
            self._subjects[key] = self._subjects_of(device, *key)
        if not (subjects := self._subjects[key]) or behaviour.is_full or self._is_log(device):
            return
        register, order = subjects
        self._end_wait(counts=False)  # A loop that writes is no delay.
        now = _Latest(
            Write(register, len(behaviour.times[register])), chip.timer.pc, chip.timer.cycles(), chip.nvic.entries
        )
        behaviour.add(register, None if self._insight and value in self._insight.addresses else value)
        behaviour.add(order, address)
        behaviour.times[register].append(now.cycle)
        waited, latest = self._waited.pop(register.exception, None), self._latest.get(register.exception)
        self._latest[register.exception] = now
        if latest and (wait := self._wait(latest, now, waited)):
            behaviour.waits[latest.write, now.write] = wait

    def _wait(self, before: _Latest, now: _Latest, waited: Counter[str] | None) -> Wait | None:
        if waited:
            return Wait(waited.total(), waited.most_common(1)[0][0])
        is_straight = 0 < now.pc - before.pc < _MAX_NOP_STRETCH and now.interruptions == before.interruptions
        if is_straight and (function := self._nops_in(before.pc, now.pc)):
            return None if matches(function, self._run.may_differ) else Wait(now.cycle - before.cycle, function)
        return None

    def _subjects_of(self, device: Peripheral, address: int, exception: int) -> tuple[Subject, Subject] | None:
        if address >= _CORE_SPACE or isinstance(device, INWARD) or matches(device.name, self._run.may_differ):
            return None
        register = device.register_name(address - device.base)
        return Subject("register", device.name, register, exception), Subject("order", device.name, "", exception)

    def _is_log(self, device: Peripheral) -> bool:
        """What the host's port carries may tell of the build or its speed, and `expect` is there to check that."""
        chip = self._chip
        return (
            device in chip.usarts
            and chip.line.port in (None, device.name)
            and (self._run.needs_output or not chip.delays.timed_calls)
        )
