"""Interrupts that the space raises, recorded inputs, and DMA."""

import struct
import wave

import pytest

from dse.build.builder import Builder
from dse.build.toolchain import toolchain_for
from dse.errors import InputError
from dse.init.crystal import with_its_crystal
from dse.init.listen import listen
from dse.space.recordings import read_recording
from dse.targets.answers.find import find_answers
from tests.targets.unmodified.firmware import STEP, good, measure, on_simulator, on_virtual_board, write_space

HEAD = "void on_pin(void), on_other(void), on_dma(void);\n#define IRQS [16 + 6] = on_pin, on_other, [16 + 56] = on_dma"
HANDLERS = """
volatile int16_t samples[2];
volatile uint32_t sum, last, period, other;
FUNCTION void step(void) { sum = sum * 100 + samples[0] * 10 + samples[1], period = CYCCNT - last, last += period; }
void (*volatile callback)(void) = step;
void on_pin(void) { if (REG(0x40013C14) & 1) REG(0x40013C14) = 1, callback(); }
void on_other(void) { other++; }
#define DMA2(offset) REG(0x40026400 + (offset))
volatile uint32_t halves, wholes;
void on_dma(void) {
    uint32_t flags = DMA2(0);
    DMA2(8) = flags, halves += flags >> 4 & 1, wholes += flags >> 5 & 1;
    if (flags) callback();
}
static inline void start_dma(uint32_t from, volatile void *to, uint32_t items, uint32_t control) {
    DMA2(0x14) = items, DMA2(0x18) = from, DMA2(0x1C) = (uint32_t)to, DMA2(0x10) = control | 1;
}
enum { ON_HALF = 8, ON_WHOLE = 16, OUT = 64, COPY = 128, CIRCULAR = 256, STEP_PERIPHERAL = 512, STEP_MEMORY = 1024 };
"""
PIN = HANDLERS + "int main(void) { start_counter(), enable_irq(6), enable_irq(7); for (;;) {} }"
RAISED = "[sim]\ninterrupts = { on_pin = 2000 }\n"
CIRCLE = (
    "int main(void) { start_counter(), enable_irq(56); start_dma(0x4001204C, samples, 2, CIRCULAR | %s); for (;;) {} }"
)


def run_of(*compare, samples=3):
    return f"[run]\ntimeout = 0.05\nsamples = {samples}\ncompare = {list(compare)}\n{STEP}"


def image_of(space):
    return Builder(space, toolchain_for(space, None)).build(space.candidate())


def word(measurement, name):
    text = measurement.compared[name]
    return 0 if "zeros" in text else int.from_bytes(bytes.fromhex(text), "little")


@pytest.mark.parametrize("target", [on_simulator, on_virtual_board])
def test_an_interrupt_comes_at_its_rate_with_its_flag_set(tmp_path, target):
    space = write_space(tmp_path, PIN, RAISED + run_of("period"), head=HEAD)
    assert word(good(space, target), "period") == pytest.approx(16e6 / 2000 * 1.01, abs=50)


def test_a_raised_interrupt_meets_a_critical_section_of_the_same_period_and_keeps_its_mean_rate(tmp_path):
    main = """STAGE(busy, 1500)
    int main(void) {
        for (start_counter(), start_ticks(8000), enable_irq(6);;) {
            for (uint32_t now = ticks; now == ticks;) __asm__ volatile("wfi");
            __asm__ volatile("cpsid i");
            busy(0);
            __asm__ volatile("cpsie i\\nisb");
        }
    }"""
    tables = f"{RAISED}[run]\nsamples = 202\n{STEP}".replace('"step" }', '"step", rate = 2000 }')
    found = good(write_space(tmp_path, HANDLERS + main, tables, head=HEAD))
    assert found.operations["step"].response > 1400
    assert "times a second" not in found.detail
    assert (
        "called 2,000 times a second"
        in good(write_space(tmp_path, PIN, tables.replace("rate = 2000", "rate = 50"), head=HEAD)).detail
    )


def test_a_function_that_is_never_called_gets_the_line_that_raises_its_interrupt(tmp_path):
    detail = measure(write_space(tmp_path, PIN, run_of(), head=HEAD)).detail
    assert "on_pin leads to it" in detail
    assert "[sim] interrupts = { on_pin = 1000 }" in detail
    assert "on_other" not in detail


def test_an_interrupt_that_is_never_enabled_is_named_as_such(tmp_path):
    source = HANDLERS.replace("other++", "step(), other++") + "int main(void) { for (;;) {} }"
    detail = measure(write_space(tmp_path, source, run_of(), head=HEAD)).detail
    assert "on_other leads to it, but the firmware has not enabled that interrupt" in detail


def test_a_misspelt_handler_is_named_with_the_likely_one(tmp_path):
    detail = measure(write_space(tmp_path, PIN, RAISED.replace("on_pin", "on_pim") + run_of(), head=HEAD)).detail
    assert "on_pim is not a function" in detail
    assert "on_pin" in detail


@pytest.mark.parametrize(
    ("main", "lines", "rates"),
    [
        (PIN, ("interrupts = { on_pin = 1000 }",), {}),
        (HANDLERS + CIRCLE % "ON_HALF | ON_WHOLE", ("interrupts = { on_dma = 1000 }",), {}),
        (HANDLERS + "int main(void) { for (start_ticks(4000);;) delay(2), step(); }", (), {"step": 2000}),
        (HANDLERS + "int main(void) { for (;;) { for (volatile int i = 0; i < 99; i++) {} step(); } }", (), {}),
    ],
    ids=["pin", "dma", "paced", "free"],
)
def test_init_raises_the_only_interrupt_and_writes_no_rate_but_a_real_one(tmp_path, main, lines, rates):
    space = write_space(tmp_path, main, head=HEAD)
    heard = listen(image_of(space), space.device, ["step"])
    assert (heard.stand_ins, heard.rates) == (lines, rates)


