"""Memory that has no section and is not free."""

import pytest

from dse.safety.room import free_room
from dse.safety.seen import Seen
from tests.build.own import needs_make

pytestmark = needs_make

DTCM, END = 0x20000000, 0x20020000
HISTORY = "uint32_t history[8192]; APART void step(void) { history[output]++; }"
POOL = "pool_start = ORIGIN(DTCM) + 0x4000; pool_end = ORIGIN(DTCM) + 0x8000;"
STACK_IN_DTCM = {"stack": "ORIGIN(DTCM) + LENGTH(DTCM)"}


def claims(made, flags="-O2", seen=None, memory="dtcm"):
    chip = made.space.device
    found = free_room(chip, made.image(flags), getattr(chip, memory), seen).claims
    assert all(str(claim.note) for claim in found)
    return {(claim.place.start, claim.place.stop) for claim in found}


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(
    ("code", "claimed"),
    [
        ("APART void f(void) { REG(0x20000010) = 0xB007; }", (DTCM + 0x10, DTCM + 0x14)),
        ("APART void f(int n) { ((uint32_t *)0x20010000)[n] = 1; }", (DTCM + 0x10000, END)),
        ("APART void f(uint32_t *p) { output = *p; } APART void g(void) { f((void *)0x20000000); }", (DTCM, END)),
        (
            "extern char pool_start[], pool_end[]; static char *next = pool_start;"
            "APART void *my_alloc(int n) { return next + n > pool_end ? 0 : (next += n) - n; }",
            (DTCM + 0x4000, DTCM + 0x8000),
        ),
        (
            "struct { char *next; int bins[32]; } fast; APART void pool_init(char *start) { fast.next = start; }"
            "APART void *my_alloc(void) { return fast.next++; } APART void f(void) { pool_init((char *)0x20000000); }",
            (DTCM, END),
        ),
        (
            "struct region { char *start; int size; } regions[] = {{(char *)0x20000000, 0x20000}, {0, 0}};"
            "APART void f(int n) { output = regions[n].start[8]; }",
            (DTCM, END),
        ),
    ],
)
def test_an_address_that_the_code_uses_is_claimed(firmware, code, claimed, level):
    assert claims(firmware(code, symbols=POOL), level) == {claimed}


def test_a_mask_a_wipe_at_start_up_and_an_empty_section_claim_nothing(firmware):
    code = """
    struct { volatile uint32_t *registers; uint32_t mode, more[16]; } port = {&REG(0x40004800)};
    const uint32_t quarter[64] = {0x20000000, 0x20001234};
    APART void early(void) { for (volatile uint64_t *p = (void *)0x20000000; p < (uint64_t *)0x20020000;) *p++ = 0; }
    APART void set(uint32_t mode) { port.mode = mode; port.registers[0] |= port.mode; }
    APART void f(int n) { set(0x20000000); REG(0xE000ED9C) = 0x20000000; output = quarter[n]; }
    """
    assert not claims(firmware(code))


def test_a_wipe_after_the_copy_claims_the_whole_memory(firmware):
    code = """APART void wipe(void) {
        if (output) for (volatile int *p = (void *)0x20000000; p < (int *)0x20020000;) *p++ = 0;
    }"""
    made = firmware(code)
    source = made.folder / "main.c"
    source.write_text(source.read_text().replace("    main();", "    void wipe(void);\n    wipe(), main();"))
    assert claims(made) == {(DTCM, END)}
    assert made.audit(itcm=["step"]) == {("on_claim", "wipe")}


@pytest.mark.parametrize("level", ["-O0", "-O2", "-Os"])
@pytest.mark.parametrize(("start", "hazards"), [("(int *)4", {("on_claim", "wipe")}), ("words", set())])
def test_a_late_wipe_of_itcm_alone_is_told_from_one_of_a_variable(firmware, level, start, hazards):
    code = f"""int words[4096];
    APART void wipe(void) {{ if (output) for (volatile int *p = {start}; p < (int *)0x4000;) *p++ = 0; }}"""
    made = firmware(code, "stm32f767zi")
    source = made.folder / "main.c"
    source.write_text(source.read_text().replace("    main();", "    void wipe(void);\n    wipe(), main();"))
    assert made.audit(level, own=level, itcm=["step"]) == hazards


def test_the_stack_keeps_what_the_script_reserves_or_what_its_frames_need(firmware):
    code = """
    APART void rare(void) { volatile char work[6000]; work[output] = 1; }
    APART void tick(void) { volatile char work[3000]; work[output] = 1; }
    void (*volatile hook)(void) = rare;
    APART void step(void) { hook(); }
    """
    ((start, stop),) = claims(firmware(code, **STACK_IN_DTCM))
    assert stop == END and 9000 < stop - start < 9300
    assert claims(firmware(code, symbols="_Min_Stack_Size = 0x8000;", **STACK_IN_DTCM)) == {(END - 0x8000, END)}
    assert claims(firmware(code, symbols="__StackLimit = stack_top - 0x4000;", **STACK_IN_DTCM)) == {
        (END - 0x4000, END)
    }


def test_with_no_reserve_alloca_keeps_all_and_a_recursion_1024_frames(firmware):
    code = "APART void step(void) { volatile char work[output]; work[0] = 1; }"
    assert claims(firmware(code, **STACK_IN_DTCM)) == {(DTCM, END)}
    walk = "APART void walk(int n) {{ volatile char work[{}]; if (n) walk(n - 1), walk(n / 2), work[n] = 1; }}"
    walk += "APART void step(void) {{ walk(output); }}"
    ((start, _),) = claims(firmware(walk.format(32), **STACK_IN_DTCM))
    assert 1024 * 40 <= END - start < 1024 * 49
    assert claims(firmware(walk.format(128), **STACK_IN_DTCM)) == {(DTCM, END)}


