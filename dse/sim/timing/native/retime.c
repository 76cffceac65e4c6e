/* Times a recorded trace again, for another layout or other memory settings. */
#include "model.h"

typedef struct {
    u64 calls, cycles, misses;
} Usage;

EXPORT u64 memory_size(void) { return sizeof(Memory); }

/* `m` is zeroed. Each region moves by its entry in `shifts`.
 * Recorded settings keep the bits of `keep` and gain those of `force`. Writes the time of each mark. */
EXPORT void retime(const Constants *k, Memory *restrict m, const Event *events, u64 count, const u32 *shifts,
                   u32 keep, u32 force, u64 *marks)
{
    Progress p = {0};
    m->settings = force;
    for (const Event *e = events; e < events + count; e++) {
        if (__builtin_expect(e->kind == STEP, 1))
            p.cycles += step(k, m, &p, e->value + shifts[e->region], e);
        else if (e->kind == MARK)
            *marks++ = p.cycles;
        else
            elapse(k, m, &p, e, e->kind == SETTINGS ? (e->value & keep) | force : e->value + shifts[e->region]);
    }
}

/* Adds to the `table` entry of each region, in the row that starts at `rows[marks so far]`.
 * Waits for data go to the code that made the access. */
EXPORT void profile(const Constants *k, Memory *m, const Event *events, u64 count, const u32 *starts,
                    const u64 *rows, Usage *table)
{
    Usage *usage = table + *rows;
    Progress p = {0};
    u32 region = 0;
    for (const Event *e = events; e < events + count; e++) {
        u64 cycles = p.cycles, misses = m->misses;
        if (e->kind == STEP) {
            bool arrived = p.last_flags & CALLED || e->region != region;
            region = e->region;
            usage[region].calls += arrived && e->value == starts[region];
        }
        elapse(k, m, &p, e, e->value);
        usage[region].cycles += p.cycles - cycles;
        usage[region].misses += m->misses - misses;
        if (e->kind == MARK)
            usage = table + *++rows;
    }
}
