#include <trefoil/math/box3.h>

#include <trefoil/math/sphere.h>

#include "math/wide.h"

/* Only the infinite empty box leaves a union unchanged, so every empty result is that one. */
static trf_box3 box_or_empty(trf_vec3 min, trf_vec3 max)
{
    trf_box3 box = {min, max};
    return trf_box3_is_empty(box) ? trf_box3_empty() : box;
}

trf_box3 trf_box3_from_points(uint32_t count, const trf_vec3 *points)
{
    trf_box3 box = trf_box3_empty();
    for (uint32_t i = 0; i < count; i++) {
        box = trf_box3_expand(box, points[i]);
    }
    return box;
}

trf_box3 trf_box3_from_center_size(trf_vec3 center, trf_vec3 size)
{
    return box_or_empty(trf_vec3_add_scaled(center, size, -0.5f),
                        trf_vec3_add_scaled(center, size, 0.5f));
}

trf_vec3 trf_box3_center(trf_box3 box)
{
    return trf_box3_is_empty(box) ? (trf_vec3){0, 0, 0} : trf_vec3_lerp(box.min, box.max, 0.5f);
}

trf_vec3 trf_box3_size(trf_box3 box)
{
    return trf_box3_is_empty(box) ? (trf_vec3){0, 0, 0} : trf_vec3_sub(box.max, box.min);
}

trf_box3 trf_box3_inflate(trf_box3 box, float margin)
{
    if (trf_box3_is_empty(box)) {
        return trf_box3_empty();
    }
    trf_vec3 margins = {margin, margin, margin};
    return box_or_empty(trf_vec3_sub(box.min, margins), trf_vec3_add(box.max, margins));
}

trf_box3 trf_box3_intersection(trf_box3 a, trf_box3 b)
{
    if (trf_box3_is_empty(b)) {
        return trf_box3_empty();
    }
    return box_or_empty(trf_vec3_max(a.min, b.min), trf_vec3_min(a.max, b.max));
}

trf_box3 trf_box3_transform(trf_box3 box, trf_mat4 m)
{
    if (trf_box3_is_empty(box)) {
        return trf_box3_empty();
    }
    // Each axis adds its least and greatest share, which spares moving eight corners. The sums
    // run in trf_mat4_transform()'s order, so no moved point can round to outside the result.
    const float low[4] = {box.min.x, box.min.y, box.min.z, 1};
    const float high[4] = {box.max.x, box.max.y, box.max.z, 1};
    trf_box3 moved = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < 4; i++) {
        trf_vec3 column = {m.m[4 * i], m.m[4 * i + 1], m.m[4 * i + 2]};
        trf_vec3 a = trf_vec3_scale(column, low[i]), b = trf_vec3_scale(column, high[i]);
        moved.min = trf_vec3_add(moved.min, trf_vec3_min(a, b));
        moved.max = trf_vec3_add(moved.max, trf_vec3_max(a, b));
    }
    return moved;
}

trf_sphere trf_box3_bounding_sphere(trf_box3 box)
{
    if (trf_box3_is_empty(box)) {
        return trf_sphere_empty();
    }
    // The centre is rounded, so one corner may be a little farther than the others.
    trf_vec3 center = trf_box3_center(box);
    wide3 below = wide_between(box.min, center), above = wide_between(center, box.max);
    wide3 farthest = {wide_max(below.x, above.x), wide_max(below.y, above.y),
                      wide_max(below.z, above.z)};
    return (trf_sphere){center, narrow_up(wide_length(farthest))};
}

bool trf_box3_contains_box(trf_box3 box, trf_box3 inner)
{
    return trf_box3_is_empty(inner) ||
           (trf_box3_contains_point(box, inner.min) && trf_box3_contains_point(box, inner.max));
}

trf_vec3 trf_box3_closest_point(trf_box3 box, trf_vec3 point)
{
    return trf_vec3_clamp(point, box.min, box.max);
}

float trf_box3_distance_to_point(trf_box3 box, trf_vec3 point)
{
    if (trf_box3_is_empty(box)) {
        return INFINITY;
    }
    return trf_vec3_distance(trf_box3_closest_point(box, point), point);
}
