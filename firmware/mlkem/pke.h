/* K-PKE, the encryption scheme inside ML-KEM (FIPS 203 section 5). The caller wipes the workspace. */
#ifndef MLKEM_PKE_H
#define MLKEM_PKE_H

#include "cache.h"

/* Algorithm 13. `secret` is the packed vector s. */
void mlkem_pke_keygen(mlkem_workspace *work, uint8_t pk[MLKEM_PK_BYTES], uint8_t secret[MLKEM_SK_PK_OFFSET],
                      mlkem_cache *cache, const uint8_t d[32]);

/* Algorithm 14. Writes the ciphertext to `out`; or, if that is NULL, compares it with `expected` piece by
 * piece, and returns zero if and only if they are equal. */
uint32_t mlkem_pke_encrypt(mlkem_workspace *work, uint8_t *out, const uint8_t *expected,
                           const uint8_t pk[MLKEM_PK_BYTES], const mlkem_cache *cache, const uint8_t message[32],
                           const uint8_t coins[32]);

/* Algorithm 15. */
void mlkem_pke_decrypt(mlkem_workspace *work, uint8_t message[32], const uint8_t ct[MLKEM_CT_BYTES],
                       const uint8_t secret[MLKEM_SK_PK_OFFSET]);

#endif
