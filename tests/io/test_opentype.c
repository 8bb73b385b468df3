/*
 * The fonts are Debian's fonts-dejavu-core, fonts-cantarell and fonts-wqy-microhei. The expected
 * advances, kerning, bounds and areas, in font units, were read from them with fontTools 4.38.
 */
#include "support/fixture.h"
#include "support/moments.h"

#include <trefoil/geometry/text.h>
#include <trefoil/io/font_file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEJAVU    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define CANTARELL "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"
#define MICRO_HEI "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"

typedef struct file {
    unsigned char *bytes;
    size_t size;
} file;

static file read_file(const char *path)
{
    enum {
        ROOM = 8 << 20
    };
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    file whole = {malloc(ROOM), 0};
    whole.size = fread(whole.bytes, 1, ROOM, stream);
    assert_ok(fclose(stream));
    return whole;
}

/* Flat text at the size of the font's own units. */
static trf_text_desc text_in(trf_context *ctx, const char *path, uint32_t face, float units_per_em)
{
    trf_text_desc desc = trf_text_desc_default();
    assert_ok(trf_font_load(ctx, path, face, &desc.font));
    desc.size = units_per_em;
    desc.curve_segments = 64;
    desc.flat = true;
    return desc;
}

static moments measure(trf_context *ctx, trf_text_desc desc, const char *text)
{
    desc.text = text;
    trf_geometry geometry;
    assert_ok(trf_geometry_create_text(ctx, &desc, &geometry));
    return moments_of(ctx, geometry);
}

static double right_of(trf_context *ctx, trf_text_desc desc, const char *text)
{
    return measure(ctx, desc, text).box[3];
}

static void assert_glyph(moments glyph, double area, const double box[4])
{
    assert_near(glyph.areas[0] / area, 1, 1e-4);
    assert_near(glyph.box[0], box[0], 0.1);
    assert_near(glyph.box[1], box[1], 0.1);
    assert_near(glyph.box[3], box[2], 0.1);
    assert_near(glyph.box[4], box[3], 0.1);
}

static void truetype_glyphs_have_their_outlines(void **state)
{
    trf_context *ctx = context_of(state);
    trf_text_desc desc = text_in(ctx, DEJAVU, 0, 2048);
    assert_glyph(measure(ctx, desc, "B"), 853955.6, (double[]){201, 0, 1260, 1493});
    assert_glyph(measure(ctx, desc, "é"), 635586.8, (double[]){113, -29, 1151, 1638});
    assert_glyph(measure(ctx, desc, "e\xcc\x81"), 635586.8, (double[]){113, -29, 1151, 1638});
    assert_near(measure(ctx, desc, "\nB").box[1], -(1901 + 483), 0);
}

static void cff_glyphs_have_their_outlines(void **state)
{
    trf_context *ctx = context_of(state);
    trf_text_desc desc = text_in(ctx, CANTARELL, 0, 1000);
    assert_glyph(measure(ctx, desc, "O"), 153607.3, (double[]){54, -7, 706, 703});
    assert_glyph(measure(ctx, desc, "8"), 152941.9, (double[]){50, -10, 533, 704});
}

static void chinese_comes_from_a_collection_at_the_cost_of_its_glyphs(void **state)
{
    fixture *fix = *state;
    trf_text_desc desc = text_in(fix->ctx, MICRO_HEI, 0, 2048);
    assert_glyph(measure(fix->ctx, desc, "回中"), 1326720 + 958592,
                 (double[]){224, -200, 2048 + 1832, 1664});
    assert_int_equal(fix->warning_count, 0);
    assert_true(fix->peak_bytes < 100000);
    assert_near(right_of(fix->ctx, desc, "ii"), 530 + 373, 0.1);
    assert_near(right_of(fix->ctx, text_in(fix->ctx, MICRO_HEI, 1, 2048), "ii"), 1229 + 1075, 0.1);
}

static void gpos_kerning_applies_also_amid_another_script(void **state)
{
    trf_context *ctx = context_of(state);
    trf_text_desc desc = text_in(ctx, MICRO_HEI, 0, 2048);
    assert_near(right_of(ctx, desc, "AV"), 1245 - 123 + 1163, 0);
    assert_near(right_of(ctx, desc, "中AV"), 2048 + 1245 - 123 + 1163, 0);
    desc.kerning = false;
    assert_near(right_of(ctx, desc, "AV"), 1245 + 1163, 0);
}

