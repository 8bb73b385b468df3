#include "support/fixture.h"

#include <trefoil/image.h>

static void pixels_are_copied_or_start_clear(void **state)
{
    const trf_allocator *allocator = &((fixture *)*state)->allocator;
    uint8_t pixels[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    trf_image *image;
    assert_ok(trf_image_create(allocator, 1, 2, TRF_PIXEL_RGBA8, pixels, &image));
    pixels[0] = 9;
    assert_int_equal(trf_image_get_width(image), 1);
    assert_int_equal(trf_image_get_height(image), 2);
    assert_int_equal(trf_image_get_format(image), TRF_PIXEL_RGBA8);
    assert_memory_equal(trf_image_get_pixels(image), "\1\2\3\4\5\6\7\10", 8);
    trf_image_destroy(image);

    assert_ok(trf_image_create(allocator, 2, 1, TRF_PIXEL_RGBA8, NULL, &image));
    assert_memory_equal(trf_image_get_pixels(image), (uint8_t[8]){0}, 8);
    trf_image_destroy(image);
}

static void pixels_that_nothing_shares_are_edited_in_place(void **state)
{
    fixture *fix = *state;
    trf_image *image;
    assert_ok(trf_image_create(&fix->allocator, 1, 1, TRF_PIXEL_RGBA8, NULL, &image));
    fixture_fail_allocation(fix, 1);
    void *pixels;
    assert_ok(trf_image_edit_pixels(image, &pixels));
    assert_ptr_equal(pixels, trf_image_get_pixels(image));
    trf_image_destroy(image);
}

static void sizes_and_formats_out_of_range_are_refused(void **state)
{
    (void)state;
    const struct {
        uint32_t width, height;
        trf_pixel_format format;
        trf_result result;
    } cases[] = {
        {TRF_MAX_IMAGE_SIZE, 1, TRF_PIXEL_RGBA8, TRF_OK},
        {TRF_MAX_IMAGE_SIZE + 1, 1, TRF_PIXEL_RGBA8, TRF_ERROR_LIMIT},
        {1, UINT32_MAX, TRF_PIXEL_RGBA8, TRF_ERROR_LIMIT},
        {0, 1, TRF_PIXEL_RGBA8, TRF_ERROR_INVALID_ARGUMENT},
        {1, 0, TRF_PIXEL_RGBA8, TRF_ERROR_INVALID_ARGUMENT},
        {1, 1, (trf_pixel_format)99, TRF_ERROR_INVALID_ARGUMENT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trf_image *image;
        assert_int_equal(
            trf_image_create(NULL, cases[i].width, cases[i].height, cases[i].format, NULL, &image),
            cases[i].result);
        assert_int_equal(image != NULL, cases[i].result == TRF_OK);
        trf_image_destroy(image);
    }
}

static void a_null_image_is_empty(void **state)
{
    void *pixels = state;
    assert_int_equal(trf_image_get_width(NULL) + trf_image_get_height(NULL), 0);
    assert_null(trf_image_get_pixels(NULL));
    assert_int_equal(trf_image_edit_pixels(NULL, &pixels), TRF_ERROR_INVALID_ARGUMENT);
    assert_null(pixels);
}

static trf_result create_image(fixture *fix, void *user)
{
    (void)user;
    trf_image *image;
    trf_result result = trf_image_create(&fix->allocator, 4, 4, TRF_PIXEL_RGBA8, NULL, &image);
    assert_int_equal(image == NULL, result != TRF_OK);
    trf_image_destroy(image);
    return result;
}

static void creating_survives_each_failed_allocation(void **state)
{
    (void)state;
    fail_each_allocation(NULL, create_image, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(pixels_are_copied_or_start_clear),
        fixture_test(pixels_that_nothing_shares_are_edited_in_place),
        cmocka_unit_test(sizes_and_formats_out_of_range_are_refused),
        fixture_test(a_null_image_is_empty),
        cmocka_unit_test(creating_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
