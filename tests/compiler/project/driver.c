#include <stdint.h>

void write_port(volatile uint32_t *const *handle, uint32_t value) { **handle = value / 10; }
