/** @file Projection matrices. The view is down -Z, and depth runs from -1 (near) to 1 (far). */
#ifndef TRF_MATH_PROJECTION_H
#define TRF_MATH_PROJECTION_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/**
 * A centred perspective projection.
 *
 * @param fov_y The whole vertical angle in radians, between 0 and pi.
 * @param aspect Width over height.
 * @param near_plane A positive distance.
 * @param far_plane A greater one, or INFINITY.
 */
TRF_API trf_mat4 trf_mat4_perspective(float fov_y, float aspect, float near_plane, float far_plane);

/** A perspective projection through a rectangle on the near plane. far_plane may be INFINITY. */
TRF_API trf_mat4 trf_mat4_frustum(float left, float right, float bottom, float top,
                                  float near_plane, float far_plane);

/** A parallel projection of a box, whose extents are finite and not zero. */
TRF_API trf_mat4 trf_mat4_orthographic(float left, float right, float bottom, float top,
                                       float near_plane, float far_plane);

TRF_END_DECLS

#endif
