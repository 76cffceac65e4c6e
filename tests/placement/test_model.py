"""The model of the linker against real links, and what it lets a search move."""

import re
import subprocess

import pytest

import dse
from dse.placement.optimise import chosen
from dse.space.chip import SHIPPED, shipped_chip
from tests.build.own import needs_make

pytestmark = needs_make

CODE = "".join(
    f'APART void cold{n}(void) {{ __asm__(".space {50 + 1398 * n}"); }}\n'
    f'APART void hot{n}(void) {{ __asm__(".rept {301 * n}\\nnop\\n.endr");'
    f"{f'hot{n - 1}();' if n else ''} turns = 2; }}\n"
    for n in range(6)
)
PLAIN = ".syntax unified\n.thumb\n.text\n" + "".join(
    f".global {name}\n.type {name},%function\n{name}:\n.rept 200\nnop\n.endr\nbx lr\n" for name in ("mix", "unmix")
)
RUST = r"""
void work(void) __asm__("_ZN3app4work17h0123456789abcdefE"), more(void) __asm__("_RNvCs1a2b3c4d_3app4more");
uint32_t state[1024] __asm__("_ZN3app5STATE17h0123456789abcdefE");
const uint32_t nameless[1024] __asm__(".Lanon.7f.0") = {3};
static uint32_t sweep(const uint32_t *, int);
APART void more(void) { __asm__(".rept 99\nnop\n.endr"); }
APART void work(void) { more(); turns = sweep(state, 1024) + sweep(nameless, 1024); }
"""
DIVISION = "volatile uint64_t wide = 1ull << 40; sum += wide / (steps + 3);"


def with_itcm(firmware, *, cached=True):
    """The section and the copy for ITCM, and libgcc."""
    firmware.edit("link.ld", "MEMORY\n{", "MEMORY\n{\n    ITCM (rx) : ORIGIN = 0x400, LENGTH = 15K")
    section = ".itcm : ALIGN(4) { itcm_start = .; INCLUDE itcm.ld\n . = ALIGN(4); itcm_end = .; } > ITCM AT> FLASH"
    firmware.edit("link.ld", "    .fast :", f"    {section}\n    itcm_load = LOADADDR(.itcm);\n    .fast :")
    copy = "extern uint32_t itcm_start[], itcm_end[], itcm_load[];\nfill(itcm_start, itcm_end, itcm_load);"
    firmware.edit("main.c", "void reset(void) {", f"void reset(void) {{\n{copy}")
    firmware.edit("Makefile", "$^", "$^ $(wildcard *.S *.a) -lgcc")
    firmware.edit("space.toml", "[dtcm]", '[itcm]\nfunctions = "auto"\nnever = ["fill"]\n[dtcm]')
    if not cached:
        firmware.edit("main.c", "3u << 16", "1u << 16")


def on_chip(firmware, name):
    chip = shipped_chip(name)
    sram = next(memory for memory in chip.memories.values() if memory.kind == "ram")
    firmware.edit("space.toml", "stm32f767zi", name)
    firmware.edit("link.ld", "0x08000000, LENGTH = 2M", f"{chip.flash[0].start:#x}, LENGTH = 512K")
    firmware.edit("link.ld", "0x20020000, LENGTH = 384K", f"{sram.start:#x}, LENGTH = 128K")
    firmware.edit("link.ld", "0x20000000, LENGTH = 128K", "0x20000000, LENGTH = 64K")
    firmware.edit("main.c", "REGISTER(0x40023C00) = 7;", "")


