#include <trefoil/math/mat4.h>

#include "math/wide.h"

trf_mat4 trf_mat4_multiply(trf_mat4 a, trf_mat4 b)
{
    trf_mat4 product;
    for (int column = 0; column < 16; column += 4) {
        const float *weights = &b.m[column];
        for (int row = 0; row < 4; row++) {
            product.m[column + row] = a.m[row] * weights[0] + a.m[4 + row] * weights[1] +
                                      a.m[8 + row] * weights[2] + a.m[12 + row] * weights[3];
        }
    }
    return product;
}

trf_mat4 trf_mat4_transpose(trf_mat4 m)
{
    trf_mat4 transposed;
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 4; row++) {
            transposed.m[4 * column + row] = m.m[4 * row + column];
        }
    }
    return transposed;
}

/* The six 2x2 minors of two adjacent columns: those of the top three rows, and those of the last.
 */
typedef struct minors {
    wide3 top, bottom;
} minors;

static inline minors minors_of(const trf_mat4 *m, int first)
{
    wide3 a = wide_column(m, first), b = wide_column(m, first + 1);
    double a_w = m->m[4 * first + 3], b_w = m->m[4 * first + 7];
    return (minors){wide_cross(a, b), wide_add_scaled(wide_scale(a, b_w), b, -a_w)};
}

/* Exactly 0 for a singular matrix, whose rounding errors would otherwise pass for a tiny volume. */
static inline double determinant_of(minors left, minors right)
{
    double sum = wide_dot(left.top, right.bottom) + wide_dot(right.top, left.bottom);
    double error = wide_dot_error(left.top, right.bottom) + wide_dot_error(right.top, left.bottom);
    return fabs(sum) < error ? 0 : sum;
}

float trf_mat4_determinant(trf_mat4 m)
{
    return (float)determinant_of(minors_of(&m, 0), minors_of(&m, 2));
}

/* Writes the row that is perpendicular to one column of m and to a pair of its others. */
static inline void set_inverse_row(trf_mat4 *inverse, int row, const trf_mat4 *m, int column,
                                   minors pair, double factor)
{
    wide3 v = wide_column(m, column);
    wide3 xyz = wide_add_scaled(wide_cross(v, pair.bottom), pair.top, m->m[4 * column + 3]);
    inverse->m[row] = (float)(xyz.x * factor);
    inverse->m[4 + row] = (float)(xyz.y * factor);
    inverse->m[8 + row] = (float)(xyz.z * factor);
    inverse->m[12 + row] = (float)(-wide_dot(v, pair.top) * factor);
}

bool trf_mat4_invert(trf_mat4 m, trf_mat4 *out_inverse)
{
    minors left = minors_of(&m, 0), right = minors_of(&m, 2);
    double factor = 1 / determinant_of(left, right);
    trf_mat4 inverse;
    set_inverse_row(&inverse, 0, &m, 1, right, factor);
    set_inverse_row(&inverse, 1, &m, 0, right, -factor);
    set_inverse_row(&inverse, 2, &m, 3, left, factor);
    set_inverse_row(&inverse, 3, &m, 2, left, -factor);

    bool finite = trf_mat4_is_finite(inverse);
    *out_inverse = finite ? inverse : (trf_mat4){{0}};
    return finite;
}

bool trf_mat4_is_finite(trf_mat4 m)
{
    // Without an early exit, the loop vectorizes.
    int finite = 0;
    for (int i = 0; i < 16; i++) {
        finite += fabsf(m.m[i]) < INFINITY;
    }
    return finite == 16;
}

bool trf_mat4_equals(trf_mat4 a, trf_mat4 b)
{
    int equal = 0;
    for (int i = 0; i < 16; i++) {
        equal += a.m[i] == b.m[i];
    }
    return equal == 16;
}
