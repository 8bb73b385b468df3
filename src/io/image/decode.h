#ifndef TRF_SRC_IO_IMAGE_DECODE_H
#define TRF_SRC_IO_IMAGE_DECODE_H

#include <trefoil/io/image_file.h>

typedef struct trf_image_header {
    uint32_t width;
    uint32_t height;
    trf_pixel_format format;
} trf_image_header;

/*
 * The image that trf_image_decode() would make, from the header alone. It refuses
 * other formats and sizes past the limits in the same words.
 */
trf_result trf_image_peek(const void *bytes, size_t size, trf_image_header *out_header,
                          trf_error *error);

#endif
