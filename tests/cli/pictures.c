#include "cli/pictures.h"

#include <trefoil/io.h>

uint32_t pixel_of(const void *pixels, size_t x, size_t y)
{
    const uint8_t *at = (const uint8_t *)pixels + 4 * (y * SIDE + x);
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

uint32_t pixel_in(const char *path, size_t x, size_t y)
{
    trf_image *image;
    assert_ok(trf_image_load(NULL, path, &image, NULL));
    assert_int_equal(trf_image_get_width(image), SIDE);
    assert_int_equal(trf_image_get_height(image), SIDE);
    uint32_t pixel = pixel_of(trf_image_get_pixels(image), x, y);
    trf_image_destroy(image);
    return pixel;
}
