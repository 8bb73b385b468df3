#include <trefoil/app/daylight.h>

#include <trefoil/scene.h>

#include "app/sky.h"
#include "base/context.h"

/* The share of the visibility within which the air is clear. */
#define CLEAR_SHARE 0.06F

/*
 * Under an even sky every wall has one shade, and a room loses its shape. So, in place of light
 * that has bounced, shadows keep a little sun, and the sky is brightest to one side of it.
 */
#define SHADOW_INTENSITY 0.8F
#define SKY_LEAN         0.7F

void trf_daylight_desc_init(trf_daylight_desc *desc, uint32_t struct_size)
{
    const trf_daylight_desc defaults = {
        .sun_direction = {0.6F, 0.75F, -0.45F},
        .sun_color = trf_color_from_hex(0xffeed4),
        .sun_intensity = 2.7F,
        .sky_intensity = 1.9F,
        .zenith_color = trf_color_from_hex(0x3f86e0),
        .horizon_color = trf_color_from_hex(0xcfe4f7),
        .ground_color = trf_color_from_hex(0xb89c88),
        .clouds = 0.4F,
        .visibility = 250,
        .paints_sky = true,
        .shadow_distance = 45,
        .shadow_map_size = 2048,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

/* Colours and intensities are checked by the lights and the scene that get them. */
static trf_result read_desc(trf_context *ctx, const trf_daylight_desc *given,
                            trf_daylight_desc *desc)
{
    *desc = trf_daylight_desc_default();
    TRF_TRY(trf_read_desc(ctx, given, sizeof *desc, desc));
    desc->sun_direction = trf_vec3_normalize(desc->sun_direction);
    if (!(trf_vec3_length(desc->sun_direction) > 0)) {
        return trf_fail_argument(ctx, "daylight: the sun's direction is zero or not finite");
    }
    if (!is_share(desc->clouds) || !is_share(desc->clouds_below) || desc->visibility < 0 ||
        desc->shadow_distance < 0 || !isfinite(desc->visibility + desc->shadow_distance)) {
        return trf_fail_argument(ctx, "daylight: a cover of clouds or a distance is out of range");
    }
    return TRF_OK;
}

static trf_result add_lights(trf_context *ctx, const trf_daylight_desc *desc, trf_node group)
{
    trf_light_desc sun = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    sun.color = desc->sun_color;
    sun.intensity = desc->sun_intensity;
    sun.cast_shadow = desc->shadow_distance > 0;
    sun.shadow_intensity = SHADOW_INTENSITY;
    sun.shadow_distance = desc->shadow_distance;
    sun.shadow_map_size = desc->shadow_map_size;
    trf_node light;
    TRF_TRY(trf_light_create(ctx, group, &sun, &light));
    TRF_TRY(trf_node_set_position(ctx, light, desc->sun_direction));
    TRF_TRY(trf_node_set_name(ctx, light, "sun"));

    trf_light_desc sky = trf_light_desc_default(TRF_LIGHT_HEMISPHERE);
    sky.color = trf_color_lerp(desc->horizon_color, desc->zenith_color, 0.05F);
    sky.ground_color = desc->ground_color;
    sky.intensity = desc->sky_intensity;
    sky.reflected = true;
    TRF_TRY(trf_light_create(ctx, group, &sky, &light));
    trf_vec3 lean = {SKY_LEAN * desc->sun_direction.z, 1, -SKY_LEAN * desc->sun_direction.x};
    TRF_TRY(trf_node_set_position(ctx, light, lean));
    return trf_node_set_name(ctx, light, "sky");
}

static trf_result set_air(trf_context *ctx, const trf_daylight_desc *desc, trf_node scene)
{
    trf_scene_desc air = trf_scene_desc_default();
    TRF_TRY(trf_scene_get_desc(ctx, scene, &air));
    air.background = air.fog_color = desc->horizon_color;
    air.background_alpha = 1;
    air.fog = desc->visibility > 0 ? TRF_FOG_LINEAR : TRF_FOG_NONE;
    if (air.fog) {
        air.fog_near = CLEAR_SHARE * desc->visibility;
        air.fog_far = desc->visibility;
    }
    TRF_TRY(trf_sky_create(ctx, desc, &air.background_map));
    trf_result result = trf_scene_set_desc(ctx, scene, &air);
    trf_texture_release(ctx, air.background_map);
    return result;
}

trf_result trf_scene_add_daylight(trf_context *ctx, trf_node scene, const trf_daylight_desc *desc)
{
    trf_daylight_desc weather;
    TRF_TRY(read_desc(ctx, desc, &weather));
    if (trf_node_get_kind(ctx, scene) != TRF_NODE_SCENE) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "daylight: the node is not a live scene");
    }
    trf_node group;
    TRF_TRY(trf_node_create(ctx, scene, &group));
    trf_result result = add_lights(ctx, &weather, group);
    if (result == TRF_OK && weather.paints_sky) {
        result = set_air(ctx, &weather, scene);
    }
    if (result != TRF_OK) {
        trf_node_destroy(ctx, group);
    }
    return result;
}
