/* Turns events into time. All that depends on layout and memory settings happens here, and a run and its re-timing
 * both pass their events through `elapse`, so they agree exactly. */
#include "model.h"

static void invalidate(Memory *m, u32 which)
{
    if (which & ICACHE) {
        __builtin_memset(&m->icache, 0, sizeof m->icache);
        __builtin_memset(m->resident, 0, sizeof m->resident);
    }
    if (which & DCACHE)
        __builtin_memset(&m->dcache, 0, sizeof m->dcache);
    if (which & ART)
        __builtin_memset(m->art, 0, sizeof m->art);
}

/* Cleans or drops one line. Firmware follows a clean with a barrier, so it waits for the write. */
NO_INLINE u32 maintain(const Constants *k, Memory *m, u64 now, u32 value, const Event *e)
{
    const Chip *c = &k->chip;
    u32 line = value / LINE, stall = 0;
    if (e->flags & OF_CODE) {
        u32 *held = find_line(&m->icache, c->icache_sets, ICACHE_WAYS, line);
        if (held)
            replace_code(c, m, held, 0);
        return 0;
    }
    u32 by_set = (line & (c->dcache_sets - 1)) * DCACHE_WAYS + (value >> WAY_SHIFT);
    u32 *held = e->kind == MAINTAIN_WAY ? &m->dcache.lines[by_set] : line ? find_data(k, m, line) : NULL;
    if (held && e->flags & CLEANS)
        stall = charge(m, MAINTENANCE, until(now, clean(k, m, held, now)));
    if (held && e->flags & DROPS)
        *held = *state_of(m, held) = 0;
    return stall;
}

/* A map arrives in order. Once it is whole, the caches keep only what it lets them hold. */
NO_INLINE void set_policy(const Chip *c, Memory *m, const Event *e)
{
    m->map.starts[e->count] = e->value;
    m->map.policies[e->count] = e->flags;
    m->map.count = e->count + 1;
    for (u32 entry = 0; entry < CACHE_LINES && m->map.count == e->bytes; entry++) {
        u32 *code = &m->icache.lines[entry], *data = &m->dcache.lines[entry];
        if (*code && policy_at(&m->map, *code * LINE) & CODE_UNCACHED)
            replace_code(c, m, code, 0);
        u32 policy = *data ? policy_at(&m->map, *data * LINE) & ~CODE_UNCACHED : NOT_CACHED;
        u8 *state = state_of(m, data);
        *state = policy >= NOT_CACHED ? 0 : policy == WRITE_THROUGH ? WRITES_THROUGH : *state & DIRTY;
        *data = policy >= NOT_CACHED ? 0 : *data;
    }
}

/* Advances time by one event, whose value is replaced by `value`. */
INLINE void elapse(const Constants *k, Memory *m, Progress *p, const Event *e, u32 value)
{
    switch (e->kind) {
    case STEP: p->cycles += step(k, m, p, value, e); break;
    case READ: case WRITE:
        if (!in_dtcm(&k->chip, value) && !hits_dcache(k, m, p, value, e))
            p->cycles += access_data(k, m, p->cycles, p->last_cycles, value, e);
        break;
    case SETTINGS: m->bus.settings = value; break;
    case INVALIDATE: invalidate(m, value); break;
    case MAINTAIN_LINE: case MAINTAIN_WAY: p->cycles += maintain(k, m, p->cycles, value, e); break;
    case POLICY: set_policy(&k->chip, m, e); break;
    case STALL:
        p->cycles += value;
        p->last_flags &= JUMPED; /* an exception handler may come next, which the last branch did not aim at */
        break;
    }
}
