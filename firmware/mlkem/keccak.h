/* The Keccak kernels under the sponge: keccak.c, or with MLKEM_ASM=1 the Cortex-M7 assembly. */
#ifndef MLKEM_KECCAK_H
#define MLKEM_KECCAK_H

#include <stddef.h>
#include <stdint.h>

#define MLKEM_KECCAK_LANES 25
#define MLKEM_KECCAK_LANE_BYTES 8

/* Lane (x, y) is element x + 5y. Each set of kernels orders the bits within a lane as suits it, but
 * keeps bit 63 on top, so only zeros and that bit may be written without going through a kernel. */
typedef uint64_t mlkem_keccak_lane;

void mlkem_keccak_clear(mlkem_keccak_lane state[MLKEM_KECCAK_LANES]);

/* Keccak-f[1600], FIPS 202 section 3.4. */
void mlkem_keccak_permute(mlkem_keccak_lane state[MLKEM_KECCAK_LANES]);

/* XORs 8 * count bytes, at any alignment, into `count` lanes. */
void mlkem_keccak_xor_lanes(mlkem_keccak_lane *lanes, const uint8_t *in, size_t count);

/* Writes `count` lanes as 8 * count bytes, at any alignment. */
void mlkem_keccak_extract_lanes(uint8_t *out, const mlkem_keccak_lane *lanes, size_t count);

#endif
