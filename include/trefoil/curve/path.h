/**
 * @file A pen that draws a chain of curves in the XY plane, as three.js's Path does.
 *
 * The pen starts at the origin, and each call draws on from where the last one ended. A number that
 * is not within TRF_MAX_CURVE_EXTENT of zero is TRF_ERROR_INVALID_ARGUMENT, and draws nothing.
 */
#ifndef TRF_CURVE_PATH_H
#define TRF_CURVE_PATH_H

#include <trefoil/curve/curve.h>

TRF_BEGIN_DECLS

/** What has been drawn so far, and where the pen is. Zero is null. */
typedef struct trf_path {
    uint64_t id;
} trf_path;

/** Creates an empty path. Free it with trf_path_destroy(). */
TRF_API trf_result trf_path_create(trf_context *ctx, trf_path *out_path);

/** Frees a path. Curves made from it live on. Null is ignored. */
TRF_API void trf_path_destroy(trf_context *ctx, trf_path path);

/** Whether the handle names a live path. */
TRF_API bool trf_path_is_valid(const trf_context *ctx, trf_path path);

/** Forgets what was drawn and returns the pen to the origin. The memory is kept for reuse. */
TRF_API trf_result trf_path_clear(trf_context *ctx, trf_path path);

/** Where the pen is; zeros for a handle that is not valid. */
TRF_API trf_vec2 trf_path_get_current_point(const trf_context *ctx, trf_path path);

/** Moves the pen without drawing. */
TRF_API trf_result trf_path_move_to(trf_context *ctx, trf_path path, float x, float y);

/** Draws a straight line. */
TRF_API trf_result trf_path_line_to(trf_context *ctx, trf_path path, float x, float y);

/** Draws a quadratic Bézier curve. */
TRF_API trf_result trf_path_quadratic_curve_to(trf_context *ctx, trf_path path, float control_x,
                                               float control_y, float x, float y);

/** Draws a cubic Bézier curve. */
TRF_API trf_result trf_path_bezier_curve_to(trf_context *ctx, trf_path path, float control1_x,
                                            float control1_y, float control2_x, float control2_y,
                                            float x, float y);

/** Draws a smooth curve from the pen through one or more points. */
TRF_API trf_result trf_path_spline_through(trf_context *ctx, trf_path path, uint32_t count,
                                           const trf_vec2 *points);

/**
 * Draws an arc of a circle about (x, y), as three.js's absarc() does. Angles are anticlockwise from
 * +X. Unless it is the first thing drawn, a line joins the pen to its start.
 */
TRF_API trf_result trf_path_arc(trf_context *ctx, trf_path path, float x, float y, float radius,
                                float start_angle, float end_angle, bool clockwise);

/** As trf_path_arc(), for an ellipse whose axes are turned by `rotation`. */
TRF_API trf_result trf_path_ellipse(trf_context *ctx, trf_path path, float x, float y,
                                    float x_radius, float y_radius, float start_angle,
                                    float end_angle, bool clockwise, float rotation);

/** Draws a line back to the start of the first thing drawn, unless the pen is there. */
TRF_API trf_result trf_path_close(trf_context *ctx, trf_path path);

/** Creates a chain of what has been drawn so far. Release it with trf_curve_release(). */
TRF_API trf_result trf_curve_create_from_path(trf_context *ctx, trf_path path,
                                              trf_curve *out_curve);

TRF_END_DECLS

#endif
