#include "collide/touch.h"

#include "math/closest.h"

/* As a share of the coordinates: what is nearer than this is lost in the rounding of doubles. */
#define NOISE 0x1p-40

/* The sine of the least angle at which a motion leads into a surface. */
#define GRAZE 1e-6

/* Each step of a sweep at least halves the angle of a near graze, so this is never reached. */
#define MAX_STEPS 64

/* From a triangle to a capsule's axis. The distance is negative where the axis pierces it. */
typedef struct gap {
    wide3 point, normal;
    double distance;
} gap;

static double noise_at(stroke axis, trf_triangle triangle)
{
    wide3 a = widen(triangle.a), b = widen(triangle.b), c = widen(triangle.c);
    return NOISE * sqrt(wide_square(axis.origin) + wide_square(axis.step) + wide_square(a) +
                        wide_square(b) + wide_square(c));
}

/* The triangle swept along the axis is a prism, and the way out is through its nearest face. */
static trf_escape pull_out(stroke axis, trf_triangle triangle)
{
    trf_escape best = {{0, 0, 0}, INFINITY};
    for (int i = -1; i < 3; i++) {
        wide3 across =
            wide_normalize(i < 0 ? wide_triangle_normal(triangle)
                                 : wide_cross(trf_triangle_edge(triangle, i), axis.step));
        if (wide_square(across) > 0) {
            trf_escape_try(&best, across, stroke_at(axis, 0.5),
                           0.5 * fabs(wide_dot(axis.step, across)), triangle);
        }
    }
    return best;
}

static gap gap_between(stroke axis, trf_triangle triangle, double noise)
{
    point_pair nearest = wide_square(axis.step) > 0
                             ? trf_closest_segment_triangle(axis, triangle)
                             : trf_closest_point_triangle(axis.origin, triangle);
    double distance = pair_distance(nearest);
    if (distance > noise) {
        wide3 normal = wide_scale(wide_sub(nearest.first, nearest.second), 1 / distance);
        return (gap){nearest.second, normal, distance};
    }
    trf_escape out = pull_out(axis, triangle);
    return (gap){nearest.second, out.normal, -wide_max(0, out.depth)};
}

static trf_contact contact_at(gap found, double depth, trf_triangle triangle)
{
    return (trf_contact){.depth = (float)depth,
                         .normal = narrow(found.normal),
                         .point = narrow(found.point),
                         .face_normal = trf_triangle_normal(triangle)};
}

/* A cheap refusal: whether the axis stays more than `reach` to one side of the triangle's plane. */
static bool clears_plane(stroke axis, wide3 motion, double reach, trf_triangle triangle)
{
    wide3 normal = wide_triangle_normal(triangle);
    double start = wide_dot(wide_sub(axis.origin, widen(triangle.a)), normal);
    double along = wide_dot(axis.step, normal), moved = wide_dot(motion, normal);
    double low = start + wide_min(0, along) + wide_min(0, moved);
    double high = start + wide_max(0, along) + wide_max(0, moved);
    return wide_max(low, -high) > reach * wide_length(normal);
}

bool trf_touch_capsule(trf_capsule capsule, float margin, trf_triangle triangle,
                       trf_contact *contact)
{
    stroke axis = stroke_between(capsule.start, capsule.end);
    double noise = noise_at(axis, triangle), reach = (double)capsule.radius + margin;
    if (clears_plane(axis, (wide3){0, 0, 0}, reach + noise, triangle)) {
        return false;
    }
    gap found = gap_between(axis, triangle, noise);
    if (found.distance > reach) {
        return false;
    }
    *contact = contact_at(found, capsule.radius - found.distance, triangle);
    return true;
}

/*
 * The distance between two convex shapes is convex in the time of a straight motion. So Newton's
 * method never overshoots the first touch, reaches a face in one step, and proves a miss as soon as
 * the distance stops falling.
 */
bool trf_touch_moving_capsule(trf_capsule capsule, trf_vec3 motion, float limit,
                              trf_triangle triangle, trf_sweep_hit *hit)
{
    const stroke start = stroke_between(capsule.start, capsule.end);
    wide3 velocity = widen(motion);
    double speed = wide_length(velocity), noise = noise_at(start, triangle) + NOISE * speed;
    double latest = wide_min(1, limit * (1 + 2.0 * FLT_EPSILON)), t = 0;
    if (clears_plane(start, wide_scale(velocity, latest), capsule.radius + noise, triangle)) {
        return false;
    }
    gap found = gap_between(start, triangle, noise);
    double depth = wide_max(0, capsule.radius - found.distance);
    for (int i = 0; i < MAX_STEPS; i++) {
        double closing = -wide_dot(found.normal, velocity);
        if (closing <= GRAZE * speed) {
            return false;
        }
        double step = (found.distance - capsule.radius) / closing;
        if (step * speed <= noise) {
            break;
        }
        t += step;
        if (t > latest) {
            return false;
        }
        stroke moved = {wide_add_scaled(start.origin, velocity, t), start.step, 1};
        gap next = gap_between(moved, triangle, noise);
        // A capsule of no radius arrives with no direction left, and keeps that of its approach.
        found = next.distance > 0 ? next : (gap){next.point, found.normal, 0};
    }
    *hit = (trf_sweep_hit){(float)t, contact_at(found, depth, triangle)};
    return hit->fraction <= limit;
}
