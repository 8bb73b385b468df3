/* A quick look for overflow in what a generator or a tool has made. */
#ifndef TRF_SRC_GEOMETRY_FINITE_H
#define TRF_SRC_GEOMETRY_FINITE_H

#include <trefoil/base/api.h>

#include "base/simd.h"

static inline bool trf_floats_are_finite(const float *values, size_t count)
{
    // Zero times a finite number is zero, and times any other it is NaN, which sticks.
    trf_f4 zeros = trf_f4_splat(0);
    trf_f4 sums = zeros;
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        trf_f4 low = trf_f4_mul(trf_f4_load(values + i), zeros);
        sums = trf_f4_add(sums, trf_f4_mul_add(trf_f4_load(values + i + 4), zeros, low));
    }
    float sum =
        trf_f4_get(sums, 0) + trf_f4_get(sums, 1) + trf_f4_get(sums, 2) + trf_f4_get(sums, 3);
    for (; i < count; i++) {
        sum += values[i] * 0;
    }
    return sum == 0;
}

#endif
