"""`dse verify --constant-time`. benchmarks/constant_time.py runs it on many more builds."""

import copy
import json

import pytest

from dse.errors import DseError
from dse.pqc.verify.constant_time import check_image, leak_check
from dse.space.tables import Compiler
from tests.firmware.harness_rig import ALL_CACHES, FAULTS, LEAKS, TOOLCHAINS, faulty_space, image_of, simulator


def test_the_baseline_passes(cli):
    report = json.loads(cli("verify", "--constant-time", "--set", "parameter_set=768", "--json").stdout)
    findings = report["constant_time"]
    assert [(finding["operation"], finding["leak"]) for finding in findings] == [
        ("keygen", None),
        ("encaps", None),
        ("decaps", None),
    ]
    assert all(finding["secrets"] == 4 and finding["events"] > 50_000 for finding in findings)


@pytest.mark.parametrize("toolchain", TOOLCHAINS)
def test_optimised_portable_c_passes_with_caches_and_the_rng(toolchain):
    knobs = {"parameter_set": 512, "assembly": 0, "optimize": "-O3", "lto": 1, "trng": 1, "fetch": "itcm", **ALL_CACHES}
    image = image_of(simulator(toolchain=toolchain), ["keccak"], **knobs)
    assert [finding.leak for finding in check_image(image, 512)] == [None] * 3


def test_a_planted_leak_of_each_kind_is_found_and_located(cli, tmp_path):
    settings = ["--set", f"fault={LEAKS}", "--set", "parameter_set=512"]
    output = cli("verify", "--constant-time", "--space", faulty_space(tmp_path), *settings, status=1).stdout
    for kind, operation in (("division", "keygen"), ("address", "encaps"), ("branch", "decaps")):
        assert f"a secret decides the {kind} in __wrap_mlkem_{operation}" in output


@pytest.mark.parametrize(("fault", "complaint"), [("other_key", "keygen cannot be checked"), ("crash", "faulted")])
def test_a_broken_image_gets_no_verdict(tmp_path, fault, complaint):
    image = image_of(simulator(faulty_space(tmp_path)), fault=FAULTS.index(fault), parameter_set=512)
    with pytest.raises(DseError, match=complaint):
        list(check_image(image, 512))


def test_a_search_that_tunes_the_compiler_is_told_of_each_leak(tmp_path):
    target = simulator(faulty_space(tmp_path))
    leaky = target.space.candidate({"fault": LEAKS, "parameter_set": 512})
    assert leak_check(target) is None
    tuned = copy.copy(target)
    tuned.space = target.space.model_copy(update={"compiler": Compiler(files="auto")})
    assert [(note.kind, note.subject) for note in leak_check(tuned)(leaky)] == [
        ("hazard.leak", operation) for operation in ("keygen", "encaps", "decaps")
    ]
