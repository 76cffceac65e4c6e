"""Bitwise arithmetic on more words than there are registers, with rotations put off.

A rotation is only noted, and is carried out by the shifter of the next instruction that needs it. Loads
and stores are not written by the caller: `Program.lines` adds those that the register limit forces.
"""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Word:
    """Stands for the variable `name` rotated left by `rotation`."""

    name: str
    rotation: int = 0

    def rotated(self, bits: int) -> "Word":
        return Word(self.name, (self.rotation + bits) % 32)


@dataclass(frozen=True)
class _Step:
    line: str
    result: str | None
    operands: tuple[str, ...]
    limit: int


class Program:
    """Straight-line code in which each variable is assigned once."""

    def __init__(self, limit: int) -> None:
        self.limit = limit  # registers that the steps from here on may fill before they spill
        self._steps: list[_Step] = []
        self._homes: dict[str, str] = {}

    def at(self, address: str, word: Word) -> Word:
        """Gives a word a place in memory: where it is found, or where it may be spilled."""
        self._homes[word.name] = address
        return word

    def emit(self, line: str, result: str | None, *operands: Word) -> None:
        self._steps.append(_Step(line, result, tuple(word.name for word in operands), self.limit))

    def store(self, address: str, word: Word) -> Word:
        self.emit(f"str {word.name}, {address}", None, word)
        return word

    def xor(self, name: str, a: Word, b: Word, prefer: int = 0) -> Word:
        """The result has the rotation `prefer` if either operand has, and otherwise that of `a`."""
        if a.rotation != prefer == b.rotation:
            a, b = b, a
        return self._combine("eor", name, a, b)

    def and_not(self, name: str, a: Word, b: Word) -> Word:
        return self._combine("bic", name, a, b)

    def turn(self, name: str, word: Word, rotation: int = 0) -> Word:
        """The same value with another rotation pending, by default none."""
        if word.rotation == rotation:
            return word
        self.emit(f"ror {name}, {word.name}, #{(rotation - word.rotation) % 32}", name, word)
        return Word(name, rotation)

    def _combine(self, mnemonic: str, name: str, a: Word, b: Word) -> Word:
        shift = (a.rotation - b.rotation) % 32
        self.emit(f"{mnemonic} {name}, {a.name}, {b.name}" + (f", ror #{shift}" if shift else ""), name, a, b)
        return Word(name, a.rotation)

    def lines(self, inputs: Iterable[str] = (), outputs: Iterable[str] = ()) -> str:
        """The assembly. When registers run out, the word that is needed last gives way (Belady's rule)."""
        uses: dict[str, list[int]] = {name: [len(self._steps)] for name in outputs}
        for at, step in reversed(list(enumerate(self._steps))):
            for name in step.operands:
                uses.setdefault(name, []).append(at)
        held = list(inputs)
        unsaved: dict[str, list[str]] = {}  # the lines that computed a word, for a store to follow
        groups: list[list[str]] = []

        def hold(name: str, limit: int, needed: tuple[str, ...]) -> None:
            spillable = [other for other in held if other in self._homes and other not in needed]
            spillable.sort(key=lambda other: uses[other][-1])
            while len(held) >= limit and spillable:
                held.remove(victim := spillable.pop())
                if victim in unsaved:
                    unsaved.pop(victim).append(f"str {victim}, {self._homes[victim]}")
            held.append(name)

        for step in self._steps:
            groups.append(group := [])
            for name in step.operands:
                if name not in held:
                    hold(name, step.limit, step.operands)
                    group.append(f"ldr {name}, {self._homes[name]}")
            group.append(step.line)
            for name in step.operands:
                uses[name].pop()
                if not uses[name]:
                    held.remove(name)
            if step.result:
                hold(step.result, step.limit, ())
                unsaved[step.result] = group
        return "\n".join(line for group in groups for line in group)
