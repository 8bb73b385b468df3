/* Radiance pictures, through stb_image with none of its other formats. */
#include "io/image/codec.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define STB_IMAGE_STATIC
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_ASSERT(condition) ((void)0)
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

enum {
    RGBE_SIZE = 4,
    LONGEST_RUN = 127 /* which takes two bytes in each channel */
};

typedef struct stream {
    const uint8_t *at;
    size_t left;
    bool overrun;
} stream;

/*
 * stb takes what is missing from a file for zeros, and in a compressed row waits for ever for
 * something else. So the end is noted, and followed by line feeds, which end any header or row.
 */
static int read_bytes(void *user, char *out, int wanted)
{
    stream *in = user;
    size_t count = TRF_MIN((size_t)wanted, in->left);
    // It needs all of a request for one pixel; a longer one only fills its buffer.
    if (count == 0 || (wanted <= RGBE_SIZE && count < (size_t)wanted)) {
        in->overrun = true;
        memset(out, '\n', (size_t)wanted);
        return wanted;
    }
    memcpy(out, in->at, count);
    in->at += count;
    in->left -= count;
    return (int)count;
}

static int has_ended(void *user)
{
    const stream *in = user;
    return in->overrun;
}

/* This format never skips. */
static const stbi_io_callbacks callbacks = {read_bytes, NULL, has_ended};

static trf_result measure(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height,
                          trf_error *error)
{
    int columns = 0;
    int rows = 0;
    if (!stbi_info_from_callbacks(&callbacks, &(stream){bytes, size, false}, &columns, &rows,
                                  NULL) ||
        columns <= 0 || rows <= 0) {
        return trf_error_set(error, TRF_ERROR_FORMAT,
                             "damaged HDR: the header lacks \"FORMAT=32-bit_rle_rgbe\", or a size "
                             "of the form \"-Y 512 +X 1024\"");
    }
    // No memory is spent on a header that promises more than the file could hold.
    if ((uint64_t)columns * (uint64_t)rows / LONGEST_RUN > size / 2 / RGBE_SIZE) {
        return trf_error_set(error, TRF_ERROR_FORMAT,
                             "damaged HDR: %zu bytes cannot hold %d x %d pixels", size, columns,
                             rows);
    }
    *width = (uint32_t)columns;
    *height = (uint32_t)rows;
    return TRF_OK;
}

static trf_result decode(const uint8_t *bytes, size_t size, trf_image *image, trf_error *error)
{
    stream in = {bytes, size, false};
    int columns;
    int rows;
    float *pixels = stbi_loadf_from_callbacks(&callbacks, &in, &columns, &rows, NULL, 4);
    trf_result result = TRF_OK;
    if (in.overrun || !pixels) {
        result = trf_error_set(error, TRF_ERROR_FORMAT, "damaged HDR: %s",
                               in.overrun ? "it is cut short" : stbi_failure_reason());
    } else {
        memcpy(image->pixels->bytes, pixels, image->pixels->size);
    }
    stbi_image_free(pixels);
    return result;
}

const trf_image_codec trf_hdr_codec = {"#?R", TRF_PIXEL_RGBA32F, measure, decode};
