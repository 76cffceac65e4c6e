/* A motor controller's loop: filter a gyro, find and notch out its vibration, estimate the state, give a command.
 * The gyro is synthetic. Like most firmware, this never ends; each step prints its cycles and a running checksum. */
#include "board.h"
#include "control.h"

static int16_t gyro[POINTS];

/* A slow movement, a vibration and noise. */
static void read_gyro(void) {
    static uint32_t time, noise = 1;
    for (int n = 0; n < POINTS - BLOCK; n++) gyro[n] = gyro[n + BLOCK];
    for (int n = POINTS - BLOCK; n < POINTS; n++, time++) {
        noise = noise * 1664525 + 1013904223;
        gyro[n] = (int16_t)(cosines[time / 4 % POINTS] / 16 + cosines[time * 7 % POINTS] / 32 + (int32_t)(noise >> 24));
    }
}

STAGE static int32_t control_step(void) {
    int32_t block[BLOCK];
    low_pass(gyro + POINTS - TAPS - BLOCK, block);
    notch(block, find_vibration(gyro));
    return observe(block);
}

int main(void) {
    board_start();
    for (uint32_t checksum = 0;;) {
        read_gyro();
        uint32_t start = board_cycles();
        int32_t command = control_step();
        uint32_t cycles = board_cycles() - start;
        checksum = checksum * 31 + (uint32_t)command;
        board_print("step: ");
        board_print_number(cycles, 10);
        board_print(" cycles\r\nchecksum=");
        board_print_number(checksum, 16);
        board_print("\r\n");
    }
}
