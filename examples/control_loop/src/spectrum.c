/* A 64-point radix-2 FFT, with a function for each pass. */
#include "control.h"

static int32_t re[POINTS], im[POINTS];

STAGE static void window_and_reorder(const int16_t samples[POINTS]) {
    UNROLLED for (uint32_t n = 0; n < POINTS; n++) {
        uint32_t reversed = (n & 1) << 5 | (n & 2) << 3 | (n & 4) << 1 | (n & 8) >> 1 | (n & 16) >> 3 | n >> 5;
        re[reversed] = scale(samples[n], (32767 - cosines[n]) / 2); /* Hann */
        im[reversed] = 0;
    }
}

/* Each pass halves its results, so that none can overflow. */
INLINE void butterflies(int span) {
    UNROLLED for (int n = 0; n < POINTS / 2; n++) {
        int a = n / span * 2 * span + n % span, b = a + span, angle = n % span * (POINTS / 2 / span);
        int32_t cosine = cosines[angle], minus_sine = cosines[angle + POINTS / 4];
        int32_t real = scale(re[b], cosine) - scale(im[b], minus_sine);
        int32_t imaginary = scale(im[b], cosine) + scale(re[b], minus_sine);
        re[b] = (re[a] - real) >> 1, im[b] = (im[a] - imaginary) >> 1;
        re[a] = (re[a] + real) >> 1, im[a] = (im[a] + imaginary) >> 1;
    }
}

STAGE static void fft_pass_1(void) { butterflies(1); }
STAGE static void fft_pass_2(void) { butterflies(2); }
STAGE static void fft_pass_3(void) { butterflies(4); }
STAGE static void fft_pass_4(void) { butterflies(8); }
STAGE static void fft_pass_5(void) { butterflies(16); }
STAGE static void fft_pass_6(void) { butterflies(32); }

STAGE static int32_t strongest_bin(void) {
    int32_t best = 0, most = 0;
    UNROLLED for (int bin = 4; bin < POINTS / 2; bin++) {
        int32_t power = re[bin] * re[bin] + im[bin] * im[bin];
        if (power > most) most = power, best = bin;
    }
    return best;
}

int32_t find_vibration(const int16_t samples[POINTS]) {
    window_and_reorder(samples);
    fft_pass_1();
    fft_pass_2();
    fft_pass_3();
    fft_pass_4();
    fft_pass_5();
    fft_pass_6();
    return strongest_bin();
}
