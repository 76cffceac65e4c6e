"""`dse init --sign`, on a toy that is laid out as pqm4 lays out a scheme."""

import json
import shutil
from pathlib import Path

import pytest

import dse
from dse.errors import InputError
from dse.pqc.verify.constant_time import check_image
from dse.space.load import load_space
from tests.firmware.harness_rig import connect, image_of, simulator


@pytest.fixture(scope="module")
def schemes(tmp_path_factory):
    """The toy, beside copies of it that a config.mk changes."""
    root = shutil.copytree(Path(__file__).with_name("toy"), tmp_path_factory.mktemp("nist") / "a project")
    folder = root / "crypto_sign" / "toy"
    for name, flags in {"leaky": "-DLEAK", "lax": "-DLAX", "other": "-DATTEMPTS=3"}.items():
        (shutil.copytree(folder / "ref", folder / name) / "config.mk").write_text(f"elf/%.elf: CPPFLAGS += {flags}")
    return folder


@pytest.fixture(scope="module")
def space(schemes):
    out = schemes.parents[1] / "toy.toml"
    dse.init(sign=[schemes / "ref", schemes / "leaky"], out=out, check=False)
    return out


def test_init_runs_each_and_names_what_is_wrong_with_it(cli, schemes, tmp_path):
    printed = cli("init", *(f"--sign={schemes / name}" for name in ("ref", "lax", "other")), status=1).stdout
    assert "ref has the sizes of ML-DSA-44, but not its known answers" in printed
    assert "lax FAILS: wrong_answer: verify accepted an altered signature" in printed
    assert "other FAILS: wrong_answer: bench_digest differs from the baseline's" in printed
    written = load_space(tmp_path / "space.toml")
    assert written.knobs["impl"].values == ("ref", "lax", "other") and "parameter_set" not in written.knobs
    assert "host.c" not in written.path.read_text()


def test_a_folder_that_names_the_standard_must_give_its_answers(cli, schemes, tmp_path):
    named = shutil.copytree(schemes, schemes.with_name("ml-dsa-44"))
    assert "So ref FAILS" in cli("init", f"--sign={named / 'ref'}", status=1).stdout
    assert load_space(tmp_path / "space.toml").knobs["parameter_set"].values == (44,)


def test_the_harness_is_clean_c_and_counts_the_heap_once(space):
    strict = space.with_name("strict.toml")
    strict.write_text('extends = "toy.toml"\n[build]\nflags = ["...", "-Wall", "-Wextra", "-Werror"]')
    record = dse.measure(strict, iterations=1)
    metrics = record.metrics
    assert metrics["heap"] == 208 < metrics["stack"] < 1024
    assert metrics["device_ram"] == metrics["ram"] + metrics["stack"]


def test_rejections_and_the_challenge_may_show_and_a_secret_may_not(space):
    target = simulator(space)
    (sound,), (leaky,) = (check_image(image_of(target, impl=name), 44) for name in ("ref", "leaky"))
    assert (sound.secrets, sound.leak) == (4, None) and "rejections" in sound.public
    assert (leaky.leak.kind, leaky.leak.function) == ("address", "TOY_REF_crypto_sign_signature")


def toy_signature(sk, message, context, random):
    def mix_in(state, data):
        for byte in data:
            state = (state ^ byte) * 16777619 % 2**32
        return state

    def mix_out(state, size):
        states = [state := (state * 1664525 + 1013904223) % 2**32 for _ in range(size)]
        return state, bytes(each >> 24 for each in states)

    mu = mix_in(2, sk[64:96] + context + message)
    mask, z = mix_out(mix_in(mu, sk[32:64] + random), 256)
    while (mask >> 16) % 2:
        mask, z = mix_out(mask, 256)
    return mix_out(mix_in(mu, z := z.ljust(2388, b"\0")), 32)[1] + z


def test_vectors_with_a_long_message_and_a_context_reach_the_implementation(space, tmp_path):
    (reply,) = connect(simulator(space))[0].request("keygen", random=bytes(32).hex())
    pk, sk = (bytes.fromhex(word[3:]) for word in reply.split()[1:])
    message, context, random = bytes(range(256)) * 32, b"c" * 255, b"r" * 32
    fields = {"pk": pk, "sk": sk, "message": message, "context": context, "rnd": random}
    test = {key: data.hex() for key, data in fields.items()} | {"testPassed": True}
    test["signature"] = toy_signature(sk, message, context, random).hex()
    tests = [test, test | {"tcId": 2, "context": "00"}]
    external = {"parameterSet": "ML-DSA-44", "signatureInterface": "external", "tests": tests}
    groups = [external, external | {"preHash": "preHash"}, {"parameterSet": "ML-DSA-44", "tests": [test]}]
    for mode in ("sigGen", "sigVer"):
        (tmp_path / mode).write_text(json.dumps({"algorithm": "ML-DSA", "mode": mode, "testGroups": groups}))
    report = dse.verify([tmp_path / "sigGen", tmp_path / "sigVer"], space=space).vectors
    problems = [outcome.problem and outcome.problem[:20] for outcome in report.outcomes]
    assert problems == [None, "sig differs from byt", None, "a valid signature wa"]
    assert sorted(report.skipped.values()) == [2, 4]


def test_a_slip_is_named_and_nothing_is_written(schemes, tmp_path):
    alone = shutil.copytree(schemes / "ref", tmp_path / "far" / "from" / "any" / "alone")
    (alone / "stale.h").symlink_to("gone.h")
    linked = shutil.copytree(schemes / "ref", tmp_path / "linked")
    (linked / "mix.c").symlink_to("../submodule/mix.c")
    shutil.copy(schemes.parents[1] / "common" / "mix.h", linked)
    for options, cause in [
        ({"sign": [alone]}, "mix.h.*--shared"),
        ({"sign": [linked], "defines": ["ATTEMPTS=1"]}, "check out the git submodules"),
        ({"kem": [schemes / "ref"]}, "is it for --sign"),
        ({"sign": [schemes]}, "give one of its folders lax, leaky"),
        ({"sign": [schemes / "ref"] * 2}, "given twice"),
        ({"sign": [schemes / "ref"], "chip": "mimxrt1062"}, "no board support"),
    ]:
        with pytest.raises(InputError, match=cause):
            dse.init(**options, out=tmp_path / "space.toml")
    assert not (tmp_path / "space.toml").exists()
    shared = [schemes.parents[1] / "common"]
    assert not dse.init(sign=[alone], shared=shared, defines=["ATTEMPTS=1"], out=tmp_path / "space.toml").failed
