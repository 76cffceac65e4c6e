import re

import pytest

import dse
from dse.sim.timing import MemorySettings
from dse.sim.timing.accuracy import MEASURED_ERROR
from dse.targets.trust import timing_notes
from tests.sim.timing.bench import ITCM, Bench

NOTE = r"differences under ([\d.]+) % are within the timing model's error on: (.*)"


def test_start_up_and_printing_do_not_count_against_an_operation(tiny):
    assert dse.measure(tiny).detail == ""


def test_measurement_report_and_export_give_a_wider_resolution_and_its_cause(tiny, cli, tmp_path):
    tiny.write_text(tiny.read_text().replace("fetch/axim", "fetch/itcm"))
    share, paths = re.search(NOTE, " ".join(cli("measure", tiny).stdout.split("Note:")[1].split())).groups()
    assert 0.5 < float(share) < 3
    assert paths.startswith("flash read through the ITCM bus")

    cli("search", tiny, "--trials", 1, "--workers", 1, "--study", "study")
    cli("export", "study", "--id", 0, "--out", "out")
    for name in ("study/report.html", "out/README.md", "out/candidate.json"):
        assert f"differences under {share} %" in (tmp_path / name).read_text(encoding="utf-8")


def test_a_rehearsal_through_the_virtual_probe_has_the_note_too(tiny):
    tiny.write_text(tiny.read_text().replace("fetch/axim", "fetch/itcm"))
    assert re.search(NOTE, dse.measure(tiny, target="board", probe="virtual", iterations=2).detail)


def test_the_resolution_is_each_paths_error_times_its_share_of_the_whole_run_if_no_operation_is_found():
    bench = Bench(".rept 800\nnop.w\n.endr\nbkpt", settings=MemorySettings(7))
    bench.run()
    note, error = timing_notes(bench.timer, {"step": []})[0], MEASURED_ERROR.paths["code that is not cached"]
    assert note.data == {
        "resolution": pytest.approx(0.75 * error / 100, abs=2e-4),
        "paths": ["code that is not cached"],
    }


def test_a_path_that_no_board_figure_checks_is_named_with_its_share():
    bench = Bench("movs r1, #3\n.rept 100\nudiv r0, r0, r1\n.endr\nb 1f; 1: bkpt", at=ITCM)
    bench.run()
    assert re.fullmatch(r"\d\d % of step .* checks: integer divisions", str(timing_notes(bench.timer, {"step": []})[0]))
