/* The block hook. A block is timed once it is over and its branch is known, or up to one of its
 * instructions when that reaches a peripheral, which may want the time. */
#include "model.h"

enum { MEMO_SLOTS = 1 << 14, TRACE_MARGIN = 4 * MAX_OPS };
typedef enum { NO_TRAP, TRAP_FPU, TRAP_UNALIGNED, TRAP_ARM_STATE, TRAP_DOUBLE } Trap;

/* What timer.py reads and writes; _Shared there has the same layout. */
typedef struct {
    Core core;
    Constants constants;
    u32 pc, paused, fpu_enabled, trap, trap_pc, trap_address;
    u64 cycles, instructions, instruction_limit, cycle_limit;
    Event *trace; /* null unless recording */
    u64 trace_count, trace_capacity;
    const u32 *variables; /* null unless the trace is for data that may move; see alignment.c */
    u64 variable_count;
} Shared;

/* What a run of instructions cost the last time it met this pipeline state and these alignments. */
typedef struct {
    u64 key, fingerprint;
    u32 cycles;
    Pipeline after;
} Memo;

typedef struct {
    Shared shared;
    const Block *block; /* now executing, or null */
    u32 timed;          /* how many of its instructions are timed */
    u64 alignments;     /* a hash of the block and the low bits of its bases, and which of its aliases meet */
    u32 values[MAX_NODES];
    u32 stored, stored_bytes; /* by the last store of the blocks before */
    const Pipeline *pipeline; /* EMPTY_PIPELINE, or inside `memos` */
    u64 fingerprint;
    Progress progress;
    Memory memory;
    Predictor predictor;
    Memo memos[MEMO_SLOTS];
    Observer observer;
    ColdTimers cold;
    Shifts shifts;
    Blocks blocks;
} Timer;

static inline void record(Shared *s, Event event)
{
    if (s->trace_count < s->trace_capacity)
        s->trace[s->trace_count++] = event;
}

static inline void emit(Timer *t, Event event)
{
    Shared *s = &t->shared;
    elapse(&s->constants, &t->memory, &t->progress, &event, event.value);
    follow(&s->constants, &t->cold, &t->memory, &event, t->progress.cycles - s->cycles);
    s->cycles = t->progress.cycles;
    record(s, event);
}

static void empty_pipeline(Timer *t)
{
    t->pipeline = &EMPTY_PIPELINE;
    t->fingerprint = 0;
}

/* Which of the block's first instructions load what the last store wrote, if that is recent enough to matter. */
static inline u32 find_reloads(const Timer *t)
{
    u32 found = 0;
    for (u32 rest = t->pipeline->store_readable && !t->timed ? t->block->first_loads : 0; rest; rest &= rest - 1) {
        const Op *load = &t->block->ops[__builtin_ctz(rest)];
        if (share_word(t->stored, t->stored_bytes, value_of(t->values, load->address), load->bytes))
            found |= rest & -rest;
    }
    return found;
}

NO_INLINE void record_shift_costs(Timer *t, const Run *run, u64 key, bool loops)
{
    Shared *s = &t->shared;
    key = mix(key, find_variables(&t->shifts, t->block, t->values, s->variables, (u32)s->variable_count));
    if (!t->shifts.count)
        return;
    ShiftCosts costs = shift_costs(&s->constants, &t->shifts, t->block, t->pipeline, run, t->values, loops, key);
    Event event = {.kind = SHIFT_COSTS};
    __builtin_memcpy(&event, &costs, sizeof costs);
    if (!event.value && !event.bytes && !event.count)
        return;
    for (u32 n = 0; n < t->shifts.count; n++)
        record(s, (Event){.value = t->shifts.starts[n], .kind = VARIABLE, .flags = 1 << n});
    record(s, event);
}

static u32 run_pipeline(Timer *t, u32 until, const u32 *next)
{
    Run run = {t->block->ops + t->timed, until - t->timed, t->values, find_reloads(t)};
    u64 key = mix(mix(t->alignments, (u64)run.reloads << 32 | t->timed << 16 | until), t->fingerprint);
    if (t->shared.variables)
        record_shift_costs(t, &run, key, next && *next == t->block->address);
    Memo *memo = &t->memos[key % MEMO_SLOTS];
    if (memo->key != key) {
        memo->key = key;
        memo->after = *t->pipeline;
        memo->cycles = issue(&t->shared.constants, &memo->after, &run);
        memo->fingerprint = fingerprint(&memo->after);
    }
    t->pipeline = &memo->after;
    t->fingerprint = memo->fingerprint;
    return memo->cycles;
}

