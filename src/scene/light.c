#include <trefoil/scene/light.h>
#include <trefoil/scene/transform.h>

#include "scene/graph.h"

void trf_light_desc_init(trf_light_desc *desc, uint32_t struct_size, trf_light_kind kind)
{
    const trf_light_desc defaults = {
        .kind = kind,
        .color = {1, 1, 1},
        .intensity = 1,
        .ground_color = {1, 1, 1},
        .decay = 2,
        .angle = TRF_PI / 3,
        .shadow_map_size = 1024,
        .shadow_radius = 1,
        .shadow_intensity = 1,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static trf_result check_shadow(trf_context *ctx, const trf_light_desc *light)
{
    if (light->shadow_map_size < 16 || light->shadow_map_size > 8192) {
        return trf_fail_argument(ctx, "light: a shadow map of %u texels is not within 16 to 8192",
                                 light->shadow_map_size);
    }
    if (!isfinite(light->shadow_radius) || !isfinite(light->shadow_normal_bias) ||
        !isfinite(light->shadow_near) || !isfinite(light->shadow_far) ||
        !trf_vec2_is_finite(light->shadow_box_min) || !trf_vec2_is_finite(light->shadow_box_max)) {
        return trf_fail_argument(ctx,
                                 "light: the shadow's radius, bias, range or box is not finite");
    }
    if (!(light->shadow_radius >= 0 && light->shadow_distance >= 0 &&
          light->shadow_intensity >= 0 && light->shadow_intensity <= 1)) {
        return trf_fail_argument(
            ctx, "light: the shadow's radius or distance is negative, or its intensity not 0 to 1");
    }
    return TRF_OK;
}

static trf_result read_desc(trf_context *ctx, const trf_light_desc *desc, trf_light_desc *light)
{
    *light = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    TRF_TRY(trf_read_desc(ctx, desc, sizeof *light, light));
    if ((unsigned)light->kind > TRF_LIGHT_SPOT || (unsigned)light->aim > TRF_AIM_FORWARD) {
        return trf_fail_argument(ctx, "light: the kind or aim is unknown");
    }
    if (!trf_color_is_finite(light->color) || !trf_color_is_finite(light->ground_color) ||
        !isfinite(light->intensity) || !isfinite(light->decay) || !isfinite(light->angle)) {
        return trf_fail_argument(ctx, "light: a colour, intensity, decay or angle is not finite");
    }
    if (!(light->distance >= 0 && light->penumbra >= 0 && light->penumbra <= 1)) {
        return trf_fail_argument(ctx,
                                 "light: the distance is negative, or the penumbra not 0 to 1");
    }
    return check_shadow(ctx, light);
}

trf_result trf_light_create(trf_context *ctx, trf_node parent, const trf_light_desc *desc,
                            trf_node *out_light)
{
    TRF_CLEAR_OUTPUT(ctx, out_light);
    trf_light_desc light;
    TRF_TRY(read_desc(ctx, desc, &light));
    TRF_TRY(trf_graph_add(ctx, parent, TRF_NODE_LIGHT, &light, sizeof light, out_light));
    bool aims = light.kind != TRF_LIGHT_AMBIENT && light.kind != TRF_LIGHT_POINT;
    if (aims && light.aim == TRF_AIM_TARGET) {
        trf_node_set_position(ctx, *out_light, trf_vec3_make(0, 1, 0));
    }
    return TRF_OK;
}

trf_result trf_light_set_desc(trf_context *ctx, trf_node light, const trf_light_desc *desc)
{
    trf_light_desc *stored = trf_node_component(ctx, light, TRF_NODE_LIGHT);
    if (!stored) {
        return trf_fail_handle(ctx, "light");
    }
    trf_light_desc settings;
    TRF_TRY(read_desc(ctx, desc, &settings));
    *stored = settings;
    return TRF_OK;
}

trf_result trf_light_get_desc(const trf_context *ctx, trf_node light, trf_light_desc *out_desc)
{
    const trf_light_desc *stored = trf_node_component(ctx, light, TRF_NODE_LIGHT);
    return stored ? trf_desc_export(stored, sizeof *stored, out_desc) : TRF_ERROR_INVALID_HANDLE;
}
