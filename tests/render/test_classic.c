/* The classic materials' own fields, and Toon, Matcap, Normal and Depth, against their formulas. */
#include "render/wall.h"

static const trf_vec3 origin = {0, 0, 0};
static const trf_vec3 ahead = {0, 0, 1};

static void ambient_is_the_colour_until_it_is_set(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    desc.color = trf_color_make(0.5F, 0.25F, 0);
    desc.ambient = trf_color_make(0, 1, 0.5F);
    desc.map = wall_texel(sheet, 0.5F, 0.5F, 0.5F, 1);
    trf_node wall = wall_add(sheet, desc);
    wall_light(sheet, TRF_LIGHT_AMBIENT, 0.4F, origin);
    wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 0.2F, ahead);
    assert_linear(wall_middle(sheet), 0.15, 0.075, 0);

    desc.use_ambient = true;
    assert_linear(wall_show(sheet, wall, desc), 0.05, 0.025 + 0.2, 0.1);
}

static void each_channel_wraps_around_by_its_own_share(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    desc.wrap_around = true;
    desc.wrap_rgb = trf_color_make(1, 0.5F, 0);
    wall_add(sheet, desc);
    trf_node light = wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 1, trf_vec3_make(4, 0, 3));
    assert_linear(wall_middle(sheet), 0.8, 0.7, 0.6);

    trf_node_set_position(sheet->ctx, light, trf_vec3_make(4, 0, -3));
    assert_linear(wall_middle(sheet), 0.2, 0.1, 0);
}

static void a_highlight_is_tinted_if_metal_and_dimmed_by_its_map(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
    desc.color = trf_color_make(0, 0, 0);
    desc.specular = trf_color_make(0.2F, 0.2F, 0.2F);
    desc.vertex_colors = true;
    desc.map = wall_texel(sheet, 1, 0.5F, 1, 1);
    desc.specular_map = wall_texel(sheet, 0.5F, 1, 1, 1);
    trf_node wall = wall_add(sheet, desc);
    assert_ok(
        trf_geometry_set_attribute(sheet->ctx, trf_mesh_get_geometry(sheet->ctx, wall), "color", 3,
                                   (float[]){1, 1, 0.25F, 1, 1, 0.25F, 1, 1, 0.25F, 1, 1, 0.25F}));
    wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 1, ahead);
    const double peak = 0.5 * 0.2 * (30 + 2) / 8;
    assert_grey(wall_middle(sheet), peak);

    desc.metal = true;
    assert_linear(wall_show(sheet, wall, desc), peak, peak / 2, peak / 4);
}

static void light_at_the_vertices_misses_what_lies_between(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    desc.side = TRF_SIDE_DOUBLE;
    trf_node wall = wall_add(sheet, desc);
    assert_ok(trf_mesh_set_shadows(sheet->ctx, wall, false, true));
    trf_light_desc lamp = trf_light_desc_default(TRF_LIGHT_POINT);
    lamp.cast_shadow = true;
    lamp.shadow_map_size = 16;
    canvas_light(sheet, lamp, ahead);
    assert_grey(wall_middle(sheet), 1 / TRF_PI);

    // Each corner is sqrt(3) from the lamp, at a cosine of 1 / sqrt(3).
    desc.per_pixel = false;
    assert_grey(wall_show(sheet, wall, desc), 1 / TRF_PI / 3 / sqrt(3));
    trf_node_rotate(sheet->ctx, wall, trf_vec3_make(0, 1, 0), TRF_PI);
    assert_grey(wall_middle(sheet), 1 / TRF_PI / 3 / sqrt(3));
}

static void an_environment_map_is_multiplied_mixed_or_added(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color = trf_color_make(0.2F, 0.2F, 0.2F);
    desc.env_map = wall_cube(sheet);
    desc.specular_map = wall_texel(sheet, 0.5F, 0, 0, 1);
    desc.reflectivity = 0.5F;
    trf_node wall = wall_add(sheet, desc);
    assert_grey(wall_middle(sheet), 0.75 * 0.2 + 0.25 * 0.2 * 0.5);
    desc.combine = TRF_COMBINE_MIX;
    assert_grey(wall_show(sheet, wall, desc), 0.75 * 0.2 + 0.25 * 0.5);
    desc.combine = TRF_COMBINE_ADD;
    assert_grey(wall_show(sheet, wall, desc), 0.2 + 0.25 * 0.5);
}

