"""Arithmetic modulo q on words that hold two signed 16-bit coefficients.

Products with a constant use Plantard's method (Huang et al., TCHES 2022), seen as fixed point: x times the
32-bit fraction w / q wraps away the multiples of q, and q times the top half of that is the centred residue.
"""

Q = 3329
ZETA = 17
WORDS = 128  # in a polynomial
POLY_BYTES = 4 * WORDS
HALF = 0x8000  # rounds a number with 16 fraction bits


def fraction(w: int) -> int:
    """w / q in 32 fraction bits, rounded."""
    return ((w % Q << 32) + Q // 2) // Q


def root(index: int) -> int:
    """zeta^BitRev7(index): FIPS 203 appendix A."""
    return pow(ZETA, int(f"{index:07b}"[::-1], 2), Q)


def pair(low: int, high: int) -> int:
    return low % 2**16 | high % 2**16 << 16


def multiply(result: str, word: str, factor: str, rounding: str = "half") -> list[str]:
    """Both coefficients times a fraction. The top half of `q` is q; that of `rounding` is added."""
    return [
        f"smulwb low, {factor}, {word}",
        f"smulwt high, {factor}, {word}",
        *scale_up(result, rounding),
    ]


def scale_up(result: str, rounding: str) -> list[str]:
    """The residues that the fractions `low` and `high` stand for."""
    return [
        f"smlabt low, low, q, {rounding}",
        f"smlabt high, high, q, {rounding}",
        f"pkhtb {result}, high, low, asr #16",
    ]
