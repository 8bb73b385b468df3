#include "render/list/lighting.h"

#include <trefoil/scene/transform.h>

#include <string.h>

/* The narrowest fade of a cone, in cosines: a hard edge without a division by zero. */
#define SHARPEST_EDGE 1e-6

/* Past this radius in texels, a filter of four taps would show its steps. */
#define WIDE_SHADOW_RADIUS 1.5F

/* The unit vector against the light's rays, in the world. */
static trf_vec3 toward_light(const trf_context *ctx, const trf_light_desc *light,
                             const trf_affine *world)
{
    trf_vec3 toward = trf_affine_column(world, 2);
    if (light->aim == TRF_AIM_TARGET) {
        trf_node target = light->kind == TRF_LIGHT_HEMISPHERE ? TRF_NO_NODE : light->target;
        toward =
            trf_vec3_sub(trf_affine_column(world, 3), trf_node_get_world_position(ctx, target));
    }
    return trf_vec3_normalize(toward);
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

/* From view space to a light's, which is upright in the world, as a camera's that looks at a
 * target. */
static trf_affine light_space(const trf_view *view, const trf_light_desc *light, trf_vec3 place,
                              trf_vec3 toward)
{
    bool aimed = light->kind != TRF_LIGHT_POINT && trf_vec3_length_squared(toward) > 0;
    // A fitted shadow's texels are laid out from the world's origin, wherever its light is moved.
    bool fitted = light->kind == TRF_LIGHT_DIRECTIONAL && !trf_light_has_shadow_box(light);
    trf_vec3 anchor = fitted ? trf_view_point(view, trf_vec3_make(0, 0, 0)) : place;
    trf_vec3 z = aimed ? toward : trf_vec3_make(0, 0, 1);
    trf_vec3 x = trf_vec3_normalize(trf_vec3_cross(trf_vec3_make(0, 1, 0), z));
    x = trf_vec3_length_squared(x) > 0 ? x : trf_vec3_make(1, 0, 0);
    const trf_vec3 axes[3] = {x, trf_vec3_cross(z, x), z};
    trf_affine space;
    for (int i = 0; i < 3; i++) {
        trf_vec3 row = trf_affine_transform_vector(&view->rotation, axes[i]);
        memcpy(space.rows[i],
               (const float[]){row.x, row.y, row.z, -trf_vec3_dot(row, i < 2 ? anchor : place)},
               sizeof space.rows[i]);
    }
    return space;
}

typedef struct gathering {
    const trf_context *ctx;
    const trf_view *view;
    bool shadows;
    uint32_t count;
    trf_lighting *lighting;
} gathering;

static void add_light(gathering *work, const trf_light_desc *light, const trf_affine *world,
                      bool shadowed)
{
    trf_lighting *lighting = work->lighting;
    trf_light_block *block = &lighting->block;
    trf_vec3 place = trf_view_point(work->view, trf_affine_column(world, 3));
    trf_vec3 toward = toward_light(work->ctx, light, world);
    trf_vec3 toward_in_view = trf_affine_transform_vector(&work->view->rotation, toward);
    if (light->kind == TRF_LIGHT_AMBIENT || light->kind == TRF_LIGHT_HEMISPHERE) {
        add_to_surround(&block->surround, light, toward_in_view);
        lighting->has_surround = true;
        if (light->reflected) {
            add_to_surround(&block->reflected, light, toward_in_view);
            lighting->has_reflected = true;
        }
        if (light->kind == TRF_LIGHT_AMBIENT) {
            block->ambient =
                trf_color_add(block->ambient, trf_color_scale(light->color, light->intensity));
        }
        return;
    }
    if (work->count == TRF_MAX_LIGHTS) {
        lighting->left_out_count++;
        return;
    }
    block->lights[work->count++] = pack(light, place, toward_in_view);
    if (shadowed) {
        lighting->shadow_lights[lighting->shadow_count++] =
            (trf_shadow_light){light, place, light_space(work->view, light, place, toward)};
        block->shadow_taps = light->shadow_radius > WIDE_SHADOW_RADIUS ? 4 : block->shadow_taps;
    }
}

static void gather_group(gathering *work, const trf_roster *roster, trf_light_group group)
{
    const trf_graph *graph = work->ctx->graph;
    uint32_t askers = 0;
    for (uint32_t i = 0; i < roster->lights.count; i++) {
        uint32_t slot = roster->lights.items[i];
        const trf_light_desc *light = graph->records.items[slot].component;
        bool asks = work->shadows && light->cast_shadow && light->kind >= TRF_LIGHT_DIRECTIONAL;
        askers += asks;
        bool shadowed = asks && askers <= TRF_MAX_SHADOWS;
        trf_light_group own = light->kind == TRF_LIGHT_DIRECTIONAL
                                  ? (shadowed ? TRF_SHADOWED_SUNS : TRF_SUNS)
                                  : (shadowed ? TRF_SHADOWED_LAMPS : TRF_LAMPS);
        if (own == group) {
            add_light(work, light, &graph->rows.world[trf_graph_row(graph, slot)], shadowed);
        }
    }
    work->lighting->unshadowed_count = askers - TRF_MIN(askers, TRF_MAX_SHADOWS);
    work->lighting->block.ends[group] = (int32_t)work->count;
}

void trf_lighting_gather(const trf_context *ctx, const trf_roster *roster, const trf_view *view,
                         bool shadows, trf_lighting *lighting)
{
    memset(&lighting->block, 0, offsetof(trf_light_block, shadows));
    lighting->block.shadow_taps = 2;
    lighting->has_surround = lighting->has_reflected = false;
    lighting->left_out_count = lighting->shadow_count = 0;
    gathering work = {ctx, view, shadows, 0, lighting};
    for (int group = 0; group < TRF_LIGHT_GROUPS; group++) {
        gather_group(&work, roster, (trf_light_group)group);
    }
}
