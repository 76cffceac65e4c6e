/* A Kalman filter with one measurement, that of the first state, and feedback from its estimate. */
#include "control.h"

enum { PROCESS_NOISE = 2000, SENSOR_NOISE = 6000 };

static int32_t state[STATES], covariance[STATES][STATES], product[STATES][STATES];

INLINE int32_t dot(const int16_t fractions[STATES], const int32_t values[STATES]) {
    int32_t sum = 0;
    UNROLLED for (int k = 0; k < STATES; k++) sum += fractions[k] * values[k];
    return sum >> 15;
}

STAGE static void predict_state(void) {
    int32_t next[STATES];
    UNROLLED for (int i = 0; i < STATES; i++) next[i] = dot(transition[i], state);
    UNROLLED for (int i = 0; i < STATES; i++) state[i] = next[i];
}

/* F P; P is symmetric, so its rows serve as its columns. */
STAGE static void multiply_covariance(void) {
    UNROLLED for (int i = 0; i < STATES; i++) {
        UNROLLED for (int j = 0; j < STATES; j++) product[i][j] = dot(transition[i], covariance[j]);
    }
}

/* (F P) F' + Q */
STAGE static void predict_covariance(void) {
    UNROLLED for (int i = 0; i < STATES; i++) {
        UNROLLED for (int j = 0; j < STATES; j++) {
            covariance[i][j] = dot(transition[j], product[i]) + (i == j ? PROCESS_NOISE : 0);
        }
    }
}

STAGE static void correct(int32_t measured) {
    int32_t column[STATES], surprise = measured - state[0], doubt = covariance[0][0] + SENSOR_NOISE;
    UNROLLED for (int i = 0; i < STATES; i++) column[i] = covariance[i][0];
    UNROLLED for (int i = 0; i < STATES; i++) {
        int32_t gain = column[i] * 32768 / doubt;
        state[i] += scale(surprise, gain);
        UNROLLED for (int j = 0; j < STATES; j++) covariance[i][j] -= scale(column[j], gain);
    }
}

int32_t observe(const int32_t block[BLOCK]) {
    static const int16_t feedback[STATES] = {-12000, 6000, -3000, 1500, -750, 375, -187, 93};
    predict_state();
    multiply_covariance();
    predict_covariance();
    correct(block[BLOCK - 1]);
    return dot(feedback, state);
}
