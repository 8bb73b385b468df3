/* What each image format provides. */
#ifndef TRF_SRC_IO_IMAGE_CODEC_H
#define TRF_SRC_IO_IMAGE_CODEC_H

#include "image/image.h"
#include "io/output/output.h"

typedef struct trf_image_decoder {
    const char *signature; /* the first bytes of every file */
    trf_result (*measure)(const uint8_t *bytes, size_t size, uint32_t *width, uint32_t *height,
                          trf_error *error);
    /* Sets every pixel of an image of the measured size. */
    trf_result (*decode)(const uint8_t *bytes, size_t size, trf_image *image, trf_error *error);
} trf_image_decoder;

extern const trf_image_decoder trf_png_decoder;
extern const trf_image_decoder trf_jpeg_decoder;

#define TRF_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

/* False when out of memory. */
bool trf_png_write(const trf_image *image, trf_output *output);

#endif
