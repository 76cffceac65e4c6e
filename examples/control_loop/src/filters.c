#include "control.h"

STAGE void low_pass(const int16_t history[TAPS + BLOCK], int32_t out[BLOCK]) {
    for (int n = 0; n < BLOCK; n++) {
        int32_t sum = 0;
        UNROLLED for (int k = 0; k < TAPS; k++) sum += history[n + k] * taps[k];
        out[n] = sum >> 15;
    }
}

/* Two zeros on the vibration's frequency, and two poles just inside them. */
STAGE void notch(int32_t block[BLOCK], int32_t bin) {
    enum { RADIUS = 24576, RADIUS_SQUARED = 18432 }; /* 3/4 */
    static int32_t x1, x2, y1, y2;
    int32_t zero = cosines[bin], pole = scale(zero, RADIUS);
    UNROLLED for (int n = 0; n < BLOCK; n++) {
        int32_t y = block[n] - 2 * scale(x1, zero) + x2 + 2 * scale(y1, pole) - scale(y2, RADIUS_SQUARED);
        x2 = x1, x1 = block[n];
        y2 = y1, y1 = y;
        block[n] = y;
    }
}
