"""The assembly and the portable kernels both equal FIPS 203's definitions, and so each other, within their bounds."""

import numpy as np
import pytest

from tests.firmware.mlkem_library import library

Q = 3329
# Row i evaluates a polynomial in X^2 at the root of pair i (FIPS 203 equation 4.12).
ROOTS = np.array([pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(128)])
EVALUATE = np.array([[pow(int(root), j, Q) for j in range(128)] for root in ROOTS])
EVERY_VALUE = np.arange(-(2**15), 2**15).reshape(-1, 256)

BUILDS = [(None, size, asm) for size in (512, 768, 1024) for asm in (0, 1)] + [("zig", 1024, 0), ("zig", 512, 1)]


@pytest.fixture(params=BUILDS, ids=lambda b: f"{b[0] or 'default'}-{b[1]}-{'assembly' if b[2] else 'portable'}")
def kernels(request):
    toolchain, parameter_set, asm = request.param
    return library(toolchain, parameter_set=parameter_set, asm=asm)


@pytest.fixture
def chance():
    return np.random.default_rng(203)


def polys(chance, bound, count=12):
    """Every coefficient at the bound, in the sign patterns that one butterfly layer amplifies; then random."""
    index = np.arange(256)
    for sign in (1, -1):
        yield np.full(256, sign * bound)
        for bit in range(8):
            yield sign * bound * (1 - 2 * (index >> bit & 1))
    yield np.zeros(256, int)
    for _ in range(count):
        yield chance.choice([-bound, bound], 256)
        yield chance.integers(-bound, bound + 1, 256)


def writable(values):
    return np.array(values, dtype="<i2")


def constant(values):
    return writable(values).tobytes()


def ntt(poly):
    return (EVALUATE @ np.reshape(poly, (128, 2)).astype(np.int64) % Q).ravel()


def product(a, b):
    even = a[::2] * b[::2] + a[1::2] * b[1::2] * ROOTS
    return np.stack([even, a[::2] * b[1::2] + a[1::2] * b[::2]], axis=1).ravel()


