"""The generator that an exported example draws its seeds from, built for the host from the portable sources."""

import ctypes
import hashlib
import subprocess
import sys
from pathlib import Path

import pytest

FIRMWARE = Path(__file__).resolve().parents[2] / "firmware"

# Test 287 of hashDRBG-1.0/internalProjection.json in NIST's usnistgov/ACVP-Server: SHA3-256, with a reseed.
NIST = {
    "entropy": "17E17C064B29953DEF53CF13C7EA82978A05614FDEDF6E4D0268320B42D2CABBC3A338D97480A1F4147F19947F40BB91"
    "650A8F9C7F9FA550BAF086EC1EA9BC09E74E53837CE7A11AA2E0EF8430283E895450B5FFDBB10A1726B4C0169A43D503"
    "0449BDBDC910E11A096B4E89B7CC057B07212FF3ADC053A50C1D935E02AB85F16AA65135A445AA844463C02F571634B9"
    "12C3C220353FAA557E61037494267EC9",
    "nonce": "D1FC1D087605E276ECB0DB4D57DDF69B93C4A03925323D535E59C8BDD2C3DB02",
    "personal": "7376C8D1FF0C3E765006B342C540F8F4F5A8A20425D02691E7B41446278CEA0137902E080F73952E55C8E53E59AF1286"
    "50C0085A8FE747A17FD744943B943F35440CF1D7C748B4FE0332EB6D71A5692C494FDA66C12E0E2968F551C471986141"
    "3556E3C2DB5BD62B27CA899E10AF96D09CB62D9CD5748C28CFCC339D73DCC88D",
    "new_entropy": "DDD831F5A9610A2E9C761FF008E54AC130781AE6E87DC5C497CBB94371F4CF1B2365BE60C47C4F6E293EFC2A5F17EF36"
    "B18A02BA1A5C829C39F671F8D0346D99A17E07F81CFB4C333235426A1AFEBA09C48A77DF8E709A2A5EDA5B11AF82A36C"
    "A917291A20B4C12869912AB487E1779407217B74A017B0CA9828ACDD24B6C45DEAC94C9193C22A3FFE18F63E3B33530B"
    "B87FC874E08E36F5A8BCDC4BF3BF4160",
    "with_reseed": "A8D06BFC18A70C9A2965F84F497269394876C27970395A2A4837958BDE7806DD022534D7B6910305BF05C22EA9D20EC6"
    "D81E108570E368DCA8228E1BADCBA0EC93A2215739425759FB335DD816034CD65343567E659A7F247D6D190EEAFF381C",
    "with_first": "4EFF6719806BC7AB26CE989489B83DAD0E6AEE6A805081989614AD66F749C03EB743CEFB48DEAE2D66E663EFB38B64C6"
    "06A19279C572411CFAB0F72E982E9189BE4B1FED7E434EA0E4B3DCC16D7C498D43469488D37F8AD6314D3F977E93E042",
    "with_second": "9BA59FEB86173ECA4164335816D2060F912784807521970991D74CE310EBE978BBD6015D25C6E197433841CC493C2CCB"
    "4513607D9E39A09D03C5B167AF820282317C94429E4C23F2A523BA15BE9BCF433EFC65126E1AF54F18A0AA48B887BAFD",
    "starts": "454D08507D4E45C4B9FA0041CE54DCB8367FE6EE51774ED995F3D6D56AB22FBA25D9F1767B859BE55143378F1AF981B1",
    "ends": "14D3330C66D6864CD84C489740E3696E32E03AD20CE2EDEEE21D3960863DB3",
}
RNG = """
#include "board.h"
uint32_t rng_word, rng_step = 1, rng_works = 1;
bool board_rng_read(uint32_t *words, size_t count) {
    while (count--) *words++ = rng_word += rng_step;
    return rng_works;
}
"""


class Input(ctypes.Structure):
    _fields_ = (("bytes", ctypes.c_char_p), ("size", ctypes.c_size_t))


def given(data):
    return Input(data, len(data))


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drbg")
    (folder / "rng.c").write_text(RNG)
    sources = [
        *FIRMWARE.glob("drbg/*.c"),
        *(FIRMWARE / "mlkem" / f"{name}.c" for name in ("fips202", "keccak", "bytes")),
    ]
    headers = [f"-I{FIRMWARE / name}" for name in ("mlkem", "stm32f767")]
    command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-O2", "-std=c11", "-Wall", "-Wextra", "-Werror"]
    subprocess.run([*command, *headers, *sources, "rng.c", "-o", "drbg.so"], cwd=folder, check=True)
    loaded = ctypes.CDLL(str(folder / "drbg.so"))
    loaded.drbg_generate.restype = loaded.seeds_draw.restype = ctypes.c_bool
    return loaded


def test_the_generator_gives_nists_answer(library):
    state, out = ctypes.create_string_buffer(128), ctypes.create_string_buffer(512)
    nist = {name: bytes.fromhex(text) for name, text in NIST.items()}
    assert not library.drbg_generate(state, out, ctypes.c_size_t(1), given(b""))
    library.drbg_instantiate(state, *(given(nist[name]) for name in ("entropy", "nonce", "personal")))
    library.drbg_reseed(state, given(nist["new_entropy"]), given(nist["with_reseed"]))
    for name in ("with_first", "with_second"):
        assert library.drbg_generate(state, out, ctypes.c_size_t(512), given(nist[name]))
    assert out.raw.startswith(nist["starts"]) and out.raw.endswith(nist["ends"])


def derived(material):
    blocks = (hashlib.sha3_256(bytes([count]) + (440).to_bytes(4) + material).digest() for count in (1, 2))
    return b"".join(blocks)[:55]


def test_the_self_tests_answer_is_the_standards():
    text = b"self-test"
    v = derived(b"\1" + derived(3 * text) + 2 * text)
    total = int.from_bytes(v) + int.from_bytes(hashlib.sha3_256(b"\2" + v + text).digest())
    answer = hashlib.sha3_256((total % 2**440).to_bytes(55)).digest()
    assert "".join(f"0x{byte:02X}," for byte in answer) in "".join((FIRMWARE / "drbg" / "seeds.c").read_text().split())


def test_seeds_come_from_the_generator_which_a_sound_rng_seeds_and_reseeds(library):
    word, step, works = (ctypes.c_uint32.in_dll(library, f"rng_{name}") for name in ("word", "step", "works"))
    out = ctypes.create_string_buffer(32)

    def draw():
        return library.seeds_draw(out, ctypes.c_size_t(32)) and out.raw

    for flaw in (step, works):
        flaw.value = 0
        assert not draw()
        flaw.value, word.value = 1, 0
    words = b"".join(number.to_bytes(4, sys.byteorder) for number in range(1, 25))
    assert draw() == hashlib.sha3_256(derived(words)).digest()
    assert len({draw() for _ in range(1023)}) == 1023 and word.value == 24
    assert draw() and word.value == 48