static void an_environment_is_mirrored_or_seen_through(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.env_map = wall_cube(sheet);
    trf_node wall = wall_add(sheet, desc);
    trf_node_rotate(sheet->ctx, wall, trf_vec3_make(0, 1, 0), TRF_PI / 3);
    // The ray leaves toward +X, where three.js shows a cube's second face.
    assert_grey(wall_middle(sheet), 0.2);

    trf_texture_desc sampling = trf_texture_desc_default();
    assert_ok(trf_texture_get_desc(sheet->ctx, desc.env_map, &sampling));
    sampling.mapping = TRF_MAPPING_REFRACTION;
    assert_ok(trf_texture_set_desc(sheet->ctx, desc.env_map, &sampling));
    assert_grey(wall_middle(sheet), 0.6);
    // By Snell's law it now goes on 5 degrees from the inward normal, so 55 from -Z toward -X.
    desc.refraction_ratio = 0.1F;
    assert_grey(wall_show(sheet, wall, desc), 0.1);

    // A panorama has +Z to the right of its middle, and -Z to the left.
    desc.env_map = wall_quarters(sheet);
    trf_node_set_euler(sheet->ctx, wall, trf_euler_make(-0.3F, 0, 0, TRF_EULER_XYZ));
    assert_pixel(wall_show(sheet, wall, desc), 0, 255, 0, 255);
}

static void a_basic_material_takes_baked_light_occlusion_and_an_alpha_map(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.light_map = wall_texel(sheet, 1, 0.5F, 0, 1);
    desc.light_map_intensity = 2;
    desc.ao_map = wall_texel(sheet, 0.5F, 1, 1, 1);
    desc.ao_map_intensity = 0.5F;
    desc.alpha_map = wall_texel(sheet, 1, 0.8F, 1, 1);
    trf_node wall = wall_add(sheet, desc);
    assert_linear(wall_middle(sheet), 1.5 / TRF_PI, 0.75 / TRF_PI, 0);
    desc.transparent = true;
    assert_int_equal(wall_show(sheet, wall, desc).a, 204);
}

static void toon_has_two_bands_or_those_of_its_gradient(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_TOON);
    trf_node wall = wall_add(sheet, desc);
    trf_node light = wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 0.5F, trf_vec3_make(2, 0, 1));
    assert_grey(wall_middle(sheet), 0.5);
    trf_node_set_position(sheet->ctx, light, trf_vec3_make(3, 0, 1));
    assert_grey(wall_middle(sheet), 0.35);

    trf_texture_desc crisp = trf_texture_desc_default();
    crisp.mag_filter = crisp.min_filter = TRF_FILTER_NEAREST;
    desc.gradient_map = canvas_texture(
        sheet, 4, 1, (rgba[]){{0, 0, 0, 0}, {51, 0, 0, 0}, {102, 0, 0, 0}, {255, 0, 0, 0}}, &crisp);
    assert_grey(wall_show(sheet, wall, desc), 0.2);
    trf_node_set_position(sheet->ctx, light, trf_vec3_make(3, 0, -1));
    assert_grey(wall_middle(sheet), 0.1);
}

static void a_matcap_sphere_shows_its_picture(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_MATCAP);
    trf_node mesh = wall_add(sheet, desc);
    assert_grey(wall_middle(sheet), 0.5);

    trf_geometry sphere;
    assert_ok(trf_geometry_create_sphere(sheet->ctx, NULL, &sphere));
    assert_ok(trf_mesh_set_geometry(sheet->ctx, mesh, sphere));
    desc.matcap = wall_quarters(sheet);
    wall_show(sheet, mesh, desc);
    assert_quarters(sheet, 0.5F);
}

#define assert_normal(pixel, x, y, z)                                                              \
    assert_pixel(pixel, 127.5 * (1 + (x)), 127.5 * (1 + (y)), 127.5 * (1 + (z)), 255)