static u32 resolve_branch(Timer *t, u32 next)
{
    const Block *b = t->block;
    const Op *op = &b->ops[b->op_count - 1];
    if (op->traits & ISB) {
        t->blocks.barriers++;
        return MISSED_EARLY;
    }
    if (!(op->traits & BRANCH))
        return FELL_THROUGH;
    bool taken = !(op->traits & CONDITIONAL) || next != b->address + b->bytes;
    bool settled = op->reads[EX3] & BIT(FLAGS) && !(op->traits & INDIRECT) && t->pipeline->flags_age >= FLAGS_SETTLED;
    u32 flags =
        predict(&t->shared.constants, &t->predictor, op->traits, b->address + op->position, taken, next, settled);
    predict_cold(&t->shared.constants, &t->cold, op->traits, b->address + op->position, taken, next, settled);
    if (taken)
        flags |= JUMPED | (op->traits & INDIRECT ? 0 : JUMPED_DIRECTLY) | (op->traits & CALL ? CALLED : 0);
    return flags;
}

/* Times the current block's instructions before number `until`. `next` is where it went, if it is over. */
static void advance(Timer *t, u32 until, const u32 *next)
{
    const Block *b = t->block;
    const Chip *chip = &t->shared.constants.chip;
    u32 from = t->timed, start = from < b->op_count ? b->ops[from].position : b->bytes;
    u32 end = until < b->op_count ? b->ops[until].position : b->bytes;
    if (until <= from)
        return;
    u32 cycles = run_pipeline(t, until, next), flags = next ? resolve_branch(t, *next) : FELL_THROUGH;
    if ((flags & OUTCOME) >= REDIRECTED)
        empty_pipeline(t);
    emit(t, (Event){b->address + start, end - start, cycles, STEP, flags, 0});
    for (const Span *span = b->spans; span < b->spans + b->span_count; span++) {
        u32 address = value_of(t->values, span->start);
        bool matters = in_dtcm(chip, address) ? !!t->shared.variables : in_memory(chip, address);
        if (matters && within(span->first_op, from, until - from))
            emit(t, (Event){address, span->bytes, span->count, span->kind, span->flags, 0});
    }
    if (b->last_store) {
        t->stored = value_of(t->values, b->last_store->address);
        t->stored_bytes = b->last_store->bytes;
    }
    if (until == b->op_count)
        t->memory.by_path[DIVISIONS] += b->divisions * t->shared.constants.divide;
    t->shared.instructions += until - from;
    if (flags & JUMPED)
        observe_jump(&t->observer, b->address + b->ops[until - 1].position, *next, flags & CALLED,
                     t->shared.instructions);
    t->timed = until;
}

/* Reports the first instruction of `b` that Unicorn would run and the chip would refuse. */
static void find_trap(Timer *t, const Block *b)
{
    Shared *s = &t->shared;
    for (const Op *op = b->ops; op < b->ops + b->op_count && !s->trap; op++) {
        s->trap_pc = b->address + op->position;
        s->trap_address = value_of(t->values, op->address);
        if ((op->traits & (FP | CONDITIONAL)) == FP && !s->fpu_enabled)
            s->trap = TRAP_FPU;
        else if (must_align(b, op) && s->trap_address % 4)
            s->trap = TRAP_UNALIGNED;
        else if (op->traits & ARM_STATE)
            s->trap = TRAP_ARM_STATE;
        else if ((op->traits & (DOUBLE | CONDITIONAL)) == DOUBLE && s->constants.chip.single_precision)
            s->trap = TRAP_DOUBLE;
    }
}

static void pause(Timer *t)
{
    t->shared.paused = true;
    t->shared.core.stop(t->shared.core.engine);
}

