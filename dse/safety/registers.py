"""Which functions can read or write a peripheral's registers, by their address or through a driver's handle."""

from collections import defaultdict

from dse.build.image import Symbol
from dse.safety.program import PERIPHERALS, Program
from dse.safety.values import Kind, Source, Value


def register_users(program: Program) -> set[Symbol]:
    return _Handles(program).users()


def _is_register(address: int) -> bool:
    return any(address in area for area in PERIPHERALS)


class _Handles:
    """Follows the addresses of registers, and of all that holds one, through arguments, results and variables."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._holders: set[Symbol] = set()
        """The variables that hold such an address, and the functions that keep one in their frame or return one."""
        self._arguments: defaultdict[Symbol, set[int]] = defaultdict(set)

    def users(self) -> set[Symbol]:
        program, known = self._program, -1
        while known != (known := len(self._holders) + sum(map(len, self._arguments.values()))):
            for holder, words in program.data_words.items():
                # In a table of numbers, such as floats, some would not be aligned.
                leading = [word for word in words if self._is_handle(word)]
                if holder and leading and all(word % 4 == 0 for word in leading):
                    self._holders.add(holder)
            for function in program.functions:
                self._follow(function)
        accesses = ((f, access) for f in program.functions for access in program.facts(f).accesses.values())
        return {function for function, access in accesses if self._leads_there(function, access.address)}

    def _follow(self, function: Symbol) -> None:
        program, facts = self._program, self._program.facts(function)
        for address, _, stored in facts.accesses.values():
            if stored and self._leads_there(function, stored):
                self._holders.update(filter(None, (self._holder(function, source) for source in address)))
        if any(self._leads_there(function, first) for first, _ in facts.results.values()):
            self._holders.add(function)
        for call in facts.calls.values():
            if passed := {number for number, value in call.arguments.items() if self._leads_there(function, value)}:
                targets = program.targets(call.target)
                for callee in filter(None, [*targets, *(program.taken if None in targets else ())]):
                    self._arguments[callee] |= passed

    def _holder(self, function: Symbol, place: Source) -> Symbol | None:
        if place.kind is Kind.ADDRESS:
            return self._program.objects.holder(place.address)
        return function if place.kind is Kind.FRAME else None

    def _is_handle(self, address: int) -> bool:
        return _is_register(address) or self._program.objects.holder(address) in self._holders

    def _leads_there(self, function: Symbol, value: Value, loads: int = 2) -> bool:
        """Through at most so many loads, as from a pointer to a handle."""
        facts = self._program.facts(function)

        def leads(source: Source) -> bool:
            match source.kind:
                case Kind.ADDRESS:
                    return self._is_handle(source.address)
                case Kind.ARGUMENT:
                    return source.origin in self._arguments.get(function, ())
                case Kind.FRAME | Kind.SLOT:
                    return function in self._holders
                case Kind.RETURNED if call := facts.calls.get(source.origin):
                    return not self._holders.isdisjoint(self._program.targets(call.target))
                case Kind.LOADED if loads and (load := facts.accesses.get((source.origin & ~1, 0))):
                    # What a register holds is data.
                    places = (each for each in load.address if not _is_register(each.address))
                    return self._leads_there(function, frozenset(places), loads - 1)
            return False

        return any(map(leads, value))
