#include "geometry/mesh_checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A font of 10 units to the em. Each glyph advances by 10, but by 8 before a V. */
typedef struct block_font {
    uint32_t draws, destroyed;
    uint32_t last_line[16];
} block_font;

static trf_result lay_out(const uint32_t *characters, uint32_t count, bool kerning,
                          trf_glyph_line *line, void *user)
{
    block_font *font = user;
    for (uint32_t i = 0; i < count; i++) {
        font->last_line[i % 16] = characters[i];
        if (characters[i] == '!') {
            return TRF_ERROR_CANCELLED;
        }
        if (characters[i] >= 'a' && characters[i] <= 'z') {
            trf_glyph_line_note_missing(line, characters[i]);
        }
        float advance = kerning && i + 1 < count && characters[i + 1] == 'V' ? 8 : 10;
        trf_glyph_line_add(line, characters[i], (trf_vec2){0, characters[i] == '^' ? 20 : 0},
                           characters[i] == '>' ? INFINITY : advance);
    }
    return TRF_OK;
}

static void draw_box(trf_glyph_pen *pen, float left, float bottom, float right, float top)
{
    trf_glyph_pen_move_to(pen, left, bottom);
    trf_glyph_pen_line_to(pen, right, bottom);
    trf_glyph_pen_line_to(pen, right, top);
    trf_glyph_pen_line_to(pen, left, top);
}

static trf_result draw(uint32_t glyph, trf_glyph_pen *pen, void *user)
{
    ((block_font *)user)->draws++;
    if (glyph == '+') { // strokes that overlap, of area 32 - 4
        draw_box(pen, 0, 3, 8, 5);
        draw_box(pen, 3, 0, 5, 8);
    } else if (glyph == 'D') { // a parabola's segment of area 24, and a cubic's of area 21.6
        trf_glyph_pen_quadratic_curve_to(pen, 3, 12, 6, 0);
        trf_glyph_pen_bezier_curve_to(pen, 6, -6, 0, -6, 0, 0);
    } else if (glyph != ' ') {
        draw_box(pen, 0, 0, glyph == '<' ? NAN : 6, 7);
    }
    return glyph == '#' ? TRF_ERROR_FORMAT : TRF_OK;
}

static void destroy(void *user)
{
    ((block_font *)user)->destroyed++;
}

static trf_result create_font(trf_context *ctx, block_font *blocks, trf_font *font)
{
    trf_font_desc desc = trf_font_desc_default();
    desc.units_per_em = 10;
    desc.line_height = 15;
    desc.lay_out = lay_out;
    desc.draw = draw;
    desc.destroy = destroy;
    desc.user = blocks;
    return trf_font_create(ctx, &desc, font);
}

/* It outlives each test's context. */
static block_font blocks;

static trf_text_desc block_text(void **state, const char *text)
{
    blocks = (block_font){0};
    trf_text_desc desc = trf_text_desc_default();
    assert_ok(create_font(context_of(state), &blocks, &desc.font));
    desc.size = 10;
    desc.depth = 2;
    desc.text = text;
    return desc;
}

static trf_geometry make(void **state, const trf_text_desc *desc)
{
    trf_geometry geometry;
    assert_ok(trf_geometry_create_text(context_of(state), desc, &geometry));
    return geometry;
}

static trf_box3 box_of(void **state, const trf_text_desc *desc)
{
    return trf_geometry_get_bounding_box(context_of(state), make(state, desc));
}

static mesh_view mesh_of(void **state, const trf_text_desc *desc)
{
    return mesh_view_of(context_of(state), make(state, desc));
}

static void glyphs_follow_their_advances_offsets_and_kerning(void **state)
{
    trf_text_desc desc = block_text(state, " AV^");
    desc.size = 1;
    assert_xyz_near(box_of(state, &desc).min, 1, 0, 0, 1e-6);
    assert_xyz_near(box_of(state, &desc).max, 3.4, 2.7, 2, 1e-6);
    desc.kerning = false;
    assert_near(box_of(state, &desc).max.x, 3.6, 1e-6);
    assert_near(trf_font_get_line_height(context_of(state), desc.font), 1.5, 0);
}

static void each_line_is_aligned_by_its_own_width(void **state)
{
    trf_text_desc desc = block_text(state, "AAA\n\nA");
    desc.flat = true;
    desc.line_spacing = 2;
    for (desc.align = TRF_TEXT_ALIGN_LEFT; desc.align <= TRF_TEXT_ALIGN_RIGHT; desc.align++) {
        mesh_view mesh = mesh_of(state, &desc);
        trf_box3 first = trf_box3_from_points(12, mesh.positions);
        trf_box3 last = trf_box3_from_points(4, mesh.positions + 12);
        assert_xyz_near(first.min, -15.0 * desc.align, 0, 0, 0);
        assert_xyz_near(last.min, -5.0 * desc.align, -60, 0, 0);
    }
}

