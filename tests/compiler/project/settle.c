#include <stdint.h>

uint32_t settle(uint32_t turns) {
    for (uint32_t left = turns / 10; left; left--) __asm__ volatile("nop");
    return turns;
}
