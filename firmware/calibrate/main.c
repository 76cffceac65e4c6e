/* The firmware of `dse calibrate`. The request `kernels` gives one reply for each kernel:
 *
 *     kernel <name> published=<cycles, or 0> copies=<n> shorter=<cycles> longer=<cycles>
 *
 * The longer loop ran `copies` more copies of the kernel than the shorter. */
#include "board.h"
#include "kernels.h"
#include "measure.h"
#include "registers.h"

enum {
    SRAM1 = 0x20020000,
    ITCM_BUS_BELOW_AXIM = 0x08000000 - 0x00200000,
    MEMORY_BYTES = 32,
    LOOP_BYTES = 1024, /* at most, of a kernel that runs from SRAM */
    DCACHE_LINES = 512,
    SAMPLES = 4,
    RASR_128K_OF_RAM = 3 << 24 | 16 << 1 | 1, /* full access, its size, enabled */
};

static void empty_dcache(void) {
    barrier();
    for (uint32_t line = 0; line < DCACHE_LINES; line++) {
        SCB_DCCISW = line % 4 << 30 | line / 4 << 5;
    }
    barrier();
}

/* Arm erratum 1259864 lets write-through memory read back stale. Its kernels use no value that they store. */
static void set_sram_attributes(uint32_t where) {
    static const uint8_t tex_s_c_b[] = {0x0B, 0x02, 0x08, 0x01, 0x00}; /* in the order of kernels.h */
    uint32_t attributes = (uint32_t)tex_s_c_b[where >> 8] << 16 | RASR_128K_OF_RAM;
    MPU_RNR = 1;
    if (MPU_RASR != attributes) {
        empty_dcache();
        MPU_RBAR = SRAM1;
        MPU_RASR = attributes;
        barrier();
    }
}

/* The address at which a loop runs. */
static uintptr_t place_loop(uintptr_t loop, uint32_t where) {
    if (where & CODE_IN_SRAM) {
        memcpy((void *)SRAM1, (const void *)(loop & ~1u), LOOP_BYTES);
        board_empty_caches();
        return SRAM1 | 1;
    }
    return where & ON_ITCM_BUS ? loop - ITCM_BUS_BELOW_AXIM : loop;
}

static uint32_t least_cycles(void *memory, uintptr_t loop, uint32_t where) {
    const loop_call call = {memory, place_loop(loop, where)};
    operation op;
    measure_init(&op, "", run_loop);
    measure_warm_up(&op, &call);
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        if (where & COLD) {
            empty_dcache();
        }
        measure_sample(&op, &call);
        least = op.cycles[i] < least ? op.cycles[i] : least;
    }
    return least;
}

static bool command_kernels(console *c) {
    _Alignas(MEMORY_BYTES) uint8_t in_dtcm[MEMORY_BYTES];
    for (const kernel *k = kernels; k->name; k++) {
        set_sram_attributes(k->where);
        void *memory = memset(k->where & IN_SRAM ? (void *)SRAM1 : in_dtcm, 0, MEMORY_BYTES);
        board_set_flash_accel(k->where & ACCELERATED);
        uint32_t shorter = least_cycles(memory, k->loops[0], k->where);
        uint32_t longer = least_cycles(memory, k->loops[1], k->where);
        console_begin(c, "kernel", k->name);
        console_put_number(c, "published", k->published);
        console_put_number(c, "copies", COPIES * TURNS);
        console_put_number(c, "shorter", shorter);
        console_put_number(c, "longer", longer);
        console_end(c);
    }
    return true;
}

int main(void) {
    static const console_command commands[] = {{"kernels", "", command_kernels}};
    console_serve(commands, sizeof commands / sizeof *commands);
}
