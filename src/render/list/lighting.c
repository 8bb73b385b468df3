#include "render/list/lighting.h"

#include <trefoil/scene/light.h>
#include <trefoil/scene/transform.h>

#include <string.h>

/* The narrowest fade of a cone, in cosines: a hard edge without a division by zero. */
#define SHARPEST_EDGE 1e-6

/* The unit vector against the light's rays, in view space. */
static trf_vec3 toward_light(const trf_context *ctx, const trf_view *view,
                             const trf_light_desc *light, const trf_affine *world)
{
    trf_vec3 toward = trf_affine_column(world, 2);
    if (light->aim == TRF_AIM_TARGET) {
        trf_node target = light->kind == TRF_LIGHT_HEMISPHERE ? TRF_NO_NODE : light->target;
        toward =
            trf_vec3_sub(trf_affine_column(world, 3), trf_node_get_world_position(ctx, target));
    }
    return trf_vec3_normalize(trf_affine_transform_vector(&view->rotation, toward));
}

static void add_to_surround(trf_surround *surround, const trf_light_desc *light, trf_vec3 skyward)
{
    trf_color ground = light->kind == TRF_LIGHT_HEMISPHERE ? light->ground_color : light->color;
    const float above[3] = {light->color.r, light->color.g, light->color.b};
    const float below[3] = {ground.r, ground.g, ground.b};
    for (int i = 0; i < 3; i++) {
        trf_vec3 slope = trf_vec3_scale(skyward, above[i] - below[i]);
        trf_vec4 added = {slope.x, slope.y, slope.z, above[i] + below[i]};
        surround->channels[i] =
            trf_vec4_add(surround->channels[i], trf_vec4_scale(added, light->intensity / 2));
    }
}

static trf_packed_light pack(const trf_light_desc *light, trf_vec3 place, trf_vec3 toward)
{
    trf_packed_light packed = {
        .place = light->kind == TRF_LIGHT_DIRECTIONAL ? toward : place,
        .inverse_range = light->distance > 0 ? 1 / light->distance : 0,
        .color = trf_color_scale(light->color, light->intensity),
        .decay = light->decay,
        .cone_offset = 1,
    };
    if (light->kind == TRF_LIGHT_SPOT) {
        double outer = trf_cos(light->angle);
        double inner = trf_cos(light->angle * (1 - light->penumbra));
        double steepness = 1 / TRF_MAX(inner - outer, SHARPEST_EDGE);
        packed.cone_axis = trf_vec3_scale(toward, (float)steepness);
        packed.cone_offset = (float)(-outer * steepness);
    }
    return packed;
}

static void add_light(trf_lighting *lighting, const trf_light_desc *light, trf_vec3 place,
                      trf_vec3 toward)
{
    if (light->kind == TRF_LIGHT_AMBIENT || light->kind == TRF_LIGHT_HEMISPHERE) {
        add_to_surround(&lighting->surround, light, toward);
        if (light->reflected) {
            add_to_surround(&lighting->reflected, light, toward);
            lighting->reflected_count++;
        }
        return;
    }
    if (lighting->count == TRF_MAX_LIGHTS) {
        lighting->left_out_count++;
        return;
    }
    trf_packed_light *end = &lighting->lights[lighting->count++];
    trf_packed_light *slot = light->kind == TRF_LIGHT_DIRECTIONAL
                                 ? &lighting->lights[lighting->directional_count++]
                                 : end;
    *end = *slot;
    *slot = pack(light, place, toward);
}

void trf_lighting_gather(const trf_context *ctx, const trf_roster *roster, const trf_view *view,
                         trf_lighting *lighting)
{
    const trf_graph *graph = ctx->graph;
    memset(lighting, 0, offsetof(trf_lighting, lights));
    for (uint32_t i = 0; i < roster->lights.count; i++) {
        uint32_t slot = roster->lights.items[i];
        const trf_light_desc *light = graph->records.items[slot].component;
        const trf_affine *world = &graph->rows.world[trf_graph_row(graph, slot)];
        add_light(lighting, light, trf_view_point(view, trf_affine_column(world, 3)),
                  toward_light(ctx, view, light, world));
    }
}
