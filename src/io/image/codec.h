/* What each image format provides. */
#ifndef TRF_SRC_IO_IMAGE_CODEC_H
#define TRF_SRC_IO_IMAGE_CODEC_H

#include "image/image.h"
#include "io/output/output.h"

typedef struct trf_image_codec {
    const char *signature; /* the first bytes of every file, with '_' for any */
    trf_pixel_format format;
    trf_result (*measure)(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height,
                          trf_error *error);
    /* Sets every pixel of an image of the measured size. */
    trf_result (*decode)(const uint8_t *bytes, size_t size, trf_image *image, trf_error *error);
} trf_image_codec;

extern const trf_image_codec trf_png_codec;
extern const trf_image_codec trf_jpeg_codec;
extern const trf_image_codec trf_webp_codec;
extern const trf_image_codec trf_hdr_codec;

#define TRF_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define TRF_JPEG_QUALITY  92

/* Of 8-bit pixels. False when out of memory. */
bool trf_png_write(const trf_image *image, trf_output *output);
bool trf_jpeg_write(const trf_image *image, trf_output *output);

/* JPEG has no alpha, and the pages that show such pictures are mostly white. */
static inline void trf_lay_on_white(const trf_blob *pixels, uint8_t *rgb)
{
    for (const uint8_t *pixel = pixels->bytes; pixel < pixels->bytes + pixels->size; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            *rgb++ = (uint8_t)(255 - ((255 - pixel[channel]) * pixel[3] + 127) / 255);
        }
    }
}

#endif
