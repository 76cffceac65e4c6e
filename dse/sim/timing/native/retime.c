/* Times a recorded trace again, for another layout or other memory settings. */
#include "model.h"

typedef struct {
    u64 calls, cycles, misses;
} Usage;

EXPORT u64 memory_size(void) { return sizeof(Memory); }

/* `m` is zeroed, or left by the events before these. Each region moves by its entry in `shifts`.
 * Recorded settings keep the bits of `keep` and gain those of `force`. Writes the time of each mark. */
EXPORT void retime(const Constants *k, Memory *restrict m, const Event *events, u64 count, const u32 *shifts,
                   u32 keep, u32 force, u64 *marks)
{
    m->settings = (m->settings & keep) | force;
    for (const Event *e = events; e < events + count; e++) {
        if (e->kind == MARK)
            *marks++ = m->cycles;
        else
            elapse(k, m, e, e->kind == SETTINGS ? (e->value & keep) | force : e->value + shifts[e->region]);
    }
}

/* Adds to the `table` entry of each region, in the row that starts at `rows[marks so far]`.
 * Waits for data go to the code that made the access. */
EXPORT void profile(const Constants *k, Memory *m, const Event *events, u64 count, const u32 *starts,
                    const u64 *rows, Usage *table)
{
    Usage *usage = table + *rows;
    u32 region = 0;
    for (const Event *e = events; e < events + count; e++) {
        u64 cycles = m->cycles, misses = m->misses;
        if (e->kind == STEP) {
            bool arrived = m->last_flags & CALLED || (m->last_flags & JUMPED && e->region != region);
            region = e->region;
            usage[region].calls += arrived && e->value == starts[region];
        }
        elapse(k, m, e, e->value);
        usage[region].cycles += m->cycles - cycles;
        usage[region].misses += m->misses - misses;
        if (e->kind == MARK)
            usage = table + *++rows;
    }
}
