/* Single operations on inputs that the host chose, for `dse verify`. They are too long for one request, so `load`
 * brings them first: the keys and the signature whole, and the context followed by the message in pieces. */
#include "signed.h"

/* ACVP's longest context and message. They lie at the far end of the stack, and so add nothing to `ram`. */
enum { TEXT_BYTES = 255 + 8192 };
#define TEXT (measure_reserved() + MEASURE_RESERVED_BYTES)

bool command_keygen(console *c) {
    return bench_reply_keys(c, BENCH_SEED_BYTES);
}

bool command_load(console *c) {
    if (console_has(c, "pk")) {
        return console_get_bytes(c, "pk", bench_pk, sizeof bench_pk);
    }
    if (console_has(c, "sk")) {
        return console_get_bytes(c, "sk", bench_sk, sizeof bench_sk);
    }
    if (console_has(c, "sig")) {
        return console_get_bytes(c, "sig", bench_sig, NIST_BYTES);
    }
    uint32_t at, size;
    if (!console_get_number(c, "at", &at) || !console_get_number(c, "size", &size)) {
        return false;
    }
    if (at > TEXT_BYTES || size > TEXT_BYTES - at) {
        return console_fail(c, "request", "the message is too long");
    }
    return console_get_bytes(c, "message", TEXT + at, size);
}

static bool take_text(console *c) {
    uint32_t size, context_size;
    if (!console_get_number(c, "size", &size) || !console_get_number(c, "context", &context_size)) {
        return false;
    }
    if (context_size > TEXT_BYTES || size > TEXT_BYTES - context_size) {
        return console_fail(c, "request", "the message is too long");
    }
    bench_signed = (struct bench_signed){TEXT + context_size, TEXT, size, context_size, NIST_BYTES};
    return true;
}

/* Why the interface cannot take the vector, or NULL. */
static const char *obstacle(void) {
    if (NIST_FORM == NIST_ATTACHED) {
        return "the interface has no detached signatures";
    }
    return bench_signed.context_size && NIST_FORM != NIST_WITH_CONTEXT ? "the interface takes no context" : NULL;
}

bool command_sign(console *c) {
    uint8_t random[BENCH_SEED_BYTES], is_hedged = 0;
    if (!take_text(c) || !console_get_bytes(c, "random", random, sizeof random)) {
        return false;
    }
    if (obstacle()) {
        return bench_reply_skipped(c, obstacle());
    }
    if (!bench_call(c, bench_sign, random)) {
        return false;
    }
    for (size_t i = 0; i < sizeof random; i++) {
        is_hedged |= random[i];
    }
    if (is_hedged && !bench_has_drawn(random)) {
        return bench_reply_skipped(c, "the implementation signs only deterministically");
    }
    size_t size = bench_signed.sig_size < NIST_BYTES ? (size_t)bench_signed.sig_size : NIST_BYTES;
    console_begin(c, "result", NULL);
    console_put_bytes(c, "sig", bench_sig, size);
    console_end(c);
    return true;
}

bool command_verify(console *c) {
    measured_function *volatile verify = bench_verify;
    return take_text(c) && (obstacle() ? bench_reply_skipped(c, obstacle()) : bench_reply_valid(c, verify(NULL)));
}
