/* The colour pipeline, blending, targets and viewports. */
#include "render/canvas.h"

static const trf_vec3 origin = {0, 0, 0};

static trf_material see_through(canvas *sheet, uint32_t hex, float opacity)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color = trf_color_from_hex(hex);
    desc.opacity = opacity;
    desc.transparent = true;
    return canvas_material(sheet, desc);
}

static void a_texel_and_a_colour_of_128_both_read_back_128(void **state)
{
    canvas *sheet = *state;
    trf_material_desc mapped = trf_material_desc_default(TRF_MATERIAL_BASIC);
    mapped.map = canvas_texture(sheet, 1, 1, &(rgba){128, 128, 128, 255}, NULL);
    trf_geometry square = canvas_square(sheet, 1);
    canvas_add(sheet, square, canvas_material(sheet, mapped), trf_vec3_make(-0.5F, 0, 0));
    canvas_add(sheet, square, canvas_unlit(sheet, 0x808080), trf_vec3_make(0.5F, 0, 0));

    canvas_draw(sheet);

    assert_pixel(canvas_at(sheet, -0.5F, 0), 128, 128, 128, 255);
    assert_pixel(canvas_at(sheet, 0.5F, 0), 128, 128, 128, 255);
    assert_pixel(canvas_at(sheet, 0, 0.9F), 0, 0, 0, 0);
}

static void every_level_of_an_unlit_colour_reads_back_exactly(void **state)
{
    canvas *sheet = *state;
    trf_material material = canvas_unlit(sheet, 0);
    canvas_add(sheet, canvas_square(sheet, 2), material, origin);
    for (uint32_t level = 0; level < 256; level++) {
        trf_material_set_color(sheet->ctx, material, trf_color_from_hex(level << 8));
        canvas_draw(sheet);
        assert_int_equal(canvas_at(sheet, 0, 0).g, level);
    }
}

static void one_image_is_srgb_as_a_colour_map_and_linear_as_a_data_map(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.map = desc.alpha_map = canvas_texture(sheet, 1, 1, &(rgba){128, 128, 128, 255}, NULL);
    desc.transparent = true;
    canvas_add(sheet, canvas_square(sheet, 2), canvas_material(sheet, desc), origin);

    canvas_draw(sheet);

    assert_pixel(canvas_at(sheet, 0, 0), 128, 128, 128, 128);
}

static void half_white_over_black_is_128(void **state)
{
    canvas *sheet = *state;
    trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 0, 0));
    canvas_add(sheet, canvas_square(sheet, 1), see_through(sheet, 0xffffff, 0.5F), origin);

    canvas_draw(sheet);

    assert_pixel(canvas_at(sheet, 0, 0), 128, 128, 128, 255);
    assert_pixel(canvas_at(sheet, 0.9F, 0), 0, 0, 0, 255);
}

static void opacity_counts_only_for_the_alpha_test_unless_transparent(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.opacity = 0.5F;
    desc.alpha_test = 0.4F;
    trf_geometry square = canvas_square(sheet, 1);
    canvas_add(sheet, square, canvas_material(sheet, desc), trf_vec3_make(-0.5F, 0, 0));
    desc.alpha_test = 0.6F;
    canvas_add(sheet, square, canvas_material(sheet, desc), trf_vec3_make(0.5F, 0, 0));

    canvas_draw(sheet);

    assert_pixel(canvas_at(sheet, -0.5F, 0), 255, 255, 255, 255);
    assert_pixel(canvas_at(sheet, 0.5F, 0), 0, 0, 0, 0);
}

static void transparent_meshes_blend_far_to_near_unless_ordered(void **state)
{
    canvas *sheet = *state;
    trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 0, 0));
    trf_geometry square = canvas_square(sheet, 2);
    trf_node red =
        canvas_add(sheet, square, see_through(sheet, 0xff0000, 0.5F), trf_vec3_make(0, 0, 1));
    canvas_add(sheet, square, see_through(sheet, 0x0000ff, 0.5F), origin);
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 127.5, 0, 63.75, 255);

    // Drawn first, the near one writes depth and hides the far one.
    assert_ok(trf_mesh_set_render_order(sheet->ctx, red, -1));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 127.5, 0, 0, 255);
}

static void multisampled_edges_read_back_with_straight_alpha(void **state)
{
    canvas *sheet = *state;
    float half_a_pixel = 1.0F / CANVAS_SIZE;
    canvas_add(sheet, canvas_square(sheet, 1), canvas_unlit(sheet, 0xc86432),
               trf_vec3_make(half_a_pixel, 0, 0));
    trf_render_target_desc shape = trf_render_target_desc_default();
    assert_ok(trf_render_target_get_desc(sheet->ctx, sheet->target, &shape));
    shape.samples = 4;
    assert_ok(trf_render_target_set_desc(sheet->ctx, sheet->target, &shape));

    canvas_draw(sheet);

    assert_pixel(canvas_at(sheet, 0.5F + half_a_pixel, 0), 200, 100, 50, 127.5);
}

