/* Cameras, lights and the settings of scenes. */
#include "io/three/write/writer.h"
#include "scene/camera.h"

/* What three.js gets where Trefoil needs no number, or finds its own. */
#define ENDLESS_FAR  2e6F
#define SHADOW_REACH 500

static void emit_view(trf_emit *json, trf_vec2 shift)
{
    static const char *const sizes[] = {"fullWidth", "fullHeight", "width", "height"};
    trf_emit_object(json, "view");
    trf_emit_bool(json, "enabled", true);
    for (size_t i = 0; i < TRF_COUNT_OF(sizes); i++) {
        trf_emit_uint(json, sizes[i], 2); // as in NDC
    }
    trf_emit_float(json, "offsetX", shift.x);
    trf_emit_float(json, "offsetY", -shift.y);
    trf_emit_end_object(json);
}

void trf_three_emit_camera(three_writer *three, trf_emit *json, trf_node node, const char *extras)
{
    const trf_camera_data *camera = trf_camera_find(three->ctx, node);
    trf_camera_desc desc = camera->desc;
    bool is_perspective = desc.projection == TRF_PROJECTION_PERSPECTIVE;
    bool is_endless = isinf(desc.far_plane);
    desc.far_plane = is_endless ? trf_max(ENDLESS_FAR, 2 * desc.near_plane) : desc.far_plane;
    trf_emit_string(json, "type", is_perspective ? "PerspectiveCamera" : "OrthographicCamera");
    trf_three_emit_fields(json, trf_three_camera_fields, &desc, NULL);
    trf_emit_float(json, "fov", trf_degrees(desc.fov));
    if (is_perspective && (desc.shift.x != 0 || desc.shift.y != 0)) {
        emit_view(json, desc.shift);
    }
    trf_three_begin_own(json, extras);
    trf_three_emit_own_fields(json, trf_three_own_camera_fields, &desc, NULL);
    if (is_endless) {
        trf_emit_bool(json, "endless", true);
    }
    if (camera->given_as_matrix) {
        trf_emit_floats(json, "projection", &camera->projection, 16);
    }
}

static const trf_light_desc *light_of(const trf_context *ctx, trf_node node)
{
    return trf_node_component(ctx, node, TRF_NODE_LIGHT);
}

bool trf_three_needs_target(const trf_context *ctx, trf_node node)
{
    const trf_light_desc *light = light_of(ctx, node);
    return light && light->aim == TRF_AIM_FORWARD &&
           (light->kind == TRF_LIGHT_DIRECTIONAL || light->kind == TRF_LIGHT_SPOT);
}

static void emit_shadow_camera(trf_emit *json, const trf_light_desc *light, bool has_box)
{
    const float usual_half_size = 5;
    bool is_sun = light->kind == TRF_LIGHT_DIRECTIONAL;
    trf_emit_object(json, "camera");
    trf_emit_string(json, "type", is_sun ? "OrthographicCamera" : "PerspectiveCamera");
    trf_emit_float(json, "near", is_sun ? light->shadow_near : trf_max(light->shadow_near, 0.1F));
    trf_emit_float(json, "far", light->shadow_far > 0 ? light->shadow_far : SHADOW_REACH);
    if (is_sun) {
        trf_emit_float(json, "left", has_box ? light->shadow_box_min.x : -usual_half_size);
        trf_emit_float(json, "right", has_box ? light->shadow_box_max.x : usual_half_size);
        trf_emit_float(json, "bottom", has_box ? light->shadow_box_min.y : -usual_half_size);
        trf_emit_float(json, "top", has_box ? light->shadow_box_max.y : usual_half_size);
    } else {
        trf_emit_float(json, "fov", 90);
        trf_emit_float(json, "aspect", 1);
    }
    trf_emit_end_object(json);
}

static void emit_shadow(trf_emit *json, const trf_light_desc *light)
{
    bool has_box = !trf_vec2_equals(light->shadow_box_min, light->shadow_box_max);
    trf_emit_object(json, "shadow");
    trf_three_emit_fields(json, trf_three_shadow_fields, light, NULL);
    trf_emit_uints(json, "mapSize",
                   (const uint32_t[]){light->shadow_map_size, light->shadow_map_size}, 2);
    if (has_box || light->shadow_far > 0) {
        emit_shadow_camera(json, light, has_box);
    }
    trf_emit_end_object(json);
}

