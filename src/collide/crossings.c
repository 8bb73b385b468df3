/*
 * Four triangles at a time are sifted in floats, with a bound on the error. The few that are left
 * go to the exact test, which alone decides.
 */
#include "collide/crossings.h"

#include "math/wide.h"

/* Space as seen along the ray: its axes renamed so that z is the ray's longest, and sheared. */
typedef struct sight {
    trf_f4 origin[3];
    trf_f4 slope_x, slope_y;
    size_t x, y, z;
} sight;

typedef struct seen_corner {
    trf_f4 x, y;
    trf_f4 range;  /* its greatest coordinate, from the ray's origin */
    trf_f4 offset; /* the greater of x and y */
} seen_corner;

/* False for a ray that can hit nothing. */
static inline bool take_sight(trf_ray ray, sight *view)
{
    const float origin[3] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const float step[3] = {ray.direction.x, ray.direction.y, ray.direction.z};
    size_t z = fabsf(step[1]) > fabsf(step[0]);
    z = fabsf(step[2]) > fabsf(step[z]) ? 2 : z;
    size_t x = (z + 1) % 3, y = (z + 2) % 3;
    *view = (sight){{trf_f4_splat(origin[x]), trf_f4_splat(origin[y]), trf_f4_splat(origin[z])},
                    trf_f4_splat(step[x] / step[z]),
                    trf_f4_splat(step[y] / step[z]),
                    x,
                    y,
                    z};
    return trf_is_in_range(ray.origin) && trf_is_in_range(ray.direction) &&
           fabsf(step[z]) >= 1 / TRF_BVH_MAX_COORDINATE;
}

static inline trf_f4 greatest(trf_f4 a, trf_f4 b, trf_f4 c)
{
    return trf_f4_max(a, trf_f4_max(b, c));
}

static inline seen_corner see(const sight *view, const float *rows, size_t row_length)
{
    trf_f4 x = trf_f4_sub(trf_f4_load(rows + view->x * row_length), view->origin[0]);
    trf_f4 y = trf_f4_sub(trf_f4_load(rows + view->y * row_length), view->origin[1]);
    trf_f4 z = trf_f4_sub(trf_f4_load(rows + view->z * row_length), view->origin[2]);
    trf_f4 across = trf_f4_sub(x, trf_f4_mul(z, view->slope_x));
    trf_f4 up = trf_f4_sub(y, trf_f4_mul(z, view->slope_y));
    return (seen_corner){across, up, greatest(trf_f4_abs(x), trf_f4_abs(y), trf_f4_abs(z)),
                         trf_f4_max(trf_f4_abs(across), trf_f4_abs(up))};
}

static inline trf_f4 side_of_edge(seen_corner from, seen_corner to)
{
    return trf_f4_sub(trf_f4_mul(from.x, to.y), trf_f4_mul(from.y, to.x));
}

/* The lanes but those where the ray is surely to the left of one edge and the right of another. */
static inline unsigned sift(const sight *view, const float *rows, size_t count)
{
    seen_corner a = see(view, rows, count);
    seen_corner b = see(view, rows + 3 * count, count);
    seen_corner c = see(view, rows + 6 * count, count);
    trf_f4 ab = side_of_edge(a, b), bc = side_of_edge(b, c), ca = side_of_edge(c, a);

    // A seen coordinate is off by at most 6 roundings of the range. That puts a side off by 24
    // roundings of range times offset, and its own arithmetic by 8 more; this allows for 64.
    trf_f4 blur = trf_f4_mul(greatest(a.range, b.range, c.range), trf_f4_splat(0x1p-18f));
    trf_f4 offset = trf_f4_add(greatest(a.offset, b.offset, c.offset), blur);
    trf_f4 doubt = trf_f4_mul_add(blur, offset, trf_f4_splat(FLT_MIN));
    trf_f4 most_right = trf_f4_sub(trf_f4_splat(0), trf_f4_min(ab, trf_f4_min(bc, ca)));
    return ~trf_mask4_bits(trf_f4_less(doubt, trf_f4_min(most_right, greatest(ab, bc, ca))));
}

float trf_bvh_visit_crossings(const trf_bvh *bvh, trf_ray ray, float min_t, float max_t,
                              trf_crossing_visitor *visitor, void *user)
{
    sight view;
    if (!take_sight(ray, &view)) {
        return max_t;
    }
    trf_beam beam;
    trf_beam_init(&beam, (trf_box3){ray.origin, ray.origin}, ray.direction, trf_max(min_t, 0));
    trf_walk walk;
    trf_bvh_start_walk(bvh, &walk);
    for (trf_leaf leaf; trf_walk_next(&walk, trf_beam_test, &beam, max_t, &leaf);) {
        unsigned lanes = sift(&view, trf_bvh_leaf_rows(bvh, leaf), leaf.count);
        for (lanes &= trf_leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            trf_crossing crossing = {.corners = trf_bvh_triangle(bvh, leaf, lane),
                                     .triangle = bvh->tree.order[leaf.first + lane]};
            if (trf_ray_intersect_triangle(ray, crossing.corners, false, &crossing.t) &&
                crossing.t >= min_t && crossing.t <= max_t) {
                wide3 normal = wide_triangle_normal(crossing.corners);
                crossing.back = wide_dot(normal, widen(ray.direction)) > 0;
                max_t = visitor(&crossing, max_t, user);
            }
        }
    }
    return max_t;
}

trf_vec3 trf_crossing_weights(const trf_crossing *crossing, trf_ray ray)
{
    // From the volumes that the ray spans with each edge: the point at the rounded t would be too
    // far off for a small triangle at a distance.
    trf_triangle corners = crossing->corners;
    wide3 ab = wide_between(corners.a, corners.b), ac = wide_between(corners.a, corners.c);
    wide3 moment = wide_cross(wide_between(corners.a, ray.origin), widen(ray.direction));
    double whole = wide_dot(wide_cross(ab, ac), widen(ray.direction));
    double b = wide_clamp(-wide_dot(ac, moment) / whole, 0, 1);
    double c = wide_clamp(wide_dot(ab, moment) / whole, 0, 1 - b);
    return narrow((wide3){1 - b - c, b, c});
}

void *trf_ranking_add(trf_ranking *ranking, const void *item)
{
    // Hits come roughly in order, so the place is near the end.
    char *items = ranking->items;
    size_t size = ranking->item_size, place = ranking->count;
    for (int order; place && (order = ranking->compare(item, items + (place - 1) * size)) <= 0;) {
        place--;
        if (order == 0) {
            return items + place * size;
        }
    }
    if (place < ranking->capacity) {
        ranking->count += ranking->count < ranking->capacity;
        char *entry = items + place * size;
        memmove(entry + size, entry, (ranking->count - 1 - place) * size);
        memcpy(entry, item, size);
    }
    return NULL;
}