@pytest.mark.parametrize("chip", SHIPPED)
def test_addresses_sizes_and_cycles_are_those_of_a_real_link(firmware, chip):
    with_itcm(firmware)
    on_chip(firmware, chip)
    firmware.grow(CODE, f"hot5(); {DIVISION}")
    placer = firmware.placer("dtcm", "itcm", "text_order")
    model = placer.model
    assert model.items(model.space.slots["itcm"])["hot3"].callees == {"hot2"}
    placement = {
        "dtcm": ("busy", "gains", "samples", "steps", "table"),
        "itcm": ("__udivmoddi4", "hot1", "hot3", "sweep"),
        "text_order": ("hot4", "step", "hot0"),
    }
    candidate = placer.candidate(placement)
    image = firmware.builder().build(candidate)
    moved = zip(model.layout.pieces, model.layout.starts(placement), strict=True)
    predicted = {s.name: start + s.address - p.address for p, start in moved for s in p.symbols if s.kind != "label"}
    assert len(predicted) > 25
    assert predicted == {symbol.name: symbol.address for symbol in image.symbols if symbol.name in predicted}

    linked = firmware.measure(*(f"{slot}={'+'.join(names)}" for slot, names in placement.items())).metrics
    growth = model.growth(placement)
    assert (growth["itcm_bytes"], growth["dtcm_bytes"]) == (linked["itcm_bytes"], linked["dtcm_bytes"])
    assert model.image.ram + growth["ram"] == linked["ram"]
    assert model.cycles(placement) == pytest.approx(linked["cycles"], rel=0.01)


def test_members_of_libraries_and_plain_assembly_move_as_a_whole_and_are_exported(firmware, tmp_path):
    with_itcm(firmware, cached=False)
    firmware.write("mix.S", PLAIN)
    firmware.write("vendor.s", PLAIN.replace("mix", "scale"))
    for command in ("arm-none-eabi-as vendor.s -o vendor.o", "arm-none-eabi-ar rc libvendor.a vendor.o"):
        subprocess.run(command.split(), cwd=firmware.folder, check=True)
    firmware.grow("void mix(void), unscale(void);", f"mix(); unscale(); {DIVISION}")
    (best,) = firmware.search(settings=["dtcm=none"]).front
    assert {"mix", "unmix", "scale", "unscale", "__aeabi_uldivmod", "__udivmoddi4"} <= best.runs[0].placed.keys()
    dse.export(firmware.study, best.id, tmp_path / "out")
    assert "*libvendor.a:vendor.o(.text)" in (tmp_path / "out" / "itcm.ld").read_text()
    assert all(finding.passed for finding in dse.check(tmp_path / "out").findings)


def test_a_list_outlives_rust_s_hashes_and_takes_no_nameless_constant(firmware):
    with_itcm(firmware, cached=False)
    firmware.grow(RUST, "work();")
    firmware.edit("space.toml", "32768", "65536")
    (best,) = firmware.search().front
    before = best.runs[0]
    assert {"_ZN3app4work17h*E", "_RNvCs*_3app4more"} <= before.placed.keys()
    assert "_ZN3app5STATE17h*E" in before.placed_data and "" not in best.candidate.dtcm
    firmware.edit("main.c", "0123456789abcdef", "fedcba9876543210")
    firmware.edit("main.c", "1a2b3c4d", "9z8y7x6w5v")
    settings = [f"{slot}={'+'.join(names)}" for slot, names in best.candidate.placements.items()]
    after = firmware.measure(*settings).runs[0]
    assert (after.placed, after.placed_data) == (before.placed, before.placed_data)


def test_a_third_fast_memory_needs_only_an_entry_and_a_copy(firmware):
    with_itcm(firmware, cached=False)
    entry = 'memories.sram2 = { kind = "ram", start = 0x2007C000, size = "16K", holds = "data" }'
    entry += '\nmemories.sram = { kind = "ram", start = 0x20020000, size = "368K" }'
    firmware.edit("space.toml", 'chip = "stm32f767zi"', f'[chip]\nextends = "stm32f767zi"\n{entry}')
    firmware.edit("space.toml", 'data = "auto"', "")
    firmware.edit(
        "link.ld", "DTCM (rw) : ORIGIN = 0x20000000, LENGTH = 128K", "DTCM : ORIGIN = 0x2007C000, LENGTH = 16K"
    )
    firmware.edit("link.ld", "384K", "368K")
    firmware.edit("link.ld", "dtcm_", "sram2_")
    placer = firmware.placer("sram2")
    placement = {"sram2": ("gains", "samples")}
    linked = firmware.measure("sram2=gains+samples")
    assert placer.candidate(placement) == linked.candidate
    assert placer.model.cycles(placement) == pytest.approx(linked.metrics["cycles"], rel=0.01)


