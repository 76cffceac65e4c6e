"""What a whole image's code can do, whether or not a benchmark runs it: who calls whom, and who names what."""

import re
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

import numpy as np

from dse.build.image import Image, Symbol
from dse.build.lookup import ObjectIndex
from dse.safety.code import Code, Function
from dse.safety.flow import SCRATCH, Facts, Flow
from dse.safety.values import Kind, Source, Value
from dse.space.chip import Chip

PERIPHERALS = (range(0x4000_0000, 0x6000_0000), range(0xA000_0000, 0xA001_0000), range(0xE000_0000, 0xE010_0000))
"""Armv7-M reference manual, B3.1; and the F7's controllers of external memory."""

_WRITES_BACK = re.compile(r"\[(\w+)(?:, #-?\w+\]!|\], #)|^(\w+)!")
_REMEMBERED = 4
_MAX_VECTORS = 256
_TABLE_BYTES = 64
_Programs = OrderedDict[tuple[str, int], "Program"]
_baselines, _candidates = _Programs(), _Programs()
"""Apart, so that the many candidates do not push out the few baselines that each is audited against."""


def program_of(chip: Chip, image: Image, *, is_baseline: bool = False) -> "Program":
    """Nothing is worked out until it is asked for, and then only once."""
    key = (chip.model_dump_json(), hash((image.flash, image.symbols, image.sections, *image.absolutes.items())))
    kept = _baselines if is_baseline or key in _baselines else _candidates
    kept[key] = next((each.pop(key) for each in (_baselines, _candidates) if key in each), None) or Program(chip, image)
    if len(kept) > _REMEMBERED:
        kept.popitem(last=False)
    return kept[key]


