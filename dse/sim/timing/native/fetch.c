/* Instruction fetch: the queue, the instruction cache, ART, and the cost of a jump. */
#include "model.h"

enum {
    FETCH_BYTES = 8,  /* in each cycle */
    QUEUE_BYTES = 32, /* that fetch can run ahead of issue */
    LINE_FETCHES = LINE / FETCH_BYTES,
    BRANCH_REACH = 1 << 24,
};

static void toggle_resident(const Chip *c, Memory *m, u32 line)
{
    u32 index = line - c->code_start / LINE;
    if (index < CODE_LINES)
        m->resident[index / 8] ^= 1 << index % 8;
}

static void replace_code(const Chip *c, Memory *m, u32 *held, u32 line)
{
    if (*held)
        toggle_resident(c, m, *held);
    if (line)
        toggle_resident(c, m, line);
    *held = line;
}

static inline bool all_resident(const Chip *c, const Memory *m, u32 first, u32 last)
{
    u32 index = first - c->code_start / LINE;
    if (index >= CODE_LINES || last - first >= 56)
        return false;
    u64 bits;
    __builtin_memcpy(&bits, &m->resident[index / 8], 8);
    return !(~bits >> index % 8 & (((u64)2 << (last - first)) - 1));
}

/* Cycles by which a line on AXIM holds fetch up. Fetch asks for the next line only when it has all of this one. */
static u32 fetch_on_axim(const Constants *k, Memory *m, const Area *a, u64 now, u32 line, bool cached)
{
    const Chip *c = &k->chip;
    if (cached) {
        replace_code(c, m, find_victim(&m->icache, m->seed, c->icache_sets, ICACHE_WAYS, line), line);
        m->misses++;
    }
    u64 start = now + round_trip(k, &m->bus, waits(&m->bus, a)), done = start + transfer_time(&m->bus, a, LINE);
    if (a->kind == SERIAL_FLASH) {
        Burst burst = read_burst(k, &m->bus, a, start, line * LINE, LINE);
        done = arrival(&m->bus, &burst, LINE);
    }
    return until(now + LINE_FETCHES, done) + (cached ? k->instruction_fill : 0);
}

/* Prefetch reads the next line while this one executes, which takes `each`. */
static u32 fetch_on_itcm_bus(Memory *m, const Area *a, u32 line, int each)
{
    if (art_hit(m->art, m->bus.settings, line))
        return 0;
    bool prefetched = m->bus.settings & PREFETCH && line == m->fetched_line + 1;
    return charge(m, ITCM_BUS, later((int)waits(&m->bus, a) - (prefetched ? each - 1 : 0), 0));
}

/* Cycles spent waiting for the lines of a step. What is `queued` gives fetch a lead over issue, and it gains in
 * each line that is slower to execute than to fetch. */
NO_INLINE u32 fetch_lines(const Constants *k, Memory *m, u64 now, u32 start, u32 end, u32 cycles, int queued)
{
    const Chip *c = &k->chip;
    int each = later(cycles * LINE / (end - start), LINE_FETCHES), lead = queued * each / LINE;
    u32 stall = 0;
    for (u32 line = start / LINE; line <= (end - 1) / LINE; line++) {
        const Area *a = area_at(c, line * LINE);
        bool axim = a && a->kind != FLASH_ON_ITCM_BUS, cached = axim && m->bus.settings & ICACHE;
        if (!cached || !find_line(&m->icache, c->icache_sets, ICACHE_WAYS, line)) {
            cached = cached && !(policy_at(&m->map, line * LINE) & CODE_UNCACHED);
            if (axim && (cached || line != m->fetched_line)) {
                int delay = (int)fetch_on_axim(k, m, a, now + stall, line, cached);
                stall += charge(m, path_of(a, cached ? ICACHE_MISSES : UNCACHED_CODE), later(delay - lead, 0));
                lead = later(lead - delay, 0);
            } else if (a && line != m->fetched_line) {
                stall += fetch_on_itcm_bus(m, a, line, each);
            }
            m->fetched_line = cached ? m->fetched_line : line;
        }
        lead = earlier(lead + each - LINE_FETCHES, QUEUE_BYTES * each / LINE);
    }
    return stall;
}

INLINE u32 wait_for_code(const Constants *k, Memory *m, u64 now, u32 start, u32 end, u32 cycles, int queued)
{
    u32 first = start / LINE, last = (end - 1) / LINE;
    if ((m->bus.settings & ICACHE && all_resident(&k->chip, m, first, last)) || start < k->chip.itcm_end)
        return 0;
    return fetch_lines(k, m, now, start, end, cycles, queued);
}

INLINE u32 step(const Constants *k, Memory *m, Progress *p, u32 address, const Event *e)
{
    u32 end = address + e->bytes, cycles = e->count + wait_for_code(k, m, p->cycles, address, end, e->count, p->queued);
    if (cycles > e->count)
        p->queued = 0;
    if (address - p->last_end + BRANCH_REACH >= 2 * BRANCH_REACH) {
        if (p->last_flags & JUMPED_DIRECTLY) /* to a moved function: a linked image has its veneers as code */
            cycles += k->veneer + k->far_jump;
        else if ((p->last_flags & OUTCOME) == PREDICTED)
            cycles += k->far_jump;
    }

    /* Fetch reads aligned doublewords, so a jump wastes the bytes before its target and after itself. */
    u32 wasted = !!(p->last_flags & JUMPED) * (address % FETCH_BYTES) + !!(e->flags & JUMPED) * (-end % FETCH_BYTES);
    int queued = p->queued + FETCH_BYTES * e->count - (int)(e->bytes + wasted);
    u32 starved = (u32)(later(-queued, 0) + FETCH_BYTES - 1) / FETCH_BYTES;
    p->queued = earlier(queued + starved * FETCH_BYTES, QUEUE_BYTES);
    p->last_end = end;
    p->last_flags = e->flags;
    p->last_cycles = e->count;

    u32 outcome = e->flags & OUTCOME;
    if (outcome >= REDIRECTED) {
        p->queued = 0;
        cycles += outcome == REDIRECTED ? k->decode_redirect
                  : outcome == MISSED_EARLY ? k->mispredict_early
                                            : k->mispredict_late;
        if (e->flags & JUMPED) /* fetch had run on past the branch */
            cycles += wait_for_code(k, m, p->cycles + cycles, end + QUEUE_BYTES - 1, end + QUEUE_BYTES, 0, QUEUE_BYTES);
    }
    return cycles + starved;
}
