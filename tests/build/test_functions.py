"""Placing functions as real projects have them, and what a user is told when that cannot work."""

import pytest

import dse
from dse.build.itcm import placed_bytes
from tests.build.own import needs_make

pytestmark = needs_make

ITCM_SECTION = "    .itcm : ALIGN(4) { INCLUDE itcm.ld\n        . = ALIGN(4); } > ITCM AT> FLASH\n"
BARE = ".syntax unified\n.thumb\n.text\n.global bare\n{}bare: bx lr\n"


def placed(record):
    assert record.ok, record.detail
    return set(record.runs[0].placed)


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([("Makefile", " -ffunction-sections", "")], "compile with -ffunction-sections"),
        ([("link.ld", "INCLUDE itcm.ld", "")], "the fragment is not included"),
        ([("link.ld", ITCM_SECTION, ""), ("link.ld", "    .bss", ITCM_SECTION + "    .bss")], "included too late"),
        ([("link.ld", "> ITCM AT> FLASH", "> FLASH")], "a section that is not in ITCM"),
        ([("link.ld", "ITCM AT> FLASH", "ITCM")], "has no copy in flash"),
        ([("link.ld", "KEEP(*(.vectors))", "KEEP(*(.vectors)) *(.text.filter)")], "an earlier rule"),
        ([("main.c", "to < itcm_end", "to < itcm_start")], "the start-up code must copy"),
        ([("Makefile", "-nostdlib", "-nostdlib -s")], "do not strip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_placement_that_cannot_work_says_what_to_change(project, edits, message):
    project.add("itcm", 'groups = { hot = ["filter"] }')
    for edit in edits:
        project.edit(*edit)
    record = project.measure("itcm=hot")
    assert record.status == "bad_placement"
    assert message in record.detail


@pytest.mark.parametrize(
    ("directives", "overlay", "message"),
    [
        ("", "filter", "add .type bare,%function"),
        ("", "bare", ".type bare,%function before it"),
        (".type bare,%function\n", "bare", "write .section .text.bare"),
    ],
)
def test_assembly_without_a_section_or_a_type(project, directives, overlay, message):
    project.call("bare.S", BARE.format(directives), "bare")
    assert project.measure().ok
    record = project.measure(f"itcm={overlay}")
    assert record.status == "bad_placement"
    assert message in record.detail


@pytest.mark.parametrize("flags", ["", "-flto"])
def test_statics_of_one_name_move_together_with_their_clones(project, flags):
    other = (
        "extern volatile unsigned samples[];\n__attribute__((noinline)) static void weigh(int i) { samples[i] = 1; }\n"
    )
    project.call("other.c", other + "void other(void) { weigh(20); }\n", "other")
    project.edit("main.c", "volatile uint32_t samples", "volatile unsigned samples")
    project.edit("Makefile", "-Wall", f"{flags} -Wall")
    copies = [function for function in project.build(["weigh"]).functions if function.base_name == "weigh"]
    assert len(copies) == 2
    assert all(function.in_itcm and "." in function.name for function in copies)
    assert placed(project.measure("itcm=weigh")) == {"weigh"}


def test_main_and_hot_and_cold_functions_move_each_by_itself(project):
    body = '(void) { __asm__ volatile("nop"); }\n'
    kinds = {"hot": "noipa", "warm": "hot, noipa", "rare": "cold, noipa"}
    source = "".join(f"__attribute__(({kind})) void {name}{body}" for name, kind in kinds.items())
    project.call("other.c", source + "void other(void) { hot(); warm(); rare(); }\n", "other")
    assert placed(project.measure("itcm=main+warm+rare")) == {"main", "warm", "rare"}
    assert placed(project.measure("itcm=hot")) == {"hot"}


def test_cpp_functions_go_by_their_source_names(project, cli):
    source = """
        #define KEPT __attribute__((noipa))
        namespace dsp {
        struct Fir { int gain; KEPT Fir() : gain(2) {} KEPT int step(int x) const { return x * gain; }
                     KEPT int step_back(int x) { return x / gain; } };
        template <int N> struct Delay { KEPT static int push(int x) { return x + N; } };
        }
        KEPT static int clip(int x) { return x & 255; }
        extern "C" void other() { dsp::Fir fir; clip(fir.step_back(fir.step(dsp::Delay<3>::push(1)))); }
    """
    project.call("other.cpp", source, "other")
    names = '"dsp::Fir::Fir", "dsp::Fir::step", "dsp::Delay<>::push", "::clip"'
    project.add("itcm", f'groups = {{ cpp = [{names}], plain = ["clip"] }}')
    assert placed(project.measure("itcm=cpp")) == {
        "_ZN3dsp3FirC1Ev",
        "_ZN3dsp3FirC2Ev",
        "_ZNK3dsp3Fir4stepEi",
        "_ZN3dsp5DelayILi3EE4pushEi",
        "_ZL4clipi",
    }
    assert 'such as "::clip"' in project.measure("itcm=plain").detail
    assert "dsp::Fir::step(int) const (ITCM)" in cli("profile", project.space, "--set", "itcm=cpp").stdout


def test_always_is_in_every_overlay_and_current_is_the_baseline(project, tmp_path):
    project.add("itcm", 'always = ["put"]\ncurrent = ["main", "long_gone"]\nnever = ["weigh", "reset"]')
    project.edit("space.toml", "[1, 2, 4]", "[1]")
    today = project.measure()
    assert (placed(today), placed(project.measure("itcm=none"))) == ({"put", "main"}, {"put"})
    assert "long_gone" in today.detail
    ranking = dse.search(project.space, "cycles", study=tmp_path / "study", workers=1)
    assert ranking.records[0].candidate == ranking.baseline(ranking.front[0]).candidate == today.candidate
    assert all("put" in placed(record) and "weigh" not in placed(record) for record in ranking.records)


def test_an_image_behind_a_bootloader_loads_nothing_before_its_start(project):
    project.edit("link.ld", "0x08000000", "0x08008000")
    project.edit("Makefile", "-nostdlib", "-nostdlib -Wl,-z,max-page-size=65536")
    image = project.build(["filter"])
    assert image.flash_start == min(part.start for part in image.loaded) == 0x0800_8000


def test_another_chips_memory_map_is_data(project, cli):
    table = """[chip]
        name = "mimxrt1060"
        flash = { start = 0x60000000, size = "8M" }
        ram = [{ start = 0x20000000, size = "128K" }, { start = 0x20200000, size = "512K" }]
        itcm = { start = 0, size = "128K" }"""
    project.edit("space.toml", 'chip = "stm32f767zi"', table)
    for old, new in [("0x08000000", "0x60002000"), ("0x20000000", "0x20200000"), ("0x400", "0x8000")]:
        project.edit("link.ld", old, new)
    image = project.build(["filter"])
    assert (image.flash_start, image.ram, list(placed_bytes(image))) == (0x6000_2000, 128, ["filter"])
    assert "models only the STM32F767ZI" in cli("measure", project.space, status=2).stderr
