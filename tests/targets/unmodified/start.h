/* Start-up and a few helpers for firmware that knows nothing of dse. It runs from the 16 MHz reset clock. */
#include <stdint.h>

#define REG(address) (*(volatile uint32_t *)(address))
#define CYCCNT REG(0xE0001004)
#define FUNCTION __attribute__((noinline, used))
#define BARRIER() __asm__ volatile("" ::: "memory")
/* A function of straight code, which takes about a cycle for each addition once it is cached. */
#define STAGE(name, additions)                                                       \
    FUNCTION uint32_t name(uint32_t x) {                                             \
        __asm__ volatile(".rept " #additions "\nadd.w %0, %0, #1\n.endr" : "+r"(x)); \
        return x;                                                                    \
    }

extern uint32_t stack_top[], itcm_start[], itcm_end[], itcm_load[];
extern uint32_t data_start[], data_end[], data_load[], bss_start[], bss_end[];
int main(void);

volatile uint32_t ticks;
FUNCTION void SysTick_Handler(void) { ticks++; }
FUNCTION void Default_Handler(void) { for (;;) {} }
#ifndef ON_PENDSV
#define ON_PENDSV Default_Handler
#endif
#ifndef ON_TICK
#define ON_TICK SysTick_Handler
#endif

void Reset_Handler(void) {
    REG(0xE000ED88) |= 0xF << 20;
    uintptr_t itcm = (uintptr_t)itcm_start;
    __asm__ volatile("dsb\nisb" : "+r"(itcm)); /* The compiler must not see a null pointer. */
    for (volatile uint32_t *to = (uint32_t *)itcm, *from = itcm_load; to < itcm_end;) *to++ = *from++;
    for (volatile uint32_t *to = data_start, *from = data_load; to < data_end;) *to++ = *from++;
    for (volatile uint32_t *to = bss_start; to < bss_end;) *to++ = 0;
    __asm__ volatile("dsb\nisb" ::: "memory");
    main();
    for (;;) {}
}

#ifndef IRQS
#define IRQS
#endif

__attribute__((section(".vectors"), used)) void (*const vectors[])(void) = {
    (void (*)(void))stack_top, Reset_Handler, Default_Handler, Default_Handler, [14] = ON_PENDSV, ON_TICK, IRQS};

static inline void enable_irq(uint32_t irq) { REG(0xE000E100 + irq / 32 * 4) = 1u << irq % 32; }

static inline void start_caches(void) { REG(0xE000ED14) |= 3 << 16; }
static inline void start_counter(void) { REG(0xE000EDFC) |= 1 << 24, REG(0xE0001FB0) = 0xC5ACCE55, REG(0xE0001000) |= 1; }
static inline void start_ticks(uint32_t period) { REG(0xE000E014) = period - 1, REG(0xE000E018) = 0, REG(0xE000E010) = 7; }

static inline void start_uart(void) {
    REG(0x40023830) |= 1 << 3, REG(0x40023840) |= 1 << 18;
    REG(0x40020C00) |= 0xA << 16, REG(0x40020C24) |= 0x77;
    REG(0x4000480C) = 139, REG(0x40004800) = 9;
}

FUNCTION uint32_t get_tick(void) { return ticks; }
FUNCTION void delay(uint32_t count) { for (uint32_t start = get_tick(); get_tick() - start < count;) {} }
FUNCTION void Error_Handler(void) { __asm__ volatile("cpsid i"); for (;;) {} }

#ifndef PUT
#define PUT(c) (REG(0x40004828) = (c))
#endif
FUNCTION void say(const char *text) { for (; *text; text++) PUT(*text); }

FUNCTION void report(const char *name, uint32_t value) {
    char digits[11], *at = digits + 10;
    *at = 0;
    do *--at = (char)('0' + value % 10); while (value /= 10);
    say(name), say(": "), say(at), say("\r\n");
}
