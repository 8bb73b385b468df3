/** @file Vectors of four components. */
#ifndef TRF_MATH_VEC4_H
#define TRF_MATH_VEC4_H

#include <math.h>

#include <trefoil/math/scalar.h>
#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** A vector from its components. */
TRF_INLINE trf_vec4 trf_vec4_make(float x, float y, float z, float w)
{
    trf_vec4 v = {x, y, z, w};
    return v;
}

/** a + b. */
TRF_INLINE trf_vec4 trf_vec4_add(trf_vec4 a, trf_vec4 b)
{
    return trf_vec4_make(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

/** a - b. */
TRF_INLINE trf_vec4 trf_vec4_sub(trf_vec4 a, trf_vec4 b)
{
    return trf_vec4_make(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

/** v * factor. */
TRF_INLINE trf_vec4 trf_vec4_scale(trf_vec4 v, float factor)
{
    return trf_vec4_make(v.x * factor, v.y * factor, v.z * factor, v.w * factor);
}

/** The dot product. */
TRF_INLINE float trf_vec4_dot(trf_vec4 a, trf_vec4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/** Blends linearly: exactly a at t = 0 and b at t = 1. */
TRF_INLINE trf_vec4 trf_vec4_lerp(trf_vec4 a, trf_vec4 b, float t)
{
    return trf_vec4_make(trf_lerp(a.x, b.x, t), trf_lerp(a.y, b.y, t), trf_lerp(a.z, b.z, t),
                         trf_lerp(a.w, b.w, t));
}

/** Whether no component is infinite or NaN. */
TRF_INLINE bool trf_vec4_is_finite(trf_vec4 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z) && isfinite(v.w);
}

/** Whether all components are exactly equal. */
TRF_INLINE bool trf_vec4_equals(trf_vec4 a, trf_vec4 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

TRF_END_DECLS

#endif
