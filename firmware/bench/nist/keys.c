/* Key generation, and the replies to `dse verify`, which a KEM and a signature have in common. */
#include "scheme.h"

int NIST_KEYPAIR(uint8_t *pk, uint8_t *sk);

_Alignas(8) uint8_t bench_pk[NIST_PK_BYTES], bench_sk[NIST_SK_BYTES];

bool bench_keygen(const void *chosen) {
    bench_choose(chosen);
    return NIST_KEYPAIR(bench_pk, bench_sk) == 0;
}

bool bench_call(console *c, measured_function *function, const uint8_t *chosen) {
    /* Through a pointer that the compiler cannot follow, so that it runs no inlined copy. */
    measured_function *volatile timed = function;
    return timed(chosen) || console_fail(c, "answer", "it returned an error on good input");
}

bool bench_reply_keys(console *c, size_t seed_bytes) {
    uint8_t random[2 * BENCH_SEED_BYTES];
    if (!console_get_bytes(c, "random", random, seed_bytes) || !bench_call(c, bench_keygen, random)) {
        return false;
    }
    console_begin(c, "result", NULL);
    console_put_bytes(c, "pk", bench_pk, sizeof bench_pk);
    console_put_bytes(c, "sk", bench_sk, sizeof bench_sk);
    console_end(c);
    return true;
}

bool bench_reply_valid(console *c, bool valid) {
    console_begin(c, "result", NULL);
    console_put_bytes(c, "valid", &(uint8_t){valid}, 1);
    console_end(c);
    return true;
}

bool bench_reply_skipped(console *c, const char *reason) {
    console_begin(c, "skipped", reason);
    console_end(c);
    return true;
}
