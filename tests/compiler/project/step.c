#include "limit.h"

extern volatile uint32_t alarm;
uint32_t fold(uint32_t value);

static __attribute__((noinline)) uint32_t weigh(const uint8_t *bytes) {
    uint32_t sum = 0;
    for (int n = 0; n < 256; n++) {
        if (bytes[n] > 250) sum = fold(sum);
        else if (bytes[n] == 3) sum += fold(n);
        else sum += limit(bytes[n]) * n;
    }
    return sum;
}

uint32_t step(const uint8_t *bytes) {
    uint32_t sum = weigh(bytes);
    if (alarm) sum = fold(sum / 10) + fold(sum / 7);
    return sum;
}
