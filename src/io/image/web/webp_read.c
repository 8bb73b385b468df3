#include "io/image/codec.h"

#include "base/error.h"
#include "io/web/decoder.h"

static trf_result report(bool done, const trf_error *cause, trf_error *error)
{
    return done ? TRF_OK : trf_error_set(error, TRF_ERROR_FORMAT, "WebP: %s", cause->message);
}

static trf_result measure(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height,
                          trf_error *error)
{
    uint32_t sides[2] = {0};
    trf_error cause;
    bool done = TRF_DECODE(&cause, "webp.measure", (uintptr_t)bytes, size, (uintptr_t)sides);
    *width = sides[0];
    *height = sides[1];
    return report(done, &cause, error);
}

static trf_result decode(const uint8_t *bytes, size_t size, trf_image *image, trf_error *error)
{
    trf_error cause;
    bool done = TRF_DECODE(&cause, "webp.decode", (uintptr_t)bytes, size,
                           (uintptr_t)image->pixels->bytes, image->pixels->size);
    return report(done, &cause, error);
}

const trf_image_codec trf_webp_codec = {"RIFF____WEBP", TRF_PIXEL_RGBA8, measure, decode};
