/*
 * Sifting four triangles at a time for those that a ray may cross, in floats, with a bound on the
 * error. The few that are left go to the exact test, which alone decides.
 */
#ifndef TRF_SRC_COLLIDE_SIFT_H
#define TRF_SRC_COLLIDE_SIFT_H

#include "collide/bvh.h"

/* Space as seen along the ray: its axes renamed so that z is the ray's longest, and sheared. */
typedef struct trf_sight {
    trf_f4 origin[3];
    trf_f4 slope_x, slope_y;
    size_t x, y, z;
} trf_sight;

typedef struct trf_seen_corner {
    trf_f4 x, y;
    trf_f4 range;  /* its greatest coordinate, from the ray's origin */
    trf_f4 offset; /* the greater of x and y */
} trf_seen_corner;

/* False for a ray that can hit nothing. */
static inline bool trf_sight_init(trf_ray ray, trf_sight *view)
{
    const float origin[3] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const float step[3] = {ray.direction.x, ray.direction.y, ray.direction.z};
    size_t z = fabsf(step[1]) > fabsf(step[0]);
    z = fabsf(step[2]) > fabsf(step[z]) ? 2 : z;
    size_t x = (z + 1) % 3, y = (z + 2) % 3;
    *view = (trf_sight){{trf_f4_splat(origin[x]), trf_f4_splat(origin[y]), trf_f4_splat(origin[z])},
                        trf_f4_splat(step[x] / step[z]),
                        trf_f4_splat(step[y] / step[z]),
                        x,
                        y,
                        z};
    return trf_is_in_range(ray.origin) && trf_is_in_range(ray.direction) &&
           fabsf(step[z]) >= 1 / TRF_MAX_BVH_COORDINATE;
}

static inline trf_f4 trf_f4_max3(trf_f4 a, trf_f4 b, trf_f4 c)
{
    return trf_f4_max(a, trf_f4_max(b, c));
}

static inline trf_seen_corner trf_see_corner(const trf_sight *view, const float *rows,
                                             size_t row_length)
{
    trf_f4 x = trf_f4_sub(trf_f4_load(rows + view->x * row_length), view->origin[0]);
    trf_f4 y = trf_f4_sub(trf_f4_load(rows + view->y * row_length), view->origin[1]);
    trf_f4 z = trf_f4_sub(trf_f4_load(rows + view->z * row_length), view->origin[2]);
    trf_f4 across = trf_f4_sub(x, trf_f4_mul(z, view->slope_x));
    trf_f4 up = trf_f4_sub(y, trf_f4_mul(z, view->slope_y));
    return (trf_seen_corner){across, up, trf_f4_max3(trf_f4_abs(x), trf_f4_abs(y), trf_f4_abs(z)),
                             trf_f4_max(trf_f4_abs(across), trf_f4_abs(up))};
}

static inline trf_f4 trf_side_of_edge(trf_seen_corner from, trf_seen_corner to)
{
    return trf_f4_sub(trf_f4_mul(from.x, to.y), trf_f4_mul(from.y, to.x));
}

/* The lanes but those where the ray is surely to the left of one edge and the right of another. */
static inline unsigned trf_sift(const trf_sight *view, const float *rows, size_t count)
{
    trf_seen_corner a = trf_see_corner(view, rows, count);
    trf_seen_corner b = trf_see_corner(view, rows + 3 * count, count);
    trf_seen_corner c = trf_see_corner(view, rows + 6 * count, count);
    trf_f4 ab = trf_side_of_edge(a, b), bc = trf_side_of_edge(b, c), ca = trf_side_of_edge(c, a);

    // A seen coordinate is off by at most 6 roundings of the range. That puts a side off by 24
    // roundings of range times offset, and its own arithmetic by 8 more; this allows for 64.
    trf_f4 blur = trf_f4_mul(trf_f4_max3(a.range, b.range, c.range), trf_f4_splat(0x1p-18f));
    trf_f4 offset = trf_f4_add(trf_f4_max3(a.offset, b.offset, c.offset), blur);
    trf_f4 doubt = trf_f4_mul_add(blur, offset, trf_f4_splat(FLT_MIN));
    trf_f4 most_right = trf_f4_sub(trf_f4_splat(0), trf_f4_min(ab, trf_f4_min(bc, ca)));
    return ~trf_mask4_bits(trf_f4_less(doubt, trf_f4_min(most_right, trf_f4_max3(ab, bc, ca))));
}

#endif
