/* The branch target address cache (BTAC): a target and a two-bit counter for each recent branch.
 * It is taken as fully associative and first in, first out, so that layout has no effect on it. */
#include "model.h"

enum { BRANCH_SLOTS = 1 << 15 };

typedef struct {
    u32 address, target, counter;
    u64 allocation; /* its place in the order of allocations, from 1 */
} Branch;

typedef struct {
    Branch slots[BRANCH_SLOTS]; /* far more than the BTAC holds: an index by address, not its capacity */
    u64 allocations;
} Predictor;

static void forget_branches(const Constants *k, Predictor *p) { p->allocations += k->branch_targets; }

/* `settled`: the condition or target was known early enough to shorten a misprediction. */
static Outcome predict(const Constants *k, Predictor *p, u32 traits, u32 address, bool taken, u32 target, bool settled)
{
    Branch *slot = &p->slots[mix(0, address) % BRANCH_SLOTS];
    Outcome missed = settled ? MISSED_EARLY : MISSED_LATE;
    if (slot->address == address && p->allocations - slot->allocation < k->branch_targets) {
        bool right = taken ? slot->counter >= 2 && slot->target == target : slot->counter < 2;
        if (taken) {
            slot->target = target;
            slot->counter += slot->counter < 3;
        } else {
            slot->counter -= slot->counter > 0;
        }
        return !right ? missed : taken ? PREDICTED : FELL_THROUGH;
    }
    /* Without an entry, the decoder redirects fetch for direct branches that are unconditional or backward. */
    bool redirects = !(traits & INDIRECT) && (!(traits & CONDITIONAL) || traits & BACKWARD);
    if (!taken)
        return redirects ? missed : FELL_THROUGH;
    *slot = (Branch){address, target, 2, ++p->allocations};
    return redirects ? REDIRECTED : missed;
}
