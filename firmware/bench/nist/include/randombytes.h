/* What an implementation of NIST's interface draws its random bytes from. The harness provides it. */
#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

/* Returns 0, or -1 if the RNG failed. */
int randombytes(uint8_t *out, size_t size);

#endif
