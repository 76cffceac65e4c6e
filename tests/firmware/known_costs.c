/* A workload whose stack and statistics are known in advance. */
#include "board.h"
#include "measure.h"

/* Writes the word that lies `depth` bytes below its caller's stack pointer. */
__attribute__((naked)) static bool touch_stack(__attribute__((unused)) const void *depth) {
    __asm__("mov r1, sp\n\tsubs r1, r1, r0\n\tstr r0, [r1]\n\tmovs r0, #1\n\tbx lr");
}

/* Goes `growth` bytes deeper in each call than in the one before. */
static bool dig(console *c) {
    uint32_t depth, growth;
    if (!console_get_number(c, "depth", &depth) || !console_get_number(c, "growth", &growth)) {
        return false;
    }
    operation op;
    measure_init(&op, "dig", touch_stack);
    measure_warm_up(&op, (const void *)depth);
    measure_sample(&op, (const void *)(depth + growth));
    measure_sample(&op, (const void *)depth);
    return measure_report(c, &op);
}

static bool summarise(console *c) {
    operation op;
    measure_init(&op, "given", NULL);
    return console_get_number(c, "count", &op.count) &&
           console_get_bytes(c, "cycles", (uint8_t *)op.cycles, 4 * op.count) && measure_report(c, &op);
}

static bool arguments(console *c) {
    uint32_t iterations, seed;
    return measure_get_arguments(c, &iterations, &seed);
}

/* Copies, or fills, part of 64 bytes that count up from 0, and sends them all. */
static bool move(console *c) {
    uint32_t to, from, size;
    if (!console_get_number(c, "to", &to) || !console_get_number(c, "from", &from) ||
        !console_get_number(c, "size", &size)) {
        return false;
    }
    uint8_t source[64], copied[64] = {0}, filled[64] = {0};
    for (size_t i = 0; i < sizeof source; i++) {
        source[i] = (uint8_t)i;
    }
    bool returned = memcpy(copied + to, source + from, size) == copied + to &&
                    memset(filled + to, 0x1A5, size) == filled + to;
    console_begin(c, "moved", NULL);
    console_put_bytes(c, "copied", copied, sizeof copied);
    console_put_bytes(c, "filled", filled, sizeof filled);
    console_end(c);
    return returned || console_fail(c, "answer", "wrong pointer returned");
}

int main(void) {
    static const console_command commands[] = {
        {"dig", "depth growth", dig},          {"summarise", "count cycles", summarise},
        {"run", "iterations seed", arguments}, {"selftest", "cycles", measure_selftest},
        {"move", "to from size", move},
    };
    console_serve(commands, sizeof commands / sizeof *commands);
}
