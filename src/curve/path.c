/* The pen only records. Nothing is fitted or measured until a curve is made of what it drew. */
#include <trefoil/curve/path.h>

#include "curve/curve.h"

typedef struct path_data {
    trf_resource resource;
    trf_vec3 pen;
    trf_vec3 start;              /* of the first piece */
    double start_size, pen_size; /* see trf_curve_points_meet(); 0 unless an arc put them there */
    TRF_ARRAY(trf_piece) pieces;
    TRF_ARRAY(trf_vec3) points; /* of each piece in turn */
} path_data;

static void destroy_path(trf_context *ctx, void *resource)
{
    path_data *data = resource;
    trf_free(&ctx->allocator, data->pieces.items);
    trf_free(&ctx->allocator, data->points.items);
}

static const trf_resource_type path_type = {
    .noun = "path",
    .size = sizeof(path_data),
    .destroy = destroy_path,
};

/* Finds the path, and makes room in it for up to two more pieces with these points. */
static trf_result prepare(trf_context *ctx, trf_path path, uint64_t more_points,
                          path_data **out_data)
{
    path_data *data = trf_resource_require(ctx, &path_type, path.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (data->points.count + more_points > TRF_MAX_CURVE_POINTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "path: past the limit of %u points",
                        TRF_MAX_CURVE_POINTS);
    }
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &data->pieces, data->pieces.count + 2) ||
        !TRF_ARRAY_RESERVE(&ctx->allocator, &data->points, data->points.count + more_points)) {
        return trf_fail_memory(ctx);
    }
    *out_data = data;
    return TRF_OK;
}

static trf_vec3 in_plane(trf_vec2 point)
{
    return trf_vec3_make(point.x, point.y, 0);
}

/* Draws from the pen through `points`, in room that has been made. */
static trf_result add_piece(trf_context *ctx, path_data *data, trf_curve_kind kind, uint32_t count,
                            const trf_vec2 *points)
{
    trf_vec3 *added = data->points.items + data->points.count;
    added[0] = data->pen;
    for (uint32_t i = 0; i < count; i++) {
        added[i + 1] = in_plane(points[i]);
    }
    trf_piece piece = {.desc = trf_curve_desc_default()};
    piece.desc.kind = kind;
    piece.desc.point_count = count + 1;
    piece.desc.points = added;
    TRF_TRY(trf_piece_check(ctx, &piece.desc));
    if (data->pieces.count == 0) {
        data->start = data->pen;
        data->start_size = 0;
    }
    data->pieces.items[data->pieces.count++] = piece;
    data->points.count += count + 1;
    data->pen = added[count];
    data->pen_size = 0;
    return TRF_OK;
}

static trf_result draw(trf_context *ctx, trf_path path, trf_curve_kind kind, uint32_t count,
                       const trf_vec2 *points)
{
    path_data *data;
    TRF_TRY(prepare(ctx, path, (uint64_t)count + 1, &data));
    return add_piece(ctx, data, kind, count, points);
}

/* Draws a line to `point`, unless only rounding keeps the pen from it. */
static trf_result join(trf_context *ctx, path_data *data, trf_vec3 point, double size)
{
    return trf_curve_points_meet(data->pen, point, size + data->pen_size)
               ? TRF_OK
               : add_piece(ctx, data, TRF_CURVE_LINE, 1, &(trf_vec2){point.x, point.y});
}

trf_result trf_path_create(trf_context *ctx, trf_path *out_path)
{
    TRF_CLEAR_OUTPUT(ctx, out_path);
    out_path->id = trf_resource_id(trf_resource_create(ctx, &path_type));
    return out_path->id ? TRF_OK : trf_fail_memory(ctx);
}

void trf_path_destroy(trf_context *ctx, trf_path path)
{
    trf_resource_release(ctx, &path_type, path.id);
}

bool trf_path_is_valid(const trf_context *ctx, trf_path path)
{
    return trf_resource_find(ctx, &path_type, path.id) != NULL;
}

