/* Textures that change: painted, updated in place, or showing a render target. */
#include "render/wall.h"

static trf_node add_mapped_wall(canvas *sheet, trf_texture map)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.map = map;
    return wall_add(sheet, desc);
}

static void paint_top_half(void *pixels, uint32_t width, uint32_t height, void *color)
{
    for (size_t i = 0; i < width * height / 2; i++) {
        ((rgba *)pixels)[i] = *(rgba *)color;
    }
}

static void a_painted_texture_follows_each_change_and_sends_only_those_rows(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    trf_texture_desc desc = trf_texture_desc_default();
    desc.mipmaps = TRF_MIPMAPS_NONE;
    trf_texture texture;
    assert_ok(trf_texture_create_painted(ctx, 64, 64, paint_top_half, &(rgba){200, 100, 0, 255},
                                         &desc, &texture));
    trf_texture clone;
    assert_ok(trf_texture_clone(ctx, texture, &clone));
    add_mapped_wall(sheet, clone);
    assert_pixel(wall_middle(sheet), 0, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0, 0.5F), 200, 100, 0, 255);

    size_t allocations = sheet->fix->allocations;
    assert_ok(trf_texture_paint(ctx, texture, paint_top_half, &(rgba){0, 50, 150, 255}));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0.5F), 0, 50, 150, 255);

    assert_ok(trf_texture_update(ctx, texture, 5, 40, 1, 2,
                                 (rgba[]){{255, 0, 0, 255}, {0, 255, 0, 255}}));
    canvas_draw(sheet);
    assert_pixel(sheet->drawn.rows[40][5], 255, 0, 0, 255);
    assert_pixel(sheet->drawn.rows[41][5], 0, 255, 0, 255);
    assert_int_equal(sheet->stats.uploaded_bytes, 2 * 64 * 4);
    assert_int_equal(sheet->fix->allocations, allocations);
}

static void an_update_of_floats_reaches_the_mipmaps_and_keeps_their_range(void **state)
{
    canvas *sheet = *state;
    trf_image *image;
    static float texels[256][256][4];
    assert_ok(
        trf_image_create(&sheet->fix->allocator, 256, 256, TRF_PIXEL_RGBA32F, texels, &image));
    trf_texture texture;
    assert_ok(trf_texture_create(sheet->ctx, image, NULL, &texture));
    trf_image_destroy(image);
    add_mapped_wall(sheet, texture);
    assert_grey(wall_middle(sheet), 0);

    assert_ok(trf_texture_update(sheet->ctx, texture, 129, 130, 1, 1, (float[]){8, 4, 2, 1}));
    assert_linear(wall_middle(sheet), 0.5, 0.25, 0.125);
}

static void a_texture_shows_its_targets_last_picture_at_any_size(void **state)
{
    canvas *sheet = *state;
    canvas source;
    canvas_furnish(&source, sheet->fix);
    source.renderer = sheet->renderer;
    trf_node shown = add_mapped_wall(&source, wall_quarters(sheet));
    trf_texture texture;
    assert_ok(trf_texture_create_from_target(sheet->ctx, source.target, NULL, &texture));
    add_mapped_wall(sheet, texture);
    assert_pixel(wall_middle(sheet), 0, 0, 0, 255);

    canvas_draw(&source);
    canvas_draw(sheet);
    assert_quarters(sheet, 0.5F);

    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = 20;
    shape.height = 9;
    assert_ok(trf_render_target_set_desc(sheet->ctx, source.target, &shape));
    trf_material_desc plain = trf_material_desc_default(TRF_MATERIAL_BASIC);
    plain.color = trf_color_from_hex(0x0a80d0);
    wall_show(&source, shown, plain);
    trf_render_target_release(sheet->ctx, source.target);
    assert_true(trf_render_target_is_valid(sheet->ctx, source.target)); // the texture keeps it
    assert_false(trf_render_target_is_valid(sheet->ctx, (trf_render_target){0}));
    assert_pixel(wall_middle(sheet), 0x0a, 0x80, 0xd0, 255);
}

static void a_scene_may_show_its_own_target_a_frame_late(void **state)
{
    canvas *sheet = *state;
    assert_ok(trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_make(1, 0, 0)));
    trf_texture texture;
    assert_ok(trf_texture_create_from_target(sheet->ctx, sheet->target, NULL, &texture));
    trf_node_set_scale(sheet->ctx, add_mapped_wall(sheet, texture), trf_vec3_make(0.5F, 0.5F, 1));
    for (uint32_t side = 32; side >= 8; side /= 2) {
        canvas_draw(sheet);
        uint32_t black = 0;
        for (int i = 0; i < CANVAS_SIZE; i++) {
            black += sheet->drawn.rows[32][i].r < 128;
        }
        assert_int_equal(black, side);
    }
}

static void a_cube_in_the_place_of_a_flat_map_is_left_out(void **state)
{
    canvas *sheet = *state;
    add_mapped_wall(sheet, wall_cube(sheet));
    assert_grey(wall_middle(sheet), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(a_painted_texture_follows_each_change_and_sends_only_those_rows),
        canvas_test(an_update_of_floats_reaches_the_mipmaps_and_keeps_their_range),
        canvas_test(a_texture_shows_its_targets_last_picture_at_any_size),
        canvas_test(a_scene_may_show_its_own_target_a_frame_late),
        canvas_test(a_cube_in_the_place_of_a_flat_map_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
