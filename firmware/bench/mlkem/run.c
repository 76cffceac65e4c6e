/* The benchmark: known answers, the paper's sequence of keygen, encaps and decaps, then prepare and check. */
#include "board.h"
#include "commands.h"
#include "known_answers.h"
#include "operations.h"
#include "random.h"

enum { KEYGEN, ENCAPS, DECAPS, PREPARE, CHECK, OPERATIONS };

/* prepare and check work on one key and so hardly vary: they are timed once for this many rounds. */
enum { ROUNDS_PER_CACHE_SAMPLE = 4 };

static bool crc_is(console *c, uint32_t expected, const void *bytes, size_t size, const char *complaint) {
    return console_crc(c, 0, bytes, size) == expected || console_fail(c, "answer", complaint);
}

/* Also the warm-up. Decapsulation takes one path whatever the ciphertext, so a forged one warms it just as well, and
 * every timed round checks a true one. */
static bool run_known_answers(console *c, operation *ops) {
    _Alignas(4) uint8_t random[MLKEM_KEYGEN_RANDOM_BYTES + MLKEM_ENCAPS_RANDOM_BYTES];
    for (size_t i = 0; i < sizeof random; i++) {
        random[i] = (uint8_t)(KNOWN_FIRST_BYTE + i);
    }
    if (!measure_warm_up(&ops[KEYGEN], random) || !measure_warm_up(&ops[ENCAPS], random + MLKEM_KEYGEN_RANDOM_BYTES)) {
        return measure_fail_rng(c);
    }
    bench_ct[MLKEM_CT_BYTES - 1] ^= 1;
    measure_warm_up(&ops[DECAPS], NULL);
    bench_ct[MLKEM_CT_BYTES - 1] ^= 1;

    return crc_is(c, KNOWN_PK, bench_pk, sizeof bench_pk, "keygen gave a wrong public key") &&
           crc_is(c, KNOWN_SK, bench_sk, sizeof bench_sk, "keygen gave a wrong secret key") &&
           crc_is(c, KNOWN_CT, bench_ct, sizeof bench_ct, "encaps gave a wrong ciphertext") &&
           crc_is(c, KNOWN_SS, bench_ss_sent, MLKEM_SS_BYTES, "encaps gave a wrong secret") &&
           crc_is(c, KNOWN_REJECTION, bench_ss_received, MLKEM_SS_BYTES, "decaps mishandled a forged ciphertext");
}

static bool secrets_agree(void) {
    uint8_t difference = 0;
    for (size_t i = 0; i < MLKEM_SS_BYTES; i++) {
        difference |= bench_ss_sent[i] ^ bench_ss_received[i];
    }
    return !difference;
}

static bool run_rounds(console *c, operation *ops, uint32_t rounds) {
    uint32_t digest = 0;
    while (rounds--) {
        if (!measure_sample(&ops[KEYGEN], NULL) || !measure_sample(&ops[ENCAPS], NULL)) {
            return measure_fail_rng(c);
        }
        measure_sample(&ops[DECAPS], NULL);
        if (!secrets_agree()) {
            return console_fail(c, "answer", "encaps and decaps gave different secrets");
        }
        digest = console_crc(c, digest, bench_ss_sent, MLKEM_SS_BYTES);
        console_heartbeat();
    }
    console_begin(c, "secrets", NULL);
    console_put_word(c, "crc", digest);
    console_end(c);
    return true;
}

static bool run_prepare(console *c, operation *prepare, uint32_t samples) {
#if MLKEM_HAS_CACHE
    uint32_t captured = console_crc(c, 0, &bench_cache, sizeof bench_cache);
    memset(&bench_cache, 0, sizeof bench_cache);
#endif
    measure_warm_up(prepare, NULL);
    while (samples--) {
        measure_sample(prepare, NULL);
        console_heartbeat();
    }
#if MLKEM_HAS_CACHE
    return crc_is(c, captured, &bench_cache, sizeof bench_cache, "prepare and keygen gave different caches");
#else
    (void)c;
    return true;
#endif
}

static bool run_check(console *c, operation *check, uint32_t samples) {
    bool accepted = measure_warm_up(check, NULL);
    while (samples--) {
        accepted &= measure_sample(check, NULL);
        console_heartbeat();
    }
    if (!accepted) {
        return console_fail(c, "answer", "check rejected a good key or cache");
    }
    /* A check that accepts everything would be the fastest of all. */
#if MLKEM_HAS_CACHE
    *(uint8_t *)&bench_cache ^= 1;
#else
    bench_pk[0] = bench_pk[1] = 0xFF;
#endif
    return !measure_warm_up(check, NULL) || console_fail(c, "answer", "check accepted an altered key or cache");
}

bool command_run(console *c) {
    uint32_t rounds, seed;
    if (!measure_get_arguments(c, &rounds, &seed)) {
        return false;
    }
    operation ops[OPERATIONS];
    measure_init(&ops[KEYGEN], "keygen", bench_keygen);
    measure_init(&ops[ENCAPS], "encaps", bench_encaps);
    measure_init(&ops[DECAPS], "decaps", bench_decaps);
    measure_init(&ops[PREPARE], "prepare", bench_prepare);
    measure_init(&ops[CHECK], "check", bench_check);

    console_phase(c, "known-answers");
    random_start(seed);
    if (!run_known_answers(c, ops)) {
        return false;
    }
    console_phase(c, "rounds");
    random_start(seed);
    if (!run_rounds(c, ops, rounds)) {
        return false;
    }
    console_phase(c, "caches");
    uint32_t samples = (rounds + ROUNDS_PER_CACHE_SAMPLE - 1) / ROUNDS_PER_CACHE_SAMPLE;
    if (!run_prepare(c, &ops[PREPARE], samples) || !run_check(c, &ops[CHECK], samples)) {
        return false;
    }
    for (size_t i = 0; i < OPERATIONS; i++) {
        if (!measure_report(c, &ops[i])) {
            return false;
        }
    }
    return true;
}