def encode(values, d):
    return sum(int(value) << d * at for at, value in enumerate(values)).to_bytes(len(values) * d // 8, "little")


def assert_congruent(result, expected, bound):
    result = result.astype(np.int64)
    assert np.abs(result).max() <= bound
    assert np.array_equal(result % Q, expected % Q)


def test_the_forward_ntt_evaluates_at_the_standard_roots(kernels, chance):
    for poly in polys(chance, Q):
        kernels.call("ntt_forward", result := writable(poly))
        assert_congruent(result, ntt(poly), kernels.NTT_BOUND)


def test_the_inverse_ntt_undoes_the_forward_one(kernels, chance):
    for poly in polys(chance, kernels.DOT_BOUND):
        kernels.call("ntt_inverse", result := writable(poly))
        assert np.abs(result).max() <= kernels.CENTRED_BOUND
        assert np.array_equal(ntt(result), poly % Q)


def test_the_stated_bounds_leave_no_room_for_overflow():
    facts = library(None, parameter_set=1024, asm=1)
    largest_sum = 2 * facts.K * facts.PACKED_BOUND * facts.NTT_BOUND
    reciprocal_error = abs(2**32 / Q - round(2**32 / Q))
    assert largest_sum < 2**31
    assert int(Q / 2 + reciprocal_error * Q * largest_sum / 2**32) <= facts.DOT_BOUND
    assert facts.NTT_BOUND + facts.DOT_BOUND < 2**15  # key generation adds the two
    assert 16 * facts.DOT_BOUND < 2**15  # four layers of sums in the portable inverse
    # The assembly's inverse: three layers of sums, or one and two products offset by q; then four products.
    first_pass = max(8 * facts.DOT_BOUND, 2 * facts.DOT_BOUND + 2 * (facts.CENTRED_BOUND + Q))
    assert first_pass + 4 * facts.CENTRED_BOUND < 2**15


def test_twisting_multiplies_the_odd_coefficients_by_their_roots(kernels, chance):
    for b in polys(chance, kernels.NTT_BOUND):
        kernels.call("dot_twist", twisted := writable(b * 0), constant(b))
        assert np.array_equal(twisted[::2], b[::2])
        assert_congruent(twisted[1::2], b[1::2] * ROOTS, kernels.CENTRED_BOUND)


def test_a_row_product_is_the_sum_of_the_base_products_even_in_place(kernels, chance):
    k = kernels.K
    for first in polys(chance, kernels.NTT_BOUND, count=4):
        b = [first, *(first - np.sign(first) * chance.integers(0, 99, 256) for _ in range(k - 1))]
        twisted = [writable(poly) for poly in b]
        for out, poly in zip(twisted, b, strict=True):
            kernels.call("dot_twist", out, constant(poly))
        for a in (np.full((k, 256), kernels.PACKED_BOUND), chance.integers(0, 4096, (k, 256))):
            expected = sum(map(product, a, b))
            kernels.call("dot_row", result := writable(first), constant(a), constant(b + twisted))
            assert_congruent(result, expected, kernels.DOT_BOUND)
            kernels.call("dot_row", row := writable(a), row, constant(b + twisted))
            assert np.array_equal(row, [result, *a[1:]])


def test_a_single_product_is_added_to_the_sum(kernels, chance):
    for start, b in zip(polys(chance, kernels.DOT_BOUND), polys(chance, kernels.NTT_BOUND), strict=True):
        for a in (np.full(256, kernels.PACKED_BOUND), chance.integers(0, 4096, 256)):
            kernels.call("dot_add", result := writable(start), constant(a), constant(b))
            assert_congruent(result, start + product(a, b), kernels.DOT_BOUND)


def test_reduction_makes_every_16_bit_value_canonical(kernels):
    for poly in EVERY_VALUE:
        kernels.call("reduce", result := writable(poly))
        assert np.array_equal(result, poly % Q)
        kernels.call("reduce_add", result := writable(poly // 3), constant(poly - poly // 3))
        assert np.array_equal(result, poly % Q)


def test_rejection_keeps_just_the_candidates_below_q_from_any_count(kernels, chance):
    blocks = [np.full(112, value) for value in (0, Q - 1, Q, 4095)]
    blocks += [chance.integers(Q - 2, Q + 2, 112), *chance.integers(0, 4096, (4, 112))]
    for number, candidates in enumerate(blocks):
        for count in (0, 1, 143, 144, 145, 200, 240, 241, 254, 255):
            entry = writable(np.full(256 + kernels.REJECT_SLACK, -1))
            block = encode(candidates, 12)
            after = kernels.call("matacc_reject", entry, count, block, misaligned=[2] * (number % 2))
            expected = [*[-1] * count, *candidates[candidates < Q]][:256]
            assert min(after, 256) == len(expected)
            assert after <= 256 + kernels.REJECT_SLACK
            assert list(entry[: len(expected)]) == expected


@pytest.mark.parametrize("name", ["noise_eta1", "noise_eta2_add"])
def test_noise_is_the_difference_of_two_bit_counts(kernels, chance, name):
    adds = name.endswith("add")
    eta = 2 if adds else kernels.ETA1
    patterns = [np.full(256, value) for value in range(4**eta)] + list(chance.integers(0, 4**eta, (20, 256)))
    for number, fields in enumerate(patterns):
        start = chance.integers(-(2**15) + 2, 2**15 - 2, 256)
        kernels.call(name, result := writable(start), encode(fields, 2 * eta), misaligned=[1] * (number % 2))
        noise = [int(field % 2**eta).bit_count() - int(field >> eta).bit_count() for field in fields]
        assert np.array_equal(result, start * adds + noise)


def test_packing_and_unpacking_keep_all_12_bits(kernels, chance):
    patterns = [*chance.permutation(4096).reshape(-1, 256), np.full(256, 4095), np.arange(256) % 2 * 4095]
    for number, poly in enumerate(patterns):
        kernels.call("pack", packed := bytearray(384), constant(poly), misaligned=[0] * (number % 2))
        assert packed == encode(poly, 12)
        kernels.call("unpack", result := writable(-poly), bytes(packed), misaligned=[1] * (number % 2))
        assert np.array_equal(result, poly)


@pytest.mark.parametrize("part", ["u", "v", "message"])
def test_compression_rounds_every_16_bit_value_as_the_standard_does(kernels, chance, part):
    d = {"u": kernels.DU, "v": kernels.DV, "message": 1}[part]
    for number, poly in enumerate(chance.permutation(EVERY_VALUE.ravel()).reshape(-1, 256)):
        kernels.call(f"compress_{part}", out := bytearray(32 * d), constant(poly), misaligned=[0] * (number % 2))
        assert out == encode(((poly % Q << d + 1) + Q) // (2 * Q) % 2**d, d)


@pytest.mark.parametrize(("part", "sign"), [("u", 0), ("v_sub", -1), ("message_add", 1)])
def test_decompression_rounds_every_field_as_the_standard_does(kernels, chance, part, sign):
    d = {"u": kernels.DU, "v_sub": kernels.DV, "message_add": 1}[part]
    patterns = [*(chance.permutation(4096) % 2**d).reshape(-1, 256), np.full(256, 2**d - 1)]
    for number, fields in enumerate(patterns):
        start = chance.integers(-(2**15) + Q, 2**15 - Q, 256)
        result = writable(start)
        kernels.call(f"decompress_{part}", result, encode(fields, d), misaligned=[1] * (number % 2))
        values = (2 * fields * Q + 2**d) >> d + 1
        assert np.array_equal(result, start + sign * values if sign else values)
