#include <trefoil/scene/light.h>
#include <trefoil/scene/transform.h>

#include "base/context.h"

typedef struct lamp {
    const char *name;
    trf_light_kind kind;
    trf_vec3 from;
    trf_color color;
    float intensity;
} lamp;

/* Together they bring a white surface that faces the key to just below full white. */
static const lamp lamps[] = {
    {"sky", TRF_LIGHT_HEMISPHERE, {0, 1, 0.25F}, {0.96F, 0.98F, 1}, 1.2F},
    {"key", TRF_LIGHT_DIRECTIONAL, {-0.55F, 0.6F, 0.75F}, {1, 0.97F, 0.92F}, 2.05F},
    {"fill", TRF_LIGHT_DIRECTIONAL, {0.85F, -0.05F, 0.55F}, {0.9F, 0.95F, 1}, 0.65F},
    {"rim", TRF_LIGHT_DIRECTIONAL, {0.55F, 0.45F, -0.8F}, {1, 1, 1}, 1.1F},
};

static trf_result add_lamp(trf_context *ctx, trf_node group, const lamp *source)
{
    trf_light_desc desc = trf_light_desc_default(source->kind);
    desc.color = source->color;
    desc.ground_color = trf_color_make(0.2F, 0.18F, 0.16F);
    desc.intensity = source->intensity;
    desc.aim = TRF_AIM_FORWARD;
    desc.reflected = true;
    trf_node light;
    TRF_TRY(trf_light_create(ctx, group, &desc, &light));
    trf_vec3 backward = trf_vec3_make(0, 0, 1);
    trf_node_set_rotation(ctx, light,
                          trf_quat_from_unit_vectors(backward, trf_vec3_normalize(source->from)));
    return trf_node_set_name(ctx, light, source->name);
}

trf_result trf_light_create_studio(trf_context *ctx, trf_node parent, trf_node *out_group)
{
    TRF_CLEAR_OUTPUT(ctx, out_group);
    trf_node group;
    TRF_TRY(trf_node_create(ctx, parent, &group));
    trf_result result = trf_node_set_name(ctx, group, "studio");
    for (size_t i = 0; result == TRF_OK && i < TRF_COUNT_OF(lamps); i++) {
        result = add_lamp(ctx, group, &lamps[i]);
    }
    if (result != TRF_OK) {
        trf_node_destroy(ctx, group);
        return result;
    }
    *out_group = group;
    return TRF_OK;
}
