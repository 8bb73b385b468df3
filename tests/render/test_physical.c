/* Physical's layers and maps, head on, where glTF's formulas are short. */
#include "render/wall.h"

static const trf_vec3 ahead = {0, 0, 1};

/* What GGX reflects straight back of a light that makes white matte 1: F D V pi. */
static double peak(double reflectance, double roughness)
{
    return reflectance / (4 * pow(roughness, 4));
}

static trf_material_desc black(void)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHYSICAL);
    desc.color = trf_color_make(0, 0, 0);
    desc.roughness = 0.4F;
    return desc;
}

static void the_index_and_the_specular_maps_set_the_reflectance(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = black();
    desc.roughness = 0.8F;
    desc.roughness_map = wall_texel(sheet, 1, 0.5F, 1, 1);
    desc.specular_intensity_map = wall_texel(sheet, 1, 1, 1, 0.5F);
    desc.specular_color_map = wall_texel(sheet, 1, 0.5F, 1, 1);
    desc.specular_color = trf_color_make(1, 1, 0.25F);
    trf_node wall = wall_add(sheet, desc);
    wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 1, ahead);
    assert_linear(wall_middle(sheet), peak(0.02, 0.4), peak(0.01, 0.4), peak(0.005, 0.4));

    desc.ior = 3;
    desc.specular_intensity = 0.2F;
    assert_linear(wall_show(sheet, wall, desc), peak(0.025, 0.4), peak(0.0125, 0.4),
                  peak(0.00625, 0.4));
}

static void a_coat_has_its_own_highlight_and_dims_what_is_below(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = black();
    desc.specular_intensity = 0;
    desc.emissive = trf_color_make(0.5F, 0, 0);
    desc.clearcoat = 1;
    desc.clearcoat_roughness = 0.8F;
    desc.clearcoat_map = wall_texel(sheet, 0.5F, 1, 1, 1);
    desc.clearcoat_roughness_map = wall_texel(sheet, 1, 0.5F, 1, 1);
    desc.clearcoat_normal_map = wall_texel(sheet, 0.5F, 0.6F, 1, 1);
    desc.clearcoat_normal_scale = trf_vec2_make(0, 0);
    trf_node wall = wall_add(sheet, desc);
    trf_node light = wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 1, ahead);
    const double coat = 0.5 * peak(0.04, 0.4);
    assert_linear(wall_middle(sheet), 0.5 * 0.98 + coat, coat, coat);

    // Tilted up by atan(0.2), it mirrors a light at twice that, and masking gives back the cosine.
    desc.clearcoat_normal_scale = trf_vec2_make(1, 1);
    assert_true(wall_show(sheet, wall, desc).g < srgb_level(coat / 4));
    trf_node_set_position(sheet->ctx, light, trf_vec3_make(0, 0.4F, 0.96F));
    assert_near(wall_middle(sheet).g, srgb_level(coat * sqrt(1.04)), 1.25);
}

static void sheen_follows_the_charlie_distribution(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = black();
    desc.specular_intensity = 0;
    desc.sheen = 0.5F;
    desc.sheen_color = trf_color_make(1, 1, 0);
    desc.sheen_color_map = wall_texel(sheet, 1, 0.5F, 1, 1);
    desc.sheen_roughness_map = wall_texel(sheet, 1, 1, 1, 0.8F);
    wall_add(sheet, desc);
    wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 8, trf_vec3_make(sqrtf(3), 0, 1));
    // The light is 60 degrees off, so the half vector's sine is a half. Neubelt's term is 1 / 4.
    const double alpha = 0.8 * 0.8;
    const double distribution = (2 + 1 / alpha) * pow(0.5, 1 / alpha) / (2 * TRF_PI);
    const double sheen = 0.5 * 8 * TRF_PI * 0.5 * distribution / 4;
    assert_linear(wall_middle(sheet), sheen, sheen / 2, 0);
}

