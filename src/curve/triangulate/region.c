#include "curve/triangulate/stages.h"

#include <math.h>

static trf_result check_contours(trf_context *ctx, trf_contours contours, uint32_t *out_total)
{
    if (contours.count && !contours.sizes) {
        return trf_fail_argument(ctx, "polygon: the contour sizes are NULL");
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < contours.count; i++) {
        total += contours.sizes[i];
    }
    if (total > TRF_MAX_POLYGON_POINTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "polygon: %llu points are more than the limit of %u",
                        (unsigned long long)total, TRF_MAX_POLYGON_POINTS);
    }
    if (total && !contours.points) {
        return trf_fail_argument(ctx, "polygon: the points are NULL");
    }
    for (uint32_t i = 0; i < total; i++) {
        trf_vec2 point = contours.points[i];
        if (!(fabsf(point.x) <= TRF_MAX_POLYGON_COORDINATE &&
              fabsf(point.y) <= TRF_MAX_POLYGON_COORDINATE)) {
            return trf_fail_argument(ctx, "polygon: point %u, (%g, %g), is not finite or too far",
                                     i, point.x, point.y);
        }
    }
    *out_total = (uint32_t)total;
    return TRF_OK;
}

static bool is_clockwise(const trf_vec2 *points, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += ((double)points[i - 1].x - points->x) * ((double)points[i].y - points->y) -
                ((double)points[i - 1].y - points->y) * ((double)points[i].x - points->x);
    }
    return area < 0;
}

static void add_contour(trf_plan *plan, const trf_vec2 *points, uint32_t count, bool is_hole)
{
    // Holes all count the same way, so that two which overlap do not cancel.
    trf_winding winding = {.solid = 1};
    if (is_hole) {
        winding = (trf_winding){.hole = is_clockwise(points, count) ? -1 : 1};
    }
    uint32_t first = plan->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = first + i, to = i + 1 < count ? from + 1 : first;
        plan->vertices.items[plan->vertices.count++] =
            (trf_plan_vertex){.point = points[i], .given_point = from};
        plan->edges.items[plan->edges.count++] =
            (trf_plan_edge){.from = from, .to = to, .winding = winding, .given_edge = from};
    }
}

static bool draw_plan(const trf_allocator *allocator, trf_contours contours, uint32_t total,
                      trf_fill_rule fill_rule, trf_plan *plan)
{
    trf_plan_free(allocator, plan);
    if (!trf_plan_reserve(allocator, plan, total, total)) {
        return false;
    }
    for (uint32_t i = 0; i < contours.count; i++) {
        add_contour(plan, contours.points + plan->vertices.count, contours.sizes[i],
                    i > 0 && fill_rule == TRF_FILL_OUTLINE_MINUS_HOLES);
    }
    return true;
}

static trf_result find_boundary(const trf_allocator *allocator, trf_contours contours,
                                uint32_t total, trf_fill_rule fill_rule, trf_plan *plan,
                                trf_boundary *boundary, bool *out_crossed)
{
    if (!draw_plan(allocator, contours, total, fill_rule, plan) ||
        !trf_plan_sort(allocator, plan) ||
        !trf_find_boundary(allocator, plan, fill_rule, boundary, out_crossed)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    if (!*out_crossed) {
        return TRF_OK;
    }
    if (!draw_plan(allocator, contours, total, fill_rule, plan)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    TRF_TRY(trf_snap_round(allocator, plan));
    bool still_crossed;
    if (!trf_find_boundary(allocator, plan, fill_rule, boundary, &still_crossed)) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    // Only a processor that flushes tiny floats to zero can undo the snapping.
    return still_crossed ? TRF_ERROR_LIMIT : TRF_OK;
}

trf_result trf_region_build(trf_context *ctx, trf_contours contours, trf_fill_rule fill_rule,
                            trf_region *region)
{
    *region = (trf_region){0};
    if ((unsigned)fill_rule > TRF_FILL_OUTLINE_MINUS_HOLES) {
        return trf_fail_argument(ctx, "polygon: %d is not a fill rule", (int)fill_rule);
    }
    uint32_t total;
    TRF_TRY(check_contours(ctx, contours, &total));
    if (total == 0) {
        return TRF_OK;
    }

    const trf_allocator *allocator = &ctx->allocator;
    trf_plan plan = {0};
    trf_boundary boundary = {0};
    trf_result result =
        find_boundary(allocator, contours, total, fill_rule, &plan, &boundary, &region->crossed);
    if (result == TRF_OK && !(trf_fill_boundary(allocator, &plan, &boundary, region) &&
                              trf_trace_loops(allocator, &plan, &boundary, region))) {
        result = TRF_ERROR_OUT_OF_MEMORY;
    }
    trf_free(allocator, boundary.items);
    trf_plan_free(allocator, &plan);
    if (result == TRF_OK) {
        return TRF_OK;
    }
    trf_region_free(ctx, region);
    if (result == TRF_ERROR_LIMIT) {
        return trf_fail(ctx, result, "polygon: its edges cross more often than the limit of %u",
                        TRF_MAX_POLYGON_CROSSINGS);
    }
    return trf_fail_memory(ctx);
}

void trf_region_free(trf_context *ctx, trf_region *region)
{
    trf_free(&ctx->allocator, region->corners.items);
    trf_free(&ctx->allocator, region->loops.items);
    trf_free(&ctx->allocator, region->indices.items);
    *region = (trf_region){0};
}
