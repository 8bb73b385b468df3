/* Depth: reversed, logarithmic and plain, and that of a host's framebuffer. */
#include "render/host.h"
#include "render/wall.h"

#include <string.h>

static const trf_vec3 origin = {0, 0, 0};

static void clear_and_draw(canvas *sheet)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    host_draw(sheet);
}

static void the_hosts_depth_hides_what_lies_behind_it(void **state)
{
    canvas *sheet = *state;
    canvas_use_perspective(sheet, 1, 9);
    // At a distance of 5, GL's depth is far (5 - near) / (5 (far - near)).
    glClearBufferfv(GL_DEPTH, 0, &(float){0.9F});
    glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 1, 1});
    trf_geometry square = canvas_square(sheet, 0.8F);
    trf_material red = canvas_unlit(sheet, 0xff0000);
    canvas_add(sheet, square, red, trf_vec3_make(-0.5F, 0, 0.01F));
    canvas_add(sheet, square, red, trf_vec3_make(0.5F, 0, -0.01F));

    host_draw(sheet);

    assert_pixel(canvas_at(sheet, -0.5F, 0), 255, 0, 0, 255);
    assert_pixel(canvas_at(sheet, 0.5F, 0), 0, 0, 255, 255);
}

static trf_gl_function load_without_clip_control(const char *name)
{
    return strstr(name, "ClipControl") ? NULL : eglGetProcAddress(name);
}

/* Two slanted walls, a ten-thousandth of their distance apart; the far one is drawn last. */
static void expect_no_fighting(canvas *sheet)
{
    canvas_use_perspective(sheet, 0.001F, 10000);
    trf_node_set_position(sheet->ctx, sheet->camera, origin);
    trf_geometry square = canvas_square(sheet, 1);
    trf_node walls[] = {canvas_add(sheet, square, canvas_unlit(sheet, 0x00ff00), origin),
                        canvas_add(sheet, square, canvas_unlit(sheet, 0xff0000), origin)};
    const float distances[] = {0.002F, 1, 100, 9000, 12000};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        for (int wall = 0; wall < 2; wall++) {
            float distance = distances[i] * (wall ? 1.0001F : 1);
            trf_transform place = {{0, 0, -distance},
                                   trf_quat_from_axis_angle(trf_vec3_make(0.6F, 0.8F, 0), 0.3F),
                                   {distance, distance, distance}};
            trf_node_set_transform(sheet->ctx, walls[wall], place);
        }
        canvas_draw(sheet);
        rgba expected = distances[i] < 10000 ? (rgba){0, 255, 0, 255} : (rgba){0};
        for (int pixel = 0; pixel < CANVAS_SIZE * CANVAS_SIZE; pixel++) {
            assert_memory_equal(&sheet->drawn.rows[pixel / CANVAS_SIZE][pixel % CANVAS_SIZE],
                                &expected, 4);
        }
    }
}

static void reversed_depth_does_not_fight_from_a_millimetre_to_ten_kilometres(void **state)
{
    expect_no_fighting(*state);
}

static void logarithmic_depth_stands_in_without_clip_control(void **state)
{
    canvas *sheet = *state;
    host_reload(sheet, load_without_clip_control);
    expect_no_fighting(sheet);
}

/* Runs a check in reversed depth, in the host's framebuffer, and in logarithmic and plain depth. */
static void in_each_kind_of_depth(canvas *sheet, void (*check)(canvas *, void (*)(canvas *)))
{
    canvas_use_perspective(sheet, 0.001F, 100);
    check(sheet, canvas_draw);
    host_reload(sheet, load_without_clip_control);
    check(sheet, canvas_draw);
    canvas_use_perspective(sheet, 1, 100);
    check(sheet, canvas_draw);
    check(sheet, clear_and_draw);
}

static void check_depth_functions(canvas *sheet, void (*draw)(canvas *))
{
    static const char *const passing[] = {
        [TRF_DEPTH_NEVER] = "...",   [TRF_DEPTH_ALWAYS] = "<=>",
        [TRF_DEPTH_LESS] = "<..",    [TRF_DEPTH_LESS_EQUAL] = "<=.",
        [TRF_DEPTH_EQUAL] = ".=.",   [TRF_DEPTH_GREATER_EQUAL] = ".=>",
        [TRF_DEPTH_GREATER] = "..>", [TRF_DEPTH_NOT_EQUAL] = "<.>"};
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    trf_node first = wall_add(sheet, desc);
    desc.color = trf_color_make(0, 0, 0);
    trf_node second = wall_add(sheet, desc);
    for (size_t function = 0; function < COUNT_OF(passing); function++) {
        desc.depth_function = (trf_depth_function)function;
        assert_ok(trf_material_set_desc(sheet->ctx, wall_material(sheet, second), &desc));
        for (int i = 0; i < 3; i++) {
            trf_node_set_position(sheet->ctx, second, trf_vec3_make(0, 0, (float)(1 - i)));
            draw(sheet);
            assert_int_equal(canvas_at(sheet, 0, 0).r == 0, passing[function][i] != '.');
        }
    }
    trf_node_destroy(sheet->ctx, first);
    trf_node_destroy(sheet->ctx, second);
}

