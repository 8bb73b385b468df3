#include "garden.h"

#define STONES       4 /* along each side of the picture; each is a metre wide */
#define STONE_PIXELS 64
#define PIXELS       (STONES * STONE_PIXELS)

/* From 0 to 1. Every other row is shifted by half a stone. */
static float brightness(int x, int y)
{
    int row = y / STONE_PIXELS;
    x = (x + row % 2 * STONE_PIXELS / 2) % PIXELS;
    int column = x / STONE_PIXELS;
    float across = fabsf((float)(x % STONE_PIXELS) - (STONE_PIXELS - 1) / 2.0F);
    float along = fabsf((float)(y % STONE_PIXELS) - (STONE_PIXELS - 1) / 2.0F);

    // The distance in from the edge of a square with round corners.
    const float corner = 5, flat = STONE_PIXELS / 2.0F - corner;
    float inside = corner - hypotf(trf_max(across - flat, 0), trf_max(along - flat, 0));
    float stone = 0.965F + 0.035F * scatter(trf_vec3_make((float)column, (float)row, 1));
    return trf_lerp(0.8F, stone, trf_smoothstep(inside, 0, 2));
}

trf_result create_flagstones(trf_context *ctx, trf_texture *out)
{
    trf_image *image;
    void *pixels;
    CHECKED(trf_image_create(NULL, PIXELS, PIXELS, TRF_PIXEL_RGBA8, NULL, &image));
    trf_result result = trf_image_edit_pixels(image, &pixels);
    for (int i = 0; result == TRF_OK && i < PIXELS * PIXELS; i++) {
        // What is darker is redder too.
        float dark = 255 * (1 - brightness(i % PIXELS, i / PIXELS));
        uint8_t *pixel = (uint8_t *)pixels + 4 * i;
        pixel[0] = (uint8_t)(255 - 0.8F * dark);
        pixel[1] = (uint8_t)(255 - 1.1F * dark);
        pixel[2] = (uint8_t)(255 - 1.2F * dark);
        pixel[3] = 255;
    }
    trf_texture_desc sampling = trf_texture_desc_default();
    sampling.wrap_u = sampling.wrap_v = TRF_WRAP_REPEAT;
    sampling.repeat = trf_vec2_make(1.0F / STONES, 1.0F / STONES);
    if (result == TRF_OK) {
        result = trf_texture_create(ctx, image, &sampling, out);
    }
    trf_image_destroy(image);
    return result;
}
