/* The conditions of OpenPLC's measurements on an STM32H743 with its data cache off, and of one of jnk0le's. */
#include "rig.h"

typedef void loop(uintptr_t to, uintptr_t from, uint32_t turns);
extern loop copy8, write8;

static const uintptr_t DTCM = 0x20010000, AXI = 0x24000000, SDRAM = 0xC0000000;

enum { BYTES = 32 * 1024, WAIT_STATES = 4 };

#define EIGHT(access) access(0), access(1), access(2), access(3), access(4), access(5), access(6), access(7)
#define COUNT_UP(n) words[i + n] = i + n
#define ADD_UP(n) total += words[i + n]

__attribute__((noinline)) static void fill(volatile uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i += 8) {
        EIGHT(COUNT_UP);
    }
}

__attribute__((noinline)) static uint32_t sum(const volatile uint32_t *words, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i += 8) {
        EIGHT(ADD_UP);
    }
    return total;
}

#define TIME(name, call)                                                                                                \
    do {                                                                                                                \
        uint32_t start = CYCLES;                                                                                        \
        call;                                                                                                           \
        report(name, CYCLES - start);                                                                                   \
    } while (0)
#define ALL_LOOPS(memory)                                                                                               \
    TIME("fill " #memory, fill((uint32_t *)memory, words));                                                             \
    TIME("sum " #memory, REGISTER(DTCM) = sum((uint32_t *)memory, words));                                              \
    TIME("copy8 " #memory, copy8(memory + BYTES, memory, BYTES))

int main(void) {
    volatile uint32_t words = BYTES / 4;
    H7_FLASH_ACR = WAIT_STATES;
    H7_RCC_D1CFGR = H7_BUS_HALVED;
    set_caches(ICACHE);
    ALL_LOOPS(DTCM);
    ALL_LOOPS(AXI);
    ALL_LOOPS(SDRAM);
    TIME("write8 DTCM", write8(DTCM, 0, 160));
    return 0;
}
