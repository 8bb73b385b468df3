#include "math/inputs.h"

static void every_byte_survives_linear_light(void **state)
{
    (void)state;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t hex = byte << 16 | (255 - byte) << 8 | (byte * 7 & 255);
        assert_int_equal(trf_color_to_hex(trf_color_from_hex(hex)), hex);
    }
    assert_near(trf_color_from_hex(0x808080).g, 0.2158605, 1e-7);
    assert_true(trf_color_equals(trf_color_from_hex(0xffffffff), trf_color_make(1, 1, 1)));
}

static void colours_survive_hsl(void **state)
{
    (void)state;
    rng random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t hex = round < 256 ? round * 0x010101u : rng_below(&random, 1 << 24);
        trf_hsl hsl = trf_color_to_hsl(trf_color_from_hex(hex));
        assert_true(hsl.h >= 0 && hsl.h < 1 && hsl.s >= 0 && hsl.s <= 1);
        assert_int_equal(trf_color_to_hex(trf_color_from_hsl(hsl.h, hsl.s, hsl.l)), hex);
    }
}

static void channels_out_of_range_clamp_in_hex(void **state)
{
    (void)state;
    trf_color wild = {7, -1, NAN};
    assert_int_equal(trf_color_to_hex(wild), 0xff0000);
    assert_false(trf_color_is_finite(wild));
    assert_true(trf_color_is_finite(trf_color_make(7, -1, 0)));
}

static void arithmetic_is_in_linear_light(void **state)
{
    (void)state;
    trf_color a = {1, 2, 3}, b = {3, 6, 9};
    assert_true(trf_color_equals(trf_color_add(a, b), trf_color_scale(a, 4)));
    assert_true(trf_color_equals(trf_color_mul(a, b), trf_color_make(3, 12, 27)));
    assert_false(trf_color_equals(a, trf_color_make(1, 2, 4)));
    trf_color grey = trf_color_lerp(trf_color_from_hex(0), trf_color_from_hex(0xffffff), 0.5f);
    assert_int_equal(trf_color_to_hex(grey), 0xbcbcbc);
}

static void every_spelling_of_a_colour_parses(void **state)
{
    (void)state;
    const char *spellings[] = {"#ff8811", "#FF8811", "#f81", "ff8811", "0XFF8811", " #F81\r\n"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        trf_color color = {0, 0, 0};
        assert_true(trf_color_parse(spellings[i], &color));
        assert_int_equal(trf_color_to_hex(color), 0xff8811);
    }
}

static void other_text_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    const char *texts[] = {NULL,   "",     "#",     "0x",     "#ff88",  "#ff88110",
                           "#ggg", "#-12", "# f81", "#f81 x", "#0xf81", "red"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        trf_color color = {1, 2, 3};
        assert_false(trf_color_parse(texts[i], &color));
        assert_true(trf_color_equals(color, trf_color_make(1, 2, 3)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_survives_linear_light),
        cmocka_unit_test(colours_survive_hsl),
        cmocka_unit_test(channels_out_of_range_clamp_in_hex),
        cmocka_unit_test(arithmetic_is_in_linear_light),
        cmocka_unit_test(every_spelling_of_a_colour_parses),
        cmocka_unit_test(other_text_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
