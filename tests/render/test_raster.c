/* How fragments meet what is there: blending, depth, clipping and the order of transparency. */
#include "render/wall.h"

static const trf_vec3 origin = {0, 0, 0};

static trf_material_desc unlit(uint32_t hex)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color = trf_color_from_hex(hex);
    return desc;
}

static trf_material_desc veil(uint32_t hex, float opacity)
{
    trf_material_desc desc = unlit(hex);
    desc.transparent = true;
    desc.opacity = opacity;
    return desc;
}

/* The background's levels are (100, 50, 200), and the wall's (200, 100, 50) at an alpha of 0.4. */
static trf_node add_wall_over_background(canvas *sheet)
{
    assert_ok(trf_scene_set_background(sheet->ctx, sheet->scene, trf_color_from_hex(0x6432c8)));
    return wall_add(sheet, veil(0xc86432, 0.4F));
}

static void each_mode_blends_as_it_says(void **state)
{
    canvas *sheet = *state;
    static const double levels[][3] = {
        [TRF_BLENDING_NORMAL] = {140, 70, 140},
        [TRF_BLENDING_ADDITIVE] = {180, 90, 220},
        [TRF_BLENDING_SUBTRACTIVE] = {100 * 175 / 255.0, 50 * 215 / 255.0, 200 * 235 / 255.0},
        [TRF_BLENDING_MULTIPLY] = {60 + 8000 / 255.0, 30 + 2000 / 255.0, 120 + 4000 / 255.0},
        [TRF_BLENDING_CUSTOM] = {140, 70, 140},
    };
    trf_node wall = add_wall_over_background(sheet);
    trf_material_desc desc = veil(0xc86432, 0.4F);
    desc.blend_alpha.source = TRF_BLEND_ONE;
    for (size_t mode = 0; mode < COUNT_OF(levels); mode++) {
        desc.blending = (trf_blending)mode;
        rgba pixel = wall_show(sheet, wall, desc);
        if (mode == TRF_BLENDING_NONE) {
            assert_int_equal(pixel.a, 102);
        } else {
            assert_pixel(pixel, levels[mode][0], levels[mode][1], levels[mode][2], 255);
        }
    }
}

/* The red of a custom blend, by the tables of the OpenGL ES 3.0 specification, section 4.1.7. */
static double blended_red(trf_blend blend, double source)
{
    const double destination = 100 / 255.0;
    const double factors[] = {0,   1, source, 1 - source,  0.4,
                              0.6, 1, 0,      destination, 1 - destination};
    double new_part = source * factors[blend.source];
    double old_part = destination * factors[blend.destination];
    const double results[] = {new_part + old_part, new_part - old_part, old_part - new_part,
                              fmin(source, destination), fmax(source, destination)};
    return 255 * fmin(fmax(results[blend.equation], 0), 1);
}

static void custom_blends_follow_their_factors_and_equations(void **state)
{
    canvas *sheet = *state;
    trf_node wall = add_wall_over_background(sheet);
    trf_material_desc desc = veil(0xc86432, 0.4F);
    desc.blending = TRF_BLENDING_CUSTOM;
    desc.blend_alpha = (trf_blend){TRF_BLEND_ZERO, TRF_BLEND_ONE, TRF_BLEND_ADD};
    for (int i = 0; i < 10; i++) {
        desc.blend_color = (trf_blend){(trf_blend_factor)i, (trf_blend_factor)((3 * i + 2) % 10),
                                       (trf_blend_equation)(i < 5 ? i % 3 : i % 5)};
        desc.premultiplied_alpha = i % 2;
        assert_near(wall_show(sheet, wall, desc).r,
                    blended_red(desc.blend_color, 200 / 255.0 * (i % 2 ? 0.4 : 1)), 1.25);
    }
}

