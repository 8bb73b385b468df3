#include "demo.h"
#include "garden.h"

#include <trefoil/app/daylight.h>

static trf_result add_garden(trf_context *ctx, trf_node scene)
{
    trf_material_desc look = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    trf_material matte, flagged;
    CHECKED(create_paint(ctx, look, &matte));
    CHECKED(create_flagstones(ctx, &look.map));
    CHECKED(create_paint(ctx, look, &flagged));

    trf_node garden, mesh;
    kit masonry = {.ctx = ctx}, plain = {.ctx = ctx};
    CHECKED(trf_node_create(ctx, scene, &garden));
    CHECKED(trf_node_set_name(ctx, garden, DEMO_GROUND));
    add_buildings(&masonry, &plain);
    CHECKED(kit_finish(&masonry, garden, "masonry", flagged, &mesh));
    CHECKED(kit_finish(&plain, garden, "trimmings", matte, &mesh));
    add_landscape(&plain);
    CHECKED(kit_finish(&plain, garden, "landscape", matte, &mesh));
    CHECKED(add_moving_parts(ctx, garden, matte));
    CHECKED(trf_node_set_shadows(ctx, garden, true, true));
    add_scenery(&plain);
    CHECKED(kit_finish(&plain, scene, "scenery", matte, &mesh));

    trf_texture_release(ctx, look.map);
    trf_material_release(ctx, flagged);
    trf_material_release(ctx, matte);
    return TRF_OK;
}

trf_result create_demo_level(trf_context *ctx, trf_node *out_scene)
{
    trf_daylight_desc weather = trf_daylight_desc_default();
    weather.sun_direction = trf_vec3_make(0.78F, 0.62F, -0.36F); // low, for long shadows
    weather.sun_intensity = 3;
    weather.ground_color = trf_color_from_hex(0xdcbca8);
    weather.sky_intensity = 1.6F;
    weather.clouds_below = 0.7F;
    CHECKED(trf_scene_create(ctx, NULL, out_scene));
    CHECKED(add_garden(ctx, *out_scene));
    return trf_scene_add_daylight(ctx, *out_scene, &weather);
}
