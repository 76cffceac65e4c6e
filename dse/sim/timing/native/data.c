/* Loads and stores outside DTCM, as section 5.9 of Arm's Cortex-M7 Technical Reference Manual describes them. */
#include "model.h"

enum {
    DOUBLEWORD = 8,
    WHOLE_LINES = 3,   /* Arm: after so many in a row, stores stop allocating (dynamic read allocate mode) */
    MERGE_CYCLES = 16, /* estimate: how long an entry of the store buffer waits for more bytes */
    HALF_LINE = LINE / 2,
};

/* One load or store, of at most a doubleword. */
typedef struct {
    const Area *area;
    u64 now;
    u32 address, bytes, policy;
} Access;

static inline u32 *find_data(const Constants *k, Memory *m, u32 line)
{
    return find_line(&m->dcache, k->chip.dcache_sets, DCACHE_WAYS, line);
}

static inline u8 *state_of(Memory *m, const u32 *held) { return &m->dcache.state[held - m->dcache.lines]; }

/* Returns when a dirty line has been written, or `now` for any other. */
static u64 clean(const Constants *k, Memory *m, const u32 *held, u64 now)
{
    u8 *state = state_of(m, held);
    const Area *a = *state & DIRTY ? area_at(&k->chip, *held * LINE) : NULL;
    *state &= ~DIRTY;
    return a ? write_burst(k, &m->bus, a, now, LINE, false) : now;
}

/* The doubleword that is wanted comes first, and the line that it replaces is written back afterwards. */
static u32 *fill_line(const Constants *k, Memory *m, const Access *x)
{
    u32 line = x->address / LINE;
    u32 *held = find_victim(&m->dcache, m->seed, k->chip.dcache_sets, DCACHE_WAYS, line);
    u64 ready = x->now + round_trip(k, &m->bus, waits(&m->bus, x->area));
    m->fill = read_burst(k, &m->bus, x->area, ready, line * LINE, LINE);
    m->fill_address = x->address & -DOUBLEWORD;
    m->fill_done = arrival(&m->bus, &m->fill, LINE);
    clean(k, m, held, x->now);
    *held = line;
    *state_of(m, held) = x->policy == WRITE_THROUGH ? WRITES_THROUGH : 0;
    m->data_misses++;
    return held;
}

static u32 load_cached(const Constants *k, Memory *m, const Access *x)
{
    u32 line = x->address / LINE;
    if (!find_data(k, m, line)) {
        if (line == m->overwrites.line)
            m->overwrites.streak = 0;
        fill_line(k, m, x);
    }
    if (line != m->fill_address / LINE || x->now >= m->fill_done)
        return 0;
    u32 before = ((x->address & -DOUBLEWORD) - m->fill_address) % LINE;
    return until(x->now, arrival(&m->bus, &m->fill, before + DOUBLEWORD));
}

/* `follows`: it goes out with the load before it, as one of a pair or of an LDM. Flash keeps the line last read. */
static u32 load_uncached(const Constants *k, Memory *m, const Access *x, bool follows)
{
    bool buffered = x->area->kind == FLASH && x->address / LINE == m->read_address / LINE;
    u64 ready = x->now + (follows ? 0 : round_trip(k, &m->bus, buffered ? 0 : waits(&m->bus, x->area)));
    Burst burst = read_burst(k, &m->bus, x->area, ready, x->address, x->bytes);
    m->read_address = x->area->kind == FLASH ? x->address : m->read_address;
    return until(x->now, arrival(&m->bus, &burst, x->bytes));
}

/* Fitted: without ART, data comes in halves of a line. */
static u32 load_on_itcm_bus(Memory *m, const Access *x)
{
    u32 unit = m->bus.settings & ART ? LINE : HALF_LINE;
    bool held = x->address / unit == m->read_address / unit || art_hit(m->art, m->bus.settings, x->address / LINE);
    m->read_address = x->address;
    return held ? 0 : waits(&m->bus, x->area) + 1;
}

/* Takes the oldest entry of the store buffer, and moves `x` on to when that is free. */
static u64 *take_entry(StoreBuffer *b, Access *x)
{
    u64 *drained = &b->drained[b->oldest++ % STORE_BUFFER];
    x->now = latest(x->now, *drained);
    return drained;
}

