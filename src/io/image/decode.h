#ifndef TRF_SRC_IO_IMAGE_DECODE_H
#define TRF_SRC_IO_IMAGE_DECODE_H

#include <trefoil/io/image_file.h>

/*
 * The size of the image that trf_image_decode() would make, from the header alone. It refuses
 * other formats and sizes past the limits in the same words.
 */
trf_result trf_image_peek_size(const void *bytes, size_t size, uint32_t *out_width,
                               uint32_t *out_height, trf_error *error);

#endif