static void a_space_stays_between_a_right_to_left_word_and_the_next(void **state)
{
    trf_context *ctx = context_of(state);
    trf_text_desc desc = text_in(ctx, DEJAVU, 0, 2048);
    assert_near(measure(ctx, desc, "אב B").box[0], measure(ctx, desc, "ב").box[0], 0);
}

/* Changes the last letter of a table's name, so that it is not found. */
static void hide_table(file font, const char *tag)
{
    unsigned char *record = font.bytes + 12;
    while (memcmp(record, tag, 4) != 0) {
        record += 16;
    }
    record[3]++;
}

static void the_kern_table_applies_where_there_is_no_gpos(void **state)
{
    trf_context *ctx = context_of(state);
    file font = read_file(DEJAVU);
    hide_table(font, "GPOS");
    trf_text_desc desc = text_in(ctx, DEJAVU, 0, 2048);
    assert_ok(trf_font_decode(ctx, font.bytes, font.size, 0, &desc.font));
    free(font.bytes);
    assert_near(right_of(ctx, desc, "AV"), 1401 - 131 + 1384, 0);
    desc.kerning = false;
    assert_near(right_of(ctx, desc, "AV"), 1401 + 1384, 0);
}

static void a_missing_character_warns_and_shows_a_sign(void **state)
{
    fixture *fix = *state;
    trf_text_desc desc = text_in(fix->ctx, DEJAVU, 0, 2048);
    assert_true(measure(fix->ctx, desc, " 中").areas[0] > 0);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "no glyph for U+4E2D\n");
}

static void assert_failure(trf_context *ctx, trf_result result, trf_result code, const char *cause)
{
    assert_int_equal(result, code);
    assert_contains(trf_context_get_error(ctx)->message, cause);
}

static void bad_files_are_refused_with_the_cause(void **state)
{
    trf_context *ctx = context_of(state);
    trf_font font;
    assert_failure(ctx, trf_font_load(ctx, "no-such.ttf", 0, &font), TRF_ERROR_NOT_FOUND,
                   "no-such.ttf");
    assert_failure(ctx, trf_font_load(ctx, TEST_ORACLE_DIR, 0, &font), TRF_ERROR_IO, "regular");
    assert_failure(ctx, trf_font_load(ctx, MICRO_HEI, 2, &font), TRF_ERROR_NOT_FOUND, "has 2");
    assert_failure(ctx, trf_font_load(ctx, DEJAVU, 0x10000, &font), TRF_ERROR_NOT_FOUND, "has 1");
    assert_failure(ctx, trf_font_load(ctx, NULL, 0, &font), TRF_ERROR_INVALID_ARGUMENT, "path");

    const char *const paths[] = {CANTARELL, MICRO_HEI};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        file whole = read_file(paths[i]);
        for (size_t size = 4; size < whole.size / 2; size *= 3) {
            assert_failure(ctx, trf_font_decode(ctx, whole.bytes, size, 0, &font), TRF_ERROR_FORMAT,
                           "cut off");
        }
        free(whole.bytes);
    }
    file damaged = read_file(DEJAVU);
    hide_table(damaged, "loca");
    assert_failure(ctx, trf_font_decode(ctx, damaged.bytes, damaged.size, 0, &font),
                   TRF_ERROR_UNSUPPORTED, "no outlines");
    hide_table(damaged, "cmap");
    assert_failure(ctx, trf_font_decode(ctx, damaged.bytes, damaged.size, 0, &font),
                   TRF_ERROR_FORMAT, "damaged");
    free(damaged.bytes);
    assert_int_equal(font.id, 0);
}

static trf_result open_both_ways(fixture *fix, void *user)
{
    const file *whole = user;
    trf_font font;
    trf_result result = trf_font_decode(fix->ctx, whole->bytes, whole->size, 0, &font);
    return result ? result : trf_font_load(fix->ctx, DEJAVU, 0, &font);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    file whole = read_file(CANTARELL);
    fail_each_allocation(NULL, open_both_ways, &whole);
    free(whole.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(truetype_glyphs_have_their_outlines),
        fixture_test(cff_glyphs_have_their_outlines),
        fixture_test(chinese_comes_from_a_collection_at_the_cost_of_its_glyphs),
        fixture_test(gpos_kerning_applies_also_amid_another_script),
        fixture_test(a_space_stays_between_a_right_to_left_word_and_the_next),
        fixture_test(the_kern_table_applies_where_there_is_no_gpos),
        fixture_test(a_missing_character_warns_and_shows_a_sign),
        fixture_test(bad_files_are_refused_with_the_cause),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