def test_a_run_adds_what_it_touched_and_what_was_switched_off_or_divided(firmware):
    made = firmware("", "mimxrt1062")
    assert claims(made, seen=Seen(touched=(range(DTCM + 64, DTCM + 68),))) == {(DTCM, DTCM + 0x80000)}
    seen = Seen(working=(range(0), range(DTCM, DTCM + 0x8000)))
    assert claims(made, seen=seen) == {(DTCM + 0x8000, DTCM + 0x80000)}
    assert claims(made, seen=seen, memory="itcm") == {(0, 0x80000)}


def test_a_table_of_numbers_that_has_the_address_of_itcm_claims_nothing(firmware):
    code = """const int base[30] = {0, 1, 2, 256, 384, 512, 768, 1024, 1536};
    APART void f(int n) { output = ((volatile char *)output)[base[n]]; }"""
    assert not claims(firmware(code), memory="itcm")


def test_a_vector_table_in_itcm_is_claimed_and_a_null_pointer_is_not(firmware):
    code = "APART void f(void) { REG(0xE000ED08) = 0x800; } APART void g(void) { output = REG(0x10); }"
    assert claims(firmware(code), memory="itcm") == {(0x800, 0xC00)}


def test_placed_data_must_end_before_a_claim_unless_that_is_allowed(firmware):
    code = HISTORY + "APART void reboot(void) { REG(0x20004000) = 0xB007; }"
    made = firmware(code)
    assert made.review().room(made.space.device.dtcm) == 0x4000
    assert made.audit(dtcm=["history"]) == {("on_claim", "reboot")}
    assert not made.audit(dtcm=["output"])
    assert not firmware(code, lists='[dtcm]\nallow = ["reboot"]').audit(dtcm=["history"])


def test_knobs_that_deepen_the_stack_count(firmware):
    code = HISTORY + "APART void tick(void) { volatile char work[DEPTH]; work[output] = 1; }"
    made = firmware(code, **STACK_IN_DTCM)
    assert not made.audit("-O2 -DDEPTH=90000", "-O2 -DDEPTH=8", dtcm=["history"])
    assert made.audit("-O2 -DDEPTH=100000", "-O2 -DDEPTH=8", dtcm=["history"]) == {("on_claim", "(stack)")}


def test_a_header_a_mailbox_and_a_summed_length_are_guarded(firmware):
    code = f"""{HISTORY} const uint32_t header[4] __attribute__((section(".header"))) = {{1}};
    uint32_t mailbox __attribute__((section(".mailbox")));
    const uint32_t table[64] = {{1}};"""
    symbols = "image_bytes = SIZEOF(.vectors) + SIZEOF(.text) + SIZEOF(.data);"
    made = firmware(code, symbols=symbols, sections=".mailbox (NOLOAD) : { *(.mailbox) } > DTCM")
    assert made.audit(dtcm=["history"]) == {("moved", "mailbox")}
    assert made.audit(dtcm=["table"]) == {("moved", "mailbox"), ("moved", "header"), ("short_length", "image_bytes")}


@pytest.mark.parametrize(
    "saving",
    [
        "APART void tick(void) { output = REG(0x08008000); }",
        "const uint32_t pages[2] = {0x08008100, 0x08010000}; APART void tick(void) { output = REG(pages[output]); }",
    ],
    ids=["a literal", "a table"],
)
def test_the_image_keeps_out_of_flash_that_the_firmware_names(firmware, saving):
    code = f"{saving} const char font[SIZE] = {{1}}; APART void step(void) {{ output = font[output]; }}"
    made = firmware(code, "stm32f767zi")
    assert not made.audit("-O2 -DSIZE=30000", "-O2 -DSIZE=20000")
    assert {kind for kind, _ in made.audit("-O2 -DSIZE=32700", "-O2 -DSIZE=20000")} == {"overgrown"}
    allowed = firmware(code, "stm32f767zi", lists='[dtcm]\nallow = ["tick", "pages"]')
    assert not allowed.audit("-O2 -DSIZE=32700", "-O2 -DSIZE=20000")


def test_a_mark_that_moves_with_the_image_claims_no_flash(firmware):
    code = """extern char spare[]; const char font[SIZE] = {1};
        APART void step(void) { output = font[spare[output] + spare[8]]; }"""
    made = firmware(code, "stm32f767zi", symbols="spare = ALIGN(LOADADDR(.data) + SIZEOF(.data), 32K);")
    assert not made.audit("-O2 -DSIZE=40000", "-O2 -DSIZE=20000")


@pytest.mark.parametrize("level", ["-O0", "-Og", "-O2"])
def test_the_bounds_that_a_copy_loop_leaves_in_registers_claim_nothing(firmware, level):
    code = """void (*volatile hook)(void);
    APART void early(void) {
        const uint32_t *from = itcm_load;
        for (volatile uint32_t *to = itcm_start; to < itcm_end;) *to++ = *from++;
        hook();
    }"""
    made = firmware(code)
    assert made.review(level).room(made.space.device.itcm) > 15_000


def test_the_copy_of_empty_data_behind_the_image_claims_no_flash(firmware):
    code = """const char font[SIZE] = {1}; APART void step(void) { output = font[output]; }
    APART void early(void) { for (uint32_t *from = data_load + 1; from < data_load + output;) output = *from++; }"""
    assert not firmware(code).audit("-O2 -DSIZE=4000", "-O2 -DSIZE=2000")
