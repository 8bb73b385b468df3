/* Cameras and lights. */
#include "io/gltf/write/writer.h"

static void emit_perspective(gltf_writer *gltf, trf_emit *json, const trf_camera_desc *desc)
{
    trf_saving_lose(gltf->saving, desc->shift.x != 0 || desc->shift.y != 0,
                    "lenses off their axis");
    float fov =
        desc->zoom == 1 ? desc->fov : 2 * (float)trf_atan2(trf_tan(desc->fov / 2), desc->zoom);
    trf_emit_float(json, "yfov", fov);
    trf_emit_float(json, "aspectRatio", desc->aspect);
    trf_emit_float(json, "znear", desc->near_plane);
    trf_emit_float_unless(json, "zfar", desc->far_plane, INFINITY);
}

static void emit_orthographic(gltf_writer *gltf, trf_emit *json, const trf_camera_desc *desc)
{
    trf_saving_lose(gltf->saving, desc->left != -desc->right || desc->bottom != -desc->top,
                    "lenses off their axis");
    trf_saving_lose(gltf->saving, desc->near_plane < 0, "near planes behind their cameras");
    trf_emit_float(json, "xmag", (desc->right - desc->left) / 2 / desc->zoom);
    trf_emit_float(json, "ymag", (desc->top - desc->bottom) / 2 / desc->zoom);
    trf_emit_float(json, "znear", trf_max(desc->near_plane, 0));
    trf_emit_float(json, "zfar", desc->far_plane > 0 ? desc->far_plane : 1);
}

void trf_gltf_emit_camera(gltf_writer *gltf, trf_emit *json, trf_node node)
{
    trf_camera_desc desc = trf_camera_desc_default();
    trf_camera_get_desc(gltf->ctx, node, &desc);
    bool is_perspective = desc.projection == TRF_PROJECTION_PERSPECTIVE;
    const char *type = is_perspective ? "perspective" : "orthographic";
    trf_emit *camera = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_CAMERAS]);
    trf_emit_string(camera, "type", type);
    trf_emit_object(camera, type);
    (is_perspective ? emit_perspective : emit_orthographic)(gltf, camera, &desc);
    trf_emit_end_object(camera);
    trf_emit_uint(json, "camera",
                  trf_catalog_end_unless_repeated(&gltf->catalogs[GLTF_OUT_CAMERAS]));
}

static void emit_cone(trf_emit *json, const trf_light_desc *desc)
{
    // As a float, a right angle is a little more than glTF allows.
    float outer = trf_clamp(desc->angle, 1e-6F, nextafterf(TRF_PI / 2, 0));
    trf_emit_object(json, "spot");
    trf_emit_float(json, "innerConeAngle",
                   trf_min(outer * (1 - desc->penumbra), nextafterf(outer, 0)));
    trf_emit_float(json, "outerConeAngle", outer);
    trf_emit_end_object(json);
}

static uint32_t add_light(gltf_writer *gltf, const trf_light_desc *desc)
{
    static const char *const types[] = {[TRF_LIGHT_DIRECTIONAL] = "directional",
                                        [TRF_LIGHT_POINT] = "point",
                                        [TRF_LIGHT_SPOT] = "spot"};
    bool is_near = desc->kind != TRF_LIGHT_DIRECTIONAL;
    trf_saving_lose(gltf->saving, desc->cast_shadow, "shadows");
    trf_saving_lose(gltf->saving, is_near && desc->decay != 2, "decays other than 2");
    float color[] = {desc->color.r, desc->color.g, desc->color.b};
    float peak = trf_max(trf_max(color[0], color[1]), trf_max(color[2], 1));
    for (int i = 0; i < 3; i++) {
        color[i] = trf_max(color[i] / peak, 0);
    }
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_LIGHTS]);
    trf_emit_string(json, "type", types[desc->kind]);
    trf_emit_floats(json, "color", color, 3);
    trf_emit_float(json, "intensity", trf_max(desc->intensity * peak, 0));
    if (is_near && desc->distance > 0 && isfinite(desc->distance)) {
        trf_emit_float(json, "range", desc->distance);
    }
    if (desc->kind == TRF_LIGHT_SPOT) {
        emit_cone(json, desc);
    }
    return trf_catalog_end_unless_repeated(&gltf->catalogs[GLTF_OUT_LIGHTS]);
}

static void emit_light_reference(gltf_writer *gltf, trf_emit *json, const trf_light_desc *desc)
{
    trf_emit_object(json, "extensions");
    trf_gltf_begin_extension(gltf, json, "KHR_lights_punctual");
    trf_emit_uint(json, "light", add_light(gltf, desc));
    trf_emit_end_object(json);
    trf_emit_end_object(json);
}

/* glTF's lights shine along -Z. Turning the node itself would turn its children too. */
static uint32_t add_aimed_node(gltf_writer *gltf, trf_node node, const trf_light_desc *desc)
{
    trf_vec3 target = trf_node_get_world_position(gltf->ctx, desc->target);
    trf_vec3 direction = trf_vec3_normalize(trf_node_world_to_local(gltf->ctx, node, target));
    trf_quat rotation = trf_quat_from_unit_vectors((trf_vec3){0, 0, -1}, direction);
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_AIMED_NODES]);
    trf_emit_floats(json, "rotation", &rotation, 4);
    emit_light_reference(gltf, json, desc);
    return gltf->node_count + trf_catalog_end(&gltf->catalogs[GLTF_OUT_AIMED_NODES]);
}

uint32_t trf_gltf_emit_light(gltf_writer *gltf, trf_emit *json, trf_node node)
{
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_POINT);
    trf_light_get_desc(gltf->ctx, node, &desc);
    if (desc.kind == TRF_LIGHT_AMBIENT || desc.kind == TRF_LIGHT_HEMISPHERE) {
        trf_saving_lose(gltf->saving, true, "ambient and hemisphere lights");
    } else if (desc.kind == TRF_LIGHT_POINT || desc.aim == TRF_AIM_FORWARD) {
        emit_light_reference(gltf, json, &desc);
    } else {
        return add_aimed_node(gltf, node, &desc);
    }
    return TRF_NO_INDEX;
}
