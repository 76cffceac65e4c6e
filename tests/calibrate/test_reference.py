"""The record of errors against published board figures, and the benchmark that writes it."""

import csv
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import benchmarks
from benchmarks.other_code import figures_of
from benchmarks.simulator_accuracy import summary
from dse.calibrate.reference import MEMORY, OTHER_CODE, REFERENCE, reference_baseline
from dse.sim.timing import accuracy, model_version
from dse.sim.timing.accuracy import MEASURED_ERROR, stated_error
from dse.sim.timing.version import rules_version
from tests.build.own import needs_make
from tests.sim import rig

PRINTS_FIGURES = r"""
    start_uart();
    for (const char *text = "fft 256=1090\r\nfft 256=1110\r\nsum: 95\n"; *text; text++) put(*text);
"""


def benchmark(*arguments):
    command = [sys.executable, "-m", "benchmarks.simulator_accuracy", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_stated_error_follows_from_the_recorded_figures():
    tables = [pd.read_csv(path) for path in (OTHER_CODE, MEMORY, REFERENCE)]
    assert summary(*tables, MEASURED_ERROR.rules) == MEASURED_ERROR
    assert {model for table in tables for model in table["model"]} == {MEASURED_ERROR.model}
    assert re.findall(r"all +(\d+) figures", benchmark().stdout) == ["51", "96", "144", "9", "83"]


@needs_make
def test_todays_model_gives_the_recorded_cycles_for_the_memory_loops(tmp_path):
    subprocess.run(["make", "-s", "-C", Path(benchmarks.__path__[0], "memory"), f"OUT={tmp_path}"], check=True)
    rows = pd.read_csv(MEMORY).query("image == 'f746.elf'")
    printed = figures_of(tmp_path / "f746.elf")
    assert [printed[name] for name in rows["function"]] == pytest.approx(list(rows["simulated_cycles"]), 0.03, 20)


def test_the_benchmark_runs_a_folder_of_images_against_a_table(tmp_path):
    shutil.copy(rig.build(PRINTS_FIGURES), tmp_path / "app.elf")
    table = tmp_path / "published.csv"
    table.write_text(
        "My figures\n\nImage;Function;Published cycles;Source\napp.elf;fft 256;1000;a\napp.elf;sum;100;b\n"
    )
    assert "2 figures, from -5.00 to +10.00 %" in benchmark(tmp_path, table).stdout
    rows = csv.DictReader((tmp_path / "errors.csv").read_text().splitlines())
    found = [(row["source"], row["simulated_cycles"], row["error_percent"]) for row in rows]
    assert found == [("a", "1100", "10.0"), ("b", "95", "-5.0")]

    table.write_text("image,function,published_cycles\napp.elf,fft256,1000\n")
    assert 'line 2: app.elf printed no "fft256=CYCLES"; did you mean "fft 256"?' in benchmark(tmp_path, table).stderr


@pytest.mark.parametrize(("rules", "outdated"), [(rules_version(), False), ("other", True)])
def test_the_recorded_error_is_todays_for_as_long_as_the_rules_are(monkeypatch, rules, outdated):
    monkeypatch.setattr(accuracy, "MEASURED_ERROR", replace(MEASURED_ERROR, model="m7-11111111", rules=rules))
    text = stated_error(model_version())
    assert f"{MEASURED_ERROR.programs.mean_percent:.1f} % on average" in text
    assert ("have changed since" in text, "m7-11111111" in text) == (outdated, outdated)


def test_a_released_model_keeps_its_own_error_and_an_unknown_one_has_none():
    assert "4.0 % on average" in stated_error("m7-a8327d36")
    assert "%" not in stated_error("m7-00000000")


def test_a_scenario_and_a_clock_find_the_long_baseline_run():
    run = reference_baseline(parameter_set=768, clock_mhz=216)
    assert (run.rounds, run.candidate.itcm) == (100, ())
    assert run.cycles["keygen"] > reference_baseline(parameter_set=768, clock_mhz=24).cycles["keygen"]
