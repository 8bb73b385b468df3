/** @file Spheres. A sphere includes its surface; an empty one meets nothing. */
#ifndef TRF_MATH_SPHERE_H
#define TRF_MATH_SPHERE_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** A sphere from its parts. */
TRF_INLINE trf_sphere trf_sphere_make(trf_vec3 center, float radius)
{
    trf_sphere sphere = {center, radius};
    return sphere;
}

/** The sphere that holds nothing, from which to grow bounds. */
TRF_INLINE trf_sphere trf_sphere_empty(void)
{
    trf_sphere sphere = {{0, 0, 0}, -1};
    return sphere;
}

/** Whether the radius is negative or NaN. A radius of 0 holds one point. */
TRF_INLINE bool trf_sphere_is_empty(trf_sphere sphere)
{
    return !(sphere.radius >= 0);
}

/** A sphere around count points, centred on their bounding box; empty for none. */
TRF_API trf_sphere trf_sphere_from_points(uint32_t count, const trf_vec3 *points);

/** The least sphere that holds the sphere and the point. */
TRF_API trf_sphere trf_sphere_expand(trf_sphere sphere, trf_vec3 point);

/** The least sphere that holds both. */
TRF_API trf_sphere trf_sphere_union(trf_sphere a, trf_sphere b);

/** A sphere around the sphere moved by an affine matrix, even with shear. Empty stays empty. */
TRF_API trf_sphere trf_sphere_transform(trf_sphere sphere, trf_mat4 m);

/** The box around the sphere. Empty stays empty. */
TRF_API trf_box3 trf_sphere_bounds(trf_sphere sphere);

/** Whether the point is in or on the sphere. */
TRF_API bool trf_sphere_contains_point(trf_sphere sphere, trf_vec3 point);

/** The point of a sphere, not empty, that is nearest to point: itself if inside. */
TRF_API trf_vec3 trf_sphere_closest_point(trf_sphere sphere, trf_vec3 point);

/** The distance from the surface to a point: negative inside, INFINITY for an empty sphere. */
TRF_API float trf_sphere_distance_to_point(trf_sphere sphere, trf_vec3 point);

TRF_END_DECLS

#endif
