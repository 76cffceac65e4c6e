/* What kernels.S and main.c share. */
#ifndef KERNELS_H
#define KERNELS_H

#define COPIES 8
#define TURNS 64
#define UNKNOWN 0

/* Where a kernel runs. By default its code is in flash behind the I-cache, and its data is in DTCM. */
#define IN_SRAM 1
#define ON_ITCM_BUS 2
#define ACCELERATED 4
#define CODE_IN_SRAM 8
#define COLD 16 /* each run starts with an empty D-cache */
/* What the MPU makes of SRAM, which is otherwise write-back. */
#define WRITE_THROUGH 0x100
#define NOT_CACHED 0x200
#define DEVICE 0x300
#define STRONGLY_ORDERED 0x400

#ifndef __ASSEMBLER__
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name; /* NULL after the last */
    uint32_t published, where;
    uintptr_t loops[2]; /* with COPIES, and twice as many */
} kernel;

typedef struct {
    void *memory;
    uintptr_t loop;
} loop_call;

extern const kernel kernels[];
bool run_loop(const void *call);
#endif

#endif
