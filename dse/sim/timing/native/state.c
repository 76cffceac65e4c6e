/* The state of the memory system, which fetch.c, data.c and memory.c share. */
#include "model.h"

enum { STORE_BUFFER = 4 }; /* Arm: entries of a doubleword each */

/* What every step changes. It is apart from Memory so that re-timing can hold it in registers. */
typedef struct {
    u64 cycles;
    int queued;                            /* bytes fetched and not yet issued */
    u32 last_end, last_flags, last_cycles; /* of the previous step; the last are its cycles in the pipeline */
} Progress;

typedef struct {
    u64 drained[STORE_BUFFER]; /* when each entry is free again */
    u32 oldest;
    u64 stored_at;             /* of the newest entry: its last store, */
    u32 doubleword, bytes;     /* its address / 8, and how many bytes went into it */
} StoreBuffer;

/* Watches for stores that overwrite whole lines. */
typedef struct {
    u32 line, written; /* the last line that a store missed, and a bit for each of its bytes that is overwritten */
    u32 streak;        /* of whole lines */
} Overwrites;

typedef struct {
    u64 misses; /* of the instruction cache */
    u64 data_misses;
    u64 seed; /* of the caches' replacement; 0 in a run */
    u64 by_path[PATHS];
    Bus bus;
    u32 fetched_line, read_address; /* what the flash interface still holds */
    Burst fill;                     /* the data cache's latest */
    u32 fill_address;               /* the doubleword that it began with */
    u64 fill_done;
    StoreBuffer stores;
    Overwrites overwrites;
    Cache icache, dcache;
    u32 art[ART_LINES];
    u8 resident[CODE_LINES / 8 + 8]; /* a bit for each of those lines in icache, to test a block at once */
    PolicyMap map;
} Memory;

static inline u32 charge(Memory *m, u32 path, u32 cycles)
{
    m->by_path[path] += cycles;
    return cycles;
}

/* A memory outside the chip has a path of its own. */
static inline u32 path_of(const Area *a, u32 inside)
{
    return a->kind == SERIAL_FLASH ? SERIAL_READS : a->kind == RAM && a->start >= EXTERNAL ? EXTERNAL_RAM : inside;
}
