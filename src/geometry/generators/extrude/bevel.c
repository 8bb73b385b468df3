/* Moving a profile's edges outward or inward. */
#include "geometry/generators/extrude/profile.h"

#include <math.h>
#include <string.h>

/* A corner that is in trouble gives up its share of the offset in this many steps. */
#define FULL_SHARE 4
/* Giving way can put neighbours in trouble. After this many tries, the whole cap gives way. */
#define MAX_TRIES 24
/* Of a corner between two edges that are crossed, or at the end of one that has turned back. */
#define SURELY_TO_BLAME 2

typedef struct cap_fitter {
    trf_profile *profile;
    float offset;
    uint32_t *loop_sizes;
    uint32_t *next; /* by corner, as are these: */
    uint8_t *shares;
    bool *whole;    /* of the edge that starts there */
    uint8_t *blame; /* for the faults of its two edges */
} cap_fitter;

/* Loops are clockwise, so outward is to the left. As in three.js, sharp corners stop at sqrt(2). */
static trf_vec2 miter_of(trf_vec2 before, trf_vec2 at, trf_vec2 after)
{
    double in_x = (double)at.x - before.x, in_y = (double)at.y - before.y;
    double out_x = (double)after.x - at.x, out_y = (double)after.y - at.y;
    double in_length = sqrt(in_x * in_x + in_y * in_y);
    double out_length = sqrt(out_x * out_x + out_y * out_y);
    double turn = in_x * out_y - in_y * out_x;
    in_x /= in_length;
    in_y /= in_length;
    out_x /= out_length;
    out_y /= out_length;
    double cosine = in_x * out_x + in_y * out_y;
    if (cosine >= 0) {
        return (trf_vec2){(float)(-(in_y + out_y) / (1 + cosine)),
                          (float)((in_x + out_x) / (1 + cosine))};
    }
    // The normals all but cancel at a spike, but the directions give its axis well.
    double scale = (turn > 0 ? -1 : 1) / sqrt(1 - cosine);
    return (trf_vec2){(float)((in_x - out_x) * scale), (float)((in_y - out_y) * scale)};
}

static void set_miters(trf_profile *profile)
{
    for (uint32_t number = 0; number < profile->region.loops.count; number++) {
        trf_loop loop = profile->region.loops.items[number];
        const trf_corner *corners = &profile->region.corners.items[loop.first];
        for (uint32_t i = 0, before = loop.count - 1; i < loop.count; before = i++) {
            uint32_t after = i + 1 < loop.count ? i + 1 : 0;
            profile->miters[loop.first + i] =
                miter_of(corners[before].point, corners[i].point, corners[after].point);
            profile->cap_points[loop.first + i] = corners[i].point;
        }
    }
}

static void move_cap(cap_fitter *f)
{
    trf_profile *profile = f->profile;
    for (uint32_t i = 0; i < profile->region.corners.count; i++) {
        profile->cap_points[i] =
            trf_vec2_add_scaled(profile->region.corners.items[i].point, profile->miters[i],
                                f->offset * (float)f->shares[i] / FULL_SHARE);
    }
}

static bool has_turned_back(const cap_fitter *f, uint32_t corner)
{
    const trf_corner *corners = f->profile->region.corners.items;
    const trf_vec2 *points = f->profile->cap_points;
    trf_vec2 was = trf_vec2_sub(corners[f->next[corner]].point, corners[corner].point);
    trf_vec2 now = trf_vec2_sub(points[f->next[corner]], points[corner]);
    return (double)was.x * now.x + (double)was.y * now.y <= 0;
}

/* An edge is at fault unless it is still a whole border of the cap, facing as it did. */
static bool find_faults(cap_fitter *f, const trf_region *moved)
{
    uint32_t count = f->profile->region.corners.count;
    memset(f->whole, 0, count);
    memset(f->blame, 0, count);
    for (uint32_t i = 0; i < moved->corners.count; i++) {
        const trf_corner *corner = &moved->corners.items[i];
        if (corner->given_edge != TRF_NOT_GIVEN) {
            f->whole[corner->given_edge] = !corner->reversed;
        }
    }
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t blame = has_turned_back(f, i) ? SURELY_TO_BLAME : !f->whole[i];
        f->blame[i] += blame;
        f->blame[f->next[i]] += blame;
        any = any || blame;
    }
    return any;
}

