/* The true random number generator, polled. */
#include "board.h"
#include "registers.h"

enum { MAX_POLLS = 10000 }; /* a word takes under 200 core cycles */

void board_rng_start(void) {
    enable_clock(&RCC_AHB2ENR, RCC_AHB2ENR_RNG);
    RNG_CR = 0;
    RNG_SR = 0;
    RNG_CR = RNG_CR_RNGEN;
}

static bool wait_for_word(void) {
    for (uint32_t polls = 0; polls < MAX_POLLS; polls++) {
        uint32_t status = RNG_SR;
        /* SEIS stays set after a seed error has passed, and the word in DR may date from it. */
        if (status & (RNG_SR_CECS | RNG_SR_SECS | RNG_SR_SEIS)) {
            return false;
        }
        if (status & RNG_SR_DRDY) {
            return true;
        }
    }
    return false;
}

bool board_rng_read(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!wait_for_word()) {
            return false;
        }
        words[i] = RNG_DR;
    }
    return true;
}