static void depth_may_go_untested_or_unwritten_and_colour_unwritten(void **state)
{
    canvas *sheet = *state;
    trf_material_desc first = unlit(0xff0000);
    trf_material_desc second = unlit(0x00ff00);
    trf_node nearer = wall_add(sheet, first);
    trf_node farther = wall_add(sheet, second);
    trf_node_set_position(sheet->ctx, farther, trf_vec3_make(0, 0, -1));
    assert_pixel(wall_middle(sheet), 255, 0, 0, 255);
    first.color_write = false;
    assert_pixel(wall_show(sheet, nearer, first), 0, 0, 0, 0);
    first.color_write = true;
    first.depth_write = false;
    assert_pixel(wall_show(sheet, nearer, first), 0, 255, 0, 255);
    first.depth_write = true;
    wall_show(sheet, nearer, first);
    second.depth_test = false;
    assert_pixel(wall_show(sheet, farther, second), 0, 255, 0, 255);
    assert_ok(trf_mesh_set_render_order(sheet->ctx, farther, -0.5F));
    assert_pixel(wall_middle(sheet), 255, 0, 0, 255);
}

static void only_the_chosen_side_is_drawn(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = unlit(0xffffff);
    trf_node wall = wall_add(sheet, desc);
    for (int turned = 0; turned < 2; turned++) {
        for (int side = TRF_SIDE_FRONT; side <= TRF_SIDE_DOUBLE; side++) {
            desc.side = (trf_side)side;
            assert_int_equal(wall_show(sheet, wall, desc).a, side == !turned ? 0 : 255);
        }
        trf_node_rotate(sheet->ctx, wall, trf_vec3_make(0, 1, 0), TRF_PI);
    }
}

static void planes_clip_alone_together_and_for_a_whole_draw(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = unlit(0xffffff);
    trf_node wall = wall_add(sheet, desc);
    // The planes are the world's, so move the view off its axes: its right is the world's +Y.
    trf_node_set_position(sheet->ctx, wall, trf_vec3_make(7, 0, 0));
    trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_make(7, 0, 5));
    trf_node_rotate(sheet->ctx, sheet->camera, trf_vec3_make(0, 0, 1), TRF_PI / 2);
    const trf_plane planes[] = {{{1, 0, 0}, -7}, {{0, 1, 0}, -0.5F}};
    assert_ok(trf_material_set_clipping_planes(sheet->ctx, wall_material(sheet, wall), 2, planes));
    canvas_draw(sheet);
    assert_int_equal(count_covered(&sheet->drawn), 32 * 16);
    assert_int_equal(canvas_at(sheet, 0.75F, -0.5F).a, 255);

    desc.clip_intersection = true;
    wall_show(sheet, wall, desc);
    assert_int_equal(count_covered(&sheet->drawn), 64 * 64 - 32 * 48);

    trf_draw_desc options = trf_draw_desc_default();
    options.clipping_plane_count = 1;
    options.clipping_planes = &(trf_plane){{0, -1, 0}, 0};
    canvas_draw_with(sheet, &options);
    assert_int_equal(count_covered(&sheet->drawn), 32 * 32);
}

static void set_layers(canvas *sheet, uint32_t layers)
{
    trf_scene_desc scene = trf_scene_desc_default();
    scene.background_alpha = 1;
    scene.transparent_layers = layers;
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &scene));
}

static void of_crossing_quads_the_nearer_dominates_each_half(void **state)
{
    canvas *sheet = *state;
    set_layers(sheet, 2);
    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = shape.height = CANVAS_SIZE;
    for (int round = 0; round < 4; round++) {
        trf_node quads[2];
        for (int i = 0; i < 2; i++) {
            bool red = i == round % 2;
            quads[i] = wall_add(sheet, veil(red ? 0xff0000 : 0x0000ff, 0.5F));
            trf_node_rotate(sheet->ctx, quads[i], trf_vec3_make(0, 1, 0),
                            red ? TRF_PI / 4 : -TRF_PI / 4);
        }
        if (round == 2) {
            canvas_use_perspective(sheet, 0.001F, INFINITY);
            assert_ok(trf_render_target_set_desc(sheet->ctx, sheet->target, &shape));
        }
        canvas_draw(sheet);
        for (int step = 1; step < 16; step++) {
            assert_pixel(canvas_at(sheet, -(float)step / 32, 0), 127.5, 0, 63.75, 255);
            assert_pixel(canvas_at(sheet, (float)step / 32, 0), 63.75, 0, 127.5, 255);
        }
        trf_node_destroy(sheet->ctx, quads[0]);
        trf_node_destroy(sheet->ctx, quads[1]);
    }
}

