/*
 * One curve that is not a chain. All kinds but the ellipse and the callback become a row of cubic
 * polynomials when their points are set, so evaluating one never looks at its kind again.
 */
#ifndef TRF_SRC_CURVE_PIECE_H
#define TRF_SRC_CURVE_PIECE_H

#include <trefoil/curve/curve.h>

#include "base/context.h"
#include "math/wide.h"

/* c0 + c1 w + c2 w^2 + c3 w^3, for w from 0 to 1. */
typedef struct trf_cubic {
    wide3 c0, c1, c2, c3;
} trf_cubic;

/* The length up to each of `divisions + 1` even steps of t. */
typedef struct trf_length_table {
    double *lengths;
    uint32_t divisions;
} trf_length_table;

/* Its arrays belong to the curve that it is a piece of. */
typedef struct trf_piece {
    trf_curve_desc desc;
    trf_cubic *spans;
    uint32_t span_count; /* 0 for an ellipse or a callback */
    trf_length_table table;
    double sweep;         /* of an ellipse: signed, one turn at most */
    wide3 x_axis, y_axis; /* of an ellipse: as long as its radii */
} trf_piece;

static inline bool trf_curve_number_is_valid(double value)
{
    return fabs(value) <= TRF_MAX_CURVE_EXTENT;
}

static inline bool trf_curve_point_is_valid(wide3 point)
{
    return trf_curve_number_is_valid(point.x) && trf_curve_number_is_valid(point.y) &&
           trf_curve_number_is_valid(point.z);
}

/* Whether two points differ by no more than rounding to floats of up to `size` can explain. */
static inline bool trf_curve_points_meet(trf_vec3 a, trf_vec3 b, double size)
{
    double slack = 4 * FLT_EPSILON * size;
    return wide_square(wide_between(a, b)) <= slack * slack;
}

static inline bool trf_piece_is_straight(const trf_curve_desc *desc)
{
    return desc->kind == TRF_CURVE_LINE || desc->kind == TRF_CURVE_POLYLINE;
}

/* Both set the last error. The first also resets the fields that the kind ignores. */
trf_result trf_piece_check(trf_context *ctx, trf_curve_desc *desc);
trf_result trf_curve_check_points(trf_context *ctx, uint32_t count, const trf_vec3 *points);

uint32_t trf_piece_count_spans(const trf_curve_desc *desc);

/* Works out the spans, or the ellipse, from `desc`. */
void trf_piece_fit(trf_piece *piece);

/* The size of the numbers that its ends are worked out from, for trf_curve_points_meet(). */
double trf_piece_size(const trf_piece *piece);

/* For an ellipse, a callback, or t = 1. */
wide3 trf_piece_special_point(const trf_piece *piece, double t);

static inline wide3 trf_cubic_point(const trf_cubic *cubic, double w)
{
    wide3 rest = wide_add_scaled(cubic->c1, wide_add_scaled(cubic->c2, cubic->c3, w), w);
    return wide_add_scaled(cubic->c0, rest, w);
}

/* `t` is from 0 to 1. The ends are exactly the control points that they lie on. */
static inline wide3 trf_piece_point(const trf_piece *piece, double t)
{
    double place = t * piece->span_count;
    uint32_t span = (uint32_t)place;
    return span < piece->span_count ? trf_cubic_point(&piece->spans[span], place - span)
                                    : trf_piece_special_point(piece, t);
}

#endif
