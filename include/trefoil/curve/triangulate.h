/**
 * @file Cutting polygons into triangles.
 *
 * Contours may run either way, nest to any depth, touch, repeat points, overlap and cross. Every
 * decision is exact, and the time is O((n + k) log n) for n points and k crossings.
 */
#ifndef TRF_CURVE_TRIANGULATE_H
#define TRF_CURVE_TRIANGULATE_H

#include <trefoil/base.h>
#include <trefoil/math/types.h>

TRF_BEGIN_DECLS

#define TRF_MAX_POLYGON_POINTS     (1U << 22) /**< In all the contours of one polygon or shape. */
#define TRF_MAX_POLYGON_CROSSINGS  (1U << 20) /**< Pairs of edges that cross. */
#define TRF_MAX_POLYGON_COORDINATE 1e30F      /**< The greatest size of an x or a y. */

/** Which of the areas that contours enclose are filled. */
typedef enum trf_fill_rule {
    /** Those that the contours go around more often one way than the other, as in fonts. */
    TRF_FILL_NONZERO = 0,
    /** Those inside an odd number of contours. */
    TRF_FILL_EVEN_ODD = 1,
    /** Those inside the first contour and outside all others, whichever way each runs. */
    TRF_FILL_OUTLINE_MINUS_HOLES = 2,
} trf_fill_rule;

/** The triangles of a polygon. Fields may be added. */
typedef struct trf_triangulation {
    /**
     * The given points in their order, then one for each place where edges cross. If any do, points
     * are rounded to about 1e-7 of the largest coordinate; otherwise they are exactly as given.
     */
    const trf_vec2 *points;
    /** Three to a triangle, anticlockwise and with an area. Equal points go by their first. */
    const uint32_t *indices;
    uint32_t point_count;
    uint32_t index_count;
} trf_triangulation;

/**
 * Triangulates the area that contours fill. Triangles meet edge to edge, and use every point on the
 * area's border, so an outline and h holes that have n points and do not touch give n + 2h - 2.
 *
 * @param contour_sizes The number of points in each. A contour without area fills nothing.
 * @param points The contours, one after the other. Each closes by itself.
 * @param[out] out_triangulation Free it with trf_triangulation_destroy(). NULL on failure.
 * @return TRF_ERROR_INVALID_ARGUMENT for a point that is not finite or is past
 *     TRF_MAX_POLYGON_COORDINATE; TRF_ERROR_LIMIT for too many points or crossings.
 */
TRF_API trf_result trf_triangulate(trf_context *ctx, uint32_t contour_count,
                                   const uint32_t *contour_sizes, const trf_vec2 *points,
                                   trf_fill_rule fill_rule, trf_triangulation **out_triangulation);

/** Frees a triangulation, which may outlive its context. NULL is ignored. */
TRF_API void trf_triangulation_destroy(trf_triangulation *triangulation);

TRF_END_DECLS

#endif
