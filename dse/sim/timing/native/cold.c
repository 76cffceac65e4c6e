/* Times parts of a run a second time, as they run, from empty caches and an empty predictor.
 * The pipeline's own cycles are taken over, though a branch that is foreseen in only one of the two would also leave
 * the pipeline in another state. It also counts the cycles by where the code runs, which decides the current. */
#include "model.h"

enum { MAX_COLD = 8, PAGE_SHIFT = 16, NO_PAGE = 1 << (32 - PAGE_SHIFT) };

/* STATES in space/currents.py has the same order. */
enum { CACHED, IN_ITCM, UNCACHED, BUS_WITHOUT_ART, IDLE, STATES };

typedef struct {
    Progress progress;
    Outcome outcome; /* of the branch that ends the next step */
    Memory memory;
    Predictor predictor;
} ColdTimer;

/* _Counts in spans.py has the layout of the first three. */
typedef struct {
    u64 by_state[STATES];
    u32 idle;
    u32 open; /* a bit for each span that is being timed */
    u32 page, state;
    bool has_outcome;
    ColdTimer cold[MAX_COLD];
} ColdTimers;

static void reset_cold(ColdTimers *s)
{
    __builtin_memset(s, 0, offsetof(ColdTimers, cold));
    s->page = NO_PAGE;
}

static void open_cold(ColdTimers *s, u32 slot, const Memory *m, const Progress *p)
{
    ColdTimer *span = &s->cold[slot];
    __builtin_memset(&span->memory, 0, sizeof span->memory);
    span->memory.bus.settings = m->bus.settings;
    span->memory.map = m->map;
    span->progress = *p;
    forget_branches(&span->predictor);
    s->open |= 1u << slot;
}

static inline void predict_cold(const Constants *k, ColdTimers *s, u32 traits, u32 address, bool taken, u32 target,
                                bool settled)
{
    for (u32 rest = s->open; rest; rest &= rest - 1) {
        ColdTimer *span = &s->cold[__builtin_ctz(rest)];
        span->outcome = predict(k, &span->predictor, traits, address, taken, target, settled);
    }
    s->has_outcome = s->open;
}

NO_INLINE void elapse_cold(const Constants *k, ColdTimers *s, Event event)
{
    for (u32 rest = s->open; rest; rest &= rest - 1) {
        ColdTimer *span = &s->cold[__builtin_ctz(rest)];
        if (s->has_outcome)
            event.flags = (event.flags & ~OUTCOME) | span->outcome;
        elapse(k, &span->memory, &span->progress, &event, event.value);
    }
    s->has_outcome = false;
}

NO_INLINE u32 state_at(const Chip *c, u32 settings, u32 address)
{
    const Area *a = area_at(c, address);
    if (!a)
        return IN_ITCM;
    if (a->kind == FLASH_ON_ITCM_BUS)
        return settings & ART ? CACHED : BUS_WITHOUT_ART;
    return settings & ICACHE ? CACHED : UNCACHED;
}

/* Follows an event that took `cycles` in the run itself. */
INLINE void follow(const Constants *k, ColdTimers *s, const Memory *m, const Event *e, u64 cycles)
{
    if (e->kind == STEP && e->value >> PAGE_SHIFT != s->page) {
        s->page = e->value >> PAGE_SHIFT;
        s->state = state_at(&k->chip, m->bus.settings, e->value);
    } else if (e->kind == SETTINGS) {
        s->page = NO_PAGE;
    }
    s->by_state[s->idle ? IDLE : s->state] += cycles;
    if (s->open)
        elapse_cold(k, s, *e);
}
