#include "io/seeds.h"
#include "support/fixture.h"
#include "support/moments.h"

#include <trefoil/geometry/text.h>
#include <trefoil/io/font_file.h>

#include <string.h>

#define TYPEFACE TEST_ORACLE_DIR "/../typeface.json"
#define METRICS  "\"resolution\": 10, \"boundingBox\": {\"yMin\": 0, \"yMax\": 10}"

static void expect_text(trf_context *ctx, const trf_text_desc *desc, const char *record,
                        double tolerance)
{
    oracle data = oracle_open("io-typeface");
    assert_true(oracle_find(&data, record));
    trf_geometry geometry;
    assert_ok(trf_geometry_create_text(ctx, desc, &geometry));
    expect_moments(&data, moments_of(ctx, geometry), tolerance);
    oracle_close(&data);
}

static void text_matches_three_js(void **state)
{
    fixture *fix = *state;
    trf_text_desc desc = trf_text_desc_default();
    assert_ok(trf_font_load(fix->ctx, TYPEFACE, 0, &desc.font));
    desc.text = "Loo i\n\nΩ𝔸x L";
    expect_text(fix->ctx, &desc, "default", 1e-5);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "U+0078");

    trf_text_desc flat = desc;
    flat.size = 3;
    flat.flat = true;
    expect_text(fix->ctx, &flat, "flat", 1e-5);

    desc.size = 2;
    desc.depth = 0.5f;
    desc.curve_segments = 5;
    desc.steps = 2;
    desc.bevel_enabled = true;
    desc.bevel_thickness = 0.05f;
    desc.bevel_size = 0.02f;
    desc.bevel_offset = -0.01f;
    expect_text(fix->ctx, &desc, "bevelled", 1e-5);
}

static trf_result make_text(trf_context *ctx, const char *json, trf_geometry *geometry)
{
    trf_text_desc desc = trf_text_desc_default();
    desc.text = "ab";
    desc.size = 10;
    desc.flat = true;
    keep_seed(".typeface", json, strlen(json));
    trf_result result = trf_font_decode(ctx, json, strlen(json), 0, &desc.font);
    return result ? result : trf_geometry_create_text(ctx, &desc, geometry);
}

static void an_untidy_file_is_read(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry geometry = {0};
    assert_ok(make_text(ctx,
                        "\xef\xbb\xbf\r\n{" METRICS
                        ", \"glyphs\": {\"\": {}, \"bb\": {\"ha\": 1},\r\n"
                        "\"\\u0062\": {\"o\": \"  m 0 0  l 4 0\\nl 0 2.5 z \"}}}\r\n",
                        &geometry));
    // With no question mark to stand in, a missing character takes no room.
    trf_box3 box = trf_geometry_get_bounding_box(ctx, geometry);
    assert_xyz_near(box.max, 4, 2.5, 0, 0);
}

static void damaged_files_are_refused_with_the_cause(void **state)
{
    static const struct {
        const char *json;
        trf_result code;
        const char *cause;
    } cases[] = {
        {"", TRF_ERROR_FORMAT, "empty"},
        {" \n", TRF_ERROR_FORMAT, "empty"},
        {"<!DOCTYPE html>", TRF_ERROR_FORMAT, "HTML"},
        {"wOF2", TRF_ERROR_UNSUPPORTED, "WOFF"},
        {"hello", TRF_ERROR_UNSUPPORTED, "not a TTF"},
        {"{\"asset\": {}}", TRF_ERROR_UNSUPPORTED, "glyphs"},
        {"{\"glyphs\":\n{", TRF_ERROR_FORMAT, "line 2"},
        {"{\"glyphs\": {}, \"resolution\": 10}", TRF_ERROR_FORMAT, "boundingBox"},
        {"{\"glyphs\": {}, \"boundingBox\": {}}", TRF_ERROR_FORMAT, "resolution"},
        {"{\"glyphs\": {}, \"boundingBox\": {}, \"resolution\": 0}", TRF_ERROR_FORMAT,
         "resolution"},
        {"{" METRICS ", \"glyphs\": {\"a\": {\"ha\": []}}}", TRF_ERROR_FORMAT, "glyphs.a.ha"},
        {"{" METRICS ", \"glyphs\": {\"a\": {\"o\": \"m 0 0 l 1\"}}}", TRF_ERROR_FORMAT,
         "glyph 97"},
        {"{" METRICS ", \"glyphs\": {\"a\": {\"o\": \"m nan 0\"}}}", TRF_ERROR_FORMAT, "glyph 97"},
        {"{" METRICS ", \"glyphs\": {\"a\": {\"o\": \"k 1 2\"}}}", TRF_ERROR_FORMAT, "glyph 97"},
    };
    trf_context *ctx = context_of(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trf_geometry geometry;
        assert_int_equal(make_text(ctx, cases[i].json, &geometry), cases[i].code);
        assert_contains(trf_context_get_error(ctx)->message, cases[i].cause);
    }
    trf_font font;
    assert_int_equal(trf_font_load(ctx, TYPEFACE, 1, &font), TRF_ERROR_NOT_FOUND);
}

static trf_result load_typeface(fixture *fix, void *user)
{
    (void)user;
    trf_font font;
    return trf_font_load(fix->ctx, TYPEFACE, 0, &font);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(NULL, load_typeface, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(text_matches_three_js),
        fixture_test(an_untidy_file_is_read),
        fixture_test(damaged_files_are_refused_with_the_cause),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
