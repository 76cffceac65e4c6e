/* Portable Keccak kernels, and the reference for the assembly. Step names are those of FIPS 202 section 3.2. */
#include "keccak.h"

#include "config.h"

#if !MLKEM_ASM

#define ROUNDS 24

/* FIPS 202 algorithm 5, expanded as in algorithm 6. */
static const uint64_t round_constants[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
    0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
    0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

/* A macro, so that the distance is a constant at every optimisation level and no shift helper is linked. */
#define ROTATE(lane, bits) (((lane) << (bits)) | ((lane) >> ((64 - (bits)) % 64)))

#define PARITY(x) (in[x] ^ in[(x) + 5] ^ in[(x) + 10] ^ in[(x) + 15] ^ in[(x) + 20])

/* Theta and rho (offsets of table 2) for the lane that pi moves to (x, y). */
#define MOVED(x, y, bits) ROTATE(in[((x) + 3 * (y)) % 5 + 5 * (x)] ^ effect[((x) + 3 * (y)) % 5], bits)

#define PLANE(y, bits0, bits1, bits2, bits3, bits4)                                                   \
    chi(out + 5 * (y), MOVED(0, y, bits0), MOVED(1, y, bits1), MOVED(2, y, bits2), MOVED(3, y, bits3), \
        MOVED(4, y, bits4))

static inline __attribute__((always_inline)) void chi(uint64_t plane[5], uint64_t b0, uint64_t b1,
                                                      uint64_t b2, uint64_t b3, uint64_t b4)
{
    plane[0] = b0 ^ (~b1 & b2);
    plane[1] = b1 ^ (~b2 & b3);
    plane[2] = b2 ^ (~b3 & b4);
    plane[3] = b3 ^ (~b4 & b0);
    plane[4] = b4 ^ (~b0 & b1);
}

MLKEM_PLACEABLE void mlkem_keccak_permute(mlkem_keccak_lane state[MLKEM_KECCAK_LANES])
{
    /* Rounds alternate between two buffers; their number is even, so the last one writes `state`. */
    uint64_t scratch[MLKEM_KECCAK_LANES];
    uint64_t *in = state, *out = scratch;

    for (unsigned round = 0; round < ROUNDS; round++) {
        const uint64_t c0 = PARITY(0), c1 = PARITY(1), c2 = PARITY(2), c3 = PARITY(3), c4 = PARITY(4);
        const uint64_t effect[5] = {
            c4 ^ ROTATE(c1, 1), c0 ^ ROTATE(c2, 1), c1 ^ ROTATE(c3, 1), c2 ^ ROTATE(c4, 1), c3 ^ ROTATE(c0, 1),
        };
        PLANE(0, 0, 44, 43, 21, 14);
        PLANE(1, 28, 20, 3, 45, 61);
        PLANE(2, 1, 6, 25, 8, 18);
        PLANE(3, 27, 36, 10, 15, 56);
        PLANE(4, 62, 55, 39, 41, 2);
        out[0] ^= round_constants[round];

        uint64_t *const written = out;
        out = in;
        in = written;
    }
}

MLKEM_PLACEABLE void mlkem_keccak_clear(mlkem_keccak_lane state[MLKEM_KECCAK_LANES])
{
    /* Volatile, or this becomes a call to a memset that may work byte by byte. */
    volatile mlkem_keccak_lane *lanes = state;
    for (unsigned i = 0; i < MLKEM_KECCAK_LANES; i++) {
        lanes[i] = 0;
    }
}

static inline uint32_t load_word(const uint8_t *in)
{
    return in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
}

static inline void store_word(uint8_t *out, uint32_t word)
{
    out[0] = (uint8_t)word;
    out[1] = (uint8_t)(word >> 8);
    out[2] = (uint8_t)(word >> 16);
    out[3] = (uint8_t)(word >> 24);
}

MLKEM_PLACEABLE void mlkem_keccak_xor_lanes(mlkem_keccak_lane *lanes, const uint8_t *in, size_t count)
{
    for (size_t i = 0; i < count; i++, in += MLKEM_KECCAK_LANE_BYTES) {
        lanes[i] ^= load_word(in) | (uint64_t)load_word(in + 4) << 32;
    }
}

MLKEM_PLACEABLE void mlkem_keccak_extract_lanes(uint8_t *out, const mlkem_keccak_lane *lanes, size_t count)
{
    for (size_t i = 0; i < count; i++, out += MLKEM_KECCAK_LANE_BYTES) {
        const uint64_t lane = lanes[i];
        store_word(out, (uint32_t)lane);
        store_word(out + 4, (uint32_t)(lane >> 32));
    }
}

#endif
