/* The in-order, dual-issue pipeline: when each instruction issues, given ideal memory and fetch. */
#include "model.h"

enum {
    FLAGS_SETTLED = 3,      /* cycles after which a branch on the flags is resolved early */
    FP_MAC_SHADOW = 4,      /* jnk0le: cycles from a multiply-accumulate to an AFTER_FP_MAC instruction */
    CHAINED_DOUBLE_MAC = 7, /* jnk0le: cycles for each one after the first */
    STORE_SHADOW = 8,       /* instructions; the distance that SLOTHY keeps between a store and a load of it */
};

/* Times count from the cycle in which the last instruction issued, so that equal situations compare equal. */
typedef struct {
    u64 from_load;       /* registers whose pending value is a word load's */
    u32 partner;         /* traits of an instruction that still has a free slot beside it, or ALONE */
    u8 partner_bank;
    u8 flags_age;        /* cycles since the flags were set, up to FLAGS_SETTLED */
    u8 adder_free;       /* the first cycle for an AFTER_FP_MAC instruction */
    u8 store_readable;   /* the first cycle for a load of what the last store wrote */
    StoreQueue stores;
    u8 ready[REGISTERS]; /* the first cycle in which a stage can read each register */
    u8 padding[3];
} Pipeline;

_Static_assert(sizeof(Pipeline) == offsetof(Pipeline, padding) + 3, "fingerprint must read no unset byte");

static const Pipeline EMPTY_PIPELINE = {.partner = ALONE, .flags_age = FLAGS_SETTLED};

/* Instructions to be issued in a row. */
typedef struct {
    const Op *ops;
    u32 count;
    const u32 *values;
    u32 reloads; /* bit n: instruction n loads what the last store before these wrote */
} Run;

static inline int later(int a, int b) { return a > b ? a : b; }

static inline int earlier(int a, int b) { return a < b ? a : b; }

static bool can_pair(u32 older, u32 younger, bool same_bank)
{
    u32 both = older & younger, either = older | younger;
    if (either & ALONE || younger & OLDER || both & (STORE | MAC | SHIFTER | BRANCH | FP_ALU))
        return false;
    if ((either & MAC && either & STORE) || (both & FP && either & FP_MAC))
        return false;
    if (older & (LOAD | STORE) && younger & LOAD && same_bank)
        return false;
    return !(older & PURE_SHIFT && younger & SHIFTER);
}

/* The first cycle in which `op` could issue and find each operand ready. */
static int operands_ready(const Op *op, const int *ready, u64 from_load)
{
    int cycle = 0;
    for (int stage = EX1; stage < STAGES; stage++) {
        /* The bypass from a word load reaches only the plain ALU. */
        u64 slow = stage == EX2 && op->traits & (SHIFTER | MAC) ? from_load : 0;
        for (u64 rest = op->reads[stage]; rest; rest &= rest - 1) {
            int r = __builtin_ctzll(rest);
            cycle = later(cycle, ready[r] + (int)(slow >> r & 1) - stage);
        }
    }
    return cycle;
}

static bool runs_early(const Op *op, const int *ready, int cycle, u32 partner)
{
    bool younger = partner != ALONE;
    if (op->traits & EARLY_ADD ? younger : !(op->traits & PURE_SHIFT) || partner & (SHIFTER | PURE_SHIFT))
        return false;
    for (u64 rest = op->reads[EX2]; rest; rest &= rest - 1)
        if (ready[__builtin_ctzll(rest)] > cycle)
            return false;
    return true;
}

static inline bool is_unaligned(const Op *op, u32 address)
{
    return op->bytes > 1 && op->bytes <= 4 && address & (op->bytes - 1);
}

/* Cycles for which `op` holds the issue stage. Only the low three bits of `address` count. */
static int occupancy(const Constants *k, const Op *op, u32 address, u32 previous, u32 partner)
{
    if (op->traits & DIVIDE)
        return k->divide;
    if (op->traits & previous & FP_MAC && op->cycles > 1)
        return CHAINED_DOUBLE_MAC;
    if (op->traits & LOAD && is_unaligned(op, address))
        return 1 + (partner != ALONE) + (partner & UNALIGNED ? 0 : k->unaligned_load);
    bool straddles = op->traits & STORE && op->bytes > 4 && op->bytes % 8 == 0 && address & 4;
    return op->cycles + straddles;
}

static inline bool share_word(u32 a, u32 a_bytes, u32 b, u32 b_bytes)
{
    return a / 4 <= (b + b_bytes - 1) / 4 && b / 4 <= (a + a_bytes - 1) / 4;
}

static inline bool reloads(const u32 *values, const Op *load, const Op *store)
{
    return share_word(value_of(values, store->address), store->bytes, value_of(values, load->address), load->bytes);
}

