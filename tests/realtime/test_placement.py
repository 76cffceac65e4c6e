"""ITCM has room for one function: the task's gives the least load, and the handler's rare one its best worst case."""

import pytest

import dse
from tests.targets.unmodified.firmware import write_space

SOURCE = """
STAGE(rare, 1900)
STAGE(first, 1901)
STAGE(second, 1902)
STAGE(third, 1903)
FUNCTION void isr(void) { if (++ticks % 50 == 25) rare(0); BARRIER(); }
FUNCTION void task(void) { for (int i = 0; i < 2; i++) third(second(first(0))); BARRIER(); }
int main(void) {
    REG(0x40023C00) = 7, start_caches(), start_ticks(8000);
    for (uint32_t due = 10;; due += 10) {
        while (ticks < due) __asm__ volatile("wfi");
        task();
    }
}"""
TABLES = """[itcm]
functions = "auto"
capacity = 8000
[run]
skip = 1
samples = 20
[run.operations]
isr = { function = "isr", rate = 2000 }
task = { function = "task", rate = 200 }
"""


@pytest.mark.parametrize(
    ("objective", "limits", "has_rare"),
    [(None, [], False), (None, ["isr_max<=150us"], True), ("isr_response", [], True)],
)
def test_placement_aims_at_what_was_asked(tmp_path, objective, limits, has_rare):
    space = write_space(tmp_path, SOURCE, TABLES, head="void isr(void);\n#define ON_TICK isr")
    (pick,) = dse.search(space.path, objective, limits=limits, study=tmp_path / "study", workers=1).picks.values()
    assert len({"rare", "first", "second", "third"} & {*pick.candidate.itcm}) == 1
    assert ("rare" in pick.candidate.itcm) == has_rare


def test_a_call_of_untyped_assembly_holds_back_only_its_caller(tmp_path):
    (tmp_path / "bare.S").write_text(".syntax unified\n.thumb\n.text\n.global bare\nbare: bx lr\n")
    source = "void bare(void);\nFUNCTION void caller(void) { bare(); BARRIER(); }" + SOURCE.replace(
        "ticks % 50 == 25) rare(0);", "ticks % 50 == 25) caller();"
    )
    path = write_space(tmp_path, source, TABLES, head="void isr(void);\n#define ON_TICK isr").path
    path.write_text(path.read_text().replace('"main.c"', '["main.c", "bare.S"]'))
    (pick,) = dse.search(path, study=tmp_path / "study", workers=1).picks.values()
    assert pick.candidate.itcm and "caller" not in pick.candidate.itcm
