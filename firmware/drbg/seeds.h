/* Seeds for ML-KEM, from the generator that FIPS 203, section 3.3, asks for: an SP 800-90A DRBG that the chip's RNG
 * seeds. Start the RNG first. It is for one thread. */
#ifndef SEEDS_H
#define SEEDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seeds or reseeds the generator when that is due. Returns false if the RNG or the generator's self-test fails. */
bool seeds_draw(uint8_t *out, size_t size);

#endif
