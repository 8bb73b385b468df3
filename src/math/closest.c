#include "math/closest.h"

static point_pair nearer(point_pair a, point_pair b)
{
    bool b_wins =
        wide_square(wide_sub(b.first, b.second)) < wide_square(wide_sub(a.first, a.second));
    return b_wins ? b : a;
}

point_pair trf_closest_strokes(stroke a, stroke b)
{
    // Start where the whole lines pass closest (anywhere, if they are parallel). Distance is convex
    // in both parameters, so one projection each way then settles what clamping disturbed.
    wide3 normal = wide_cross(a.step, b.step);
    double t = wide_projection(wide_cross(wide_sub(b.origin, a.origin), b.step), normal);
    wide3 on_b = closest_stroke_point(b, stroke_at(a, wide_clamp(t, 0, a.limit))).first;
    return closest_stroke_point(a, on_b);
}

wide3 trf_barycentric_weights(trf_triangle triangle, wide3 point)
{
    wide3 ab = wide_between(triangle.a, triangle.b), ac = wide_between(triangle.a, triangle.c);
    wide3 offset = wide_sub(point, widen(triangle.a)), normal = wide_cross(ab, ac);
    double whole = wide_square(normal);
    double b = wide_dot(wide_cross(offset, ac), normal) / whole;
    double c = wide_dot(wide_cross(ab, offset), normal) / whole;
    return (wide3){1 - b - c, b, c};
}

static bool is_over_face(wide3 point, trf_triangle triangle)
{
    wide3 weights = trf_barycentric_weights(triangle, point);
    return weights.x >= 0 && weights.y >= 0 && weights.z >= 0;
}

static point_pair drop_to_plane(wide3 point, trf_triangle triangle)
{
    wide3 normal = wide_triangle_normal(triangle);
    double height = wide_projection(wide_sub(point, widen(triangle.a)), normal);
    return (point_pair){point, wide_add_scaled(point, normal, -height)};
}

point_pair trf_closest_point_triangle(wide3 point, trf_triangle triangle)
{
    if (is_over_face(point, triangle)) {
        return drop_to_plane(point, triangle);
    }
    point_pair best = closest_stroke_point(stroke_between(triangle.a, triangle.b), point);
    best = nearer(best, closest_stroke_point(stroke_between(triangle.b, triangle.c), point));
    best = nearer(best, closest_stroke_point(stroke_between(triangle.c, triangle.a), point));
    return (point_pair){point, best.first};
}

point_pair trf_closest_segment_triangle(stroke segment, trf_triangle triangle)
{
    wide3 normal = wide_triangle_normal(triangle);
    double t = wide_dot(wide_sub(widen(triangle.a), segment.origin), normal) /
               wide_dot(segment.step, normal);
    if (t >= 0 && t <= 1 && is_over_face(stroke_at(segment, t), triangle)) {
        return (point_pair){stroke_at(segment, t), stroke_at(segment, t)};
    }

    // Short of piercing the face, the segment is nearest to an edge, or one of its ends to the
    // face.
    point_pair best = trf_closest_strokes(segment, stroke_between(triangle.a, triangle.b));
    best = nearer(best, trf_closest_strokes(segment, stroke_between(triangle.b, triangle.c)));
    best = nearer(best, trf_closest_strokes(segment, stroke_between(triangle.c, triangle.a)));
    for (int end = 0; end <= 1; end++) {
        if (is_over_face(stroke_at(segment, end), triangle)) {
            best = nearer(best, drop_to_plane(stroke_at(segment, end), triangle));
        }
    }
    return best;
}

static point_pair closest_point_box(wide3 point, trf_box3 box)
{
    return (point_pair){point,
                        {wide_clamp(point.x, box.min.x, box.max.x),
                         wide_clamp(point.y, box.min.y, box.max.y),
                         wide_clamp(point.z, box.min.z, box.max.z)}};
}

/* Half the derivative, at t, of the squared distance from the segment to the box. */
static double recession(stroke segment, trf_box3 box, double t)
{
    point_pair pair = closest_point_box(stroke_at(segment, t), box);
    return wide_dot(wide_sub(pair.first, pair.second), segment.step);
}

point_pair trf_closest_segment_box(stroke segment, trf_box3 box)
{
    // The derivative only rises, and is linear between the places where the segment crosses the
    // plane of a face. Narrow down to the piece on which it changes sign, and interpolate.
    double low = 0, high = 1;
    for (int face = 0; face < 6; face++) {
        wide3 to_corner = wide_sub(widen(face < 3 ? box.min : box.max), segment.origin);
        double t = wide_component(to_corner, face % 3) / wide_component(segment.step, face % 3);
        if (t > low && t < high) {
            bool receding = recession(segment, box, t) > 0;
            low = receding ? low : t;
            high = receding ? t : high;
        }
    }
    double at_low = recession(segment, box, low), at_high = recession(segment, box, high);
    double share = at_low >= 0 ? 0 : at_high <= 0 ? 1 : at_low / (at_low - at_high);
    return closest_point_box(stroke_at(segment, low + share * (high - low)), box);
}
