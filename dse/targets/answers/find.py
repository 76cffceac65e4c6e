"""Finds what a space should compare: what its functions return and write, less what depends on time or addresses."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import NDArray

from dse.build.demangle import demangled
from dse.build.failure import CandidateFailure
from dse.build.image import Image, Symbol
from dse.build.lookup import ObjectIndex, entries_of, require_variables
from dse.sim.calls import Observed
from dse.sim.chip import Chip
from dse.sim.core import R0_TO_R12
from dse.sim.timing import DEFAULT_CONSTANTS
from dse.space.compared import Compared
from dse.space.space import Space
from dse.targets.answers.addresses import Addresses
from dse.targets.answers.behaviour import Behaviour, Subject
from dse.targets.answers.disturb import run_disturbed
from dse.targets.answers.reference import first_difference, reference_of
from dse.targets.answers.watch import watch_behaviour
from dse.targets.calls import Counts
from dse.targets.run import listen
from dse.targets.sim_link import SimLink
from dse.targets.sim_run import start_simulated

Mask = NDArray[np.bool_]

_MAX_PARTS = 4  # of one variable
_MAX_WATCHED_CALLS = 200
_REGISTER_BYTES = 8  # A compiler may keep a static variable of this size in registers alone.
_STACK_MARGIN = 256  # An RTOS lays a task's first frame above where it starts, and saves its registers below.
_MADE_BY_COMPILER = re.compile(r"[.$]|_MergedGlobals|__dse_|__gcov|_ZGV")


@dataclass(frozen=True)
class Answers:
    compare: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """What depends on time or on addresses throughout."""


def find_answers(space: Space, image: Image) -> Answers:
    """Raises `CandidateFailure` if the firmware does not run as the space says."""
    functions = list(dict.fromkeys(space.run.functions.values()))
    run = space.run.model_copy(update={"compare": tuple(f"{function}()" for function in functions)})
    space = space.model_copy(update={"run": run})

    def observe(link: SimLink) -> _Seen:
        chip = link.machine.chip
        seen = _Seen(chip, image, watch_behaviour(run, chip, image, thorough=True))
        for function in functions:
            Observed(
                chip, entries_of(image, function), partial(seen.entered, function), partial(seen.returned, function)
            )
        listen(run, link)
        seen.finish(is_racing=link.calls.ends_in_a_race)
        return seen

    usual = observe(link := start_simulated(space, image))
    if (disturbed := run_disturbed(space, image, DEFAULT_CONSTANTS, observe, link.calls.for_others)) is None:
        return Answers(left_out=[f"{function}()" for function in functions])
    results = {f"{name}()": _is_stable(name, usual.behaviour, disturbed.behaviour) for name in usual.behaviour.results}
    answers = Answers([name for name in results if results[name]], [name for name in results if not results[name]])
    _add_variables(answers, image, usual, disturbed, usual.written_in_calls)
    if usual.has_foreign_buffer or not answers.compare:  # Its answer shows only in what the caller makes of it.
        answers = Answers([name for name in results if results[name]], answers.left_out)
        _add_variables(answers, image, usual, disturbed, usual.written)
    return _without_shared(space, image, answers, link.calls.for_others) if link.calls.ends_in_a_race else answers


def _without_shared(space: Space, image: Image, answers: Answers, counts: Counts) -> Answers:
    """Where functions preempt each other, only a variable that one of them has to itself can be compared."""
    run = space.run.model_copy(update={"compare": tuple(answers.compare)})
    fit = reference_of(space.model_copy(update={"run": run}), image, counts=counts).in_flux
    shared = [text for text in answers.compare if text not in fit and not Compared.parse(text).is_result]
    left_out = dict.fromkeys([*answers.left_out, *(Compared.parse(text).name for text in shared)])
    return Answers([text for text in answers.compare if text not in shared], list(left_out))


def _is_stable(function: str, usual: Behaviour, disturbed: Behaviour) -> bool:
    subjects = [Subject("result", function, register) for register in usual.results[function]]
    has_values = any(value is not None for subject in subjects for value in usual.series[subject])
    return has_values and all(first_difference(usual.series[s], disturbed.series[s]) is None for s in subjects)


class _Seen:
    """The bytes of all variables, end to end, and what became of each."""

    entries: Collection[int] = ()

    def __init__(self, chip: Chip, image: Image, behaviour: Behaviour) -> None:
        self._chip, self._image, self.behaviour = chip, image, behaviour
        self._index = ObjectIndex(image)
        self._areas = [area for area in image.ram_ranges if chip.memory.is_ram(area.start, len(area))]
        self._at_power_up = self._latest = self.last = self._read()
        self.written, self.written_in_calls, self.unfit = np.zeros((3, len(self.last)), np.bool_)
        self.has_foreign_buffer = False
        """An argument pointed at RAM that is no variable, as on the stack or the heap."""
        self._calls, self._open = Counter[str](), 0
        self.before_calls: defaultdict[str, list[NDArray[np.uint8]]] = defaultdict(list)
        """Before each function's 2nd, 4th, 8th call and so on. Empty unless the run ends at no fixed call of each."""
        self._before_handler: NDArray[np.uint8] | None = None
        self._handlers = 0
        chip.watches.followed.append(self)

    def context_changed(self) -> None:
        """What a handler writes that holds no timed call, such as a count of ticks, is no answer."""
        nvic, before = self._chip.nvic, self._before_handler
        is_other = bool(self._calls and nvic.active and nvic.active[-1] not in nvic.timed)
        self._handlers += is_other
        self._before_handler = self._read() if is_other and self._handlers <= _MAX_WATCHED_CALLS else None
        if before is not None:
            self.unfit |= before != self._read()

    def reset(self) -> None:
        self._before_handler = None

    def place_of(self, variable: Symbol) -> slice | None:
        offset = 0
        for area in self._areas:
            if variable.address in area and variable.address + variable.size <= area.stop:
                return slice(start := offset + variable.address - area.start, start + variable.size)
            offset += len(area)
        return None

    def entered(self, function: str) -> None:
        self._note_changes(function)
        self._before_handler = None
        self._calls[function] += 1
        self._open += 1
        if (number := self._calls[function]) > 1 and number.bit_count() == 1:
            self.before_calls[function].append(self._read())
        pointers = (word for word in self._chip.core.values(R0_TO_R12[:4]) if word >> 16)
        self.has_foreign_buffer |= any(self._chip.memory.is_ram(p) and not self._index.holder(p) for p in pointers)

    def returned(self, function: str) -> None:
        self._note_changes(function)
        self._open -= 1

    def finish(self, *, is_racing: bool) -> None:
        self._note_changes(min(self._calls, key=self._calls.__getitem__, default=""))
        if not is_racing:
            self.before_calls.clear()
        self.last, memory, offset = self._read(), self._chip.memory, 0
        addresses, stacks = Addresses(self._image, memory), self._chip.timer.observer.stacks()
        for area in self._areas:
            unfit, data = self.unfit[offset : offset + len(area)], self.last[offset : offset + len(area)]
            for at in addresses.offsets_in(data.tobytes(), area.start):
                unfit[at : at + 4] = True
            for stack in stacks:
                if stack.start in area and (holder := self._index.holder(stack.start)):
                    start = max(stack.start - _STACK_MARGIN, holder.address)
                    stop = min(stack.stop + _STACK_MARGIN, holder.address + holder.size)
                    unfit[start - area.start : stop - area.start] = True
            offset += len(area)
        # RAM that nothing has set holds noise, which depends on the address.
        untouched = self.last == self._at_power_up
        self.unfit[:-3] |= untouched[:-3] & untouched[1:-2] & untouched[2:-1] & untouched[3:]

    def differences(self, other: "_Seen") -> list[Mask]:
        """For each point at which the two can be compared: the end, or else the calls of each function."""
        pairs = (zip(own, other.before_calls[name], strict=False) for name, own in self.before_calls.items())
        found = [[ours != theirs for ours, theirs in each] for each in pairs]
        return [np.any(each, axis=0) for each in found if each] or [self.last != other.last]

    def _note_changes(self, function: str) -> None:
        if self._calls[function] <= _MAX_WATCHED_CALLS:
            before, self._latest = self._latest, self._read()
            if self._calls:
                self.written |= before != self._latest
            if self._open:
                self.written_in_calls |= before != self._latest

    def _read(self) -> NDArray[np.uint8]:
        return np.frombuffer(b"".join(self._chip.memory.read(area.start, len(area)) for area in self._areas), np.uint8)


