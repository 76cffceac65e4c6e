/* A key encapsulation mechanism: its operations, their checks, and the commands of `dse verify`. */
#include <string.h>

#include "scheme.h"

int NIST_ENC(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int NIST_DEC(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);

_Alignas(8) uint8_t bench_ct[NIST_CT_BYTES], bench_ss_sent[NIST_BYTES], bench_ss_received[NIST_BYTES];

bool bench_encaps(const void *chosen) {
    bench_choose(chosen);
    return NIST_ENC(bench_ct, bench_ss_sent, bench_pk) == 0;
}

bool bench_decaps(const void *chosen) {
    bench_choose(chosen);
    return NIST_DEC(bench_ss_received, bench_ct, bench_sk) == 0;
}

const struct bench_operation bench_operations[] = {
    {"keygen", bench_keygen},
    {"encaps", bench_encaps},
    {"decaps", bench_decaps},
};

/* So that a decapsulation which writes nothing cannot pass. */
void bench_before_round(void) {
    memset(bench_ss_sent, 0, NIST_BYTES);
    memset(bench_ss_received, 0xFF, NIST_BYTES);
}

static bool secrets_agree(void) {
    return memcmp(bench_ss_sent, bench_ss_received, NIST_BYTES) == 0;
}

bool bench_check_round(console *c) {
    bench_record(c, bench_ct, sizeof bench_ct);
    bench_record(c, bench_ss_sent, NIST_BYTES);
    return secrets_agree() || console_fail(c, "answer", "encaps and decaps gave different secrets");
}

/* A scheme may return an error, or a secret that no one else has; the digest holds which. */
bool bench_check_forgeries(console *c) {
    measured_function *volatile decaps = bench_decaps;
    const size_t places[] = {0, NIST_CT_BYTES - 1};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        bench_ct[places[i]] ^= 1;
        bool returned_a_secret = decaps(NULL);
        bench_ct[places[i]] ^= 1;
        if (returned_a_secret && secrets_agree()) {
            return console_fail(c, "answer", "decaps gave the true secret for an altered ciphertext");
        }
        bench_record(c, bench_ss_received, returned_a_secret ? NIST_BYTES : 0);
        console_heartbeat();
    }
    return true;
}

static bool command_keygen(console *c) {
    return bench_reply_keys(c, 2 * BENCH_SEED_BYTES);
}

static bool command_encaps(console *c) {
    uint8_t random[BENCH_SEED_BYTES];
    if (!console_get_bytes(c, "pk", bench_pk, sizeof bench_pk) ||
        !console_get_bytes(c, "random", random, sizeof random) || !bench_call(c, bench_encaps, random)) {
        return false;
    }
    console_begin(c, "result", NULL);
    console_put_bytes(c, "ct", bench_ct, sizeof bench_ct);
    console_put_bytes(c, "ss", bench_ss_sent, NIST_BYTES);
    console_end(c);
    return true;
}

static bool command_decaps(console *c) {
    if (!console_get_bytes(c, "sk", bench_sk, sizeof bench_sk) ||
        !console_get_bytes(c, "ct", bench_ct, sizeof bench_ct) || !bench_call(c, bench_decaps, NULL)) {
        return false;
    }
    console_begin(c, "result", NULL);
    console_put_bytes(c, "ss", bench_ss_received, NIST_BYTES);
    console_end(c);
    return true;
}

#ifdef NIST_CHECK_PK
int NIST_CHECK_PK(const uint8_t *pk);
int NIST_CHECK_SK(const uint8_t *sk);

static bool command_check_pk(console *c) {
    return console_get_bytes(c, "pk", bench_pk, sizeof bench_pk) && bench_reply_valid(c, !NIST_CHECK_PK(bench_pk));
}

static bool command_check_sk(console *c) {
    return console_get_bytes(c, "sk", bench_sk, sizeof bench_sk) && bench_reply_valid(c, !NIST_CHECK_SK(bench_sk));
}
#else
static bool command_check_pk(console *c) {
    return bench_reply_skipped(c, "the interface has no check of a key");
}
#define command_check_sk command_check_pk
#endif

int main(void) {
    static const console_command commands[] = {
        {"run", "iterations seed cold", command_run},
        {"selftest", "cycles", measure_selftest},
        {"keygen", "random", command_keygen},
        {"encaps", "pk random", command_encaps},
        {"decaps", "sk ct", command_decaps},
        {"check_pk", "pk", command_check_pk},
        {"check_sk", "sk", command_check_sk},
    };
    console_serve(commands, sizeof commands / sizeof *commands);
}
