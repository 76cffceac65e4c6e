#include "rig.h"

extern uint32_t itcm_start[], itcm_end[], itcm_load[], data_start[], data_end[], data_load[];
extern uint32_t bss_start[], bss_end[], stack_top[];
int main(void);

void barrier(void) { __asm__ volatile("dsb\n\tisb" ::: "memory"); }

void set_caches(uint32_t which) {
    for (uint32_t line = 0; line < 512; line++) {
        REGISTER(0xE000EF74) = line % 4 << 30 | line / 4 << 5; /* DCCISW */
    }
    REGISTER(0xE000EF50) = 0; /* ICIALLU */
    REGISTER(0xE000ED14) = (REGISTER(0xE000ED14) & ~(ICACHE | DCACHE)) | which;
    barrier();
}

static void print(const char *text) {
    register uint32_t operation __asm__("r0") = 4; /* semihosting's SYS_WRITE0 */
    register const char *argument __asm__("r1") = text;
    __asm__ volatile("bkpt 0xAB" : "+r"(operation) : "r"(argument) : "memory");
}

void report(const char *name, uint32_t cycles) {
    char text[] = "=0000000000\n";
    for (char *digit = &text[10]; cycles; cycles /= 10) {
        *digit-- = (char)('0' + cycles % 10);
    }
    print(name);
    print(text);
}

static void copy(volatile uint32_t *to, const uint32_t *end, const uint32_t *from) {
    while (to < end) {
        *to++ = *from++;
    }
}

__attribute__((section(".reset"))) void reset(void) {
    REGISTER(0xE000ED88) = 0xF << 20; /* the FPU */
    REGISTER(0xE000EDFC) = 1 << 24;   /* the cycle counter: TRCENA, its lock, its switch */
    REGISTER(0xE0001FB0) = 0xC5ACCE55;
    REGISTER(0xE0001000) = 1;
    copy(itcm_start, itcm_end, itcm_load);
    copy(data_start, data_end, data_load);
    for (volatile uint32_t *word = bss_start; word < bss_end; word++) {
        *word = 0;
    }
    set_caches(ICACHE | DCACHE);
    main();
    for (;;) {
    }
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void);
} vectors = {stack_top, reset};
