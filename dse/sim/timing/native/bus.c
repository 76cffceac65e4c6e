/* The AXI bus and the memories on it. Each memory does one transfer at a time, and different ones overlap. */
#include "model.h"

typedef struct {
    u64 free[MAX_AREAS]; /* the cycle at which each memory has done all that it was asked */
    u32 settings;
    Stream stream;
} Bus;

/* A read that is under way. */
typedef struct {
    const Area *area;
    u64 start;    /* when the bus can begin to carry it */
    u64 streamed; /* when serial flash begins to send it */
} Burst;

static inline u64 latest(u64 a, u64 b) { return a > b ? a : b; }

static inline u32 until(u64 now, u64 then) { return then > now ? (u32)(then - now) : 0; }

static inline u32 on_bus(const Bus *b, u32 cycles) { return cycles * ((b->settings >> BUS_SHIFT & BUS_MASK) + 1); }

/* In cycles of the bus. */
static inline u32 waits(const Bus *b, const Area *a)
{
    return a->latency + (a->kind == FLASH || a->kind == FLASH_ON_ITCM_BUS ? b->settings & WAIT_STATES : 0);
}

static inline u32 transfer_time(const Bus *b, const Area *a, u32 bytes)
{
    return on_bus(b, (bytes * a->line_cycles + LINE - 1) / LINE);
}

/* From a request to the start of its data. `waits` are in cycles of the bus. */
static inline u32 round_trip(const Constants *k, const Bus *b, u32 waits)
{
    return k->bus_interface + on_bus(b, k->bus_latency + waits);
}

/* The cycle by which the first `bytes` of a burst have arrived. */
static u64 arrival(const Bus *b, const Burst *burst, u32 bytes)
{
    const Area *a = burst->area;
    u64 carried = burst->start + transfer_time(b, a, bytes);
    if (a->kind != SERIAL_FLASH)
        return carried;
    return latest(carried, burst->streamed + serial_cycles(b->settings, a->line_clocks) * bytes / LINE);
}

/* `ready` is when the data could start if the memory had nothing else to do. */
static Burst read_burst(const Constants *k, Bus *b, const Area *a, u64 ready, u32 address, u32 bytes)
{
    u64 *free = &b->free[a - k->chip.areas];
    Burst burst = {a, latest(ready, *free), 0};
    if (a->kind == SERIAL_FLASH)
        burst.streamed = read_serial(k, &b->stream, a, b->settings, burst.start, address);
    *free = arrival(b, &burst, bytes);
    return burst;
}

/* Returns the cycle by which the bytes are written. `follows`: they go on the end of the last burst. */
static u64 write_burst(const Constants *k, Bus *b, const Area *a, u64 now, u32 bytes, bool follows)
{
    u64 *free = &b->free[a - k->chip.areas];
    return *free = latest(now, *free) + on_bus(b, follows ? 0 : a->write_latency) + transfer_time(b, a, bytes);
}
