/** @file 4x4 matrices. They act on column vectors, so a * b applies b first. */
#ifndef TRF_MATH_MAT4_H
#define TRF_MATH_MAT4_H

#include <trefoil/math/vec3.h>
#include <trefoil/math/vec4.h>

TRF_BEGIN_DECLS

/** The matrix that changes nothing. */
TRF_INLINE trf_mat4 trf_mat4_identity(void)
{
    trf_mat4 m = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    return m;
}

/** Where an affine matrix puts the origin. */
TRF_INLINE trf_vec3 trf_mat4_position(trf_mat4 m)
{
    return trf_vec3_make(m.m[12], m.m[13], m.m[14]);
}

/** The product m * v. */
TRF_INLINE trf_vec4 trf_mat4_transform(trf_mat4 m, trf_vec4 v)
{
    return trf_vec4_make(m.m[0] * v.x + m.m[4] * v.y + m.m[8] * v.z + m.m[12] * v.w,
                         m.m[1] * v.x + m.m[5] * v.y + m.m[9] * v.z + m.m[13] * v.w,
                         m.m[2] * v.x + m.m[6] * v.y + m.m[10] * v.z + m.m[14] * v.w,
                         m.m[3] * v.x + m.m[7] * v.y + m.m[11] * v.z + m.m[15] * v.w);
}

/** Moves a point, and divides by its w. */
TRF_INLINE trf_vec3 trf_mat4_transform_point(trf_mat4 m, trf_vec3 point)
{
    trf_vec4 v = trf_mat4_transform(m, trf_vec4_make(point.x, point.y, point.z, 1));
    return trf_vec3_make(v.x / v.w, v.y / v.w, v.z / v.w);
}

/** Turns and scales a vector. Translation does not apply, and the result is not normalized. */
TRF_INLINE trf_vec3 trf_mat4_transform_vector(trf_mat4 m, trf_vec3 v)
{
    return trf_vec3_make(m.m[0] * v.x + m.m[4] * v.y + m.m[8] * v.z,
                         m.m[1] * v.x + m.m[5] * v.y + m.m[9] * v.z,
                         m.m[2] * v.x + m.m[6] * v.y + m.m[10] * v.z);
}

/** The product a * b, which applies b and then a. */
TRF_API trf_mat4 trf_mat4_multiply(trf_mat4 a, trf_mat4 b);

/** Swaps rows and columns. */
TRF_API trf_mat4 trf_mat4_transpose(trf_mat4 m);

/** The determinant. That of an affine matrix is negative when it mirrors. */
TRF_API float trf_mat4_determinant(trf_mat4 m);

/** Inverts m. Returns false, and gives all zeros, if it has no finite inverse. */
TRF_API bool trf_mat4_invert(trf_mat4 m, trf_mat4 *out_inverse);

/** Whether no element is infinite or NaN. */
TRF_API bool trf_mat4_is_finite(trf_mat4 m);

/** Whether all elements are exactly equal. */
TRF_API bool trf_mat4_equals(trf_mat4 a, trf_mat4 b);

TRF_END_DECLS

#endif
