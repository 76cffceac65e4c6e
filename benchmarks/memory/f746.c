/* The conditions of Piorosen's measurements on an STM32F746G-DISCO. */
#include "rig.h"

typedef void loop(uintptr_t to, uintptr_t from, uint32_t turns, uint32_t stride);
extern loop read32, read64, read_ldm, write32, write64, write_stm, copy_ldm, stride, chase, nothing;
extern loop short_code, long_code;
extern const uint32_t itcm_start[], itcm_end[], itcm_load[];

static const uintptr_t ITCM = 0x3000, ALIAS = 0x00200000, FLASH = 0x08000000, DTCM = 0x20001000, SRAM = 0x20010000;
static const uintptr_t QSPI = 0x90000000, SDRAM = 0xC0000000;

enum { K = 1024, WAIT_STATES = 6, WARM = 1, BOTH = ICACHE | DCACHE };

/* The best of three runs. Unless `how` has WARM, each starts with empty caches. */
static uint32_t best(loop *run, uintptr_t to, uintptr_t from, uint32_t turns, uint32_t step, uint32_t how) {
    uint32_t least = UINT32_MAX;
    for (int n = 0; n < 4; n++) {
        if (!n || !(how & WARM)) {
            set_caches(how & BOTH);
        }
        uint32_t start = CYCLES;
        run(to, from, turns, step);
        uint32_t cycles = CYCLES - start;
        least = n && cycles < least ? cycles : least;
    }
    return least;
}

static void time(const char *name, loop *run, uintptr_t to, uintptr_t from, uint32_t turns, uint32_t step, uint32_t how) {
    report(name, best(run, to, from, turns, step, how) - best(nothing, 0, 0, 1, 0, how));
}

#define OVER(run, each, memory, kib) time(#run " " #memory " " #kib "K", run, memory, memory, kib * K / each, 0, BOTH | WARM)
#define ALL_LOOPS(memory, kib)                                                                                          \
    OVER(read32, 32, memory, kib), OVER(read64, 32, memory, kib), OVER(read_ldm, 64, memory, kib);                      \
    OVER(write32, 32, memory, kib), OVER(write64, 32, memory, kib), OVER(write_stm, 64, memory, kib);                   \
    time("copy_ldm " #memory " " #kib "K", copy_ldm, memory + kib * K / 2, memory, kib * K / 64, 0, BOTH | WARM)
#define UNCACHED(memory) time("read32 " #memory " 64K uncached", read32, 0, memory, 2 * K, 0, ICACHE)
#define STRIDE(memory, bytes, loads) time("stride " #bytes " " #memory, stride, 0, memory, loads, bytes, BOTH)

/* One pointer in each line, in a cycle through all of them. */
static void time_chase(const char *name, uintptr_t memory, uint32_t bytes, uint32_t how) {
    for (uint32_t n = 0, lines = bytes / 32; n < lines; n++) {
        REGISTER(memory + 32 * n) = memory + 32 * ((n * 37 + 11) % lines);
    }
    time(name, chase, 0, memory, 4 * K, 0, how | WARM);
}

static void time_data(void) {
    ALL_LOOPS(DTCM, 32), ALL_LOOPS(ITCM, 4), ALL_LOOPS(SRAM, 64), ALL_LOOPS(SRAM, 8), ALL_LOOPS(SDRAM, 64);
    OVER(read32, 32, SRAM, 2), OVER(read32, 32, SRAM, 16), OVER(read32, 32, SRAM, 32);
    OVER(read32, 32, FLASH, 64), OVER(read64, 32, FLASH, 64);
    OVER(read32, 32, QSPI, 64), OVER(read64, 32, QSPI, 64), OVER(read_ldm, 64, QSPI, 64);
    time("copy_ldm SRAM to DTCM 32K", copy_ldm, DTCM, SRAM, K, 0, BOTH | WARM);
    time("copy_ldm DTCM to SRAM 32K", copy_ldm, SRAM, DTCM, K, 0, BOTH | WARM);
    time("copy_ldm SRAM 64K uncached", copy_ldm, SRAM + 32 * K, SRAM, K, 0, ICACHE);
    UNCACHED(SRAM), UNCACHED(FLASH), UNCACHED(QSPI);
    STRIDE(DTCM, 4, 2048), STRIDE(SRAM, 4, 2048), STRIDE(SRAM, 16, 2048), STRIDE(SRAM, 32, 1024), STRIDE(SRAM, 128, 256);
    STRIDE(ALIAS, 4096, 128), STRIDE(QSPI, 65536, 128);
    time("stride 4096 FLASH uncached", stride, 0, FLASH, 128, 4096, ICACHE);
    time("stride 65536 QSPI uncached", stride, 0, QSPI, 128, 65536, ICACHE);
    time("read32 ALIAS 64K", read32, 0, ALIAS, 2 * K, 0, BOTH);
    time_chase("chase SRAM 2K", SRAM, 2 * K, BOTH), time_chase("chase SRAM 8K", SRAM, 8 * K, BOTH);
    time_chase("chase SRAM 64K", SRAM, 64 * K, BOTH), time_chase("chase SRAM 64K uncached", SRAM, 64 * K, ICACHE);
    time_chase("chase SDRAM 1K", SDRAM, K, BOTH), time_chase("chase DTCM 2K", DTCM, 2 * K, BOTH);
}

/* `base` is where a copy of what ITCM holds begins. */
static void time_code(const char *name, loop *run, uint32_t turns, uintptr_t base, uint32_t caches) {
    report(name, best((loop *)((uintptr_t)run - (uintptr_t)itcm_start + base), 0, 0, turns, 0, caches | WARM));
}

#define CODE(run, turns)                                                                                                \
    time_code(#run " ITCM", run, turns, (uintptr_t)itcm_start, BOTH);                                                   \
    time_code(#run " FLASH", run, turns, (uintptr_t)itcm_load, BOTH);                                                   \
    time_code(#run " FLASH uncached", run, turns, (uintptr_t)itcm_load, DCACHE);                                        \
    time_code(#run " SRAM", run, turns, SRAM, BOTH), time_code(#run " SRAM uncached", run, turns, SRAM, DCACHE)

int main(void) {
    uintptr_t on_itcm_bus = (uintptr_t)itcm_load - FLASH + ALIAS;
    F7_FLASH_ACR = WAIT_STATES;
    time_data();
    for (int n = 0; n < itcm_end - itcm_start; n++) {
        REGISTER(SRAM + 4 * n) = itcm_load[n];
    }
    time_code("short_code ALIAS", short_code, 3000, on_itcm_bus, BOTH);
    F7_FLASH_ACR = WAIT_STATES | F7_ART_AND_PREFETCH;
    time("read32 ALIAS 64K with ART", read32, 0, ALIAS, 2 * K, 0, BOTH);
    time_code("long_code ALIAS with ART", long_code, 64, on_itcm_bus, BOTH);
    CODE(short_code, 3000);
    CODE(long_code, 64);
    return 0;
}
