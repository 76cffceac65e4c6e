#include <stdint.h>

static inline uint32_t limit(uint32_t value) { return value; }
