/* The top three rows of an affine matrix: what nodes store, and what the GPU is sent. */
#ifndef TRF_SRC_SCENE_AFFINE_H
#define TRF_SRC_SCENE_AFFINE_H

#include <trefoil/math.h>

#include "base/simd.h"

typedef struct trf_affine {
    float rows[3][4]; /* the translation is the last of each */
} trf_affine;

#define TRF_AFFINE_IDENTITY ((trf_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

static inline trf_f4 trf_affine_row_product(trf_f4 row, trf_f4 x, trf_f4 y, trf_f4 z)
{
    trf_mask4 last_lane = trf_f4_less(trf_f4_splat(0), trf_f4_make(0, 0, 0, 1));
    trf_f4 sum = trf_f4_mul_add(TRF_F4_LANE(row, 0), x, trf_f4_mul(TRF_F4_LANE(row, 1), y));
    trf_f4 translation = trf_f4_select(last_lane, row, trf_f4_splat(0));
    return trf_f4_add(sum, trf_f4_mul_add(TRF_F4_LANE(row, 2), z, translation));
}

/* `product` may be `a` or `b`. */
static inline void trf_affine_multiply(const trf_affine *a, const trf_affine *b,
                                       trf_affine *product)
{
    trf_f4 x = trf_f4_load(b->rows[0]);
    trf_f4 y = trf_f4_load(b->rows[1]);
    trf_f4 z = trf_f4_load(b->rows[2]);
    trf_f4_store(product->rows[0], trf_affine_row_product(trf_f4_load(a->rows[0]), x, y, z));
    trf_f4_store(product->rows[1], trf_affine_row_product(trf_f4_load(a->rows[1]), x, y, z));
    trf_f4_store(product->rows[2], trf_affine_row_product(trf_f4_load(a->rows[2]), x, y, z));
}

/* An axis for 0 to 2; the translation for 3. */
static inline trf_vec3 trf_affine_column(const trf_affine *a, int column)
{
    return trf_vec3_make(a->rows[0][column], a->rows[1][column], a->rows[2][column]);
}

static inline void trf_affine_set_column(trf_affine *a, int column, trf_vec3 value)
{
    a->rows[0][column] = value.x;
    a->rows[1][column] = value.y;
    a->rows[2][column] = value.z;
}

/* Sets all but the translation, from a unit quaternion. */
static inline void trf_affine_set_basis(trf_affine *a, trf_quat q, trf_vec3 scale)
{
    trf_vec3 twice = {2 * q.x, 2 * q.y, 2 * q.z};
    trf_vec3 square = {twice.x * q.x, twice.y * q.y, twice.z * q.z};
    trf_vec3 other_two = {twice.y * q.z, twice.z * q.x, twice.x * q.y};
    trf_vec3 with_w = trf_vec3_scale(twice, q.w);
    trf_vec3 sum = trf_vec3_add(other_two, with_w);
    trf_vec3 difference = trf_vec3_sub(other_two, with_w);
    trf_vec3 x = {1 - (square.y + square.z), sum.z, difference.y};
    trf_vec3 y = {difference.z, 1 - (square.x + square.z), sum.x};
    trf_vec3 z = {sum.y, difference.x, 1 - (square.x + square.y)};
    trf_affine_set_column(a, 0, trf_vec3_scale(x, scale.x));
    trf_affine_set_column(a, 1, trf_vec3_scale(y, scale.y));
    trf_affine_set_column(a, 2, trf_vec3_scale(z, scale.z));
}

static inline trf_vec3 trf_affine_transform_vector(const trf_affine *a, trf_vec3 v)
{
    return trf_vec3_make(a->rows[0][0] * v.x + a->rows[0][1] * v.y + a->rows[0][2] * v.z,
                         a->rows[1][0] * v.x + a->rows[1][1] * v.y + a->rows[1][2] * v.z,
                         a->rows[2][0] * v.x + a->rows[2][1] * v.y + a->rows[2][2] * v.z);
}

static inline trf_vec3 trf_affine_transform_point(const trf_affine *a, trf_vec3 point)
{
    return trf_vec3_add(trf_affine_transform_vector(a, point), trf_affine_column(a, 3));
}

/* Whether the matrix turns space inside out, so that triangles wind the other way. */
static inline bool trf_affine_mirrors(const trf_affine *a)
{
    trf_vec3 normal = trf_vec3_cross(trf_affine_column(a, 0), trf_affine_column(a, 1));
    return trf_vec3_dot(normal, trf_affine_column(a, 2)) < 0;
}

static inline trf_mat4 trf_affine_to_mat4(const trf_affine *a)
{
    trf_f4 x = trf_f4_load(a->rows[0]);
    trf_f4 y = trf_f4_load(a->rows[1]);
    trf_f4 z = trf_f4_load(a->rows[2]);
    trf_f4 w = trf_f4_make(0, 0, 0, 1);
    trf_f4_transpose(&x, &y, &z, &w);
    trf_mat4 matrix;
    trf_f4_store(matrix.m, x);
    trf_f4_store(matrix.m + 4, y);
    trf_f4_store(matrix.m + 8, z);
    trf_f4_store(matrix.m + 12, w);
    return matrix;
}

trf_affine trf_affine_from_mat4(const trf_mat4 *matrix);

/* Whether a matrix is finite and, but for rounding, has the last row (0, 0, 0, 1). */
bool trf_affine_can_hold(const trf_mat4 *matrix);

/* Whether the position and scale are finite. Finite entries can still make an axis too long. */
bool trf_affine_has_finite_parts(const trf_affine *a);

/* False, with `inverse` all zeros, if there is none. */
bool trf_affine_invert(const trf_affine *a, trf_affine *inverse);

#endif
