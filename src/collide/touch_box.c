#include "collide/touch.h"
#include "collide/walk.h"

/* Each side of a box adds one corner at most to a convex polygon, and rounding may add more. */
#define MAX_CORNERS 16

typedef struct polygon {
    wide3 corners[MAX_CORNERS];
    int count;
} polygon;

static wide3 rotate(trf_quat rotation, wide3 v)
{
    wide3 axis = {rotation.x, rotation.y, rotation.z};
    double factor = 2 / (wide_square(axis) + (double)rotation.w * rotation.w);
    wide3 swing = wide_add_scaled(wide_cross(axis, v), v, rotation.w);
    return wide_add_scaled(v, wide_cross(axis, swing), factor);
}

trf_turned_box trf_turn_box(trf_box3 box, trf_quat rotation)
{
    wide3 half = wide_scale(wide_between(box.min, box.max), 0.5);
    return (trf_turned_box){wide_add_scaled(widen(box.min), half, 1),
                            {rotate(rotation, (wide3){1, 0, 0}), rotate(rotation, (wide3){0, 1, 0}),
                             rotate(rotation, (wide3){0, 0, 1})},
                            {half.x, half.y, half.z}};
}

trf_box3 trf_turned_box_bounds(const trf_turned_box *box)
{
    wide3 half = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        wide3 axis = box->axes[i];
        half = wide_add_scaled(half, (wide3){fabs(axis.x), fabs(axis.y), fabs(axis.z)},
                               box->half_size[i]);
    }
    return trf_box_with_margin((trf_box3){narrow(box->center), narrow(box->center)}, narrow(half));
}

static void try_axis(trf_escape *best, wide3 axis, const trf_turned_box *box, trf_triangle triangle)
{
    if (best->depth >= 0 && wide_square(axis) > 0) {
        axis = wide_normalize(axis);
        double radius = 0;
        for (int i = 0; i < 3; i++) {
            radius += box->half_size[i] * fabs(wide_dot(box->axes[i], axis));
        }
        trf_escape_try(best, axis, box->center, radius, triangle);
    }
}

/* What lies no farther than `limit` along `normal`. */
static polygon clip(const polygon *whole, wide3 normal, double limit)
{
    polygon kept = {.count = 0};
    for (int i = 0; i < whole->count && kept.count + 2 <= MAX_CORNERS; i++) {
        wide3 from = whole->corners[i], to = whole->corners[(i + 1) % whole->count];
        double before = wide_dot(from, normal) - limit, after = wide_dot(to, normal) - limit;
        if (before <= 0) {
            kept.corners[kept.count++] = from;
        }
        if ((before <= 0) != (after <= 0)) {
            kept.corners[kept.count++] =
                wide_add_scaled(from, wide_sub(to, from), before / (before - after));
        }
    }
    return kept;
}

/* The middle of the part of the triangle that is in the box. */
static wide3 shared_point(const trf_turned_box *box, trf_triangle triangle)
{
    polygon part = {{widen(triangle.a), widen(triangle.b), widen(triangle.c)}, 3};
    for (int side = 0; side < 6; side++) {
        wide3 normal = wide_scale(box->axes[side / 2], side % 2 ? -1 : 1);
        polygon kept =
            clip(&part, normal, wide_dot(box->center, normal) + box->half_size[side / 2]);
        // At a bare touch, rounding may leave nothing.
        part = kept.count ? kept : part;
    }
    wide3 mean = {0, 0, 0};
    for (int i = 0; i < part.count; i++) {
        mean = wide_add_scaled(mean, part.corners[i], 1.0 / part.count);
    }
    return mean;
}

bool trf_touch_box(const trf_turned_box *box, trf_triangle triangle, trf_contact *contact)
{
    // Convex shapes part soonest along the normal of a face, or that of two edges.
    trf_escape best = {{0, 0, 0}, INFINITY};
    try_axis(&best, wide_triangle_normal(triangle), box, triangle);
    for (int i = 0; i < 3; i++) {
        try_axis(&best, box->axes[i], box, triangle);
    }
    for (int i = 0; i < 9; i++) {
        try_axis(&best, wide_cross(box->axes[i / 3], trf_triangle_edge(triangle, i % 3)), box,
                 triangle);
    }
    if (best.depth < 0) {
        return false;
    }
    *contact = (trf_contact){.depth = (float)best.depth,
                             .normal = narrow(best.normal),
                             .point = narrow(shared_point(box, triangle)),
                             .face_normal = trf_triangle_normal(triangle)};
    return true;
}
