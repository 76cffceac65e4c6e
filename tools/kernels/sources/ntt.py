"""The NTT and its inverse (FIPS 203 algorithms 9 and 10).

The two coefficients of a word always meet the same root, so these are transforms of 128 words. Each takes
three passes over memory, of three, two and two layers. Distances and indices below count words.

The inverse uses the same butterflies as the forward transform: it is a cyclic transform by decimation in time,
after which word j is multiplied by zeta^-j / 128. Many of its first roots are 1, and no sum needs reducing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tools.kernels.assembly import Piece
from tools.kernels.sources._field import HALF, WORDS, ZETA, Q, fraction, multiply, pair, root
from tools.kernels.sources._loop import Loop, kernel, load_address, table


@dataclass(frozen=True)
class Pass:
    """Some layers. A group is the words that they mix; one turn of the loop does the groups at `starts`."""

    distances: Sequence[int]
    starts: Sequence[int]
    step: int
    root_at: Callable[[int, int], int]  # by a butterfly's distance and lower index
    scale_at: Callable[[int], int] | None = None  # a last factor for the word at each index
    held: int = 1  # how many factors stay in registers
    ahead: int = 0  # as in Loop; a turn after the last must find these lines' words inside the polynomial

    @property
    def turns(self) -> int:
        return WORDS // (len(self.starts) << len(self.distances))


class _PassWriter:
    """The loop of a pass and its table. A factor is a tuple, with its value in every turn."""

    def __init__(self, layers: Pass) -> None:
        self.layers = layers
        self.lines: list[str] = []
        self.factors: list[tuple[int, ...]] = []
        self.held: list[tuple[int, ...]] = []
        self.words: dict[int, str] = {}
        # Three layers need every register, so q's own does the rounding. That adds q to each product.
        self.rounding = "q" if len(layers.distances) == 3 else "half"
        for start in layers.starts:
            self._transform(start, layers.distances)

    def table(self) -> list[int]:
        rows = list(zip(*self.factors, strict=True))
        # The lines that run ahead read one row too many.
        return [fraction(w) for row in ([*rows, rows[0]] if self._varies() else rows[:1]) for w in row]

    def loop(self) -> Loop:
        steps = {"poly": 4 * self.layers.step} | ({"roots": 4 * len(self.factors)} if self._varies() else {})
        constants = {"q": pair(HALF, Q)} | ({"half": HALF} if self.rounding == "half" else {})
        return Loop(
            self.lines, self.layers.turns, steps, constants, self.layers.ahead, may_overrun=True, end_on_stack=True
        )

    def _varies(self) -> bool:
        return any(len(set(factor)) > 1 for factor in self.factors)

    def _transform(self, start: int, distances: Sequence[int]) -> None:
        """Depth first, so that half the words are finished, and their registers free, early."""
        if not distances:
            self._finish(start)
            return
        distance, *rest = distances
        indices = [start]
        for other in rest:
            indices += [index + other for index in indices]
        for index in indices:
            self._butterfly(index, distance)
        self._transform(start, rest)
        self._transform(start + distance, rest)

    def _butterfly(self, index: int, distance: int) -> None:
        roots = self._in_each_turn(partial(self.layers.root_at, distance), index)
        product = self._word(index + distance)
        if set(roots) != {1}:
            self.lines += multiply(product, product, self._factor(roots), self.rounding)
        kept = self._word(index)
        self.words[index + distance] = difference = f"x{index + distance}_{distance}"
        self.lines += [f"usub16 {difference}, {kept}, {product}", f"uadd16 {kept}, {kept}, {product}"]

    def _finish(self, index: int) -> None:
        word = self._word(index)
        if self.layers.scale_at:
            factor = self._factor(self._in_each_turn(self.layers.scale_at, index))
            self.lines += multiply(word, word, factor, self.rounding)
        self.lines.append(f"str {word}, [poly, #{4 * index}]")

    def _in_each_turn(self, value_at: Callable[[int], int], index: int) -> tuple[int, ...]:
        return tuple(value_at(index + turn * self.layers.step) for turn in range(self.layers.turns))

    def _word(self, index: int) -> str:
        if index not in self.words:
            self.words[index] = f"x{index}"
            self.lines.append(f"ldr x{index}, [poly, #{4 * index}]")
        return self.words[index]

    def _factor(self, factor: tuple[int, ...]) -> str:
        if factor not in self.factors:
            self.factors.append(factor)
        column = self.factors.index(factor)
        if factor not in self.held:
            self.held = [*self.held, factor][-self.layers.held :]
            self.lines.append(f"ldr root{column}, [roots, #{4 * column}]")
        return f"root{column}"


def _transform(name: str, *passes: Pass) -> list[Piece]:
    tables: list[Piece] = []
    parts: list[Loop | str] = []
    for number, layers in enumerate(passes):
        writer, symbol = _PassWriter(layers), f"{name}_roots_{number}"
        tables.append(table(symbol, writer.table()))
        parts += [load_address("roots", symbol), writer.loop()]
        if layers is not passes[-1]:
            parts.append(f"sub poly, poly, #{4 * layers.step * layers.turns}")
    return [*tables, *kernel(name, "poly roots", *parts)]


def _forward_root(distance: int, index: int) -> int:
    return root((WORDS + index) // (2 * distance))


def _inverse_root(distance: int, index: int) -> int:
    return pow(ZETA, -(index % distance) * WORDS // distance, Q)


def _inverse_scale(index: int) -> int:
    return pow(ZETA, -index, Q) * pow(WORDS, -1, Q)


def source() -> list[Piece]:
    return [
        *_transform(
            "mlkem_ntt_forward",
            Pass((64, 32, 16), [0], 1, _forward_root, ahead=11),
            Pass((8, 4), [0, 1, 2, 3], 16, _forward_root, held=3),
            Pass((2, 1), [0, 64], 4, _forward_root, ahead=12),
        ),
        *_transform(
            "mlkem_ntt_inverse",
            Pass((1, 2, 4), [0, 64], 8, _inverse_root, ahead=9),
            Pass((8, 16), [0, 32, 64, 96], 1, _inverse_root, held=3, ahead=13),
            Pass((32, 64), [0], 1, _inverse_root, _inverse_scale, ahead=4),
        ),
    ]
