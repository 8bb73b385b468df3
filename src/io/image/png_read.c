#include "io/image/codec.h"

#include "base/error.h"

#include <spng.h>

/* Text and profile chunks are compressed, so a small file could otherwise fill memory. */
#define MAX_METADATA_BYTES ((size_t)128 << 20)

/* Deflate spends two bits at least on a run of 258 bytes. */
#define MAX_DEFLATE_RATIO 1032

/* Returns a status of spng's. The caller frees `*png` in any case. */
static int open_png(const uint8_t *bytes, size_t size, spng_ctx **png)
{
    *png = spng_ctx_new(0);
    if (!*png) {
        return SPNG_EMEM;
    }
    spng_set_chunk_limits(*png, MAX_METADATA_BYTES, MAX_METADATA_BYTES);
    return spng_set_png_buffer(*png, bytes, size);
}

static trf_result report(int status, trf_error *error)
{
    if (status == SPNG_EMEM) {
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    return trf_error_set(error, TRF_ERROR_FORMAT, "damaged PNG: %s",
                         status == SPNG_IO_EOF ? "it is cut short" : spng_strerror(status));
}

static trf_result measure(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height,
                          trf_error *error)
{
    spng_ctx *png;
    struct spng_ihdr header = {0};
    int status = open_png(bytes, size, &png);
    if (status == SPNG_OK) {
        status = spng_get_ihdr(png, &header);
    }
    spng_ctx_free(png);
    if (status != SPNG_OK) {
        return report(status, error);
    }
    // No memory is spent on a header that promises more than the file could hold.
    uint64_t least_bytes = (uint64_t)header.width * header.height / 8 / MAX_DEFLATE_RATIO;
    if (least_bytes * header.bit_depth > size) {
        return trf_error_set(error, TRF_ERROR_FORMAT,
                             "damaged PNG: %zu bytes cannot hold %u x %u pixels", size,
                             header.width, header.height);
    }
    *width = header.width;
    *height = header.height;
    return TRF_OK;
}

static trf_result decode(const uint8_t *bytes, size_t size, trf_image *image, trf_error *error)
{
    spng_ctx *png;
    int status = open_png(bytes, size, &png);
    if (status == SPNG_OK) {
        status = spng_decode_image(png, image->pixels->bytes, image->pixels->size, SPNG_FMT_RGBA8,
                                   SPNG_DECODE_TRNS);
    }
    spng_ctx_free(png);
    return status == SPNG_OK ? TRF_OK : report(status, error);
}

const trf_image_codec trf_png_codec = {TRF_PNG_SIGNATURE, TRF_PIXEL_RGBA8, measure, decode};
