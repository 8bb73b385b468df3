/* JSON as files really have it, seen through the glTF reader. */
#include "io/gltf_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define START "{\"asset\":{\"version\":\"2.0\"},"

static trf_vec3 load_position(fixture *fix, const char *text, size_t size)
{
    trf_load_desc desc = fixture_load_desc(fix);
    trf_asset *asset;
    trf_error error;
    if (trf_asset_load_memory(text, size, &desc, &asset, &error) != TRF_OK) {
        fail_msg("%s", error.message);
    }
    const trf_context *ctx = trf_asset_get_context(asset);
    trf_vec3 position = trf_node_get_position(ctx, gltf_node(ctx, trf_asset_get_root(asset), 0));
    trf_asset_destroy(asset);
    return position;
}

static void a_byte_order_mark_line_ends_nulls_and_padding_are_tolerated(void **state)
{
    static const char text[] = "\xef\xbb\xbf\r\n" START "\r\n\t\"nodes\":[{\"mesh\":null,"
                               "\"translation\":[9,9,9],\"translation\":[1,-2.5e0,3E+1]}]}\r\n\0\0";
    assert_xyz_near(load_position(*state, text, sizeof text), 1, -2.5, 30, 0);
}

static void every_float_survives_nine_digits(void **state)
{
    rng random = {3};
    for (int round = 0; round < 500; round++) {
        // The first round has the largest float, and the least.
        uint32_t bits[3] = {0x7f7fffff, 0xff7fffff, 1};
        for (int i = 0; round > 0 && i < 3; i++) {
            bits[i] = rng_below(&random, 0x7f800000) | rng_below(&random, 2) << 31;
        }
        float v[3];
        memcpy(v, bits, sizeof v);
        char text[256];
        snprintf(text, sizeof text, START "\"nodes\":[{\"translation\":[%.9g,%.9g,%.9g]}]}", v[0],
                 v[1], v[2]);
        assert_xyz_near(load_position(*state, text, strlen(text)), v[0], v[1], v[2], 0);
    }
}

static void an_exponent_near_the_least_integer_is_zero(void **state)
{
    const char *text =
        START "\"nodes\":[{\"translation\":[0.00000000000001e-2147483639,1e-999,1]}]}";
    assert_xyz_near(load_position(*state, text, strlen(text)), 0, 0, 1, 0);
}

static void members_of_a_large_object_are_found(void **state)
{
    char text[8192] = START "\"nodes\":[{\"translation\":[9,9,9]";
    for (int i = 0; i <= 200; i++) {
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, ",\"k%d\":0%s%s", i,
                 i == 50 ? ",\"translation\":[1,2,3]" : "", i == 200 ? "}]}" : "");
    }
    assert_xyz_near(load_position(*state, text, strlen(text)), 1, 2, 3, 0);
}

static void syntax_errors_give_line_column_and_cause(void **state)
{
    static const char *const cases[][2] = {
        {"{\n \"a\": \"\\n\\n\"\n \"b\": 2}",
         "line 3, column 2: JSON syntax error: expected ',' or '}'"},
        {"{\"\xe5\xb1\x8b\" 1}", "line 1, column 6: JSON syntax error: expected ':'"},
        {"{\"a\":[1,,2]}", "line 1, column 9"},
        {"{\"a\":[1 2]}", "line 1, column 9"},
        {"{\"a\":1,}", "expected a name in double quotes"},
        {"{\"a\":NaN}", "line 1, column 6"},
        {"{\"a\":\"C:\\models\"}", "lone backslash"},
        {"{\"a\":\"caf\xe9 noir\"}", "not UTF-8"},
        {"{\"a\":\"\xf0", "not UTF-8"},
        {"{\"a\":[1,2", "cut off"},
        {"{} {}", "more text follows"},
    };
    trf_load_desc desc = fixture_load_desc(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(&desc, cases[i][0], strlen(cases[i][0]), TRF_ERROR_FORMAT, cases[i][1]);
    }
    assert_refused(&desc, "{}\0{}", 5, TRF_ERROR_FORMAT, "more text follows");
}

static void deep_nesting_is_refused_at_the_limit_and_takes_no_stack_below_it(void **state)
{
    enum {
        DEPTH = 200000
    };
    static char text[2 * DEPTH + 64] = START "\"extras\":";
    size_t start = strlen(text);
    memset(text + start, '[', DEPTH);
    memset(text + start + DEPTH, ']', DEPTH);
    text[start + 2 * DEPTH] = '}';
    trf_load_desc desc = fixture_load_desc(*state);
    assert_refused(&desc, text, strlen(text), TRF_ERROR_LIMIT, "deeper than the limit of 4096");
    desc.max_nesting = DEPTH;
    assert_refused(&desc, text, strlen(text), TRF_ERROR_LIMIT, "deeper than the limit of 200000");
    desc.max_nesting = DEPTH + 1;
    trf_asset *asset;
    assert_ok(trf_asset_load_memory(text, strlen(text), &desc, &asset, NULL));
    trf_asset_destroy(asset);
}

static void what_stands_in_for_a_model_is_named(void **state)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"\xef\xbb\xbf \r\n", "empty"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n",
         "Git LFS pointer"},
        {"\n\n<!DOCTYPE html>\n<html>", "HTML page"},
        {"PK\x03\x04", "zip"},
        {"\xff\xfe{", "UTF-16"},
    };
    trf_load_desc desc = fixture_load_desc(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(&desc, cases[i][0], strlen(cases[i][0]), TRF_ERROR_FORMAT, cases[i][1]);
    }
    assert_refused(&desc, "{\0\"\0a\0", 6, TRF_ERROR_FORMAT, "UTF-16");
    assert_refused(&desc, "\x01\x02\x03", 3, TRF_ERROR_UNSUPPORTED, "not a model in a format");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_byte_order_mark_line_ends_nulls_and_padding_are_tolerated),
        fixture_test(every_float_survives_nine_digits),
        fixture_test(an_exponent_near_the_least_integer_is_zero),
        fixture_test(members_of_a_large_object_are_found),
        fixture_test(syntax_errors_give_line_column_and_cause),
        fixture_test(deep_nesting_is_refused_at_the_limit_and_takes_no_stack_below_it),
        fixture_test(what_stands_in_for_a_model_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
