/* Lights and materials, against values worked out from their formulas. */
#include "render/canvas.h"

static const trf_vec3 origin = {0, 0, 0};

/* The middle of the pixel that canvas_at(0, 0) reads. */
static trf_vec3 above_pixel(float x, float z)
{
    return trf_vec3_make(x + 1.0F / CANVAS_SIZE, -1.0F / CANVAS_SIZE, z);
}

static trf_material add_wall(canvas *sheet, trf_material_desc desc)
{
    trf_material material = canvas_material(sheet, desc);
    canvas_add(sheet, canvas_square(sheet, 2), material, origin);
    return material;
}

/* A light under which a white matte surface that faces it has this linear brightness. */
static trf_light_desc light_of(trf_light_kind kind, float brightness)
{
    trf_light_desc desc = trf_light_desc_default(kind);
    desc.intensity = brightness * TRF_PI;
    return desc;
}

static rgba middle(canvas *sheet)
{
    canvas_draw(sheet);
    return canvas_at(sheet, 0, 0);
}

static void directional_light_follows_the_cosine_and_its_target(void **state)
{
    canvas *sheet = *state;
    add_wall(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    assert_grey(middle(sheet), 0);

    trf_light_desc desc = light_of(TRF_LIGHT_DIRECTIONAL, 0.5F);
    trf_node light = canvas_light(sheet, desc, trf_vec3_make(4, 0, 3));
    assert_grey(middle(sheet), 0.5 * 0.6);

    assert_ok(trf_node_create(sheet->ctx, TRF_NO_NODE, &desc.target));
    trf_node_set_position(sheet->ctx, desc.target, trf_vec3_make(4, 0, 0));
    assert_ok(trf_light_set_desc(sheet->ctx, light, &desc));
    assert_grey(middle(sheet), 0.5);

    desc.aim = TRF_AIM_FORWARD;
    assert_ok(trf_light_set_desc(sheet->ctx, light, &desc));
    trf_node_rotate(sheet->ctx, light, trf_vec3_make(0, 1, 0), TRF_PI / 3);
    assert_grey(middle(sheet), 0.25);

    trf_node_set_visible(sheet->ctx, light, false);
    assert_grey(middle(sheet), 0);
}

static void ambient_and_hemisphere_lights_add_up(void **state)
{
    canvas *sheet = *state;
    add_wall(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    canvas_light(sheet, light_of(TRF_LIGHT_AMBIENT, 0.1F), origin);
    trf_light_desc sky = light_of(TRF_LIGHT_HEMISPHERE, 0.5F);
    sky.color = trf_color_make(1, 0, 0);
    sky.ground_color = trf_color_make(0, 0, 1);
    canvas_light(sheet, sky, trf_vec3_make(0, 4, 3));

    assert_pixel(middle(sheet), srgb_level(0.1 + 0.5 * 0.8), srgb_level(0.1),
                 srgb_level(0.1 + 0.5 * 0.2), 255);
}

static void point_light_falls_off_and_ends_at_its_distance(void **state)
{
    canvas *sheet = *state;
    add_wall(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    trf_light_desc desc = light_of(TRF_LIGHT_POINT, 1);
    trf_node light = canvas_light(sheet, desc, above_pixel(0, 2));
    assert_grey(middle(sheet), 0.25);

    desc.decay = 1;
    desc.distance = 4;
    assert_ok(trf_light_set_desc(sheet->ctx, light, &desc));
    assert_grey(middle(sheet), 0.5 * (15.0 / 16) * (15.0 / 16));

    desc.distance = 1.9F;
    assert_ok(trf_light_set_desc(sheet->ctx, light, &desc));
    assert_grey(middle(sheet), 0);
}

static void spot_light_fades_across_its_penumbra(void **state)
{
    canvas *sheet = *state;
    add_wall(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    trf_light_desc desc = light_of(TRF_LIGHT_SPOT, 1);
    desc.aim = TRF_AIM_FORWARD;
    desc.decay = 0;
    trf_node light = canvas_light(sheet, desc, above_pixel(0.6F, 0.8F));
    assert_grey(middle(sheet), 0.8);

    // The cosine 0.8 lies 0.6 of the way from the edge's 0.5 to the axis; smoothstep gives 0.648.
    desc.penumbra = 1;
    assert_ok(trf_light_set_desc(sheet->ctx, light, &desc));
    assert_grey(middle(sheet), 0.8 * 0.648);

    desc.angle = 0.5F;
    assert_ok(trf_light_set_desc(sheet->ctx, light, &desc));
    assert_grey(middle(sheet), 0);
}

static void lights_up_to_the_limit_count_and_need_no_new_program(void **state)
{
    canvas *sheet = *state;
    add_wall(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    canvas_draw(sheet);
    uint32_t programs = sheet->stats.programs;
    for (int i = 0; i < 2 * TRF_MAX_LIGHTS; i++) {
        trf_light_kind kind = i % 2 ? TRF_LIGHT_POINT : TRF_LIGHT_DIRECTIONAL;
        canvas_light(sheet, light_of(kind, 0.25F / TRF_MAX_LIGHTS), above_pixel(0, 1));
    }

    assert_grey(middle(sheet), 0.25);
    assert_int_equal(sheet->stats.programs, programs);
    canvas_draw(sheet);
    assert_int_equal(sheet->fix->warning_count, 1);
    assert_contains(sheet->fix->warnings, "256 lights are left out");
}

static void a_phong_highlight_peaks_at_its_normalisation(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
    desc.color = trf_color_make(0, 0, 0);
    desc.specular = trf_color_make(0.1F, 0.1F, 0.1F);
    trf_material material = add_wall(sheet, desc);
    canvas_light(sheet, light_of(TRF_LIGHT_DIRECTIONAL, 1), trf_vec3_make(0, 0, 1));
    assert_grey(middle(sheet), 0.1 * (30 + 2) / 8);

    desc.specular_map = canvas_texture(sheet, 1, 1, &(rgba){51, 0, 0, 255}, NULL);
    assert_ok(trf_material_set_desc(sheet->ctx, material, &desc));
    assert_grey(middle(sheet), 0.2 * 0.1 * (30 + 2) / 8);
}

/*
 * Seen and lit head on, GGX reflects specular / (4 alpha^2). At full roughness its albedo is the
 * corner of three.js's table.
 */
static void a_standard_material_follows_ggx(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    desc.roughness = 0.5F;
    trf_material material = add_wall(sheet, desc);
    canvas_light(sheet, light_of(TRF_LIGHT_DIRECTIONAL, 0.25F), trf_vec3_make(0, 0, 1));
    assert_grey(middle(sheet), 0.25 * (0.96 + 0.04 * 4));

    desc.roughness = desc.metalness = 1;
    desc.roughness_map = desc.metalness_map =
        canvas_texture(sheet, 1, 1, &(rgba){0, 255, 255, 255}, NULL);
    assert_ok(trf_material_set_desc(sheet->ctx, material, &desc));
    assert_grey(middle(sheet), 0.25 * 0.25 / 0.34526);

    desc.roughness_map = canvas_texture(sheet, 1, 1, &(rgba){0, 128, 255, 255}, NULL);
    desc.metalness_map = canvas_texture(sheet, 1, 1, &(rgba){255, 255, 0, 255}, NULL);
    assert_ok(trf_material_set_desc(sheet->ctx, material, &desc));
    assert_grey(middle(sheet), 0.25 * (0.96 + 0.04 * 4));
}

static void a_white_metal_mirrors_only_the_ambient_light_that_asks_for_it(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    desc.metalness = 1;
    add_wall(sheet, desc);
    trf_light_desc ambient = light_of(TRF_LIGHT_AMBIENT, 0.5F);
    canvas_light(sheet, ambient, origin);
    assert_grey(middle(sheet), 0);

    ambient.reflected = true;
    canvas_light(sheet, ambient, origin);
    assert_grey(middle(sheet), 0.5);
}

static void emissive_occlusion_and_light_maps_each_do_their_part(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    desc.emissive = trf_color_make(1, 1, 1);
    desc.emissive_intensity = 0.1F;
    desc.emissive_map = canvas_texture(sheet, 1, 1, &(rgba){255, 0, 0, 255}, NULL);
    desc.ao_map = canvas_texture(sheet, 1, 1, &(rgba){0, 255, 255, 255}, NULL);
    desc.ao_map_intensity = 0.5F;
    desc.light_map = canvas_texture(sheet, 1, 1, &(rgba){0, 0, 51, 255}, NULL);
    desc.light_map_intensity = TRF_PI;
    add_wall(sheet, desc);
    canvas_light(sheet, light_of(TRF_LIGHT_AMBIENT, 0.4F), origin);
    canvas_light(sheet, light_of(TRF_LIGHT_DIRECTIONAL, 0.1F), trf_vec3_make(0, 0, 1));

    assert_pixel(middle(sheet), srgb_level(0.4), srgb_level(0.3), srgb_level(0.4), 255);
}

static void a_normal_map_tilts_alike_with_and_without_tangents(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    desc.normal_map = canvas_texture(sheet, 1, 1, &(rgba){128, 204, 230, 255}, NULL); // 0, .6, .8
    trf_geometry square = canvas_square(sheet, 2);
    canvas_add(sheet, square, canvas_material(sheet, desc), origin);
    canvas_light(sheet, light_of(TRF_LIGHT_DIRECTIONAL, 1), trf_vec3_make(0, 1, 0));
    assert_grey(middle(sheet), 0.6);

    const float tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    assert_ok(trf_geometry_set_attribute(sheet->ctx, square, TRF_ATTRIBUTE_TANGENT, 4, tangents));
    assert_grey(middle(sheet), 0.6);
}

static void a_cube_without_normals_has_flat_faces_along_the_axes(void **state)
{
    canvas *sheet = *state;
    float corners[8][3];
    for (int i = 0; i < 24; i++) {
        corners[i / 3][i % 3] = i / 3 >> i % 3 & 1 ? 0.5F : -0.5F;
    }
    const uint16_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                              2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = 8;
    desc.positions = corners[0];
    desc.index_count = COUNT_OF(faces);
    desc.index_type = TRF_INDEX_UINT16;
    desc.indices = faces;
    trf_geometry cube;
    assert_ok(trf_geometry_create(sheet->ctx, &desc, &cube));
    canvas_add(sheet, cube, canvas_material(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT)),
               origin);
    // Under this sky a face's brightness is (1 + its normal . (2, 3, 6) / 7) / 2.
    trf_light_desc sky = light_of(TRF_LIGHT_HEMISPHERE, 1);
    sky.ground_color = trf_color_make(0, 0, 0);
    canvas_light(sheet, sky, trf_vec3_make(2, 3, 6));

    const trf_vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_scale(axes[i], 5));
        trf_node_look_at(sheet->ctx, sheet->camera, origin);
        double expected = (1 + trf_vec3_dot(axes[i], trf_vec3_make(2, 3, 6)) / 7) / 2;
        assert_grey(middle(sheet), expected);
        assert_grey(canvas_at(sheet, 0.45F, -0.45F), expected);
    }
}

static void a_back_face_is_lit_from_its_own_side(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    trf_material material = canvas_material(sheet, desc);
    trf_node wall = canvas_add(sheet, canvas_square(sheet, 2), material, origin);
    trf_node_rotate(sheet->ctx, wall, trf_vec3_make(0, 1, 0), TRF_PI);
    canvas_light(sheet, light_of(TRF_LIGHT_DIRECTIONAL, 0.5F), trf_vec3_make(0, 0, 1));
    assert_pixel(middle(sheet), 0, 0, 0, 0);

    for (desc.side = TRF_SIDE_BACK; desc.side <= TRF_SIDE_DOUBLE; desc.side++) {
        assert_ok(trf_material_set_desc(sheet->ctx, material, &desc));
        assert_grey(middle(sheet), 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(directional_light_follows_the_cosine_and_its_target),
        canvas_test(ambient_and_hemisphere_lights_add_up),
        canvas_test(point_light_falls_off_and_ends_at_its_distance),
        canvas_test(spot_light_fades_across_its_penumbra),
        canvas_test(lights_up_to_the_limit_count_and_need_no_new_program),
        canvas_test(a_phong_highlight_peaks_at_its_normalisation),
        canvas_test(a_standard_material_follows_ggx),
        canvas_test(a_white_metal_mirrors_only_the_ambient_light_that_asks_for_it),
        canvas_test(emissive_occlusion_and_light_maps_each_do_their_part),
        canvas_test(a_normal_map_tilts_alike_with_and_without_tangents),
        canvas_test(a_cube_without_normals_has_flat_faces_along_the_axes),
        canvas_test(a_back_face_is_lit_from_its_own_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
