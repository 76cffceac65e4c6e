"""What differs from one simulated chip to the next."""

import pytest

from dse.sim import Board, Machine, Stop
from dse.sim.tcm import TcmState
from dse.sim.timing.trace import Retimer
from dse.space.chip import Chip
from tests.sim.rig import build, finish

H743, RT1062, FLEXSPI, QSPI = "stm32h743zi", "mimxrt1062", 0x6000_0000, 0x9000_0000
RESULTS = 0x2000_1000
HELPERS = f"""
#define RESULT(n) REG({RESULTS} + 4 * (n))
#define CCR REG(0xE000ED14)
#define START_COUNTER() (DEMCR |= 1 << 24, DWT_LAR = 0xC5ACCE55, DWT_CTRL |= 1)
uint32_t load_time(uint32_t address) {{ uint32_t start = CYCCNT; (void)REG(address); return CYCCNT - start; }}
void pause(void) {{ for (volatile int i = 0; i < 500; i++) {{}} }}
void h7_pll(uint32_t mhz) {{
    REG(0x58024428) = 32 << 4; REG(0x58024430) = 1 << 9 | (mhz - 1); REG(0x58024400) |= 1 << 24;
    REG(0x58024418) = 8; REG(0x58024410) = 3;
}}
#define H7_SCALE_1() (REG(0x58024818) = 3 << 14)
#define H7_SCALE_0() (H7_SCALE_1(), REG(0x5800042C) = 1)
"""
DIVIDE = 'REG(0x400AC044) = {}u; REG(0x400AC040) |= 4; ASM("isb");'


def run(chip, body, before="", origin=None, record=False):
    chip = Chip.model_validate(chip)
    machine = Machine(record=record, board=Board(round(chip.hse_mhz * 1e6), chip=chip))
    machine.load_elf(build(body, HELPERS + before, origin or chip.flash[0].start))
    finish(machine)
    return machine


def results(machine, count):
    assert machine.fault is None
    return memoryview(machine.read_memory(RESULTS, 4 * count)).cast("I").tolist()


@pytest.mark.parametrize(("chip", "kib"), [("stm32f746zg", 4), ("stm32f722ze", 8), (H743, 16), (RT1062, 32)])
def test_the_data_cache_holds_as_much_as_it_says(chip, kib):
    body = """
        START_COUNTER(); CCR |= 3 << 16;
        RESULT(0) = ((REG(0xE000ED80) >> 13 & 0x7FFF) + 1) * 4 * 32;
        for (int n = 1; n <= 2; n++)
            for (int turn = 0; turn < 12; turn++) {
                uint32_t start = CYCCNT;
                for (uint32_t at = 0; at < n * RESULT(0); at += 32) (void)REG((uint32_t)reset / 64 * 64 + 0x8000 + at);
                RESULT(n) = (CYCCNT - start) / n;
            }
    """
    size, fitting, twice_as_much = results(run(chip, body), 3)
    assert size == kib << 10
    assert twice_as_much - fitting > 0.7 * 7 * size / 32  # Most lines then miss, at 7 cycles or more.


def test_double_precision_faults_where_the_fpu_has_only_single():
    body = 'CPACR |= 15 << 20; ASM("isb; vldr d0, [sp]; vadd.f32 s0, s0, s0; b 1f; 1: vadd.f64 d0, d0, d0");'
    assert run("stm32f767zi", body).fault is None
    machine = run("stm32f746zg", body)
    assert "double-precision" in machine.fault.detail
    assert machine.read_memory(machine.fault.pc, 4) == bytes.fromhex("30ee000b")


