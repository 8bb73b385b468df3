#include <trefoil/math/plane.h>

#include <trefoil/math/mat3.h>
#include <trefoil/math/mat4.h>

#include "math/wide.h"

static trf_plane plane_through(wide3 normal, trf_vec3 point)
{
    // The constant is measured along the rounded normal, so that the point stays on the plane.
    trf_vec3 unit = narrow(wide_normalize(normal));
    return (trf_plane){unit, (float)-wide_dot(widen(unit), widen(point))};
}

trf_plane trf_plane_from_normal_point(trf_vec3 normal, trf_vec3 point)
{
    return plane_through(widen(normal), point);
}

trf_plane trf_plane_from_points(trf_vec3 a, trf_vec3 b, trf_vec3 c)
{
    return plane_through(wide_triangle_normal((trf_triangle){a, b, c}), a);
}

trf_plane trf_plane_normalize(trf_plane plane)
{
    double length = wide_length(widen(plane.normal));
    if (length == 0) {
        return plane;
    }
    return (trf_plane){trf_vec3_normalize(plane.normal), (float)(plane.constant / length)};
}

trf_plane trf_plane_transform(trf_plane plane, trf_mat4 m)
{
    trf_vec3 point = trf_vec3_scale(plane.normal, -plane.constant);
    return trf_plane_from_normal_point(trf_mat3_transform(trf_mat3_normal_matrix(m), plane.normal),
                                       trf_mat4_transform_point(m, point));
}

trf_vec3 trf_plane_closest_point(trf_plane plane, trf_vec3 point)
{
    double height = wide_plane_distance(plane, point);
    return narrow(wide_add_scaled(widen(point), widen(plane.normal), -height));
}
