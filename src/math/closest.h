/* Closest points in doubles, shared by the distance, overlap and ray queries. */
#ifndef MATH_CLOSEST_H
#define MATH_CLOSEST_H

#include "math/wide.h"

/* The nearest points of two shapes, in the order of the function's arguments. */
typedef struct point_pair {
    wide3 first, second;
} point_pair;

/* The points origin + t * step for t from 0 to limit: 1 for a segment, INFINITY for a ray. */
typedef struct stroke {
    wide3 origin, step;
    double limit;
} stroke;

static inline stroke stroke_between(trf_vec3 start, trf_vec3 end)
{
    return (stroke){widen(start), wide_between(start, end), 1};
}

static inline wide3 stroke_at(stroke s, double t)
{
    return wide_add_scaled(s.origin, s.step, t);
}

static inline double stroke_closest_t(stroke s, wide3 point)
{
    return wide_clamp(wide_projection(wide_sub(point, s.origin), s.step), 0, s.limit);
}

static inline point_pair closest_stroke_point(stroke s, wide3 point)
{
    return (point_pair){stroke_at(s, stroke_closest_t(s, point)), point};
}

static inline double pair_distance(point_pair pair)
{
    return wide_length(wide_sub(pair.first, pair.second));
}

/* Hands a pair to a public function's caller, and returns the distance. */
static inline float pair_report(point_pair pair, trf_vec3 *out_first, trf_vec3 *out_second)
{
    if (out_first) {
        *out_first = narrow(pair.first);
    }
    if (out_second) {
        *out_second = narrow(pair.second);
    }
    return (float)pair_distance(pair);
}

/* The weights of a, b and c for the point's projection; not finite if there is no area. */
wide3 trf_barycentric_weights(trf_triangle triangle, wide3 point);

point_pair trf_closest_strokes(stroke a, stroke b);
point_pair trf_closest_point_triangle(wide3 point, trf_triangle triangle);
point_pair trf_closest_segment_triangle(stroke segment, trf_triangle triangle);
point_pair trf_closest_segment_box(stroke segment, trf_box3 box);

#endif
