/* Helpers' shapes that are given by numbers. */
#include "scene/helper/sketch.h"

#define HEAD_SIDES  5
#define HEAD_LENGTH 0.2F /* of an arrow's length, as is the next */
#define HEAD_RADIUS 0.02F

trf_result trf_helper_add_line(trf_context *ctx, trf_node helper, trf_vec3 from, trf_vec3 to,
                               trf_color color)
{
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin(ctx, helper, 1, &sketch));
    trf_sketch_line(&sketch, from, to, color);
    return trf_sketch_end(&sketch);
}

trf_result trf_helper_add_axes(trf_context *ctx, trf_node helper, float length)
{
    static const trf_color tips[3] = {{1, 0.6F, 0}, {0.6F, 1, 0}, {0, 0.6F, 1}};
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin(ctx, helper, 3, &sketch));
    for (int i = 0; i < 3; i++) {
        trf_vec3 axis = trf_affine_column(&TRF_AFFINE_IDENTITY, i);
        trf_sketch_vertex(&sketch, (trf_vec3){0}, (trf_color){axis.x, axis.y, axis.z});
        trf_sketch_vertex(&sketch, trf_vec3_scale(axis, length), tips[i]);
    }
    return trf_sketch_end(&sketch);
}

trf_result trf_helper_add_grid(trf_context *ctx, trf_node helper, float size, uint32_t divisions,
                               trf_color center_color, trf_color color)
{
    if (divisions == 0) {
        return trf_fail_argument(ctx, "helper: a grid needs at least one division");
    }
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin(ctx, helper, 2 * ((uint64_t)divisions + 1), &sketch));
    float edge = size / 2;
    for (uint32_t i = 0; i <= divisions; i++) {
        float at = (float)((double)size * i / divisions - edge);
        trf_color ink = 2 * i == divisions ? center_color : color;
        trf_sketch_line(&sketch, (trf_vec3){-edge, 0, at}, (trf_vec3){edge, 0, at}, ink);
        trf_sketch_line(&sketch, (trf_vec3){at, 0, -edge}, (trf_vec3){at, 0, edge}, ink);
    }
    return trf_sketch_end(&sketch);
}

/* Takes +Y to `direction` by the shortest turn, scales, and then moves to `origin`. */
static trf_affine frame_along(trf_vec3 origin, trf_vec3 direction, float scale)
{
    trf_affine frame;
    trf_quat turn = trf_quat_from_unit_vectors((trf_vec3){0, 1, 0}, trf_vec3_normalize(direction));
    trf_affine_set_basis(&frame, turn, (trf_vec3){scale, scale, scale});
    trf_affine_set_column(&frame, 3, origin);
    return frame;
}

static void sketch_unit_arrow(trf_sketch *sketch, trf_color color)
{
    trf_vec3 tip = {0, 1, 0}, rim[HEAD_SIDES];
    trf_sketch_line(sketch, (trf_vec3){0}, tip, color);
    for (int i = 0; i < HEAD_SIDES; i++) {
        double sine, cosine;
        trf_sin_cos(2 * TRF_PI_DOUBLE * i / HEAD_SIDES, &sine, &cosine);
        rim[i] =
            (trf_vec3){HEAD_RADIUS * (float)sine, 1 - HEAD_LENGTH, HEAD_RADIUS * (float)cosine};
        trf_sketch_line(sketch, rim[i], tip, color);
    }
    trf_sketch_loop(sketch, rim, HEAD_SIDES, color);
}

trf_result trf_helper_add_arrow(trf_context *ctx, trf_node helper, trf_vec3 origin, trf_vec3 vector,
                                trf_color color)
{
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin(ctx, helper, 1 + 2 * HEAD_SIDES, &sketch));
    float length = trf_vec3_length(vector);
    if (length != 0) {
        sketch.frame = frame_along(origin, vector, length);
        sketch_unit_arrow(&sketch, color);
    }
    return trf_sketch_end(&sketch);
}

trf_result trf_helper_add_box(trf_context *ctx, trf_node helper, trf_box3 box, trf_color color)
{
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin(ctx, helper, 12, &sketch));
    if (!trf_box3_is_empty(box)) {
        trf_sketch_box(&sketch, box, color);
    }
    return trf_sketch_end(&sketch);
}

/* From the origin to `top`, which is on +Y. */
static void sketch_upright_capsule(trf_sketch *sketch, trf_vec3 top, float radius, trf_color color)
{
    const trf_vec3 bottom = {0}, up = {0, radius, 0}, across[2] = {{radius, 0, 0}, {0, 0, radius}};
    trf_sketch_arc(sketch, bottom, across[0], across[1], TRF_CIRCLE_LINES, color);
    for (int i = 0; i < 2; i++) {
        trf_sketch_arc(sketch, top, across[i], up, TRF_CIRCLE_LINES / 2, color);
        trf_sketch_arc(sketch, bottom, across[i], trf_vec3_negate(up), TRF_CIRCLE_LINES / 2, color);
    }
    if (top.y == 0) {
        return;
    }
    trf_sketch_arc(sketch, top, across[0], across[1], TRF_CIRCLE_LINES, color);
    for (int i = 0; i < 4; i++) {
        trf_vec3 side = i < 2 ? across[i] : trf_vec3_negate(across[i - 2]);
        trf_sketch_line(sketch, side, trf_vec3_add(top, side), color);
    }
}

trf_result trf_helper_add_capsule(trf_context *ctx, trf_node helper, trf_capsule capsule,
                                  trf_color color)
{
    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin(ctx, helper, 4 * TRF_CIRCLE_LINES + 4, &sketch));
    trf_vec3 axis = trf_vec3_sub(capsule.end, capsule.start);
    trf_vec3 top = {0, trf_vec3_length(axis), 0};
    if (!(capsule.radius < 0)) {
        sketch.frame = frame_along(capsule.start, top.y > 0 ? axis : (trf_vec3){0, 1, 0}, 1);
        sketch_upright_capsule(&sketch, top, capsule.radius, color);
    }
    return trf_sketch_end(&sketch);
}
