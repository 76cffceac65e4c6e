import hashlib
import json
import os
import shutil
import subprocess
import sys

import pytest
from intelhex import IntelHex

import dse
from dse.build.image import read_image
from dse.build.toolchain import find_toolchain
from dse.errors import InputError
from dse.report.export.sources import config_header
from dse.sim import Board, Machine, Stop
from dse.space.chip import STM32F767ZI
from dse.space.load import load_space
from tests.firmware.harness_rig import LEAKS, faulty_space

needs_gcc = pytest.mark.skipif(not shutil.which("arm-none-eabi-gcc"), reason="needs arm-none-eabi-gcc")
CACHED = {"parameter_set": 512, "clock_mhz": 108, "cached_a": 1, "cached_hpk": 1, "order": "hot", "itcm": "keccak+ntt"}


def study_of_one(space, folder, pinned, **options):
    """A study whose only candidate, id 0, has these settings."""
    settings = [f"{name}={value}" for name, value in pinned.items()]
    dse.search(space, study=folder, trials=1, settings=settings, workers=1, **options)
    return folder


def run_example(folder, command=("arm-none-eabi-gcc", "@example.args"), as_printed='arm-none-eabi-gcc "@example.args"'):
    """Builds an exported folder as its README says, and returns the image and the machine that ran it."""
    assert as_printed in (folder / "README.md").read_text(encoding="utf-8")
    subprocess.run(command, cwd=folder, check=True)
    machine = Machine(board=Board(chip=STM32F767ZI))
    machine.load_elf(folder / "example.elf")
    machine.reset()
    assert machine.run(50_000_000) is Stop.IDLE
    return read_image(folder / "example.elf", STM32F767ZI), machine


@pytest.fixture(scope="module")
def cached(tmp_path_factory):
    return study_of_one("mlkem", tmp_path_factory.mktemp("export") / "study", CACHED)


@pytest.fixture
def small(tiny, tmp_path):
    return study_of_one(tiny, tmp_path / "study", {"table": 1, "bug": 0, "itcm": "crc"})


@needs_gcc
@pytest.mark.parametrize(
    ("mix", "steps"),
    [
        ("decaps=1", ["check and prepare a stored key", "decapsulate"]),
        ("encaps=1000,prepare=1,check=1", ["check and prepare a received key", "encapsulate"]),
    ],
)
def test_the_example_builds_with_plain_gcc_and_follows_the_mix(cached, tmp_path, mix, steps):
    dse.export(cached, 0, tmp_path / "out", mix=mix)
    image, machine = run_example((tmp_path / "out").rename(tmp_path / "moved away"))
    expected = ["start the board", *steps, "both sides have the same secret", "example"]
    assert machine.uart_read().decode().splitlines() == [f"{step}: ok" for step in expected]
    assert machine.clock_hz == 108e6
    in_itcm = {function.base_name for function in image.functions if function.in_itcm}
    assert in_itcm == json.loads((tmp_path / "moved away" / "candidate.json").read_text())["placed"].keys()
    # ML-KEM-512's key, and its cache of A and H(pk).
    assert next(symbol.size for symbol in image.variables if symbol.name == "pair") == 1632 + 1536 + 32 + 16


@needs_gcc
def test_a_candidate_without_caches_exports_an_example_of_every_operation(tmp_path):
    study = study_of_one("mlkem", tmp_path / "study", {"parameter_set": 512, "trng": 1, "fetch": "itcm"})
    dse.export(study, 0, tmp_path / "out")
    printed = run_example(tmp_path / "out")[1].uart_read().decode()
    assert all(f"{step}: ok" in printed for step in ("make a key", "encapsulate", "decapsulate", "example"))
    assert "test generator" not in (tmp_path / "out" / "README.md").read_text(encoding="utf-8")


