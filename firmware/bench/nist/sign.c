/* A signature scheme: its operations and their checks. */
#include <string.h>

#include "signed.h"

_Alignas(8) uint8_t bench_sig[sizeof bench_sig], bench_message[BENCH_MESSAGE_BYTES];
struct bench_signed bench_signed = {.message = bench_message, .message_size = sizeof bench_message};

#if NIST_FORM == NIST_WITH_CONTEXT
#define CONTEXT_PARAMETERS const uint8_t *context, size_t context_size,
#define CONTEXT bench_signed.context, bench_signed.context_size,
#else
#define CONTEXT_PARAMETERS
#define CONTEXT
#endif

int NIST_SIGN(uint8_t *sig, NIST_LENGTH *sig_size, const uint8_t *message, NIST_LENGTH size,
              CONTEXT_PARAMETERS const uint8_t *sk);

bool bench_sign(const void *chosen) {
    struct bench_signed *s = &bench_signed;
    bench_choose(chosen);
    return NIST_SIGN(bench_sig, &s->sig_size, s->message, s->message_size, CONTEXT bench_sk) == 0;
}

#if NIST_FORM == NIST_ATTACHED

int NIST_VERIFY(uint8_t *message, NIST_LENGTH *size, const uint8_t *sig, NIST_LENGTH sig_size, const uint8_t *pk);

/* The interface lets crypto_sign_open use as much of it as the signed message has. */
static uint8_t bench_opened[sizeof bench_sig];
static NIST_LENGTH opened_size;

bool bench_verify(const void *chosen) {
    bench_choose(chosen);
    return NIST_VERIFY(bench_opened, &opened_size, bench_sig, bench_signed.sig_size, bench_pk) == 0;
}

static bool vouches_for_message(void) {
    return opened_size == sizeof bench_message && memcmp(bench_opened, bench_message, sizeof bench_message) == 0;
}

#else

int NIST_VERIFY(const uint8_t *sig, NIST_LENGTH sig_size, const uint8_t *message, NIST_LENGTH size,
                CONTEXT_PARAMETERS const uint8_t *pk);

bool bench_verify(const void *chosen) {
    const struct bench_signed *s = &bench_signed;
    bench_choose(chosen);
    return NIST_VERIFY(bench_sig, s->sig_size, s->message, s->message_size, CONTEXT bench_pk) == 0;
}

static bool vouches_for_message(void) {
    return true;
}

#endif

const struct bench_operation bench_operations[] = {
    {"keygen", bench_keygen},
    {"sign", bench_sign},
    {"verify", bench_verify},
};

void bench_before_round(void) {
    bench_signed = (struct bench_signed){.message = bench_message, .message_size = sizeof bench_message};
    bench_draw(bench_message, sizeof bench_message);
}

bool bench_check_round(console *c) {
    if (!bench_signed.sig_size || bench_signed.sig_size > sizeof bench_sig) {
        return console_fail(c, "answer", "the signature is empty, or longer than CRYPTO_BYTES");
    }
    bench_record(c, bench_sig, (size_t)bench_signed.sig_size);
    return vouches_for_message() || console_fail(c, "answer", "verify opened another message");
}

static bool accepts_altered(uint8_t *byte) {
    measured_function *volatile verify = bench_verify;
    *byte ^= 1;
    bool accepted = verify(NULL);
    *byte ^= 1;
    console_heartbeat();
    return accepted;
}

bool bench_check_forgeries(console *c) {
    if (accepts_altered(bench_sig + (size_t)bench_signed.sig_size / 2)) {
        return console_fail(c, "answer", "verify accepted an altered signature");
    }
    /* Where a signed message holds the message is the scheme's own matter. */
    if (NIST_FORM != NIST_ATTACHED && accepts_altered(bench_message)) {
        return console_fail(c, "answer", "verify accepted an altered message");
    }
    return true;
}

int main(void) {
    static const console_command commands[] = {
        {"run", "iterations seed cold", command_run},
        {"selftest", "cycles", measure_selftest},
        {"keygen", "random", command_keygen},
        {"load", "pk sk sig message at size", command_load},
        {"sign", "size context random", command_sign},
        {"verify", "size context", command_verify},
    };
    console_serve(commands, sizeof commands / sizeof *commands);
}
