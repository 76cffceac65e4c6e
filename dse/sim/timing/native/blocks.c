/* Decoded blocks, kept by address. Decoding is pure, so dropping them all never changes a result. */
#include "model.h"

enum {
    MAX_BLOCK_BYTES = 4096, /* Unicorn ends a block within 512 instructions */
    MAX_OPS = MAX_BLOCK_BYTES / 2,
    BLOCK_SLOTS = 1 << 15,
    ARENA_BYTES = 32 << 20,
};

/* Accesses in one direction through one pointer that cover neighbouring bytes, and so every line in between.
 * Those to fixed addresses stay apart, since they may be to several variables, which can move apart. */
typedef struct {
    Value start;
    u16 bytes, count, first_op, last_op;
    u16 requests; /* that it makes of the bus if uncached: one for a pair of loads, or for an LDM */
    bool can_pair; /* its last request is a single load */
    u8 kind, flags;
} Span;

/* A node that addresses are offsets from. */
typedef struct {
    u16 node;
    u8 must_align; /* bit n: the node plus n must be a multiple of 4 */
} Base;

/* A load soon after a store through another pointer. Only their values tell whether the two meet. */
typedef struct {
    u16 load, store;
} Alias;

typedef struct Block {
    struct Block *next; /* in its slot */
    u32 address, bytes;
    u64 identity; /* a hash of its address and code */
    u64 shape;    /* a hash of that and of the addresses that it takes from literals */
    u64 barriers; /* how many ISBs had run when its code was last read */
    u32 traits;   /* of all its unconditional instructions */
    u32 stack_drop; /* how far below its value at entry it takes SP, by constant amounts */
    bool computes_sp; /* it moves SP by a computed amount */
    bool ends_inside_it;
    u32 op_count, node_count, span_count, base_count, alias_count, divisions;
    u8 first_loads; /* bit n: instruction n is a load */
    const Op *last_store;
    Op *ops;
    Node *nodes;
    Span *spans;
    Base *bases;
    Alias *aliases;
} Block;

typedef struct {
    Block *slots[BLOCK_SLOTS];
    u64 barriers;
    size_t used;
    u16 code[MAX_OPS + 1];
    Inference inference;
    u64 arena[ARENA_BYTES / 8];
} Blocks;

static const size_t LARGEST_BLOCK =
    sizeof(Block) + MAX_OPS * (sizeof(Op) + sizeof(Span) + STORE_SHADOW * sizeof(Alias)) +
    MAX_NODES * (sizeof(Node) + sizeof(Base)) + 64;

static void forget_blocks(Blocks *all)
{
    if (all->used)
        __builtin_memset(all->slots, 0, sizeof all->slots);
    all->used = 0;
}

/* Returns the top of the arena, and moves it on by `bytes`. */
static void *claim(Blocks *all, size_t bytes)
{
    void *start = &all->arena[all->used / 8];
    all->used += (bytes + 7) / 8 * 8;
    return start;
}

static void add_to_spans(Block *b, u32 index)
{
    const Op *op = &b->ops[index];
    u8 kind = op->traits & LOAD ? READ : WRITE;
    bool single = kind == READ && op->bytes <= 4;
    for (Span *span = b->spans; op->address.node && span < b->spans + b->span_count; span++) {
        int from = (int)(op->address.offset - span->start.offset);
        if (span->start.node != op->address.node || span->kind != kind || from <= -op->bytes - LINE ||
            from >= span->bytes + LINE || span->bytes > MAX_BLOCK_BYTES)
            continue;
        int before = later(-from, 0);
        span->bytes = later(span->bytes, from + op->bytes) + before;
        span->start.offset -= before;
        span->count += op->cycles;
        bool pairs = single && span->can_pair && index == span->last_op + 1u &&
                     (op->address.offset ^ op[-1].address.offset) & 4;
        span->requests += !pairs;
        span->can_pair = single && !pairs;
        span->last_op = index;
        return;
    }
    b->spans[b->span_count++] = (Span){op->address, op->bytes, op->cycles, index, index, 1, single, kind, 0};
}

/* Spans are timed one after another, so each gets a part of the block's time by its number of accesses. */
static void share_time(Block *b)
{
    u32 total = 0, before = 0;
    for (const Span *span = b->spans; span < b->spans + b->span_count; span++)
        total += span->count;
    for (Span *span = b->spans; span < b->spans + b->span_count; before += span++->count) {
        int eighths = earlier(8 * span->count / total, (8 * (span->last_op - span->first_op) + 8) / b->op_count);
        int together = earlier(31 - __builtin_clz(span->count / span->requests), 2);
        span->flags = 8 * before / total | later(eighths - 1, 0) << LENGTH_SHIFT | together << TOGETHER_SHIFT;
    }
}

