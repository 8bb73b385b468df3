/** @file Rotations as Euler angles. An order outside trf_euler_order is taken as XYZ. */
#ifndef TRF_MATH_EULER_H
#define TRF_MATH_EULER_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** Euler angles from their parts. */
TRF_INLINE trf_euler trf_euler_make(float x, float y, float z, trf_euler_order order)
{
    trf_euler euler = {x, y, z, order};
    return euler;
}

/** The rotation that the angles describe. */
TRF_API trf_quat trf_quat_from_euler(trf_euler euler);

/**
 * The angles of a rotation. The order's middle angle is in -pi/2..pi/2, the others in -pi..pi.
 * Within 0.00045 of gimbal lock, the order's last angle is 0 and the first takes the whole turn.
 */
TRF_API trf_euler trf_euler_from_quat(trf_quat q, trf_euler_order order);

TRF_END_DECLS

#endif
