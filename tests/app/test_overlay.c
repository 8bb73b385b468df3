/* The overlay, judged by its pictures. */
#include "render/canvas.h"

#include <trefoil/trefoil.h>

#include <stdio.h>

static const trf_color white = {1, 1, 1}, red = {1, 0, 0}, green = {0, 1, 0}, blue = {0, 0, 1};

typedef struct hud {
    canvas *sheet;
    trf_context *ctx;
    trf_overlay *overlay;
} hud;

#define hud_test(test) cmocka_unit_test_setup_teardown(test, hud_set_up, hud_tear_down)

static void begin(hud *h, float pixel_ratio)
{
    assert_ok(trf_overlay_begin(h->overlay, CANVAS_SIZE, CANVAS_SIZE, pixel_ratio));
}

static int hud_set_up(void **state)
{
    assert_ok(canvas_set_up(state));
    hud *h = test_calloc(1, sizeof *h);
    h->sheet = *state;
    h->ctx = h->sheet->ctx;
    assert_ok(trf_overlay_create(h->ctx, &h->overlay));
    begin(h, 1);
    *state = h;
    return 0;
}

static int hud_tear_down(void **state)
{
    hud *h = *state;
    trf_overlay_destroy(h->overlay);
    *state = h->sheet;
    test_free(h);
    return canvas_tear_down(state);
}

static const picture *draw(hud *h)
{
    canvas *sheet = h->sheet;
    assert_ok(trf_renderer_draw(sheet->renderer, sheet->scene, sheet->camera, sheet->target, NULL));
    assert_ok(trf_overlay_draw(h->overlay, sheet->renderer, sheet->target));
    assert_ok(trf_renderer_get_stats(sheet->renderer, &sheet->stats));
    assert_ok(trf_renderer_read_pixels(sheet->renderer, sheet->target, sizeof sheet->drawn,
                                       &sheet->drawn));
    return &sheet->drawn;
}

/* The box of the pixels that are not clear, and the sum of their alphas. */
typedef struct ink {
    int left, top, right, bottom;
    double area;
} ink;

static ink ink_of(const picture *drawn)
{
    ink found = {CANVAS_SIZE, CANVAS_SIZE, 0, 0, 0};
    for (int i = 0; i < CANVAS_SIZE * CANVAS_SIZE; i++) {
        int x = i % CANVAS_SIZE, y = i / CANVAS_SIZE;
        if (drawn->rows[y][x].a) {
            found.left = x < found.left ? x : found.left;
            found.top = y < found.top ? y : found.top;
            found.right = x >= found.right ? x + 1 : found.right;
            found.bottom = y + 1;
            found.area += drawn->rows[y][x].a / 255.0;
        }
    }
    return found;
}

#define assert_ink_box(found, ...)                                                                 \
    assert_floats_near(((const float[]){(float)(found).left, (float)(found).top,                   \
                                        (float)(found).right, (float)(found).bottom}),             \
                       ((const float[]){__VA_ARGS__}), 4, 0)

/* A font whose glyphs are an em wide. A "v" is a triangle, and any other a square of half an em. */
static trf_result lay_out_blocks(const uint32_t *characters, uint32_t count, bool kerning,
                                 trf_glyph_line *line, void *user)
{
    (void)user, (void)kerning;
    for (uint32_t i = 0; i < count; i++) {
        trf_glyph_line_add(line, characters[i], (trf_vec2){0, 0}, 1000);
    }
    return TRF_OK;
}

static trf_result draw_block(uint32_t glyph, trf_glyph_pen *pen, void *user)
{
    (void)user;
    trf_glyph_pen_move_to(pen, 0, 0);
    trf_glyph_pen_line_to(pen, glyph == 'v' ? 830 : 500, 0);
    trf_glyph_pen_line_to(pen, glyph == 'v' ? 210 : 500, 500);
    if (glyph != 'v') {
        trf_glyph_pen_line_to(pen, 0, 500);
    }
    return TRF_OK;
}

static trf_text_style plain_style(float size)
{
    trf_text_style style = trf_text_style_default();
    style.size = size;
    style.shadow_opacity = 0;
    return style;
}

