#include "mix.h"

#include <stdlib.h>
#include <string.h>

uint32_t mix_in(uint32_t state, const uint8_t *bytes, size_t size) {
    while (size--) {
        state = (state ^ *bytes++) * 16777619u;
    }
    return state;
}

uint32_t mix_out(uint32_t state, uint8_t *bytes, size_t size) {
    volatile uint32_t *on_heap = memset(malloc(200), 0, 200); /* becomes calloc */
    for (*on_heap = state; size--; *bytes++ = (uint8_t)(*on_heap >> 24)) {
        *on_heap = *on_heap * 1664525u + 1013904223u;
    }
    state = *on_heap;
    free((void *)on_heap);
    return state;
}
