"""`dse init --kem`, on our own library and on a copy of it that is laid out as PQClean lays out a scheme."""

import csv
import io
import re
import shutil

import pytest

import dse
from dse.pqc.verify.vectors import run_vectors
from dse.space.goal import Goal
from dse.space.load import load_space
from tests.firmware.harness_rig import ROOT, seeded_vectors, simulator


def laid_out(root):
    """Portable ML-KEM-512 under a prefix, with all but its wrapper among the shared code."""
    shutil.copytree(ROOT / "firmware" / "mlkem", root / "common")
    folder = shutil.copytree(ROOT / "firmware" / "mlkem_nist", root / "crypto_kem" / "ml-kem-512" / "clean")
    for path in folder.iterdir():
        path.write_text(re.sub(r"\b(?=crypto_kem_|CRYPTO_)", "OWN_CLEAN_", path.read_text()))
    (folder / "config.mk").write_text("CFLAGS += -DMLKEM_PARAMETER_SET=512")
    return folder


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kems")
    done = dse.init(kem=[laid_out(folder / "theirs"), "dse"], out=folder / "kems.toml")
    assert not done.failed, done.advice
    return done.path


def test_our_library_takes_the_others_parameter_set_and_the_stack_counts(space):
    loaded = load_space(space)
    assert (loaded.knobs["impl"].values, loaded.knobs["parameter_set"].values) == (("clean", "dse"), (512,))
    assert Goal.parse(loaded).objectives == ("latency", "device_ram")


def test_vectors_and_the_constant_time_check_take_any_implementation(space):
    target = simulator(space)
    assert not any(outcome.problem for outcome in run_vectors(target, target.space.candidate(), seeded_vectors(512, 1)))
    done = dse.verify(constant_time=True, space=space, settings=["impl=dse"])
    assert done.ok and len(done.constant_time) == 3


def test_compare_gives_every_implementation_though_the_search_tried_one(cli, space, tmp_path):
    dse.search(space, study=tmp_path / "study", trials=1, workers=1)
    clean, ours = csv.DictReader(io.StringIO(cli("compare", "study", "--csv").stdout))
    assert (clean["impl"], clean["id"], ours["impl"], ours["id"]) == ("clean", "0", "dse", "")
    assert float(ours["encaps"]) == dse.measure(space, settings=["impl=dse"]).metrics["encaps"] < float(clean["encaps"])
    assert 0 < float(ours["encaps_interval"]) < 0.05
    latex = cli("compare", "study", "--latex", "--no-measure").stdout
    assert "(simulated).}" in latex and "ML-KEM-512, 216 MHz" in latex and "--no-measure was given" in latex


def test_namesakes_are_told_apart_and_the_h743_works_too(tmp_path):
    folders = [laid_out(tmp_path / name) for name in ("one", "two")]
    dse.init(kem=folders, out=tmp_path / "h7.toml", chip="stm32h743zi", check=False)
    record = dse.measure(tmp_path / "h7.toml", settings=["impl=two-clean"], iterations=1)
    assert record.ok and record.clock_mhz == 480


def test_overlays_stand_beside_the_papers_choice_and_the_authors_board(space):
    groups = space.with_name("groups.toml")
    groups.write_text('extends = "kems.toml"\n[itcm.groups]\nkeccak = "mlkem_keccak_permute"\nntt = "mlkem_ntt_*"')
    found = dse.overlays(groups, settings=["impl=dse", "clock_mhz=216"], study=space.with_name("grid"), workers=1)
    (row,) = found.rows
    assert (row["itcm"], row["paper"], row["verdict"]) == ([], ["keccak", "ntt"], "cannot tell")
    # The authors' sums of cycles with an empty ITCM, and with their choice.
    assert (row["board_itcm"], row["board_loss"]) == ([], pytest.approx(714_630 / 702_557 - 1, abs=0.0005))
