#include "io/image/codec.h"

#include "base/error.h"

#include <webp/decode.h>

static trf_result report(VP8StatusCode status, trf_error *error)
{
    switch (status) {
    case VP8_STATUS_OK:
        return TRF_OK;
    case VP8_STATUS_OUT_OF_MEMORY:
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "out of memory");
    case VP8_STATUS_UNSUPPORTED_FEATURE:
        return trf_error_set(error, TRF_ERROR_UNSUPPORTED, "an animated WebP is not supported");
    default:
        return trf_error_set(error, TRF_ERROR_FORMAT, "damaged WebP: %s",
                             status == VP8_STATUS_NOT_ENOUGH_DATA ? "it is cut short"
                                                                  : "its data is not valid");
    }
}

static trf_result measure(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height,
                          trf_error *error)
{
    WebPBitstreamFeatures features;
    TRF_TRY(report(WebPGetFeatures(bytes, size, &features), error));
    *width = (uint32_t)features.width;
    *height = (uint32_t)features.height;
    return report(features.has_animation ? VP8_STATUS_UNSUPPORTED_FEATURE : VP8_STATUS_OK, error);
}

static trf_result decode(const uint8_t *bytes, size_t size, trf_image *image, trf_error *error)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) {
        return trf_error_set(error, TRF_ERROR_UNSUPPORTED, "libwebp is of another version");
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){image->pixels->bytes, (int)image->width * 4, image->pixels->size};
    return report(WebPDecode(bytes, size, &config), error);
}

const trf_image_codec trf_webp_codec = {"RIFF____WEBP", TRF_PIXEL_RGBA8, measure, decode};
