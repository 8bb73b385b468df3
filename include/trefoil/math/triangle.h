/** @file Triangles. One without area acts as the segment or point that it covers. */
#ifndef TRF_MATH_TRIANGLE_H
#define TRF_MATH_TRIANGLE_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** A triangle from its corners, anticlockwise as seen from the front. */
TRF_INLINE trf_triangle trf_triangle_make(trf_vec3 a, trf_vec3 b, trf_vec3 c)
{
    trf_triangle triangle = {a, b, c};
    return triangle;
}

/** The unit normal of the front; zero if there is no area. */
TRF_API trf_vec3 trf_triangle_normal(trf_triangle triangle);

/** The area. */
TRF_API float trf_triangle_area(trf_triangle triangle);

/** The box around the corners. */
TRF_API trf_box3 trf_triangle_bounds(trf_triangle triangle);

/**
 * The weights of a, b and c, as x, y and z, that give the point's projection on the triangle's
 * plane. They sum to 1, and none is negative inside. Returns false, and zeros, if there is no area.
 */
TRF_API bool trf_triangle_barycentric(trf_triangle triangle, trf_vec3 point, trf_vec3 *out_weights);

/** The point of the triangle that is nearest to point. */
TRF_API trf_vec3 trf_triangle_closest_point(trf_triangle triangle, trf_vec3 point);

TRF_END_DECLS

#endif
