#include <stdint.h>

uint32_t fold(uint32_t value) {
    for (int round = 0; round < 8; round++) value = value * 5 ^ value / 11;
    return value;
}
