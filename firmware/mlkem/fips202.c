/* The sponge construction, FIPS 202 sections 4 to 6. */
#include "fips202.h"

#include "config.h"

#define LANE MLKEM_KECCAK_LANE_BYTES

/* Takes up to `wanted` lanes of the current block and returns their number. A used-up block is permuted
 * only here, when more is wanted, so that no permutation is wasted after the last squeeze. */
static inline __attribute__((always_inline)) size_t take_lanes(mlkem_sponge *sponge, size_t wanted,
                                                               mlkem_keccak_lane **lanes)
{
    if (sponge->used == sponge->rate) {
        mlkem_keccak_permute(sponge->state);
        sponge->used = 0;
    }
    const size_t room = sponge->rate - sponge->used;
    const size_t count = wanted < room ? wanted : room;
    *lanes = sponge->state + sponge->used;
    sponge->used += count;
    return count;
}

MLKEM_PLACEABLE void mlkem_sponge_start(mlkem_sponge *sponge, size_t rate_bytes)
{
    sponge->rate = rate_bytes / LANE;
    sponge->used = 0;
    mlkem_keccak_clear(sponge->state);
}

MLKEM_PLACEABLE void mlkem_sponge_absorb(mlkem_sponge *sponge, const uint8_t *in, size_t length)
{
    for (size_t left = length / LANE; left > 0;) {
        mlkem_keccak_lane *lanes;
        const size_t count = take_lanes(sponge, left, &lanes);
        mlkem_keccak_xor_lanes(lanes, in, count);
        in += count * LANE;
        left -= count;
    }
}

MLKEM_PLACEABLE void mlkem_sponge_finish(mlkem_sponge *sponge, const uint8_t *in, size_t length, uint8_t suffix)
{
    const size_t tail = length % LANE, whole = length - tail;
    if (whole > 0) {
        mlkem_sponge_absorb(sponge, in, whole);
    }

    _Alignas(uint32_t) uint8_t last[LANE] = {0};
    for (size_t i = 0; i < tail; i++) {
        /* Volatile keeps the compiler from calling memcpy for a byte or two. */
        last[i] = ((const volatile uint8_t *)in)[whole + i];
    }
    last[tail] = suffix;
    mlkem_keccak_lane *lane;
    take_lanes(sponge, 1, &lane);
    mlkem_keccak_xor_lanes(lane, last, 1);

    sponge->state[sponge->rate - 1] ^= (mlkem_keccak_lane)1 << 63; /* the last bit of pad10*1 */
    sponge->used = sponge->rate;
}

MLKEM_PLACEABLE void mlkem_sponge_squeeze(mlkem_sponge *sponge, uint8_t *out, size_t length)
{
    for (size_t left = length / LANE; left > 0;) {
        mlkem_keccak_lane *lanes;
        const size_t count = take_lanes(sponge, left, &lanes);
        mlkem_keccak_extract_lanes(out, lanes, count);
        out += count * LANE;
        left -= count;
    }
}

static inline void start_seeded(mlkem_sponge *sponge, size_t rate_bytes, const uint8_t *seed)
{
    mlkem_sponge_start(sponge, rate_bytes);
    sponge->used = MLKEM_SPONGE_SEED_BYTES / LANE; /* less than any rate */
    mlkem_keccak_xor_lanes(sponge->state, seed, MLKEM_SPONGE_SEED_BYTES / LANE);
}

MLKEM_PLACEABLE void mlkem_shake128_start(mlkem_sponge *sponge, const uint8_t seed[MLKEM_SPONGE_SEED_BYTES],
                                          const uint8_t *in, size_t length)
{
    start_seeded(sponge, MLKEM_SHAKE128_RATE, seed);
    mlkem_sponge_finish(sponge, in, length, MLKEM_SHAKE_SUFFIX);
}

MLKEM_PLACEABLE void mlkem_sha3_256(uint8_t out[32], const uint8_t *in, size_t length)
{
    mlkem_sponge sponge;
    mlkem_sponge_start(&sponge, MLKEM_SHA3_256_RATE);
    mlkem_sponge_finish(&sponge, in, length, MLKEM_SHA3_SUFFIX);
    mlkem_sponge_squeeze(&sponge, out, 32);
}

MLKEM_PLACEABLE void mlkem_sha3_512(uint8_t out[64], const uint8_t seed[MLKEM_SPONGE_SEED_BYTES], const uint8_t *in,
                                    size_t length)
{
    mlkem_sponge sponge;
    start_seeded(&sponge, MLKEM_SHA3_512_RATE, seed);
    mlkem_sponge_finish(&sponge, in, length, MLKEM_SHA3_SUFFIX);
    mlkem_sponge_squeeze(&sponge, out, 64);
}

MLKEM_PLACEABLE void mlkem_shake256(uint8_t *out, size_t out_length, const uint8_t seed[MLKEM_SPONGE_SEED_BYTES],
                                    const uint8_t *in, size_t length)
{
    mlkem_sponge sponge;
    start_seeded(&sponge, MLKEM_SHAKE256_RATE, seed);
    mlkem_sponge_finish(&sponge, in, length, MLKEM_SHAKE_SUFFIX);
    mlkem_sponge_squeeze(&sponge, out, out_length);
}
