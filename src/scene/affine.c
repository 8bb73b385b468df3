#include "scene/affine.h"

#include <float.h>

/* An inverse or a product can leave this much in the last row of an affine matrix. */
#define LAST_ROW_SLACK 1e-5F

trf_affine trf_affine_from_mat4(const trf_mat4 *matrix)
{
    const float *m = matrix->m;
    return (trf_affine){
        {{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

bool trf_affine_can_hold(const trf_mat4 *matrix)
{
    const float *m = matrix->m;
    return trf_mat4_is_finite(*matrix) &&
           fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1) <= LAST_ROW_SLACK;
}

bool trf_affine_has_finite_parts(const trf_affine *a)
{
    bool finite = trf_vec3_is_finite(trf_affine_column(a, 3));
    for (int column = 0; column < 3; column++) {
        trf_vec3 axis = trf_affine_column(a, column);
        finite &= (double)axis.x * axis.x + (double)axis.y * axis.y + (double)axis.z * axis.z <=
                  (double)FLT_MAX * FLT_MAX;
    }
    return finite;
}

bool trf_affine_invert(const trf_affine *a, trf_affine *inverse)
{
    // In doubles, since the determinant of a model in kilometres or microns leaves a float's range.
    double adjugate[3][3];
    for (int row = 0; row < 3; row++) {
        const float *next = a->rows[(row + 1) % 3];
        const float *last = a->rows[(row + 2) % 3];
        adjugate[0][row] = (double)next[1] * last[2] - (double)next[2] * last[1];
        adjugate[1][row] = (double)next[2] * last[0] - (double)next[0] * last[2];
        adjugate[2][row] = (double)next[0] * last[1] - (double)next[1] * last[0];
    }
    const float *top = a->rows[0];
    double determinant =
        top[0] * adjugate[0][0] + top[1] * adjugate[1][0] + top[2] * adjugate[2][0];
    double factor = determinant != 0 ? 1 / determinant : NAN;
    trf_vec3 offset = trf_affine_column(a, 3);
    bool finite = true;
    for (int row = 0; row < 3; row++) {
        const double *axis = adjugate[row];
        double values[4] = {axis[0], axis[1], axis[2],
                            -(axis[0] * offset.x + axis[1] * offset.y + axis[2] * offset.z)};
        for (int column = 0; column < 4; column++) {
            inverse->rows[row][column] = (float)(values[column] * factor);
            finite &= isfinite(inverse->rows[row][column]) != 0;
        }
    }
    if (!finite) {
        *inverse = (trf_affine){0};
    }
    return finite;
}
