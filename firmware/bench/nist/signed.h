/* What a signature is made of and over, for sign.c and sign_vectors.c. */
#ifndef SIGNED_H
#define SIGNED_H

#include "scheme.h"

/* The values of NIST_FORM: how an implementation signs. */
#define NIST_ATTACHED 1     /* crypto_sign and crypto_sign_open */
#define NIST_DETACHED 2     /* crypto_sign_signature and crypto_sign_verify */
#define NIST_WITH_CONTEXT 3 /* those two, with FIPS 204's context string */

/* As in pqm4's benchmarks. */
enum { BENCH_MESSAGE_BYTES = 59 };

extern uint8_t bench_sig[NIST_BYTES + (NIST_FORM == NIST_ATTACHED ? BENCH_MESSAGE_BYTES : 0)];

extern struct bench_signed {
    const uint8_t *message, *context;
    size_t message_size, context_size;
    NIST_LENGTH sig_size;
} bench_signed;

/* bench_verify fails if it rejects. */
measured_function bench_sign, bench_verify;

bool command_keygen(console *c);
bool command_load(console *c);
bool command_sign(console *c);
bool command_verify(console *c);

#endif
