/* A curve's life: its memory, its copies and changes to it. */
#include "curve/curve.h"

#include <string.h>

#define THREE_JS_DIVISIONS 200

/* How many of each thing a curve has room for. */
typedef struct curve_sizes {
    uint64_t points, spans, divisions;
} curve_sizes;

static uint32_t divisions_for(const trf_curve_desc *desc, uint64_t spans)
{
    return desc->arc_length_divisions ? desc->arc_length_divisions
                                      : (uint32_t)TRF_MAX(THREE_JS_DIVISIONS, 2 * spans);
}

/* One chord for each leg measures a straight piece exactly. */
static curve_sizes sizes_of_piece(const trf_curve_desc *desc)
{
    uint32_t spans = trf_piece_count_spans(desc);
    uint32_t divisions = trf_piece_is_straight(desc) ? spans : divisions_for(desc, spans);
    return (curve_sizes){desc->point_count, TRF_MAX(spans, 1), divisions};
}

static curve_sizes sizes_of(const trf_curve_desc *desc, uint32_t count, const trf_piece *pieces)
{
    curve_sizes total = {0};
    for (uint32_t i = 0; i < count; i++) {
        curve_sizes sizes = sizes_of_piece(&pieces[i].desc);
        total.points += sizes.points;
        total.spans += sizes.spans;
        total.divisions += sizes.divisions;
    }
    total.divisions += desc->kind == TRF_CURVE_CHAIN ? divisions_for(desc, total.spans) : 0;
    return total;
}

/* Copies the pieces, and gives each its part of the curve's arrays. Returns the unused lengths. */
static double *lay_out_pieces(trf_curve_data *curve, const trf_piece *sources)
{
    trf_vec3 *points = curve->points;
    trf_cubic *spans = curve->spans;
    double *lengths = curve->piece_starts + curve->piece_count + 1;
    for (uint32_t i = 0; i < curve->piece_count; i++) {
        const trf_curve_desc *source = &sources[i].desc;
        curve_sizes sizes = sizes_of_piece(source);
        trf_piece *piece = &curve->pieces[i];
        *piece = (trf_piece){.desc = *source,
                             .spans = spans,
                             .span_count = trf_piece_count_spans(source),
                             .table = {lengths, (uint32_t)sizes.divisions}};
        piece->desc.arc_length_divisions = divisions_for(source, sizes.spans);
        if (sizes.points) {
            piece->desc.points = memcpy(points, source->points, sizes.points * sizeof *points);
        }
        points += sizes.points;
        spans += sizes.spans;
        lengths += sizes.divisions + 1;
    }
    return lengths;
}

/* False when out of memory. */
static bool fill(trf_context *ctx, trf_curve_data *curve, const trf_curve_desc *desc,
                 uint32_t count, const trf_piece *pieces)
{
    curve_sizes sizes = sizes_of(desc, count, pieces);
    size_t length_count = (size_t)sizes.divisions + 2 * ((size_t)count + 1);
    curve->pieces = trf_alloc(&ctx->allocator, count, sizeof *curve->pieces);
    curve->points = trf_alloc(&ctx->allocator, (size_t)sizes.points, sizeof *curve->points);
    curve->spans = trf_alloc(&ctx->allocator, (size_t)sizes.spans, sizeof *curve->spans);
    curve->lengths = trf_alloc(&ctx->allocator, length_count, sizeof *curve->lengths);
    if (!curve->pieces || !curve->points || !curve->spans || !curve->lengths) {
        return false;
    }
    curve->piece_count = count;
    curve->span_count = (uint32_t)sizes.spans;
    curve->piece_starts = curve->lengths;
    double *unused_lengths = lay_out_pieces(curve, pieces);
    if (desc->kind == TRF_CURVE_CHAIN) {
        curve->table = (trf_length_table){unused_lengths, divisions_for(desc, sizes.spans)};
        curve->desc = trf_curve_desc_default();
        curve->desc.kind = TRF_CURVE_CHAIN;
        curve->desc.arc_length_divisions = curve->table.divisions;
        curve->desc.auto_close = desc->auto_close;
        curve->desc.point_count = (uint32_t)sizes.points;
        curve->desc.points = curve->points;
        curve->desc.part_count = count;
    } else {
        curve->table = curve->pieces[0].table;
        curve->desc = curve->pieces[0].desc;
    }
    trf_curve_measure(curve);
    return true;
}

static void destroy_curve(trf_context *ctx, void *resource)
{
    trf_curve_data *curve = resource;
    trf_free(&ctx->allocator, curve->pieces);
    trf_free(&ctx->allocator, curve->points);
    trf_free(&ctx->allocator, curve->spans);
    trf_free(&ctx->allocator, curve->lengths);
}