#define SHEETS 5

/* Blends, from the back, sheets of z = slope x + offset whose reds are 50 times their numbers. */
static double red_through_sheets(const float slopes[SHEETS], const float offsets[SHEETS], double x,
                                 double *least_gap)
{
    double red = 0;
    double last = -1e9;
    for (int done = 0; done < SHEETS; done++) {
        int next = 0;
        double next_z = 1e9;
        for (int i = 0; i < SHEETS; i++) {
            double z = slopes[i] * x + offsets[i];
            next = z > last && z < next_z ? i : next;
            next_z = next == i && z > last ? z : next_z;
        }
        red = (red + 50 * next) / 2;
        *least_gap = fmin(*least_gap, next_z - last);
        last = next_z;
    }
    return red;
}

static void any_tangle_of_sheets_is_blended_in_its_true_order(void **state)
{
    canvas *sheet = *state;
    rng random = {6};
    float slopes[SHEETS];
    float offsets[SHEETS];
    set_layers(sheet, SHEETS - 1); // what is left past the last layer is one sheet
    for (uint32_t i = 0; i < SHEETS; i++) {
        slopes[i] = rng_between(&random, -1, 1);
        offsets[i] = rng_between(&random, -0.3F, 0.3F);
        trf_node mesh = canvas_add(sheet, canvas_square(sheet, 4),
                                   canvas_material(sheet, veil(50 * i << 16, 0.5F)),
                                   trf_vec3_make(0, 0, offsets[i]));
        trf_node_rotate(sheet->ctx, mesh, trf_vec3_make(0, 1, 0), -atanf(slopes[i]));
    }
    canvas_draw(sheet);
    int checked = 0;
    for (int column = 0; column < CANVAS_SIZE; column++) {
        double gap = 1;
        double red = red_through_sheets(slopes, offsets, (2 * column + 1) * HALF_PIXEL - 1, &gap);
        if (gap > 1e-3) {
            assert_near(sheet->drawn.rows[20][column].r, red, 2);
            checked++;
        }
    }
    assert_true(checked > 50);
}

static void layers_lose_nothing_and_stay_behind_what_is_opaque(void **state)
{
    canvas *sheet = *state;
    trf_geometry square = canvas_square(sheet, 2);
    for (uint32_t i = 0; i < 5; i++) {
        canvas_add(sheet, square, canvas_material(sheet, veil(0xff << 4 * i, 0.3F)),
                   trf_vec3_make(0, 0, floorf((float)i / 2)));
    }
    canvas_add(sheet, canvas_square(sheet, 1), canvas_unlit(sheet, 0x808080),
               trf_vec3_make(0.5F, 0, 1.5F));
    trf_material_desc overlay = veil(0xffff00, 0.5F);
    overlay.depth_test = false;
    trf_node last =
        canvas_add(sheet, canvas_square(sheet, 1), canvas_material(sheet, overlay), origin);
    assert_ok(trf_mesh_set_render_order(sheet->ctx, last, 1));
    trf_draw_desc part = trf_draw_desc_default();
    part.viewport = (trf_viewport){8, 4, 40, 50};
    set_layers(sheet, 0);
    canvas_draw_with(sheet, &part);
    picture sorted = sheet->drawn;

    set_layers(sheet, 1);
    canvas_draw_with(sheet, &part);

    assert_int_equal(count_covered(&sorted), 40 * 50);
    assert_int_equal(count_differences(&sorted, &sheet->drawn, 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(each_mode_blends_as_it_says),
        canvas_test(custom_blends_follow_their_factors_and_equations),
        canvas_test(depth_may_go_untested_or_unwritten_and_colour_unwritten),
        canvas_test(only_the_chosen_side_is_drawn),
        canvas_test(planes_clip_alone_together_and_for_a_whole_draw),
        canvas_test(of_crossing_quads_the_nearer_dominates_each_half),
        canvas_test(any_tangle_of_sheets_is_blended_in_its_true_order),
        canvas_test(layers_lose_nothing_and_stay_behind_what_is_opaque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
