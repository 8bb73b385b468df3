/* Every shape is convex, so a line meets it in one span of t. Rays and lines both read that span.
 */
#include <trefoil/math/ray.h>

#include <float.h>

#include <trefoil/math/box3.h>

#include "math/wide.h"

/* Empty unless enter <= exit. */
typedef struct span {
    double enter, exit;
} span;

static const span NOWHERE = {INFINITY, -INFINITY};
static const span EVERYWHERE = {-INFINITY, INFINITY};

static inline span span_between(double a, double b)
{
    return a <= b ? (span){a, b} : b < a ? (span){b, a} : NOWHERE;
}

static inline span span_overlap(span a, span b)
{
    span both = {wide_max(a.enter, b.enter), wide_min(a.exit, b.exit)};
    return both.enter <= both.exit ? both : NOWHERE;
}

static inline span span_hull(span a, span b)
{
    return (span){wide_min(a.enter, b.enter), wide_max(a.exit, b.exit)};
}

/* Where low <= start + t * step <= high. */
static inline span slab_span(double start, double step, double low, double high)
{
    if (step == 0) {
        return low <= start && start <= high ? EVERYWHERE : NOWHERE;
    }
    return span_between((low - start) / step, (high - start) / step);
}

/* Where start + t * step is within radius of zero. */
static inline span ball_span(wide3 start, wide3 step, double radius)
{
    double a = wide_square(step), b = wide_dot(start, step);
    double c = wide_square(start) - radius * radius;
    if (a == 0) {
        return c <= 0 ? EVERYWHERE : NOWHERE;
    }
    // This equals b * b - a * c, which would cancel to noise for a small ball far away.
    double discriminant = a * radius * radius - wide_square(wide_cross(start, step));
    if (!(discriminant >= 0 && radius >= 0)) {
        return NOWHERE;
    }
    // The nearer root comes from c, so a line that starts on the surface gets exactly 0.
    double q = -(b + copysign(sqrt(discriminant), b));
    return q == 0 ? (span){0, 0} : span_between(q / a, c / q);
}

static inline span sphere_span(trf_ray line, trf_sphere sphere)
{
    return ball_span(wide_between(sphere.center, line.origin), widen(line.direction),
                     sphere.radius);
}

static inline span box_span(trf_ray line, trf_box3 box)
{
    if (trf_box3_is_empty(box)) {
        return NOWHERE;
    }
    span x = slab_span(line.origin.x, line.direction.x, box.min.x, box.max.x);
    span y = slab_span(line.origin.y, line.direction.y, box.min.y, box.max.y);
    span z = slab_span(line.origin.z, line.direction.z, box.min.z, box.max.z);
    return span_overlap(span_overlap(x, y), z);
}

static span capsule_span(trf_ray line, trf_capsule capsule)
{
    wide3 axis = wide_between(capsule.start, capsule.end);
    double length = wide_length(axis);
    if (!(capsule.radius >= 0 && length < INFINITY)) {
        return NOWHERE;
    }
    span caps = span_hull(sphere_span(line, (trf_sphere){capsule.start, capsule.radius}),
                          sphere_span(line, (trf_sphere){capsule.end, capsule.radius}));
    if (length == 0) {
        return caps;
    }
    // Crossing with the axis flattens the cylinder to a disc.
    wide3 start = wide_between(capsule.start, line.origin), step = widen(line.direction);
    span around =
        ball_span(wide_cross(start, axis), wide_cross(step, axis), capsule.radius * length);
    span along = slab_span(wide_dot(start, axis), wide_dot(step, axis), 0, wide_square(axis));
    return span_hull(caps, span_overlap(around, along));
}

static inline span plane_span(trf_ray line, trf_plane plane)
{
    if (wide_square(widen(plane.normal)) == 0) {
        return NOWHERE;
    }
    double height = wide_plane_distance(plane, line.origin);
    double t = height == 0 ? 0 : -height / wide_dot(widen(plane.normal), widen(line.direction));
    return (span){t, t};
}

/* Renames the axes, keeping them right-handed, so that the given one is z. */
static inline wide3 with_axis_last(wide3 v, int axis)
{
    return axis == 0 ? (wide3){v.y, v.z, v.x} : axis == 1 ? (wide3){v.z, v.x, v.y} : v;
}