def test_what_zig_measured_is_built_with_zig(tmp_path):
    study = study_of_one("mlkem", tmp_path / "study", {"parameter_set": 512, "itcm": "ntt"}, toolchain="zig")
    dse.export(study, 0, out := tmp_path / "out")
    image, machine = run_example(out, [sys.executable, "build_example.py"], "python build_example.py")
    assert machine.uart_read().endswith(b"example: ok\r\n") and image.itcm_bytes
    assert b"clang" in image.elf.read_bytes() and "gcc" not in (out / "README.md").read_text(encoding="utf-8")


def test_a_candidate_that_leaks_is_not_exported(tmp_path):
    study = study_of_one(faulty_space(tmp_path), tmp_path / "study", {"parameter_set": 512, "fault": LEAKS})
    with pytest.raises(dse.DseError, match="in keygen, a secret decides the division"):
        dse.export(study, 0, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_test_generator_stays_out_and_the_record_says_that_it_was_used(cached, tmp_path):
    files = dse.export(cached, 0, tmp_path / "out")
    sources = [path.read_text(encoding="utf-8").lower() for path in files if path.suffix in (".c", ".h", ".S")]
    assert any("mlkem_keygen" in text for text in sources)
    assert not any(word in text for text in sources for word in ("chacha", "random_words", "bench_"))
    readme = (tmp_path / "out" / "README.md").read_text(encoding="utf-8")
    assert "fixed-seed test generator" in readme
    assert "simulated" in readme
    assert "known answers of ML-KEM-512" in readme and "division of keygen, encaps, decaps differed" in readme
    examples = [path.read_text() for path in (tmp_path / "out" / "example").glob("*.c")]
    assert all("seeds_draw" in text and "board_rng_read" not in text for text in examples)
    assert (tmp_path / "out" / "mlkem" / "config.h").read_text().startswith('#include "../dse_config.h"')


def test_an_export_uses_no_cached_build_and_gives_the_measured_bytes(cli, cached, tmp_path, monkeypatch):
    (measured,) = dse.open_study(cached).rank().records
    monkeypatch.setenv("DSE_CACHE", str(tmp_path / "cold"))
    cli("export", cached, "--id", 0, "--out", "out")
    assert not (tmp_path / "cold" / "build").exists()
    benchmark = tmp_path / "out" / "benchmark" / "benchmark-not-for-shipping"
    memory = IntelHex(str(benchmark.with_suffix(".hex")))
    assert memory.minaddr() == 0x0800_0000
    assert memory.tobinstr() == read_image(benchmark.with_suffix(".elf"), STM32F767ZI).flash
    assert hashlib.sha256(memory.tobinstr()).hexdigest().startswith(measured.runs[0].image)


def test_a_space_with_no_export_table_gets_the_header_fragment_image_and_record(small, tiny, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    assert len(dse.export(small, 0, out)) == 9  # With the three other fragments that its linker script includes.
    assert "#define TABLE 1\n" in (out / "dse_config.h").read_text()
    assert ".text.crc_of" in (out / "itcm.ld").read_text()
    record = json.loads((out / "candidate.json").read_text())
    assert (out / record["space"]).samefile(tiny)
    assert (record["knobs"]["itcm"], record["setup"]["source"]) == (["crc"], "sim")


def test_the_export_says_when_a_slow_clock_buys_few_cycles(tiny, tmp_path):
    settings = ["bug=0", "unroll=1", "table=0", "itcm=none", "clock_mhz=216,24"]
    ranking = dse.search(tiny, "cycles", study=tmp_path / "study", settings=settings, sampler="grid", workers=1)
    (slow,) = (record for record in ranking.records if record.clock_mhz == 24)
    dse.export(tmp_path / "study", slow.id, tmp_path / "out")
    assert "times as long as at 216 MHz" in (tmp_path / "out" / "README.md").read_text(encoding="utf-8")


def test_export_never_overwrites(small, tmp_path):
    (tmp_path / "out").mkdir()
    (mine := tmp_path / "out" / "README.md").write_text("mine")
    for out in (mine, mine.parent, mine / "below"):
        with pytest.raises(dse.InputError, match="--out"):
            dse.export(small, 0, out)
    assert [path.read_text() for path in mine.parent.iterdir()] == ["mine"]


def test_changed_sources_are_refused_and_moved_ones_are_not(small, tiny, tmp_path):
    moved = tiny.parent.rename(tmp_path / "moved")
    with pytest.raises(dse.InputError, match="--space"):
        dse.export(small, 0, tmp_path / "out")
    assert dse.export(small, 0, tmp_path / "good", space=moved / tiny.name)
    with (moved / "main.c").open("a") as source:
        source.write("/* edited */\n")
    with pytest.raises(dse.InputError, match="sources or the space file changed"):
        dse.export(small, 0, tmp_path / "out", space=moved / tiny.name)
    assert not (tmp_path / "out").exists()


@needs_gcc
@pytest.mark.skipif(os.name == "nt", reason="the other compiler is a shell script")
def test_another_toolchain_is_refused(small, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(dse.InputError, match="not on PATH"):
        dse.export(small, 0, tmp_path / "out")
    (other := tmp_path / "arm-none-eabi-gcc").write_text("#!/bin/sh\necho arm-none-eabi-gcc 99.1\n")
    other.chmod(0o755)
    with pytest.raises(dse.InputError, match=r"not gcc 99\.1"):
        dse.export(small, 0, tmp_path / "out")


def test_an_image_that_differs_from_the_measured_one_is_refused(tiny, tmp_path, monkeypatch):
    source = tiny.with_name("main.c")
    source.write_text(source.read_text().replace('"wrong CRC"', "__TIMESTAMP__"))
    study = study_of_one(tiny, tmp_path / "study", {"bug": 0})
    os.utime(source, (1e9, 1e9))
    monkeypatch.setenv("DSE_CACHE", str(tmp_path / "cold"))
    with pytest.raises(dse.DseError, match="is not the measured one"):
        dse.export(study, 0, tmp_path / "out")


def test_failed_replayed_and_unknown_ids_are_refused(tiny, tmp_path):
    failed = study_of_one(tiny, tmp_path / "failed", {"bug": 4})
    replayed = study_of_one("paper", tmp_path / "replayed", {"parameter_set": 768}, target="replay")
    for study, number, cause in ((failed, 0, "wrong_answer"), (failed, 7, "no candidate 7"), (replayed, 0, "no image")):
        with pytest.raises(dse.InputError, match=cause):
            dse.export(study, number, tmp_path / "out")


def test_any_text_of_a_knob_is_the_same_text_in_the_header(tiny, tmp_path):
    text = '\U0001f642 "a"\\ \x01 ??/'
    tiny.write_text(
        tiny.read_text().replace("[knobs]", f"[knobs]\nmood = [{json.dumps(text, ensure_ascii=False)}]"), "utf-8"
    )
    space = load_space(tiny)
    source = f"{config_header(space, space.candidate(), {})}const char mood[] = DSE_KNOB_MOOD;"
    (tmp_path / "a.c").write_text(source, "utf-8")
    subprocess.run([*find_toolchain().compiler(space.device), "-std=c11", "-c", "a.c"], cwd=tmp_path, check=True)
    assert text.encode() in (tmp_path / "a.o").read_bytes()


def test_a_copy_of_a_project_exports_its_own_sources(tiny, tmp_path):
    study_of_one(tiny, tiny.parent / "studies" / "one", {})
    copy = shutil.copytree(tiny.parent, tmp_path / "copy")
    assert dse.open_study(copy / "studies" / "one").space.path == (copy / tiny.name).resolve()
    with (copy / "main.c").open("a") as source:
        source.write("int edited;\n")
    with pytest.raises(InputError, match="changed"):
        dse.export(copy / "studies" / "one", 0, tmp_path / "out")
