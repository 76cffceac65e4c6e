/* The firmware of `dse calibrate`. The request `kernels` gives one reply for each kernel:
 *
 *     kernel <name> published=<cycles, or 0> copies=<n> shorter=<cycles> longer=<cycles>
 *
 * The longer loop ran `copies` more copies of the kernel than the shorter. */
#include "board.h"
#include "kernels.h"
#include "measure.h"

enum {
    SRAM1 = 0x20020000,
    ITCM_BUS_BELOW_AXIM = 0x08000000 - 0x00200000,
    MEMORY_BYTES = 32,
    SAMPLES = 4,
};

static uint32_t least_cycles(const loop_call *call) {
    operation op;
    measure_init(&op, "", run_loop);
    measure_warm_up(&op, call);
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        measure_sample(&op, call);
        least = op.cycles[i] < least ? op.cycles[i] : least;
    }
    return least;
}

static bool command_kernels(console *c) {
    _Alignas(MEMORY_BYTES) uint8_t in_dtcm[MEMORY_BYTES];
    for (const kernel *k = kernels; k->name; k++) {
        void *memory = memset(k->where & IN_SRAM ? (void *)SRAM1 : in_dtcm, 0, MEMORY_BYTES);
        uintptr_t lowered = k->where & ON_ITCM_BUS ? ITCM_BUS_BELOW_AXIM : 0;
        board_set_flash_accel(k->where & ACCELERATED);
        uint32_t shorter = least_cycles(&(loop_call){memory, k->loops[0] - lowered});
        uint32_t longer = least_cycles(&(loop_call){memory, k->loops[1] - lowered});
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
