import hashlib
import random
import shutil

import pytest
from unicorn import UC_HOOK_BLOCK, UC_HOOK_MEM_READ, UC_HOOK_MEM_WRITE

from tests.firmware.bare_core import RAM, sha3_core

STATE, SEED, IN, OUT = (RAM + 0x1000 * n for n in range(1, 5))
GUARD = b"\xc3" * 16
SHAKE_SUFFIX = 0x1F

BUILDS = [(toolchain, assembly, "-O2") for toolchain in ("gcc", "zig") for assembly in (True, False)]
BUILDS += [("gcc", False, "-O0"), ("gcc", False, "-Os"), ("zig", False, "-Oz"), ("zig", True, "-O3")]

# Around each rate (72, 136, 168), with and without a 32-byte seed in front, and ML-KEM's longest input.
LENGTHS = [*range(18), *(edge + d for edge in (40, 72, 104, 136, 168, 272) for d in (-9, -8, -1, 0, 1)), 1568]


@pytest.fixture(scope="module", params=BUILDS, ids=lambda b: f"{b[0]}-{'asm' if b[1] else 'c'}{b[2]}")
def core(request, tmp_path_factory):
    if request.param[0] == "gcc" and not shutil.which("arm-none-eabi-gcc"):
        pytest.skip("arm-none-eabi-gcc is not installed")
    return sha3_core(tmp_path_factory.mktemp("keccak"), *request.param)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return sha3_core(tmp_path_factory.mktemp("reference"), "zig", assembly=False)


def guarded(core, address, length, action):
    """The bytes that `action` leaves at `address`, having checked that it wrote nothing on either side."""
    core.write(address - len(GUARD), GUARD)
    core.write(address + length, GUARD)
    action()
    assert core.read(address - len(GUARD), len(GUARD)) == core.read(address + length, len(GUARD)) == GUARD
    return core.read(address, length)


def permuted(core, state):
    core.write(IN, state)
    core.call("mlkem_keccak_clear", STATE)
    core.call("mlkem_keccak_xor_lanes", STATE, IN, 25)
    guarded(core, STATE, 200, lambda: core.call("mlkem_keccak_permute", STATE))
    core.call("mlkem_keccak_extract_lanes", OUT, STATE, 25)
    return core.read(OUT, 200)


def test_the_permutation_equals_the_portable_one(core, reference):
    chance = random.Random(1)
    states = [bytes([byte]) * 200 for byte in (0x00, 0xFF, 0x55, 0xAA)]
    states += [(1 << 64 * lane + 13 * lane % 64).to_bytes(200, "little") for lane in range(25)]
    states += [chance.randbytes(200) for _ in range(20)]
    for state in states:
        assert permuted(core, state) == permuted(reference, state)


def test_clear_zeroes_the_state_and_nothing_else(core):
    core.write(STATE, b"\xff" * 200)
    assert guarded(core, STATE, 200, lambda: core.call("mlkem_keccak_clear", STATE)) == bytes(200)


@pytest.mark.parametrize("misalignment", range(4))
def test_any_number_of_lanes_goes_in_by_xor_and_comes_out_again(core, misalignment):
    chance = random.Random(misalignment)
    source, out = IN + misalignment, OUT + misalignment
    for count in range(26):
        first, second = chance.randbytes(8 * count), chance.randbytes(8 * count)
        core.write(STATE, bytes(200))
        for data in (first, second):
            core.write(source, data)
            guarded(core, STATE, 8 * count, lambda n=count: core.call("mlkem_keccak_xor_lanes", STATE, source, n))
        result = guarded(core, out, 8 * count, lambda n=count: core.call("mlkem_keccak_extract_lanes", out, STATE, n))
        assert result == bytes(a ^ b for a, b in zip(first, second, strict=True))


def test_the_hashes_equal_hashlib_at_every_kind_of_length_and_alignment(core):
    chance = random.Random(2)
    for length in LENGTHS:
        seed, message = chance.randbytes(32), chance.choice([chance.randbytes(length), b"\xff" * length])
        at_seed, at_message, out = (base + chance.randrange(8) for base in (SEED, IN, OUT))
        core.write(at_seed, seed)
        core.write(at_message, message)
        size = chance.choice([0, 8, 32, 128, 136, 144, 192, 272])
        for expected, name, arguments in (
            (hashlib.sha3_256(message).digest(), "mlkem_sha3_256", ()),
            (hashlib.sha3_512(seed + message).digest(), "mlkem_sha3_512", (at_seed,)),
            (hashlib.shake_256(seed + message).digest(size), "mlkem_shake256", (size, at_seed)),
        ):
            call = (name, out, *arguments, at_message, length)
            assert guarded(core, out, len(expected), lambda call=call: core.call(*call)) == expected, (
                name,
                length,
            )


def test_shake128_gives_the_same_stream_however_it_is_squeezed(core):
    chance = random.Random(3)
    message = chance.randbytes(34)
    core.write(IN, message)
    for pieces in ([168] * 5, [24] * 30, [504, 8, 0, 160, 176], [8 * chance.randrange(30) for _ in range(9)]):
        core.call("mlkem_shake128_start", STATE, IN, IN + 32, 2)
        stream = b""
        for size in pieces:
            core.call("mlkem_sponge_squeeze", STATE, OUT, size)
            stream += core.read(OUT, size)
        assert stream == hashlib.shake_128(message).digest(sum(pieces))


def test_a_message_may_be_absorbed_in_pieces(core):
    message = random.Random(4).randbytes(611)
    core.write(IN, message)
    core.call("mlkem_sponge_start", STATE, 136)
    at = 0
    for size in (8, 128, 0, 136, 320):
        core.call("mlkem_sponge_absorb", STATE, IN + at, size)
        at += size
    core.call("mlkem_sponge_finish", STATE, IN + at, len(message) - at, SHAKE_SUFFIX)
    core.call("mlkem_sponge_squeeze", STATE, OUT, 64)
    assert core.read(OUT, 64) == hashlib.shake_256(message).digest(64)


def test_a_hash_may_overwrite_its_input(core):
    message = random.Random(5).randbytes(64)
    core.write(IN, message)
    core.call("mlkem_sha3_512", IN, IN, IN + 32, 32)
    assert core.read(IN, 64) == hashlib.sha3_512(message).digest()


def test_branches_and_addresses_do_not_depend_on_the_data(core):
    def trace(secret):
        events = []
        core.write(IN, secret)
        hooks = [
            core.uc.hook_add(UC_HOOK_BLOCK, lambda _uc, address, *_: events.append(address)),
            core.uc.hook_add(UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, lambda _uc, _kind, at, *_: events.append(at)),
        ]
        core.uc.ctl_flush_tb()
        core.call("mlkem_shake256", OUT, 128, IN, IN + 32, 1)
        for hook in hooks:
            core.uc.hook_del(hook)
        return events

    events = trace(bytes(33))
    assert len(events) > 1000
    assert trace(random.Random(6).randbytes(33)) == events
