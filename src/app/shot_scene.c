/* A shot's scene: gathering the trees, choosing their look, lighting them and handing them back. */
#include "app/shot.h"

#include <trefoil/scene.h>

#include "base/context.h"

static void take_from_stage(trf_scene_desc *look, const trf_scene_desc *staged)
{
    if (staged->fog != TRF_FOG_NONE) {
        look->fog = staged->fog;
        look->fog_color = staged->fog_color;
        look->fog_near = staged->fog_near;
        look->fog_far = staged->fog_far;
        look->fog_density = staged->fog_density;
    }
    if (staged->background_alpha > 0 || staged->background_map.id) {
        look->background = staged->background;
        look->background_alpha = staged->background_alpha;
        look->background_map = staged->background_map;
        look->background_intensity = staged->background_intensity;
        look->background_blurriness = staged->background_blurriness;
        look->background_rotation = staged->background_rotation;
    }
    if (staged->environment.id) {
        look->environment = staged->environment;
        look->environment_intensity = staged->environment_intensity;
        look->environment_rotation = staged->environment_rotation;
    }
    if (staged->tone_mapping != TRF_TONE_MAPPING_NONE) {
        look->tone_mapping = staged->tone_mapping;
        look->exposure = staged->exposure;
    }
    if (staged->transparent_layers) {
        look->transparent_layers = staged->transparent_layers;
    }
}

static void take_from_options(trf_scene_desc *look, const trf_shot_desc *desc)
{
    if (desc->background) {
        look->background = *desc->background;
        look->background_alpha = desc->background_alpha;
        look->background_map = (trf_texture){0};
    }
    look->environment = desc->environment.id ? desc->environment : look->environment;
    look->tone_mapping = desc->tone_mapping ? *desc->tone_mapping : look->tone_mapping;
    look->exposure = desc->exposure != 0 ? desc->exposure : look->exposure;
    if (desc->transparent_layers) {
        look->transparent_layers = desc->transparent_layers;
    }
}

static trf_scene_desc choose_look(const trf_shot *shot)
{
    // Each keeps the defaults if its node is not a scene.
    trf_scene_desc look = trf_scene_desc_default();
    trf_scene_desc staged = trf_scene_desc_default();
    trf_scene_get_desc(shot->ctx, shot->tree, &look);
    trf_scene_get_desc(shot->ctx, shot->desc.stage, &staged);
    if (shot->desc.ignore_lights) {
        look.environment = staged.environment;
        look.environment_intensity = staged.environment_intensity;
        look.environment_rotation = staged.environment_rotation;
    }
    take_from_stage(&look, &staged);
    take_from_options(&look, &shot->desc);
    return look;
}

static bool has_light(const trf_shot *shot)
{
    return trf_node_find_kind(shot->ctx, shot->desc.stage, TRF_NODE_LIGHT).id ||
           (!shot->desc.ignore_lights &&
            trf_node_find_kind(shot->ctx, shot->tree, TRF_NODE_LIGHT).id);
}

static trf_result add_studio(trf_context *ctx, trf_node camera)
{
    trf_node studio;
    TRF_TRY(trf_light_create_studio(ctx, camera, &studio));
    for (trf_node node = studio; node.id; node = trf_node_get_next(ctx, studio, node)) {
        trf_node_set_layers(ctx, node, UINT32_MAX); // whichever the camera sees
    }
    return TRF_OK;
}

/* By their layers, since to hide a light would hide its children too. */
void trf_shot_switch_ignored_lights(const trf_shot *shot, bool on)
{
    for (uint32_t i = 0; i < shot->ignored_lights.count; i++) {
        trf_ignored_light light = shot->ignored_lights.items[i];
        if (trf_node_is_valid(shot->ctx, light.node)) {
            trf_node_set_layers(shot->ctx, light.node, on ? light.layers : 0);
        }
    }
}

static trf_result ignore_lights(trf_shot *shot)
{
    trf_context *ctx = shot->ctx;
    for (trf_node node = shot->tree; node.id; node = trf_node_get_next(ctx, shot->tree, node)) {
        trf_ignored_light light = {node, trf_node_get_layers(ctx, node)};
        if (trf_node_get_kind(ctx, node) == TRF_NODE_LIGHT &&
            !TRF_ARRAY_PUSH(&ctx->allocator, &shot->ignored_lights, light)) {
            return trf_fail_memory(ctx);
        }
    }
    trf_shot_switch_ignored_lights(shot, false);
    return TRF_OK;
}

static trf_result mount_tree(trf_shot *shot)
{
    const trf_vec3 vertical = {0, 1, 0};
    trf_vec3 up = trf_vec3_normalize(shot->desc.up);
    shot->mount = shot->scene;
    if (!trf_vec3_equals(up, vertical)) {
        TRF_TRY(trf_node_create(shot->ctx, shot->scene, &shot->mount));
        TRF_TRY(trf_node_set_rotation(shot->ctx, shot->mount,
                                      trf_quat_from_unit_vectors(up, vertical)));
    }
    return trf_node_set_parent(shot->ctx, shot->tree, shot->mount);
}

trf_result trf_shot_build_scene(trf_shot *shot)
{
    trf_context *ctx = shot->ctx;
    trf_scene_desc look = choose_look(shot);
    TRF_TRY(trf_scene_create(ctx, &look, &shot->scene));
    TRF_TRY(trf_camera_create(ctx, shot->scene, NULL, &shot->camera));
    if (!look.environment.id && !has_light(shot)) {
        TRF_TRY(add_studio(ctx, shot->camera));
    }
    if (shot->desc.ignore_lights) {
        TRF_TRY(ignore_lights(shot));
    }
    TRF_TRY(mount_tree(shot));
    return shot->desc.stage.id ? trf_node_set_parent(ctx, shot->desc.stage, shot->scene) : TRF_OK;
}

/* Whatever hangs there by now, but for the shot's own, is the user's. A root needs no memory. */
static bool release_children(const trf_shot *shot, trf_node parent)
{
    trf_context *ctx = shot->ctx;
    for (trf_node child; (child = trf_node_get_first_child(ctx, parent)).id;) {
        bool is_own = child.id == shot->camera.id || child.id == shot->mount.id;
        if ((is_own ? trf_node_destroy(ctx, child)
                    : trf_node_set_parent(ctx, child, TRF_NO_NODE)) != TRF_OK) {
            return false; // inside a traversal; the context frees the scene in the end
        }
    }
    return true;
}

void trf_shot_dismantle_scene(trf_shot *shot)
{
    trf_context *ctx = shot->ctx;
    trf_shot_switch_ignored_lights(shot, true);
    trf_free(&ctx->allocator, shot->ignored_lights.items);
    if (trf_node_is_valid(ctx, shot->scene) && release_children(shot, shot->mount) &&
        release_children(shot, shot->scene)) {
        trf_node_destroy(ctx, shot->scene);
    }
}