static void untidy_text_gives_the_same_mesh(void **state)
{
    trf_text_desc desc = block_text(state, "A\n\n    B\nA");
    mesh_view clean = mesh_of(state, &desc);
    desc.text = "\xef\xbb\xbf"
                "A\r\n\r\n\tB\rA\r\n";
    mesh_view untidy = mesh_of(state, &desc);
    assert_int_equal(untidy.vertex_count, clean.vertex_count);
    assert_memory_equal(untidy.positions, clean.positions, clean.vertex_count * sizeof(trf_vec3));
}

static void the_font_is_given_code_points(void **state)
{
    trf_text_desc desc = block_text(state, "\x7f\xc2\x80é中\xef\xbf\xbd𝔸\xf4\x8f\xbf\xbf");
    make(state, &desc);
    const uint32_t expected[] = {0x7f, 0x80, 0xe9, 0x4e2d, 0xfffd, 0x1d538, 0x10ffff};
    assert_memory_equal(blocks.last_line, expected, sizeof expected);
}

static void text_that_is_not_utf8_is_refused_with_its_place(void **state)
{
    const char *const faults[] = {"\x80",
                                  "\xe9.",
                                  "\xc0\xaf",
                                  "\xe4\xb8",
                                  "\xe0\x9f\xbf",
                                  "\xf0\x8f\xbf\xbf",
                                  "\xed\xa0\x80",
                                  "\xff\x80\x80\x80",
                                  "\xf8\x90\x80\x80",
                                  "\xf4\x90\x80\x80"};
    char text[32] = "A\r\n中é";
    size_t length = strlen(text);
    trf_text_desc desc = block_text(state, text);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        memcpy(text + length, faults[i], strlen(faults[i]) + 1);
        trf_geometry geometry;
        assert_int_equal(trf_geometry_create_text(context_of(state), &desc, &geometry),
                         TRF_ERROR_INVALID_ARGUMENT);
        const trf_error *error = trf_context_get_error(context_of(state));
        assert_string_equal(error->place, "line 2, column 3");
        assert_contains(error->message, "text: line 2, column 3: byte 0x");
    }
}

static void missing_characters_give_one_warning(void **state)
{
    fixture *fix = *state;
    trf_text_desc desc = block_text(state, "AxA\nxy");
    make(state, &desc);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "no glyph for U+0078, U+0079\n");
    desc.text = "abcdefghijkl";
    make(state, &desc);
    assert_contains(fix->warnings, "U+0067, U+0068 and others\n");
}

static void strokes_that_overlap_make_one_solid(void **state)
{
    trf_text_desc desc = block_text(state, "+");
    mesh_view mesh = mesh_of(state, &desc);
    assert_solid(mesh);
    assert_near(mesh_volume(mesh), 28 * 2, 1e-5);
    assert_near(mesh_area(mesh), 2 * 28 + 32 * 2, 1e-5);
}

static void curves_approach_their_area(void **state)
{
    trf_text_desc desc = block_text(state, "D");
    desc.flat = true;
    desc.curve_segments = 300;
    mesh_view mesh = mesh_of(state, &desc);
    assert_int_equal(mesh.vertex_count, 600);
    assert_near(mesh_area(mesh), 24 + 21.6, 1e-3);
    assert_true(mesh_normals_match_winding(mesh));
}

static void long_text_draws_each_glyph_once_and_is_solid(void **state)
{
    char text[301] = "";
    for (int i = 0; i < 300; i++) {
        text[i] = "A+D \n"[i % 5];
    }
    trf_text_desc desc = block_text(state, text);
    desc.curve_segments = 3;
    desc.bevel_enabled = true;
    desc.bevel_size = desc.bevel_thickness = 0.3f;
    mesh_view mesh = mesh_of(state, &desc);
    assert_int_equal(blocks.draws, 4);
    assert_solid(mesh);
    desc.text = "A+D";
    assert_near(mesh_volume(mesh) / mesh_volume(mesh_of(state, &desc)), 60, 1e-3);
}

static void a_scheduler_changes_nothing(void **state)
{
    trf_text_desc desc = block_text(state, "A+D +DA DA+\nA+D +DA DA+ ");
    mesh_view serial = mesh_of(state, &desc);

    uint32_t task_count = 0;
    trf_context_desc options = trf_context_desc_default();
    options.scheduler = &(trf_scheduler){schedule_backward, &task_count};
    trf_context *ctx;
    trf_geometry geometry;
    assert_ok(trf_context_create(&options, &ctx));
    assert_ok(create_font(ctx, &blocks, &desc.font));
    assert_ok(trf_geometry_create_text(ctx, &desc, &geometry));
    mesh_view mesh = mesh_view_of(ctx, geometry);
    assert_true(task_count > 1);
    assert_memory_equal(mesh.positions, serial.positions, serial.vertex_count * sizeof(trf_vec3));
    assert_memory_equal(mesh.uvs, serial.uvs, serial.vertex_count * sizeof(trf_vec2));
    trf_context_destroy(ctx);
}

