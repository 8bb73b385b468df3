/* The SIMD wrapper in plain C; simd_vector.h says what each does. Include base/simd.h instead. */
#ifndef TRF_SRC_BASE_SIMD_SCALAR_H
#define TRF_SRC_BASE_SIMD_SCALAR_H

#include <math.h>
#include <stdint.h>

typedef struct trf_f4 {
    float lanes[4];
} trf_f4;

typedef struct trf_mask4 {
    unsigned bits;
} trf_mask4;

static inline trf_f4 trf_f4_make(float x, float y, float z, float w)
{
    return (trf_f4){{x, y, z, w}};
}

static inline void trf_f4_load_bytes(const uint8_t *bytes, trf_f4 *first, trf_f4 *second)
{
    *first = trf_f4_make(bytes[0], bytes[1], bytes[2], bytes[3]);
    *second = trf_f4_make(bytes[4], bytes[5], bytes[6], bytes[7]);
}

static inline void trf_f4_store_bytes(uint8_t *bytes, trf_f4 first, trf_f4 second)
{
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)first.lanes[i];
        bytes[4 + i] = (uint8_t)second.lanes[i];
    }
}

static inline float trf_f4_get(trf_f4 a, int lane)
{
    return a.lanes[lane];
}

static inline float trf_f4_get_of_pair(trf_f4 a, trf_f4 b, int lane)
{
    return (lane < 4 ? a : b).lanes[lane % 4];
}

#define TRF_F4_SHUFFLE(a, b, x, y, z, w)                                                           \
    trf_f4_make(trf_f4_get_of_pair(a, b, x), trf_f4_get_of_pair(a, b, y),                          \
                trf_f4_get_of_pair(a, b, z), trf_f4_get_of_pair(a, b, w))

/* Defines a function of two vectors from an expression of one lane of each, x and y. */
#define TRF_F4_LANEWISE(name, expression)                                                          \
    static inline trf_f4 name(trf_f4 a, trf_f4 b)                                                  \
    {                                                                                              \
        for (int i = 0; i < 4; i++) {                                                              \
            float x = a.lanes[i];                                                                  \
            float y = b.lanes[i];                                                                  \
            a.lanes[i] = (expression);                                                             \
        }                                                                                          \
        return a;                                                                                  \
    }

TRF_F4_LANEWISE(trf_f4_add, (x + y))
TRF_F4_LANEWISE(trf_f4_sub, (x - y))
TRF_F4_LANEWISE(trf_f4_mul, (x * y))
TRF_F4_LANEWISE(trf_f4_div, (x / y))
TRF_F4_LANEWISE(trf_f4_min, (x < y ? x : y))
TRF_F4_LANEWISE(trf_f4_max, (y < x ? x : y))

static inline trf_f4 trf_f4_abs(trf_f4 a)
{
    return trf_f4_make(fabsf(a.lanes[0]), fabsf(a.lanes[1]), fabsf(a.lanes[2]), fabsf(a.lanes[3]));
}

static inline trf_f4 trf_f4_sqrt(trf_f4 a)
{
    return trf_f4_make(sqrtf(a.lanes[0]), sqrtf(a.lanes[1]), sqrtf(a.lanes[2]), sqrtf(a.lanes[3]));
}

static inline trf_mask4 trf_f4_less(trf_f4 a, trf_f4 b)
{
    trf_mask4 mask = {0};
    for (int i = 0; i < 4; i++) {
        mask.bits |= (unsigned)(a.lanes[i] < b.lanes[i]) << i;
    }
    return mask;
}

static inline trf_mask4 trf_mask4_and(trf_mask4 a, trf_mask4 b)
{
    return (trf_mask4){a.bits & b.bits};
}

static inline trf_mask4 trf_mask4_or(trf_mask4 a, trf_mask4 b)
{
    return (trf_mask4){a.bits | b.bits};
}

static inline unsigned trf_mask4_bits(trf_mask4 mask)
{
    return mask.bits;
}

static inline trf_f4 trf_f4_select(trf_mask4 mask, trf_f4 if_set, trf_f4 if_clear)
{
    for (int i = 0; i < 4; i++) {
        if_set.lanes[i] = (mask.bits >> i & 1) ? if_set.lanes[i] : if_clear.lanes[i];
    }
    return if_set;
}

#endif
