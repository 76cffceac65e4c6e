/* SHA-3 and SHAKE (FIPS 202), shaped for ML-KEM.
 *
 * Data moves in whole lanes of 8 bytes, which spares all buffering: only the last piece of a message may
 * have any length. Pointers may have any alignment, though multiples of 4 are faster.
 *
 * Copies of the state stay behind on the stack. After hashing a secret, call mlkem_wipe_callees, as kem.c does
 * once at the end of each operation. */
#ifndef MLKEM_FIPS202_H
#define MLKEM_FIPS202_H

#include "keccak.h"

/* Bytes per permutation. */
#define MLKEM_SHAKE128_RATE 168
#define MLKEM_SHAKE256_RATE 136
#define MLKEM_SHA3_256_RATE 136
#define MLKEM_SHA3_512_RATE 72

/* The domain bits of section 6, followed by the first bit of the padding. */
#define MLKEM_SHA3_SUFFIX 0x06
#define MLKEM_SHAKE_SUFFIX 0x1f

#define MLKEM_SPONGE_SEED_BYTES 32

typedef struct {
    mlkem_keccak_lane state[MLKEM_KECCAK_LANES];
    size_t rate; /* in lanes */
    size_t used; /* lanes of the current block that were absorbed or squeezed */
} mlkem_sponge;

/* The order of calls is start, any number of absorb, finish, and any number of squeeze. The lengths
 * given to absorb and squeeze must be multiples of 8. */
void mlkem_sponge_start(mlkem_sponge *sponge, size_t rate_bytes);
void mlkem_sponge_absorb(mlkem_sponge *sponge, const uint8_t *in, size_t length);
void mlkem_sponge_finish(mlkem_sponge *sponge, const uint8_t *in, size_t length, uint8_t suffix);
void mlkem_sponge_squeeze(mlkem_sponge *sponge, uint8_t *out, size_t length);

/* Leaves SHAKE128(seed || in) ready to squeeze: XOF of FIPS 203. */
void mlkem_shake128_start(mlkem_sponge *sponge, const uint8_t seed[MLKEM_SPONGE_SEED_BYTES], const uint8_t *in,
                          size_t length);

/* In the functions below, `out` may overlap the inputs. */

/* SHA3-256(in): H of FIPS 203. */
void mlkem_sha3_256(uint8_t out[32], const uint8_t *in, size_t length);

/* SHA3-512(seed || in): G of FIPS 203. */
void mlkem_sha3_512(uint8_t out[64], const uint8_t seed[MLKEM_SPONGE_SEED_BYTES], const uint8_t *in,
                    size_t length);

/* SHAKE256(seed || in): PRF and J of FIPS 203. out_length must be a multiple of 8. */
void mlkem_shake256(uint8_t *out, size_t out_length, const uint8_t seed[MLKEM_SPONGE_SEED_BYTES],
                    const uint8_t *in, size_t length);

#endif
