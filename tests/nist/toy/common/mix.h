#include <stddef.h>
#include <stdint.h>

/* A checksum and a stream, of no use in cryptography. */
uint32_t mix_in(uint32_t state, const uint8_t *bytes, size_t size);
uint32_t mix_out(uint32_t state, uint8_t *bytes, size_t size);
