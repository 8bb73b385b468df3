/* Numbers for each pixel, in the formats that data sets use. */
#ifndef TRF_SRC_IO_IMAGE_ARRAY_WRITE_H
#define TRF_SRC_IO_IMAGE_ARRAY_WRITE_H

#include "io/output/output.h"

typedef struct trf_pixel_array {
    const void *values; /* in rows from the top */
    uint32_t width;
    uint32_t height;
    uint32_t channels; /* 1 or 3 */
    bool whole;        /* uint32_t, not float */
} trf_pixel_array;

/* NumPy's format 1.0, in the shape (height, width) or (height, width, 3). */
void trf_npy_write(const trf_pixel_array *array, trf_output *output);

/* A Portable Float Map, so only of floats. */
void trf_pfm_write(const trf_pixel_array *array, trf_output *output);

#endif
