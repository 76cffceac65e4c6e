/* The number-theoretic transform in portable C. */
#include "field.h"

#if !MLKEM_ASM

#define F MLKEM_FRACTION
MLKEM_TABLE uint32_t mlkem_roots[128] = {
    F(1),    F(1729), F(2580), F(3289), F(2642), F(630),  F(1897), F(848),
    F(1062), F(1919), F(193),  F(797),  F(2786), F(3260), F(569),  F(1746),
    F(296),  F(2447), F(1339), F(1476), F(3046), F(56),   F(2240), F(1333),
    F(1426), F(2094), F(535),  F(2882), F(2393), F(2879), F(1974), F(821),
    F(289),  F(331),  F(3253), F(1756), F(1197), F(2304), F(2277), F(2055),
    F(650),  F(1977), F(2513), F(632),  F(2865), F(33),   F(1320), F(1915),
    F(2319), F(1435), F(807),  F(452),  F(1438), F(2868), F(1534), F(2402),
    F(2647), F(2617), F(1481), F(648),  F(2474), F(3110), F(1227), F(910),
    F(17),   F(2761), F(583),  F(2649), F(1637), F(723),  F(2288), F(1100),
    F(1409), F(2662), F(3281), F(233),  F(756),  F(2156), F(3015), F(3050),
    F(1703), F(1651), F(2789), F(1789), F(1847), F(952),  F(1461), F(2687),
    F(939),  F(2308), F(2437), F(2388), F(733),  F(2337), F(268),  F(641),
    F(1584), F(2298), F(2037), F(3220), F(375),  F(2549), F(2090), F(1645),
    F(1063), F(319),  F(2773), F(757),  F(2099), F(561),  F(2466), F(2594),
    F(2804), F(1092), F(403),  F(1026), F(1143), F(2150), F(2775), F(886),
    F(1722), F(1212), F(1874), F(1029), F(2110), F(2935), F(885),  F(2154),
};

/* 128^-1 modulo q. */
#define INVERSE_OF_128 3303

MLKEM_PLACEABLE void mlkem_ntt_forward(mlkem_poly *poly)
{
    const uint32_t *root = &mlkem_roots[1];
    for (size_t length = 128; length >= 2; length /= 2) {
        for (int16_t *low = poly->coeffs; low < poly->coeffs + MLKEM_N; low += 2 * length) {
            uint32_t zeta = *root++;
            for (size_t j = 0; j < length; j++) {
                int32_t a = low[j], product = mlkem_multiply(low[j + length], zeta);
                low[j] = (int16_t)(a + product);
                low[j + length] = (int16_t)(a - product);
            }
        }
    }
}

MLKEM_PLACEABLE void mlkem_ntt_inverse(mlkem_poly *poly)
{
    const uint32_t *root = &mlkem_roots[127];
    for (size_t length = 2; length <= 128; length *= 2) {
        for (int16_t *low = poly->coeffs; low < poly->coeffs + MLKEM_N; low += 2 * length) {
            uint32_t zeta = *root--;
            for (size_t j = 0; j < length; j++) {
                int32_t a = low[j], b = low[j + length];
                low[j] = (int16_t)(a + b);
                low[j + length] = (int16_t)mlkem_multiply(b - a, zeta);
            }
        }
        /* Sums double in each layer, and 16 bits have room for four layers. So the one scaling that the
         * transform needs is done here, where it also reduces. */
        if (length == 16) {
            for (size_t i = 0; i < MLKEM_N; i++)
                poly->coeffs[i] = (int16_t)mlkem_multiply(poly->coeffs[i], MLKEM_FRACTION(INVERSE_OF_128));
        }
    }
    for (size_t i = 0; i < MLKEM_N / 2; i++)
        poly->coeffs[i] = (int16_t)mlkem_multiply(poly->coeffs[i], MLKEM_FRACTION(1));
}

#endif
