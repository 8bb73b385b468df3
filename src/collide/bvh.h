/* The inside of a tree of triangles. */
#ifndef TRF_SRC_COLLIDE_BVH_H
#define TRF_SRC_COLLIDE_BVH_H

#include <trefoil/collide/bvh.h>

#include "collide/walk.h"

#define TRF_TRIANGLE_FLOATS 9

struct trf_bvh {
    trf_tree tree;
    /*
     * For each leaf, nine rows: x, y and z of the first corners, then the second and the third.
     * A row is as long as its leaf has triangles, so no room is lost, and a load of four floats may
     * take in some of the next. A triangle that a refit found unsound is all NaN.
     */
    float *corners;
    trf_allocator allocator;
};

static inline const float *trf_bvh_leaf_rows(const trf_bvh *bvh, trf_leaf leaf)
{
    return bvh->corners + (size_t)leaf.first * TRF_TRIANGLE_FLOATS;
}

static inline unsigned trf_leaf_lanes(trf_leaf leaf)
{
    return (1U << leaf.count) - 1;
}

static inline trf_triangle trf_bvh_triangle(const trf_bvh *bvh, trf_leaf leaf, int lane)
{
    const float *at = trf_bvh_leaf_rows(bvh, leaf) + lane;
    size_t n = leaf.count;
    return (trf_triangle){{at[0], at[n], at[2 * n]},
                          {at[3 * n], at[4 * n], at[5 * n]},
                          {at[6 * n], at[7 * n], at[8 * n]}};
}

TRF_ALWAYS_INLINE void trf_bvh_start_walk(const trf_bvh *bvh, trf_walk *walk)
{
    trf_walk_start(walk, &bvh->tree, bvh->corners, TRF_TRIANGLE_FLOATS * sizeof(float));
}

/* Whether a point is within TRF_MAX_BVH_COORDINATE; false for NaN. */
static inline bool trf_is_in_range(trf_vec3 point)
{
    return fabsf(point.x) <= TRF_MAX_BVH_COORDINATE && fabsf(point.y) <= TRF_MAX_BVH_COORDINATE &&
           fabsf(point.z) <= TRF_MAX_BVH_COORDINATE;
}

/* The caller's filter, which may be NULL, over the defaults. False if it is not valid. */
bool trf_bvh_read_filter(const trf_bvh_filter *filter, trf_bvh_filter *merged);

static inline bool trf_bvh_filter_accepts(const trf_bvh_filter *filter, uint32_t triangle)
{
    return !filter->accept || filter->accept(triangle, filter->user);
}

typedef void trf_triangle_visitor(const trf_triangle *corners, uint32_t triangle, void *user);

/* Visits the triangles whose own boxes are within `distance` of `box`, roughly the nearer first. */
void trf_bvh_visit(const trf_bvh *bvh, trf_box3 box, float distance, const trf_bvh_filter *filter,
                   trf_triangle_visitor *visitor, void *user);

#endif