static void normals_show_smooth_flat_or_mapped(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_NORMAL);
    trf_node wall = wall_add(sheet, desc);
    trf_geometry square = trf_mesh_get_geometry(sheet->ctx, wall);
    assert_ok(trf_geometry_set_attribute(sheet->ctx, square, "normal", 3,
                                         (float[]){0, 3, 4, 0, 3, 4, 0, 3, 4, 0, 3, 4}));
    assert_normal(wall_middle(sheet), 0, 0.6, 0.8);
    desc.flat_shading = true;
    assert_normal(wall_show(sheet, wall, desc), 0, 0, 1);

    desc.normal_map = wall_texel(sheet, 0.6F, 0.7F, 0.7F, 1);
    desc.normal_scale = trf_vec2_make(1, -1);
    assert_normal(wall_show(sheet, wall, desc), 1.0 / 3, -2.0 / 3, 2.0 / 3);
}

static void a_bump_map_tilts_away_from_its_rise(void **state)
{
    canvas *sheet = *state;
    trf_image *ramp;
    assert_ok(trf_image_create(&sheet->fix->allocator, 1, 2, TRF_PIXEL_RGBA32F,
                               (float[]){1, 0, 0, 1, 0, 0, 0, 1}, &ramp));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_NORMAL);
    assert_ok(trf_texture_create(sheet->ctx, ramp, NULL, &desc.bump_map));
    trf_image_destroy(ramp);
    // It rises by 1 over the middle 32 pixels, and three.js takes a slope to be the rise a pixel.
    desc.bump_scale = 24;
    wall_add(sheet, desc);
    assert_normal(wall_middle(sheet), 0, -0.6, 0.8);
}

static void depth_shows_displacement_even_from_out_of_view(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_DEPTH);
    trf_node wall = wall_add(sheet, desc);
    canvas_use_perspective(sheet, 1, 9);
    // GL's depth is far (distance - near) / (distance (far - near)).
    assert_pixel(wall_middle(sheet), 25.5, 25.5, 25.5, 255);

    trf_node_set_position(sheet->ctx, wall, trf_vec3_make(0, 0, -10));
    desc.displacement_map = wall_texel(sheet, 0.5F, 0, 0, 1);
    desc.displacement_scale = 20;
    desc.displacement_bias = 2;
    assert_pixel(wall_show(sheet, wall, desc), 63.75, 63.75, 63.75, 255);
}

static void a_material_may_ignore_fog_and_a_clone_keeps_its_own_fields(void **state)
{
    canvas *sheet = *state;
    trf_scene_desc scene = trf_scene_desc_default();
    scene.fog = TRF_FOG_LINEAR;
    scene.fog_far = 2;
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &scene));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color = trf_color_make(1, 0, 0);
    trf_node wall = wall_add(sheet, desc);
    trf_material clone;
    assert_ok(trf_material_clone(sheet->ctx, wall_material(sheet, wall), &clone));
    canvas_add(sheet, canvas_square(sheet, 1), clone, ahead);
    desc.fog = false;
    assert_pixel(wall_show(sheet, wall, desc), 255, 255, 255, 255);
    assert_pixel(canvas_at(sheet, 0.9F, 0), 255, 0, 0, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(ambient_is_the_colour_until_it_is_set),
        canvas_test(each_channel_wraps_around_by_its_own_share),
        canvas_test(a_highlight_is_tinted_if_metal_and_dimmed_by_its_map),
        canvas_test(light_at_the_vertices_misses_what_lies_between),
        canvas_test(an_environment_map_is_multiplied_mixed_or_added),
        canvas_test(an_environment_is_mirrored_or_seen_through),
        canvas_test(a_basic_material_takes_baked_light_occlusion_and_an_alpha_map),
        canvas_test(toon_has_two_bands_or_those_of_its_gradient),
        canvas_test(a_matcap_sphere_shows_its_picture),
        canvas_test(normals_show_smooth_flat_or_mapped),
        canvas_test(a_bump_map_tilts_away_from_its_rise),
        canvas_test(depth_shows_displacement_even_from_out_of_view),
        canvas_test(a_material_may_ignore_fog_and_a_clone_keeps_its_own_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
