/* Textures and their images. An image is built as a texture, of which the others are clones. */
#include "io/three/fields.h"
#include "io/three/three.h"

#include "image/image.h"

#include <math.h>

#define FIRST_WRAPPING 1000
#define FIRST_FILTER   1003

enum {
    NEAREST,
    NEAREST_MIPMAP_NEAREST,
    NEAREST_MIPMAP_LINEAR,
    LINEAR,
    LINEAR_MIPMAP_NEAREST,
    LINEAR_MIPMAP_LINEAR
};

static const char *const filters[] = {
    "NearestFilter",
    "NearestMipmapNearestFilter",
    "NearestMipmapLinearFilter",
    "LinearFilter",
    "LinearMipmapNearestFilter",
    "LinearMipmapLinearFilter",
    NULL,
};

#define FIELD(key, field) TRF_FIELD(trf_texture_desc, key, field)
static const trf_field texture_fields[] = {
    FIELD("channel", channel),   FIELD("anisotropy", anisotropy),
    FIELD("flipY", flip_v),      FIELD("offset", offset),
    FIELD("repeat", repeat),     FIELD("center", center),
    FIELD("rotation", rotation), {0},
};

/* What the GPU makes of fewer than four channels: no green, no blue, and solid. */
static void fill_pixels(trf_json data, uint32_t channels, double scale, trf_blob *pixels)
{
    uint32_t next = 0;
    for (size_t i = 0; i < pixels->size; i++) {
        double value = i % 4 < channels
                           ? trf_json_double(trf_json_at(data, next++), NULL, 0) * scale
                       : i % 4 == 3 ? UINT8_MAX
                                    : 0;
        pixels->bytes[i] = (uint8_t)(fmin(fmax(value, 0), UINT8_MAX) + 0.5);
    }
}

/* The image of a DataTexture. */
static trf_result read_raw_image(trf_three *three, trf_json json, trf_texture *out_texture)
{
    bool floats = trf_json_equals(json, "type", "Float32Array");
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
        TRF_TRY(trf_reader_count_decoded(three->reader, count, 4));
        TRF_TRY(
            trf_image_create_unset(&three->ctx->allocator, width, height, TRF_PIXEL_RGBA8, &image));
        fill_pixels(data, (uint32_t)channels, floats ? UINT8_MAX : 1, image->pixels);
    }
    trf_result result = trf_texture_create(three->ctx, image, NULL, out_texture);
    trf_image_destroy(image);
    return result;
}

static uint64_t build_image(trf_three *three, trf_json json)
{
    trf_json url = trf_json_get(json, "url");
    trf_texture texture = {0};
    if (trf_json_type_of(url) == TRF_JSON_ARRAY) {
        trf_three_warn_left_out(three, "cube", "textures");
    } else if (trf_json_has(url, "data")) {
        trf_json_check(url, read_raw_image(three, url, &texture));
    } else if (trf_json_type_of(url) == TRF_JSON_STRING) {
        const char *uri = trf_json_string(url, NULL, "");
        trf_json_check(url, trf_reader_load_texture(three->reader, uri, NULL, &texture));
    } else {
        trf_json_warn(json, "a texture is left out: its image was saved without pixels");
    }
    return texture.id;
}

static trf_wrap_mode read_wrap(trf_json value)
{
    static const char *const names[] = {"RepeatWrapping", "ClampToEdgeWrapping",
                                        "MirroredRepeatWrapping", NULL};
    static const trf_wrap_mode modes[] = {TRF_WRAP_REPEAT, TRF_WRAP_CLAMP, TRF_WRAP_MIRROR};
    return modes[trf_three_constant(value, names, FIRST_WRAPPING, 1)];
}

static void read_filters(trf_json json, bool raw, trf_texture_desc *desc)
{
    static const trf_mipmaps mipmaps[] = {TRF_MIPMAPS_NONE, TRF_MIPMAPS_NEAREST,
                                          TRF_MIPMAPS_LINEAR};
    uint32_t mag = trf_three_constant(trf_json_get(json, "magFilter"), filters, FIRST_FILTER,
                                      raw ? NEAREST : LINEAR);
    uint32_t min = trf_three_constant(trf_json_get(json, "minFilter"), filters, FIRST_FILTER,
                                      raw ? NEAREST : LINEAR_MIPMAP_LINEAR);
    desc->mag_filter = mag < LINEAR ? TRF_FILTER_NEAREST : TRF_FILTER_LINEAR;
    desc->min_filter = min < LINEAR ? TRF_FILTER_NEAREST : TRF_FILTER_LINEAR;
    desc->mipmaps =
        trf_three_flag(json, "generateMipmaps", !raw) ? mipmaps[min % LINEAR] : TRF_MIPMAPS_NONE;
}

/* A DataTexture, which `raw` says that this is, has defaults of its own. */
static trf_texture_desc read_sampling(trf_json json, bool raw)
{
    trf_texture_desc desc = trf_texture_desc_default();
    desc.flip_v = !raw;
    trf_three_read_fields(json, texture_fields, &desc);
    desc.anisotropy = TRF_MAX(desc.anisotropy, 1);
    trf_json wrap = trf_json_array(json, "wrap");
    desc.wrap_u = read_wrap(trf_json_at(wrap, 0));
    desc.wrap_v = read_wrap(trf_json_at(wrap, 1));
    read_filters(json, raw, &desc);
    // three.js decodes only what is marked, whichever map it is used for.
    desc.color_space =
        trf_json_equals(json, "colorSpace", "srgb") ? TRF_COLOR_SPACE_SRGB : TRF_COLOR_SPACE_LINEAR;
    return desc;
}

static trf_result read_texture(trf_three *three, trf_json json, trf_texture *out_texture)
{
    trf_json uuid = trf_json_get(json, "image");
    trf_texture original = {trf_three_resolve(three, TRF_THREE_IMAGES, uuid, build_image)};
    if (!original.id) {
        return TRF_OK;
    }
    trf_json url = trf_json_get(trf_three_find(three, TRF_THREE_IMAGES, uuid)->json, "url");
    trf_texture_desc desc = read_sampling(json, trf_json_has(url, "data"));
    TRF_TRY(trf_texture_clone(three->ctx, original, out_texture));
    TRF_TRY(trf_texture_set_desc(three->ctx, *out_texture, &desc));
    return trf_texture_set_name(three->ctx, *out_texture, trf_json_string(json, "name", NULL));
}

static uint64_t build_texture(trf_three *three, trf_json json)
{
    trf_texture texture = {0};
    trf_json_check(json, read_texture(three, json, &texture));
    return texture.id;
}

trf_texture trf_three_get_texture(trf_three *three, trf_json uuid)
{
    return (trf_texture){trf_three_resolve(three, TRF_THREE_TEXTURES, uuid, build_texture)};
}
