#include <stdint.h>

void write_port(volatile uint32_t *const *handle, uint32_t value);
static volatile uint32_t *port;

void start_board(uint32_t value) {
    port = (volatile uint32_t *)0x40020414;
    write_port(&port, value);
}