trf_result trf_path_clear(trf_context *ctx, trf_path path)
{
    path_data *data = trf_resource_require(ctx, &path_type, path.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    data->pieces.count = data->points.count = 0;
    return trf_path_move_to(ctx, path, 0, 0);
}

trf_vec2 trf_path_get_current_point(const trf_context *ctx, trf_path path)
{
    const path_data *data = trf_resource_find(ctx, &path_type, path.id);
    return data ? trf_vec2_make(data->pen.x, data->pen.y) : (trf_vec2){0};
}

trf_result trf_path_move_to(trf_context *ctx, trf_path path, float x, float y)
{
    path_data *data = trf_resource_require(ctx, &path_type, path.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_vec3 point = {x, y, 0};
    TRF_TRY(trf_curve_check_points(ctx, 1, &point));
    data->pen = point;
    data->pen_size = 0;
    return TRF_OK;
}

trf_result trf_path_line_to(trf_context *ctx, trf_path path, float x, float y)
{
    return draw(ctx, path, TRF_CURVE_LINE, 1, &(trf_vec2){x, y});
}

trf_result trf_path_quadratic_curve_to(trf_context *ctx, trf_path path, float control_x,
                                       float control_y, float x, float y)
{
    const trf_vec2 points[] = {{control_x, control_y}, {x, y}};
    return draw(ctx, path, TRF_CURVE_QUADRATIC_BEZIER, 2, points);
}

trf_result trf_path_bezier_curve_to(trf_context *ctx, trf_path path, float control1_x,
                                    float control1_y, float control2_x, float control2_y, float x,
                                    float y)
{
    const trf_vec2 points[] = {{control1_x, control1_y}, {control2_x, control2_y}, {x, y}};
    return draw(ctx, path, TRF_CURVE_CUBIC_BEZIER, 3, points);
}

trf_result trf_path_spline_through(trf_context *ctx, trf_path path, uint32_t count,
                                   const trf_vec2 *points)
{
    if (count == 0 || !points) {
        return trf_fail_argument(ctx, "path: a spline needs a point to go through");
    }
    return draw(ctx, path, TRF_CURVE_SPLINE, count, points);
}

trf_result trf_path_arc(trf_context *ctx, trf_path path, float x, float y, float radius,
                        float start_angle, float end_angle, bool clockwise)
{
    return trf_path_ellipse(ctx, path, x, y, radius, radius, start_angle, end_angle, clockwise, 0);
}

static trf_result add_ellipse(trf_context *ctx, path_data *data, trf_piece *ellipse)
{
    trf_piece_fit(ellipse);
    trf_vec3 start = narrow(trf_piece_special_point(ellipse, 0));
    double size = trf_piece_size(ellipse);
    if (data->pieces.count > 0) {
        TRF_TRY(join(ctx, data, start, size));
    } else {
        data->start = start;
        data->start_size = size;
    }
    data->pieces.items[data->pieces.count++] = *ellipse;
    data->points.items[data->points.count++] = ellipse->desc.points[0];
    data->pen = narrow(trf_piece_special_point(ellipse, 1));
    data->pen_size = size;
    return TRF_OK;
}

trf_result trf_path_ellipse(trf_context *ctx, trf_path path, float x, float y, float x_radius,
                            float y_radius, float start_angle, float end_angle, bool clockwise,
                            float rotation)
{
    path_data *data;
    TRF_TRY(prepare(ctx, path, 3, &data));
    trf_vec3 center = {x, y, 0};
    trf_piece ellipse = {.desc = {.kind = TRF_CURVE_ELLIPSE,
                                  .point_count = 1,
                                  .points = &center,
                                  .radii = {x_radius, y_radius},
                                  .start_angle = start_angle,
                                  .end_angle = end_angle,
                                  .clockwise = clockwise,
                                  .rotation = rotation}};
    TRF_TRY(trf_piece_check(ctx, &ellipse.desc));
    return add_ellipse(ctx, data, &ellipse);
}

trf_result trf_path_close(trf_context *ctx, trf_path path)
{
    path_data *data;
    TRF_TRY(prepare(ctx, path, 2, &data));
    return data->pieces.count > 0 ? join(ctx, data, data->start, data->start_size) : TRF_OK;
}

trf_result trf_curve_create_from_path(trf_context *ctx, trf_path path, trf_curve *out_curve)
{
    TRF_CLEAR_OUTPUT(ctx, out_curve);
    path_data *data = trf_resource_require(ctx, &path_type, path.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    // The points have moved as their array grew.
    const trf_vec3 *points = data->points.items;
    for (uint32_t i = 0; i < data->pieces.count; i++) {
        data->pieces.items[i].desc.points = points;
        points += data->pieces.items[i].desc.point_count;
    }
    trf_curve_desc chain = {.kind = TRF_CURVE_CHAIN};
    return trf_curve_assemble(ctx, &chain, data->pieces.count, data->pieces.items, out_curve);
}
