/** @file Axis-aligned boxes. A box includes its faces; an empty one meets nothing. */
#ifndef TRF_MATH_BOX3_H
#define TRF_MATH_BOX3_H

#include <trefoil/math/vec3.h>

TRF_BEGIN_DECLS

/** A box from its least and greatest corners. */
TRF_INLINE trf_box3 trf_box3_make(trf_vec3 min, trf_vec3 max)
{
    trf_box3 box = {min, max};
    return box;
}

/** The box that holds nothing, from which to grow bounds. */
TRF_INLINE trf_box3 trf_box3_empty(void)
{
    trf_box3 box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    return box;
}

/** Whether the box holds no point. A box around one point is not empty; one with a NaN is. */
TRF_INLINE bool trf_box3_is_empty(trf_box3 box)
{
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

/** Grows the box to hold a point. NaN components are ignored. */
TRF_INLINE trf_box3 trf_box3_expand(trf_box3 box, trf_vec3 point)
{
    return trf_box3_make(trf_vec3_min(box.min, point), trf_vec3_max(box.max, point));
}

/** The least box that holds both. Either may be trf_box3_empty(), as empty results all are. */
TRF_INLINE trf_box3 trf_box3_union(trf_box3 a, trf_box3 b)
{
    return trf_box3_make(trf_vec3_min(a.min, b.min), trf_vec3_max(a.max, b.max));
}

/** Whether the point is in or on the box. */
TRF_INLINE bool trf_box3_contains_point(trf_box3 box, trf_vec3 point)
{
    return box.min.x <= point.x && point.x <= box.max.x && box.min.y <= point.y &&
           point.y <= box.max.y && box.min.z <= point.z && point.z <= box.max.z;
}

/** The bounds of count points; empty for none. */
TRF_API trf_box3 trf_box3_from_points(uint32_t count, const trf_vec3 *points);

/** A box from its middle and its whole width, height and depth. */
TRF_API trf_box3 trf_box3_from_center_size(trf_vec3 center, trf_vec3 size);

/** The middle; the origin for an empty box. */
TRF_API trf_vec3 trf_box3_center(trf_box3 box);

/** Width, height and depth; zero for an empty box. */
TRF_API trf_vec3 trf_box3_size(trf_box3 box);

/** Moves every face out by margin, or in if it is negative. */
TRF_API trf_box3 trf_box3_inflate(trf_box3 box, float margin);

/** The part that two boxes share. */
TRF_API trf_box3 trf_box3_intersection(trf_box3 a, trf_box3 b);

/** The bounds of a finite box moved by an affine matrix. Empty stays empty. */
TRF_API trf_box3 trf_box3_transform(trf_box3 box, trf_mat4 m);

/** The sphere through the corners. Empty stays empty. */
TRF_API trf_sphere trf_box3_bounding_sphere(trf_box3 box);

/** Whether inner lies wholly in box. An empty inner always does. */
TRF_API bool trf_box3_contains_box(trf_box3 box, trf_box3 inner);

/** The point of a box, not empty, that is nearest to point: itself if inside. */
TRF_API trf_vec3 trf_box3_closest_point(trf_box3 box, trf_vec3 point);

/** The distance to a point: 0 inside, INFINITY for an empty box. */
TRF_API float trf_box3_distance_to_point(trf_box3 box, trf_vec3 point);

TRF_END_DECLS

#endif
