/* What the L1 caches hold, and which memory they may hold. */
#include "model.h"

enum {
    ICACHE_WAYS = 2, DCACHE_WAYS = 4,
    CACHE_LINES = 0x10000 / LINE, /* of the largest that a Cortex-M7 can have */
    CODE_LINES = 0x200000 / LINE, /* from the chip's code_start */
    ART_LINES = 64,
    MAX_POLICIES = 512,           /* more than the edges of 16 regions' subregions and of all memories */
};

/* Line numbers (address / LINE). Line 0 is ITCM, which nothing caches, so 0 means empty. */
typedef struct {
    u32 lines[CACHE_LINES];
    u32 fills[CACHE_LINES / ICACHE_WAYS]; /* per set */
    u8 state[CACHE_LINES];                /* of data */
} Cache;

enum { DIRTY = 1, WRITES_THROUGH = 2 };

/* Each policy holds from its start to the next one's. */
typedef struct {
    u32 count, starts[MAX_POLICIES];
    u8 policies[MAX_POLICIES];
} PolicyMap;

static u32 policy_at(const PolicyMap *map, u32 address)
{
    for (u32 n = map->count; n--;)
        if (map->starts[n] <= address)
            return map->policies[n];
    return WRITE_BACK;
}

static inline u32 *find_line(Cache *cache, u32 sets, u32 ways, u32 line)
{
    u32 *set = &cache->lines[(line & (sets - 1)) * ways];
    for (u32 way = 0; way < ways; way++)
        if (set[way] == line)
            return &set[way];
    return NULL;
}

/* The entry that `line` replaces: an empty way, or else a pseudo-random one. Each set draws from its own sequence,
 * so a change to one function or variable does not reshuffle the luck of all others. */
static inline u32 *find_victim(Cache *cache, u64 seed, u32 sets, u32 ways, u32 line)
{
    u32 index = line & (sets - 1), *set = &cache->lines[index * ways];
    for (u32 way = 0; way < ways; way++)
        if (!set[way])
            return &set[way];
    return &set[(mix(mix(seed << 32, index + 1), ++cache->fills[index]) >> 40) % ways];
}

/* ST's accelerator on the ITCM bus. `art` has its lines, the most recently used first. */
static bool art_hit(u32 *art, u32 settings, u32 line)
{
    if (!(settings & ART))
        return false;
    u32 carried = line;
    for (u32 i = 0; i < ART_LINES; i++) {
        u32 held = art[i];
        art[i] = carried;
        if (held == line)
            return true;
        carried = held;
    }
    return false;
}
