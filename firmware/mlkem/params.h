/* The parameter set, and the sizes that follow from it. Assembly includes this file too. */
#ifndef MLKEM_PARAMS_H
#define MLKEM_PARAMS_H

#include "config.h"

#ifndef MLKEM_PARAMETER_SET
#define MLKEM_PARAMETER_SET 768
#endif
#if MLKEM_PARAMETER_SET != 512 && MLKEM_PARAMETER_SET != 768 && MLKEM_PARAMETER_SET != 1024
#error "MLKEM_PARAMETER_SET must be 512, 768 or 1024"
#endif

/* FIPS 203 table 2. */
#define MLKEM_N 256
#define MLKEM_Q 3329
#define MLKEM_K (MLKEM_PARAMETER_SET / 256)
#define MLKEM_ETA1 (MLKEM_K == 2 ? 3 : 2)
#define MLKEM_DU (MLKEM_K == 4 ? 11 : 10)
#define MLKEM_DV (MLKEM_K == 4 ? 5 : 4)

/* A polynomial at d bits a coefficient; at 12 bits nothing is lost. */
#define MLKEM_ENCODED_BYTES(d) (MLKEM_N / 8 * (d))
#define MLKEM_PACKED_BYTES MLKEM_ENCODED_BYTES(12)

#endif
