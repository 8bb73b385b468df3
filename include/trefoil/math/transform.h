/** @file Affine matrices, built from position, rotation and scale and taken apart again. */
#ifndef TRF_MATH_TRANSFORM_H
#define TRF_MATH_TRANSFORM_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** The transform that changes nothing. */
TRF_INLINE trf_transform trf_transform_identity(void)
{
    trf_transform transform = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    return transform;
}

/** The matrix T * R * S. The rotation is of unit length. */
TRF_API trf_mat4 trf_mat4_compose(trf_transform transform);

/**
 * Splits a finite affine matrix into parts that rebuild it, unless it has shear. The rotation is
 * always of unit length, also when axes have zero scale. Mirroring shows as a negative x scale.
 */
TRF_API trf_transform trf_mat4_decompose(trf_mat4 m);

/** Whether two axes are over 0.0001 radians from square, so that no trf_transform can hold m. */
TRF_API bool trf_mat4_has_shear(trf_mat4 m);

/** The length of the longest axis. Shear can stretch further: see trf_sphere_transform(). */
TRF_API float trf_mat4_max_scale(trf_mat4 m);

/** A matrix that only moves. */
TRF_API trf_mat4 trf_mat4_from_translation(trf_vec3 offset);

/** A matrix that only turns. */
TRF_API trf_mat4 trf_mat4_from_quat(trf_quat rotation);

/** A matrix that only scales. */
TRF_API trf_mat4 trf_mat4_from_scale(trf_vec3 scale);

/** The matrix that takes the X, Y and Z axes to these vectors, and leaves the origin. */
TRF_API trf_mat4 trf_mat4_from_basis(trf_vec3 x, trf_vec3 y, trf_vec3 z);

/**
 * The rotation (no translation) that points -Z from eye to target, with +Y as near to up as can
 * be. It is a rotation for all finite input: eye on target looks down -Z, and a view along up
 * takes the roll that three.js does.
 */
TRF_API trf_mat4 trf_mat4_look_at(trf_vec3 eye, trf_vec3 target, trf_vec3 up);

TRF_END_DECLS

#endif
