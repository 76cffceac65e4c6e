"""Packing and compression (FIPS 203 algorithms 5 and 6, equations 4.7 and 4.8)."""

from tools.kernels.assembly import Piece
from tools.kernels.sources._bits import field_variable, fields_per_turn, read_field, write_field
from tools.kernels.sources._field import HALF, WORDS, Q, pair
from tools.kernels.sources._loop import INCLUDE_PARAMS, Loop, kernel, variants


def _loop(body: list[str], count: int, d: int, constants: dict[str, int]) -> Loop:
    """A turn takes `count` coefficients of d bits."""
    return Loop(body, 2 * WORDS // count, {"poly": 2 * count, "bytes": count * d // 8}, constants)


def _shape(d: int) -> tuple[int, int]:
    """The unit of memory and the coefficients in a turn. A message goes by bytes, to keep its loop short."""
    return (8, 8) if d == 1 else (32, max(fields_per_turn(d), 16))


def pack() -> list[Piece]:
    words, body = 8, []
    for word in range(words):
        both = field_variable(word, 24)
        body += [f"ldr x, [poly, #{4 * word}]", f"smuad {both}, x, weights", *write_field(both, word, 24)]
    return kernel("mlkem_pack", "bytes poly", _loop(body, 2 * words, 12, {"weights": pair(1, 2**12)}))


def unpack() -> list[Piece]:
    """Each word gets its two fields in the low 12 bits of its halves, and the rest is masked off."""
    groups, body = 2, []
    for group in range(groups):
        first, second, third = (f"[bytes, #{12 * group + 4 * unit}]" for unit in range(3))
        gathers = (
            [f"ldr a, {first}", "pkhbt x, a, a, lsl #4"],
            [f"ldr b, {second}", "lsr x, a, #24", "orr x, x, b, lsl #8", "pkhbt x, x, b, lsl #12"],
            [f"ldr c, {third}", "lsr x, b, #12", "orr x, x, c, lsl #20", "pkhtb x, x, b, asr #16"],
            ["lsr x, c, #4", "pkhtb x, x, c, asr #8"],
        )
        for word, gather in enumerate(gathers):
            body += [*gather, "and x, x, mask", f"str x, [poly, #{16 * group + 4 * word}]"]
    return kernel("mlkem_unpack", "poly bytes", _loop(body, 8 * groups, 12, {"mask": pair(0xFFF, 0xFFF)}))


def compress(name: str, d: int) -> list[Piece]:
    """One rounding multiplication by 2^d / q. A multiple of q only changes bits above the lowest d."""
    unit, count = _shape(d)
    ratio = ((1 << 32 + d) + Q // 2) // Q
    body = []
    for index in range(count):
        value = field_variable(index, d, unit)
        # A ratio above one half reads as ratio - 1, so x is added back.
        scale = f"smmulr {value}, x, ratio" if ratio < 2**31 else f"smmlar {value}, x, ratio, x"
        body += [f"ldrsh x, [poly, #{2 * index}]", scale, *write_field(value, index, d, unit)]
    return kernel(name, "bytes poly", _loop(body, count, d, {"ratio": ratio}))


def decompress(name: str, d: int, combine: str = "") -> list[Piece]:
    """Times q / 2^d in 16 fraction bits. `combine` is the instruction that applies the result to poly."""
    unit, count = _shape(d)
    body = []
    for word in range(count // 2):
        for index, value in enumerate(("low", "high"), 2 * word):
            body += [*read_field(value, index, d, unit), f"mla {value}, {value}, ratio, half"]
        address = f"[poly, #{4 * word}]"
        body.append("pkhtb x, high, low, asr #16")
        if combine:
            body += [f"ldr old, {address}", f"{combine} x, old, x"]
        body.append(f"str x, {address}")
    return kernel(name, "poly bytes", _loop(body, count, d, {"ratio": Q << 16 - d, "half": HALF}))


def source() -> list[Piece]:
    u = {d: compress("mlkem_compress_u", d) + decompress("mlkem_decompress_u", d) for d in (10, 11)}
    v = {d: compress("mlkem_compress_v", d) + decompress("mlkem_decompress_v_sub", d, "usub16") for d in (4, 5)}
    return [
        INCLUDE_PARAMS,
        *pack(),
        *unpack(),
        *variants("MLKEM_DU", u),
        *variants("MLKEM_DV", v),
        *compress("mlkem_compress_message", 1),
        *decompress("mlkem_decompress_message_add", 1, "uadd16"),
    ]
