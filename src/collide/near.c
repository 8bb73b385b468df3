/*
 * In a cluttered level a capsule meets the boxes of dozens of triangles for each one that it
 * touches. So a leaf's four are first sifted together, in floats, along their normals and outward
 * from their edges. Any direction that parts two shapes is proof, however it was rounded.
 */
#include "collide/near.h"

typedef struct vec3x4 {
    trf_f4 x, y, z;
} vec3x4;

typedef struct sieve {
    vec3x4 origin, step, motion;
    trf_f4 distance; /* with room for the rounding of the segment */
} sieve;

/* A share of the coordinates, above all that the sifting's roundings add up to. */
#define BLUR 0x1p-18f

TRF_ALWAYS_INLINE vec3x4 splat(trf_vec3 v)
{
    return (vec3x4){trf_f4_splat(v.x), trf_f4_splat(v.y), trf_f4_splat(v.z)};
}

TRF_ALWAYS_INLINE vec3x4 sub(vec3x4 a, vec3x4 b)
{
    return (vec3x4){trf_f4_sub(a.x, b.x), trf_f4_sub(a.y, b.y), trf_f4_sub(a.z, b.z)};
}

TRF_ALWAYS_INLINE trf_f4 dot(vec3x4 a, vec3x4 b)
{
    return trf_f4_mul_add(a.x, b.x, trf_f4_mul_add(a.y, b.y, trf_f4_mul(a.z, b.z)));
}

TRF_ALWAYS_INLINE vec3x4 cross(vec3x4 a, vec3x4 b)
{
    return (vec3x4){trf_f4_sub(trf_f4_mul(a.y, b.z), trf_f4_mul(a.z, b.y)),
                    trf_f4_sub(trf_f4_mul(a.z, b.x), trf_f4_mul(a.x, b.z)),
                    trf_f4_sub(trf_f4_mul(a.x, b.y), trf_f4_mul(a.y, b.x))};
}

/* Of unit length, or shorter where its square is too small to trust. */
TRF_ALWAYS_INLINE vec3x4 normalize(vec3x4 v)
{
    trf_f4 length = trf_f4_sqrt(trf_f4_add(dot(v, v), trf_f4_splat(FLT_MIN / FLT_EPSILON)));
    trf_f4 scale = trf_f4_div(trf_f4_splat(1), length);
    return (vec3x4){trf_f4_mul(v.x, scale), trf_f4_mul(v.y, scale), trf_f4_mul(v.z, scale)};
}

TRF_ALWAYS_INLINE trf_f4 extent(vec3x4 v)
{
    return trf_f4_max(trf_f4_abs(v.x), trf_f4_max(trf_f4_abs(v.y), trf_f4_abs(v.z)));
}

/* How far the swept segment and the triangles are apart along `way`, or 0. NaN gives 0. */
TRF_ALWAYS_INLINE trf_f4 gap_along(const sieve *self, const vec3x4 corners[3], vec3x4 way)
{
    const trf_f4 zero = trf_f4_splat(0);
    trf_f4 a = dot(corners[0], way), b = dot(corners[1], way), c = dot(corners[2], way);
    trf_f4 step = dot(self->step, way), motion = dot(self->motion, way);
    trf_f4 low = trf_f4_add(trf_f4_min(step, zero), trf_f4_min(motion, zero));
    trf_f4 high = trf_f4_add(trf_f4_max(step, zero), trf_f4_max(motion, zero));
    trf_f4 ahead = trf_f4_sub(trf_f4_min(a, trf_f4_min(b, c)), high);
    trf_f4 behind = trf_f4_sub(low, trf_f4_max(a, trf_f4_max(b, c)));
    return trf_f4_max(trf_f4_max(ahead, behind), zero);
}

static unsigned sift(const sieve *self, const float *rows, trf_leaf leaf)
{
    vec3x4 corners[3];
    for (size_t i = 0; i < 3; i++) {
        const float *x = rows + 3 * i * leaf.count, *y = x + leaf.count, *z = y + leaf.count;
        corners[i] = sub((vec3x4){trf_f4_load(x), trf_f4_load(y), trf_f4_load(z)}, self->origin);
    }
    const vec3x4 edges[3] = {sub(corners[1], corners[0]), sub(corners[2], corners[1]),
                             sub(corners[0], corners[2])};
    const vec3x4 normal = normalize(cross(edges[0], edges[1]));
    trf_f4 range =
        trf_f4_max(extent(corners[0]), trf_f4_max(extent(corners[1]), extent(corners[2])));
    trf_f4 reach = trf_f4_mul_add(range, trf_f4_splat(BLUR), self->distance);
    trf_f4 height = gap_along(self, corners, normal);
    unsigned lanes = trf_leaf_lanes(leaf) & ~trf_mask4_bits(trf_f4_less(reach, height));
    trf_f4 room = trf_f4_sub(trf_f4_mul(reach, reach), trf_f4_mul(height, height));
    for (int i = 0; i < 3 && lanes; i++) {
        trf_f4 beside = gap_along(self, corners, cross(edges[i], normal));
        trf_f4 most = trf_f4_mul_add(room, dot(edges[i], edges[i]), trf_f4_splat(FLT_MIN));
        lanes &= ~trf_mask4_bits(trf_f4_less(most, trf_f4_mul(beside, beside)));
    }
    return lanes;
}

trf_box3 trf_swept_bounds(stroke segment, wide3 motion)
{
    wide3 moved = wide_add_scaled(segment.origin, motion, 1);
    trf_box3 box = {narrow(segment.origin), narrow(segment.origin)};
    box = trf_box3_expand(box, narrow(stroke_at(segment, 1)));
    box = trf_box3_expand(box, narrow(moved));
    box = trf_box3_expand(box, narrow(wide_add_scaled(moved, segment.step, 1)));
    return trf_box_with_margin(box, (trf_vec3){0, 0, 0});
}

void trf_bvh_visit_near(const trf_bvh *bvh, stroke segment, wide3 motion, float distance,
                        const trf_bvh_filter *filter, trf_triangle_visitor *visitor, void *user)
{
    const trf_box3 box = trf_swept_bounds(segment, motion);
    const trf_reach reach = trf_reach_from(box);
    trf_f4 range = trf_f4_max(extent(splat(box.min)), extent(splat(box.max)));
    const sieve near = {
        splat(narrow(segment.origin)), splat(narrow(segment.step)), splat(narrow(motion)),
        trf_f4_mul_add(range, trf_f4_splat(BLUR), trf_f4_splat(distance * (1 + BLUR)))};
    const float limit = trf_reach_limit(distance);
    trf_walk walk;
    trf_bvh_start_walk(bvh, &walk);
    for (trf_leaf leaf; trf_walk_next(&walk, trf_reach_test, &reach, limit, &leaf);) {
        unsigned lanes = sift(&near, trf_bvh_leaf_rows(bvh, leaf), leaf);
        for (; lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            trf_triangle corners = trf_bvh_triangle(bvh, leaf, lane);
            uint32_t triangle = bvh->tree.order[leaf.first + lane];
            if (!isnan(corners.a.x) && (!filter || trf_bvh_filter_accepts(filter, triangle))) {
                visitor(&corners, triangle, user);
            }
        }
    }
}