EXPORT void on_block(void *engine, u64 wide_address, u32 bytes, Timer *t)
{
    (void)engine;
    Shared *s = &t->shared;
    u32 address = (u32)wide_address;
    bool can_pause = true;
    if (t->block) {
        advance(t, t->block->op_count, &address);
        can_pause = !t->block->ends_inside_it;
        t->block = NULL;
    }
    bool trace_full = s->trace && s->trace_count + TRACE_MARGIN > s->trace_capacity;
    bool at_watch = t->observer.at_watch = can_pause && is_watched(&t->observer, address);
    if (at_watch ||
        (can_pause && (s->instructions >= s->instruction_limit || s->cycles >= s->cycle_limit || trace_full))) {
        pause(t);
        return;
    }
    if (bytes < 2 || bytes > MAX_BLOCK_BYTES) /* Unicorn found nothing to run here, and is about to say so */
        return;

    const Block *b = find_block(&t->blocks, &s->core, address, bytes);
    evaluate(&s->core, b->nodes, b->node_count, t->values);
    u64 alignments = b->shape;
    bool suspect = b->traits & ARM_STATE || (b->traits & FP && !s->fpu_enabled) ||
                   (b->traits & DOUBLE && s->constants.chip.single_precision);
    for (const Base *base = b->bases; base < b->bases + b->base_count; base++) {
        u32 value = t->values[base->node];
        alignments = mix(alignments, value % 8);
        suspect |= base->must_align & ~(1 << -value % 4);
    }
    for (const Alias *alias = b->aliases; alias < b->aliases + b->alias_count; alias++)
        if (reloads(t->values, &b->ops[alias->load], &b->ops[alias->store]))
            alignments = mix(alignments, alias->load << 16 | alias->store);
    if (suspect) {
        find_trap(t, b);
        pause(t);
        return;
    }
    t->observer.passing = 0;
    observe_stack(&t->observer, &s->core, b);
    t->block = b;
    t->timed = 0;
    t->alignments = alignments;
}

/* The instruction that reaches `address` now: the next one known to, or else the next whose address is a guess. */
static const Op *find_access(const Timer *t, u32 address)
{
    const Block *b = t->block;
    const Op *guessed = NULL;
    for (const Op *op = b->ops + t->timed; op < b->ops + b->op_count; op++) {
        if (op->bytes && value_of(t->values, op->address) == address)
            return op;
        if (op->bytes && !guessed && b->nodes[op->address.node].guessed)
            guessed = op;
    }
    const Op *current = t->timed ? &b->ops[t->timed - 1] : NULL; /* it may move several words */
    return current && within(address, value_of(t->values, current->address), current->bytes) ? NULL : guessed;
}

EXPORT void timer_access(Timer *t, u32 address)
{
    if (!t->block) /* a debugger's access */
        return;
    const Op *op = find_access(t, address);
    if (op) {
        t->shared.pc = t->block->address + op->position;
        /* A load into the PC ends its block, and must wait for its target to be timed. */
        advance(t, op - t->block->ops + !(op->traits & BRANCH), NULL);
    }
    u32 cycles = on_bus(&t->memory.bus, t->shared.constants.peripheral_access);
    if (within(address, PERIPHERALS, PERIPHERALS_SIZE))
        emit(t, (Event){.kind = STALL, .value = charge(&t->memory, PERIPHERAL_ACCESSES, cycles)});
}

EXPORT void timer_settle(Timer *t, u32 pc)
{
    const Block *b = t->block;
    if (!b)
        return;
    u32 until = 0;
    while (until < b->op_count && b->address + b->ops[until].position != pc)
        until++;
    advance(t, until, until == b->op_count ? &pc : NULL);
    t->block = NULL;
}

EXPORT void timer_event(Timer *t, const Event *event) { emit(t, *event); }

/* The arena is not reused before the next block is looked up, so the current one stays valid. */
EXPORT void timer_code_changed(Timer *t) { forget_blocks(&t->blocks); }

EXPORT void timer_reset(Timer *t)
{
    Shared *s = &t->shared;
    s->core.chip = &s->constants.chip;
    s->cycles = s->instructions = s->trace_count = s->trap = 0;
    t->block = NULL;
    empty_pipeline(t);
    t->progress = (Progress){0};
    __builtin_memset(&t->memory, 0, sizeof t->memory);
    forget_branches(&t->predictor);
    forget_blocks(&t->blocks);
    reset_observer(&t->observer);
    reset_cold(&t->cold);
}

EXPORT ColdTimers *timer_cold(Timer *t) { return &t->cold; }

EXPORT void timer_open_cold(Timer *t, u32 slot) { open_cold(&t->cold, slot, &t->memory, &t->progress); }

EXPORT u64 timer_cold_cycles(Timer *t, u32 slot) { return t->cold.cold[slot].progress.cycles; }

EXPORT Observer *timer_observer(Timer *t) { return &t->observer; }

EXPORT u64 *timer_paths(Timer *t) { return t->memory.by_path; }

EXPORT u64 timer_size(void) { return sizeof(Timer); }