static void blank_text_is_an_empty_geometry(void **state)
{
    trf_text_desc desc = block_text(state, "");
    assert_int_equal(mesh_of(state, &desc).vertex_count, 0);
    desc.text = " \n ";
    assert_int_equal(mesh_of(state, &desc).vertex_count, 0);
    desc.flat = true;
    assert_int_equal(mesh_of(state, &desc).vertex_count, 0);
}

static void parameters_come_back_and_keep_the_font_alive(void **state)
{
    trf_context *ctx = context_of(state);
    char text[] = "AB";
    trf_text_desc desc = block_text(state, text), back = trf_text_desc_default();
    trf_geometry geometry = make(state, &desc);
    text[0] = 'X';
    assert_ok(trf_font_retain(ctx, desc.font));
    trf_font_release(ctx, desc.font);
    trf_font_release(ctx, desc.font);
    assert_ok(trf_geometry_get_parameters(ctx, geometry, TRF_GEOMETRY_TEXT, &back));
    assert_string_equal(back.text, "AB");
    assert_true(trf_font_is_valid(ctx, back.font));
    assert_int_equal(blocks.destroyed, 0);
    trf_geometry_release(ctx, geometry);
    assert_int_equal(blocks.destroyed, 1);
}

static void assert_refused(void **state, trf_text_desc desc, const char *text, trf_result code,
                           const char *cause)
{
    trf_geometry geometry = {1};
    desc.text = text;
    assert_int_equal(trf_geometry_create_text(context_of(state), &desc, &geometry), code);
    assert_int_equal(geometry.id, 0);
    assert_contains(trf_context_get_error(context_of(state))->message, cause);
}

static void faults_of_the_font_fail_the_text(void **state)
{
    trf_text_desc desc = block_text(state, "");
    assert_refused(state, desc, "A\n!", TRF_ERROR_CANCELLED, "line 2");
    assert_refused(state, desc, "A#", TRF_ERROR_FORMAT, "glyph 35");
    assert_refused(state, desc, "A<", TRF_ERROR_INVALID_ARGUMENT, "not finite");
    assert_refused(state, desc, "A>", TRF_ERROR_INVALID_ARGUMENT, "not finite");
    trf_font font;
    assert_int_equal(trf_font_create(context_of(state), NULL, &font), TRF_ERROR_INVALID_ARGUMENT);
}

static void bad_parameters_are_refused(void **state)
{
    const trf_text_desc good = block_text(state, "");
    trf_text_desc desc = good;
    assert_refused(state, trf_text_desc_default(), "A", TRF_ERROR_INVALID_HANDLE, "font");
    assert_refused(state, desc, NULL, TRF_ERROR_INVALID_ARGUMENT, "text is NULL");
    desc.size = NAN;
    assert_refused(state, desc, "A", TRF_ERROR_INVALID_ARGUMENT, "size");
    desc = good;
    desc.line_spacing = 3e38f;
    assert_refused(state, desc, "A\nA", TRF_ERROR_INVALID_ARGUMENT, "too large");
    desc = good;
    desc.align = (trf_text_align)3;
    assert_refused(state, desc, "A", TRF_ERROR_INVALID_ARGUMENT, "align");
    desc = good;
    desc.steps = 400000;
    assert_refused(state, desc, "AAA", TRF_ERROR_LIMIT, "glyph 2 of 3");

    char *long_text = calloc(TRF_MAX_TEXT_BYTES + 2, 1);
    assert_non_null(long_text);
    assert_refused(state, good, memset(long_text, ' ', TRF_MAX_TEXT_BYTES + 1), TRF_ERROR_LIMIT,
                   "bytes");
    free(long_text);
}

static trf_result make_text(fixture *fix, void *user)
{
    trf_text_desc desc = trf_text_desc_default();
    desc.text = "A+\nDA";
    desc.bevel_enabled = true;
    desc.flat = user != NULL;
    trf_geometry geometry;
    trf_result result = create_font(fix->ctx, &blocks, &desc.font);
    return result ? result : trf_geometry_create_text(fix->ctx, &desc, &geometry);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(NULL, make_text, NULL);
    fail_each_allocation(NULL, make_text, "flat");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(glyphs_follow_their_advances_offsets_and_kerning),
        fixture_test(each_line_is_aligned_by_its_own_width),
        fixture_test(untidy_text_gives_the_same_mesh),
        fixture_test(the_font_is_given_code_points),
        fixture_test(text_that_is_not_utf8_is_refused_with_its_place),
        fixture_test(missing_characters_give_one_warning),
        fixture_test(strokes_that_overlap_make_one_solid),
        fixture_test(curves_approach_their_area),
        fixture_test(long_text_draws_each_glyph_once_and_is_solid),
        fixture_test(a_scheduler_changes_nothing),
        fixture_test(blank_text_is_an_empty_geometry),
        fixture_test(parameters_come_back_and_keep_the_font_alive),
        fixture_test(faults_of_the_font_fail_the_text),
        fixture_test(bad_parameters_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
