/* ../mlkem behind NIST's interface, with no cache. The caller provides randombytes(). */
#ifndef MLKEM_NIST_API_H
#define MLKEM_NIST_API_H

#include "mlkem.h"

#define CRYPTO_PUBLICKEYBYTES MLKEM_PK_BYTES
#define CRYPTO_SECRETKEYBYTES MLKEM_SK_BYTES
#define CRYPTO_CIPHERTEXTBYTES MLKEM_CT_BYTES
#define CRYPTO_BYTES MLKEM_SS_BYTES

/* Each returns 0 if it succeeded. The keys are not checked unless the last two are called. */
int crypto_kem_keypair(uint8_t *pk, uint8_t *sk);
int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
int crypto_kem_check_pk(const uint8_t *pk);
int crypto_kem_check_sk(const uint8_t *sk);

#endif
