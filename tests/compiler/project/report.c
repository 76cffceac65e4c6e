#include <stdint.h>

uint32_t report(uint32_t value) { return value / 10 + value / 100 + value / 1000 + value / 7; }
