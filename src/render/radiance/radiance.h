/*
 * Light from all around, blurred ahead of time for each roughness. It knows no graphics API.
 *
 * The result is one image: a row of octahedral maps, each half as wide as the one before and with
 * a border of one texel. Level i is for the roughness r at which (LEVELS - 1) * r * (2 - r) is i.
 * A software rasteriser samples that far faster than a cube, and needs no shader to make it.
 */
#ifndef TRF_SRC_RENDER_RADIANCE_RADIANCE_H
#define TRF_SRC_RENDER_RADIANCE_RADIANCE_H

#include "render/radiance/octahedron.h"
#include "scene/texture.h"

#define TRF_RADIANCE_SIZE   640
#define TRF_RADIANCE_LEVELS 6

/* Where a level's border starts. */
#define TRF_RADIANCE_START(level)                                                                  \
    (2 * (TRF_RADIANCE_SIZE + (level) - (TRF_RADIANCE_SIZE >> (level))))

#define TRF_RADIANCE_WIDTH  TRF_RADIANCE_START(TRF_RADIANCE_LEVELS)
#define TRF_RADIANCE_HEIGHT (TRF_RADIANCE_SIZE + 2)

/* The image for a cube or panorama with pixels, as RGB9_E5, for trf_free(). NULL when out of
 * memory. */
uint32_t *trf_radiance_make(const trf_allocator *allocator, const trf_texture_data *texture);

/* Fills in a map's light from such a texture. False when out of memory. */
bool trf_radiance_unwrap(const trf_allocator *allocator, const trf_texture_data *texture,
                         trf_octahedron *map);

#endif
