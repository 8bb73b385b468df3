/* KHR_lights_punctual, whose units are the engine's. */
#include "io/gltf/gltf.h"

static trf_light_kind read_kind(trf_json light)
{
    if (trf_json_equals(light, "type", "directional")) {
        return TRF_LIGHT_DIRECTIONAL;
    }
    if (trf_json_equals(light, "type", "spot")) {
        return TRF_LIGHT_SPOT;
    }
    if (!trf_json_equals(light, "type", "point")) {
        trf_json_fail(light, TRF_ERROR_FORMAT, "its type is not directional, point or spot");
    }
    return TRF_LIGHT_POINT;
}

trf_result trf_gltf_create_light(gltf_model *gltf, trf_json light, trf_node parent,
                                 trf_node *out_light)
{
    trf_light_desc desc = trf_light_desc_default(read_kind(light));
    float color[3] = {1, 1, 1};
    trf_json_floats(light, "color", 3, color);
    desc.color = (trf_color){color[0], color[1], color[2]};
    desc.intensity = trf_json_float(light, "intensity", 1);
    desc.distance = trf_max(trf_json_float(light, "range", 0), 0);
    desc.aim = TRF_AIM_FORWARD;
    if (desc.kind == TRF_LIGHT_SPOT) {
        trf_json cone = trf_json_object(light, "spot");
        float inner = trf_json_float(cone, "innerConeAngle", 0);
        desc.angle =
            trf_clamp(trf_json_float(cone, "outerConeAngle", TRF_PI / 4), 1e-6F, TRF_PI / 2);
        desc.penumbra = trf_clamp(1 - inner / desc.angle, 0, 1);
    }
    TRF_TRY(trf_gltf_status(gltf));
    return trf_json_check(light, trf_light_create(gltf->ctx, parent, &desc, out_light));
}
