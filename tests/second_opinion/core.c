/* Prints what instructions and exceptions do, as NAME=HEX. Nothing printed depends on the chip around the core. */
#define RECORD(name, value) record(name "=", value)
#define SPECIAL(name) ({ uint32_t value; __asm__ volatile("mrs %0, " name : "=r"(value)); value; })
#define BARRIER() ({ ASM("dsb; isb"); })

static uint32_t exc_return, *frame, stacked_psr, number, status, order;
static volatile uint32_t resume_at, pends;

static void host(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

static void record(const char *name, uint32_t value) {
    char text[10];
    for (int n = 0; n < 8; n++) text[n] = "0123456789abcdef"[value >> (28 - 4 * n) & 15];
    text[8] = '\n', text[9] = 0;
    host(4, name), host(4, text);
}

__attribute__((used)) void entered(uint32_t lr, uint32_t *main_stack) {
    exc_return = lr, frame = lr & 4 ? (uint32_t *)SPECIAL("psp") : main_stack;
    stacked_psr = frame[7], number = SPECIAL("ipsr"), status = ICSR & 0x9FF;
    if (resume_at) frame[6] = resume_at & ~1u, frame[7] |= 1 << 24, resume_at = 0;
}

#define HANDLER(name) __attribute__((naked)) void name(void) { __asm__("mov r0, lr; mov r1, sp; b entered"); }
HANDLER(on_svc) HANDLER(on_hard_fault) HANDLER(on_bus_fault)

static void step(uint32_t digit) { order = order << 4 | digit; }
void on_pendsv(void) { step(0xE); }
void on_irq1(void) { step(3); }
void on_irq0(void) { step(1), NVIC_ISPR(0) = pends, ICSR = 1 << 28, BARRIER(), step(2); }

#define OPERANDS(name, text) {                                                                        \
    uint32_t hash = 0, x = 1;                                                                         \
    for (int n = 0; n < 300; n++) {                                                                   \
        uint32_t a = x = x * 1664525 + 1013904223, b = n % 8 ? a * x >> n % 32 : 0, c = ~a, flags;    \
        __asm__ volatile("msr apsr_nzcvqg, %0;" text "; mrs %1, apsr" : "+&r"(c), "=&r"(flags), "+&r"(a) \
                         : "r"(b) : "cc", "s0", "s1", "s2", "s3");                                    \
        hash = hash * 31 + (c ^ flags) + a;                                                           \
    }                                                                                                 \
    RECORD(name, hash); }

static void instructions(void) {
    OPERANDS("carry", "adcs %0, %2, %3; sbcs %0, %0, %3, ror #7; lsls %0, %0, %3")
    OPERANDS("saturate", "qdadd %0, %2, %3; ssat16 %2, #9, %2; usat %0, #20, %0, asr #3")
    OPERANDS("parallel", "sadd16 %0, %2, %3; usub8 %2, %2, %3; sel %0, %0, %2; shasx %2, %0, %3")
    OPERANDS("multiply", "smlad %0, %2, %3, %0; smlawt %2, %2, %3, %0; umaal %0, %2, %3, %3; smmlar %0, %2, %3, %0")
    OPERANDS("divide", "sdiv %0, %2, %3; udiv %2, %2, %3")
    OPERANDS("bits", "rbit %0, %2; clz %2, %3; pkhtb %0, %0, %3, asr #5; sxtab16 %2, %2, %0, ror #8")
    OPERANDS("conditional", "cmp %2, %3; itet gt; addgt %0, %2; eorle %0, %3; subsgt %2, %3")
    OPERANDS("single", "vmov s0, s1, %2, %3; vfma.f32 s0, s1, s0; vsqrt.f32 s1, s1; vmov %0, %2, s0, s1")
    OPERANDS("double", "vmov d0, %3, %2; vmov d1, %2, %3; vdiv.f64 d0, d0, d1; vrinta.f64 d0, d0; vmov %0, %2, d0")
}

#define CALL(name, before, after) {                                                                    \
    uint32_t sp;                                                                                       \
    __asm__ volatile(before "; mov %0, sp; svc 0;" after : "=&r"(sp) :: "r0", "r1", "s0", "memory");   \
    RECORD(name "_return", exc_return), RECORD(name "_frame", sp - (uint32_t)frame);                   \
    RECORD(name "_psr", stacked_psr & 0x010003FF), RECORD(name "_icsr", status); }