static trf_node add_glass_before(canvas *sheet, trf_material_desc behind, trf_material_desc *glass)
{
    assert_ok(trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 0, 0)));
    trf_node_set_position(sheet->ctx, wall_add(sheet, behind), trf_vec3_make(0, 0, -2));
    *glass = trf_material_desc_default(TRF_MATERIAL_PHYSICAL);
    glass->transmission = 1;
    glass->roughness = 0;
    glass->specular_intensity = 0;
    return wall_add(sheet, *glass);
}

static void glass_passes_light_by_its_colour_its_maps_and_beers_law(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc;
    trf_node glass = add_glass_before(sheet, trf_material_desc_default(TRF_MATERIAL_BASIC), &desc);
    desc.color = trf_color_make(1, 1, 0.5F);
    desc.transmission_map = wall_texel(sheet, 0.8F, 1, 1, 1);
    desc.thickness_map = wall_texel(sheet, 1, 0.5F, 1, 1);
    desc.thickness = 2;
    desc.attenuation_color = trf_color_make(1, 0.5F, 1);
    assert_linear(wall_show(sheet, glass, desc), 0.8, 0.8, 0.4);

    desc.attenuation_distance = 0.5F;
    assert_linear(wall_show(sheet, glass, desc), 0.8, 0.2, 0.4);
    trf_node_set_scale(sheet->ctx, glass, trf_vec3_make(0.5F, 0.5F, 0.5F));
    assert_linear(wall_middle(sheet), 0.8, 0.4, 0.4);
}

static void thick_glass_shifts_what_is_behind_by_snells_law_and_rough_glass_blurs_it(void **state)
{
    canvas *sheet = *state;
    trf_material_desc quarters = trf_material_desc_default(TRF_MATERIAL_BASIC);
    quarters.map = wall_quarters(sheet);
    trf_material_desc desc;
    trf_node glass = add_glass_before(sheet, quarters, &desc);
    trf_node_rotate(sheet->ctx, glass, trf_vec3_make(0, 1, 0), TRF_PI / 6);
    canvas_draw(sheet);
    assert_quarters(sheet, 0.3F);

    desc.thickness = 2;
    wall_show(sheet, glass, desc);
    const float shift = 2 * sinf(TRF_PI / 6 - asinf(0.5F / 1.5F));
    assert_pixel(canvas_at(sheet, shift - 0.07F, 0.5F), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, shift + 0.07F, 0.5F), 0, 255, 0, 255);

    desc.roughness = 1;
    assert_near(wall_show(sheet, glass, desc).r, srgb_level(0.5), 3);
}

static void metalness_comes_from_the_blue_of_a_shared_or_own_map(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    desc.metalness = 0.25F;
    desc.roughness = 0.5F;
    trf_node wall = wall_add(sheet, desc);
    wall_light(sheet, TRF_LIGHT_DIRECTIONAL, 0.3F, ahead);
    rgba plain = wall_middle(sheet);

    desc.metalness = desc.roughness = 1;
    desc.metalness_map = desc.roughness_map = wall_texel(sheet, 0, 0.5F, 0.25F, 1);
    assert_pixel(wall_show(sheet, wall, desc), plain.r, plain.g, plain.b, 255);
    desc.metalness_map = wall_texel(sheet, 1, 1, 0.25F, 1);
    assert_pixel(wall_show(sheet, wall, desc), plain.r, plain.g, plain.b, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(the_index_and_the_specular_maps_set_the_reflectance),
        canvas_test(a_coat_has_its_own_highlight_and_dims_what_is_below),
        canvas_test(sheen_follows_the_charlie_distribution),
        canvas_test(glass_passes_light_by_its_colour_its_maps_and_beers_law),
        canvas_test(thick_glass_shifts_what_is_behind_by_snells_law_and_rough_glass_blurs_it),
        canvas_test(metalness_comes_from_the_blue_of_a_shared_or_own_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
