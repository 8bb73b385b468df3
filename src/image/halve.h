/* Making the next mipmap level. */
#ifndef TRF_SRC_IMAGE_HALVE_H
#define TRF_SRC_IMAGE_HALVE_H

#include <stdint.h>

#define TRF_LINEAR_LEVELS 4096

/* Between sRGB bytes and linear levels, which are fine enough to give every byte back. */
typedef struct trf_srgb_tables {
    uint16_t to_linear[256];
    uint8_t to_srgb[TRF_LINEAR_LEVELS];
} trf_srgb_tables;

typedef struct trf_pixels {
    const uint8_t *bytes;
    uint32_t width;
    uint32_t height;
} trf_pixels;

void trf_srgb_tables_init(trf_srgb_tables *tables);

static inline uint32_t trf_halved(uint32_t size)
{
    return size > 1 ? size / 2 : 1;
}

/*
 * Writes an image of half the width and height into `out`, which may be the source's own bytes.
 * With `srgb`, colours are averaged as light; with NULL, as plain numbers.
 */
trf_pixels trf_pixels_halve(trf_pixels source, const trf_srgb_tables *srgb, uint8_t *out);

/* The same for pixels of four floats. An odd last row or column is left out. */
trf_pixels trf_pixels_halve_floats(trf_pixels source, uint8_t *out);

#endif
