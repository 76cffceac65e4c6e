/* Rejection and noise sampling in portable C. */
#include "bits.h"
#include "kernels.h"

#if !MLKEM_ASM

/* The branches depend on the matrix's seed, which is public. */
MLKEM_PLACEABLE size_t mlkem_matacc_reject(mlkem_poly *entry, size_t count, const uint8_t block[MLKEM_REJECT_BYTES])
{
    for (size_t i = 0; i < MLKEM_REJECT_BYTES && count < MLKEM_N; i += 3) {
        uint32_t both = mlkem_load_24(&block[i]), first = both & 0xfff, second = both >> 12;
        if (first < MLKEM_Q)
            entry->coeffs[count++] = (int16_t)first;
        if (second < MLKEM_Q && count < MLKEM_N)
            entry->coeffs[count++] = (int16_t)second;
    }
    return count;
}

/* The number of ones in the next eta bits, less the number in the eta bits after them. */
static inline int32_t read_noise(mlkem_bit_reader *reader, unsigned eta)
{
    uint32_t bits = mlkem_read_bits(reader, 2 * eta), lowest = 1u | 1u << eta, ones = 0;
    for (unsigned i = 0; i < eta; i++)
        ones += bits >> i & lowest;
    return (int32_t)(ones & 3) - (int32_t)(ones >> eta);
}

MLKEM_PLACEABLE void mlkem_noise_eta1(mlkem_poly *poly, const uint8_t bytes[64 * MLKEM_ETA1])
{
    mlkem_bit_reader reader = {bytes, 0, 0};
    for (size_t i = 0; i < MLKEM_N; i++)
        poly->coeffs[i] = (int16_t)read_noise(&reader, MLKEM_ETA1);
}

MLKEM_PLACEABLE void mlkem_noise_eta2_add(mlkem_poly *poly, const uint8_t bytes[64 * 2])
{
    mlkem_bit_reader reader = {bytes, 0, 0};
    for (size_t i = 0; i < MLKEM_N; i++)
        poly->coeffs[i] = (int16_t)(poly->coeffs[i] + read_noise(&reader, 2));
}

#endif
