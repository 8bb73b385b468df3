#include <trefoil/math/ray.h>

#include <trefoil/math/mat4.h>

#include "math/closest.h"

static stroke stroke_of(trf_ray ray)
{
    return (stroke){widen(ray.origin), widen(ray.direction), INFINITY};
}

trf_ray trf_ray_transform(trf_ray ray, trf_mat4 m)
{
    return (trf_ray){trf_mat4_transform_point(m, ray.origin),
                     trf_vec3_normalize(trf_mat4_transform_vector(m, ray.direction))};
}

trf_vec3 trf_ray_closest_point(trf_ray ray, trf_vec3 point)
{
    return narrow(closest_stroke_point(stroke_of(ray), widen(point)).first);
}

float trf_ray_distance_to_point(trf_ray ray, trf_vec3 point)
{
    return (float)pair_distance(closest_stroke_point(stroke_of(ray), widen(point)));
}

float trf_ray_distance_to_segment(trf_ray ray, trf_segment segment, trf_vec3 *out_on_ray,
                                  trf_vec3 *out_on_segment)
{
    point_pair pair =
        trf_closest_strokes(stroke_of(ray), stroke_between(segment.start, segment.end));
    return pair_report(pair, out_on_ray, out_on_segment);
}

float trf_line_closest_t(trf_ray line, trf_vec3 point)
{
    return (float)wide_projection(wide_between(line.origin, point), widen(line.direction));
}
