"""The account of a pick, from a real search, read with the sources gone."""

import shutil

import pytest

import dse
from dse.report.account import account_of
from dse.report.terminal import ranking_lines
from tests.report.browsing import cells
from tests.targets.unmodified.firmware import write_space
from tools.screenshot import find_chromium

SOURCE = """
STAGE(first, 1901)
STAGE(second, 1902)
STAGE(third, 1903)
FUNCTION uint32_t barred(uint32_t x) {
    __asm__ volatile(".rept 1904\\nadd.w %0, %0, #1\\n.endr" : "+r"(x) : : "memory");
    REG(0x40012000) = 1;
    for (volatile int i = 0; i < 20; i++) {}
    REG(0x40012000) = 0;
    return x;
}
STAGE(extra, 800)
uint32_t total;
FUNCTION void step(void) { total = barred(third(second(first(total)))); if (!K) extra(0); BARRIER(); }
int main(void) {
    for (REG(0x40023C00) = 7, start_caches(), start_ticks(160000);; step()) __asm__ volatile("wfi");
}"""
TABLES = """[itcm]
functions = "auto"
capacity = 8000
[run]
skip = 1
samples = 4
[run.operations]
step = { function = "step", rate = 100 }
"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    sources, folder = tmp_path_factory.mktemp("sources"), tmp_path_factory.mktemp("kept") / "study"
    dse.search(write_space(sources, SOURCE, TABLES, knobs="0, 1").path, study=folder, workers=1)
    shutil.rmtree(sources)
    return dse.open_study(folder)


def test_the_account_adds_up_to_the_figures_that_were_measured(study):
    (pick,) = (ranking := study.rank()).picks.values()
    account, baseline = account_of(ranking, pick), ranking.baseline(pick)
    knob, itcm = account.steps
    assert (knob.settings, itcm.id) == (["K=1"], pick.id)
    assert knob.change + itcm.change == pytest.approx(pick.metrics["load"] / baseline.metrics["load"] - 1)
    assert sum(part.change for part in itcm.parts) == pytest.approx(itcm.change, abs=0.02)
    for side, record in enumerate((baseline, pick)):
        assert sum(sum(pair[side]) for pair in account.time.values()) == pytest.approx(record.metrics["cycles"], 1e-3)


def test_a_function_in_itcm_keeps_its_work_and_loses_its_wait(study):
    (pick,) = (ranking := study.rank()).picks.values()
    account = account_of(ranking, pick)
    (moved,) = {"first", "second", "third"} & {*pick.candidate.itcm}
    before, after = account.time[moved]
    assert before[0] == pytest.approx(after[0], rel=0.01) == pytest.approx(100 * 1900, rel=0.02)
    assert after[1] < 0.01 * before[1]
    assert (moved, pytest.approx(7610, abs=10), False) in account.memories["itcm"][1]
    assert {("total", True), ("(stack)", True)} <= {(name, had) for name, _, had in account.memories["dtcm"][1]}
    assert account.spreads["step"].deadline == pytest.approx(160_000)
    assert "barred has a delay loop" in account.held_back[0]
    assert f"Why id {pick.id}? From the baseline's load: K=1 -" in " ".join(ranking_lines(ranking))


@pytest.mark.skipif(not find_chromium(), reason="needs Chromium on PATH")
def test_the_page_shows_the_account_of_the_selected_point(opened, study):
    page = opened(study)
    assert [row[0] for row in cells(page, "#steps")][:2] == ["baseline", "K=1"]
    assert {"first", "extra", "all"} <= {row[0] for row in cells(page, "#time")}
    assert cells(page, "#spreads")[0][-1].endswith("% of its period")
    assert "(stack)" in page.inner_text("#maps")
    assert "barred" in page.inner_text("#account .held")
