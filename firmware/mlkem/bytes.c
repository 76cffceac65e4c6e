#include "bytes.h"

#include "config.h"

/* How much stack an operation wipes below its own frame, a multiple of 32. It should reach the deepest frame
 * of a hash function; raise it for a compiler that makes larger frames than GCC and clang do when they optimise. */
#ifndef MLKEM_WIPED_STACK_BYTES
#define MLKEM_WIPED_STACK_BYTES (MLKEM_ASM ? 992 : 1184)
#endif
#if MLKEM_WIPED_STACK_BYTES < 32 || MLKEM_WIPED_STACK_BYTES % 32
#error "MLKEM_WIPED_STACK_BYTES must be a positive multiple of 32"
#endif

/* Words at any alignment where the compiler has a name for them; otherwise bytes, which are slower. */
#ifdef __GNUC__
typedef uint32_t __attribute__((may_alias, aligned(1))) word;
typedef uint64_t __attribute__((may_alias)) aligned_word;
#else
typedef unsigned char word, aligned_word;
#endif

/* Each loop does four words a turn, since not every optimisation level unrolls. */

void mlkem_copy(void *out, const void *in, size_t length)
{
    word *to = out;
    const word *from = in;
    for (const word *end = from + length / sizeof(word); from != end; from += 4, to += 4) {
        word first = from[0], second = from[1], third = from[2], fourth = from[3];
        to[0] = first;
        to[1] = second;
        to[2] = third;
        to[3] = fourth;
    }
}

uint32_t mlkem_difference(const void *a, const void *b, size_t length)
{
    const word *x = a, *y = b;
    uint32_t difference = 0;
    for (const word *end = x + length / sizeof(word); x != end; x += 4, y += 4)
        difference = mlkem_opaque(difference | (x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3]));
    return difference;
}

void mlkem_select(uint8_t out[32], uint32_t difference, const uint8_t if_equal[32], const uint8_t otherwise[32])
{
    word *to = (word *)out;
    const word *x = (const word *)if_equal, *y = (const word *)otherwise;
    /* A number or its negative has the top bit set, unless it is zero. */
    uint32_t unequal = mlkem_opaque(0u - (mlkem_opaque(difference | (0u - difference)) >> 31));
    for (size_t i = 0; i < 32 / sizeof(word); i++)
        to[i] = (word)(x[i] ^ (unequal & (x[i] ^ y[i])));
}

void mlkem_wipe(void *memory, size_t length)
{
    volatile aligned_word *to = memory;
    for (volatile aligned_word *end = to + length / sizeof(aligned_word); to != end; to += 4) {
        to[0] = 0;
        to[1] = 0;
        to[2] = 0;
        to[3] = 0;
    }
}

MLKEM_PLACEABLE void mlkem_wipe_callees(void)
{
    _Alignas(8) uint8_t frames[MLKEM_WIPED_STACK_BYTES];
    mlkem_wipe(frames, sizeof frames);
}