/* Its lines are 24 pixels apart, with the baseline 19 down: 12, and 0.36 of an em. */
static trf_text_style block_style(trf_context *ctx)
{
    trf_font_desc desc = trf_font_desc_default();
    desc.lay_out = lay_out_blocks;
    desc.draw = draw_block;
    trf_text_style style = plain_style(20);
    assert_ok(trf_font_create(ctx, &desc, &style.font));
    return style;
}

static void fill(hud *h, trf_overlay_rect rect, trf_color color, float opacity)
{
    assert_ok(trf_overlay_add_rectangle(h->overlay, rect, 0, color, opacity));
}

static void rectangles_cover_their_pixels_and_no_others(void **state)
{
    hud *h = *state;
    rng random = {5};
    for (int round = 0; round < 20; round++) {
        int ratio = 1 + round % 2, side = CANVAS_SIZE / ratio;
        int x = (int)rng_below(&random, 30) - 10, y = (int)rng_below(&random, 30) - 10;
        int width = 11 + (int)rng_below(&random, 60), height = 11 + (int)rng_below(&random, 60);
        begin(h, (float)ratio);
        assert_near(trf_overlay_get_size(h->overlay).x, side, 0);
        fill(h, (trf_overlay_rect){(float)x, (float)y, (float)width, (float)height}, red, 1);
        ink found = ink_of(draw(h));
        assert_ink_box(found, (float)(ratio * fmax(x, 0)), (float)(ratio * fmax(y, 0)),
                       (float)(ratio * fmin(x + width, side)),
                       (float)(ratio * fmin(y + height, side)));
        assert_near(found.area, (found.right - found.left) * (found.bottom - found.top), 0);
    }
}

static void a_fully_rounded_square_is_a_disc(void **state)
{
    hud *h = *state;
    assert_ok(trf_overlay_add_rectangle(h->overlay, (trf_overlay_rect){4, 8, 40, 40}, INFINITY,
                                        white, 1));
    ink found = ink_of(draw(h));
    assert_ink_box(found, 4, 8, 44, 48);
    assert_near(found.area, TRF_PI * 20 * 20, 2);
}

static void items_blend_in_order_over_the_nearest_of_the_scene(void **state)
{
    hud *h = *state;
    canvas *sheet = h->sheet;
    canvas_add(sheet, canvas_square(sheet, 2), canvas_unlit(sheet, 0x0000ff),
               (trf_vec3){0, 0, 4.89F});
    trf_texture texture = canvas_texture(sheet, 1, 1, &(rgba){255, 255, 255, 255}, NULL);
    fill(h, (trf_overlay_rect){0, 0, 40, 8}, red, 0.5F);
    assert_ok(
        trf_overlay_add_image(h->overlay, (trf_overlay_rect){0, 0, 30, 8}, texture, green, 1));
    assert_ok(
        trf_overlay_add_image(h->overlay, (trf_overlay_rect){0, 0, 20, 8}, texture, white, 1));
    fill(h, (trf_overlay_rect){0, 0, 10, 8}, (trf_color){0.5F, 0.5F, 0.5F}, 1);
    const picture *drawn = draw(h);
    assert_grey(drawn->rows[4][5], 0.5);
    assert_grey(drawn->rows[4][15], 1);
    assert_pixel(drawn->rows[4][25], 0, 255, 0, 255);
    assert_pixel(drawn->rows[4][35], 128, 0, 128, 255);
    assert_pixel(drawn->rows[4][45], 0, 0, 255, 255);
    assert_int_equal(sheet->stats.draw_calls, 3);
}

static void an_image_is_upright_and_lives_until_the_next_frame(void **state)
{
    hud *h = *state;
    const rgba texels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {9, 99, 199, 255}};
    trf_texture texture = canvas_texture(h->sheet, 2, 2, texels, NULL);
    // Half of it is off the left edge, so its columns meet there.
    assert_ok(
        trf_overlay_add_image(h->overlay, (trf_overlay_rect){-8, 0, 16, 16}, texture, white, 1));
    assert_ok(
        trf_overlay_add_image(h->overlay, (trf_overlay_rect){32, 0, 16, 16}, texture, white, 1));
    trf_texture_release(h->ctx, texture);
    const picture *drawn = draw(h);
    assert_pixel(drawn->rows[1][33], 255, 0, 0, 255);
    assert_pixel(drawn->rows[1][46], 0, 255, 0, 255);
    assert_pixel(drawn->rows[14][33], 0, 0, 255, 255);
    assert_pixel(drawn->rows[14][46], 9, 99, 199, 255);
    assert_pixel(drawn->rows[1][4], 0, 255, 0, 255);
    begin(h, 1);
    assert_false(trf_texture_is_valid(h->ctx, texture));
    assert_int_equal(count_covered(draw(h)), 0);
}

