/* The store queue. Memory has two banks, for even and odd words, and a store is written when no load needs its bank.
 * The rules for who goes first are fitted (docs/internals/timing.md). */
#include "model.h"

enum {
    STORE_QUEUE = 6,    /* jnk0le: five slow stores in a row fill it; one more is on its way there */
    STORE_DUE = 5,      /* cycles from a store's issue until it can be written */
    STORE_PATIENCE = 3, /* further cycles for which a store gives way to loads */
    BOTH_BANKS = 3,
};

typedef struct {
    int8_t due; /* counts from the present cycle */
    u8 banks;   /* a bit for each */
    u8 work;    /* cycles that writing it still takes */
} Store;

typedef struct {
    Store entries[STORE_QUEUE]; /* oldest first; unused ones are zero, so that equal queues compare equal */
    u8 count;
    u8 loading; /* the banks that loads take in the present cycle */
} StoreQueue;

static void write_oldest(StoreQueue *q)
{
    q->entries[0].due++;
    if (--q->entries[0].work)
        return;
    q->count--;
    for (int i = 0; i < STORE_QUEUE; i++)
        q->entries[i] = i < q->count ? q->entries[i + 1] : (Store){0};
}

static void drain(StoreQueue *q, int cycles)
{
    for (; cycles > 0; cycles--) {
        if (q->count && q->entries[0].due <= 0 && !(q->entries[0].banks & q->loading))
            write_oldest(q);
        for (int i = 0; i < q->count; i++)
            q->entries[i].due -= q->entries[i].due > -STORE_PATIENCE;
        q->loading = 0;
    }
}

/* A store that is due goes before a load if two more are behind it, or if it has waited long enough. */
static bool store_goes_first(const StoreQueue *q, u32 banks)
{
    return q->entries[0].banks & banks && q->entries[0].due <= (q->count > 2 ? 0 : -STORE_PATIENCE);
}

/* These two return how long the instruction waits, and leave the queue in the last of its `cycles`. */
static int pass_load(StoreQueue *q, u32 banks, int cycles)
{
    int waited = 0;
    for (; store_goes_first(q, banks); waited++)
        drain(q, 1);
    for (int cycle = 0; cycle < cycles; cycle++) {
        drain(q, cycle > 0);
        q->loading |= banks;
    }
    return waited;
}

static int queue_store(StoreQueue *q, u32 banks, int cycles, int work)
{
    int waited = 0;
    for (; q->count == STORE_QUEUE; waited++)
        drain(q, 1);
    q->entries[q->count++] = (Store){STORE_DUE, banks, work};
    drain(q, cycles - 1);
    return waited;
}
