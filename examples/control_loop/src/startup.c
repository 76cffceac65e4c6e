#include "board.h"

extern uint32_t stack_top[], itcm_start[], itcm_end[], itcm_load[];
extern uint32_t data_start[], data_end[], data_load[], bss_start[], bss_end[];
int main(void);
void reset_handler(void);

static void halt(void) {
    for (;;) {}
}

enum { RESET = 1, NMI, HARD_FAULT, EXTI0 = 16 + 6 };

__attribute__((section(".vectors"), used)) static const union {
    uint32_t *stack;
    void (*handler)(void);
} vectors[] = {
    {.stack = stack_top},
    [RESET] = {.handler = reset_handler},
    [NMI] = {.handler = halt},
    [HARD_FAULT] = {.handler = halt},
    [EXTI0] = {.handler = overcurrent_handler},
};

/* Volatile, so that the compiler does not call memcpy, which may itself be waiting to be copied. */
__attribute__((always_inline))
static inline void copy(volatile uint32_t *to, const uint32_t *end, const uint32_t *from) {
    while (to < end) *to++ = *from++;
}

void reset_handler(void) {
    REGISTER(0xE000ED08) = (uint32_t)vectors; /* VTOR */
    REGISTER(0xE000ED88) |= 0xFu << 20;       /* CPACR: the FPU on */
    copy(itcm_start, itcm_end, itcm_load);
    SYNCHRONISE();
    copy(data_start, data_end, data_load);
    for (volatile uint32_t *word = bss_start; word < bss_end; word++) *word = 0;
    main();
    halt();
}