static void a_users_glyph_covers_its_exact_area_at_any_size(void **state)
{
    hud *h = *state;
    trf_text_style style = block_style(h->ctx);
    for (int quarters = 25; quarters < 200; quarters += 13) {
        style.size = (float)quarters / 4;
        begin(h, 1);
        assert_ok(trf_overlay_add_text(h->overlay, "v", (trf_vec2){3, 2}, &style));
        assert_near(ink_of(draw(h)).area, 0.83 * 0.5 / 2 * style.size * style.size, 0.1);
    }
}

static void the_anchor_places_the_box_and_aligns_the_lines(void **state)
{
    hud *h = *state;
    trf_text_style style = block_style(h->ctx);
    style.anchor = (trf_vec2){1, 1};
    style.color = red;
    trf_vec2 size;
    assert_ok(trf_overlay_measure_text(h->overlay, "ab\r\nc", &style, &size));
    assert_floats_near(&size.x, ((const float[]){40, 48}), 2, 0);
    assert_ok(trf_overlay_add_text(h->overlay, "ab\r\nc", (trf_vec2){60, 60}, &style));
    const picture *drawn = draw(h);
    ink found = ink_of(drawn);
    assert_ink_box(found, 20, 21, 50, 55);
    assert_near(found.area, 300, 0);
    assert_pixel(drawn->rows[50][45], 255, 0, 0, 255);
    assert_int_equal(drawn->rows[50][25].a, 0);
}

static void a_backing_fills_the_measured_box(void **state)
{
    hud *h = *state;
    trf_text_style style = plain_style(8);
    style.backing_color = blue;
    style.backing_opacity = 1;
    begin(h, 2);
    trf_vec2 size;
    assert_ok(trf_overlay_measure_text(h->overlay, "Hi", &style, &size));
    assert_ok(trf_overlay_add_text(h->overlay, "Hi", (trf_vec2){2, 3}, &style));
    const picture *drawn = draw(h);
    ink found = ink_of(drawn);
    assert_ink_box(found, 4, 6, 4 + 2 * size.x, 6 + 2 * size.y);
    assert_pixel(drawn->rows[16][5], 0, 0, 255, 255);
}

static void white_text_shows_on_white_by_its_shadow(void **state)
{
    hud *h = *state;
    fill(h, (trf_overlay_rect){0, 0, 64, 64}, white, 1);
    picture blank = *draw(h);
    trf_text_style style = plain_style(16);
    assert_ok(trf_overlay_add_text(h->overlay, "Snow", (trf_vec2){4, 4}, &style));
    assert_int_equal(count_differences(draw(h), &blank, 0), 0);
    assert_ok(trf_overlay_add_text(h->overlay, "Snow", (trf_vec2){4, 4}, NULL));
    assert_true(count_differences(draw(h), &blank, 64) > 100);
}

static const picture *draw_character(hud *h, uint32_t character)
{
    char text[3] = {(char)character, 0, 0};
    if (character >= 0x80) {
        text[0] = (char)(0xc0 | character >> 6);
        text[1] = (char)(0x80 | (character & 0x3f));
    }
    trf_text_style style = plain_style(16);
    begin(h, 1);
    assert_ok(trf_overlay_add_text(h->overlay, text, (trf_vec2){8, 8}, &style));
    return draw(h);
}

