/** @file View frustums, for culling. */
#ifndef TRF_MATH_FRUSTUM_H
#define TRF_MATH_FRUSTUM_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/**
 * The volume that a projection, or projection * view, shows. When far is infinite, or over about
 * 250,000 times near, floats cannot place the far plane: it then has a zero normal and culls
 * nothing.
 */
TRF_API trf_frustum trf_frustum_from_matrix(trf_mat4 view_projection);

/** Whether the point is inside or on all six planes. */
TRF_API bool trf_frustum_contains_point(trf_frustum frustum, trf_vec3 point);

/** False if the sphere is empty or wholly outside one plane. One just off an edge may pass.
 */
TRF_API bool trf_frustum_intersects_sphere(trf_frustum frustum, trf_sphere sphere);

/** False if the box is empty or wholly outside one plane. One just off an edge may pass. */
TRF_API bool trf_frustum_intersects_box(trf_frustum frustum, trf_box3 box);

TRF_END_DECLS

#endif
