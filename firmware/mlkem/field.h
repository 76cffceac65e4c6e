/* Arithmetic modulo q for the portable kernels, with no branch, mask or division.
 * It assumes that conversions to signed types wrap and that >> keeps the sign, as GCC and clang define. */
#ifndef MLKEM_FIELD_H
#define MLKEM_FIELD_H

#include "kernels.h"

/* w / q as a fraction of 2^32, rounded. For constants only: the compiler does the division. */
#define MLKEM_FRACTION(w) ((uint32_t)((((uint64_t)(w) << 32) + MLKEM_Q / 2) / MLKEM_Q))

/* 1: the tables are initialised data, which the linker script can put in DTCM. 0: they stay in flash. */
#ifndef MLKEM_DTCM_CONSTANTS
#define MLKEM_DTCM_CONSTANTS 0
#endif
#if MLKEM_DTCM_CONSTANTS != 0 && MLKEM_DTCM_CONSTANTS != 1
#error "MLKEM_DTCM_CONSTANTS must be 0 or 1"
#endif

#if MLKEM_DTCM_CONSTANTS
#define MLKEM_TABLE
#else
#define MLKEM_TABLE const
#endif

/* 17^BitRev7(i) as fractions: FIPS 203 appendix A. */
extern MLKEM_TABLE uint32_t mlkem_roots[128];

/* x w modulo q, centred, for |x| <= 2^17 (Plantard multiplication). The first product wraps away the
 * multiples of q and leaves the residue over q; the second scales that back up and rounds. */
static inline int32_t mlkem_multiply(int32_t x, uint32_t w_fraction)
{
    int32_t fraction = (int32_t)((uint32_t)x * w_fraction) >> 16;
    return (fraction * MLKEM_Q + 0x8000) >> 16;
}

static inline int32_t mlkem_canonical(int32_t x)
{
    return mlkem_multiply(x - MLKEM_CENTRED_BOUND, MLKEM_FRACTION(1)) + MLKEM_CENTRED_BOUND;
}

/* Barrett reduction; see MLKEM_DOT_BOUND. */
static inline int16_t mlkem_reduce_sum(int32_t sum)
{
    int32_t quotient = (int32_t)(((int64_t)sum * (int32_t)MLKEM_FRACTION(1) + 0x80000000) >> 32);
    return (int16_t)(sum - quotient * MLKEM_Q);
}

#endif
