/** @file Functions of single numbers, and trigonometry that gives the same bits everywhere. */
#ifndef TRF_MATH_SCALAR_H
#define TRF_MATH_SCALAR_H

#include <trefoil/base/api.h>

TRF_BEGIN_DECLS

#define TRF_PI        3.14159265358979323846f
#define TRF_PI_DOUBLE 3.14159265358979323846

/** Converts degrees to radians. */
TRF_INLINE float trf_radians(float degrees)
{
    return (float)((double)degrees * (TRF_PI_DOUBLE / 180));
}

/** Converts radians to degrees. */
TRF_INLINE float trf_degrees(float radians)
{
    return (float)((double)radians * (180 / TRF_PI_DOUBLE));
}

/** The smaller of two numbers; a if either is NaN. Unlike fminf(), it is one instruction. */
TRF_INLINE float trf_min(float a, float b)
{
    return b < a ? b : a;
}

/** The larger of two numbers; a if either is NaN. */
TRF_INLINE float trf_max(float a, float b)
{
    return b > a ? b : a;
}

/** Limits value to low..high. NaN gives low. */
TRF_INLINE float trf_clamp(float value, float low, float high)
{
    return trf_min(trf_max(low, value), high);
}

/** Blends linearly: exactly a at t = 0 and b at t = 1. Other t extrapolate. */
TRF_INLINE float trf_lerp(float a, float b, float t)
{
    return (1 - t) * a + t * b;
}

/** The t at which trf_lerp(a, b, t) is value; 0 when a equals b. */
TRF_INLINE float trf_inverse_lerp(float a, float b, float value)
{
    return a == b ? 0 : (value - a) / (b - a);
}

/** Eases from 0, up to low, to 1, from high on. The arguments are in three.js's order. */
TRF_API float trf_smoothstep(float value, float low, float high);

/** Wraps value into low <= result < high, as for an angle. An empty range gives low. */
TRF_API float trf_wrap(float value, float low, float high);

/*
 * These use only operations that IEEE 754 fixes, so a simulation built on them replays on any
 * machine. They are within 1e-15 of the truth. Past a million radians the phase drifts by less than
 * the spacing of the argument. An infinite or NaN angle gives NaN.
 */

/** The sine. */
TRF_API double trf_sin(double angle);

/** The cosine. */
TRF_API double trf_cos(double angle);

/** The sine and the cosine, for little more than the price of one. */
TRF_API void trf_sin_cos(double angle, double *out_sin, double *out_cos);

/** The tangent. */
TRF_API double trf_tan(double angle);

/** The arc sine, in -pi/2..pi/2. The argument is clamped to -1..1. */
TRF_API double trf_asin(double sine);

/** The arc cosine, in 0..pi. The argument is clamped to -1..1. */
TRF_API double trf_acos(double cosine);

/** The angle of (x, y) from +X, in -pi..pi. Zeros and infinities are treated as by atan2(). */
TRF_API double trf_atan2(double y, double x);

TRF_END_DECLS

#endif