/* Stores to normal memory merge into doublewords, and those of one line into a burst. */
static void store_to_bus(const Constants *k, Memory *m, Access *x)
{
    StoreBuffer *b = &m->stores;
    u32 doubleword = x->address / DOUBLEWORD;
    bool normal = x->policy < DEVICE, open = normal && x->now <= b->stored_at + MERGE_CYCLES;
    if (!open || doubleword != b->doubleword || b->bytes >= DOUBLEWORD) {
        bool follows = open && doubleword == b->doubleword + 1 && x->address % LINE >= DOUBLEWORD;
        u64 *drained = take_entry(b, x);
        *drained = write_burst(k, &m->bus, x->area, x->now, normal ? DOUBLEWORD : x->bytes, follows);
        if (x->policy == STRONGLY_ORDERED)
            x->now = *drained + round_trip(k, &m->bus, 0);
        b->doubleword = doubleword;
        b->bytes = 0;
    }
    b->bytes += x->bytes;
    b->stored_at = x->now;
}

/* Notes a store to a line that the cache does not have yet. A line that was left in part ends the streak. */
static void overwrite(Overwrites *o, const Access *x)
{
    if (o->line != x->address / LINE)
        *o = (Overwrites){x->address / LINE, 0, o->written == ~0u ? earlier(o->streak + 1, WHOLE_LINES) : 0};
    o->written |= ((1u << x->bytes) - 1) << x->address % LINE;
}

/* A store that allocates does not wait for its line, but stays in the store buffer until the fill begins. */
static void store_cached(const Constants *k, Memory *m, Access *x)
{
    u32 line = x->address / LINE, *held = find_data(k, m, line);
    if (x->policy == WRITE_BACK && (!held || (line == m->fill_address / LINE && x->now < m->fill_done)))
        overwrite(&m->overwrites, x);
    if (!held && x->policy == WRITE_BACK && m->overwrites.streak < WHOLE_LINES) {
        u64 *drained = take_entry(&m->stores, x);
        held = fill_line(k, m, x);
        *drained = m->fill.start;
    }
    if (held && x->policy != WRITE_THROUGH)
        *state_of(m, held) |= DIRTY;
    else
        store_to_bus(k, m, x);
}

static u32 wait_for_access(const Constants *k, Memory *m, Access x, bool stores, bool follows)
{
    if (x.area->kind == FLASH_ON_ITCM_BUS)
        return stores ? 0 : charge(m, ITCM_BUS, load_on_itcm_bus(m, &x));
    bool cached = m->bus.settings & DCACHE && x.policy < NOT_CACHED;
    u32 path = path_of(x.area, cached && !(stores && x.policy == WRITE_THROUGH) ? DCACHE_MISSES : UNCACHED_DATA);
    if (!stores)
        return charge(m, path, cached ? load_cached(k, m, &x) : load_uncached(k, m, &x, follows));
    u64 issued = x.now;
    (cached ? store_cached : store_to_bus)(k, m, &x);
    return charge(m, path, until(issued, x.now));
}

/* Cycles that a span waits. Its accesses are taken to be evenly spread, over its bytes and over its part of the step
 * that ended at `end`. */
NO_INLINE u32 access_data(const Constants *k, Memory *m, u64 end, u32 step_cycles, u32 address, const Event *e)
{
    u32 bytes = later(earlier(e->bytes / e->count, DOUBLEWORD), 1), stall = 0;
    Access x = {area_at(&k->chip, address), 0, address, bytes, policy_at(&m->map, address) & ~CODE_UNCACHED};
    if (!x.area) /* ITCM is a doubleword wide, so a narrower store must read first */
        return address < k->chip.itcm_end && e->kind == WRITE && bytes < DOUBLEWORD ? e->count * k->itcm_store : 0;
    u32 together = 1u << (e->flags >> TOGETHER_SHIFT), eighths = (e->flags >> LENGTH_SHIFT & 7) + 1;
    u32 length = later(step_cycles * eighths / 8, bytes == DOUBLEWORD ? e->count : e->count / together);
    u64 start = end - step_cycles + step_cycles * (e->flags & 7) / 8;
    for (u32 n = 0; n < e->count; n++) {
        x.address = address + (n ? n * (e->bytes - bytes) / (e->count - 1) : 0);
        x.now = start + n * length / e->count + stall;
        stall += wait_for_access(k, m, x, e->kind == WRITE, n % together);
    }
    return stall;
}

/* Most spans lie in lines that the cache has, and need not know which memory those belong to. */
static inline bool hits_dcache(const Constants *k, Memory *m, const Progress *p, u32 address, const Event *e)
{
    if (!(m->bus.settings & DCACHE) || address < LINE)
        return false;
    for (u32 line = address / LINE; line <= (address + e->bytes - 1) / LINE; line++) {
        u32 *held = find_data(k, m, line);
        if (!held || (line == m->fill_address / LINE && p->cycles - p->last_cycles < m->fill_done))
            return false;
        if (e->kind == WRITE && *state_of(m, held) & WRITES_THROUGH)
            return false;
        *state_of(m, held) |= e->kind == WRITE ? DIRTY : 0;
    }
    return true;
}