/*
 * Whether the line passes within all three edges. Each corner is first projected along the line, on
 * its own, so triangles that share it see it in the same place. After that, rounding can turn an
 * edge's side to zero but never flip it; zero is inside, so a mesh has no gaps.
 */
static inline bool passes_through(trf_ray line, trf_triangle triangle)
{
    float x = fabsf(line.direction.x), y = fabsf(line.direction.y), z = fabsf(line.direction.z);
    int axis = x > y && x > z ? 0 : y > z ? 1 : 2;
    wide3 step = with_axis_last(widen(line.direction), axis);
    wide3 a = wide_cross(with_axis_last(wide_between(line.origin, triangle.a), axis), step);
    wide3 b = wide_cross(with_axis_last(wide_between(line.origin, triangle.b), axis), step);
    wide3 c = wide_cross(with_axis_last(wide_between(line.origin, triangle.c), axis), step);
    double ab = wide_cross(a, b).z, bc = wide_cross(b, c).z, ca = wide_cross(c, a).z;
    return wide_min(ab, wide_min(bc, ca)) >= 0 || wide_max(ab, wide_max(bc, ca)) <= 0;
}

static inline span triangle_span(trf_ray line, trf_triangle triangle, bool cull_back_face)
{
    if (!passes_through(line, triangle)) {
        return NOWHERE;
    }
    wide3 normal = wide_triangle_normal(triangle);
    double facing = wide_dot(normal, widen(line.direction));
    if (cull_back_face && facing > 0) {
        return NOWHERE;
    }
    double t = wide_dot(normal, wide_between(line.origin, triangle.a)) / facing;
    return (span){t, t};
}

static inline bool is_hit(trf_ray line, span found)
{
    if (!(-FLT_MAX <= found.enter && found.enter <= found.exit && found.exit <= FLT_MAX)) {
        return false;
    }
    double square = wide_square(widen(line.direction));
    return square > 0 && square < INFINITY;
}

static inline void store(double t, float *out)
{
    if (out) {
        *out = (float)t + 0.0f; // Turns -0 into 0.
    }
}

static inline bool report_line(trf_ray line, span found, float *out_enter, float *out_exit)
{
    if (!is_hit(line, found)) {
        return false;
    }
    store(found.enter, out_enter);
    store(found.exit, out_exit);
    return true;
}

static inline bool report_ray(trf_ray ray, span found, float *out_t)
{
    double t = found.enter >= 0 ? found.enter : found.exit;
    return t >= 0 && report_line(ray, (span){t, t}, out_t, NULL);
}

bool trf_ray_intersect_sphere(trf_ray ray, trf_sphere sphere, float *out_t)
{
    return report_ray(ray, sphere_span(ray, sphere), out_t);
}

bool trf_ray_intersect_box(trf_ray ray, trf_box3 box, float *out_t)
{
    return report_ray(ray, box_span(ray, box), out_t);
}

bool trf_ray_intersect_capsule(trf_ray ray, trf_capsule capsule, float *out_t)
{
    return report_ray(ray, capsule_span(ray, capsule), out_t);
}

bool trf_ray_intersect_plane(trf_ray ray, trf_plane plane, float *out_t)
{
    return report_ray(ray, plane_span(ray, plane), out_t);
}

bool trf_ray_intersect_triangle(trf_ray ray, trf_triangle triangle, bool cull_back_face,
                                float *out_t)
{
    return report_ray(ray, triangle_span(ray, triangle, cull_back_face), out_t);
}

bool trf_line_intersect_sphere(trf_ray line, trf_sphere sphere, float *out_enter, float *out_exit)
{
    return report_line(line, sphere_span(line, sphere), out_enter, out_exit);
}

bool trf_line_intersect_box(trf_ray line, trf_box3 box, float *out_enter, float *out_exit)
{
    return report_line(line, box_span(line, box), out_enter, out_exit);
}

bool trf_line_intersect_capsule(trf_ray line, trf_capsule capsule, float *out_enter,
                                float *out_exit)
{
    return report_line(line, capsule_span(line, capsule), out_enter, out_exit);
}

bool trf_line_intersect_plane(trf_ray line, trf_plane plane, float *out_t)
{
    return report_line(line, plane_span(line, plane), out_t, NULL);
}

bool trf_line_intersect_triangle(trf_ray line, trf_triangle triangle, float *out_t)
{
    return report_line(line, triangle_span(line, triangle, false), out_t, NULL);
}