static bool copy_curve(const trf_import *import, const void *original, void *copy)
{
    const trf_curve_data *source = original;
    return fill(import->to, copy, &source->desc, source->piece_count, source->pieces);
}

const trf_resource_type trf_curve_type = {
    .noun = "curve",
    .size = sizeof(trf_curve_data),
    .destroy = destroy_curve,
    .copy = copy_curve,
};

/* Tries each callback wherever it will be measured. */
static trf_result check_functions(trf_context *ctx, uint32_t count, const trf_piece *pieces)
{
    for (const trf_piece *piece = pieces; count-- > 0; piece++) {
        uint32_t divisions = divisions_for(&piece->desc, 1);
        for (uint32_t i = 0; piece->desc.function && i <= divisions; i++) {
            double t = (double)i / divisions;
            wide3 point = trf_piece_special_point(piece, t);
            if (!trf_curve_point_is_valid(point)) {
                return trf_fail_argument(
                    ctx, "curve: at t = %g the function gave (%g, %g, %g), not within %g of zero",
                    t, point.x, point.y, point.z, TRF_MAX_CURVE_EXTENT);
            }
        }
    }
    return TRF_OK;
}

trf_result trf_curve_assemble(trf_context *ctx, const trf_curve_desc *desc, uint32_t piece_count,
                              const trf_piece *pieces, trf_curve *out_curve)
{
    curve_sizes sizes = sizes_of(desc, piece_count, pieces);
    if (sizes.points > TRF_MAX_CURVE_POINTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "curve: %llu points, past the limit of %u",
                        (unsigned long long)sizes.points, TRF_MAX_CURVE_POINTS);
    }
    if (sizes.divisions > TRF_MAX_CURVE_DIVISIONS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT,
                        "curve: %llu arc length divisions, past the limit of %u",
                        (unsigned long long)sizes.divisions, TRF_MAX_CURVE_DIVISIONS);
    }
    TRF_TRY(check_functions(ctx, piece_count, pieces));
    trf_curve_data *curve = trf_resource_create(ctx, &trf_curve_type);
    if (!curve || !fill(ctx, curve, desc, piece_count, pieces)) {
        trf_resource_release(ctx, &trf_curve_type, trf_resource_id(curve));
        return trf_fail_memory(ctx);
    }
    out_curve->id = curve->resource.id;
    return TRF_OK;
}

trf_result trf_curve_clone(trf_context *ctx, trf_curve curve, trf_curve *out_curve)
{
    TRF_CLEAR_OUTPUT(ctx, out_curve);
    return trf_resource_clone(ctx, &trf_curve_type, curve.id, &out_curve->id);
}

trf_result trf_curve_retain(trf_context *ctx, trf_curve curve)
{
    return trf_resource_retain(ctx, &trf_curve_type, curve.id);
}

void trf_curve_release(trf_context *ctx, trf_curve curve)
{
    trf_resource_release(ctx, &trf_curve_type, curve.id);
}

bool trf_curve_is_valid(const trf_context *ctx, trf_curve curve)
{
    return trf_curve_find(ctx, curve) != NULL;
}

trf_result trf_curve_get_desc(const trf_context *ctx, trf_curve curve, trf_curve_desc *out_desc)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    return data ? trf_desc_export(&data->desc, sizeof data->desc, out_desc)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_curve_get_part_desc(const trf_context *ctx, trf_curve curve, uint32_t index,
                                   trf_curve_desc *out_desc)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    return index < data->piece_count
               ? trf_desc_export(&data->pieces[index].desc, sizeof(trf_curve_desc), out_desc)
               : TRF_ERROR_NOT_FOUND;
}

trf_result trf_curve_set_control_points(trf_context *ctx, trf_curve curve, uint32_t first,
                                        uint32_t count, const trf_vec3 *points)
{
    trf_curve_data *data = trf_curve_require(ctx, curve);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if ((uint64_t)first + count > data->desc.point_count) {
        return trf_fail_argument(ctx, "curve: %u points from %u on, but there are only %u", count,
                                 first, data->desc.point_count);
    }
    TRF_TRY(trf_curve_check_points(ctx, count, points));
    TRF_TRY(check_functions(ctx, data->piece_count, data->pieces));
    if (count) {
        memmove(data->points + first, points, count * sizeof *points);
    }
    trf_curve_measure(data);
    data->resource.version++;
    return TRF_OK;
}

trf_result trf_curve_update_arc_lengths(trf_context *ctx, trf_curve curve)
{
    return trf_curve_set_control_points(ctx, curve, 0, 0, NULL);
}
