/*
 * Four floats at a time. The compiler's vector types become SSE2, NEON or WebAssembly SIMD; with
 * TRF_SIMD_SCALAR a plain twin stands in. Every operation is exact IEEE arithmetic, so all of them
 * give the same bits. Loads and stores need no alignment.
 */
#ifndef TRF_SRC_BASE_SIMD_H
#define TRF_SRC_BASE_SIMD_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef TRF_SIMD_SCALAR
#include "base/simd_scalar.h"
#else
#include "base/simd_vector.h"
#endif

/* All four lanes set to one lane of `a`. SSE2's shuffle of floats would need a copy of it first. */
#if defined(__SSE2__) && !defined(TRF_SIMD_SCALAR)
#define TRF_F4_LANE(a, lane) ((trf_f4)_mm_shuffle_epi32((__m128i)(a), (lane)*0x55))
#else
#define TRF_F4_LANE(a, lane) TRF_F4_SHUFFLE(a, a, lane, lane, lane, lane)
#endif

static inline trf_f4 trf_f4_splat(float value)
{
    return trf_f4_make(value, value, value, value);
}

static inline trf_f4 trf_f4_load(const float *values)
{
    trf_f4 a;
    memcpy(&a, values, sizeof a);
    return a;
}

static inline void trf_f4_store(float *values, trf_f4 a)
{
    memcpy(values, &a, sizeof a);
}

/* a * b + c, rounded twice. */
static inline trf_f4 trf_f4_mul_add(trf_f4 a, trf_f4 b, trf_f4 c)
{
    return trf_f4_add(trf_f4_mul(a, b), c);
}

static inline void trf_f4_transpose(trf_f4 *a, trf_f4 *b, trf_f4 *c, trf_f4 *d)
{
    trf_f4 ab_low = TRF_F4_SHUFFLE(*a, *b, 0, 4, 1, 5);
    trf_f4 cd_low = TRF_F4_SHUFFLE(*c, *d, 0, 4, 1, 5);
    trf_f4 ab_high = TRF_F4_SHUFFLE(*a, *b, 2, 6, 3, 7);
    trf_f4 cd_high = TRF_F4_SHUFFLE(*c, *d, 2, 6, 3, 7);
    *a = TRF_F4_SHUFFLE(ab_low, cd_low, 0, 1, 4, 5);
    *b = TRF_F4_SHUFFLE(ab_low, cd_low, 2, 3, 6, 7);
    *c = TRF_F4_SHUFFLE(ab_high, cd_high, 0, 1, 4, 5);
    *d = TRF_F4_SHUFFLE(ab_high, cd_high, 2, 3, 6, 7);
}

#endif
