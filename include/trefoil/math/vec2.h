/** @file Vectors in the plane. */
#ifndef TRF_MATH_VEC2_H
#define TRF_MATH_VEC2_H

#include <math.h>

#include <trefoil/math/scalar.h>
#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** A vector from its components. */
TRF_INLINE trf_vec2 trf_vec2_make(float x, float y)
{
    trf_vec2 v = {x, y};
    return v;
}

/** a + b. */
TRF_INLINE trf_vec2 trf_vec2_add(trf_vec2 a, trf_vec2 b)
{
    return trf_vec2_make(a.x + b.x, a.y + b.y);
}

/** a - b. */
TRF_INLINE trf_vec2 trf_vec2_sub(trf_vec2 a, trf_vec2 b)
{
    return trf_vec2_make(a.x - b.x, a.y - b.y);
}

/** The product of each pair of components. */
TRF_INLINE trf_vec2 trf_vec2_mul(trf_vec2 a, trf_vec2 b)
{
    return trf_vec2_make(a.x * b.x, a.y * b.y);
}

/** v * factor. */
TRF_INLINE trf_vec2 trf_vec2_scale(trf_vec2 v, float factor)
{
    return trf_vec2_make(v.x * factor, v.y * factor);
}

/** -v. */
TRF_INLINE trf_vec2 trf_vec2_negate(trf_vec2 v)
{
    return trf_vec2_make(-v.x, -v.y);
}

/** a + b * factor. */
TRF_INLINE trf_vec2 trf_vec2_add_scaled(trf_vec2 a, trf_vec2 b, float factor)
{
    return trf_vec2_make(a.x + b.x * factor, a.y + b.y * factor);
}

/** The dot product. */
TRF_INLINE float trf_vec2_dot(trf_vec2 a, trf_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/** The z of the cross product: positive when b is anticlockwise from a. */
TRF_INLINE float trf_vec2_cross(trf_vec2 a, trf_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/** The square of the length. */
TRF_INLINE float trf_vec2_length_squared(trf_vec2 v)
{
    return trf_vec2_dot(v, v);
}

/** The length, also of vectors whose square would overflow or vanish in a float. */
TRF_INLINE float trf_vec2_length(trf_vec2 v)
{
    double x = (double)v.x, y = (double)v.y;
    return (float)sqrt(x * x + y * y);
}

/** The square of the distance between two points. */
TRF_INLINE float trf_vec2_distance_squared(trf_vec2 a, trf_vec2 b)
{
    return trf_vec2_length_squared(trf_vec2_sub(a, b));
}

/** The distance between two points. */
TRF_INLINE float trf_vec2_distance(trf_vec2 a, trf_vec2 b)
{
    return trf_vec2_length(trf_vec2_sub(a, b));
}

/** The unit vector along v, however short or long v is. Zero stays zero. */
TRF_INLINE trf_vec2 trf_vec2_normalize(trf_vec2 v)
{
    double x = (double)v.x, y = (double)v.y;
    double length = sqrt(x * x + y * y);
    double inverse = length > 0 ? 1 / length : 0;
    return trf_vec2_make((float)(x * inverse), (float)(y * inverse));
}

/** Blends linearly: exactly a at t = 0 and b at t = 1. */
TRF_INLINE trf_vec2 trf_vec2_lerp(trf_vec2 a, trf_vec2 b, float t)
{
    return trf_vec2_make(trf_lerp(a.x, b.x, t), trf_lerp(a.y, b.y, t));
}

/** The smaller of each pair of components. */
TRF_INLINE trf_vec2 trf_vec2_min(trf_vec2 a, trf_vec2 b)
{
    return trf_vec2_make(trf_min(a.x, b.x), trf_min(a.y, b.y));
}

/** The larger of each pair of components. */
TRF_INLINE trf_vec2 trf_vec2_max(trf_vec2 a, trf_vec2 b)
{
    return trf_vec2_make(trf_max(a.x, b.x), trf_max(a.y, b.y));
}

/** Whether no component is infinite or NaN. */
TRF_INLINE bool trf_vec2_is_finite(trf_vec2 v)
{
    return isfinite(v.x) && isfinite(v.y);
}

/** Whether all components are exactly equal. */
TRF_INLINE bool trf_vec2_equals(trf_vec2 a, trf_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/** Turns v anticlockwise about the origin. */
TRF_API trf_vec2 trf_vec2_rotate(trf_vec2 v, float angle);

TRF_END_DECLS

#endif
