#include "api.h"

#include "bytes.h"
#include "randombytes.h"

#if MLKEM_HAS_CACHE
#error "NIST's interface has no place for a cache"
#endif

int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    _Alignas(8) uint8_t random[MLKEM_KEYGEN_RANDOM_BYTES];
    int status = randombytes(random, sizeof random);
    if (status == 0) {
        mlkem_keygen(pk, sk, NULL, random);
    }
    mlkem_wipe(random, sizeof random);
    return status;
}

int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    _Alignas(8) uint8_t random[MLKEM_ENCAPS_RANDOM_BYTES];
    int status = randombytes(random, sizeof random);
    if (status == 0) {
        status = mlkem_encaps(ct, ss, pk, NULL, random);
    }
    mlkem_wipe(random, sizeof random);
    return status;
}

int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return mlkem_decaps(ss, ct, sk, NULL);
}

int crypto_kem_check_pk(const uint8_t *pk) {
    return mlkem_check_pk(pk);
}

int crypto_kem_check_sk(const uint8_t *sk) {
    return mlkem_check_sk(sk);
}
