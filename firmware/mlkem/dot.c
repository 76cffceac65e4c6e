/* Products and sums in the NTT domain, in portable C. */
#include "field.h"

#if !MLKEM_ASM

/* The modulus of the pair that starts at coefficient i is X^2 - root; neighbouring roots differ in sign. */
static inline uint32_t pair_root(size_t i)
{
    uint32_t root = mlkem_roots[64 + i / 4];
    return i & 2 ? 0u - root : root;
}

MLKEM_PLACEABLE void mlkem_dot_twist(mlkem_poly *twisted, const mlkem_poly *b)
{
    for (size_t i = 0; i < MLKEM_N; i += 2) {
        twisted->coeffs[i] = b->coeffs[i];
        twisted->coeffs[i + 1] = (int16_t)mlkem_multiply(b->coeffs[i + 1], pair_root(i));
    }
}

MLKEM_PLACEABLE void mlkem_dot_row(mlkem_poly *sum, const mlkem_poly a[MLKEM_K], const mlkem_poly b[2 * MLKEM_K])
{
    for (size_t i = 0; i < MLKEM_N; i += 2) {
        int32_t even = 0, odd = 0;
        for (size_t j = 0; j < MLKEM_K; j++) {
            const int16_t *x = &a[j].coeffs[i], *y = &b[j].coeffs[i];
            even += x[0] * y[0] + x[1] * b[MLKEM_K + j].coeffs[i + 1];
            odd += x[0] * y[1] + x[1] * y[0];
        }
        sum->coeffs[i] = mlkem_reduce_sum(even);
        sum->coeffs[i + 1] = mlkem_reduce_sum(odd);
    }
}

MLKEM_PLACEABLE void mlkem_dot_add(mlkem_poly *sum, const mlkem_poly *a, const mlkem_poly *b)
{
    for (size_t i = 0; i < MLKEM_N; i += 2) {
        const int16_t *x = &a->coeffs[i], *y = &b->coeffs[i];
        int32_t even = x[0] * y[0] + x[1] * mlkem_multiply(y[1], pair_root(i));
        int32_t odd = x[0] * y[1] + x[1] * y[0];
        sum->coeffs[i] = mlkem_reduce_sum(sum->coeffs[i] + even);
        sum->coeffs[i + 1] = mlkem_reduce_sum(sum->coeffs[i + 1] + odd);
    }
}

MLKEM_PLACEABLE void mlkem_reduce(mlkem_poly *poly)
{
    for (size_t i = 0; i < MLKEM_N; i++)
        poly->coeffs[i] = (int16_t)mlkem_canonical(poly->coeffs[i]);
}

MLKEM_PLACEABLE void mlkem_reduce_add(mlkem_poly *poly, const mlkem_poly *other)
{
    for (size_t i = 0; i < MLKEM_N; i++)
        poly->coeffs[i] = (int16_t)mlkem_canonical(poly->coeffs[i] + other->coeffs[i]);
}

#endif
