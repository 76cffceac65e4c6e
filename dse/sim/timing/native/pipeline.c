/* The in-order, dual-issue pipeline: when each instruction issues, given ideal memory and fetch. */
#include "model.h"

enum { STORE_BUFFER = 4, FLAGS_SETTLED = 3 };

/* Times count from the cycle in which the last instruction issued, so that equal situations compare equal. */
typedef struct {
    u64 from_load;           /* registers whose pending value is a word load's */
    u32 partner;             /* traits of an instruction that still has a free slot beside it, or ALONE */
    u8 partner_bank;
    u8 flags_age;            /* cycles since the flags were set, up to FLAGS_SETTLED */
    u8 drained[STORE_BUFFER]; /* when each of the last stores leaves the store buffer, oldest first */
    u8 ready[REGISTERS];     /* the first cycle in which a stage can read each register */
    u8 padding[5];
} Pipeline;

static const Pipeline EMPTY_PIPELINE = {.partner = ALONE, .flags_age = FLAGS_SETTLED};

static inline int later(int a, int b) { return a > b ? a : b; }

static bool can_pair(u32 older, u32 younger, bool same_bank)
{
    u32 both = older & younger, either = older | younger;
    if (either & ALONE || younger & OLDER || both & (STORE | MAC | SHIFTER | BRANCH | FP_ALU))
        return false;
    if ((either & MAC && either & STORE) || (both & LOAD && same_bank) || (both & FP && either & FP_MAC))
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

/* Cycles for which `op` holds the issue stage. Only the low three bits of `address` count. */
static int occupancy(const Constants *k, const Op *op, u32 address, bool unaligned, u32 partner)
{
    if (op->traits & DIVIDE)
        return k->divide;
    if (op->traits & LOAD && unaligned)
        return 1 + (partner != ALONE) + (partner & UNALIGNED ? 0 : k->unaligned_load);
    bool straddles = op->traits & STORE && op->bytes > 4 && op->bytes % 8 == 0 && address & 4;
    return op->cycles + straddles;
}

/* Issues `count` instructions, and returns the cycles from the previous issue to the last of them. */
static u32 issue(const Constants *k, Pipeline *p, const Op *ops, u32 count, const u32 *values)
{
    int ready[REGISTERS], drained[STORE_BUFFER], now = 0, flags_set = -p->flags_age;
    for (int r = 0; r < REGISTERS; r++)
        ready[r] = p->ready[r];
    for (int i = 0; i < STORE_BUFFER; i++)
        drained[i] = p->drained[i];

    for (const Op *op = ops; op < ops + count; op++) {
        u32 address = value_of(values, op->address), bank = address >> 2 & 1;
        bool unaligned = op->bytes > 1 && op->bytes <= 4 && address & (op->bytes - 1);
        int cycle = later(now + !can_pair(p->partner, op->traits, bank == p->partner_bank),
                          operands_ready(op, ready, p->from_load));
        if (op->after_store)
            cycle += k->store_to_load;
        if (op->traits & STORE) {
            cycle = later(cycle, drained[0]);
            int cost = unaligned ? k->unaligned_store : op->bytes < 4 ? k->narrow_store : 1;
            int done = later(cycle, drained[STORE_BUFFER - 1]) + cost;
            for (int i = 1; i < STORE_BUFFER; i++)
                drained[i - 1] = drained[i];
            drained[STORE_BUFFER - 1] = done;
        }
        bool paired = cycle == now;
        u32 partner = paired ? p->partner : ALONE;
        bool early = runs_early(op, ready, cycle, partner);
        int held = occupancy(k, op, address, unaligned, partner);

        now = cycle + held - 1;
        p->partner = paired || op->traits & ALONE ? ALONE
                                                  : op->traits | (unaligned && op->traits & LOAD ? UNALIGNED : 0);
        p->partner_bank = p->partner & LOAD ? bank : 0;
        if (op->updated != PC) {
            ready[op->updated] = cycle + EX2;
            p->from_load &= ~BIT(op->updated);
        }
        for (u64 rest = op->writes & ~BIT(FLAGS); rest; rest &= rest - 1)
            ready[__builtin_ctzll(rest)] = now + (early ? EX2 : op->ready);
        if (op->writes & BIT(FLAGS)) {
            ready[FLAGS] = now + EX3;
            flags_set = now;
        }
        bool word_load = op->traits & LOAD && op->bytes >= 4;
        p->from_load = word_load ? p->from_load | op->writes : p->from_load & ~op->writes;
    }

    for (int r = 0; r < REGISTERS; r++) {
        p->ready[r] = later(ready[r] - now, 0);
        if (!p->ready[r])
            p->from_load &= ~BIT(r);
    }
    for (int i = 0; i < STORE_BUFFER; i++)
        p->drained[i] = later(drained[i] - now, 0);
    p->flags_age = now - flags_set < FLAGS_SETTLED ? now - flags_set : FLAGS_SETTLED;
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
