/** @file Line segments. One of zero length acts as a point. */
#ifndef TRF_MATH_SEGMENT_H
#define TRF_MATH_SEGMENT_H

#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

/** A segment from its ends. */
TRF_INLINE trf_segment trf_segment_make(trf_vec3 start, trf_vec3 end)
{
    trf_segment segment = {start, end};
    return segment;
}

/** Where the segment is nearest to point, from 0 (start) to 1 (end). */
TRF_API float trf_segment_closest_t(trf_segment segment, trf_vec3 point);

/** The point of the segment that is nearest to point. */
TRF_API trf_vec3 trf_segment_closest_point(trf_segment segment, trf_vec3 point);

/** The distance between two segments, and the nearest point of each. Outputs may be NULL. */
TRF_API float trf_segment_distance_to_segment(trf_segment a, trf_segment b, trf_vec3 *out_on_a,
                                              trf_vec3 *out_on_b);

/** The distance to a triangle, and the nearest point of each. Outputs may be NULL. */
TRF_API float trf_segment_distance_to_triangle(trf_segment segment, trf_triangle triangle,
                                               trf_vec3 *out_on_segment, trf_vec3 *out_on_triangle);

/**
 * The distance to a finite box that is not empty, and the nearest point of each. It is 0 inside.
 * Outputs may be NULL.
 */
TRF_API float trf_segment_distance_to_box(trf_segment segment, trf_box3 box,
                                          trf_vec3 *out_on_segment, trf_vec3 *out_on_box);

TRF_END_DECLS

#endif
