#include "curve/outline.h"

#include <float.h>
#include <math.h>

/* Of a contour's largest coordinate. An arc whose angle is 2 pi as a float ends within this. */
#define ROUNDING (4 * FLT_EPSILON)

trf_result trf_outline_reserve(trf_context *ctx, trf_outline *outline, uint64_t count)
{
    uint64_t total = outline->points.count + count;
    if (total > TRF_MAX_POLYGON_POINTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "its curves make more points than the limit of %u",
                        TRF_MAX_POLYGON_POINTS);
    }
    return TRF_ARRAY_RESERVE(&ctx->allocator, &outline->points, total) ? TRF_OK
                                                                       : trf_fail_memory(ctx);
}

static bool is_within(trf_vec2 a, trf_vec2 b, trf_vec2 reach)
{
    return fabsf(a.x - b.x) <= reach.x && fabsf(a.y - b.y) <= reach.y;
}

/* Gives how many points are left. */
static uint32_t drop_repeats(trf_vec2 *points, uint32_t count)
{
    trf_vec2 reach = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        if (!trf_vec2_is_finite(points[i])) {
            return count; // for the region to refuse
        }
        reach.x = TRF_MAX(reach.x, fabsf(points[i].x) * ROUNDING);
        reach.y = TRF_MAX(reach.y, fabsf(points[i].y) * ROUNDING);
    }
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (!is_within(points[kept - 1], points[i], reach)) {
            points[kept++] = points[i];
        }
    }
    while (kept > 1 && is_within(points[kept - 1], points[0], reach)) {
        kept--;
    }
    return kept;
}

trf_result trf_outline_end_contour(trf_context *ctx, trf_outline *outline)
{
    uint32_t size = outline->points.count - outline->open_from;
    if (size) {
        size = drop_repeats(outline->points.items + outline->open_from, size);
    }
    outline->open_from += size;
    outline->points.count = outline->open_from;
    return TRF_ARRAY_PUSH(&ctx->allocator, &outline->sizes, size) ? TRF_OK : trf_fail_memory(ctx);
}

trf_result trf_outline_add_curve(trf_context *ctx, trf_outline *outline,
                                 const trf_curve_data *curve, uint32_t curve_segments)
{
    // As a chain of one part, a lone curve is flattened the way that suits its kind.
    trf_curve_data chain = *curve;
    chain.desc.kind = TRF_CURVE_CHAIN;
    uint64_t capacity = trf_curve_flat_capacity(&chain, curve_segments);
    TRF_TRY(trf_outline_reserve(ctx, outline, capacity));
    trf_vec3 *points = trf_alloc(&ctx->allocator, (size_t)capacity, sizeof *points);
    if (!points) {
        return trf_fail_memory(ctx);
    }
    uint32_t count = trf_curve_flatten(&chain, curve_segments, points);
    for (uint32_t i = 0; i < count; i++) {
        outline->points.items[outline->points.count++] = (trf_vec2){points[i].x, points[i].y};
    }
    trf_free(&ctx->allocator, points);
    return trf_outline_end_contour(ctx, outline);
}

void trf_outline_free(trf_context *ctx, trf_outline *outline)
{
    trf_free(&ctx->allocator, outline->points.items);
    trf_free(&ctx->allocator, outline->sizes.items);
    *outline = (trf_outline){0};
}
