/** @file Whether two shapes share a point. Touching counts, and an empty shape meets nothing. */
#ifndef TRF_MATH_OVERLAP_H
#define TRF_MATH_OVERLAP_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** Whether two boxes meet. */
TRF_API bool trf_box3_intersects_box(trf_box3 a, trf_box3 b);

/** Whether a box and a sphere meet. */
TRF_API bool trf_box3_intersects_sphere(trf_box3 box, trf_sphere sphere);

/** Whether a box and a capsule meet. */
TRF_API bool trf_box3_intersects_capsule(trf_box3 box, trf_capsule capsule);

/** Whether a box and a triangle meet. */
TRF_API bool trf_box3_intersects_triangle(trf_box3 box, trf_triangle triangle);

/** Whether a plane cuts or touches a box. */
TRF_API bool trf_box3_intersects_plane(trf_box3 box, trf_plane plane);

/** Whether two spheres meet. */
TRF_API bool trf_sphere_intersects_sphere(trf_sphere a, trf_sphere b);

/** Whether a sphere and a capsule meet. */
TRF_API bool trf_sphere_intersects_capsule(trf_sphere sphere, trf_capsule capsule);

/** Whether a sphere and a triangle meet. */
TRF_API bool trf_sphere_intersects_triangle(trf_sphere sphere, trf_triangle triangle);

/** Whether a plane cuts or touches a sphere. */
TRF_API bool trf_sphere_intersects_plane(trf_sphere sphere, trf_plane plane);

/** Whether two capsules meet. */
TRF_API bool trf_capsule_intersects_capsule(trf_capsule a, trf_capsule b);

/** Whether a capsule and a triangle meet. */
TRF_API bool trf_capsule_intersects_triangle(trf_capsule capsule, trf_triangle triangle);

/** Whether a plane cuts or touches a capsule. */
TRF_API bool trf_capsule_intersects_plane(trf_capsule capsule, trf_plane plane);

TRF_END_DECLS

#endif
