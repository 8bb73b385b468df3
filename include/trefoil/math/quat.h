/** @file Rotations as quaternions. Arguments are of unit length unless a function says otherwise.
 */
#ifndef TRF_MATH_QUAT_H
#define TRF_MATH_QUAT_H

#include <trefoil/math/vec3.h>

TRF_BEGIN_DECLS

/** A quaternion from its components. */
TRF_INLINE trf_quat trf_quat_make(float x, float y, float z, float w)
{
    trf_quat q = {x, y, z, w};
    return q;
}

/** No rotation. */
TRF_INLINE trf_quat trf_quat_identity(void)
{
    return trf_quat_make(0, 0, 0, 1);
}

/** The product a * b, which rotates by b and then by a. */
TRF_INLINE trf_quat trf_quat_multiply(trf_quat a, trf_quat b)
{
    return trf_quat_make(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                         a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                         a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                         a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}

/** The opposite rotation. */
TRF_INLINE trf_quat trf_quat_conjugate(trf_quat q)
{
    return trf_quat_make(-q.x, -q.y, -q.z, q.w);
}

/** The dot product, of quaternions of any length. */
TRF_INLINE float trf_quat_dot(trf_quat a, trf_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/** Rotates a vector. */
TRF_INLINE trf_vec3 trf_quat_rotate(trf_quat q, trf_vec3 v)
{
    trf_vec3 axis = trf_vec3_make(q.x, q.y, q.z);
    trf_vec3 across = trf_vec3_scale(trf_vec3_cross(axis, v), 2);
    return trf_vec3_add(trf_vec3_add_scaled(v, across, q.w), trf_vec3_cross(axis, across));
}

/** Whether no component is infinite or NaN. */
TRF_INLINE bool trf_quat_is_finite(trf_quat q)
{
    return isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
}

/** Whether all components are exactly equal. q and -q differ, though they rotate alike. */
TRF_INLINE bool trf_quat_equals(trf_quat a, trf_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/** Scales a quaternion of any length to unit length. Zero gives the identity. */
TRF_API trf_quat trf_quat_normalize(trf_quat q);

/** A turn, anticlockwise seen from the tip of an axis of any length. A zero axis does not turn. */
TRF_API trf_quat trf_quat_from_axis_angle(trf_vec3 axis, float angle);

/** Returns the angle, 0..pi, and gives the unit axis (+X when there is no rotation). */
TRF_API float trf_quat_to_axis_angle(trf_quat q, trf_vec3 *out_axis);

/** The shortest turn that takes one direction to another; a half turn if they are opposite. */
TRF_API trf_quat trf_quat_from_unit_vectors(trf_vec3 from, trf_vec3 to);

/** The rotation of a matrix without scale. For any other, see trf_mat4_decompose(). */
TRF_API trf_quat trf_quat_from_mat4(trf_mat4 m);

/** The angle of the shortest turn from a to b, 0..pi. */
TRF_API float trf_quat_angle(trf_quat a, trf_quat b);

/** Turns at constant speed, the short way round: exactly a at t = 0 and b at t = 1. */
TRF_API trf_quat trf_quat_slerp(trf_quat a, trf_quat b, float t);

/** Turns from one rotation towards another by at most max_angle, and stops on it. */
TRF_API trf_quat trf_quat_rotate_towards(trf_quat from, trf_quat to, float max_angle);

TRF_END_DECLS

#endif
