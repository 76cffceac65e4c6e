"""Output by RTT, semihosting and ITM."""

import subprocess

import pytest

from dse.build.failure import Status
from dse.build.image import read_image
from dse.errors import InputError
from dse.sim.survey import survey
from dse.space.chip import shipped_chip
from dse.space.load import load_space
from tests.build.own import needs_make
from tests.targets.unmodified.firmware import HERE, STEP, good, measure, on_simulator, on_virtual_board, write_space

PUTS = {
    # A small ring that drops what does not fit, and is set up at its first use, as SEGGER's is.
    "rtt": """
    static struct { char id[16]; int up, down; const char *name; char *ring;
        volatile unsigned size, put, got, flags; } NAME;
    static void put(char c) {
        static char ring[16];
        if (!NAME.id[0]) {
            NAME.up = 1, NAME.ring = ring, NAME.size = sizeof ring, NAME.put = 0;
            for (int i = 10; i--;) ((volatile char *)NAME.id)[i] = "SEGGER RTT"[i];
        }
        unsigned next = (NAME.put + 1) % sizeof ring;
        while (next == NAME.got) if (NAME.flags != 2) return;
        ((volatile char *)ring)[NAME.put] = c;
        NAME.put = next;
    }""".replace("NAME", "_SEGGER_RTT"),
    "semihosting": """
    static int host(int operation, const void *argument) {
        register int r0 __asm__("r0") = operation;
        register const void *r1 __asm__("r1") = argument;
        __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
        return r0;
    }
    static void put(char c) {
        static int console;
        if (!console) console = host(1, (int[]){(int)":tt", 4, 3});
        if (host(1, (int[]){(int)"a.txt", 4, 5}) != -1) return;
        if (c % 3 == 0) host(3, &c);
        if (c % 3 == 1) host(4, (char[]){c, 0});
        if (c % 3 == 2) host(5, (int[]){console, (int)&c, 1});
    }""",
    "itm": """
    static void put(char c) {
        if (*(volatile unsigned *)0xE0000E80 & 1 && *(volatile unsigned *)0xE0000E00 & 1) {
            while (!*(volatile unsigned *)0xE0000000) {}
            *(volatile char *)0xE0000000 = c;
        }
    }""",
}
MAIN = 'int main(void) { for (int i = 1; i <= 3; i++) report("work", 1000 * i); say("DONE\\n"); }'


def printing(folder, channel, run, put=None):
    tables = f"[run]\ndone = 'DONE'\n{run}\n[run.operations]\nwork = 'work: (\\d+)'"
    return write_space(folder, MAIN, tables, head=f"{put or PUTS[channel]}\n#define PUT put")


@pytest.mark.parametrize(
    ("channel", "target"),
    [*((channel, on_simulator) for channel in PUTS), ("rtt", on_virtual_board), ("semihosting", on_virtual_board)],
)
def test_a_channel_is_read_like_a_serial_port(tmp_path, channel, target):
    timing = good(printing(tmp_path, channel, f"channel = '{channel}'"), target).operations["work"]
    assert (timing.min, timing.mean, timing.max) == (1000, 2000, 3000)


@pytest.mark.parametrize("target", [on_simulator, on_virtual_board])
def test_an_rtt_block_is_found_under_another_name(tmp_path, target):
    put = PUTS["rtt"].replace("_SEGGER_RTT", "log_block").replace("ring[16]", "ring[256]")
    assert good(printing(tmp_path, "rtt", "channel = 'rtt'", put), target).operations["work"].mean == 2000


@pytest.mark.parametrize("channel", ["rtt", "semihosting"])
def test_the_simulator_hears_a_channel_that_the_space_does_not_name_and_says_so(tmp_path, caplog, channel):
    assert good(printing(tmp_path, channel, "")).operations["work"].mean == 2000
    assert f'channel = "{channel}" in [run]' in caplog.text


def test_a_channel_that_is_not_heard_is_named(tmp_path):
    measurement = measure(printing(tmp_path, "itm", ""))
    assert measurement.status is Status.HANG
    assert 'nothing came on the serial port; it uses ITM, which channel = "itm" in [run] reads' in measurement.detail
    assert 'channel = "semihosting"' in measure(printing(tmp_path, "semihosting", ""), on_virtual_board).detail
    with pytest.raises(InputError, match="only the simulator reads ITM"):
        on_virtual_board(printing(tmp_path, "itm", "channel = 'itm'"))


@pytest.mark.parametrize("target", [on_simulator, on_virtual_board])
@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("host(0x18, (void *)0x20026)", ""),
        ('__asm__("bkpt 0")', ""),
        ("host(0x20, (int[]){0x20026, 3})", "it has exited with status 3"),
    ],
)
def test_an_exit_ends_the_calls_and_fails_only_with_an_error_status(tmp_path, target, ending, cause):
    source = f"STAGE(step, 50) int main(void) {{ step(0); {ending}; }}"
    measurement = measure(write_space(tmp_path, source, STEP, head=PUTS["semihosting"]), target)
    assert measurement.status is (Status.FAULT if cause else Status.OK)
    assert cause in measurement.detail


@needs_make
def test_newlibs_own_semihosted_printf_is_heard(tmp_path):
    (tmp_path / "main.c").write_text(
        '#include "start.h"\n#include <stdio.h>\nvoid initialise_monitor_handles(void);\n'
        'int main(void) { initialise_monitor_handles(); printf("work: %d\\n", 1234); }\n'
    )
    flags = ["-mcpu=cortex-m7", "-nostartfiles", "--specs=rdimon.specs", "-Wl,--gc-sections,--defsym=end=bss_end"]
    (tmp_path / "itcm.ld").touch()
    command = ["arm-none-eabi-gcc", *flags, f"-I{HERE}", f"-T{HERE / 'link.ld'}", "main.c"]
    subprocess.run(command, cwd=tmp_path, check=True)
    chip = shipped_chip("stm32f767zi")
    assert survey(read_image(tmp_path / "a.out", chip), chip=chip).output == b"work: 1234\n"

    build = f"[build]\ncommand = {[*command, '-o', '{build_dir}/app.elf']}\nelf = '{{build_dir}}/app.elf'\n"
    run = "[run]\nchannel = 'semihosting'\ndone = 'work: 1234'\n[run.operations]\nwork = 'work: (\\d+)'\n"
    (tmp_path / "app.toml").write_text(f"chip = 'stm32f767zi'\n{build}{run}")
    assert good(load_space(tmp_path / "app.toml"), on_virtual_board).operations["work"].mean == 1234
