/** @file Vectors in space. */
#ifndef TRF_MATH_VEC3_H
#define TRF_MATH_VEC3_H

#include <math.h>

#include <trefoil/math/scalar.h>
#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** A vector from its components. */
TRF_INLINE trf_vec3 trf_vec3_make(float x, float y, float z)
{
    trf_vec3 v = {x, y, z};
    return v;
}

/** a + b. */
TRF_INLINE trf_vec3 trf_vec3_add(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

/** a - b. */
TRF_INLINE trf_vec3 trf_vec3_sub(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** The product of each pair of components. */
TRF_INLINE trf_vec3 trf_vec3_mul(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

/** v * factor. */
TRF_INLINE trf_vec3 trf_vec3_scale(trf_vec3 v, float factor)
{
    return trf_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

/** -v. */
TRF_INLINE trf_vec3 trf_vec3_negate(trf_vec3 v)
{
    return trf_vec3_make(-v.x, -v.y, -v.z);
}

/** a + b * factor. */
TRF_INLINE trf_vec3 trf_vec3_add_scaled(trf_vec3 a, trf_vec3 b, float factor)
{
    return trf_vec3_make(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

/** The dot product. */
TRF_INLINE float trf_vec3_dot(trf_vec3 a, trf_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** The cross product. */
TRF_INLINE trf_vec3 trf_vec3_cross(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/** The square of the length. */
TRF_INLINE float trf_vec3_length_squared(trf_vec3 v)
{
    return trf_vec3_dot(v, v);
}

/** The length, also of vectors whose square would overflow or vanish in a float. */
TRF_INLINE float trf_vec3_length(trf_vec3 v)
{
    double x = (double)v.x, y = (double)v.y, z = (double)v.z;
    return (float)sqrt(x * x + y * y + z * z);
}

/** The square of the distance between two points. */
TRF_INLINE float trf_vec3_distance_squared(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_length_squared(trf_vec3_sub(a, b));
}

/** The distance between two points. */
TRF_INLINE float trf_vec3_distance(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_length(trf_vec3_sub(a, b));
}

/** The unit vector along v, however short or long v is. Zero stays zero. */
TRF_INLINE trf_vec3 trf_vec3_normalize(trf_vec3 v)
{
    double x = (double)v.x, y = (double)v.y, z = (double)v.z;
    double length = sqrt(x * x + y * y + z * z);
    double inverse = length > 0 ? 1 / length : 0;
    return trf_vec3_make((float)(x * inverse), (float)(y * inverse), (float)(z * inverse));
}

/** Blends linearly: exactly a at t = 0 and b at t = 1. */
TRF_INLINE trf_vec3 trf_vec3_lerp(trf_vec3 a, trf_vec3 b, float t)
{
    return trf_vec3_make(trf_lerp(a.x, b.x, t), trf_lerp(a.y, b.y, t), trf_lerp(a.z, b.z, t));
}

/** The smaller of each pair of components. */
TRF_INLINE trf_vec3 trf_vec3_min(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_make(trf_min(a.x, b.x), trf_min(a.y, b.y), trf_min(a.z, b.z));
}

/** The larger of each pair of components. */
TRF_INLINE trf_vec3 trf_vec3_max(trf_vec3 a, trf_vec3 b)
{
    return trf_vec3_make(trf_max(a.x, b.x), trf_max(a.y, b.y), trf_max(a.z, b.z));
}

/** Limits each component to its range. */
TRF_INLINE trf_vec3 trf_vec3_clamp(trf_vec3 v, trf_vec3 low, trf_vec3 high)
{
    return trf_vec3_min(trf_vec3_max(low, v), high);
}

/** Whether no component is infinite or NaN. */
TRF_INLINE bool trf_vec3_is_finite(trf_vec3 v)
{
    // Zero times a finite number is zero, and times any other is NaN.
    return !isnan(0 * v.x * v.y * v.z);
}

/** Whether all components are exactly equal. */
TRF_INLINE bool trf_vec3_equals(trf_vec3 a, trf_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/** Mirrors v in the plane through the origin with the given unit normal. */
TRF_INLINE trf_vec3 trf_vec3_reflect(trf_vec3 v, trf_vec3 normal)
{
    return trf_vec3_add_scaled(v, normal, -2 * trf_vec3_dot(v, normal));
}

/** The part of v along another vector of any length; zero if that is zero. */
TRF_API trf_vec3 trf_vec3_project_on_vector(trf_vec3 v, trf_vec3 onto);

/** The part of v at right angles to a normal of any length. */
TRF_API trf_vec3 trf_vec3_project_on_plane(trf_vec3 v, trf_vec3 normal);

/** Limits the length to low..high and keeps the direction. Zero stays zero. */
TRF_API trf_vec3 trf_vec3_clamp_length(trf_vec3 v, float low, float high);

/** The angle between two vectors, 0..pi, accurate when small too; pi/2 if either is zero. */
TRF_API float trf_vec3_angle(trf_vec3 a, trf_vec3 b);

/** Some unit vector at right angles to v, even if v is zero. */
TRF_API trf_vec3 trf_vec3_perpendicular(trf_vec3 v);

/** The point with the given spherical coordinates. */
TRF_API trf_vec3 trf_vec3_from_spherical(trf_spherical spherical);

/** A point's spherical coordinates, with phi in 0..pi and theta in -pi..pi; zeros at the origin. */
TRF_API trf_spherical trf_spherical_from_vec3(trf_vec3 v);

TRF_END_DECLS

#endif
