/* Copying, comparing and wiping, in a time that depends only on the length.
 * Every length is a multiple of 32, as all of ML-KEM's are. */
#ifndef MLKEM_BYTES_H
#define MLKEM_BYTES_H

#include <stddef.h>
#include <stdint.h>

/* Returns x, but the optimiser no longer knows anything about it, and so cannot turn a mask into a branch. */
static inline uint32_t mlkem_opaque(uint32_t x)
{
#ifdef __GNUC__
    __asm__("" : "+r"(x));
    return x;
#else
    volatile uint32_t hidden = x;
    return hidden;
#endif
}

void mlkem_copy(void *out, const void *in, size_t length);

/* Zero if and only if the two are equal. */
uint32_t mlkem_difference(const void *a, const void *b, size_t length);

/* out = difference == 0 ? if_equal : otherwise. */
void mlkem_select(uint8_t out[32], uint32_t difference, const uint8_t if_equal[32], const uint8_t otherwise[32]);

/* Writes zeros that the optimiser cannot drop. The memory must be aligned to 8. */
void mlkem_wipe(void *memory, size_t length);

/* Wipes the stack below the caller's frame. Earlier calls left working copies of the Keccak state there, and
 * the permutation can be run backwards from one to the secret that was hashed. */
void mlkem_wipe_callees(void);

#endif
