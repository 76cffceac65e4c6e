/* No signature scheme, but shaped like ML-DSA-44: its sizes, its key's layout, its rejections and its challenge. */
#include <string.h>

#include "api.h"
#include "mix.h"
#include "randombytes.h"

enum { SEED = 32, K = 32, TR = 64, S1 = 128, MASK = 256 };

int NAMED(keypair)(uint8_t *pk, uint8_t *sk) {
    uint8_t seed[SEED];
    randombytes(seed, sizeof seed);
    mix_out(mix_in(1, seed, sizeof seed), sk, TOY_REF_CRYPTO_SECRETKEYBYTES);
    memset(pk, 0, TOY_REF_CRYPTO_PUBLICKEYBYTES);
    memcpy(pk, sk + TR, SEED);
    return 0;
}

static uint32_t digest(const uint8_t *tr, const uint8_t *m, size_t size, const uint8_t *ctx, size_t ctx_size) {
    return mix_in(mix_in(mix_in(2, tr, SEED), ctx, ctx_size), m, size);
}

int NAMED(signature)(uint8_t *sig, size_t *sig_size, const uint8_t *m, size_t size, const uint8_t *ctx,
                     size_t ctx_size, const uint8_t *sk) {
    uint8_t random[SEED];
    randombytes(random, sizeof random);
    uint32_t mu = digest(sk + TR, m, size, ctx, ctx_size), mask = mix_in(mix_in(mu, sk + K, SEED), random, SEED);
    do {
        mask = mix_out(mask, sig + SEED, MASK);
        memset(sig + SEED + MASK, 0, TOY_REF_CRYPTO_BYTES - SEED - MASK);
        mix_out(mix_in(mu, sig + SEED, TOY_REF_CRYPTO_BYTES - SEED), sig, SEED);
        for (volatile unsigned steps = sig[0] % 16; steps; steps--) {
        }
#ifdef LEAK
        (void)((const volatile uint8_t *)sk)[sk[S1]];
#endif
    } while ((mask >> 16) % ATTEMPTS);
    *sig_size = TOY_REF_CRYPTO_BYTES;
    return 0;
}

int NAMED(verify)(const uint8_t *sig, size_t sig_size, const uint8_t *m, size_t size, const uint8_t *ctx,
                  size_t ctx_size, const uint8_t *pk) {
    uint8_t challenge[SEED];
    mix_out(mix_in(digest(pk, m, size, ctx, ctx_size), sig + SEED, sig_size - SEED), challenge, SEED);
#ifdef LAX
    return 0;
#else
    return memcmp(challenge, sig, SEED) ? -1 : 0;
#endif
}
