#include <stdint.h>

extern uint32_t stack_top[], bss_start[], bss_end[];
uint32_t step(const uint8_t *bytes), report(uint32_t value), settle(uint32_t turns);
void start_board(uint32_t value);

uint32_t result;
volatile uint32_t alarm;
static uint8_t input[256];

void reset(void) {
    *(volatile uint32_t *)0xE000EF50 = 0;         /* ICIALLU */
    *(volatile uint32_t *)0xE000ED14 |= 1u << 17; /* CCR: the instruction cache on */
    for (volatile uint32_t *to = bss_start; to < bss_end;) *to++ = 0;
    for (uint32_t call = 0, noise = 1; call < CALLS; call++) {
        for (int n = 0; n < 256; n++) input[n] = (noise = noise * 1664525 + 1013904223) >> 24;
        result = result * 31 + step(input);
        if (alarm) start_board(report(settle(alarm)));
    }
    for (;;) continue;
}

__attribute__((section(".vectors"), used)) void *const vectors[] = {stack_top, reset};
