#include <trefoil/math/frustum.h>

#include <float.h>

#include <trefoil/math/box3.h>
#include <trefoil/math/sphere.h>

#include "math/wide.h"

/* The plane where a clip coordinate, times sign, equals -w. */
static trf_plane clip_plane(const trf_mat4 *m, int axis, double sign)
{
    wide3 w_row = {m->m[3], m->m[7], m->m[11]};
    wide3 row = {m->m[axis], m->m[4 + axis], m->m[8 + axis]};
    wide3 normal = wide_add_scaled(w_row, row, sign);
    double length = wide_length(normal);

    // The rows of a distant far plane cancel. Their rounding errors would cull things in view.
    if (length <= 64 * FLT_EPSILON * wide_length(w_row)) {
        return (trf_plane){{0, 0, 0}, FLT_MAX};
    }
    return (trf_plane){narrow(wide_scale(normal, 1 / length)),
                       (float)((m->m[15] + sign * m->m[12 + axis]) / length)};
}

trf_frustum trf_frustum_from_matrix(trf_mat4 view_projection)
{
    const trf_mat4 *m = &view_projection;
    return (trf_frustum){{clip_plane(m, 0, -1), clip_plane(m, 0, 1), clip_plane(m, 1, 1),
                          clip_plane(m, 1, -1), clip_plane(m, 2, -1), clip_plane(m, 2, 1)}};
}

bool trf_frustum_contains_point(trf_frustum frustum, trf_vec3 point)
{
    return trf_frustum_intersects_sphere(frustum, (trf_sphere){point, 0});
}

bool trf_frustum_intersects_sphere(trf_frustum frustum, trf_sphere sphere)
{
    for (int i = 0; i < 6; i++) {
        if (!(wide_plane_distance(frustum.planes[i], sphere.center) >= -sphere.radius)) {
            return false;
        }
    }
    return !trf_sphere_is_empty(sphere);
}

bool trf_frustum_intersects_box(trf_frustum frustum, trf_box3 box)
{
    for (int i = 0; i < 6; i++) {
        trf_vec3 normal = frustum.planes[i].normal;
        trf_vec3 deepest = {normal.x > 0 ? box.max.x : box.min.x,
                            normal.y > 0 ? box.max.y : box.min.y,
                            normal.z > 0 ? box.max.z : box.min.z};
        if (wide_plane_distance(frustum.planes[i], deepest) < 0) {
            return false;
        }
    }
    return !trf_box3_is_empty(box);
}
