#include "pke.h"

#include "bytes.h"
#include "fips202.h"

#define U_BYTES MLKEM_ENCODED_BYTES(MLKEM_DU)
#define V_BYTES MLKEM_ENCODED_BYTES(MLKEM_DV)
#define V_OFFSET (MLKEM_K * U_BYTES)

/* PRF_eta(seed, nonce). Callers lend it memory that is wiped or overwritten anyway. */
static const uint8_t *prf(void *out, size_t eta, const uint8_t seed[32], size_t nonce)
{
    const uint8_t byte = (uint8_t)nonce;
    mlkem_shake256(out, 64 * eta, seed, &byte, 1);
    return out;
}

static void sample_vector(mlkem_workspace *work, const uint8_t seed[32])
{
    for (size_t j = 0; j < MLKEM_K; j++) {
        mlkem_noise_eta1(&work->vector[j], prf(&work->row[MLKEM_SPARE], MLKEM_ETA1, seed, j));
        mlkem_vector_transform(work, j);
    }
}

void mlkem_pke_keygen(mlkem_workspace *work, uint8_t pk[MLKEM_PK_BYTES], uint8_t secret[MLKEM_SK_PK_OFFSET],
                      mlkem_cache *cache, const uint8_t d[32])
{
    mlkem_poly *sum = &work->row[MLKEM_SUM], *error = &work->row[MLKEM_SPARE];
    const uint8_t k = MLKEM_K;
    _Alignas(8) uint8_t seeds[64];
    const uint8_t *rho = seeds, *sigma = seeds + 32;
    mlkem_sha3_512(seeds, d, &k, 1);
    mlkem_copy(pk + MLKEM_PK_RHO_OFFSET, rho, 32);

    sample_vector(work, sigma);
    for (size_t i = 0; i < MLKEM_K; i++) {
        mlkem_cache_fill_a(cache, work, rho, i);
        /* No polynomial is free here, but the secret key is: s overwrites these bytes below. */
        mlkem_noise_eta1(error, prf(secret, MLKEM_ETA1, sigma, MLKEM_K + i));
        mlkem_ntt_forward(error);
        mlkem_reduce_add(sum, error);
        mlkem_pack(pk + i * MLKEM_PACKED_BYTES, sum);
    }
    for (size_t j = 0; j < MLKEM_K; j++) {
        mlkem_reduce(&work->vector[j]);
        mlkem_pack(secret + j * MLKEM_PACKED_BYTES, &work->vector[j]);
    }
    mlkem_wipe(seeds, sizeof seeds);
}

/* Takes the sum out of the NTT domain and adds the error with this nonce. */
static void add_error(mlkem_workspace *work, const uint8_t coins[32], size_t nonce)
{
    mlkem_ntt_inverse(&work->row[MLKEM_SUM]);
    mlkem_noise_eta2_add(&work->row[MLKEM_SUM], prf(&work->row[MLKEM_SPARE], 2, coins, nonce));
}

uint32_t mlkem_pke_encrypt(mlkem_workspace *work, uint8_t *out, const uint8_t *expected,
                           const uint8_t pk[MLKEM_PK_BYTES], const mlkem_cache *cache, const uint8_t message[32],
                           const uint8_t coins[32])
{
    mlkem_poly *sum = &work->row[MLKEM_SUM];
    uint8_t *piece = (uint8_t *)&work->row[MLKEM_SPARE];
    uint32_t difference = 0;

    sample_vector(work, coins);
    for (size_t i = 0; i < MLKEM_K; i++) {
        mlkem_cache_times_a(work, cache, pk, i);
        add_error(work, coins, MLKEM_K + i);
        mlkem_compress_u(out ? out + i * U_BYTES : piece, sum);
        if (!out)
            difference |= mlkem_difference(piece, expected + i * U_BYTES, U_BYTES);
    }
    mlkem_cache_times_t(work, cache, pk);
    add_error(work, coins, 2 * MLKEM_K);
    mlkem_decompress_message_add(sum, message);
    mlkem_compress_v(out ? out + V_OFFSET : piece, sum);
    if (!out)
        difference |= mlkem_difference(piece, expected + V_OFFSET, V_BYTES);
    return difference;
}

void mlkem_pke_decrypt(mlkem_workspace *work, uint8_t message[32], const uint8_t ct[MLKEM_CT_BYTES],
                       const uint8_t secret[MLKEM_SK_PK_OFFSET])
{
    mlkem_poly *sum = &work->row[MLKEM_SUM];
    for (size_t j = 0; j < MLKEM_K; j++) {
        mlkem_decompress_u(&work->vector[j], ct + j * U_BYTES);
        mlkem_vector_transform(work, j);
    }
    mlkem_dot_packed(work, secret);
    mlkem_ntt_inverse(sum);
    /* This is -w, which compresses to the same bits: a coefficient gives 1 from 833 to q - 833. */
    mlkem_decompress_v_sub(sum, ct + V_OFFSET);
    mlkem_compress_message(message, sum);
}
