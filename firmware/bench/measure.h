/* Times calls, measures their stack and reports the statistics. It knows no workload. */
#ifndef MEASURE_H
#define MEASURE_H

#include "console.h"

enum { MEASURE_MAX_ITERATIONS = 1000 };

/* Returns false if it failed. */
typedef bool measured_function(const void *argument);

/* One operation's samples. At 4 KiB it belongs on the stack, where it does not count as `ram`. */
typedef struct {
    const char *name;
    measured_function *function;
    void (*before)(void); /* runs ahead of each call, untimed; may be NULL */
    uint32_t count, stack;
    uint32_t cycles[MEASURE_MAX_ITERATIONS];
} operation;

#ifdef MEASURE_RESERVED_BYTES
/* With this macro a call may have all the stack that there is, not 32 KiB. So many bytes above the variables are
 * kept from it, and start here. */
uint8_t *measure_reserved(void);
#endif

/* Reads `iterations` and `seed` from the request. */
bool measure_get_arguments(console *c, uint32_t *iterations, uint32_t *seed);

void measure_init(operation *op, const char *name, measured_function *function);

/* After measure_init: if the request has the key `cold`, each call starts with empty caches and predictor. */
void measure_allow_cold(const console *c, operation *op);

/* Each calls the function once and returns its result. A warm-up counts towards the stack but not the cycles. */
bool measure_warm_up(operation *op, const void *argument);
bool measure_sample(operation *op, const void *argument);

/* console_fail() for a call that got no random words. */
bool measure_fail_rng(console *c);

/* Sends `op <name> n= min= mean= median= max= deviation= stack=`, or fails the request if they are not sound. */
bool measure_report(console *c, operation *op);

/* The `selftest cycles=N` command, for bringing up a board. */
bool measure_selftest(console *c);

#endif