static void less_is_nearer_in_each_kind_of_depth(void **state)
{
    in_each_kind_of_depth(*state, check_depth_functions);
}

/* Of two slanted walls in one place, the one that is drawn first is black and has the offset. */
static void check_polygon_offset(canvas *sheet, void (*draw)(canvas *))
{
    static const float offsets[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -8}, {0, 8}};
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    trf_node walls[] = {wall_add(sheet, desc), wall_add(sheet, desc)};
    trf_node_rotate(sheet->ctx, walls[0], trf_vec3_make(1, 0, 0), 0.5F);
    trf_node_rotate(sheet->ctx, walls[1], trf_vec3_make(1, 0, 0), 0.5F);
    desc.color = trf_color_make(0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        desc.polygon_offset_factor = offsets[i][0];
        desc.polygon_offset_units = offsets[i][1];
        assert_ok(trf_material_set_desc(sheet->ctx, wall_material(sheet, walls[0]), &desc));
        draw(sheet);
        for (int row = 16; row < 48; row++) {
            assert_int_equal(sheet->drawn.rows[row][30].r == 0, offsets[i][0] + offsets[i][1] < 0);
        }
    }
    trf_node_destroy(sheet->ctx, walls[0]);
    trf_node_destroy(sheet->ctx, walls[1]);
}

static void a_polygon_offset_pushes_back_in_each_kind_of_depth(void **state)
{
    in_each_kind_of_depth(*state, check_polygon_offset);
}

/* A wide line, and a shader just in front of and just behind a wall, under two crossing veils. */
static void check_lines_shaders_and_layers(canvas *sheet, void (*draw)(canvas *))
{
    draw(sheet);
    assert_pixel(canvas_at(sheet, -0.5F, 0.5F), 63.75 + 127.5, 0, 63.75, 255);
    assert_pixel(canvas_at(sheet, 0.5F, 0.5F), 63.75, 63.75, 127.5, 255);
    int thickness = 0;
    for (int row = 40; row < CANVAS_SIZE; row++) {
        thickness += sheet->drawn.rows[row][32].r == 255 && sheet->drawn.rows[row][32].g == 255;
    }
    assert_int_equal(thickness, 5);
}

static void lines_shaders_and_layers_are_alike_in_each_kind_of_depth(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    canvas_add(sheet, canvas_square(sheet, 2), canvas_unlit(sheet, 0x00ff00), origin);
    trf_material red = canvas_material(sheet, trf_material_desc_default(TRF_MATERIAL_SHADER));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.transparent = true;
    desc.opacity = 0.5F;
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        canvas_add(sheet, canvas_square(sheet, 0.5F), red,
                   trf_vec3_make(side / 2, 0.5F, -side / 100));
        desc.color = trf_color_from_hex(i ? 0x0000ff : 0xff0000);
        trf_node veil = wall_add(sheet, desc);
        trf_node_set_position(ctx, veil, trf_vec3_make(0, 0, 1));
        trf_node_rotate(ctx, veil, trf_vec3_make(0, 1, 0), -side / 2);
    }
    desc = trf_material_desc_default(TRF_MATERIAL_LINE);
    desc.line_width = 5;
    trf_node line = canvas_add(sheet, canvas_square(sheet, 4), canvas_material(sheet, desc),
                               trf_vec3_make(0, 1.7F, 2));
    assert_ok(trf_mesh_set_topology(ctx, line, TRF_TOPOLOGY_LINE_LOOP));
    trf_scene_desc scene = trf_scene_desc_default();
    scene.transparent_layers = 1;
    assert_ok(trf_scene_set_desc(ctx, sheet->scene, &scene));
    in_each_kind_of_depth(sheet, check_lines_shaders_and_layers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        host_test(the_hosts_depth_hides_what_lies_behind_it),
        host_test(reversed_depth_does_not_fight_from_a_millimetre_to_ten_kilometres),
        host_test(logarithmic_depth_stands_in_without_clip_control),
        host_test(less_is_nearer_in_each_kind_of_depth),
        host_test(a_polygon_offset_pushes_back_in_each_kind_of_depth),
        host_test(lines_shaders_and_layers_are_alike_in_each_kind_of_depth),
    };
    return host_run_tests(tests, COUNT_OF(tests));
}
