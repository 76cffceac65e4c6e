"""What other compiler flags can do to code that no benchmark runs: endless waits, deeper stacks and lost reads."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dse.build.dtcm import special_sections
from dse.build.image import Symbol
from dse.notes import Note
from dse.safety.code import MAX_OFFSET, Function
from dse.safety.program import Program, reached
from dse.safety.stack import task_stacks
from dse.safety.values import Kind

_SHORT_LOOP = re.compile(rb"[\xfd\xfe][\xd0-\xdd\xe7]")
"""A branch to itself or to the instruction before. Searching the bytes spares decoding nearly all functions."""
_HEADROOM = 1.25
"""A task's stack has no size in the image. It is taken to have this much more than the task needs today."""
_SMALLEST_STACK = 256


def hazards_of_flags(own: Program, program: Program) -> Iterator[Note]:
    yield from _endless_waits(own, program)
    sizes, own_sizes = ({(f.name, f.size) for f in each.image.functions if not f.is_veneer} for each in (program, own))
    if sizes != own_sizes:  # A placement alone changes no size, and is spared the reading of all its code.
        yield from _deeper_tasks(own, program)
        yield from _folded_constants(own, program)


def _endless_waits(own: Program, program: Program) -> Iterator[Note]:
    """For each function that can now spin for ever, as on a flag that is not volatile and is read only once."""
    before = {symbol.base_name: symbol for symbol in own.image.functions}
    for symbol in program.image.functions:
        code = program.image.initial_bytes(symbol.address, symbol.size) or b""
        if symbol.base_name not in before or not _SHORT_LOOP.search(code):
            continue
        function, was = program.code.function_at(symbol.address), own.callee(before[symbol.base_name].address)
        # An error handler's loop may have been inlined.
        if was and function and _spins(function) and not _may_stop(own, was):
            yield Note("hazard.endless_wait", symbol.base_name)


def _deeper_tasks(own: Program, program: Program) -> Iterator[Note]:
    if not (before := task_stacks(own)):
        return
    for name, need in task_stacks(program).items():
        if name in before and need > max(_HEADROOM * before[name], _SMALLEST_STACK):
            yield Note("hazard.deeper_task", name, bytes=need, was=before[name])


def _folded_constants(own: Program, program: Program) -> Iterator[Note]:
    """For each constant in a section of its own that is no longer read: flash may hold another value there."""
    still_read = {constant.name for constant in _special_reads(program)}
    for constant, is_singled_out in _special_reads(own).items():
        if is_singled_out and constant.name not in still_read:
            yield Note("hazard.folded", constant.base_name)


@lru_cache(maxsize=2)  # For the baseline, which every candidate is set against.
def _special_reads(program: Program) -> dict[Symbol, bool]:
    """The constants in sections of their own that a function has the address of and reads.

    False for one that only a walk through their table reads: the flags decide which of its steps show.
    """
    places = [each.place for each in special_sections(program.image) if program.in_flash(each.place.start)]
    near = [range(place.start - MAX_OFFSET, place.stop) for place in places]
    users = (f for f in program.functions if any(n in place for n in program.constants(f) for place in near))
    found = dict[Symbol, bool]()
    for function in users if places else ():
        loads = [access.address for access in program.facts(function).accesses.values() if access.stored is None]
        held = {source: program.objects.holder(source.address) for load in loads for source in load}
        steps = (source for load in loads if len({held[each] for each in load}) > 1 for source in load)
        walks = {source.origin for source in steps if not source.is_exact}
        for source, constant in held.items():
            if constant and source.kind is Kind.ADDRESS and any(source.address in place for place in places):
                found[constant] = found.get(constant, False) or source.origin not in walks
    return dict(sorted(found.items(), key=lambda each: each[0].address))


def _spins(function: Function) -> bool:
    """Whether it has a loop in which nothing changes."""
    return any(
        all(each.name in ("b", "cmp", "tst", "nop") for each in function.code[target : number + 1])
        for number, targets in function.jumps.items()
        for target in targets
        if target <= number
    )


def _may_stop(program: Program, symbol: Symbol) -> bool:
    """Whether it, or a function that it calls, has a loop with no way out."""
    bodies = (program.functions[each] for each in reached([symbol], program.callees) if each in program.functions)
    return any(_spins(body) or _has_closed_loop(body) for body in bodies)


def _has_closed_loop(function: Function) -> bool:
    code, jumps = function.code, function.jumps
    leaving = (each.is_return or each.target is not None or each.is_computed_jump for each in code)
    exits = [code[n].address for n, leaves in enumerate(leaving) if leaves and n not in jumps and code[n].name != "bl"]
    can_leave = {*exits, *(address for end in exits for address in function.leading_to(end))}
    return any(
        code[number].address not in can_leave
        for number, targets in jumps.items()
        if any(target <= number for target in targets)
    )
