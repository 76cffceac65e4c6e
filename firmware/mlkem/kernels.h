/* The polynomial kernels: ntt.c, dot.c, sample.c and encode.c, or with MLKEM_ASM=1 the assembly in m7/.
 *
 * A coefficient is any 16-bit representative of its class modulo q. The two sets of kernels agree modulo q
 * and both keep the bounds below, which are on absolute values and inclusive. "Canonical" is 0 to q - 1.
 * Byte arrays may have any alignment. */
#ifndef MLKEM_KERNELS_H
#define MLKEM_KERNELS_H

#include <stddef.h>

#include "poly.h"

/* The representative nearest to zero. */
#define MLKEM_CENTRED_BOUND (MLKEM_Q / 2)
/* The input, one centred product in each of 7 layers, and an offset of q in 3 of the assembly's layers. */
#define MLKEM_NTT_BOUND (MLKEM_Q + 7 * MLKEM_CENTRED_BOUND + 3 * MLKEM_Q)
/* An unchecked key may hold any 12-bit value. */
#define MLKEM_PACKED_BOUND 4095
/* Barrett reduction of a sum s leaves q / 2 + 0.41 q |s| / 2^32, and |s| <= 8 * 4095 * MLKEM_NTT_BOUND. */
#define MLKEM_DOT_BOUND 1925

/* Algorithm 9, in place. In: q. Out: MLKEM_NTT_BOUND. */
void mlkem_ntt_forward(mlkem_poly *poly);
/* Algorithm 10, in place. In: MLKEM_DOT_BOUND. Out: MLKEM_CENTRED_BOUND. */
void mlkem_ntt_inverse(mlkem_poly *poly);

/* Products in the NTT domain (algorithm 11). a: MLKEM_PACKED_BOUND. b: MLKEM_NTT_BOUND. Sums, in and out:
 * MLKEM_DOT_BOUND. */

/* Copies b with each odd coefficient multiplied by its pair's root, and centred. All rows share this work. */
void mlkem_dot_twist(mlkem_poly *twisted, const mlkem_poly *b);
/* sum = a[0] b[0] + ... + a[k-1] b[k-1], where b[k + j] is b[j] twisted. sum may be a[0]. */
void mlkem_dot_row(mlkem_poly *sum, const mlkem_poly a[MLKEM_K], const mlkem_poly b[2 * MLKEM_K]);
/* sum += a b. */
void mlkem_dot_add(mlkem_poly *sum, const mlkem_poly *a, const mlkem_poly *b);

/* poly, or poly + other, made canonical. In: any; the sum must fit 16 bits. */
void mlkem_reduce(mlkem_poly *poly);
void mlkem_reduce_add(mlkem_poly *poly, const mlkem_poly *other);

/* The loop of algorithm 7 over one SHAKE128 block. Appends to the `count` < 256 coefficients that the entry
 * has, and returns the new count. It may overshoot, in count and in writing, by MLKEM_REJECT_SLACK. */
#define MLKEM_REJECT_BYTES 168
#define MLKEM_REJECT_SLACK 16
size_t mlkem_matacc_reject(mlkem_poly *entry, size_t count, const uint8_t block[MLKEM_REJECT_BYTES]);

/* Algorithm 8: poly = noise of width eta1, or poly += noise of width eta2 = 2. The sum must fit 16 bits. */
void mlkem_noise_eta1(mlkem_poly *poly, const uint8_t bytes[64 * MLKEM_ETA1]);
void mlkem_noise_eta2_add(mlkem_poly *poly, const uint8_t bytes[64 * 2]);

/* Algorithms 5 and 6 at 12 bits, with no reduction: coefficients are 0 to MLKEM_PACKED_BOUND. */
void mlkem_pack(uint8_t bytes[MLKEM_PACKED_BYTES], const mlkem_poly *poly);
void mlkem_unpack(mlkem_poly *poly, const uint8_t bytes[MLKEM_PACKED_BYTES]);

/* Compress (4.7), then encode. In: any. */
void mlkem_compress_u(uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DU)], const mlkem_poly *poly);
void mlkem_compress_v(uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DV)], const mlkem_poly *poly);
void mlkem_compress_message(uint8_t bytes[MLKEM_ENCODED_BYTES(1)], const mlkem_poly *poly);

/* Decode, then decompress (4.8) to a canonical value, which replaces, is taken from or is added to poly.
 * The result must fit 16 bits. */
void mlkem_decompress_u(mlkem_poly *poly, const uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DU)]);
void mlkem_decompress_v_sub(mlkem_poly *poly, const uint8_t bytes[MLKEM_ENCODED_BYTES(MLKEM_DV)]);
void mlkem_decompress_message_add(mlkem_poly *poly, const uint8_t bytes[MLKEM_ENCODED_BYTES(1)]);

#endif
