import pytest

from dse.sim import Stop
from tests.sim.rig import boot, finish, results, shown

TICKS = "volatile uint32_t ticks; void on_systick(void) { ticks++; }"
NESTED = """
    void on_irq1(void) { show(1); }
    void on_irq0(void) { NVIC_ISPR(0) = 2; ASM("dsb; isb"); show(0); }
"""
REPORT = """
    void report(uint32_t *frame) { show(CFSR); show(HFSR); show(BFAR); show(frame[6]); for (;;) {} }
    __attribute__((naked)) void on_hard_fault(void) { __asm__("mov r0, sp; b report"); }
    __attribute__((naked)) void on_bus_fault(void) { __asm__("mov r0, sp; b report"); }
"""


@pytest.mark.parametrize("wait", ["", 'ASM("wfi");', 'ASM("cpsid i; wfi; cpsie i; isb");', "work(3);"])
def test_systick_interrupts_on_time_however_the_core_waits(wait):
    body = f"start_counter(); start_systick(16000); while (ticks < 20) {{ {wait} }} SYST_CSR = 0; show(CYCCNT);"
    assert results(body, TICKS) == [pytest.approx(20 * 16000, abs=1000)]


def test_a_long_delay_is_skipped_rather_than_executed():
    machine = boot("start_systick(1600000); while (ticks < 50) {} SYST_CSR = 0;", TICKS)
    assert finish(machine) is Stop.IDLE
    assert machine.seconds == pytest.approx(5, abs=0.01)
    assert machine.instructions < 20_000


def test_systick_can_be_polled():
    body = """
        start_counter(); SYST_RVR = 9999; SYST_CVR = 0; SYST_CSR = 1;
        for (int n = 0; n < 3;) n += SYST_CSR >> 16;
        uint32_t value = SYST_CVR; SYST_CSR = 0; show(CYCCNT); show(value);
    """
    assert results(body) == [pytest.approx(3 * 80000, abs=1000), pytest.approx(9950, abs=50)]


def test_interrupts_disturb_neither_integer_nor_fpu_work_and_ignore_slicing():
    before = """
        volatile uint32_t ticks; volatile double scratch;
        void on_systick(void) { ticks++; scratch = scratch * 0.5 + 3.0; }
        uint32_t compute(void) {
            double x = 1; uint32_t y = 1; ASM("");
            for (int i = 0; i < 1000; i++) { x = x * 1.001 + 0.25; y = y & 4 ? y * 3 + 1 : y + i; }
            return (uint32_t)x ^ y;
        }
    """
    body = """
        start_uart(); start_fpu(); start_counter(); show(compute());
        start_systick(701); show(compute()); SYST_CSR = 0; show(ticks); show(CYCCNT);
    """
    whole, sliced = boot(body, before), boot(body, before)
    finish(sliced, 13)
    undisturbed, disturbed, ticks, _ = figures = shown(whole)
    assert disturbed == undisturbed
    assert ticks > 5
    assert shown(sliced) == figures


@pytest.mark.parametrize(("priority", "order"), [(0x00, [1, 0]), (0x40, [0, 1]), (0x4F, [0, 1]), (0x80, [0, 1])])
def test_only_a_more_urgent_interrupt_preempts(priority, order):
    body = f"NVIC_IPR(0) = 0x40; NVIC_IPR(1) = {priority}; NVIC_ISER(0) = 3; NVIC_ISPR(0) = 1;"
    assert results(body, NESTED) == order


@pytest.mark.parametrize(
    ("mask", "unmask"),
    [("cpsid i", "cpsie i"), ("movs r0, 0x40; msr basepri, r0", "movs r0, 0x50; msr basepri, r0")],
)
def test_a_masked_interrupt_waits(mask, unmask):
    body = f"""
        NVIC_IPR(1) = 0x40; NVIC_ISER(0) = 2; ASM("{mask}"); NVIC_ISPR(0) = 2;
        show(7); ASM("{unmask}; isb"); show(8);
    """
    assert results(body, NESTED) == [7, 1, 8]


def test_a_disabled_interrupt_stays_pending():
    assert results('NVIC_ISPR(0) = 2; ASM("isb"); show(NVIC_ISPR(0)); NVIC_ISER(0) = 2;', NESTED) == [2, 1]


def test_an_unprivileged_thread_calls_the_supervisor_from_its_own_stack():
    before = """
        void serve(uint32_t *frame, uint32_t exc_return) { show(exc_return); frame[0] += 1; ICSR = 1 << 28; }
        __attribute__((naked)) void on_svc(void) { __asm__("mrs r0, psp; mov r1, lr; b serve"); }
        void on_pendsv(void) { show(ICSR & 0x1FF); }
    """
    body = """ASM("ldr r0, =0x20010004; msr psp, r0; movs r0, 3; msr control, r0; isb;"
                  "movs r0, 41; svc 0; bl show; mov r0, sp; bl show; mrs r0, control; bl show; b .");"""
    assert results(body, before) == [0xFFFFFFFD, 14, 42, 0x20010004, 3]


def test_a_timer_wakes_a_core_that_sleeps_on_exit():
    before = "int n; void on_tim2(void) { REG(0x40000010) = 0; if (++n == 4) SCR = 0; }"
    body = """
        start_counter(); RCC_APB1ENR |= 1; NVIC_ISER(0) = 1 << 28; SCR = 2;
        REG(0x4000002C) = 9999; REG(0x4000000C) = 1; REG(0x40000000) = 1;
        ASM("wfi"); REG(0x40000000) = 0; show(CYCCNT);
    """
    assert results(body, before) == [pytest.approx(40000, abs=1000)]


def test_input_interrupts_at_the_baud_rate():
    before = "void on_usart(void) { uint32_t now = CYCCNT; show(USART_RDR); show(now); }"
    machine = boot("start_uart(); start_counter(); NVIC_ISER(1) = 1 << 7; USART_CR1 |= 1 << 5;", before)
    machine.uart_write(b"ab")
    first, start, second, end = shown(machine)
    assert bytes([first, second]) == b"ab"
    assert end - start == pytest.approx(1390, abs=150)


@pytest.mark.parametrize(("enable", "hfsr"), [("", 1 << 30), ("SHCSR = 1 << 17;", 0)])
def test_a_fault_can_go_on_into_its_handler(enable, hfsr):
    machine = boot(f"start_uart(); {enable} show(REG(0x30000004));", REPORT)
    assert finish(machine) is Stop.FAULT
    pc = machine.fault.pc
    machine.enter_fault_handler()
    assert shown(machine) == [0x8200, hfsr, 0x30000004, pc]


def test_a_fault_in_the_hard_fault_handler_locks_the_core_up():
    machine = boot('ASM("udf 0");', 'void on_hard_fault(void) { ASM("udf 1"); }')
    for _ in range(2):
        assert finish(machine) is Stop.FAULT
        machine.enter_fault_handler()
    assert finish(machine) is Stop.IDLE
    assert machine.chip.debug.locked_up
