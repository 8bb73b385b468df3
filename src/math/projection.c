#include <trefoil/math/projection.h>

#include <math.h>

#include <trefoil/math/scalar.h>

/* A perspective matrix with its depth rows filled in. */
static trf_mat4 perspective_depth(double near_plane, double far_plane)
{
    double stretch = isinf(far_plane) ? 1 : far_plane / (far_plane - near_plane);
    return (trf_mat4){
        {[10] = (float)(1 - 2 * stretch), [11] = -1, [14] = (float)(-2 * near_plane * stretch)}};
}

trf_mat4 trf_mat4_perspective(float fov_y, float aspect, float near_plane, float far_plane)
{
    double focal_length = 1 / trf_tan(0.5 * fov_y);
    trf_mat4 m = perspective_depth(near_plane, far_plane);
    m.m[0] = (float)(focal_length / aspect);
    m.m[5] = (float)focal_length;
    return m;
}

trf_mat4 trf_mat4_frustum(float left, float right, float bottom, float top, float near_plane,
                          float far_plane)
{
    double width = (double)right - left, height = (double)top - bottom;
    trf_mat4 m = perspective_depth(near_plane, far_plane);
    m.m[0] = (float)(2.0 * near_plane / width);
    m.m[5] = (float)(2.0 * near_plane / height);
    m.m[8] = (float)(((double)right + left) / width);
    m.m[9] = (float)(((double)top + bottom) / height);
    return m;
}

/* Makes one axis of m take low to -1 and high to 1. */
static void map_axis(trf_mat4 *m, int axis, double low, double high)
{
    m->m[5 * axis] = (float)(2 / (high - low));
    m->m[12 + axis] = (float)((high + low) / (low - high));
}

trf_mat4 trf_mat4_orthographic(float left, float right, float bottom, float top, float near_plane,
                               float far_plane)
{
    trf_mat4 m = {{[15] = 1}};
    map_axis(&m, 0, left, right);
    map_axis(&m, 1, bottom, top);
    map_axis(&m, 2, -near_plane, -far_plane);
    return m;
}
