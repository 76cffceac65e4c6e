/* The benchmark: a round to warm up, with the checks that alter its results, and then the timed rounds. */
#include "scheme.h"

/* The host compares it with the first implementation's. */
volatile uint32_t bench_digest;

void bench_record(const console *c, const void *bytes, size_t size) {
    bench_digest = console_crc(c, bench_digest, bytes, size);
}

typedef struct {
    operation op;
    size_t heap;
} tally;

static bool run_round(console *c, tally *tallies, bool (*call)(operation *, const void *)) {
    bench_before_round();
    for (tally *each = tallies; each < tallies + BENCH_OPERATIONS; each++) {
        bool succeeded = call(&each->op, NULL);
        if (bench_rng_failed()) {
            return measure_fail_rng(c);
        }
        if (!succeeded) {
            console_begin(c, "error answer", each->op.name);
            console_put_text(c, "returned an error on good input");
            console_end(c);
            return false;
        }
        size_t heap = bench_take_heap_peak();
        each->heap = heap > each->heap ? heap : each->heap;
        console_heartbeat();
    }
    bench_record(c, bench_pk, sizeof bench_pk);
    bench_record(c, bench_sk, sizeof bench_sk);
    return bench_check_round(c);
}

/* An operation's heap counts as its stack, since a product needs RAM for either. */
static bool report(console *c, tally *tallies) {
    size_t heap = 0;
    for (tally *each = tallies; each < tallies + BENCH_OPERATIONS; each++) {
        each->op.stack += each->heap;
        heap = each->heap > heap ? each->heap : heap;
        if (!measure_report(c, &each->op)) {
            return false;
        }
    }
    console_begin(c, "answers", NULL);
    console_put_word(c, "crc", bench_digest);
    console_put_number(c, "heap", heap);
    console_end(c);
    return true;
}

bool command_run(console *c) {
    uint32_t rounds, seed;
    if (!measure_get_arguments(c, &rounds, &seed)) {
        return false;
    }
    tally tallies[BENCH_OPERATIONS];
    for (size_t i = 0; i < BENCH_OPERATIONS; i++) {
        measure_init(&tallies[i].op, bench_operations[i].name, bench_operations[i].function);
        measure_allow_cold(c, &tallies[i].op);
        tallies[i].heap = 0;
    }
    bench_digest = 0;
    bench_start_stream(seed);
    console_phase(c, "warm-up");
    if (!run_round(c, tallies, measure_warm_up) || !bench_check_forgeries(c)) {
        return false;
    }
    bench_take_heap_peak();
    console_phase(c, "rounds");
    while (rounds--) {
        if (!run_round(c, tallies, measure_sample)) {
            return false;
        }
    }
    return report(c, tallies);
}
