/**
 * @file Flat areas bounded by curves, for the shape and extrude generators to fill.
 *
 * Only x and y of a curve count, and a line closes it. It is flattened as trf_curve_get_points()
 * flattens the parts of a chain, so a polyline keeps its corners.
 */
#ifndef TRF_CURVE_SHAPE_H
#define TRF_CURVE_SHAPE_H

#include <trefoil/curve/curve.h>
#include <trefoil/curve/triangulate.h>

TRF_BEGIN_DECLS

/** A counted resource: the area inside an outline and outside all its holes. Zero is null. */
typedef struct trf_shape {
    uint64_t id;
} trf_shape;

/**
 * Creates a shape, which keeps its curves alive. They may run either way, touch and cross. Release
 * it with trf_shape_release().
 *
 * @param holes May be NULL if there are none.
 * @param[out] out_shape Null on failure.
 */
TRF_API trf_result trf_shape_create(trf_context *ctx, trf_curve outline, uint32_t hole_count,
                                    const trf_curve *holes, trf_shape *out_shape);

/** Creates a shape with no holes and straight edges between three or more points. */
TRF_API trf_result trf_shape_create_polygon(trf_context *ctx, uint32_t count,
                                            const trf_vec2 *points, trf_shape *out_shape);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_shape_retain(trf_context *ctx, trf_shape shape);

/** Gives up a reference. A shape lives while anything uses it. Null is ignored. */
TRF_API void trf_shape_release(trf_context *ctx, trf_shape shape);

/** Whether the handle names a live shape. */
TRF_API bool trf_shape_is_valid(const trf_context *ctx, trf_shape shape);

/** The outline, or null. */
TRF_API trf_curve trf_shape_get_outline(const trf_context *ctx, trf_shape shape);

/** The number of holes, or 0. */
TRF_API uint32_t trf_shape_get_hole_count(const trf_context *ctx, trf_shape shape);

/** A hole, counting from 0; null past the last. */
TRF_API trf_curve trf_shape_get_hole(const trf_context *ctx, trf_shape shape, uint32_t index);

/** Shapes, with a reference to each. Fields may be added. */
typedef struct trf_shape_list {
    const trf_shape *shapes;
    uint32_t count;
} trf_shape_list;

/**
 * Sorts loose contours, such as those of an SVG path, into shapes that cover what a fill rule
 * fills. They are in order of their leftmost points, and an island in a hole is a shape of its own.
 * A contour that is all of an outline or a hole is used as it is; where contours cross or are
 * joined, polylines take their place.
 *
 * @param curve_segments How finely curves are flattened to find that out; 1 or more, usually 12.
 * @param[out] out_list Free it with trf_shape_list_destroy(), before the context. NULL on failure.
 * @return TRF_ERROR_LIMIT past the limits of trf_triangulate().
 */
TRF_API trf_result trf_shape_list_create(trf_context *ctx, uint32_t count,
                                         const trf_curve *contours, trf_fill_rule fill_rule,
                                         uint32_t curve_segments, trf_shape_list **out_list);

/** Frees a list and releases its shapes. NULL is ignored. */
TRF_API void trf_shape_list_destroy(trf_context *ctx, trf_shape_list *list);

TRF_END_DECLS

#endif
