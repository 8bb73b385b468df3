#include "demo.h"
#include "garden.h"

static trf_result add_light(trf_context *ctx, trf_node scene)
{
    trf_light_desc sun = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    sun.color = trf_color_from_hex(0xffeccf);
    sun.intensity = 2.5F;
    trf_light_desc sky = trf_light_desc_default(TRF_LIGHT_HEMISPHERE);
    sky.color = trf_color_from_hex(0xc6d8ff);
    sky.ground_color = trf_color_from_hex(0xe8c4b4);
    sky.intensity = 1.9F;
    trf_node light;
    CHECKED(trf_light_create(ctx, scene, &sun, &light));
    CHECKED(trf_node_set_position(ctx, light, trf_vec3_make(28, 32, -28)));
    return trf_light_create(ctx, scene, &sky, &light);
}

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
    add_scenery(&plain);
    CHECKED(kit_finish(&plain, scene, "scenery", matte, &mesh));

    trf_texture_release(ctx, look.map);
    trf_material_release(ctx, flagged);
    trf_material_release(ctx, matte);
    return TRF_OK;
}

trf_result create_demo_level(trf_context *ctx, trf_node *out_scene)
{
    trf_scene_desc desc = trf_scene_desc_default();
    desc.background = desc.fog_color = trf_color_from_hex(0xbfdcf5);
    desc.background_alpha = 1;
    desc.fog = TRF_FOG_LINEAR;
    desc.fog_near = 15;
    desc.fog_far = 170;
    CHECKED(trf_scene_create(ctx, &desc, out_scene));
    CHECKED(add_garden(ctx, *out_scene));
    return add_light(ctx, *out_scene);
}
