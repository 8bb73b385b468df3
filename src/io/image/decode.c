#include "io/image/decode.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/image/codec.h"

#include <string.h>

static const trf_image_decoder *find_decoder(const void *bytes, size_t size)
{
    static const trf_image_decoder *const decoders[] = {&trf_png_decoder, &trf_jpeg_decoder};
    for (size_t i = 0; i < TRF_COUNT_OF(decoders); i++) {
        size_t length = strlen(decoders[i]->signature);
        if (bytes && size >= length && memcmp(bytes, decoders[i]->signature, length) == 0) {
            return decoders[i];
        }
    }
    return NULL;
}

trf_result trf_image_peek_size(const void *bytes, size_t size, uint32_t *out_width,
                               uint32_t *out_height, trf_error *error)
{
    *out_width = *out_height = 0;
    const trf_image_decoder *decoder = find_decoder(bytes, size);
    if (!decoder) {
        return trf_error_set(error, TRF_ERROR_UNSUPPORTED, "not a PNG or JPEG image");
    }
    uint32_t width;
    uint32_t height;
    TRF_TRY(decoder->measure(bytes, size, &width, &height, error));
    if (width > TRF_MAX_IMAGE_SIZE || height > TRF_MAX_IMAGE_SIZE ||
        width * height > TRF_MAX_DECODED_PIXELS) {
        return trf_error_set(error, TRF_ERROR_LIMIT,
                             "an image of %u x %u pixels is past the limit of %u a side and %u "
                             "in all",
                             width, height, TRF_MAX_IMAGE_SIZE, TRF_MAX_DECODED_PIXELS);
    }
    *out_width = width;
    *out_height = height;
    return TRF_OK;
}

trf_result trf_image_decode(const trf_allocator *allocator, const void *bytes, size_t size,
                            trf_image **out_image, trf_error *error)
{
    if (out_image) {
        *out_image = NULL;
    }
    if (!out_image || (!bytes && size > 0)) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT,
                             "trf_image_decode: bytes or out_image is NULL");
    }
    uint32_t width;
    uint32_t height;
    TRF_TRY(trf_image_peek_size(bytes, size, &width, &height, error));

    trf_image *image;
    trf_result result = trf_image_create_unset(allocator, width, height, TRF_PIXEL_RGBA8, &image);
    if (result != TRF_OK) {
        return trf_error_set(error, result, "%s", trf_result_describe(result));
    }
    result = find_decoder(bytes, size)->decode(bytes, size, image, error);
    if (result != TRF_OK) {
        trf_image_destroy(image);
        return result;
    }
    *out_image = image;
    return TRF_OK;
}
