/* ML-KEM's operations as the harness calls them, and the buffers that they work on. */
#ifndef OPERATIONS_H
#define OPERATIONS_H

#include "measure.h"
#include "mlkem.h"

extern uint8_t bench_pk[MLKEM_PK_BYTES], bench_sk[MLKEM_SK_BYTES], bench_ct[MLKEM_CT_BYTES];
extern uint8_t bench_ss_sent[MLKEM_SS_BYTES], bench_ss_received[MLKEM_SS_BYTES];

#if MLKEM_HAS_CACHE
extern mlkem_cache bench_cache;
#define BENCH_CACHE (&bench_cache)
#else
#define BENCH_CACHE NULL
#endif

/* These two draw their random bytes inside the call, as the paper's do, and fail only if the RNG does. If the
 * argument is not NULL its bytes then replace the drawn ones, so that known answers check the very code that is timed. */
measured_function bench_keygen, bench_encaps;

/* These ignore their argument. bench_check fails if it rejects bench_pk or the cache. */
measured_function bench_decaps, bench_prepare, bench_check;

#endif
