/* Contours as rows of points, gathered from curves or from a font's pen. */
#ifndef TRF_SRC_CURVE_OUTLINE_H
#define TRF_SRC_CURVE_OUTLINE_H

#include "curve/curve.h"
#include "curve/triangulate/region.h"

/* All zeros is an empty one. */
typedef struct trf_outline {
    TRF_ARRAY(trf_vec2) points;
    TRF_ARRAY(uint32_t) sizes;
    uint32_t open_from; /* the first point of the contour that is being drawn */
} trf_outline;

/* Makes room for `count` more points, within TRF_MAX_POLYGON_POINTS. */
trf_result trf_outline_reserve(trf_context *ctx, trf_outline *outline, uint64_t count);

/*
 * Ends a contour with the points added since the last one ended. Neighbours that only rounding
 * tells apart become one, since the edge between them would point anywhere and wreck a bevel.
 */
trf_result trf_outline_end_contour(trf_context *ctx, trf_outline *outline);

/* Adds a curve as a whole contour. */
trf_result trf_outline_add_curve(trf_context *ctx, trf_outline *outline,
                                 const trf_curve_data *curve, uint32_t curve_segments);

static inline trf_contours trf_outline_contours(const trf_outline *outline)
{
    return (trf_contours){outline->points.items, outline->sizes.items, outline->sizes.count};
}

void trf_outline_free(trf_context *ctx, trf_outline *outline);

#endif
