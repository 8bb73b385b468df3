#include "curve/shape.h"

static void destroy_shape(trf_context *ctx, void *resource)
{
    trf_shape_data *shape = resource;
    for (uint32_t i = 0; i < shape->contours.count; i++) {
        trf_resource_drop(ctx, shape->contours.items[i]);
    }
    trf_free(&ctx->allocator, shape->contours.items);
}

static bool copy_shape(const trf_import *import, const void *original, void *resource)
{
    const trf_shape_data *source = original;
    trf_shape_data *copy = resource;
    bool ok = TRF_ARRAY_RESIZE(&import->to->allocator, &copy->contours, source->contours.count);
    for (uint32_t i = 0; ok && i < source->contours.count; i++) {
        copy->contours.items[i] = trf_import_hold(import, source->contours.items[i]);
        ok = copy->contours.items[i] != NULL;
    }
    return ok;
}

const trf_resource_type trf_shape_type = {
    .noun = "shape",
    .size = sizeof(trf_shape_data),
    .destroy = destroy_shape,
    .copy = copy_shape,
};

trf_result trf_shape_add_contour(trf_context *ctx, trf_shape_data *shape, trf_curve contour)
{
    trf_curve_data *curve = trf_curve_require(ctx, contour);
    if (!curve) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!TRF_ARRAY_PUSH(&ctx->allocator, &shape->contours, curve)) {
        return trf_fail_memory(ctx);
    }
    trf_resource_hold(curve);
    return TRF_OK;
}

trf_result trf_shape_create(trf_context *ctx, trf_curve outline, uint32_t hole_count,
                            const trf_curve *holes, trf_shape *out_shape)
{
    TRF_CLEAR_OUTPUT(ctx, out_shape);
    if (hole_count && !holes) {
        return trf_fail_argument(ctx, "shape: holes is NULL");
    }
    trf_shape_data *shape = trf_resource_create(ctx, &trf_shape_type);
    if (!shape) {
        return trf_fail_memory(ctx);
    }
    trf_result result = trf_shape_add_contour(ctx, shape, outline);
    for (uint32_t i = 0; result == TRF_OK && i < hole_count; i++) {
        result = trf_shape_add_contour(ctx, shape, holes[i]);
    }
    if (result == TRF_OK) {
        out_shape->id = shape->resource.id;
    } else {
        trf_resource_release(ctx, &trf_shape_type, shape->resource.id);
    }
    return result;
}

trf_result trf_curve_create_polygon(trf_context *ctx, uint32_t count, const trf_vec2 *points,
                                    size_t stride, trf_curve *out_curve)
{
    trf_vec3 *lifted = trf_alloc(&ctx->allocator, count, sizeof *lifted);
    if (!lifted) {
        return trf_fail_memory(ctx);
    }
    for (uint32_t i = 0; i < count; i++) {
        const trf_vec2 *point = (const trf_vec2 *)((const char *)points + i * stride);
        lifted[i] = (trf_vec3){point->x, point->y, 0};
    }
    trf_result result = trf_curve_create_polyline(ctx, count, lifted, true, out_curve);
    trf_free(&ctx->allocator, lifted);
    return result;
}

trf_result trf_shape_create_polygon(trf_context *ctx, uint32_t count, const trf_vec2 *points,
                                    trf_shape *out_shape)
{
    TRF_CLEAR_OUTPUT(ctx, out_shape);
    if (count < 3 || !points) {
        return trf_fail_argument(ctx, "shape: too few points: %u, but it needs 3",
                                 points ? count : 0);
    }
    if (count >= TRF_MAX_POLYGON_POINTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "shape: %u points, but it must have fewer than %u",
                        count, TRF_MAX_POLYGON_POINTS);
    }
    trf_curve outline;
    TRF_TRY(trf_curve_create_polygon(ctx, count, points, sizeof *points, &outline));
    trf_result result = trf_shape_create(ctx, outline, 0, NULL, out_shape);
    trf_curve_release(ctx, outline);
    return result;
}

trf_result trf_shape_retain(trf_context *ctx, trf_shape shape)
{
    return trf_resource_retain(ctx, &trf_shape_type, shape.id);
}

void trf_shape_release(trf_context *ctx, trf_shape shape)
{
    trf_resource_release(ctx, &trf_shape_type, shape.id);
}

bool trf_shape_is_valid(const trf_context *ctx, trf_shape shape)
{
    return trf_shape_find(ctx, shape) != NULL;
}

trf_curve trf_shape_get_outline(const trf_context *ctx, trf_shape shape)
{
    const trf_shape_data *data = trf_shape_find(ctx, shape);
    return (trf_curve){data ? trf_resource_id(data->contours.items[0]) : 0};
}

uint32_t trf_shape_get_hole_count(const trf_context *ctx, trf_shape shape)
{
    const trf_shape_data *data = trf_shape_find(ctx, shape);
    return data ? data->contours.count - 1 : 0;
}

trf_curve trf_shape_get_hole(const trf_context *ctx, trf_shape shape, uint32_t index)
{
    const trf_shape_data *data = trf_shape_find(ctx, shape);
    bool exists = data && index < data->contours.count - 1;
    return (trf_curve){exists ? trf_resource_id(data->contours.items[index + 1]) : 0};
}

static trf_result flatten_shape(trf_context *ctx, const trf_shape_data *shape,
                                uint32_t curve_segments, trf_outline *outline)
{
    for (uint32_t i = 0; i < shape->contours.count; i++) {
        TRF_TRY(trf_outline_add_curve(ctx, outline, shape->contours.items[i], curve_segments));
        if (outline->points.count < 3) {
            return trf_fail_argument(ctx, "too few points in the outline: %u, but it needs 3",
                                     outline->points.count);
        }
    }
    return TRF_OK;
}

trf_result trf_shape_build_region(trf_context *ctx, const trf_shape_data *shape,
                                  uint32_t curve_segments, trf_region *region)
{
    trf_outline outline = {0};
    trf_result result = flatten_shape(ctx, shape, curve_segments, &outline);
    if (result == TRF_OK) {
        result = trf_region_build(ctx, trf_outline_contours(&outline), TRF_FILL_OUTLINE_MINUS_HOLES,
                                  region);
    }
    trf_outline_free(ctx, &outline);
    return result;
}
