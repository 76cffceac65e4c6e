/* A firmware that is not ML-KEM: a CRC-32 and a sum of squares, with knobs that trade RAM for cycles. */
#include "measure.h"

enum { SIZE = 256 };

static uint8_t message[SIZE];
static uint32_t crc_result, energy_result;
#if TABLE
uint32_t crc_table[256];
#endif

static uint32_t shift_byte(uint32_t crc) {
    for (int bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ (0xEDB88320u & -(crc & 1));
    return crc;
}

__attribute__((noinline)) uint32_t crc_of(const uint8_t *bytes) {
    uint32_t crc = ~0u;
    for (int i = 0; i < SIZE; i++) {
#if TABLE
        crc = (crc >> 8) ^ crc_table[(crc ^ bytes[i]) & 0xFF];
#else
        crc = shift_byte(crc ^ bytes[i]);
#endif
    }
    return ~crc;
}

__attribute__((noinline)) uint32_t energy_of(const volatile uint8_t *bytes) {
    uint32_t sum = BUG == 4;
    for (int i = 0; i < SIZE; i += UNROLL) {
#pragma GCC unroll 8
        for (int j = 0; j < UNROLL; j++) sum += (uint32_t)(bytes[i + j] * bytes[i + j]);
    }
#if BUG == 1
#error planted
#elif BUG == 2
    __asm__ volatile("udf #0");
#elif BUG == 3
    for (;;) {}
#endif
    return sum;
}

static bool run_crc(const void *bytes) {
    crc_result = crc_of(bytes);
    return true;
}

static bool run_energy(const void *bytes) {
    energy_result = energy_of(bytes);
    return true;
}

static bool command_run(console *c) {
    uint32_t iterations, seed;
    operation crc, energy;
    if (!measure_get_arguments(c, &iterations, &seed)) return false;
    for (uint32_t i = 0; i < SIZE; i++) {
        message[i] = (uint8_t)i;
#if TABLE
        crc_table[i] = shift_byte(i);
#endif
    }
    measure_init(&crc, "crc", run_crc);
    measure_init(&energy, "energy", run_energy);
    measure_warm_up(&crc, message);
    measure_warm_up(&energy, message);
    for (uint32_t round = 0; round < iterations; round++) {
        measure_sample(&crc, message);
        measure_sample(&energy, message);
        if (crc_result != console_crc(c, 0, message, SIZE)) return console_fail(c, "answer", "wrong CRC");
        if (energy_result != 255 * 256 * 511 / 6) return console_fail(c, "answer", "wrong energy");
        console_heartbeat();
    }
    return measure_report(c, &crc) && measure_report(c, &energy);
}

int main(void) {
    static const console_command commands[] = {
        {"run", "iterations seed", command_run},
        {"selftest", "cycles", measure_selftest},
    };
    console_serve(commands, sizeof commands / sizeof *commands);
}