void trf_three_emit_light(three_writer *three, trf_emit *json, trf_node node, const char *extras)
{
    static const char *const types[] = {
        [TRF_LIGHT_AMBIENT] = "AmbientLight",
        [TRF_LIGHT_HEMISPHERE] = "HemisphereLight",
        [TRF_LIGHT_DIRECTIONAL] = "DirectionalLight",
        [TRF_LIGHT_POINT] = "PointLight",
        [TRF_LIGHT_SPOT] = "SpotLight",
    };
    const trf_light_desc *light = light_of(three->ctx, node);
    uint32_t target = trf_node_slot(three->ctx, light->target);
    trf_saving_lose(three->saving, target && !three->numbers[target],
                    "the targets of lights that are not among the nodes saved");
    trf_emit_string(json, "type", types[light->kind]);
    // three.js fails on a shadow that a light cannot have.
    bool has_shadow = light->kind != TRF_LIGHT_AMBIENT && light->kind != TRF_LIGHT_HEMISPHERE;
    trf_light_desc shown = *light;
    shown.cast_shadow &= has_shadow;
    trf_three_emit_fields(json, trf_three_light_fields, &shown, NULL);
    if (trf_three_needs_target(three->ctx, node)) {
        trf_three_emit_uuid(json, "target", THREE_STAND_IN_TARGETS,
                            three->numbers[trf_node_slot(three->ctx, node)]);
    } else if (three->numbers[target]) {
        trf_three_emit_uuid(json, "target", TRF_THREE_OBJECTS, three->numbers[target]);
    }
    if (has_shadow) {
        emit_shadow(json, light);
    }
    trf_three_begin_own(json, extras);
    trf_three_emit_refinements(json, trf_three_light_fields, light);
    trf_three_emit_own_fields(json, trf_three_own_light_fields, light, NULL);
    if (trf_three_needs_target(three->ctx, node) && three->numbers[target]) {
        trf_three_emit_uuid(json, "target", TRF_THREE_OBJECTS, three->numbers[target]);
    }
    if (!has_shadow) {
        trf_light_desc defaults = trf_light_desc_default(light->kind);
        trf_emit_optional(json, "unused");
        trf_three_emit_fields(json, trf_three_light_fields, light, &shown);
        trf_emit_optional(json, "shadow");
        trf_three_emit_fields(json, trf_three_shadow_fields, light, &defaults);
        trf_emit_end_object(json);
        trf_emit_end_object(json);
    }
}

void trf_three_emit_scene(three_writer *three, trf_emit *json, trf_node node, const char *extras)
{
    const trf_scene_desc *scene = trf_node_component(three->ctx, node, TRF_NODE_SCENE);
    const trf_texture_data *backdrop = trf_texture_find(three->ctx, scene->background_map);
    trf_scene_desc defaults = trf_scene_desc_default();
    trf_emit_string(json, "type", "Scene");
    trf_three_emit_texture(three, json, "background", scene->background_map, THREE_AS_SURROUNDINGS);
    if (!(backdrop && backdrop->source->face_count) && scene->background_alpha > 0) {
        trf_emit_uint(json, "background", trf_color_to_hex(scene->background));
    }
    trf_three_emit_texture(three, json, "environment", scene->environment, THREE_AS_SURROUNDINGS);
    trf_three_emit_fields(json, trf_three_scene_fields, scene, &defaults);
    // three.js passes over a fog that has no type.
    trf_emit_optional(json, "fog");
    if (scene->fog != TRF_FOG_NONE) {
        trf_emit_string(json, "type", scene->fog == TRF_FOG_LINEAR ? "Fog" : "FogExp2");
    }
    trf_three_emit_fields(json, trf_three_fog_fields, scene,
                          scene->fog == TRF_FOG_NONE ? &defaults : NULL);
    trf_emit_end_object(json);
    trf_three_begin_own(json, extras);
    trf_three_emit_refinements(json, trf_three_scene_fields, scene);
    trf_three_emit_own_fields(json, trf_three_own_scene_fields, scene, &defaults);
    trf_emit_optional(json, "fog");
    trf_three_emit_refinements(json, trf_three_fog_fields, scene);
    trf_emit_end_object(json);
}
