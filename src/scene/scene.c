#include <trefoil/scene/scene.h>

#include "scene/graph.h"

void trf_scene_desc_init(trf_scene_desc *desc, uint32_t struct_size)
{
    static const trf_scene_desc defaults = {
        .fog_color = {1, 1, 1},
        .fog_near = 1,
        .fog_far = 1000,
        .fog_density = 0.00025F,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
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
    return TRF_OK;
}

trf_result trf_scene_create(trf_context *ctx, const trf_scene_desc *desc, trf_node *out_scene)
{
    TRF_CLEAR_OUTPUT(ctx, out_scene);
    trf_scene_desc settings;
    TRF_TRY(read_desc(ctx, desc, &settings));
    return trf_graph_add(ctx, TRF_NO_NODE, TRF_NODE_SCENE, &settings, sizeof settings, out_scene);
}

trf_result trf_scene_set_desc(trf_context *ctx, trf_node scene, const trf_scene_desc *desc)
{
    trf_scene_desc *stored = trf_node_component(ctx, scene, TRF_NODE_SCENE);
    if (!stored) {
        return trf_fail_handle(ctx, "scene");
    }
    trf_scene_desc settings;
    TRF_TRY(read_desc(ctx, desc, &settings));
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
