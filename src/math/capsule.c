#include <trefoil/math/capsule.h>

#include <trefoil/math/box3.h>
#include <trefoil/math/segment.h>
#include <trefoil/math/sphere.h>

trf_box3 trf_capsule_bounds(trf_capsule capsule)
{
    return trf_box3_union(trf_sphere_bounds((trf_sphere){capsule.start, capsule.radius}),
                          trf_sphere_bounds((trf_sphere){capsule.end, capsule.radius}));
}

/* A capsule is a swept sphere, so to a point it is the nearest of those spheres. */
static trf_sphere nearest_sphere(trf_capsule capsule, trf_vec3 point)
{
    trf_segment axis = {capsule.start, capsule.end};
    return (trf_sphere){trf_segment_closest_point(axis, point), capsule.radius};
}

trf_vec3 trf_capsule_closest_point(trf_capsule capsule, trf_vec3 point)
{
    return trf_sphere_closest_point(nearest_sphere(capsule, point), point);
}

float trf_capsule_distance_to_point(trf_capsule capsule, trf_vec3 point)
{
    return trf_sphere_distance_to_point(nearest_sphere(capsule, point), point);
}
