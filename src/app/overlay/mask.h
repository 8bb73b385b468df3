/* Coverage masks: how much of each pixel a small shape covers. */
#ifndef TRF_SRC_APP_OVERLAY_MASK_H
#define TRF_SRC_APP_OVERLAY_MASK_H

#include <trefoil/math.h>

#include "curve/triangulate/region.h"

#define TRF_MAX_MASK_SIZE 2048

/* Pixels, with +Y down, from the shape's origin. */
typedef struct trf_pixel_box {
    int32_t left, top;
    uint32_t width, height;
} trf_pixel_box;

/* All zeros is an empty one. It keeps its memory from shape to shape. */
typedef struct trf_mask {
    trf_pixel_box box;
    TRF_ARRAY(float) values; /* 0 to 1, in rows from the top */
    TRF_ARRAY(float) spare;
} trf_mask;

/* Makes the mask blank, and large enough for all from `low` to `high`. */
trf_result trf_mask_begin(trf_context *ctx, trf_mask *mask, trf_vec2 low, trf_vec2 high);

/* Adds all that is within `radius` of a segment. */
void trf_mask_add_stroke(trf_mask *mask, trf_vec2 from, trf_vec2 to, float radius);

/* Becomes a region, given with +Y up and moved right by `shift`, with each pixel's exact area. */
trf_result trf_mask_fill_region(trf_context *ctx, trf_mask *mask, const trf_region *region,
                                float shift);

/* Becomes a rectangle's top left corner, with one more row and column of its solid inside. */
trf_result trf_mask_fill_corner(trf_context *ctx, trf_mask *mask, uint32_t radius);

/* Becomes the shadow of what it is, for text of `size` pixels. */
trf_result trf_mask_make_shadow(trf_context *ctx, trf_mask *mask, float size);

void trf_mask_free(trf_context *ctx, trf_mask *mask);

#endif