static void calls(void) {
    CALL("call", "nop", "nop")
    CALL("unaligned_call", "sub sp, #4", "add sp, #4")
    CALL("task_call", "sub r0, sp, #1024; msr psp, r0; movs r0, #2; msr control, r0; isb", "movs r0, #0; msr control, r0; isb")
    start_fpu();
    CALL("fpu_call", "vmov s0, r0", "nop")
    RECORD("fpu_control", SPECIAL("control"));
}

static void raise(const char *name, uint32_t own, uint32_t other, uint32_t grouping, uint32_t mask) {
    AIRCR = 0x05FA0000 | grouping << 8, NVIC_IPR(0) = own, NVIC_IPR(1) = other, order = 0, pends = 2;
    __asm__ volatile("msr basepri, %0" :: "r"(mask));
    NVIC_ISPR(0) = 1, BARRIER(), step(8);
    __asm__ volatile("msr basepri, %0" :: "r"(0));
    BARRIER(), step(9), record(name, order);
}

static void interrupts(void) {
    REG(0xE000ED20) = 0xF0 << 16, NVIC_ISER(0) = 3;
    raise("nested=", 0x80, 0x40, 0, 0), raise("chained=", 0x40, 0x80, 0, 0), raise("equal=", 0x80, 0x80, 0, 0);
    raise("one_group=", 0x60, 0x40, 5, 0), raise("all_masked=", 0x80, 0x40, 0, 0x80), raise("some_masked=", 0x40, 0x80, 0, 0x80);
    ASM("cpsid i");
    order = pends = 0, NVIC_ISPR(0) = 3, BARRIER(), step(8);
    ASM("cpsie i; isb");
    step(9);
    RECORD("primask", order);
}

/* The branch starts a block: the simulator raises some faults before the rest of their block has run. */
#define FAULT(name, text) {                                                                            \
    __asm__ volatile("adr.w r0, 1f; str r0, [%0]; b 2f; 2:" text "; 1:" :: "r"(&resume_at) : "r0", "r1", "r2", "r3", "memory"); \
    RECORD(name "_handler", resume_at ? 0 : number), RECORD(name "_cfsr", CFSR), RECORD(name "_hfsr", HFSR); \
    CFSR = CFSR, HFSR = HFSR, resume_at = 0; }

static void faults(void) {
    FAULT("fpu_off", "vmov s0, r0")
    FAULT("undefined", "udf 0")
    FAULT("arm_state", "bic r0, #3; bx r0")
    FAULT("unaligned_pair", "add r1, sp, #2; ldrd r2, r3, [r1]")
    FAULT("unaligned_multiple", "add r1, sp, #2; ldm r1, {r2, r3}")
    FAULT("unaligned_word", "ldr r2, [sp, #1]")
    FAULT("never_execute", "mov r1, #0xE0000000; adds r1, #1; bx r1")
    FAULT("masked_call", "cpsid i; svc 0") ASM("cpsie i");
    FAULT("bus", "mov r1, #0xC0000000; ldr r2, [r1, #8]") RECORD("bus_address", BFAR);
    SHCSR = 1 << 17;
    FAULT("handled_bus", "mov r1, #0xC0000000; ldr r2, [r1]")
    MPU_RBAR = 0x20008000 | 16, MPU_RASR = 6 << 24 | 11 << 1 | 1, MPU_CTRL = 5, BARRIER();
    FAULT("read_only", "mov r1, #0x20000000; add r1, #0x8000; str r1, [r1]") RECORD("read_only_address", REG(0xE000ED34));
    REG(0xE000ED14) |= 0x18, BARRIER();
    FAULT("trapped_division", "movs r1, #0; udiv r2, r2, r1")
    FAULT("trapped_word", "ldr r2, [sp, #1]")
    REG(0xE000ED14) &= ~0x18u, BARRIER();
}

static void run_all(void) {
    faults(), calls(), interrupts(), instructions();
    host(0x18, (void *)0x20026);
}
