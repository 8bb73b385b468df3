#include "io/image/decode.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/image/codec.h"

#include <string.h>

static bool has_signature(const char *bytes, size_t size, const char *signature)
{
    size_t length = 0;
    while (signature[length] && length < size &&
           (signature[length] == '_' || signature[length] == bytes[length])) {
        length++;
    }
    return !signature[length];
}

static const trf_image_codec *find_codec(const void *bytes, size_t size)
{
    static const trf_image_codec *const codecs[] = {&trf_png_codec, &trf_jpeg_codec,
                                                    &trf_webp_codec, &trf_hdr_codec};
    for (size_t i = 0; i < TRF_COUNT_OF(codecs); i++) {
        if (has_signature(bytes, size, codecs[i]->signature)) {
            return codecs[i];
        }
    }
    return NULL;
}

trf_result trf_image_peek(const void *bytes, size_t size, trf_image_header *out_header,
                          trf_error *error)
{
    const trf_image_codec *codec = find_codec(bytes, size);
    if (!codec) {
        return trf_error_set(error, TRF_ERROR_UNSUPPORTED, "%s",
                             has_signature(bytes, size, "\xabKTX")
                                 ? "KTX images need a decoder from the program"
                                 : "not a PNG, JPEG, WebP or Radiance HDR image");
    }
    uint32_t width;
    uint32_t height;
    TRF_TRY(codec->measure(bytes, size, &width, &height, error));
    if (width > TRF_MAX_IMAGE_SIZE || height > TRF_MAX_IMAGE_SIZE ||
        width * height > TRF_MAX_DECODED_PIXELS) {
        return trf_error_set(error, TRF_ERROR_LIMIT,
                             "an image of %u x %u pixels is past the limit of %u a side and %u "
                             "in all",
                             width, height, TRF_MAX_IMAGE_SIZE, TRF_MAX_DECODED_PIXELS);
    }
    *out_header = (trf_image_header){width, height, codec->format};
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
    trf_image_header header;
    TRF_TRY(trf_image_peek(bytes, size, &header, error));

    trf_image *image;
    trf_result result =
        trf_image_create_unset(allocator, header.width, header.height, header.format, &image);
    if (result != TRF_OK) {
        return trf_error_set(error, result, "%s", trf_result_describe(result));
    }
    result = find_codec(bytes, size)->decode(bytes, size, image, error);
    if (result != TRF_OK) {
        trf_image_destroy(image);
        return result;
    }
    *out_image = image;
    return TRF_OK;
}
