#include "scene/scene.h"

#include "scene/graph.h"

void trf_scene_desc_init(trf_scene_desc *desc, uint32_t struct_size)
{
    static const trf_scene_desc defaults = {
        .fog_color = {1, 1, 1},
        .fog_near = 1,
        .fog_far = 1000,
        .fog_density = 0.00025F,
        .exposure = 1,
        .background_intensity = 1,
        .background_rotation = {0, 0, 0, 1},
        .environment_intensity = 1,
        .environment_rotation = {0, 0, 0, 1},
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static bool is_turn(trf_quat rotation)
{
    float length = trf_quat_dot(rotation, rotation);
    return length > 0 && isfinite(length);
}

static trf_result check_light(trf_context *ctx, const trf_scene_desc *settings)
{
    if ((unsigned)settings->tone_mapping > TRF_TONE_MAPPING_NEUTRAL ||
        !(settings->exposure >= 0 && isfinite(settings->exposure))) {
        return trf_fail_argument(
            ctx, "scene: the tone mapping is unknown, or the exposure not a number from 0 up");
    }
    if (!isfinite(settings->background_intensity) || !isfinite(settings->environment_intensity) ||
        !is_turn(settings->background_rotation) || !is_turn(settings->environment_rotation) ||
        !(settings->background_blurriness >= 0 && settings->background_blurriness <= 1)) {
        return trf_fail_argument(
            ctx, "scene: an intensity or rotation is not finite, or the blurriness not 0 to 1");
    }
    const trf_texture maps[] = {settings->background_map, settings->environment};
    for (size_t i = 0; i < TRF_COUNT_OF(maps); i++) {
        if (maps[i].id && !trf_resource_require(ctx, &trf_texture_type, maps[i].id)) {
            return TRF_ERROR_INVALID_HANDLE;
        }
    }
    return TRF_OK;
}

static trf_result read_desc(trf_context *ctx, const trf_scene_desc *desc, trf_scene_desc *settings)
{
    *settings = trf_scene_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof *settings, settings));
    if (!trf_color_is_finite(settings->background) ||
        !(settings->background_alpha >= 0 && settings->background_alpha <= 1)) {
        return trf_fail_argument(ctx,
                                 "scene: the background is not finite, or its alpha not 0 to 1");
    }
    if ((unsigned)settings->fog > TRF_FOG_EXPONENTIAL ||
        !trf_color_is_finite(settings->fog_color) || !isfinite(settings->fog_near) ||
        !isfinite(settings->fog_far) || !isfinite(settings->fog_density)) {
        return trf_fail_argument(ctx, "scene: the fog is of an unknown kind, or not finite");
    }
    if (settings->transparent_layers > TRF_MAX_TRANSPARENT_LAYERS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT,
                        "scene: %u transparent layers are past the limit of %d",
                        settings->transparent_layers, TRF_MAX_TRANSPARENT_LAYERS);
    }
    return check_light(ctx, settings);
}

static void hold_textures(trf_context *ctx, const trf_scene_desc *scene)
{
    trf_resource_hold(trf_texture_find(ctx, scene->background_map));
    trf_resource_hold(trf_texture_find(ctx, scene->environment));
}

void trf_scene_drop_textures(trf_context *ctx, const trf_scene_desc *scene)
{
    trf_resource_drop(ctx, trf_texture_find(ctx, scene->background_map));
    trf_resource_drop(ctx, trf_texture_find(ctx, scene->environment));
}

bool trf_scene_copy(const trf_import *import, const trf_scene_desc *source, trf_scene_desc *copy)
{
    *copy = *source;
    bool has_background = trf_texture_import(import, &copy->background_map);
    return trf_texture_import(import, &copy->environment) && has_background;
}

trf_result trf_scene_create(trf_context *ctx, const trf_scene_desc *desc, trf_node *out_scene)
{
    TRF_CLEAR_OUTPUT(ctx, out_scene);
    trf_scene_desc settings;
    TRF_TRY(read_desc(ctx, desc, &settings));
    TRF_TRY(trf_graph_add(ctx, TRF_NO_NODE, TRF_NODE_SCENE, &settings, sizeof settings, out_scene));
    hold_textures(ctx, &settings);
    return TRF_OK;
}

trf_result trf_scene_set_desc(trf_context *ctx, trf_node scene, const trf_scene_desc *desc)
{
    trf_scene_desc *stored = trf_node_component(ctx, scene, TRF_NODE_SCENE);
    if (!stored) {
        return trf_fail_handle(ctx, "scene");
    }
    trf_scene_desc settings;
    TRF_TRY(read_desc(ctx, desc, &settings));
    hold_textures(ctx, &settings);
    trf_scene_drop_textures(ctx, stored);
    *stored = settings;
    return TRF_OK;
}

trf_result trf_scene_get_desc(const trf_context *ctx, trf_node scene, trf_scene_desc *out_desc)
{
    const trf_scene_desc *stored = trf_node_component(ctx, scene, TRF_NODE_SCENE);
    return stored ? trf_desc_export(stored, sizeof *stored, out_desc) : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_scene_set_background(trf_context *ctx, trf_node scene, trf_color color)
{
    trf_scene_desc settings = trf_scene_desc_default();
    trf_scene_get_desc(ctx, scene, &settings);
    settings.background = color;
    settings.background_alpha = 1;
    return trf_scene_set_desc(ctx, scene, &settings);
}