static void every_letter_of_latin_1_has_a_picture_of_its_own(void **state)
{
    hud *h = *state;
    picture *seen = test_calloc(256, sizeof *seen);
    for (uint32_t character = '!'; character < 256; character++) {
        if ((character > '~' && character <= 0xa0) || character == 0xad) {
            continue;
        }
        seen[character] = *draw_character(h, character);
        for (uint32_t other = ' '; other < character; other++) {
            if (count_differences(&seen[character], &seen[other], 32) == 0) {
                fail_msg("U+%04X looks like U+%04X", character, other);
            }
        }
    }
    test_free(seen);
    assert_int_equal(h->sheet->fix->warning_count, 0);
}

static void small_stems_are_one_pixel_and_solid(void **state)
{
    hud *h = *state;
    trf_text_style style = plain_style(12);
    assert_ok(trf_overlay_add_text(h->overlay, "I", (trf_vec2){10.3F, 7.6F}, &style));
    const picture *drawn = draw(h);
    ink found = ink_of(drawn);
    const rgba *stem = &drawn->rows[(found.top + found.bottom) / 2][(found.left + found.right) / 2];
    assert_grey(stem[0], 1);
    assert_true(stem[-1].a < 4 && stem[1].a < 4);
}

static void a_missing_character_has_a_stand_in_and_one_warning(void **state)
{
    hud *h = *state;
    for (int frame = 0; frame < 3; frame++) {
        begin(h, 1);
        assert_ok(trf_overlay_add_text(h->overlay, "中", (trf_vec2){8, 8}, NULL));
    }
    assert_true(count_covered(draw(h)) > 20);
    assert_int_equal(h->sheet->fix->warning_count, 1);
    assert_contains(h->sheet->fix->warnings, "4E2D");
}

static ink draw_label(hud *h, trf_node node, const trf_text_style *style)
{
    begin(h, 1);
    assert_ok(trf_overlay_add_label(h->overlay, "a", node, (trf_vec3){0, 0.5F, 0}, h->sheet->camera,
                                    style));
    return ink_of(draw(h));
}

static void a_label_follows_its_node_at_one_size(void **state)
{
    hud *h = *state;
    canvas_use_perspective(h->sheet, 0.1F, 100); // it sees 1 to each side at a depth of 5
    trf_text_style style = block_style(h->ctx);
    trf_node parent, node;
    assert_ok(trf_node_create(h->ctx, h->sheet->scene, &parent));
    assert_ok(trf_node_create(h->ctx, parent, &node));
    assert_ok(trf_node_set_position(h->ctx, node, (trf_vec3){-0.5F, 0, 0}));
    ink found = draw_label(h, node, &style);
    assert_ink_box(found, 16, 25, 26, 35);
    assert_ok(trf_node_set_position(h->ctx, parent, (trf_vec3){0, 0, -15}));
    found = draw_label(h, node, &style);
    assert_ink_box(found, 28, 37, 38, 47);

    assert_ok(trf_node_set_visible(h->ctx, parent, false));
    assert_near(draw_label(h, node, &style).area, 0, 0);
    assert_ok(trf_node_set_visible(h->ctx, parent, true));
    assert_ok(trf_node_set_position(h->ctx, parent, (trf_vec3){0, 0, 25}));
    assert_near(draw_label(h, node, &style).area, 0, 0);
}

static void add_everything(hud *h, trf_texture texture, int frame)
{
    char text[32];
    snprintf(text, sizeof text, "%d fps", 10 + frame % 90);
    begin(h, 1);
    assert_ok(trf_overlay_add_text(h->overlay, text, (trf_vec2){0, 0}, NULL));
    assert_ok(trf_overlay_add_image(h->overlay, (trf_overlay_rect){0, 0, 9, 9}, texture, white, 1));
    assert_ok(trf_overlay_add_rectangle(h->overlay, (trf_overlay_rect){0, 30, (float)frame + 9, 9},
                                        3, red, 1));
    draw(h);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    hud *h = *state;
    trf_texture texture = canvas_texture(h->sheet, 1, 1, &(rgba){1, 2, 3, 255}, NULL);
    for (int frame = 0; frame < 12; frame++) {
        add_everything(h, texture, frame);
    }
    size_t allocations = h->sheet->fix->allocations;
    for (int frame = 12; frame < 40; frame++) {
        add_everything(h, texture, frame);
    }
    assert_int_equal(h->sheet->fix->allocations, allocations);
}

