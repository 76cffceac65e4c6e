/* randombytes(): the harness's words as bytes, so that two short draws give what one long draw does. */
#include "random.h"
#include "scheme.h"

static struct {
    const uint8_t *chosen;
    uint32_t word;
    uint8_t bytes_left;
    bool failed;
} stream;

void bench_start_stream(uint32_t seed) {
    random_start(seed);
    stream.chosen = NULL;
    stream.bytes_left = 0;
    stream.failed = false;
}

void bench_draw(uint8_t *out, size_t size) {
    uint32_t word = stream.word;
    uint8_t left = stream.bytes_left;
    for (; size--; left--, word >>= 8) {
        if (!left) {
            stream.failed |= !random_words(&stream.word, 1);
            word = stream.word;
            left = sizeof word;
        }
        *out++ = (uint8_t)word;
    }
    stream.word = word;
    stream.bytes_left = left;
}

void bench_choose(const uint8_t *bytes) {
    stream.chosen = bytes;
}

bool bench_has_drawn(const uint8_t *chosen) {
    return stream.chosen != chosen;
}

bool bench_rng_failed(void) {
    return stream.failed;
}

#ifndef NIST_RANDOMBYTES
#define NIST_RANDOMBYTES randombytes
#endif

__attribute__((used, noinline)) int NIST_RANDOMBYTES(uint8_t *out, size_t size) {
    if (!stream.chosen) {
        bench_draw(out, size);
        return -stream.failed;
    }
    while (size--) {
        *out++ = *stream.chosen++;
    }
    return 0;
}