static void fog_mixes_encoded_colours_by_depth(void **state)
{
    canvas *sheet = *state;
    canvas_add(sheet, canvas_square(sheet, 2), canvas_unlit(sheet, 0), origin);
    trf_scene_desc scene = trf_scene_desc_default();
    scene.fog = TRF_FOG_LINEAR;
    scene.fog_near = 4;
    scene.fog_far = 8;
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &scene));
    canvas_draw(sheet);
    double eased = 255 * 0.15625; // smoothstep(1 / 4)
    assert_pixel(canvas_at(sheet, 0, 0), eased, eased, eased, 255);

    scene.fog = TRF_FOG_EXPONENTIAL;
    scene.fog_density = 0.2F;
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &scene));
    canvas_draw(sheet);
    double thick = 255 * 0.632121; // 1 - 1 / e
    assert_pixel(canvas_at(sheet, 0, 0), thick, thick, thick, 255);
}

static void a_viewport_counts_from_the_top_left_and_leaves_the_rest(void **state)
{
    canvas *sheet = *state;
    trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 0, 1));
    canvas_draw(sheet);
    trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(0, 1, 0));
    canvas_add(sheet, canvas_square(sheet, 1), canvas_unlit(sheet, 0xff0000), origin);
    trf_draw_desc desc = trf_draw_desc_default();
    desc.viewport = (trf_viewport){CANVAS_SIZE / 2, 0, CANVAS_SIZE / 2, CANVAS_SIZE / 2};

    canvas_draw_with(sheet, &desc);

    assert_pixel(canvas_at(sheet, 0.5F, 0.5F), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0.1F, 0.9F), 0, 255, 0, 255);
    assert_pixel(canvas_at(sheet, 0.5F, -0.5F), 0, 0, 255, 255);
    assert_pixel(canvas_at(sheet, -0.5F, 0.5F), 0, 0, 255, 255);
}

static void a_second_draw_goes_among_or_over_the_first(void **state)
{
    canvas *sheet = *state;
    trf_node front =
        canvas_add(sheet, canvas_square(sheet, 1), canvas_unlit(sheet, 0xff0000), origin);
    canvas_draw(sheet);
    trf_node_destroy(sheet->ctx, front);
    canvas_add(sheet, canvas_square(sheet, 2), canvas_unlit(sheet, 0x00ff00),
               trf_vec3_make(0, 0, -1));
    trf_draw_desc desc = trf_draw_desc_default();

    desc.clear = TRF_CLEAR_NONE;
    canvas_draw_with(sheet, &desc);
    assert_pixel(canvas_at(sheet, 0, 0), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0.9F, 0), 0, 255, 0, 255);

    desc.clear = TRF_CLEAR_DEPTH;
    canvas_draw_with(sheet, &desc);
    assert_pixel(canvas_at(sheet, 0, 0), 0, 255, 0, 255);
}

static void bad_arguments_are_refused_with_their_cause(void **state)
{
    canvas *sheet = *state;
    trf_renderer *renderer = sheet->renderer;
    assert_int_equal(trf_renderer_draw(renderer, sheet->scene, sheet->scene, sheet->target, NULL),
                     TRF_ERROR_INVALID_HANDLE);
    assert_contains(trf_context_get_error(sheet->ctx)->message, "camera");
    assert_int_equal(
        trf_renderer_draw(renderer, sheet->scene, sheet->camera, (trf_render_target){0}, NULL),
        TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(
        trf_renderer_read_pixels(renderer, sheet->target, sizeof sheet->drawn - 1, &sheet->drawn),
        TRF_ERROR_INVALID_ARGUMENT);

    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = TRF_MAX_IMAGE_SIZE + 1;
    assert_int_equal(trf_render_target_set_desc(sheet->ctx, sheet->target, &shape),
                     TRF_ERROR_LIMIT);
    canvas_draw(sheet);
    assert_int_equal(count_covered(&sheet->drawn), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(a_texel_and_a_colour_of_128_both_read_back_128),
        canvas_test(every_level_of_an_unlit_colour_reads_back_exactly),
        canvas_test(one_image_is_srgb_as_a_colour_map_and_linear_as_a_data_map),
        canvas_test(half_white_over_black_is_128),
        canvas_test(opacity_counts_only_for_the_alpha_test_unless_transparent),
        canvas_test(transparent_meshes_blend_far_to_near_unless_ordered),
        canvas_test(multisampled_edges_read_back_with_straight_alpha),
        canvas_test(fog_mixes_encoded_colours_by_depth),
        canvas_test(a_viewport_counts_from_the_top_left_and_leaves_the_rest),
        canvas_test(a_second_draw_goes_among_or_over_the_first),
        canvas_test(bad_arguments_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