def _add_variables(answers: Answers, image: Image, usual: _Seen, disturbed: _Seen, written: Mask) -> None:
    unfits = [usual.unfit | each for each in usual.differences(disturbed)]
    namesakes = Counter(symbol.base_name for symbol in image.objects)
    for variable in ObjectIndex(image).in_order:
        if not (place := usual.place_of(variable)) or not written[place].any():
            continue
        if namesakes[variable.base_name] > 1 or _MADE_BY_COMPILER.match(variable.name):
            continue
        unfit = min(unfits, key=lambda mask: np.count_nonzero(mask[place]))
        name, parts = _name_of(image, variable), _fit_parts(written[place], unfit[place])
        may_go = "?" if variable.local and variable.size <= _REGISTER_BYTES else ""
        if not unfit[place].any():
            answers.compare.append(name + may_go)
        elif parts:
            answers.compare.extend(f"{name}[{part.start}:{part.stop}]{may_go}" for part in parts)
        elif name not in answers.left_out:
            answers.left_out.append(name)


def _fit_parts(written: Mask, unfit: Mask) -> list[range]:
    """The longest stretches of whole words that hold nothing unfit, each from one written word to another."""
    size = len(written)
    good, bad = (np.pad(mask, (0, -size % 4)).reshape(-1, 4).any(axis=1) for mask in (written, unfit))
    words = np.flatnonzero(good & ~bad)
    stretches = np.split(words, np.flatnonzero(np.diff(np.cumsum(bad)[words])) + 1)
    parts = [range(4 * int(each[0]), min(4 * int(each[-1]) + 4, size)) for each in stretches if len(each)]
    return sorted(sorted(parts, key=len)[-_MAX_PARTS:], key=lambda part: part.start)


def _name_of(image: Image, variable: Symbol) -> str:
    """As in the source where that finds it, since Rust's hash would not outlast a change of flags."""
    readable = re.sub(r"::h[0-9a-f]{16}$", "", demangled([variable.name])[variable.name])
    for name in (readable,) if variable.name.startswith("_Z") else ():
        with suppress(CandidateFailure):
            if require_variables(image, name) == [variable]:
                return name
    return variable.base_name