/* Pulls back the corners that have this much blame and can still move. False if there are none. */
static bool give_way(cap_fitter *f, uint8_t blame)
{
    bool any = false;
    for (uint32_t i = 0; i < f->profile->region.corners.count; i++) {
        if (f->blame[i] >= blame && f->shares[i]) {
            f->shares[i]--;
            any = true;
        }
    }
    return any;
}

/* Takes the triangles of `moved`, whose given points are the profile's corners. */
static void adopt_triangles(trf_region *region, trf_region *moved)
{
    for (uint32_t i = 0; i < moved->indices.count; i++) {
        moved->indices.items[i] = moved->corners.items[moved->indices.items[i]].given_edge;
    }
    trf_region old = *region;
    region->indices = moved->indices;
    moved->indices = old.indices;
}

static trf_result try_offsets(trf_context *ctx, cap_fitter *f)
{
    trf_region *region = &f->profile->region;
    trf_contours cap = {f->profile->cap_points, f->loop_sizes, region->loops.count};
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        move_cap(f);
        trf_region moved;
        TRF_TRY(trf_region_build(ctx, cap, TRF_FILL_NONZERO, &moved));
        bool fits = !find_faults(f, &moved);
        if (fits) {
            adopt_triangles(region, &moved);
        }
        trf_region_free(ctx, &moved);
        if (fits) {
            return TRF_OK;
        }
        // The far end of a long edge that is crossed is seldom the cause, so it goes last.
        if (!give_way(f, SURELY_TO_BLAME) && !give_way(f, 1)) {
            break;
        }
    }
    memset(f->shares, 0, region->corners.count);
    move_cap(f);
    return TRF_OK;
}

static void start_fitting(cap_fitter *f)
{
    const trf_region *region = &f->profile->region;
    memset(f->shares, FULL_SHARE, region->corners.count);
    for (uint32_t number = 0; number < region->loops.count; number++) {
        trf_loop loop = region->loops.items[number];
        f->loop_sizes[number] = loop.count;
        for (uint32_t i = 0; i < loop.count; i++) {
            f->next[loop.first + i] = loop.first + (i + 1) % loop.count;
        }
    }
}

/* A cap that crossed itself could not be both free of flipped triangles and joined to its bevel. */
static trf_result fit_cap(trf_context *ctx, trf_profile *profile, float offset)
{
    const trf_allocator *allocator = &ctx->allocator;
    uint32_t count = profile->region.corners.count;
    cap_fitter f = {
        .profile = profile,
        .offset = offset,
        .loop_sizes = trf_alloc(allocator, profile->region.loops.count, sizeof(uint32_t)),
        .next = trf_alloc(allocator, count, sizeof(uint32_t)),
        .shares = trf_alloc(allocator, count, sizeof(uint8_t)),
        .whole = trf_alloc(allocator, count, sizeof(bool)),
        .blame = trf_alloc(allocator, count, sizeof(uint8_t)),
    };
    bool ready = f.loop_sizes && f.next && f.shares && f.whole && f.blame;
    if (ready) {
        start_fitting(&f);
    }
    trf_result result = ready ? try_offsets(ctx, &f) : trf_fail_memory(ctx);
    trf_free(allocator, f.blame);
    trf_free(allocator, f.whole);
    trf_free(allocator, f.shares);
    trf_free(allocator, f.next);
    trf_free(allocator, f.loop_sizes);
    return result;
}

trf_result trf_profile_prepare_bevel(trf_context *ctx, trf_profile *profile, float cap_offset)
{
    uint32_t count = profile->region.corners.count;
    profile->miters = trf_alloc(&ctx->allocator, count, sizeof(trf_vec2));
    profile->cap_points = trf_alloc(&ctx->allocator, count, sizeof(trf_vec2));
    if (!profile->miters || !profile->cap_points) {
        return trf_fail_memory(ctx);
    }
    set_miters(profile);
    return cap_offset == 0 ? TRF_OK : fit_cap(ctx, profile, cap_offset);
}
