/* Sorts loose contours into shapes, by the loops of the region that they fill. */
#include "curve/shape.h"

/* One block. */
typedef struct owned_list {
    trf_shape_list view;
    trf_shape shapes[];
} owned_list;

typedef struct sorter {
    trf_context *ctx;
    const trf_curve *curves;
    trf_outline outline;
    trf_region region;
    uint32_t *owners;        /* by point of the outline: its contour */
    trf_shape_data **shapes; /* by loop, for those that are outlines */
    owned_list *list;
} sorter;

/* The given contour that a loop is all of, or TRF_NOT_GIVEN. */
static uint32_t find_whole_contour(const sorter *s, trf_loop loop)
{
    const trf_corner *corners = &s->region.corners.items[loop.first];
    for (uint32_t i = 0; i < loop.count; i++) {
        if (corners[i].given_edge == TRF_NOT_GIVEN || corners[i].reversed != corners->reversed ||
            s->owners[corners[i].given_edge] != s->owners[corners->given_edge]) {
            return TRF_NOT_GIVEN;
        }
    }
    uint32_t contour = s->owners[corners->given_edge];
    return s->outline.sizes.items[contour] == loop.count ? contour : TRF_NOT_GIVEN;
}

static trf_result add_loop(sorter *s, uint32_t number)
{
    trf_loop loop = s->region.loops.items[number];
    if (loop.outline == number) {
        s->shapes[number] = trf_resource_create(s->ctx, &trf_shape_type);
        if (!s->shapes[number]) {
            return trf_fail_memory(s->ctx);
        }
        s->list->shapes[s->list->view.count++].id = s->shapes[number]->resource.id;
    }
    uint32_t contour = find_whole_contour(s, loop);
    if (contour != TRF_NOT_GIVEN) {
        return trf_shape_add_contour(s->ctx, s->shapes[loop.outline], s->curves[contour]);
    }
    trf_curve polygon;
    TRF_TRY(trf_curve_create_polygon(s->ctx, loop.count, &s->region.corners.items[loop.first].point,
                                     sizeof(trf_corner), &polygon));
    trf_result result = trf_shape_add_contour(s->ctx, s->shapes[loop.outline], polygon);
    trf_curve_release(s->ctx, polygon);
    return result;
}

static trf_result make_shapes(sorter *s)
{
    const trf_allocator *allocator = &s->ctx->allocator;
    uint32_t loop_count = s->region.loops.count;
    s->owners = trf_alloc(allocator, s->outline.points.count, sizeof *s->owners);
    s->shapes = trf_alloc(allocator, loop_count, sizeof *s->shapes);
    s->list = trf_alloc_zeroed(allocator, sizeof(owned_list) + loop_count * sizeof(trf_shape), 1);
    if (!s->owners || !s->shapes || !s->list) {
        return trf_fail_memory(s->ctx);
    }
    s->list->view.shapes = s->list->shapes;
    for (uint32_t contour = 0, point = 0; contour < s->outline.sizes.count; contour++) {
        for (uint32_t i = 0; i < s->outline.sizes.items[contour]; i++) {
            s->owners[point++] = contour;
        }
    }
    for (uint32_t i = 0; i < loop_count; i++) {
        TRF_TRY(add_loop(s, i));
    }
    return TRF_OK;
}

static trf_result sort_contours(sorter *s, uint32_t count, trf_fill_rule fill_rule,
                                uint32_t curve_segments)
{
    for (uint32_t i = 0; i < count; i++) {
        const trf_curve_data *curve = trf_curve_require(s->ctx, s->curves[i]);
        if (!curve) {
            return TRF_ERROR_INVALID_HANDLE;
        }
        TRF_TRY(trf_outline_add_curve(s->ctx, &s->outline, curve, curve_segments));
    }
    TRF_TRY(trf_region_build(s->ctx, trf_outline_contours(&s->outline), fill_rule, &s->region));
    return make_shapes(s);
}

trf_result trf_shape_list_create(trf_context *ctx, uint32_t count, const trf_curve *contours,
                                 trf_fill_rule fill_rule, uint32_t curve_segments,
                                 trf_shape_list **out_list)
{
    TRF_CLEAR_OUTPUT(ctx, out_list);
    if (count && !contours) {
        return trf_fail_argument(ctx, "shape list: contours is NULL");
    }
    if (curve_segments == 0) {
        return trf_fail_argument(ctx, "shape list: curve_segments is 0, but must be 1 or more");
    }
    sorter s = {.ctx = ctx, .curves = contours};
    trf_result result = sort_contours(&s, count, fill_rule, curve_segments);
    trf_shape_list *list = (trf_shape_list *)s.list;
    if (result == TRF_OK) {
        *out_list = list;
    } else {
        trf_shape_list_destroy(ctx, list);
    }
    trf_free(&ctx->allocator, s.shapes);
    trf_free(&ctx->allocator, s.owners);
    trf_region_free(ctx, &s.region);
    trf_outline_free(ctx, &s.outline);
    return result;
}

void trf_shape_list_destroy(trf_context *ctx, trf_shape_list *list)
{
    if (ctx && list) {
        for (uint32_t i = 0; i < list->count; i++) {
            trf_shape_release(ctx, list->shapes[i]);
        }
        trf_free(&ctx->allocator, list);
    }
}
