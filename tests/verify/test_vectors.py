"""`dse verify FILE...`, and through it the correctness of the shipped candidates."""

import itertools
import json

import pytest

from dse.errors import InputError
from dse.pqc.verify.acvp import read_vectors
from dse.pqc.verify.vectors import run_vectors, verify_files
from tests.firmware.harness_rig import (
    ACVP,
    ALL_CACHES,
    FAULTS,
    REFERENCE,
    TOOLCHAINS,
    faulty_space,
    needs_acvp,
    seeded_vectors,
    simulator,
)
from tests.firmware.pairwise import candidate_of, covering_rows, pairs_of

ROWS = covering_rows(simulator().space, TOOLCHAINS, runtime=False)


def problems(target, candidate, vectors):
    return [
        (outcome.vector.name, outcome.problem) for outcome in run_vectors(target, candidate, vectors) if outcome.problem
    ]


def group(function, *tests, parameter_set=768, **shared):
    numbered = [{"tcId": number, **test} for number, test in enumerate(tests, 1)]
    return {"tgId": 1, "parameterSet": f"ML-KEM-{parameter_set}", "function": function, "tests": numbered, **shared}


def write(folder, *groups):
    path = folder / "vectors.json"
    document = {"algorithm": "ML-KEM", "mode": "encapDecap", "testGroups": groups}
    path.write_text(json.dumps(document, default=lambda data: data.hex().upper()), encoding="utf-8")
    return path


@pytest.fixture
def case():
    """The fields of one ML-KEM-768 key, message and ciphertext, by their ACVP names."""
    keygen, encaps, *_ = seeded_vectors(768, 0)
    seed, keys, sent = keygen.inputs["random"], keygen.expected, encaps.expected
    public = {"ek": keys["pk"], "c": sent["ct"]}
    return public | {"d": seed[:32], "z": seed[32:], "dk": keys["sk"], "m": encaps.inputs["random"], "k": sent["ss"]}


@needs_acvp
@pytest.mark.parametrize("caches", [{}, ALL_CACHES], ids=["plain", "cached"])
def test_all_of_nists_vectors_pass(cli, caches):
    output = cli("verify", *ACVP, *(f"--set={name}=1" for name in caches)).stdout
    assert "180 vectors ran: 180 passed, 0 failed; 0 skipped" in output


@pytest.mark.parametrize("parameter_set", REFERENCE)
@pytest.mark.parametrize("caches", [{}, ALL_CACHES], ids=["plain", "cached"])
def test_seeded_keys_and_forgeries_agree_with_kyber_py(parameter_set, caches):
    vectors = [*seeded_vectors(parameter_set, 1, forgeries=3), *seeded_vectors(parameter_set, 2, fourth_block=False)]
    target = simulator()
    assert not problems(target, target.space.candidate({"parameter_set": parameter_set, **caches}), vectors)


def test_the_pairwise_builds_miss_only_pairs_that_cannot_occur():
    knobs = {name: knob.values for name, knob in simulator().space.knobs.items() if not knob.runtime}
    every = {
        pair
        for names in itertools.combinations(sorted(knobs), 2)
        for pair in itertools.product(*([(name, value) for value in knobs[name]] for name in names))
    }
    assert every - set().union(*map(pairs_of, ROWS)) == {
        (("a_ready", 1), ("cached_a", 0)),
        *((("a_rows", rows), ("cached_a", 0)) for rows in (1, 2, 3)),
        *((("a_rows", rows), ("parameter_set", size)) for rows, size in ((2, 512), (3, 512), (3, 768))),
    }


@pytest.mark.parametrize("number", range(len(ROWS)))
def test_every_pair_of_build_options_agrees_with_kyber_py(number):
    """benchmarks/correctness.py adds the run-time knobs and all of NIST's vectors."""
    row = ROWS[number]
    target = simulator(toolchain=row["toolchain"])
    vectors = seeded_vectors(row["parameter_set"], number)
    assert not problems(target, candidate_of(target.space, row), vectors), row


def test_a_mismatch_names_its_test_and_exits_1(cli, tmp_path, case):
    wrong = case | {"c": case["c"][:9] + bytes([case["c"][9] ^ 1]) + case["c"][10:]}
    path = write(tmp_path, group("encapsulation", case, wrong))
    output = cli("verify", path, status=1).stdout
    assert "FAILED vectors.json test 2: ct differs from byte 9" in output and "1 passed, 1 failed" in output
    report = json.loads(cli("verify", path, "--json", status=1).stdout)
    assert (report["ok"], report["source"], report["vectors"]["passed"]) == (False, "sim", 1)


