/* Random words for the timed operations: the chip's RNG if BENCH_TRNG is 1, otherwise a fixed-seed generator that
 * is good for benchmarks and for nothing else. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef BENCH_TRNG
#define BENCH_TRNG 0
#endif

/* Starts the stream from its beginning. The RNG ignores the seed. */
void random_start(uint32_t seed);

/* Returns false if the RNG failed. */
bool random_words(uint32_t *words, size_t count);

#endif
