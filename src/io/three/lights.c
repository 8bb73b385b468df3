#include "io/three/own.h"
#include "io/three/tables.h"
#include "io/three/three.h"

#define MIN_MAP_SIZE 16
#define MAX_MAP_SIZE 8192

static void read_shadow_box(trf_json camera, trf_light_desc *desc)
{
    trf_vec2 min = {trf_json_float(camera, "left", 0), trf_json_float(camera, "bottom", 0)};
    trf_vec2 max = {trf_json_float(camera, "right", 0), trf_json_float(camera, "top", 0)};
    float zoom = trf_json_float(camera, "zoom", 1);
    trf_vec2 center = trf_vec2_lerp(min, max, 0.5F);
    trf_vec2 half = {fabsf(max.x - center.x), fabsf(max.y - center.y)};
    half = trf_vec2_scale(half, zoom > 0 ? 1 / zoom : 1);
    desc->shadow_box_min = trf_vec2_sub(center, half);
    desc->shadow_box_max = trf_vec2_add(center, half);
}

/* Its "bias" is not read: that is there to hide acne, which these shadows do not have. */
static void read_shadow(trf_json shadow, trf_light_desc *desc)
{
    trf_three_read_fields(shadow, trf_three_shadow_fields, desc);
    desc->shadow_intensity = trf_clamp(desc->shadow_intensity, 0, 1);
    desc->shadow_radius = fabsf(desc->shadow_radius);
    if (trf_json_has(shadow, "mapSize")) {
        trf_vec3 size = trf_three_point(trf_json_get(shadow, "mapSize"));
        desc->shadow_map_size =
            (uint32_t)trf_clamp(trf_max(size.x, size.y), MIN_MAP_SIZE, MAX_MAP_SIZE);
    }
    trf_json camera = trf_json_object(shadow, "camera");
    desc->shadow_near = trf_json_float(camera, "near", 0);
    desc->shadow_far = trf_json_float(camera, "far", 0);
    if (desc->kind == TRF_LIGHT_DIRECTIONAL) {
        read_shadow_box(camera, desc);
    } else if (desc->distance > 0 && desc->shadow_far > 0) {
        desc->shadow_far = desc->distance;
    }
}

trf_result trf_three_make_light(trf_three *three, trf_json json, int variant, trf_node parent,
                                trf_node *out_node)
{
    trf_light_desc desc = trf_light_desc_default((trf_light_kind)variant);
    trf_three_read_fields(json, trf_three_light_fields, &desc);
    read_shadow(trf_json_object(json, "shadow"), &desc);
    trf_three_refine_fields(trf_three_own(json), trf_three_light_fields, &desc);
    trf_json unused = trf_json_object(trf_three_own(json), "unused");
    trf_three_read_fields(unused, trf_three_light_fields, &desc);
    trf_three_read_fields(trf_json_get(unused, "shadow"), trf_three_shadow_fields, &desc);
    trf_three_read_fields(trf_three_own(json), trf_three_own_light_fields, &desc);
    return trf_light_create(three->ctx, parent, &desc, out_node);
}

void trf_three_aim_light(trf_three *three, trf_json json, trf_node light)
{
    // A target that was never added to the scene is not in the file; it stands at the origin.
    const char *uuid =
        trf_json_string(trf_three_own(json), "target", trf_json_string(json, "target", NULL));
    const trf_library_entry *target = trf_library_find(&three->lists[TRF_THREE_OBJECTS], uuid);
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_SPOT);
    if (target && trf_light_get_desc(three->ctx, light, &desc) == TRF_OK) {
        desc.target.id = target->id;
        trf_json_check(json, trf_light_set_desc(three->ctx, light, &desc));
    }
}