def test_vectors_run_through_the_probe_and_a_rehearsal_is_called_simulated(cli, tmp_path, case):
    path = write(tmp_path, group("keyGen", case), group("decapsulation", case))
    output = cli("verify", path, "--target", "board", "--probe", "virtual").stdout
    assert output.startswith("Simulated") and "2 passed, 0 failed" in output


def test_a_crash_fails_its_vector_and_the_rest_still_run(tmp_path, case):
    path = write(tmp_path, group("encapsulation", case), group("decapsulation", case))
    report = verify_files(simulator(faulty_space(tmp_path)), [path], [f"fault={FAULTS.index('crash')}"])
    crashed, passed = report.outcomes
    assert "fault" in crashed.problem and passed.problem is None


def test_key_checks_run_and_what_cannot_run_is_counted(tmp_path, case):
    bad_ek, bad_dk = b"\xff\xff" + case["ek"][2:], case["dk"][:-40] + bytes(40)
    path = write(
        tmp_path,
        group(
            "encapsulationKeyCheck",
            {"ek": case["ek"], "testPassed": True},
            {"ek": bad_ek, "testPassed": False},
            {"ek": bad_ek, "testPassed": True},
            {"ek": case["ek"] + b"\0", "testPassed": False},
        ),
        group("decapsulationKeyCheck", {"dk": bad_dk, "testPassed": False}, {"dk": case["dk"], "testPassed": False}),
        group("decapsulation", {"c": case["c"], "k": case["k"]}, dk=case["dk"]),
        group("decapsulation", {name: case[name] for name in "dzck"}),
        group("rewrapping", {}),
    )
    report = verify_files(simulator(), [path])
    assert [outcome.problem for outcome in report.outcomes] == [
        *(None, None, "a valid key was rejected"),
        *(None, "an invalid key was accepted"),
        None,
    ]
    assert list(report.skipped.values()) == [1, 1, 1]


def test_settings_that_rule_out_every_vector_are_refused(tmp_path, case):
    path = write(tmp_path, group("keyGen", case))
    for settings in (["parameter_set=512"], ["cached_a=1", "a_rows=3"]):
        with pytest.raises(InputError, match="rule out ML-KEM-768"):
            verify_files(simulator(), [path], settings)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_servers_wrapping_and_a_windows_encoding_change_nothing(tmp_path, case, encoding):
    path = write(tmp_path, group("keyGen", case))
    plain = read_vectors(path)
    path.write_text(f'[{{"acvVersion": "1.0"}},\r\n{path.read_text(encoding="utf-8")}]', encoding=encoding)
    assert read_vectors(path) == plain and plain.vectors


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("count = 0\nseed = 06", "is not JSON"),
        ("[" * 100_000, "is not JSON"),
        ("[1]", "not an ACVP file"),
        ('{"algorithm": "SLH-DSA", "testGroups": []}', "'SLH-DSA', not for ML-KEM"),
        ('{"testGroups": []}', "holds no tests"),
        ('{"testGroups": 3}', '"testGroups" must be a list of objects'),
        ('{"testGroups": [{"tgId": 7, "tests": []}]}', "group 7: parameterSet must be"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_that_is_not_such_vectors_says_why(tmp_path, text, complaint):
    (path := tmp_path / "other.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=complaint):
        read_vectors(path)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"d": "xy"}, '"d" is not hexadecimal'), ({"d": 5}, '"d" is not hex'), ({"ek": "00"}, "1 bytes, not 1,184")],
)
def test_a_damaged_test_is_named(tmp_path, case, change, complaint):
    with pytest.raises(InputError, match=f"vectors.json test 2: .*{complaint}"):
        read_vectors(write(tmp_path, group("keyGen", case, case | change)))


def test_bad_input_on_the_command_line_exits_2(cli, tmp_path, tiny, case):
    prompt = write(tmp_path, group("keyGen", {"d": case["d"], "z": case["z"]}))
    for arguments, complaint in (
        ([], "name ACVP files"),
        (["absent.json"], "cannot read absent.json"),
        ([prompt], "give internalProjection.json"),
        ([prompt, "--space", tiny], "not an ML-KEM or ML-DSA space"),
        (["--constant-time", "--target", "board"], "only --target sim"),
    ):
        assert complaint in cli("verify", *arguments, status=2).stderr
