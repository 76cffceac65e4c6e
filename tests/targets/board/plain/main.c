/* A firmware with plain output and no checksum, as a user's own would be. BUG plants the ways to go quiet. */
#include "board.h"

static void put(const char *text) {
    while (*text) board_uart_put(*text++);
}

static void put_number(uint32_t value) {
    if (value >= 10) put_number(value / 10);
    board_uart_put((char)('0' + value % 10));
}

__attribute__((noinline)) void work(void) {
    for (volatile int i = 0; i < 500; i++) {}
#if BUG == 1
    for (;;) {}
#elif BUG == 2
    ((void (*)(void))0x30000001)();
    __asm__ volatile("nop");
#elif BUG == 3
    (void)*(volatile uint32_t *)0x30000000;
#elif BUG == 4
    __asm__ volatile("bkpt #0");
#elif BUG == 5
    *(volatile uint32_t *)0x40023C00 = 0; /* no wait states at 216 MHz */
#endif
}

int main(void) {
    board_uart_start();
    board_set_clock(216);
    board_counter_start();
    do {
        uint32_t start = board_cycles();
        work();
        uint32_t cycles = board_cycles() - start;
        put("work: ");
        put_number(cycles);
        put(" cycles\r\n");
    } while (BUG == 6);
    put(BUG == 7 ? "DONE" : "DONE\r\n");
    for (;;) {}
}
