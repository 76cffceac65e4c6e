"""Products and sums in the NTT domain (FIPS 203 algorithms 11 and 12).

A word (a0, a1) stands for a0 + a1 X modulo X^2 - root. Given b twisted to (b0, b1 root), each coefficient of
a product is one dual multiply-accumulate. Sums stay in 32 bits until their end.
"""

from tools.kernels.assembly import Piece
from tools.kernels.sources._field import HALF, POLY_BYTES, WORDS, Q, fraction, pair, root, scale_up
from tools.kernels.sources._loop import INCLUDE_PARAMS, Loop, kernel, load_address, table, variants

ROOTS = "mlkem_dot_roots"  # one for two words: the second's root is the negative of the first's
BARRETT = {"reciprocal": fraction(1)}
# Both halves serve: the top one scales a fraction up, the bottom one also negates it.
SIGNED_Q = {"q": pair(-Q, Q)}


def _times_root(word: int, b: str) -> list[str]:
    """The top half of `twisted` becomes b1 root."""
    return [
        *([] if word % 2 else [f"ldr root, [roots, #{2 * word}]"]),
        f"smulwt twisted, root, {b}",
        f"smlab{'tb'[word % 2]} twisted, twisted, q, half",
    ]


def _reduce_and_store(word: int) -> list[str]:
    """Barrett reduction of `even` and `odd`. Only the low 16 bits of each result matter."""
    return [
        "smmulr quotient, even, reciprocal",
        "smlabb even, quotient, q, even",
        "smmulr quotient, odd, reciprocal",
        "smlabb odd, quotient, q, odd",
        "pkhbt result, even, odd, lsl #16",
        f"str result, [sum, #{4 * word}]",
    ]


def twist() -> list[Piece]:
    words, body = 8, []
    for word in range(words):
        body += [f"ldr y, [b, #{4 * word}]", *_times_root(word, "y")]
        body += ["pkhbt y, y, twisted", f"str y, [out, #{4 * word}]"]
    steps = {"out": 4 * words, "b": 4 * words, "roots": 2 * words}
    loop = Loop(body, WORDS // words, steps, SIGNED_Q | {"half": HALF})
    return kernel("mlkem_dot_twist", "out b roots", load_address("roots", ROOTS), loop)


def row(k: int) -> list[Piece]:
    words, body = 4, []
    for word in range(words):
        for j in range(k):
            at = j * POLY_BYTES + 4 * word
            body += [
                f"ldr x, [a, #{at}]",
                f"ldr twisted, [b, #{at + k * POLY_BYTES}]",
                f"ldr y, [b, #{at}]",
                "smlad even, x, twisted, even" if j else "smuad even, x, twisted",
                "smladx odd, x, y, odd" if j else "smuadx odd, x, y",
            ]
        body += _reduce_and_store(word)
    steps = dict.fromkeys(("sum", "a", "b"), 4 * words)
    # Running past the first polynomial only reaches the second.
    loop = Loop(body, WORDS // words, steps, SIGNED_Q | BARRETT, ahead=4 if k == 3 else 3, may_overrun=True)
    return kernel("mlkem_dot_row", "sum a b", loop)


def add() -> list[Piece]:
    words, body = 4, []
    for word in range(words):
        body += [
            f"ldr y, [b, #{4 * word}]",
            *_times_root(word, "y"),
            f"ldr x, [a, #{4 * word}]",
            "pkhbt twisted, y, twisted",
            f"ldrsh odd, [sum, #{4 * word + 2}]",
            "smladx odd, x, y, odd",
            f"ldrsh even, [sum, #{4 * word}]",
            "smlad even, x, twisted, even",
            *_reduce_and_store(word),
        ]
    steps = dict.fromkeys(("sum", "a", "b"), 4 * words) | {"roots": 2 * words}
    loop = Loop(body, WORDS // words, steps, SIGNED_Q | BARRETT | {"half": HALF}, end_on_stack=True)
    return kernel("mlkem_dot_add", "sum a b roots", load_address("roots", ROOTS), loop)


def reduce(name: str, adds: bool) -> list[Piece]:
    """The canonical residue of x is (q - 1) / 2 more than the centred one of x - (q - 1) / 2."""
    words, body = 4, []
    for word in range(words):
        body.append(f"ldr x, [poly, #{4 * word}]")
        if adds:
            body += [f"ldr y, [other, #{4 * word}]", "uadd16 x, x, y"]
        body += ["smlawb low, one, x, down", "smlawt high, one, x, down", *scale_up("x", "up")]
        body.append(f"str x, [poly, #{4 * word}]")
    constants = SIGNED_Q | {"one": fraction(1), "down": fraction(-(Q // 2)) >> 16, "up": pair(HALF, Q // 2)}
    pointers = "poly other" if adds else "poly"
    return kernel(name, pointers, Loop(body, WORDS // words, dict.fromkeys(pointers.split(), 4 * words), constants))


def source() -> list[Piece]:
    return [
        INCLUDE_PARAMS,
        table(ROOTS, (fraction(root(index)) for index in range(WORDS // 2, WORDS))),
        *twist(),
        *variants("MLKEM_K", {k: row(k) for k in (2, 3, 4)}),
        *add(),
        *reduce("mlkem_reduce", adds=False),
        *reduce("mlkem_reduce_add", adds=True),
    ]