def test_the_choice_goes_by_the_median_over_offsets_and_the_range_is_stored(firmware):
    """Five functions of 1.6 KB contend for the same sets of the cache, until an edit moves one of them."""
    with_itcm(firmware)
    code = "".join(
        f'APART void hot{n}(void) {{ __asm__(".rept 800\\nnop\\n.endr"); }}\n'
        f'APART void cold{n}(void) {{ __asm__(".space 6584"); }}\n'
        for n in range(5)
    )
    firmware.grow(code, "".join(f"hot{n}();" for n in range(5)))
    (best,) = firmware.search(settings=["dtcm=none"], limits=["itcm_bytes<=3500"]).front
    (note,) = (note for note in dse.front(firmware.study).front[0].runs[0].notes if note.kind == "layout.gain")
    assert note.data["slots"] == ["itcm"] and note.data["least"] < note.data["median"] < note.data["most"]
    none = firmware.measure().metrics["cycles"]
    assert note.data["as_linked"] == pytest.approx(1 - best.metrics["cycles"] / none, abs=0.01)

    model, lucky, steady = firmware.placer("itcm").model, {"itcm": ("hot0",)}, {"itcm": ("hot1",)}
    as_linked, shifted = {(): 100, ("hot0",): 60, ("hot1",): 90}, {(): 100, ("hot0",): 99, ("hot1",): 90}
    model.cycles = lambda placement, edit: (shifted if edit.seed else as_linked)[placement.get("itcm", ())]
    assert chosen(model, {}, [lucky, steady], precision=0.005) == steady
    assert chosen(model, {}, [lucky], precision=0.005, least=0.02) == {}


def test_what_must_stay_does_and_what_is_held_back_is_priced(firmware, caplog):
    with_itcm(firmware, cached=False)
    firmware.grow(
        f'{CODE}\nAPART void on_fault(void) {{ __asm__(".space 2000"); }}\nAPART void early(void) {{ hot1(); }}',
        "hot5();",
        "if (turns == 9) on_fault();",
    )
    firmware.edit("main.c", "void reset(void) {", "void reset(void) {\nearly();")
    firmware.edit("main.c", "= 7; /* wait", "= 15; /* wait")
    firmware.add("itcm", 'capacity = 6000\ncurrent = ["on_fault", "hot2"]')
    ranking = firmware.search(settings=["dtcm=none"])
    (best,) = ranking.front
    assert "on_fault" in best.runs[0].placed and best.runs[0].placed.keys().isdisjoint({"hot0", "hot1"})
    assert best.metrics["cycles"] < 0.95 * ranking.records[0].metrics["cycles"]
    assert all(record.ok for record in ranking.records)
    assert re.search(r'held back from ITCM: hot1 \(1\.\d+%\), hot0 .*"allow" frees it .*save up to [1-9]', caplog.text)
    assert re.search(r'kept in ITCM: on_fault .*save about [1-9].*"may_leave"', caplog.text)


def test_room_that_the_stack_needs_is_left_free_and_priced(firmware, caplog):
    firmware.edit("link.ld", "ORIGIN(SRAM) + LENGTH(SRAM);", "ORIGIN(DTCM) + LENGTH(DTCM);\nstack_size = 120K;")
    (best,) = firmware.search().front
    assert 0 < best.metrics["dtcm_bytes"] <= 8192
    assert re.search(r'only 8,192 bytes of DTCM are free: the stack .*"allow".*save about [1-9]', caplog.text)


@pytest.mark.parametrize("is_limit", [False, True], ids=["objective", "limit"])
def test_padding_that_moved_data_needs_does_not_cost_the_point_with_code_alone(firmware, is_limit):
    with_itcm(firmware, cached=False)
    firmware.edit(
        "link.ld", "INCLUDE dtcm_bss.ld\n        . = ALIGN(4);", "INCLUDE dtcm_bss.ld\n        . = ALIGN(32K);"
    )
    firmware.edit("space.toml", 'data = "auto"', 'data = "auto"\nnever = ["table", "gains"]')
    alone = dse.measure(firmware.space, settings=["itcm=step+sweep"]).metrics
    goal = {"limits": [f"ram<={alone['ram']}"]} if is_limit else {"objective": "cycles,ram"}
    (smallest,) = (point for point in firmware.search(**goal).front if point.metrics["ram"] == alone["ram"])
    assert smallest.metrics["cycles"] <= alone["cycles"]
