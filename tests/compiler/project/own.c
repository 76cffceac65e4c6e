#include <stdint.h>

uint32_t own(uint32_t value) { return value / 10; }