def test_an_h7_pays_for_a_miss_in_cycles_of_its_bus_and_more_in_another_domain():
    body = """
        START_COUNTER(); CCR |= 3 << 16; H7_SCALE_0(); h7_pll(480); REG(0x52002000) = 4;
        static const uint32_t places[] = {0x20000000, 0x20000000, 0x24000000, 0x24000000, 0x08010000, 0x30000000};
        for (int n = 0; n < 6; n++) RESULT(n) = load_time(places[n]);
    """
    machine = run(H743, body)
    _, dtcm, *others = results(machine, 6)
    assert machine.clock_hz == 480e6
    assert [cycles - dtcm for cycles in others] == [3 + 2 * (2 + 1), 0, 3 + 2 * (2 + 4 + 1), 3 + 2 * (2 + 2 + 2)]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("h7_pll(400);", "voltage scale 3 allows 200 MHz"),
        ("H7_SCALE_1(); h7_pll(480);", "voltage scale 1 allows 400 MHz"),
        ("H7_SCALE_1(); REG(0x52002000) = 1; h7_pll(400);", "needs 2 wait states at 200 MHz"),
        ("H7_SCALE_0(); REG(0x52002000) = 3; h7_pll(480);", "needs 4 wait states at 240 MHz"),
        ("H7_SCALE_1(); h7_pll(400); REG(0x58024418) = 0;", "flash is clocked at 400 MHz"),
        ("h7_pll(50);", "VCO output in MHz is 100"),
        ("USART_CR1 = 1;", "USART3 is used while its clock is off"),
        # Its pins start as analog ones, so setting a bit is not enough.
        (
            "REG(0x580244E0) = 8; REG(0x580244E8) = 1 << 18; REG(0x58020C24) = 7; REG(0x58020C00) |= 2 << 16;"
            "USART_BRR = 556; USART_CR1 = 9; USART_TDR = 1;",
            "no pin is set up",
        ),
    ],
)
def test_an_h7_refuses_what_the_chip_would(body, words):
    assert words in run(H743, body).fault.detail


def test_an_image_in_qspi_flash_starts_at_the_bootloaders_clock():
    machine = run({"name": H743, "boot_mhz": 400}, "", origin=QSPI)
    assert (machine.fault, machine.clock_hz) == (None, 400e6)
    assert "leave the core at 400 MHz" in machine.notes[0]


def test_serial_flash_is_slow_to_start_and_reads_ahead():
    body = """
        START_COUNTER(); CCR |= 3 << 16; REG(0x400FC014) = 0xA8300; REG(0x400D8000) = 0x2064;
        static const uint32_t places[] = {0x20000000, 0x60100000, 0x6010001C, 0x60100020, 0x60100040};
        for (int turn = 0; turn < 2; turn++)
            for (int n = 0; n < 5; n++) {
                if (n == 1 || n == 4) pause();
                RESULT(n) = load_time(places[n] + turn * 0x8000);
            }
    """
    machine = run(RT1062, body, record=True)
    dtcm, *others = results(machine, 5)
    first, rest_of_line, next_line, read_ahead = ((cycles - dtcm) / 0.6 for cycles in others)
    assert machine.clock_hz == 600e6
    assert first == pytest.approx(400, rel=0.05)  # nanoseconds, as on a Teensy 4.1
    assert 200 < rest_of_line < 360
    assert read_ahead < 60 < next_line < first
    retimed = Retimer(machine.timer.trace(), ()).cycles()
    assert list(retimed[-9::2]) == [dtcm, *others]


@pytest.mark.parametrize(
    ("banks", "beyond"), [(None, 0x2002_0000), (0xAAAA_AAAF, 0x2007_0000), (0xAAAA_AAAF, 0x1_0000)]
)
def test_flexram_is_as_large_as_the_firmware_divides_it(banks, beyond):
    divide = DIVIDE.format(banks) if banks else ""
    machine = run(RT1062, f"{divide} RESULT(0) = 7; REG({beyond - 4}) = 1; RESULT(0)++; pause(); REG({beyond}) = 1;")
    assert (machine.fault.address, machine.read_memory(RESULTS, 1)) == (beyond, b"\x08")
    assert "IOMUXC_GPR17" in machine.fault.detail


def test_flexram_keeps_only_what_stays_in_the_same_bank():
    """The fuses give DTCM banks 4, 5, 10 and 11, and ITCM banks 6 to 9."""
    places = (0x2000_0100, 0x2000_8100, 0x2001_0100, 0x100)
    machine = run(RT1062, "".join(f"REG({place}) = 7;" for place in places) + DIVIDE.format(0xAAAA_FA55 & ~(3 << 12)))
    assert [machine.read_memory(place, 4) == b"\x07\0\0\0" for place in places] == [True, True, False, False]
    assert machine.chip.tcm.state == TcmState(32 << 10, 320 << 10, 640 << 10)


