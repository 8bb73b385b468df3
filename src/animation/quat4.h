/* Four quaternions at a time, one in each lane. */
#ifndef TRF_SRC_ANIMATION_QUAT4_H
#define TRF_SRC_ANIMATION_QUAT4_H

#include "animation/cell.h"
#include "base/simd.h"

typedef struct trf_quat4 {
    trf_f4 x, y, z, w;
} trf_quat4;

#define TRF_KERNEL static inline __attribute__((always_inline))

/* From a cell of x, a cell of y, and so on. */
TRF_KERNEL trf_quat4 trf_quat4_load(const trf_cell *cells)
{
    return (trf_quat4){trf_f4_load(cells[0].floats), trf_f4_load(cells[1].floats),
                       trf_f4_load(cells[2].floats), trf_f4_load(cells[3].floats)};
}

/* From the cells at four indices. */
TRF_KERNEL trf_quat4 trf_quat4_gather_at(const trf_cell *cells, const uint32_t *at)
{
    trf_quat4 q = {trf_f4_load(cells[at[0]].floats), trf_f4_load(cells[at[1]].floats),
                   trf_f4_load(cells[at[2]].floats), trf_f4_load(cells[at[3]].floats)};
    trf_f4_transpose(&q.x, &q.y, &q.z, &q.w);
    return q;
}

TRF_KERNEL trf_quat4 trf_quat4_gather(const trf_cell *cells, uint32_t stride)
{
    return trf_quat4_gather_at(cells, (const uint32_t[]){0, stride, 2 * stride, 3 * stride});
}

TRF_KERNEL void trf_quat4_scatter_at(trf_quat4 q, trf_cell *cells, const uint32_t *at)
{
    trf_f4_transpose(&q.x, &q.y, &q.z, &q.w);
    trf_f4_store(cells[at[0]].floats, q.x);
    trf_f4_store(cells[at[1]].floats, q.y);
    trf_f4_store(cells[at[2]].floats, q.z);
    trf_f4_store(cells[at[3]].floats, q.w);
}

TRF_KERNEL void trf_quat4_scatter(trf_quat4 q, trf_cell *cells, uint32_t stride)
{
    trf_quat4_scatter_at(q, cells, (const uint32_t[]){0, stride, 2 * stride, 3 * stride});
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

TRF_KERNEL trf_f4 trf_quat4_dot(trf_quat4 a, trf_quat4 b)
{
    return trf_f4_add(trf_f4_dot2(a.x, b.x, a.y, b.y), trf_f4_dot2(a.z, b.z, a.w, b.w));
}

TRF_KERNEL trf_quat4 trf_quat4_combine(trf_quat4 a, trf_f4 of_a, trf_quat4 b, trf_f4 of_b)
{
    return (trf_quat4){
        trf_f4_dot2(a.x, of_a, b.x, of_b),
        trf_f4_dot2(a.y, of_a, b.y, of_b),
        trf_f4_dot2(a.z, of_a, b.z, of_b),
        trf_f4_dot2(a.w, of_a, b.w, of_b),
    };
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
    trf_f4 dot = trf_quat4_dot(a, b);
    trf_f4 angle_squared = trf_f4_angle_squared(trf_f4_sub(one, trf_f4_abs(dot)));
    trf_f4 signed_t = trf_f4_select(trf_f4_less(dot, zero), trf_f4_sub(zero, t), t);
    trf_f4 of_a = trf_f4_sine_share(trf_f4_sub(one, t), angle_squared);
    trf_f4 of_b = trf_f4_sine_share(signed_t, angle_squared);

    trf_f4 overlap = trf_f4_mul(trf_f4_mul(of_a, of_b), trf_f4_add(dot, dot));
    trf_f4 length = trf_f4_sqrt(trf_f4_add(trf_f4_dot2(of_a, of_a, of_b, of_b), overlap));
    return trf_quat4_combine(a, trf_f4_div(of_a, length), b, trf_f4_div(of_b, length));
}

/* The least dot product for trf_quat4_slerp_near(): a turn of 60 degrees. */
#define TRF_NEAR_DOT 0.866f

/*
 * For one t, sin(t * angle) / sin(angle) as a series in cos(angle) - 1 (Eberly, "A Fast and
 * Accurate Algorithm for Computing SLERP"). Between near rotations five terms are within 2e-7.
 */
typedef struct trf_sine_series {
    trf_f4 terms[5];
} trf_sine_series;

TRF_KERNEL trf_sine_series trf_sine_series_for(float t)
{
    float first = t * (t * t - 1) * (1.0f / 3);
    float second = first * (t * t - 4) * (1.0f / 10);
    float third = second * (t * t - 9) * (1.0f / 21);
    float fourth = third * (t * t - 16) * (1.0f / 36);
    return (trf_sine_series){{trf_f4_splat(t), trf_f4_splat(first), trf_f4_splat(second),
                              trf_f4_splat(third), trf_f4_splat(fourth)}};
}

TRF_KERNEL trf_f4 trf_sine_series_at(const trf_sine_series *series, trf_f4 x)
{
    trf_f4 sum = trf_f4_mul_add(series->terms[4], x, series->terms[3]);
    sum = trf_f4_mul_add(sum, x, series->terms[2]);
    return trf_f4_mul_add(trf_f4_mul_add(sum, x, series->terms[1]), x, series->terms[0]);
}

/* A slerp at half the cost, from the series for 1 - t and for t. */
TRF_KERNEL trf_quat4 trf_quat4_slerp_near(trf_quat4 a, trf_quat4 b, const trf_sine_series *of_a,
                                          const trf_sine_series *of_b)
{
    trf_f4 x = trf_f4_sub(trf_quat4_dot(a, b), trf_f4_splat(1));
    return trf_quat4_combine(a, trf_sine_series_at(of_a, x), b, trf_sine_series_at(of_b, x));
}

#endif
