#include "render/canvas.h"

static const rgba red = {255, 0, 0, 255};
static const rgba green = {0, 255, 0, 255};
static const rgba blue = {0, 0, 255, 255};
static const rgba white = {255, 255, 255, 255};
static const rgba black = {0, 0, 0, 255};

static trf_node add_wall(canvas *sheet, trf_texture map)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.map = map;
    return canvas_add(sheet, canvas_square(sheet, 2), canvas_material(sheet, desc),
                      trf_vec3_make(0, 0, 0));
}

static void expect_top_row(canvas *sheet, trf_texture texture, const trf_texture_desc *desc,
                           const rgba *expected)
{
    assert_ok(trf_texture_set_desc(sheet->ctx, texture, desc));
    canvas_draw(sheet);
    for (int i = 0; i < 4; i++) {
        assert_pixel(canvas_at(sheet, -0.75F + 0.5F * (float)i, 0.75F), expected[i].r,
                     expected[i].g, expected[i].b, 255);
    }
}

static void flip_wrap_transform_and_channel_choose_the_texels(void **state)
{
    canvas *sheet = *state;
    trf_texture texture = canvas_texture(sheet, 2, 2, (rgba[]){red, green, blue, white}, NULL);
    trf_geometry square = trf_mesh_get_geometry(sheet->ctx, add_wall(sheet, texture));
    trf_texture_desc desc = trf_texture_desc_default();
    desc.mag_filter = TRF_FILTER_NEAREST;
    expect_top_row(sheet, texture, &desc, (rgba[]){red, red, green, green});
    desc.flip_v = false;
    expect_top_row(sheet, texture, &desc, (rgba[]){blue, blue, white, white});
    desc.repeat.x = 2;
    expect_top_row(sheet, texture, &desc, (rgba[]){blue, white, white, white});
    desc.wrap_u = TRF_WRAP_REPEAT;
    expect_top_row(sheet, texture, &desc, (rgba[]){blue, white, blue, white});
    desc.wrap_u = TRF_WRAP_MIRROR;
    desc.offset.y = -0.5F;
    expect_top_row(sheet, texture, &desc, (rgba[]){red, green, green, red});

    const float uvs[] = {0.3F, 1.3F, 0.3F, 1.3F, 0.3F, 1.3F, 0.3F, 1.3F};
    assert_ok(trf_geometry_set_attribute(sheet->ctx, square, "uv3", 2, uvs));
    desc.channel = 3;
    expect_top_row(sheet, texture, &desc, (rgba[]){white, white, white, white});
}

static void mipmaps_average_light_at_even_and_odd_sizes(void **state)
{
    canvas *sheet = *state;
    static rgba stripes[256 * 256];
    trf_texture_desc desc = trf_texture_desc_default();
    desc.wrap_u = desc.wrap_v = TRF_WRAP_REPEAT;
    desc.repeat = trf_vec2_make(64, 64);
    for (uint32_t height = 255; height <= 256; height++) {
        for (uint32_t i = 0; i < 256 * height; i++) {
            stripes[i] = i % 2 ? white : black;
        }
        trf_node wall = add_wall(sheet, canvas_texture(sheet, 256, height, stripes, &desc));
        canvas_draw(sheet);
        assert_grey(canvas_at(sheet, 0.3F, 0.1F), 0.5);
        trf_node_destroy(sheet->ctx, wall);
    }
}

static void a_texture_draws_as_absent_until_it_has_an_image(void **state)
{
    canvas *sheet = *state;
    trf_texture texture;
    assert_ok(trf_texture_create(sheet->ctx, NULL, NULL, &texture));
    add_wall(sheet, texture);
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 255, 255, 255, 255);

    const rgba colors[] = {red, blue};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        trf_texture other = canvas_texture(sheet, 1, 1, &colors[i], NULL);
        assert_ok(
            trf_texture_set_image(sheet->ctx, texture, trf_texture_get_image(sheet->ctx, other)));
        canvas_draw(sheet);
        assert_pixel(canvas_at(sheet, 0, 0), colors[i].r, 0, colors[i].b, 255);
    }
}

static void the_widest_image_draws_on_any_device(void **state)
{
    canvas *sheet = *state;
    static rgba row[TRF_MAX_IMAGE_SIZE];
    for (size_t i = 0; i < COUNT_OF(row); i++) {
        row[i] = i < COUNT_OF(row) / 2 ? red : blue;
    }
    add_wall(sheet, canvas_texture(sheet, COUNT_OF(row), 1, row, NULL));

    canvas_draw(sheet);
    canvas_draw(sheet);

    assert_pixel(canvas_at(sheet, -0.5F, 0), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0.5F, 0), 0, 0, 255, 255);
    assert_in_range(sheet->fix->warning_count, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(flip_wrap_transform_and_channel_choose_the_texels),
        canvas_test(mipmaps_average_light_at_even_and_odd_sizes),
        canvas_test(a_texture_draws_as_absent_until_it_has_an_image),
        canvas_test(the_widest_image_draws_on_any_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
