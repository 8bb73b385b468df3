/* The inside of an overlay. */
#ifndef TRF_SRC_APP_OVERLAY_OVERLAY_H
#define TRF_SRC_APP_OVERLAY_OVERLAY_H

#include <trefoil/app/overlay.h>

#include "app/overlay/atlas.h"
#include "app/overlay/batch.h"
#include "curve/font.h"

struct trf_overlay {
    trf_context *ctx;
    float pixel_ratio;
    trf_quad_batch batch;
    trf_atlas atlas;
    trf_mask mask;
    trf_text_layout layout;
};

/* Halves go the same way on both sides of zero, so that moving a thing never resizes it. */
static inline float trf_snap_to_pixel(double place)
{
    return (float)floor(place + 0.5);
}

static inline trf_vec4 trf_overlay_ink(trf_color color, float opacity)
{
    return (trf_vec4){color.r, color.g, color.b, trf_clamp(opacity, 0, 1)};
}

/* Fails unless there is an overlay, and it has been begun. */
trf_result trf_overlay_check_begun(trf_overlay *overlay);

/* Adds a rounded rectangle, in whole pixels, to the item that is being made. */
trf_result trf_overlay_add_plate(trf_overlay *overlay, trf_edges edges, float radius, trf_vec4 ink);

#endif
