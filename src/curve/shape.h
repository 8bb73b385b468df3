/* The inside of a shape, for the generators that fill one. */
#ifndef TRF_SRC_CURVE_SHAPE_H
#define TRF_SRC_CURVE_SHAPE_H

#include <trefoil/curve/shape.h>

#include "curve/outline.h"

typedef struct trf_shape_data {
    trf_resource resource;
    TRF_ARRAY(trf_curve_data *) contours; /* held; the outline, then the holes */
} trf_shape_data;

extern const trf_resource_type trf_shape_type;

static inline trf_shape_data *trf_shape_find(const trf_context *ctx, trf_shape shape)
{
    return trf_resource_find(ctx, &trf_shape_type, shape.id);
}

/* For a shape that is still being made. The first contour is the outline. */
trf_result trf_shape_add_contour(trf_context *ctx, trf_shape_data *shape, trf_curve contour);

/* A closed polyline through the points that lie `stride` bytes apart. */
trf_result trf_curve_create_polygon(trf_context *ctx, uint32_t count, const trf_vec2 *points,
                                    size_t stride, trf_curve *out_curve);

/* Flattens a shape and finds its area. On failure there is nothing to free. */
trf_result trf_shape_build_region(trf_context *ctx, const trf_shape_data *shape,
                                  uint32_t curve_segments, trf_region *region);

#endif
