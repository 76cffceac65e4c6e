/* Types shared by the parts of the Cortex-M7 timing model. model.c lists the parts. */
#ifndef MODEL_H
#define MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

#define INLINE __attribute__((always_inline)) static inline
#define NO_INLINE __attribute__((noinline)) static

enum { LINE = 32, MAX_AREAS = 17, PERIPHERALS = 0x40000000, PERIPHERALS_SIZE = 0x20000000, EXTERNAL = 0x60000000 };

/* A memory other than a TCM. All but the last kind lie on AXIM, behind the caches. */
typedef enum { RAM, FLASH, SERIAL_FLASH, FLASH_ON_ITCM_BUS } AreaKind;
typedef struct {
    u32 start, size, kind;
    u32 latency, write_latency, line_cycles;       /* bus cycles: added to a read, to a write, and to carry a line */
    u32 setup_clocks, line_clocks, prefetch_lines; /* of a serial flash */
} Area;

/* What chip.py makes of a chip's description. */
typedef struct {
    u32 itcm_end, dtcm_start, dtcm_size;
    u32 icache_sets, dcache_sets; /* powers of two */
    u32 code_start;
    u32 single_precision, ecc;
    u32 area_count;
    Area areas[MAX_AREAS];
} Chip;

/* The fields of Constants in constants.py, in order, and then the chip. Values and sources are there. */
typedef struct {
    u32 mispredict_early, mispredict_late, decode_redirect, branch_targets, far_jump;
    u32 unaligned_load, unaligned_store, narrow_store, store_to_load, divide;
    u32 itcm_store, instruction_fill, bus_interface, bus_latency, peripheral_access, serial_restart, veneer;
    Chip chip;
} Constants;

static inline bool within(u32 address, u32 start, u32 size) { return address - start < size; }

static inline bool in_dtcm(const Chip *c, u32 address) { return within(address, c->dtcm_start, c->dtcm_size); }

static inline const Area *area_at(const Chip *c, u32 address)
{
    for (const Area *a = c->areas; a < c->areas + c->area_count; a++)
        if (within(address, a->start, a->size))
            return a;
    return NULL;
}

static inline bool in_flash(const Chip *c, u32 address)
{
    const Area *a = area_at(c, address);
    return a && a->kind != RAM;
}

static inline bool in_memory(const Chip *c, u32 address)
{
    return in_dtcm(c, address) || area_at(c, address) || address < c->itcm_end;
}

static inline u64 mix(u64 hash, u64 value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u; /* 2^64 over the golden ratio */
    return hash ^ hash >> 29;
}

/* Registers: r0-r15, s0-s31, then the condition flags. */
enum { SP = 13, LR = 14, PC = 15, S0 = 16, FLAGS = 48, REGISTERS = 49 };
#define BIT(n) ((u64)1 << (n))

/* Execute stages: addresses and shifts; ALUs; accumulation; store data. */
enum { EX1, EX2, EX3, EX4, STAGES };

/* What an instruction occupies, and how it may issue. */
enum {
    LOAD = 1 << 0,
    STORE = 1 << 1,
    MAC = 1 << 2,
    SHIFTER = 1 << 3, /* needs the EX1 shifter */
    BRANCH = 1 << 4,
    FP_ALU = 1 << 5,
    FP_MAC = 1 << 6,
    FP = 1 << 7,
    OLDER = 1 << 8,       /* only as the first of a pair */
    ALONE = 1 << 9,       /* never in a pair */
    EARLY_ADD = 1 << 10,  /* may use the early ALU */
    PURE_SHIFT = 1 << 11, /* may use either shifter */
    WORD_ALIGNED = 1 << 12,
    CONDITIONAL = 1 << 13,
    INDIRECT = 1 << 14,
    CALL = 1 << 15,
    DIVIDE = 1 << 16,
    ISB = 1 << 17,
    ARM_STATE = 1 << 18,
    BACKWARD = 1 << 19,
    UNALIGNED = 1 << 20,    /* a load, known only once it runs */
    AFTER_FP_MAC = 1 << 21, /* must let a single-precision multiply-accumulate get through the adder first */
    DOUBLE = 1 << 22,       /* arithmetic in double precision */
};

/* A value is what one node evaluates to, plus a constant. See addresses.c. */
typedef struct {
    u32 node, offset;
} Value;

/* One decoded instruction. */
typedef struct {
    u64 reads[STAGES]; /* registers that must be ready for each stage */
    u64 writes;
    u32 traits;
    Value address; /* of the lowest byte that it loads or stores */
    u16 position;  /* bytes from the start of its block */
    u8 bytes;      /* loaded or stored */
    u8 ready;      /* the first stage of its own schedule that could read its result */
    u8 cycles;     /* for which it holds the issue stage */
    u8 updated;    /* the base register that it writes back, or PC for none */
} Op;

/* How a run of instructions ended. */
typedef enum { FELL_THROUGH, PREDICTED, REDIRECTED, MISSED_EARLY, MISSED_LATE } Outcome;

/* One entry of a trace; trace.py has the same layout.
 * A VARIABLE has its start, and its bit in `flags`. The SHIFT_COSTS that follow fill `value`, `bytes` and `count`. */
typedef enum {
    STEP, READ, WRITE, MARK, STALL, SETTINGS, INVALIDATE, VARIABLE, SHIFT_COSTS, MAINTAIN_LINE, MAINTAIN_WAY, POLICY
} EventKind;
enum { OUTCOME = 7, JUMPED = 8, JUMPED_DIRECTLY = 16, CALLED = 32 };
/* The flags of READ and WRITE: the eighth of the step in which they begin; the eighths that they last, less one; and
 * log2 of how many go to the bus together. */
enum { LENGTH_SHIFT = 3, TOGETHER_SHIFT = 6 };
/* The flags of MAINTAIN_LINE and MAINTAIN_WAY, whose value is what the firmware wrote to the register. */
enum { CLEANS = 1, DROPS = 2, OF_CODE = 4, WAY_SHIFT = 30 };
/* The flags of POLICY, which is number `count` of a map of `bytes` entries; policy.py has the same. */
enum { WRITE_BACK, READ_ALLOCATE, WRITE_THROUGH, NOT_CACHED, DEVICE, STRONGLY_ORDERED, CODE_UNCACHED = 8 };
typedef struct {
    u32 value; /* STEP, READ, WRITE: the first address. Otherwise the event's argument */
    u16 bytes;
    u16 count; /* STEP: cycles in the pipeline. READ, WRITE: accesses */
    u8 kind;
    u8 flags;   /* STEP: an Outcome and the flags beside OUTCOME */
    u16 region; /* which of a re-timing's address ranges holds `value`, from 1; 0 for none */
} Event;

/* Where the cycles go that are not the pipeline's; PATHS in paths.py has the same order. */
enum {
    ICACHE_MISSES, DCACHE_MISSES, UNCACHED_CODE, UNCACHED_DATA, ITCM_BUS, SERIAL_READS, EXTERNAL_RAM,
    MAINTENANCE, PERIPHERAL_ACCESSES, DIVISIONS, PATHS
};

/* The argument of SETTINGS, and of INVALIDATE. */
enum { WAIT_STATES = 15, ICACHE = 16, DCACHE = 32, ART = 64, PREFETCH = 128 };
/* Above those: core cycles to a cycle of the bus, less one; and to a clock of serial flash, in sixteenths. */
enum { BUS_SHIFT = 8, BUS_MASK = 15, SERIAL_CLOCK_SHIFT = 12, SERIAL_CLOCK_UNIT = 16 };

#endif
