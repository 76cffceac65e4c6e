/* The benchmark of any implementation of NIST's interface. A space gives its names and sizes as NIST_ macros, and
 * compiles either kem.c or sign.c, which fill in what this file declares first. */
#ifndef SCHEME_H
#define SCHEME_H

#include "measure.h"

enum { BENCH_OPERATIONS = 3 };

/* In the order of a round. Each takes NULL, or the bytes that its randombytes() is to give. */
extern const struct bench_operation {
    const char *name;
    measured_function *function;
} bench_operations[BENCH_OPERATIONS];

/* Untimed, around each round. The checks return true, or what console_fail() returned. */
void bench_before_round(void);
bool bench_check_round(console *c);
/* After a round: that what was altered is not accepted. */
bool bench_check_forgeries(console *c);

/* rounds.c */
bool command_run(console *c);
/* Adds to bench_digest, which all implementations of a scheme must agree on. */
void bench_record(const console *c, const void *bytes, size_t size);

/* stream.c */
void bench_start_stream(uint32_t seed);
void bench_draw(uint8_t *out, size_t size);
/* randombytes() gives these next; NULL returns to the stream. */
void bench_choose(const uint8_t *bytes);
/* Whether randombytes() has been called since. */
bool bench_has_drawn(const uint8_t *chosen);
bool bench_rng_failed(void);

/* libc.c: the most bytes that were allocated since the last call. */
size_t bench_take_heap_peak(void);

/* keys.c */
extern uint8_t bench_pk[NIST_PK_BYTES], bench_sk[NIST_SK_BYTES];
measured_function bench_keygen;
enum { BENCH_SEED_BYTES = 32 };
/* Runs the timed copy of an operation, and fails the request if that fails. */
bool bench_call(console *c, measured_function *function, const uint8_t *chosen);
bool bench_reply_keys(console *c, size_t seed_bytes);
bool bench_reply_valid(console *c, bool valid);
bool bench_reply_skipped(console *c, const char *reason);

#endif
