/* A curve as a row of points. */
#include "curve/curve.h"

static uint64_t divisions_of(const trf_piece *piece, uint64_t divisions)
{
    if (trf_piece_is_straight(&piece->desc)) {
        return piece->span_count;
    }
    if (piece->desc.kind == TRF_CURVE_SPLINE) {
        return divisions * piece->desc.point_count;
    }
    return piece->desc.kind == TRF_CURVE_ELLIPSE ? 2 * divisions : divisions;
}

uint64_t trf_curve_flat_capacity(const trf_curve_data *curve, uint32_t divisions)
{
    if (curve->desc.kind != TRF_CURVE_CHAIN) {
        return (uint64_t)divisions + 1;
    }
    uint64_t capacity = curve->desc.auto_close;
    for (uint32_t i = 0; i < curve->piece_count; i++) {
        capacity += divisions_of(&curve->pieces[i], divisions) + 1;
    }
    return capacity;
}

static trf_vec3 flat_point(const trf_piece *piece, uint32_t index, uint32_t divisions)
{
    if (trf_piece_is_straight(&piece->desc) && index < divisions) {
        return piece->desc.points[index];
    }
    return narrow(trf_piece_point(piece, (double)index / divisions));
}

/* Where an arc joins another piece, their ends differ by rounding; so ends need only meet. */
static uint32_t flatten_chain(const trf_curve_data *chain, uint32_t divisions, trf_vec3 *points)
{
    uint32_t count = 0;
    double last_size = 0;
    for (uint32_t p = 0; p < chain->piece_count; p++) {
        const trf_piece *piece = &chain->pieces[p];
        uint32_t steps = (uint32_t)divisions_of(piece, divisions);
        double size = piece->span_count ? 0 : trf_piece_size(piece);
        for (uint32_t i = 0; i <= steps; i++) {
            trf_vec3 point = flat_point(piece, i, steps);
            if (count == 0 ||
                !trf_curve_points_meet(points[count - 1], point, i ? 0 : size + last_size)) {
                points[count++] = point;
            }
        }
        last_size = size;
    }
    if (count > 2) {
        double size = last_size + (chain->pieces->span_count ? 0 : trf_piece_size(chain->pieces));
        if (trf_curve_points_meet(points[count - 1], points[0], size)) {
            points[count - 1] = points[0];
        }
    }
    if (chain->desc.auto_close && count > 1 && !trf_vec3_equals(points[count - 1], points[0])) {
        points[count++] = points[0];
    }
    return count;
}

uint32_t trf_curve_flatten(const trf_curve_data *curve, uint32_t divisions, trf_vec3 *points)
{
    if (curve->desc.kind == TRF_CURVE_CHAIN) {
        return flatten_chain(curve, divisions, points);
    }
    for (uint32_t i = 0; i <= divisions; i++) {
        points[i] = narrow(trf_piece_point(curve->pieces, (double)i / divisions));
    }
    return divisions + 1;
}

trf_result trf_curve_get_points(const trf_context *ctx, trf_curve curve, uint32_t divisions,
                                uint32_t capacity, trf_vec3 *out_points, uint32_t *out_count)
{
    if (!out_count) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    *out_count = 0;
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    uint64_t needed = trf_curve_flat_capacity(data, divisions);
    if (needed > TRF_MAX_CURVE_POINTS) {
        return TRF_ERROR_LIMIT;
    }
    if (divisions == 0 || (out_points && capacity < needed)) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    *out_count = out_points ? trf_curve_flatten(data, divisions, out_points) : (uint32_t)needed;
    return TRF_OK;
}

trf_result trf_curve_get_spaced_points(const trf_context *ctx, trf_curve curve, uint32_t divisions,
                                       trf_vec3 *out_points)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (divisions >= TRF_MAX_CURVE_POINTS) {
        return TRF_ERROR_LIMIT;
    }
    if (divisions == 0 || !out_points) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    for (uint32_t i = 0; i <= divisions; i++) {
        double u = (double)i / divisions;
        double t = data->desc.kind == TRF_CURVE_CHAIN ? u : trf_length_table_t_at(&data->table, u);
        out_points[i] = narrow(trf_curve_point(data, t));
    }
    return TRF_OK;
}
