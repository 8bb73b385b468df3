/* From the user's description of a curve to its pieces. */
#include "curve/curve.h"

void trf_curve_desc_init(trf_curve_desc *desc, uint32_t struct_size)
{
    static const trf_curve_desc defaults = {
        .tension = 0.5f,
        .radii = {1, 1},
        .end_angle = 2 * TRF_PI,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static trf_result count_pieces(trf_context *ctx, const trf_curve_desc *chain, uint32_t *out_count)
{
    if (chain->part_count && !chain->parts) {
        return trf_fail_argument(ctx, "curve: the parts are NULL");
    }
    uint64_t count = 0;
    for (uint32_t i = 0; i < chain->part_count; i++) {
        const trf_curve_data *part = trf_curve_require(ctx, chain->parts[i]);
        if (!part) {
            return TRF_ERROR_INVALID_HANDLE;
        }
        count += part->piece_count;
    }
    if (count > TRF_MAX_CURVE_POINTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "curve: %llu parts, past the limit of %u",
                        (unsigned long long)count, TRF_MAX_CURVE_POINTS);
    }
    *out_count = (uint32_t)count;
    return TRF_OK;
}

static trf_result create_chain(trf_context *ctx, const trf_curve_desc *chain, trf_curve *out_curve)
{
    uint32_t count;
    TRF_TRY(count_pieces(ctx, chain, &count));
    trf_piece *pieces = trf_alloc(&ctx->allocator, count, sizeof *pieces);
    if (!pieces) {
        return trf_fail_memory(ctx);
    }
    trf_piece *next = pieces;
    for (uint32_t i = 0; i < chain->part_count; i++) {
        const trf_curve_data *part = trf_curve_find(ctx, chain->parts[i]);
        for (uint32_t k = 0; part && k < part->piece_count; k++) {
            *next++ = part->pieces[k];
        }
    }
    trf_result result = trf_curve_assemble(ctx, chain, count, pieces, out_curve);
    trf_free(&ctx->allocator, pieces);
    return result;
}

trf_result trf_curve_create(trf_context *ctx, const trf_curve_desc *desc, trf_curve *out_curve)
{
    TRF_CLEAR_OUTPUT(ctx, out_curve);
    trf_piece piece = {.desc = trf_curve_desc_default()};
    TRF_TRY(trf_read_desc(ctx, desc, sizeof piece.desc, &piece.desc));
    if (piece.desc.kind == TRF_CURVE_CHAIN) {
        return create_chain(ctx, &piece.desc, out_curve);
    }
    TRF_TRY(trf_piece_check(ctx, &piece.desc));
    return trf_curve_assemble(ctx, &piece.desc, 1, &piece, out_curve);
}

static trf_curve_desc desc_of(trf_curve_kind kind, uint32_t point_count, const trf_vec3 *points)
{
    trf_curve_desc desc = trf_curve_desc_default();
    desc.kind = kind;
    desc.point_count = point_count;
    desc.points = points;
    return desc;
}

trf_result trf_curve_create_catmull_rom(trf_context *ctx, uint32_t count, const trf_vec3 *points,
                                        bool closed, trf_curve *out_curve)
{
    trf_curve_desc desc = desc_of(TRF_CURVE_CATMULL_ROM, count, points);
    desc.closed = closed;
    return trf_curve_create(ctx, &desc, out_curve);
}

trf_result trf_curve_create_line(trf_context *ctx, trf_vec3 start, trf_vec3 end,
                                 trf_curve *out_curve)
{
    trf_curve_desc desc = desc_of(TRF_CURVE_LINE, 2, (trf_vec3[]){start, end});
    return trf_curve_create(ctx, &desc, out_curve);
}

trf_result trf_curve_create_polyline(trf_context *ctx, uint32_t count, const trf_vec3 *points,
                                     bool closed, trf_curve *out_curve)
{
    trf_curve_desc desc = desc_of(TRF_CURVE_POLYLINE, count, points);
    desc.closed = closed;
    return trf_curve_create(ctx, &desc, out_curve);
}

trf_result trf_curve_create_quadratic_bezier(trf_context *ctx, trf_vec3 start, trf_vec3 control,
                                             trf_vec3 end, trf_curve *out_curve)
{
    trf_curve_desc desc = desc_of(TRF_CURVE_QUADRATIC_BEZIER, 3, (trf_vec3[]){start, control, end});
    return trf_curve_create(ctx, &desc, out_curve);
}

trf_result trf_curve_create_cubic_bezier(trf_context *ctx, trf_vec3 start, trf_vec3 control1,
                                         trf_vec3 control2, trf_vec3 end, trf_curve *out_curve)
{
    const trf_vec3 points[] = {start, control1, control2, end};
    trf_curve_desc desc = desc_of(TRF_CURVE_CUBIC_BEZIER, 4, points);
    return trf_curve_create(ctx, &desc, out_curve);
}

trf_result trf_curve_create_arc(trf_context *ctx, trf_vec3 center, float radius, float start_angle,
                                float end_angle, bool clockwise, trf_curve *out_curve)
{
    trf_curve_desc desc = desc_of(TRF_CURVE_ELLIPSE, 1, &center);
    desc.radii = trf_vec2_make(radius, radius);
    desc.start_angle = start_angle;
    desc.end_angle = end_angle;
    desc.clockwise = clockwise;
    return trf_curve_create(ctx, &desc, out_curve);
}

trf_result trf_curve_create_function(trf_context *ctx, trf_curve_function *function, void *user,
                                     trf_curve *out_curve)
{
    trf_curve_desc desc = desc_of(TRF_CURVE_FUNCTION, 0, NULL);
    desc.function = function;
    desc.user = user;
    return trf_curve_create(ctx, &desc, out_curve);
}

trf_result trf_curve_create_chain(trf_context *ctx, uint32_t count, const trf_curve *parts,
                                  trf_curve *out_curve)
{
    trf_curve_desc desc = desc_of(TRF_CURVE_CHAIN, 0, NULL);
    desc.part_count = count;
    desc.parts = parts;
    return trf_curve_create(ctx, &desc, out_curve);
}
