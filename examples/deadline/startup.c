#include "board.h"
#include "drive.h"

extern uint32_t stack_top[], data_start[], data_end[], data_load[], bss_start[], bss_end[];
int main(void);

void reset_handler(void) {
    REGISTER(0xE000ED88) |= 0xFu << 20; /* CPACR: the FPU on */
    for (volatile uint32_t *to = data_start, *from = data_load; to < data_end;) *to++ = *from++;
    for (volatile uint32_t *to = bss_start; to < bss_end;) *to++ = 0;
    main();
}

enum { RESET = 0, SYSTICK = 14, TIM6 = 15 + 54 };

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[TIM6 + 1])(void);
} vectors = {stack_top, {[RESET] = reset_handler, [SYSTICK] = tick, [TIM6] = current_loop}};