class Program:
    def __init__(self, chip: Chip, image: Image) -> None:
        self.chip, self.image = chip, image
        self._clobbered: dict[Function, set[str]] = {}
        self._facts: dict[Symbol, Facts] = {}

    @cached_property
    def code(self) -> Code:
        return Code(self.image)

    @cached_property
    def functions(self) -> dict[Symbol, Function]:
        """Without the linker's veneers: a call of one counts as a call of its target."""
        return {each.symbol: each for each in self.code.functions if not each.symbol.is_veneer}

    @cached_property
    def objects(self) -> ObjectIndex:
        return ObjectIndex(self.image)

    def facts(self, function: Symbol) -> Facts:
        if function not in self._facts:
            body = self.code.function_at(function.address)
            self._facts[function] = Flow(self.image, body, self.is_address, self._clobbers).facts if body else Facts()
        return self._facts[function]

    def is_address(self, number: int) -> bool:
        """The addresses of ITCM are small numbers too, so only those that have a name count."""
        if number in self.chip.itcm_reach:
            return number > 0 and (number in self._named or self.objects.holder(number) is not None)
        return any(number in area for area in self._areas)

    def in_flash(self, address: int) -> bool:
        return self.chip.programming_address(address) is not None

    def callee(self, address: int) -> Symbol | None:
        if (function := self.code.function_at(address & ~1)) is None:
            return None
        if not function.symbol.is_veneer:
            return function.symbol
        targets = (self.code.function_at(word & ~1) for word in self.facts(function.symbol).literals)
        return next((target.symbol for target in targets if target), None)

    def targets(self, target: Value) -> list[Symbol | None]:
        """Where a call can go. None stands for any function whose address is taken."""
        found = [self.callee(s.address) if s.kind is Kind.ADDRESS and s.is_exact else None for s in target]
        return found or [None]

    def callees(self, function: Symbol) -> set[Symbol | None]:
        return {callee for call in self.facts(function).calls.values() for callee in self.targets(call.target)}

    def handed_on(self, function: Symbol) -> Iterator[Source]:
        """The addresses that it stores, passes or returns."""
        facts = self.facts(function)
        values = [
            *(access.stored for access in facts.accesses.values() if access.stored),
            *(value for call in facts.calls.values() for value in call.arguments.values()),
            *(value for pair in facts.results.values() for value in pair),
            frozenset(facts.mixed),
        ]
        return (source for value in values for source in value if source.kind is Kind.ADDRESS)

    def accessed(self, function: Symbol, *, only_stores: bool = False) -> set[int]:
        """The addresses of its loads and stores, as far as it knows them by itself."""
        accesses = (a for a in self.facts(function).accesses.values() if a.stored is not None or not only_stores)
        return {source.address for access in accesses for source in access.address if source.kind is Kind.ADDRESS}

    def addresses_in(self, symbol: Symbol) -> set[int]:
        """Those that a function's code, or the initial value of a variable or constant, has."""
        if symbol.kind != "function":
            return self.data_words.get(symbol, set())
        literals = filter(self.is_address, self.facts(symbol).literals)
        return {*literals, *self.accessed(symbol), *(source.address for source in self.handed_on(symbol))}

    def constants(self, function: Symbol) -> Iterator[int]:
        """Its literals and immediates. This is far quicker than following them, and tells where that is needed."""
        low: dict[str, int] = {}
        for each in self.functions[function].code:
            register, number = each.operands.partition(",")[0], each.operands.rpartition("#")[2].rstrip("]")
            if literals := each.literals:
                yield from (int.from_bytes(self.image.initial_bytes(at, 4) or b"", "little") for at in literals)
            elif each.name == "movt":
                yield int(number, 0) << 16 | low.get(register, 0) & 0xFFFF
            elif each.name.startswith(("mov", "add")) and ", #" in each.operands:
                low[register] = int(number, 0) & 0xFFFF_FFFF
                yield low[register]

    def named_at(self, address: int) -> Symbol | None:
        """The variable or constant here, or the function that this is a pointer to."""
        if address & 1 and (function := self.code.function_at(address - 1)):
            return self.callee(address) if address - 1 in function.entries else None
        return self.objects.holder(address)

    def uses(self, symbol: Symbol) -> set[Symbol]:
        """What it calls, or has the address of."""
        called = self.callees(symbol) if symbol.kind == "function" else ()
        return set(filter(None, [*called, *map(self.named_at, self.addresses_in(symbol))]))

    def uses_outside_flash(self, symbol: Symbol) -> set[Symbol]:
        return {used for used in self.uses(symbol) if not self.in_flash(used.address)}

    @cached_property
    def data_words(self) -> dict[Symbol | None, set[int]]:
        """The words that may be addresses, by the variable or constant that they are in. None has the nameless."""
        found: dict[Symbol | None, set[int]] = {}
        named = np.array(sorted(filter(self.is_address, self._named)), np.uint32)
        # Assembly's literals often lie behind the size that it gives a function, as in ST's start-up code.
        pooled = {at for function in self.code.functions for each in function.code for at in each.literals}
        for section in self.image.sections:
            start = section.place.start + -section.place.start % 4
            data = self.image.initial_bytes(start, max(section.place.stop - start, 0) // 4 * 4) or b""
            words = np.frombuffer(data, "<u4")
            likely = np.isin(words, named)
            for area in self._areas:
                likely |= (words >= area.start) & (words < area.stop)
            for number in np.flatnonzero(likely).tolist():
                holder = self.objects.holder(at := start + 4 * number)
                if holder or not (at in pooled or self.code.function_at(at)):
                    found.setdefault(holder, set()).add(int(words[number]))
        return {holder: own for holder, own in found.items() if not self._is_table_of_numbers(holder, own)}

    def _is_table_of_numbers(self, holder: Symbol | None, words: set[int]) -> bool:
        """Such a table may well hold 1024, where an empty ITCM section starts. One of pointers has others too."""
        is_long = holder is not None and holder.size >= _TABLE_BYTES
        return is_long and all(word in self.chip.itcm_reach and not self.image.section_at(word) for word in words)

    @cached_property
    def taken(self) -> set[Symbol]:
        """The functions that a call through a pointer can reach."""
        in_data = (word for words in self.data_words.values() for word in words)
        named = map(self.named_at, {*in_data, *(s.address for f in self.functions for s in self.handed_on(f))})
        return {symbol for symbol in named if symbol and symbol.kind == "function"}

    @cached_property
    def vectors(self) -> list[int]:
        """The first table in flash that starts with the top of a stack and the address of a function."""
        flash = self.image.flash
        words = np.frombuffer(flash[: len(flash) // 4 * 4], "<u4")
        for first in range(0, len(words) - 1, 32):  # VTOR has no bits for less than 128 bytes.
            table: list[int] = words[first : first + _MAX_VECTORS].tolist()
            if table[0] % 4 == 0 and self.chip.is_ram(table[0] - 1) and self._is_function(table[1]):
                others = (n for n, word in enumerate(table) if n > 15 and word and not self._is_function(word))
                return table[: next(others, len(table))]
        return []

    @cached_property
    def reset(self) -> Symbol | None:
        return self.callee(self.vectors[1]) if self.vectors else None

    @cached_property
    def handlers(self) -> set[Symbol]:
        return set(filter(None, (self.callee(word) for word in self.vectors[2:] if self._is_function(word))))

    def objects_after(self, address: int, distance: int) -> list[Symbol]:
        first, last = (bisect_right(self._object_starts, at) for at in (address, address + distance))
        return self.objects.in_order[first:last]

    def _is_function(self, word: int) -> bool:
        return bool(word & 1 and self.code.function_at(word - 1))

    @cached_property
    def _object_starts(self) -> list[int]:
        return [symbol.address for symbol in self.objects.in_order]

    @cached_property
    def _named(self) -> set[int]:
        """In ITCM."""
        symbols = (s for s in self.image.symbols if s.in_itcm and not s.name.startswith("$"))
        return {symbol.address + (symbol.kind == "function") for symbol in symbols}

    @cached_property
    def _areas(self) -> list[range]:
        """With their ends, at which pointers stop and stacks start."""
        chip = self.chip
        areas = [range(area.start, area.end + 1) for area in (*chip.flash, *chip.ram, *chip.memories.values())]
        alias = [] if chip.flash_alias is None else [range(chip.flash_alias, chip.flash_alias + chip.flash[0].size)]
        controls = [range(area.start - 0x100, area.end) for area in chip.flash_control or ()]
        return [area for area in {*areas, *alias, *controls, *PERIPHERALS} if area.start not in chip.itcm_reach]

    def _clobbers(self, address: int) -> set[str]:
        if (function := self.code.function_at(address)) is None:
            return set(SCRATCH)
        if function not in self._clobbered:
            found = self._clobbered[function] = set()
            due, seen = [function], {function}
            while due and found != SCRATCH:
                for each in due.pop().code:
                    if each.name == "blx" or (each.is_computed_jump and not each.name.startswith("tb")):
                        found |= SCRATCH
                    elif not each.name.startswith(("st", "cm", "tst", "teq", "cb", "pl", "ldm", "vldm", "vstm")):
                        found |= SCRATCH & {each.operands[:2]}
                    if stepped := _WRITES_BACK.search(each.operands):
                        found |= SCRATCH & {stepped[stepped.lastindex or 0]}
                    if (target := each.target) and (callee := self.code.function_at(target)) and callee not in seen:
                        seen.add(callee)
                        due.append(callee)
        return self._clobbered[function]


def reached(
    roots: Iterable[Symbol], step: Callable[[Symbol], Iterable[Symbol | None]], barred: Collection[Symbol] = ()
) -> dict[Symbol, Symbol]:
    """All that the roots lead to, each with the nearest root."""
    found = {root: root for root in roots if root not in barred}
    for symbol in (due := list(found)):
        for following in sorted(filter(None, step(symbol)), key=lambda each: each.address):
            if following not in found and following not in barred:
                found[following] = found[symbol]
                due.append(following)
    return found