@pytest.mark.parametrize(
    ("chip", "register", "bit", "use", "named"),
    [
        (H743, 0xE000_EF90, 1, "((void (*)(void))0x101)();", "ITCM is switched off (ITCMCR.EN)"),
        (H743, 0xE000_EF90, 1, "REG(0x100) = 0x4770;", "ITCM is switched off (ITCMCR.EN)"),
        ("stm32f767zi", 0xE000_EF94, 1, "(void)RESULT(0);", "DTCM is switched off (DTCMCR.EN)"),
        (RT1062, 0x400A_C040, 1, "(void)REG(0x100);", "ITCM is switched off (IOMUXC_GPR16"),
    ],
)
def test_a_tcm_works_only_while_it_is_switched_on(chip, register, bit, use, named):
    off, on = (f'REG({register}) {change}; ASM("isb");' for change in (f"&= ~{bit}", f"|= {bit}"))
    machine = run(chip, f'REG(0x100) = 0x4770; ASM("isb"); {use} {off} {on} {use} pause(); {off} {use}')
    assert named in machine.fault.detail
    assert machine.instructions > 500
    assert (machine.chip.tcm.state.itcm_off, machine.chip.tcm.state.dtcm_off) == ("ITCM" in named, "DTCM" in named)


def test_what_an_image_behind_a_bootloader_never_sets_up_is_taken_as_left_on():
    body = 'ASM("vadd.f32 s0, s0, s0"); RESULT(0) = load_time(0x20000000) > 0; REG(0x40011028) = 65;'
    assert run(H743, body).fault.kind == "fpu"
    machine = run(H743, body, origin=0x0802_0000)
    assert (results(machine, 1), machine.uart_read()) == ([1], b"A")
    assert [note.subject for note in machine.chip.notes if note.kind == "sim.left_by_bootloader"] == [
        "switched on the FPU",
        "started the cycle counter",
        "switched on the clock of USART1",
        "set up USART1",
    ]
    assert run(H743, f'CPACR = 0; ASM("isb"); {body}', origin=0x0802_0000).fault.kind == "fpu"


def test_a_wait_on_an_i_mx_rt_is_ended_and_named_as_its_maker_does():
    machine = run(RT1062, "while (!(REG(0x40080000) >> 31)) {} RESULT(0) = 1;")
    assert results(machine, 1) == [1]
    assert any("DCDC_REG0 (register 0x40080000) sets bit 31" in note for note in machine.notes)


def test_a_tick_that_reads_the_cycle_counter_is_not_hurried_as_a_delay():
    handler = "volatile uint32_t ticks; void on_systick(void) { RESULT(0) = CYCCNT; ticks++; }"
    body = "START_COUNTER(); SYST_RVR = 99; SYST_CSR = 3; while (ticks < 100) {} SYST_CSR = 0;"
    machine = Machine(board=Board(24_000_000, chip=Chip.model_validate(RT1062)))
    machine.chip.delays.hurried = True
    machine.load_elf(build(body, HELPERS + handler, FLEXSPI))
    assert finish(machine) is Stop.IDLE
    assert machine.seconds == pytest.approx(0.1, rel=0.01)  # SysTick's external clock is 100 kHz.


def test_a_cortex_m7_that_a_user_describes_is_simulated():
    chip = {
        "name": "same70q21",
        "core": "cortex-m7",
        "icache": "16K",
        "dcache": "16K",
        "max_mhz": 300,
        "memories": {
            "flash": {"kind": "flash", "start": 0x40_0000, "size": "2M", "latency": 12},
            "dtcm": {"kind": "dtcm", "start": 0x2000_0000, "size": "128K"},
        },
        "peripherals": {"USART1": {"model": "output", "base": 0x4002_801C}},
    }
    body = """
        while (!(REG(0x400E0668) & 2)) {}
        for (const char *c = "hi"; *c; c++) { while (!(REG(0x40028014) & 2)) {} REG(0x4002801C) = *c; }
        START_COUNTER(); CCR |= 3 << 16;
        for (int n = 0; n < 3; n++) RESULT(n) = load_time(n < 2 ? 0x20000000 : 0x500000);
    """
    machine = run(chip, body)
    _, dtcm, flash = results(machine, 3)
    assert (machine.uart_read(), machine.clock_hz, flash - dtcm) == (b"hi", 300e6, 6 + 12)


def test_memory_that_a_table_adds_to_a_shipped_chip_is_simulated():
    body = "REG(0xC0000000) = 5; RESULT(0) = REG(0xC0000000);"
    sdram = {"kind": "ram", "start": 0xC000_0000, "size": "1M"}
    assert run(H743, body).fault.kind == "bus"
    assert results(run({"name": H743, "memories": {"sdram": sdram}}, body), 1) == [5]
