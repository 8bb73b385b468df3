/* Images: files, data URLs, the numbers of a DataTexture, and six of any of them for a cube. */
#include "io/three/three.h"

#include "image/image.h"

#include <math.h>

static float from_half(uint32_t bits)
{
    int exponent = (int)(bits >> 10 & 0x1f);
    uint32_t fraction = (bits & 0x3ff) | (exponent ? 0x400 : 0);
    float size = ldexpf((float)fraction, TRF_MAX(exponent, 1) - 25);
    return bits & 0x8000 ? -size : size;
}

/* What the GPU makes of fewer than four channels: no green, no blue, and solid. */
static void fill_pixels(trf_json data, uint32_t channels, bool halves, trf_image *image)
{
    bool floats = image->format == TRF_PIXEL_RGBA32F;
    uint32_t next = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i++) {
        trf_json number = i % 4 < channels ? trf_json_at(data, next++) : (trf_json){0};
        float missing = i % 4 < 3 ? 0.0F : floats ? 1.0F : UINT8_MAX;
        float value = halves && trf_json_exists(number) ? from_half(trf_three_bits(number, NULL, 0))
                                                        : trf_json_float(number, NULL, missing);
        if (floats) {
            ((float *)image->pixels->bytes)[i] = value;
        } else {
            image->pixels->bytes[i] = (uint8_t)(trf_clamp(value, 0, UINT8_MAX) + 0.5F);
        }
    }
}

/* JavaScript had no array of half floats, so three.js keeps their bits in a Uint16Array. */
static trf_result read_raw_image(trf_three *three, trf_json json, trf_texture *out_texture)
{
    bool halves = trf_json_equals(json, "type", "Uint16Array");
    bool floats = halves || trf_json_equals(json, "type", "Float32Array");
    if (!floats && !trf_json_equals(json, "type", "Uint8Array") &&
        !trf_json_equals(json, "type", "Uint8ClampedArray")) {
        trf_three_warn_left_out(three, trf_json_string(json, "type", "untyped"), "images");
        return TRF_OK;
    }
    trf_json data = trf_json_array(json, "data");
    uint32_t width = trf_json_uint(json, "width", 0);
    uint32_t height = trf_json_uint(json, "height", 0);
    uint64_t count = (uint64_t)width * height;
    uint64_t channels = count ? trf_json_count(data) / count : 0;
    if (channels < 1 || channels > 4 || channels * count != trf_json_count(data) ||
        TRF_MAX(width, height) > TRF_MAX_IMAGE_SIZE) {
        trf_json_warn(json, "a texture is left out: %u numbers are no image of %u x %u pixels",
                      trf_json_count(data), width, height);
        return TRF_OK;
    }
    trf_image *image = NULL;
    if (!three->reader->options.skip_images) {
        trf_pixel_format format = floats ? TRF_PIXEL_RGBA32F : TRF_PIXEL_RGBA8;
        TRF_TRY(trf_reader_count_decoded(three->reader, count, trf_pixel_format_get_size(format)));
        if (trf_image_create_unset(&three->ctx->allocator, width, height, format, &image) !=
            TRF_OK) {
            return trf_reader_fail_memory(three->reader);
        }
        fill_pixels(data, (uint32_t)channels, halves, image);
    }
    trf_result result = trf_texture_create(three->ctx, image, NULL, out_texture);
    trf_image_destroy(image);
    return result;
}

static trf_texture read_flat_image(trf_three *three, trf_json owner, trf_json url)
{
    trf_texture texture = {0};
    if (trf_json_has(url, "data")) {
        trf_json_check(url, read_raw_image(three, url, &texture));
    } else if (trf_json_type_of(url) == TRF_JSON_STRING) {
        const char *uri = trf_json_string(url, NULL, "");
        trf_json_check(url, trf_reader_load_texture(three->reader, uri, NULL, &texture));
    } else {
        trf_json_warn(owner, "a texture is left out: its image was saved without pixels");
    }
    return texture;
}

static trf_texture read_cube(trf_three *three, trf_json urls)
{
    trf_texture cube = {0};
    trf_texture faces[6];
    if (trf_json_count(urls) != TRF_COUNT_OF(faces)) {
        trf_json_warn(urls, "a texture is left out: a cube has 6 faces, not %u",
                      trf_json_count(urls));
        return cube;
    }
    for (uint32_t i = 0; i < TRF_COUNT_OF(faces); i++) {
        faces[i] = read_flat_image(three, urls, trf_json_at(urls, i));
    }
    trf_json_check(urls, trf_reader_join_cube(three->reader, faces, &cube));
    return cube;
}

uint64_t trf_three_build_image(trf_three *three, trf_json entry)
{
    trf_json url = trf_json_get(entry, "url");
    return trf_json_type_of(url) == TRF_JSON_ARRAY ? read_cube(three, url).id
                                                   : read_flat_image(three, entry, url).id;
}
