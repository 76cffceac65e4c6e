/* The polynomial type, apart from mlkem.h so that the kernels do not depend on the cache's options. */
#ifndef MLKEM_POLY_H
#define MLKEM_POLY_H

#include <stdint.h>

#include "params.h"

typedef struct {
    _Alignas(8) int16_t coeffs[MLKEM_N];
} mlkem_poly;

#endif
