#include <trefoil/math/triangle.h>

#include <trefoil/math/box3.h>

#include "math/closest.h"

trf_vec3 trf_triangle_normal(trf_triangle triangle)
{
    return narrow(wide_normalize(wide_triangle_normal(triangle)));
}

float trf_triangle_area(trf_triangle triangle)
{
    return (float)(0.5 * wide_length(wide_triangle_normal(triangle)));
}

trf_box3 trf_triangle_bounds(trf_triangle triangle)
{
    trf_box3 box = {triangle.a, triangle.a};
    return trf_box3_expand(trf_box3_expand(box, triangle.b), triangle.c);
}

bool trf_triangle_barycentric(trf_triangle triangle, trf_vec3 point, trf_vec3 *out_weights)
{
    trf_vec3 weights = narrow(trf_barycentric_weights(triangle, widen(point)));
    bool finite = trf_vec3_is_finite(weights);
    *out_weights = finite ? weights : (trf_vec3){0, 0, 0};
    return finite;
}

trf_vec3 trf_triangle_closest_point(trf_triangle triangle, trf_vec3 point)
{
    return narrow(trf_closest_point_triangle(widen(point), triangle).second);
}
