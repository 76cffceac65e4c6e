/* The work at each rate. The sensors are synthetic, so no task depends on when another ran. */
#include <math.h>

#include "board.h"
#include "drive.h"

enum { WIDTH = 32, STATES = 20 };

float duty, torque, wear;

/* Unrolled, as generated code is: together the layers are larger than the instruction cache. */
static inline __attribute__((always_inline)) void dense(const float *in, float *out, int width, int seed) {
#pragma GCC unroll 32
    for (int row = 0; row < width; row++) {
        float sum = 0;
#pragma GCC unroll 32
        for (int column = 0; column < width; column++) sum += in[column] * (float)((row * seed + column) % 29 - 14);
        out[row] = sum / 256;
    }
}

void current_loop(void) {
    static uint32_t step;
    static float integral;
    REGISTER(0x40001010) = 0; /* TIM6_SR */
    float angle = (float)(step % 400) * 0.0157f;
    float error = 0.5f - sinf(angle) * cosf(angle);
    if (++step % 50 == 0) error += 0.01f * atan2f(error, expf(-angle)); /* Now and then it corrects the flux. */
    integral = 0.99f * integral + 0.01f * error;
    duty = error + integral;
}

TASK void speed_loop(void) {
    static float state[STATES];
    float next[STATES];
    state[0] += 1;
    dense(state, next, STATES, 3);
    dense(next, state, STATES, 5);
    torque = state[1];
}

TASK static void encode(const float *in, float *out) { dense(in, out, WIDTH, 7); }
TASK static void mix(const float *in, float *out) { dense(in, out, WIDTH, 11); }
TASK static void decode(const float *in, float *out) { dense(in, out, WIDTH, 13); }

TASK void diagnose(void) {
    static float a[WIDTH], b[WIDTH], c[WIDTH];
    for (int window = 0; window < 6; window++) {
        a[window] += 1;
        encode(a, b);
        mix(b, c);
        decode(c, a);
    }
    wear = a[0];
}
