/*
 * One texture that holds the masks of glyphs, shadows and corners, as the alpha of white. Its
 * coordinates are texels, so those that have been handed out still hold when it grows.
 */
#ifndef TRF_SRC_APP_OVERLAY_ATLAS_H
#define TRF_SRC_APP_OVERLAY_ATLAS_H

#include <trefoil/scene/texture.h>

#include "app/overlay/mask.h"

typedef enum trf_mask_kind {
    TRF_MASK_CORNER,
    TRF_MASK_GLYPH,
    TRF_MASK_SHADOW,
} trf_mask_kind;

/* What a mask is of. It has no padding, so its bytes can be hashed. */
typedef struct trf_atlas_key {
    uint64_t font;
    uint32_t glyph;
    uint16_t size; /* a glyph's in steps, a corner's in pixels */
    uint8_t phase; /* where within a pixel the glyph starts */
    uint8_t kind;
} trf_atlas_key;

typedef struct trf_atlas_entry {
    trf_atlas_key key;
    trf_pixel_box box;
    uint32_t u, v;
    uint64_t last_frame;
} trf_atlas_entry;

typedef struct trf_atlas_shelf {
    uint32_t top, height, used_width;
} trf_atlas_shelf;

typedef struct trf_atlas {
    trf_texture texture;
    trf_image *image; /* square; NULL until the first mask */
    bool edited;      /* since the texture was given the image */
    TRF_ARRAY(trf_atlas_entry) entries;
    TRF_ARRAY(trf_atlas_shelf) shelves;
    trf_map numbers; /* of entries, from 1, by the hash of their keys */
    uint64_t frame;
    uint64_t area;      /* of all entries */
    uint64_t live_area; /* of those that this frame has used */
} trf_atlas;

trf_result trf_atlas_init(trf_context *ctx, trf_atlas *atlas);
void trf_atlas_free(trf_context *ctx, trf_atlas *atlas);

/* Starts a frame. If the last one left most of a large atlas unused, all is forgotten. */
void trf_atlas_begin(trf_atlas *atlas);

bool trf_atlas_find(trf_atlas *atlas, trf_atlas_key key, trf_atlas_entry *entry);
trf_result trf_atlas_add(trf_context *ctx, trf_atlas *atlas, trf_atlas_key key,
                         const trf_mask *mask, trf_atlas_entry *entry);

/* Hands the texture what has been added. */
trf_result trf_atlas_flush(trf_context *ctx, trf_atlas *atlas);

#endif
