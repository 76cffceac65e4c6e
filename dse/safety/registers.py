"""Which functions can read or write a peripheral's registers, by their address or through a driver's handle."""

from collections import defaultdict
from collections.abc import Hashable

from dse.build.image import Symbol
from dse.safety.program import PERIPHERALS, Program
from dse.safety.values import Kind, Source, Value

Depths = set[int]
"""After how many loads a value may give the address of a register: 0 for that address, 1 for a handle's."""

_MOST_LOADS = 3
_SMALL, _ROUND = 1 << 16, 1 << 28


def register_users(program: Program) -> set[Symbol]:
    return _Handles(program).users()


def _is_register(address: int) -> bool:
    return any(address in area for area in PERIPHERALS)


def _unround(value: Value) -> Value:
    """Fixed-point code is full of numbers such as 1 << 30, which is also the address of an STM32's TIM2.

    They count as addresses only where a driver would have one: in an argument, or in a variable.
    """
    return frozenset(source for source in value if source.kind is not Kind.ADDRESS or source.address % _ROUND)


class _Handles:
    """Follows the addresses of registers through arguments, results and memory. Members are not told apart."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._held: defaultdict[Hashable, Depths] = defaultdict(set)
        """By a variable, or by what a function knows of a place."""
        self._passed: defaultdict[tuple[Symbol, int | None], Depths] = defaultdict(set)
        """By a function, and the number of an argument or None for its result."""

    def users(self) -> set[Symbol]:
        program, known = self._program, -1
        tables = {each: words for each, words in program.data_words.items() if each and not self._is_numbers(each)}
        while known != (known := sum(map(len, (*self._held.values(), *self._passed.values())))):
            for holder, words in tables.items():
                self._held[holder] |= self._depths(holder, frozenset(Source(Kind.ADDRESS, word) for word in words))
            for function in program.functions:
                self._follow(function)
        return set(filter(self._uses_register, program.functions))

    def _is_numbers(self, table: Symbol) -> bool:
        """Some coefficients look like a register by chance, but most are neither small nor aligned addresses."""
        data = self._program.image.initial_bytes(table.address, table.size // 4 * 4) or b""
        words, is_address = memoryview(data).cast("I"), self._program.is_address
        others = [
            word for word in words if word >= _SMALL and (not is_address(word) or (_is_register(word) and word % 4))
        ]
        return 2 * len(others) >= len(words)

    def _uses_register(self, function: Symbol) -> bool:
        addresses = (access.address for access in self._program.facts(function).accesses.values())
        is_direct = any(map(_is_register, self._program.accessed(function)))
        return is_direct or any(0 in self._depths(function, address) for address in addresses)

    def _follow(self, function: Symbol) -> None:
        program, facts = self._program, self._program.facts(function)
        for address, _, stored in facts.accesses.values():
            if stored:
                is_variable = any(source.kind is Kind.ADDRESS for source in address)
                self._store(function, address, self._depths(function, stored if is_variable else _unround(stored)))
        for result, _ in facts.results.values():
            self._passed[function, None] |= self._depths(function, _unround(result))
        for call in facts.calls.values():
            targets = program.targets(call.target)
            for number, value in call.arguments.items():
                depths = self._depths(function, value)
                for callee in filter(None, [*targets, *(program.taken if depths and None in targets else ())]):
                    self._passed[callee, number] |= depths
                    self._store(function, value, self._held.get((callee, Kind.ARGUMENT, number), set()))

    def _store(self, function: Symbol, address: Value, depths: Depths) -> None:
        for place in filter(None, (self._place(function, source) for source in address)) if depths else ():
            self._held[place] |= depths

    def _place(self, function: Symbol, pointer: Source) -> Hashable:
        if pointer.kind is Kind.ADDRESS:
            return self._program.objects.holder(pointer.address)
        return function, pointer.kind, 0 if pointer.kind is Kind.FRAME else pointer.origin

    def _depths(self, function: Symbol, value: Value, loads: int = _MOST_LOADS) -> Depths:
        facts, found = self._program.facts(function), set[int]()
        for source in value:
            found |= {depth + 1 for depth in self._held.get(self._place(function, source), ()) if depth < _MOST_LOADS}
            match source.kind:
                case Kind.ADDRESS if _is_register(source.address) and source.address % 4 == 0:
                    found.add(0)
                case Kind.ARGUMENT:
                    found.update(self._passed.get((function, source.origin), ()))
                case Kind.SLOT:
                    found.update(self._held.get((function, Kind.FRAME, 0), ()))
                case Kind.RETURNED if call := facts.calls.get(source.origin):
                    callees = filter(None, self._program.targets(call.target))
                    found.update(*(self._passed.get((callee, None), ()) for callee in callees))
                case Kind.LOADED if loads and (load := facts.accesses.get((source.origin & ~1, 0))):
                    found |= {depth - 1 for depth in self._depths(function, load.address, loads - 1) if depth}
        return found
