/** @file Planes: the points p with dot(normal, p) + constant = 0. */
#ifndef TRF_MATH_PLANE_H
#define TRF_MATH_PLANE_H

#include <trefoil/math/vec3.h>

TRF_BEGIN_DECLS

/** A plane from a unit normal and the origin's signed distance from it. */
TRF_INLINE trf_plane trf_plane_make(trf_vec3 normal, float constant)
{
    trf_plane plane = {normal, constant};
    return plane;
}

/** The distance to a point, positive on the side that the normal points to. */
TRF_INLINE float trf_plane_distance_to_point(trf_plane plane, trf_vec3 point)
{
    return trf_vec3_dot(plane.normal, point) + plane.constant;
}

/** The plane through a point, with a normal of any length. */
TRF_API trf_plane trf_plane_from_normal_point(trf_vec3 normal, trf_vec3 point);

/** The plane from whose front a, b and c run anticlockwise. Points in a line give all zeros. */
TRF_API trf_plane trf_plane_from_points(trf_vec3 a, trf_vec3 b, trf_vec3 c);

/** The same plane with a unit normal. A zero normal is left as it is. */
TRF_API trf_plane trf_plane_normalize(trf_plane plane);

/** The plane moved by an invertible affine matrix. What was in front stays in front. */
TRF_API trf_plane trf_plane_transform(trf_plane plane, trf_mat4 m);

/** The point of the plane that is nearest to point. */
TRF_API trf_vec3 trf_plane_closest_point(trf_plane plane, trf_vec3 point);

TRF_END_DECLS

#endif