def test_init_does_not_compare_what_another_handler_counts(tmp_path):
    main = "int main(void) { start_ticks(8000), REG(0xE000E404) = 0x80 << 16, enable_irq(6); for (;;) {} }"
    source = HANDLERS.replace("sum = sum", "delay(1), sum = 1 + sum") + main
    space = write_space(tmp_path, source, RAISED.replace("2000", "500") + run_of(samples=8), head=HEAD)
    assert find_answers(space, image_of(space)).compare == ["sum"]


@pytest.mark.parametrize(("believed", "crystal"), [(25_000_000, 25), (8_000_000, 8), (216_000_000, 8)])
def test_init_takes_the_crystal_from_the_clock_that_the_firmware_believes_in(tmp_path, believed, crystal):
    source = f"""volatile uint32_t SystemCoreClock;
    int main(void) {{ REG(0x40023800) |= 1 << 16, REG(0x40023808) = 1, SystemCoreClock = {believed}; }}"""
    space = write_space(tmp_path, source)
    assert with_its_crystal(space.device, image_of(space)).hse_mhz == crystal


def write_wav(path, values, width=2):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, width, 8000, 0, "NONE", ""))
        sound.writeframes(b"".join(value.to_bytes(width, "little", signed=True) for value in values))


@pytest.mark.parametrize("name", ["in.bin", "in.WAV"])
def test_each_call_gets_the_next_part_of_a_recording_which_then_starts_again(tmp_path, name):
    write_wav(tmp_path / "in.WAV", [1, 2, 3, 4, 5])
    (tmp_path / "in.bin").write_bytes(struct.pack("<5h", 1, 2, 3, 4, 5))
    space = write_space(tmp_path, PIN, f'{RAISED}inputs = {{ samples = "{name}" }}\n{run_of("sum")}', head=HEAD)
    assert word(good(space), "sum") == 12_34_51


def test_a_recording_counts_among_the_sources(tmp_path):
    space = write_space(tmp_path, PIN, f'{RAISED}inputs = {{ samples = "in.bin" }}\n{run_of()}', head=HEAD)
    prints = set()
    for content in (b"1", b"2"):
        (tmp_path / "in.bin").write_bytes(content)
        prints.add(Builder(space, toolchain_for(space, None)).fingerprint)
    assert len(prints) == 2


def test_samples_take_the_type_that_is_asked_for(tmp_path):
    write_wav(path := tmp_path / "a.wav", [1 << 22, -(1 << 23)], width=3)
    assert read_recording(path, None) == struct.pack("<2i", 1 << 30, -(1 << 31))
    assert read_recording(path, "int16") == struct.pack("<2h", 1 << 14, -(1 << 15))
    assert read_recording(path, "float32") == struct.pack("<2f", 0.5, -1)


@pytest.mark.parametrize(("content", "cause"), [(None, "no file"), (b"RIFFxx", "as a WAV file")])
def test_a_bad_recording_is_refused_with_its_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_recording(tmp_path / "a.wav", None)


@pytest.mark.parametrize(("events", "halves", "wholes"), [("ON_HALF | ON_WHOLE", 3, 2), ("ON_WHOLE", 5, 5)])
def test_a_circular_transfer_interrupts_at_its_handlers_rate(tmp_path, events, halves, wholes):
    tables = "[sim]\ninterrupts = { on_dma = 4000 }\n" + run_of("halves", "wholes", "period", samples=4)
    found = good(write_space(tmp_path, HANDLERS + CIRCLE % events, tables, head=HEAD))
    assert [word(found, name) for name in ("halves", "wholes")] == [halves, wholes]
    assert word(found, "period") == pytest.approx(4000 * 1.01, abs=50)


def test_a_copy_between_memories_ends_with_its_data_and_its_flag(tmp_path):
    main = """int main(void) {
        static const uint8_t from[4] = {1, 0, 2, 0};
        start_dma((uint32_t)from, samples, 4, COPY | STEP_PERIPHERAL | STEP_MEMORY);
        while (!(DMA2(0) & 32)) {}
        other = DMA2(0x10) & 1 | DMA2(0x14), step();
    }"""
    found = good(write_space(tmp_path, HANDLERS + main, run_of("sum", "other", samples=1), head=HEAD))
    assert (word(found, "sum"), word(found, "other")) == (12, 0)


def test_what_dma_sends_to_the_serial_port_is_heard(tmp_path):
    main = """int main(void) {
        start_uart(), enable_irq(56);
        start_dma(0x40004828, "by DMA\\n", 7, OUT | STEP_MEMORY | ON_WHOLE);
    }"""
    assert good(write_space(tmp_path, HANDLERS + main, '[run]\nexpect = "by DMA"\n' + STEP, head=HEAD))


def test_a_transfer_to_memory_that_its_controller_cannot_reach_is_a_fault(tmp_path):
    main = "int main(void) { start_dma(0x4001204C, (void *)0x1000, 2, 0), step(); }"
    found = measure(write_space(tmp_path, HANDLERS + main, run_of(samples=1), head=HEAD))
    assert found.status == "fault"
    assert "DMA2 is started on 0x00001000 in itcm, which it cannot reach" in found.detail