static void text_that_keeps_changing_size_keeps_its_look_and_bounded_memory(void **state)
{
    hud *h = *state;
    picture first = *draw_character(h, 'g');
    for (int size = 17; size < 200; size++) {
        trf_text_style small = plain_style(16), large = plain_style((float)size);
        begin(h, 1);
        assert_ok(trf_overlay_add_text(h->overlay, "g", (trf_vec2){8, 8}, &small));
        assert_ok(trf_overlay_add_text(h->overlay, "WM@", (trf_vec2){0, 64}, &large));
        if (size % 8 == 0) {
            assert_int_equal(count_differences(draw(h), &first, 0), 0);
        }
    }
    assert_true(h->sheet->fix->peak_bytes < 12U << 20);
}

static void a_refused_item_adds_nothing_and_names_the_cause(void **state)
{
    hud *h = *state;
    trf_overlay *overlay = h->overlay;
    const trf_error *error = trf_context_get_error(h->ctx);
    trf_vec2 at = {4, 4};
    trf_overlay_rect rect = {0, 0, 9, 9};
    trf_text_style huge = plain_style(TRF_MAX_OVERLAY_TEXT_SIZE + 1), dead = block_style(h->ctx);
    trf_font_release(h->ctx, dead.font);

    assert_int_not_equal(trf_overlay_add_text(overlay, "caf\xe9", at, NULL), TRF_OK);
    assert_contains(error->message, "UTF-8");
    assert_int_equal(trf_overlay_add_text(overlay, "a", at, &huge), TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(error->message, "512");
    assert_int_equal(trf_overlay_add_text(overlay, "a", at, &dead), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_overlay_add_text(overlay, NULL, at, NULL), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_overlay_add_text(overlay, "a", (trf_vec2){NAN, 0}, NULL),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_overlay_add_rectangle(overlay, rect, -1, red, 1),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_overlay_add_rectangle(overlay, rect, 0, red, NAN),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_overlay_add_image(overlay, rect, (trf_texture){0}, red, 1),
                     TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(
        trf_overlay_add_label(overlay, "a", h->sheet->scene, (trf_vec3){0}, h->sheet->scene, NULL),
        TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_overlay_begin(overlay, 64, 0, 1), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(count_covered(draw(h)), 0);
}

static void make_font(fixture *fix, void *style)
{
    *(trf_text_style *)style = block_style(fix->ctx);
}

static trf_result fill_an_overlay(fixture *fix, void *style)
{
    trf_overlay *overlay;
    trf_result result = trf_overlay_create(fix->ctx, &overlay);
    result = result ? result : trf_overlay_begin(overlay, 64, 64, 1);
    result = result ? result : trf_overlay_add_text(overlay, "é中", (trf_vec2){0, 0}, NULL);
    result = result ? result : trf_overlay_add_text(overlay, "v", (trf_vec2){0, 0}, style);
    trf_overlay_rect rect = {0, 0, 600, 600};
    result = result ? result : trf_overlay_add_rectangle(overlay, rect, 280, red, 1);
    trf_overlay_destroy(overlay);
    return result;
}

static void running_out_of_memory_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    trf_text_style style;
    fail_each_allocation(make_font, fill_an_overlay, &style);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        hud_test(rectangles_cover_their_pixels_and_no_others),
        hud_test(a_fully_rounded_square_is_a_disc),
        hud_test(items_blend_in_order_over_the_nearest_of_the_scene),
        hud_test(an_image_is_upright_and_lives_until_the_next_frame),
        hud_test(a_users_glyph_covers_its_exact_area_at_any_size),
        hud_test(the_anchor_places_the_box_and_aligns_the_lines),
        hud_test(a_backing_fills_the_measured_box),
        hud_test(white_text_shows_on_white_by_its_shadow),
        hud_test(every_letter_of_latin_1_has_a_picture_of_its_own),
        hud_test(small_stems_are_one_pixel_and_solid),
        hud_test(a_missing_character_has_a_stand_in_and_one_warning),
        hud_test(a_label_follows_its_node_at_one_size),
        hud_test(a_steady_frame_allocates_nothing),
        hud_test(text_that_keeps_changing_size_keeps_its_look_and_bounded_memory),
        hud_test(a_refused_item_adds_nothing_and_names_the_cause),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
