#include <trefoil/math/segment.h>

#include "math/closest.h"

static stroke stroke_of(trf_segment segment)
{
    return stroke_between(segment.start, segment.end);
}

float trf_segment_closest_t(trf_segment segment, trf_vec3 point)
{
    return (float)stroke_closest_t(stroke_of(segment), widen(point));
}

trf_vec3 trf_segment_closest_point(trf_segment segment, trf_vec3 point)
{
    return narrow(closest_stroke_point(stroke_of(segment), widen(point)).first);
}

float trf_segment_distance_to_segment(trf_segment a, trf_segment b, trf_vec3 *out_on_a,
                                      trf_vec3 *out_on_b)
{
    return pair_report(trf_closest_strokes(stroke_of(a), stroke_of(b)), out_on_a, out_on_b);
}

float trf_segment_distance_to_triangle(trf_segment segment, trf_triangle triangle,
                                       trf_vec3 *out_on_segment, trf_vec3 *out_on_triangle)
{
    return pair_report(trf_closest_segment_triangle(stroke_of(segment), triangle), out_on_segment,
                       out_on_triangle);
}

float trf_segment_distance_to_box(trf_segment segment, trf_box3 box, trf_vec3 *out_on_segment,
                                  trf_vec3 *out_on_box)
{
    return pair_report(trf_closest_segment_box(stroke_of(segment), box), out_on_segment,
                       out_on_box);
}
