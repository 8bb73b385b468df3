/* Four quaternions at a time, one in each lane. */
#ifndef TRF_SRC_ANIMATION_QUAT4_H
#define TRF_SRC_ANIMATION_QUAT4_H

#include "base/simd.h"

typedef struct trf_quat4 {
    trf_f4 x, y, z, w;
} trf_quat4;

#define TRF_KERNEL static inline __attribute__((always_inline))

TRF_KERNEL trf_quat4 trf_quat4_gather(const float *a, const float *b, const float *c,
                                      const float *d)
{
    trf_quat4 q = {trf_f4_load(a), trf_f4_load(b), trf_f4_load(c), trf_f4_load(d)};
    trf_f4_transpose(&q.x, &q.y, &q.z, &q.w);
    return q;
}

TRF_KERNEL void trf_quat4_scatter(trf_quat4 q, float *a, float *b, float *c, float *d)
{
    trf_f4_transpose(&q.x, &q.y, &q.z, &q.w);
    trf_f4_store(a, q.x);
    trf_f4_store(b, q.y);
    trf_f4_store(c, q.z);
    trf_f4_store(d, q.w);
}

/* a * b + c * d. */
TRF_KERNEL trf_f4 trf_f4_dot2(trf_f4 a, trf_f4 b, trf_f4 c, trf_f4 d)
{
    return trf_f4_add(trf_f4_mul(a, b), trf_f4_mul(c, d));
}

/* a * b - c * d. */
TRF_KERNEL trf_f4 trf_f4_cross2(trf_f4 a, trf_f4 b, trf_f4 c, trf_f4 d)
{
    return trf_f4_sub(trf_f4_mul(a, b), trf_f4_mul(c, d));
}

TRF_KERNEL trf_quat4 trf_quat4_multiply(trf_quat4 a, trf_quat4 b)
{
    return (trf_quat4){
        trf_f4_add(trf_f4_dot2(a.w, b.x, a.x, b.w), trf_f4_cross2(a.y, b.z, a.z, b.y)),
        trf_f4_add(trf_f4_dot2(a.w, b.y, a.y, b.w), trf_f4_cross2(a.z, b.x, a.x, b.z)),
        trf_f4_add(trf_f4_dot2(a.w, b.z, a.z, b.w), trf_f4_cross2(a.x, b.y, a.y, b.x)),
        trf_f4_sub(trf_f4_cross2(a.w, b.w, a.x, b.x), trf_f4_dot2(a.y, b.y, a.z, b.z)),
    };
}

/* constant + slope * x. */
TRF_KERNEL trf_f4 trf_f4_line(trf_f4 x, float constant, float slope)
{
    return trf_f4_mul_add(x, trf_f4_splat(slope), trf_f4_splat(constant));
}

/* acos(1 - gap) squared, for a gap of 0 to 1. Unlike the angle itself, that is smooth at 0. */
TRF_KERNEL trf_f4 trf_f4_angle_squared(trf_f4 gap)
{
    trf_f4 square = trf_f4_mul(gap, gap);
    trf_f4 sum = trf_f4_line(gap, -0.00860705463f, 0.0167348436f);
    sum = trf_f4_mul_add(sum, square, trf_f4_line(gap, 0.0861466993f, 0.0395483215f));
    sum = trf_f4_mul_add(sum, square, trf_f4_line(gap, 1.99999661f, 0.333575748f));
    return trf_f4_mul(sum, gap);
}

/* sin(t * angle) / angle, for t of 0 to 1 and an angle of up to a quarter turn. */
TRF_KERNEL trf_f4 trf_f4_sine_share(trf_f4 t, trf_f4 angle_squared)
{
    trf_f4 x = trf_f4_mul(trf_f4_mul(t, t), angle_squared);
    trf_f4 high = trf_f4_mul(trf_f4_mul(x, x), trf_f4_line(x, 0.00832419668f, -0.000188466731f));
    return trf_f4_mul(t, trf_f4_add(trf_f4_line(x, 1, -0.166665416f), high));
}

/*
 * Turns from `a` to `b` the short way, for t of 0 to 1, exactly at both ends. The polynomials are
 * Chebyshev fits, and leave every component within 1e-6. They only set the direction; the length is
 * then made 1 exactly, so no error passes into a joint's scale.
 */
TRF_KERNEL trf_quat4 trf_quat4_slerp(trf_quat4 a, trf_quat4 b, trf_f4 t)
{
    trf_f4 zero = trf_f4_splat(0);
    trf_f4 one = trf_f4_splat(1);
    trf_f4 dot = trf_f4_add(trf_f4_dot2(a.x, b.x, a.y, b.y), trf_f4_dot2(a.z, b.z, a.w, b.w));
    trf_f4 angle_squared = trf_f4_angle_squared(trf_f4_sub(one, trf_f4_abs(dot)));
    trf_f4 signed_t = trf_f4_select(trf_f4_less(dot, zero), trf_f4_sub(zero, t), t);
    trf_f4 of_a = trf_f4_sine_share(trf_f4_sub(one, t), angle_squared);
    trf_f4 of_b = trf_f4_sine_share(signed_t, angle_squared);

    trf_f4 overlap = trf_f4_mul(trf_f4_mul(of_a, of_b), trf_f4_add(dot, dot));
    trf_f4 length = trf_f4_sqrt(trf_f4_add(trf_f4_dot2(of_a, of_a, of_b, of_b), overlap));
    of_a = trf_f4_div(of_a, length);
    of_b = trf_f4_div(of_b, length);
    return (trf_quat4){
        trf_f4_dot2(a.x, of_a, b.x, of_b),
        trf_f4_dot2(a.y, of_a, b.y, of_b),
        trf_f4_dot2(a.z, of_a, b.z, of_b),
        trf_f4_dot2(a.w, of_a, b.w, of_b),
    };
}

#endif
