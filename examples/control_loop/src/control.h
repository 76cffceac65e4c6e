/* The stages of one control step. All are in fixed point, so every build must give the very same results. */
#ifndef CONTROL_H
#define CONTROL_H

#include <stdint.h>

enum { BLOCK = 8, TAPS = 32, POINTS = 64, STATES = 8 };

#define PRAGMA(text) _Pragma(#text)
#define UNROLL_BY(count) PRAGMA(GCC unroll count)
#define UNROLLED UNROLL_BY(UNROLL)
#define INLINE static inline __attribute__((always_inline))
/* A stage keeps a section of its own, so that it can be placed. */
#define STAGE __attribute__((noinline))

/* The product of two numbers, of which one is a fraction with 15 bits. */
INLINE int32_t scale(int32_t value, int32_t fraction) { return value * fraction >> 15; }

extern const int16_t taps[TAPS], cosines[POINTS], transition[STATES][STATES];

/* filters.c */
void low_pass(const int16_t history[TAPS + BLOCK], int32_t out[BLOCK]);
void notch(int32_t block[BLOCK], int32_t bin);

/* spectrum.c: the bin of the strongest vibration. */
int32_t find_vibration(const int16_t samples[POINTS]);

/* observer.c: the command for the motor. */
int32_t observe(const int32_t block[BLOCK]);

#endif
