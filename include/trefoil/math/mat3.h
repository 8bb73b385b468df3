/** @file 3x3 matrices, for normals and texture coordinates. */
#ifndef TRF_MATH_MAT3_H
#define TRF_MATH_MAT3_H

#include <trefoil/math/vec2.h>
#include <trefoil/math/vec3.h>

TRF_BEGIN_DECLS

/** The matrix that changes nothing. */
TRF_INLINE trf_mat3 trf_mat3_identity(void)
{
    trf_mat3 m = {{1, 0, 0, 0, 1, 0, 0, 0, 1}};
    return m;
}

/** The product m * v. */
TRF_INLINE trf_vec3 trf_mat3_transform(trf_mat3 m, trf_vec3 v)
{
    return trf_vec3_make(m.m[0] * v.x + m.m[3] * v.y + m.m[6] * v.z,
                         m.m[1] * v.x + m.m[4] * v.y + m.m[7] * v.z,
                         m.m[2] * v.x + m.m[5] * v.y + m.m[8] * v.z);
}

/** Moves a point in the plane, such as a texture coordinate, by an affine matrix. */
TRF_INLINE trf_vec2 trf_mat3_transform_point(trf_mat3 m, trf_vec2 point)
{
    trf_vec3 moved = trf_mat3_transform(m, trf_vec3_make(point.x, point.y, 1));
    return trf_vec2_make(moved.x, moved.y);
}

/** The upper left 3x3 of a 4x4 matrix. */
TRF_API trf_mat3 trf_mat3_from_mat4(trf_mat4 m);

/** The product a * b, which applies b and then a. */
TRF_API trf_mat3 trf_mat3_multiply(trf_mat3 a, trf_mat3 b);

/** Swaps rows and columns. */
TRF_API trf_mat3 trf_mat3_transpose(trf_mat3 m);

/** The determinant. */
TRF_API float trf_mat3_determinant(trf_mat3 m);

/** Inverts m. Returns false, and gives all zeros, if it has no finite inverse. */
TRF_API bool trf_mat3_invert(trf_mat3 m, trf_mat3 *out_inverse);

/**
 * The matrix that carries normals when m carries points: the inverse transpose of its 3x3.
 * Normalize what it yields. If m flattens space onto a plane, it yields that plane's normal.
 */
TRF_API trf_mat3 trf_mat3_normal_matrix(trf_mat4 m);

/** A texture's matrix, as in three.js: rotation, then repeat, both about center; then offset. */
TRF_API trf_mat3 trf_mat3_uv_transform(trf_vec2 offset, trf_vec2 repeat, float rotation,
                                       trf_vec2 center);

TRF_END_DECLS

#endif
