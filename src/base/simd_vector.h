/* The SIMD wrapper on the compiler's vector types. Include base/simd.h instead. */
#ifndef TRF_SRC_BASE_SIMD_VECTOR_H
#define TRF_SRC_BASE_SIMD_VECTOR_H

#include <math.h>
#include <stdint.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

typedef float trf_f4 __attribute__((vector_size(16)));

/* Each lane all ones or all zeros. */
typedef int32_t trf_mask4 __attribute__((vector_size(16)));

/* Lanes 0 to 3 are those of `a`, 4 to 7 those of `b`. The indices are constants. */
#define TRF_F4_SHUFFLE(a, b, x, y, z, w) __builtin_shufflevector(a, b, x, y, z, w)

static inline trf_f4 trf_f4_make(float x, float y, float z, float w)
{
    return (trf_f4){x, y, z, w};
}

/* Eight bytes, as numbers. */
static inline void trf_f4_load_bytes(const uint8_t *bytes, trf_f4 *first, trf_f4 *second)
{
#if defined(__SSE2__)
    __m128i zero = _mm_setzero_si128();
    __m128i words = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)bytes), zero);
    *first = _mm_cvtepi32_ps(_mm_unpacklo_epi16(words, zero));
    *second = _mm_cvtepi32_ps(_mm_unpackhi_epi16(words, zero));
#else
    *first = __builtin_convertvector(((trf_mask4){bytes[0], bytes[1], bytes[2], bytes[3]}), trf_f4);
    *second =
        __builtin_convertvector(((trf_mask4){bytes[4], bytes[5], bytes[6], bytes[7]}), trf_f4);
#endif
}

/* The reverse, for whole numbers from 0 to 255. */
static inline void trf_f4_store_bytes(uint8_t *bytes, trf_f4 first, trf_f4 second)
{
#if defined(__SSE2__)
    __m128i words = _mm_packs_epi32(_mm_cvttps_epi32(first), _mm_cvttps_epi32(second));
    _mm_storel_epi64((void *)bytes, _mm_packus_epi16(words, words));
#else
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)first[i];
        bytes[4 + i] = (uint8_t)second[i];
    }
#endif
}

static inline float trf_f4_get(trf_f4 a, int lane)
{
    return a[lane];
}

static inline trf_f4 trf_f4_add(trf_f4 a, trf_f4 b)
{
    return a + b;
}

static inline trf_f4 trf_f4_sub(trf_f4 a, trf_f4 b)
{
    return a - b;
}

static inline trf_f4 trf_f4_mul(trf_f4 a, trf_f4 b)
{
    return a * b;
}

static inline trf_f4 trf_f4_div(trf_f4 a, trf_f4 b)
{
    return a / b;
}

static inline trf_mask4 trf_f4_less(trf_f4 a, trf_f4 b)
{
    return a < b;
}

static inline trf_mask4 trf_mask4_and(trf_mask4 a, trf_mask4 b)
{
    return a & b;
}

static inline trf_mask4 trf_mask4_or(trf_mask4 a, trf_mask4 b)
{
    return a | b;
}

static inline trf_f4 trf_f4_select(trf_mask4 mask, trf_f4 if_set, trf_f4 if_clear)
{
    return (trf_f4)((mask & (trf_mask4)if_set) | (~mask & (trf_mask4)if_clear));
}

static inline trf_f4 trf_f4_abs(trf_f4 a)
{
    return (trf_f4)((trf_mask4)a & INT32_MAX);
}

/* Bit i is lane i. */
static inline unsigned trf_mask4_bits(trf_mask4 mask)
{
#if defined(__SSE2__)
    return (unsigned)_mm_movemask_ps((trf_f4)mask);
#else
    trf_mask4 bits = mask & (trf_mask4){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* `b` where either is NaN. */
static inline trf_f4 trf_f4_min(trf_f4 a, trf_f4 b)
{
#if defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return trf_f4_select(a < b, a, b);
#endif
}

/* `b` where either is NaN. */
static inline trf_f4 trf_f4_max(trf_f4 a, trf_f4 b)
{
#if defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return trf_f4_select(b < a, a, b);
#endif
}

static inline trf_f4 trf_f4_sqrt(trf_f4 a)
{
#if defined(__SSE2__)
    return _mm_sqrt_ps(a);
#else
    return (trf_f4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

#endif
