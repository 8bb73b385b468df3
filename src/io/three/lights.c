#include "io/three/fields.h"
#include "io/three/three.h"

#define FIELD(key, field) TRF_FIELD(trf_light_desc, key, field)
static const trf_field light_fields[] = {
    FIELD("color", color),
    FIELD("intensity", intensity),
    FIELD("groundColor", ground_color),
    FIELD("distance", distance),
    FIELD("decay", decay),
    FIELD("angle", angle),
    FIELD("penumbra", penumbra),
    {0},
};

trf_result trf_three_make_light(trf_three *three, trf_json json, int variant, trf_node parent,
                                trf_node *out_node)
{
    trf_light_desc desc = trf_light_desc_default((trf_light_kind)variant);
    trf_three_read_fields(json, light_fields, &desc);
    return trf_light_create(three->ctx, parent, &desc, out_node);
}

void trf_three_aim_light(trf_three *three, trf_json json, trf_node light)
{
    // A target that was never added to the scene is not in the file; it stands at the origin.
    const trf_library_entry *target =
        trf_library_find(&three->lists[TRF_THREE_OBJECTS], trf_json_string(json, "target", NULL));
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_SPOT);
    if (target && trf_light_get_desc(three->ctx, light, &desc) == TRF_OK) {
        desc.target.id = target->id;
        trf_json_check(json, trf_light_set_desc(three->ctx, light, &desc));
    }
}
