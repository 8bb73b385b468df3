/* The triangles near a moving segment, for callers with an exact test of their own. */
#ifndef TRF_SRC_COLLIDE_NEAR_H
#define TRF_SRC_COLLIDE_NEAR_H

#include "collide/bvh.h"
#include "math/closest.h"

/* A box around all that the segment passes through. */
trf_box3 trf_swept_bounds(stroke segment, wide3 motion);

/* Visits every triangle within `distance` of that, and a few more; roughly the nearer first. */
void trf_bvh_visit_near(const trf_bvh *bvh, stroke segment, wide3 motion, float distance,
                        const trf_bvh_filter *filter, trf_triangle_visitor *visitor, void *user);

#endif
