/** @file Rays, and the whole lines through them. */
#ifndef TRF_MATH_RAY_H
#define TRF_MATH_RAY_H

#include <trefoil/math/vec3.h>

TRF_BEGIN_DECLS

/** A ray from its parts. With a unit direction, every t is a distance. */
TRF_INLINE trf_ray trf_ray_make(trf_vec3 origin, trf_vec3 direction)
{
    trf_ray ray = {origin, direction};
    return ray;
}

/** The point origin + t * direction. */
TRF_INLINE trf_vec3 trf_ray_at(trf_ray ray, float t)
{
    return trf_vec3_add_scaled(ray.origin, ray.direction, t);
}

/** The ray with its origin moved to the point at t. */
TRF_INLINE trf_ray trf_ray_recast(trf_ray ray, float t)
{
    return trf_ray_make(trf_ray_at(ray, t), ray.direction);
}

/** Whether origins and directions are exactly equal. */
TRF_INLINE bool trf_ray_equals(trf_ray a, trf_ray b)
{
    return trf_vec3_equals(a.origin, b.origin) && trf_vec3_equals(a.direction, b.direction);
}

/** The ray moved by an affine matrix, with its direction normalized. */
TRF_API trf_ray trf_ray_transform(trf_ray ray, trf_mat4 m);

/** The point of the ray that is nearest to point: the origin if point is behind it. */
TRF_API trf_vec3 trf_ray_closest_point(trf_ray ray, trf_vec3 point);

/** The distance to a point. */
TRF_API float trf_ray_distance_to_point(trf_ray ray, trf_vec3 point);

/** The distance to a segment, and the nearest point of each. Outputs may be NULL. */
TRF_API float trf_ray_distance_to_segment(trf_ray ray, trf_segment segment, trf_vec3 *out_on_ray,
                                          trf_vec3 *out_on_segment);

/*
 * Each of these finds the least t >= 0 at which the ray is on a surface: from inside a solid, that
 * is where it leaves. Touching counts. A miss returns false and leaves out_t, which may be NULL for
 * a plain yes or no. A hit's t is always finite. Empty shapes, NaNs and zero directions miss.
 */

/** Hits a sphere. */
TRF_API bool trf_ray_intersect_sphere(trf_ray ray, trf_sphere sphere, float *out_t);

/** Hits a box. */
TRF_API bool trf_ray_intersect_box(trf_ray ray, trf_box3 box, float *out_t);

/** Hits a capsule. */
TRF_API bool trf_ray_intersect_capsule(trf_ray ray, trf_capsule capsule, float *out_t);

/** Hits a plane from either side. A ray in the plane hits at 0; one parallel to it misses. */
TRF_API bool trf_ray_intersect_plane(trf_ray ray, trf_plane plane, float *out_t);

/**
 * Hits a triangle. No ray slips between triangles that share an edge or a corner. A triangle that
 * has no area, or is seen edge-on, is missed.
 */
TRF_API bool trf_ray_intersect_triangle(trf_ray ray, trf_triangle triangle, bool cull_back_face,
                                        float *out_t);

/*
 * These take a ray as the whole line through it, so t is negative behind the origin. Solids give
 * both crossings, enter <= exit. In all else they are like the functions above.
 */

/** The t of the line's point that is nearest to point; 0 for a zero direction. */
TRF_API float trf_line_closest_t(trf_ray line, trf_vec3 point);

/** Crosses a sphere. */
TRF_API bool trf_line_intersect_sphere(trf_ray line, trf_sphere sphere, float *out_enter,
                                       float *out_exit);

/** Crosses a box. */
TRF_API bool trf_line_intersect_box(trf_ray line, trf_box3 box, float *out_enter, float *out_exit);

/** Crosses a capsule. */
TRF_API bool trf_line_intersect_capsule(trf_ray line, trf_capsule capsule, float *out_enter,
                                        float *out_exit);

/** Crosses a plane: the signed distance to it, along the line. */
TRF_API bool trf_line_intersect_plane(trf_ray line, trf_plane plane, float *out_t);

/** Crosses a triangle, from either side. */
TRF_API bool trf_line_intersect_triangle(trf_ray line, trf_triangle triangle, float *out_t);

TRF_END_DECLS

#endif
