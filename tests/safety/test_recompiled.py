"""What another -O level does to code that the benchmark never runs."""

import pytest

from tests.build.own import needs_make

pytestmark = needs_make

WAIT = """
QUALIFIER uint8_t done;
APART void tick(void) { done = 1; }
APART void send(void) { REG(0x40000000) = 1; while (!done) {} done = 0; }
static void fail(void) { for (;;) output = 0; }
static void halt(void) { for (;;) {} }
APART void open(void) { if (output == 1) halt(); if (output == 2) fail(); }
"""

TASK = """
APART void emit(volatile char *text) { output = text[output]; }
static void report(void) { volatile char text[200]; emit(text); }
APART void dump(void) { volatile char text[200]; emit(text); }
APART void task(void) { for (;;) output ? report() : dump(); }
APART void start(void (*entry)(void)) { SWITCH; entry(); }
APART void tick(void) { start(task); }
"""

DURING_ERASE = """
static void pulse(uint32_t pins) { for (int n = 0; n < 9; n++) REG(0x40020018 + 0x400 * n) = pins * output << n; }
APART void NAME(void) { pulse(output); pulse(output); pulse(output); }
void (*volatile busy)(void);
APART void early(void) { busy = NAME; }
APART void erase(void) { COMMAND; while (output) busy(); }
"""


@pytest.mark.parametrize(("own", "flags"), [("-O0", "-O2"), ("-Og", "-Os")])
def test_a_wait_that_no_longer_ends_is_found_and_an_inlined_error_handler_is_not(firmware, own, flags):
    assert firmware(WAIT.replace("QUALIFIER", "")).audit(flags, own=own) == {("endless_wait", "send")}
    assert not firmware(WAIT.replace("QUALIFIER", "volatile")).audit(flags, own=own)


def test_a_task_may_not_need_much_more_stack(firmware):
    code = TASK.replace("SWITCH", '__asm__ volatile("msr psp, %0" ::"r"(output))')
    assert firmware(code).audit("-Os", own="-Og") == {("deeper_task", "task")}
    assert not firmware(code).audit("-Og", own="-Os")
    assert not firmware(code, lists='[itcm]\nallow = ["task"]').audit("-Os", own="-Og")
    assert not firmware(TASK.replace("SWITCH", "")).audit("-Os", own="-Og")


@pytest.mark.parametrize("name", ["tick", "kick"], ids=["handler", "callback"])
def test_what_can_run_during_an_erase_may_not_newly_call_flash(firmware, name):
    code, lists = DURING_ERASE.replace("NAME", name), f'[itcm]\ncurrent = ["erase", "{name}"]'
    inlined = "-O2 -finline-limit=9999"
    erasing = firmware(code.replace("COMMAND", "REG(0x5200200C) = 0x84"), lists=lists)
    assert erasing.audit("-Os", own=inlined) == {("reaches_flash", name)}
    assert not firmware(code.replace("COMMAND", ""), lists=lists).audit("-Os", own=inlined)


@pytest.mark.parametrize(("qualifier", "hazards"), [("", {("folded", "gains")}), ("volatile", set())])
def test_a_constant_in_a_section_of_its_own_must_still_be_read(firmware, qualifier, hazards):
    code = f"""__attribute__((section(".settings"), used)) const {qualifier} uint32_t gains[2] = {{100, 7}};
    const uint32_t plain[2] = {{3, 4}};
    APART void step(void) {{ const {qualifier} uint32_t *own = gains, *other = plain; output = own[1] * other[1]; }}"""
    made = firmware(code, sections=".settings : { KEEP(*(.settings)) } > FLASH")
    assert {each for each in made.audit("-Os", own="-O0") if each[0] != "moved"} == hazards


@pytest.mark.parametrize(("own", "other"), [("-O2", "-Os"), ("-O3 -funroll-loops", "-Os"), ("-Os", "-O2")])
def test_a_table_that_is_walked_is_read_however_its_loop_is_compiled(firmware, own, other):
    entries = "".join(
        f'__attribute__((section(".table"), used)) const uint32_t entry{n}[2] = {{{n}}};' for n in range(9)
    )
    code = f"""{entries} extern const uint32_t table_start[], table_end[];
    APART void step(void) {{
        for (const uint32_t *at = table_start; at < table_end; at += 2)
            if (at[0] == output) {{ output = at[1]; return; }}
    }}"""
    made = firmware(code, sections=".table : { table_start = .; KEEP(*(.table)) table_end = .; } > FLASH")
    assert not {each for each in made.audit(other, own=own) if each[0] != "moved"}