static bool must_align(const Block *b, const Op *op)
{
    return (op->traits & (WORD_ALIGNED | CONDITIONAL)) == WORD_ALIGNED && !b->nodes[op->address.node].guessed;
}

static void add_to_bases(Block *b, const Op *op)
{
    Base *base = b->bases;
    while (base < b->bases + b->base_count && base->node != op->address.node)
        base++;
    if (base == b->bases + b->base_count)
        b->bases[b->base_count++] = (Base){op->address.node, 0};
    base->must_align |= must_align(b, op) << op->address.offset % 4;
}

static void find_aliases(Block *b)
{
    for (u32 load = 0; load < b->op_count; load++)
        for (u32 store = later(load - STORE_SHADOW, 0); store < load && b->ops[load].traits & LOAD; store++)
            if (b->ops[store].traits & STORE && b->ops[store].address.node != b->ops[load].address.node)
                b->aliases[b->alias_count++] = (Alias){load, store};
}

/* Call after each instruction. `entry` is SP's value when the block begins. */
static void follow_sp(Block *b, const Inference *in, Value entry)
{
    Value sp = in->registers[SP];
    if (sp.node == entry.node)
        b->stack_drop = later(b->stack_drop, -(int)sp.offset);
    u32 origin = sp.node;
    while (in->nodes[origin].operation >= N_ADD)
        origin = in->nodes[origin].a.node;
    b->computes_sp = origin == entry.node && sp.node != entry.node;
}

static Block *decode_block(Blocks *all, const Core *core, u32 address, u32 bytes, u64 identity)
{
    Block *b = claim(all, sizeof *b);
    *b = (Block){.address = address, .bytes = bytes, .identity = identity, .shape = identity, .ops = claim(all, 0)};
    Decoder d = {.inference = &all->inference};
    begin_inference(d.inference, core);
    Value entry_sp = d.inference->registers[SP];
    for (u32 at = 0; at < bytes / 2;) {
        d.op = &b->ops[b->op_count++];
        *d.op = (Op){.position = 2 * at, .ready = EX3, .cycles = 1, .updated = PC};
        d.pc = address + 2 * at + 4;
        at += decode(&d, &all->code[at]);
        b->traits |= d.op->traits & CONDITIONAL ? 0 : d.op->traits;
        follow_sp(b, d.inference, entry_sp);
    }
    b->ends_inside_it = d.it;
    claim(all, b->op_count * sizeof(Op));
    b->nodes = claim(all, 0);
    b->node_count = keep_needed(d.inference, b->ops, b->op_count, b->nodes);
    claim(all, b->node_count * sizeof(Node));
    b->bases = claim(all, b->node_count * sizeof(Base));
    b->spans = claim(all, 0);
    for (u32 i = 0; i < b->op_count; i++) {
        b->divisions += !!(b->ops[i].traits & DIVIDE);
        if (b->ops[i].traits & STORE)
            b->last_store = &b->ops[i];
        if (b->ops[i].traits & LOAD && i < STORE_SHADOW)
            b->first_loads |= 1 << i;
        if (b->ops[i].bytes) {
            add_to_spans(b, i);
            add_to_bases(b, &b->ops[i]);
            b->shape = mix(b->shape, b->ops[i].address.offset);
        }
    }
    share_time(b);
    claim(all, b->span_count * sizeof(Span));
    b->aliases = claim(all, 0);
    find_aliases(b);
    claim(all, b->alias_count * sizeof(Alias));
    return b;
}

/* Code in RAM is read again after each ISB, which the architecture requires between writing and running it. */
static inline const Block *find_block(Blocks *all, const Core *core, u32 address, u32 bytes)
{
    Block **slot = &all->slots[address / 2 % BLOCK_SLOTS], *b = *slot;
    while (b && (b->address != address || b->bytes != bytes))
        b = b->next;
    if (b && (b->barriers == all->barriers || in_flash(core->chip, address)))
        return b;

    u64 identity = mix(address, bytes);
    core->read_memory(core->engine, address, all->code, bytes);
    for (u32 i = 0; i < bytes / 2; i++)
        identity = mix(identity, all->code[i]);
    if (!b || b->identity != identity) {
        if (all->used + LARGEST_BLOCK > ARENA_BYTES)
            forget_blocks(all);
        b = decode_block(all, core, address, bytes, identity);
        b->next = *slot;
        *slot = b;
    }
    b->barriers = all->barriers;
    return b;
}
