/* Helpers' shapes for lights. Each is drawn in a frame whose +Z runs along the light's rays. */
#include <trefoil/scene/light.h>
#include <trefoil/scene/transform.h>

#include "scene/helper/sketch.h"

#define ENDLESS_CONE_LENGTH 1000.0F
#define MOST_LINES          (TRF_CIRCLE_LINES + 5)

static const trf_vec3 origin = {0, 0, 0};

/* From the light to its target, or along its rays if it has none. */
static trf_vec3 aim_of(const trf_context *ctx, trf_node node, const trf_light_desc *light)
{
    if (light->kind == TRF_LIGHT_POINT) {
        return (trf_vec3){0, 0, 1};
    }
    if (light->aim == TRF_AIM_FORWARD) {
        trf_affine world = trf_graph_world(ctx->graph, trf_node_row(ctx, node));
        return trf_vec3_negate(trf_affine_column(&world, 2));
    }
    trf_node target = light->kind == TRF_LIGHT_HEMISPHERE ? TRF_NO_NODE : light->target;
    return trf_vec3_sub(trf_node_get_world_position(ctx, target),
                        trf_node_get_world_position(ctx, node));
}

static void sketch_sun(trf_sketch *sketch, float size, float distance, trf_color color)
{
    const trf_vec3 square[4] = {
        {-size, -size, 0}, {size, -size, 0}, {size, size, 0}, {-size, size, 0}};
    trf_sketch_loop(sketch, square, 4, color);
    trf_sketch_line(sketch, origin, (trf_vec3){0, 0, distance}, color);
}

static void sketch_octahedron(trf_sketch *sketch, float size, trf_color sky, trf_color ground)
{
    const trf_vec3 equator[4] = {{size, 0, 0}, {0, size, 0}, {-size, 0, 0}, {0, -size, 0}};
    trf_sketch_loop(sketch, equator, 4, trf_color_lerp(sky, ground, 0.5F));
    for (int i = 0; i < 4; i++) {
        trf_sketch_line(sketch, equator[i], (trf_vec3){0, 0, -size}, sky);
        trf_sketch_line(sketch, equator[i], (trf_vec3){0, 0, size}, ground);
    }
}

static void sketch_cone(trf_sketch *sketch, const trf_light_desc *light)
{
    float length = light->distance > 0 ? light->distance : ENDLESS_CONE_LENGTH;
    float radius = length * (float)fabs(trf_tan(light->angle));
    const trf_vec3 ends[5] = {{0, 0, length},
                              {radius, 0, length},
                              {-radius, 0, length},
                              {0, radius, length},
                              {0, -radius, length}};
    for (int i = 0; i < 5; i++) {
        trf_sketch_line(sketch, origin, ends[i], light->color);
    }
    trf_sketch_arc(sketch, ends[0], (trf_vec3){radius, 0, 0}, (trf_vec3){0, radius, 0},
                   TRF_CIRCLE_LINES, light->color);
}

trf_result trf_helper_add_light(trf_context *ctx, trf_node helper, trf_node light, float size)
{
    const trf_light_desc *desc = trf_node_component(ctx, light, TRF_NODE_LIGHT);
    if (!desc) {
        return trf_fail_handle(ctx, "light");
    }
    trf_vec3 aim = aim_of(ctx, light, desc);
    trf_mat4 facing = trf_mat4_look_at(aim, origin, (trf_vec3){0, 1, 0});
    trf_affine world = trf_affine_from_mat4(&facing);
    trf_affine_set_column(&world, 3, trf_node_get_world_position(ctx, light));

    trf_sketch sketch;
    TRF_TRY(trf_sketch_begin_in(ctx, helper, MOST_LINES, &world, &sketch));
    if (desc->kind == TRF_LIGHT_DIRECTIONAL) {
        float reach = desc->aim == TRF_AIM_TARGET ? trf_vec3_length(aim) : 4 * size;
        sketch_sun(&sketch, size, reach, desc->color);
    } else if (desc->kind == TRF_LIGHT_POINT) {
        sketch_octahedron(&sketch, size, desc->color, desc->color);
    } else if (desc->kind == TRF_LIGHT_HEMISPHERE) {
        sketch_octahedron(&sketch, size, desc->color, desc->ground_color);
    } else if (desc->kind == TRF_LIGHT_SPOT) {
        sketch_cone(&sketch, desc);
    }
    return trf_sketch_end(&sketch);
}
