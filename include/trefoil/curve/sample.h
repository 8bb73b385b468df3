/**
 * @file Points, tangents, lengths and frames of a curve. These calls write nothing to the context,
 * so they may overlap.
 *
 * `t` is the curve's own parameter; `u` is a fraction of its length. Both run from 0 to 1. Other
 * values wrap round a curve that was made `closed` and are clamped on any other; NaN counts as 0.
 * Calls that return a value give zeros for a handle that is not valid.
 */
#ifndef TRF_CURVE_SAMPLE_H
#define TRF_CURVE_SAMPLE_H

#include <trefoil/curve/curve.h>

TRF_BEGIN_DECLS

/** A place on a curve with three unit axes; binormal = tangent x normal. */
typedef struct trf_curve_frame {
    trf_vec3 position;
    trf_vec3 tangent;
    trf_vec3 normal;
    trf_vec3 binormal;
} trf_curve_frame;

/** The length, measured along the chords that `arc_length_divisions` sets. */
TRF_API float trf_curve_get_length(const trf_context *ctx, trf_curve curve);

/** The `t` at which the fraction `u` of the length has been covered. */
TRF_API float trf_curve_get_t_at(const trf_context *ctx, trf_curve curve, float u);

/** The point at `t`. */
TRF_API trf_vec3 trf_curve_get_point(const trf_context *ctx, trf_curve curve, float t);

/** The point at the fraction `u` of the length. */
TRF_API trf_vec3 trf_curve_get_point_at(const trf_context *ctx, trf_curve curve, float u);

/**
 * The unit direction at `t`: as in three.js, that of a very short chord. Where the curve rests or
 * turns back, it is the direction in which it came; on a curve with no length, +X.
 */
TRF_API trf_vec3 trf_curve_get_tangent(const trf_context *ctx, trf_curve curve, float t);

/** The unit direction at the fraction `u` of the length. */
TRF_API trf_vec3 trf_curve_get_tangent_at(const trf_context *ctx, trf_curve curve, float u);

/**
 * Flattens a curve into `divisions + 1` points at even steps of `t`.
 *
 * A chain is flattened part by part, as in three.js: a line gives its ends and a polyline its
 * points, an ellipse has twice the divisions and a spline that many for each of its points. A point
 * that repeats the one before it is left out.
 *
 * @param divisions 1 or more.
 * @param[out] out_points Room for `capacity` points; NULL to ask how much is needed.
 * @param[out] out_count How many were written or, without `out_points`, the capacity needed.
 * @return TRF_ERROR_INVALID_ARGUMENT for less capacity than that, TRF_ERROR_LIMIT if that is more
 *         than TRF_MAX_CURVE_POINTS.
 */
TRF_API trf_result trf_curve_get_points(const trf_context *ctx, trf_curve curve, uint32_t divisions,
                                        uint32_t capacity, trf_vec3 *out_points,
                                        uint32_t *out_count);

/**
 * Gives points at even steps of length, from the start to the end.
 *
 * @param divisions 1 or more, and below TRF_MAX_CURVE_POINTS.
 * @param[out] out_points Room for `divisions + 1`.
 */
TRF_API trf_result trf_curve_get_spaced_points(const trf_context *ctx, trf_curve curve,
                                               uint32_t divisions, trf_vec3 *out_points);

/**
 * Gives frames at even steps of length, each turned as little as it can be from the one before
 * (parallel transport). The first normal points against the axis along which the first tangent is
 * smallest. These are the frames of three.js's computeFrenetFrames().
 *
 * @param segments 1 or more, and below TRF_MAX_CURVE_POINTS.
 * @param closed Makes the last frame equal to the first, and spreads the twist that this takes.
 * @param[out] out_frames Room for `segments + 1`.
 * @return TRF_ERROR_INVALID_ARGUMENT also if a callback gave a point that is not finite.
 */
TRF_API trf_result trf_curve_compute_frames(const trf_context *ctx, trf_curve curve,
                                            uint32_t segments, bool closed,
                                            trf_curve_frame *out_frames);

TRF_END_DECLS

#endif