/* How many instructions before load number `n` its word was stored, or 0. */
static u32 distance_to_store(const Run *run, u32 n)
{
    for (u32 back = 1; back <= n && back <= STORE_SHADOW; back++)
        if (run->ops[n - back].traits & STORE && reloads(run->values, &run->ops[n], &run->ops[n - back]))
            return back;
    return 0;
}

/* Takes `op` through the store queue, and returns the cycles that it waits there. */
static int access_memory(const Constants *k, StoreQueue *q, const Op *op, u32 address)
{
    bool unaligned = is_unaligned(op, address);
    u32 banks = op->bytes > 4 || unaligned ? BOTH_BANKS : 1 << (address >> 2 & 1);
    if (op->traits & LOAD)
        return pass_load(q, banks, op->cycles);
    int work = unaligned ? k->unaligned_store : op->bytes < 4 ? k->narrow_store + k->chip.ecc : op->cycles;
    return queue_store(q, banks, op->cycles, later(work, 1));
}

/* Notes when the results of `op`, which issued in `first` and held the issue stage until `last`, can be read. */
static void produce(Pipeline *p, int *ready, const Op *op, int first, int last, bool early)
{
    /* A long FP operation stops the whole pipeline, so results that are under way come no nearer. */
    if (op->traits & FP_ALU && last > first)
        for (int r = 0; r < REGISTERS; r++)
            ready[r] += ready[r] > first ? last - first : 0;
    if (op->updated != PC) {
        ready[op->updated] = first + EX2;
        p->from_load &= ~BIT(op->updated);
    }
    for (u64 rest = op->writes & ~BIT(FLAGS); rest; rest &= rest - 1)
        ready[__builtin_ctzll(rest)] = last + (early ? EX2 : op->ready);
    if (op->writes & BIT(FLAGS))
        ready[FLAGS] = last + EX3;
    bool word_load = op->traits & LOAD && op->bytes >= 4;
    p->from_load = word_load ? p->from_load | op->writes : p->from_load & ~op->writes;
}

/* Returns the cycles from the previous issue to the last instruction of `run`. */
static u32 issue(const Constants *k, Pipeline *p, const Run *run)
{
    int ready[REGISTERS], issued[STORE_SHADOW] = {0}, now = 0;
    int flags_set = -p->flags_age, adder_free = p->adder_free, store_readable = p->store_readable;
    for (int r = 0; r < REGISTERS; r++)
        ready[r] = p->ready[r];

    for (u32 n = 0; n < run->count; n++) {
        const Op *op = &run->ops[n];
        u32 address = value_of(run->values, op->address), bank = address >> 2 & 1;
        int cycle = later(now + !can_pair(p->partner, op->traits, bank == p->partner_bank),
                          operands_ready(op, ready, p->from_load));
        if (op->traits & AFTER_FP_MAC)
            cycle = later(cycle, adder_free);
        u32 back = op->traits & LOAD ? distance_to_store(run, n) : 0;
        if (back)
            cycle = later(cycle, issued[(n - back) % STORE_SHADOW] + k->store_to_load);
        if (n < STORE_SHADOW && run->reloads >> n & 1)
            cycle = later(cycle, p->store_readable);

        drain(&p->stores, cycle - now);
        if (op->bytes)
            cycle += access_memory(k, &p->stores, op, address);
        u32 partner = cycle == now ? p->partner : ALONE;
        int held = occupancy(k, op, address, p->partner, partner);
        drain(&p->stores, held - (op->bytes ? op->cycles : 1));
        now = issued[n % STORE_SHADOW] = cycle + held - 1;
        produce(p, ready, op, cycle, now, runs_early(op, ready, cycle, partner));

        bool unaligned_load = op->traits & LOAD && is_unaligned(op, address);
        p->partner = partner != ALONE || op->traits & ALONE ? ALONE : op->traits | (unaligned_load ? UNALIGNED : 0);
        p->partner_bank = p->partner & (LOAD | STORE) ? bank : 0;
        if (op->writes & BIT(FLAGS))
            flags_set = now;
        if (op->traits & FP_MAC && held == 1)
            adder_free = now + FP_MAC_SHADOW;
        if (op->traits & STORE)
            store_readable = now + k->store_to_load;
    }

    for (int r = 0; r < REGISTERS; r++) {
        p->ready[r] = later(ready[r] - now, 0);
        if (!p->ready[r])
            p->from_load &= ~BIT(r);
    }
    p->flags_age = now - flags_set < FLAGS_SETTLED ? now - flags_set : FLAGS_SETTLED;
    p->adder_free = later(adder_free - now, 0);
    p->store_readable = later(store_readable - now, 0);
    return now;
}

static u64 fingerprint(const Pipeline *p)
{
    u64 words[sizeof *p / 8], hash = 0;
    __builtin_memcpy(words, p, sizeof words);
    for (size_t i = 0; i < sizeof words / 8; i++)
        hash = mix(hash, words[i]);
    return hash;
}
