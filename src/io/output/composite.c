#include "io/output/composite.h"

#include "io/image/codec.h"

#include <string.h>

trf_composite trf_composite_of_face(const trf_texture_source *source, uint32_t face)
{
    trf_composite composite;
    for (uint16_t i = 0; i < 4; i++) {
        composite.channels[i] = (trf_composite_channel){
            .source = source->resource.id, .face = (uint16_t)face, .channel = i};
    }
    return composite;
}

trf_composite trf_composite_of_texture(const trf_texture_data *texture, bool is_color, bool flip_v)
{
    trf_color_space space = texture->source->faces[0].format == TRF_PIXEL_RGBA8
                                ? texture->desc.color_space
                                : TRF_COLOR_SPACE_LINEAR;
    trf_transfer transfer = is_color && space == TRF_COLOR_SPACE_LINEAR  ? TRF_TRANSFER_TO_SRGB
                            : !is_color && space == TRF_COLOR_SPACE_SRGB ? TRF_TRANSFER_TO_LINEAR
                                                                         : TRF_TRANSFER_NONE;
    trf_composite composite = trf_composite_of_face(texture->source, 0);
    for (int i = 0; i < 4; i++) {
        composite.channels[i].transfer = (uint16_t)(i < 3 ? transfer : TRF_TRANSFER_NONE);
        composite.channels[i].upside_down = texture->desc.flip_v != flip_v;
    }
    return composite;
}

const trf_texture_data *trf_saving_flat_texture(trf_saving *saving, trf_texture texture)
{
    const trf_texture_data *data = trf_texture_find(saving->ctx, texture);
    bool flat = data && data->source->face_count == 1;
    trf_saving_lose(saving, data && !flat, "cube textures and those without pixels");
    trf_saving_lose(saving, flat && data->source->faces[0].format != TRF_PIXEL_RGBA8,
                    "the range and precision of float textures");
    return flat ? data : NULL;
}

static const trf_texture_source *source_of(const trf_context *ctx, trf_composite_channel channel)
{
    return trf_resource_find(ctx, &trf_texture_source_type, channel.source);
}

static uint8_t to_byte(float value, trf_transfer transfer)
{
    value = value > 0 ? trf_min(value, 1) : 0;
    value = transfer == TRF_TRANSFER_TO_SRGB     ? trf_linear_to_srgb(value)
            : transfer == TRF_TRANSFER_TO_LINEAR ? trf_srgb_to_linear(value)
            : transfer == TRF_TRANSFER_INVERT    ? 1 - value
                                                 : value;
    return (uint8_t)lrintf(value * UINT8_MAX);
}

/* A smaller image is stretched, each texel taking the nearest. */
static void fill_channel(const trf_image *from, trf_composite_channel channel, const trf_image *to,
                         uint8_t *out)
{
    uint8_t table[UINT8_MAX + 1];
    for (int i = 0; i <= UINT8_MAX; i++) {
        table[i] = to_byte((float)i / UINT8_MAX, channel.transfer);
    }
    const float *floats = trf_blob_data(from->pixels);
    for (uint32_t y = 0; y < to->height; y++) {
        size_t row = y * from->height / to->height;
        row = channel.upside_down ? from->height - 1 - row : row;
        for (uint32_t x = 0; x < to->width; x++, out += 4) {
            size_t column = from->width == to->width ? x : x * from->width / to->width;
            size_t at = (row * from->width + column) * 4 + channel.channel;
            *out = from->format == TRF_PIXEL_RGBA8 ? table[from->pixels->bytes[at]]
                                                   : to_byte(floats[at], channel.transfer);
        }
    }
}

/* NULL when out of memory. */
static trf_image *compose(const trf_context *ctx, const trf_composite *composite)
{
    const trf_image *parts[4];
    uint32_t width = 1;
    uint32_t height = 1;
    for (int i = 0; i < 4; i++) {
        const trf_texture_source *source = source_of(ctx, composite->channels[i]);
        parts[i] = source ? &source->faces[composite->channels[i].face] : NULL;
        width = parts[i] ? TRF_MAX(width, parts[i]->width) : width;
        height = parts[i] ? TRF_MAX(height, parts[i]->height) : height;
    }
    trf_image *image;
    if (trf_image_create_unset(&ctx->allocator, width, height, TRF_PIXEL_RGBA8, &image) != TRF_OK) {
        return NULL;
    }
    memset(image->pixels->bytes, UINT8_MAX, image->pixels->size);
    for (int i = 0; i < 4; i++) {
        if (parts[i]) {
            fill_channel(parts[i], composite->channels[i], image, image->pixels->bytes + i);
        }
    }
    return image;
}

static trf_encoded encode_png(trf_saving *saving, const trf_image *image)
{
    trf_encoded encoded = {.bytes = "", .media_type = "image/png"};
    trf_output output;
    bool written = trf_output_open_memory(&output, &saving->ctx->allocator) && image &&
                   trf_png_write(image, &output);
    if (written) {
        trf_output_flush(&output);
    }
    if (trf_saving_check_memory(saving, written && output.failure == 0)) {
        encoded.bytes = encoded.block = output.memory;
        encoded.size = output.memory_size;
        output.memory = NULL;
    }
    trf_output_abandon(&output);
    return encoded;
}

/* The source of a picture that is one of its faces unchanged, or NULL. */
static const trf_texture_source *find_unchanged(const trf_context *ctx,
                                                const trf_composite *composite)
{
    const trf_texture_source *source = source_of(ctx, composite->channels[0]);
    uint32_t face = composite->channels[0].face;
    if (!source || source->faces[face].format != TRF_PIXEL_RGBA8) {
        return NULL;
    }
    trf_composite stored = trf_composite_of_face(source, face);
    return memcmp(composite, &stored, sizeof stored) == 0 ? source : NULL;
}

bool trf_composite_is_jpeg(const trf_context *ctx, const trf_composite *composite)
{
    const trf_texture_source *source = find_unchanged(ctx, composite);
    return source && source->jpeg;
}

trf_encoded trf_composite_encode(trf_saving *saving, const trf_composite *composite)
{
    const trf_texture_source *source = find_unchanged(saving->ctx, composite);
    if (source && source->jpeg) {
        return (trf_encoded){source->jpeg->bytes, source->jpeg->size, "image/jpeg", NULL};
    }
    if (source) {
        return encode_png(saving, &source->faces[composite->channels[0].face]);
    }
    trf_image *image = compose(saving->ctx, composite);
    trf_encoded encoded = encode_png(saving, image);
    trf_image_destroy(image);
    return encoded;
}
