#ifndef TRF_SRC_IMAGE_IMAGE_H
#define TRF_SRC_IMAGE_IMAGE_H

#include <trefoil/image.h>

#include "base/blob.h"

struct trf_image {
    trf_blob *pixels;
    uint32_t width;
    uint32_t height;
    trf_pixel_format format;
    trf_allocator allocator;
};

/* As trf_image_create(), with the pixels left unset for a decoder to write. */
trf_result trf_image_create_unset(const trf_allocator *allocator, uint32_t width, uint32_t height,
                                  trf_pixel_format format, trf_image **out_image);

#endif
