/* The inside of a curve, for what flattens one or sweeps along one. */
#ifndef TRF_SRC_CURVE_CURVE_H
#define TRF_SRC_CURVE_CURVE_H

#include <trefoil/curve/sample.h>

#include "base/resource.h"
#include "curve/piece.h"

/* A chain has any number of pieces, and every other curve has one. */
typedef struct trf_curve_data {
    trf_resource resource;
    trf_curve_desc desc;
    trf_piece *pieces;
    uint32_t piece_count;
    uint32_t span_count;    /* of all pieces, counting each as one at least */
    double *piece_starts;   /* the length before each piece, and last the whole length */
    trf_length_table table; /* a chain's own; else that of its piece */
    /* The arrays that the pieces point into. `lengths` holds `piece_starts` and every table. */
    trf_vec3 *points;
    trf_cubic *spans;
    double *lengths;
} trf_curve_data;

typedef struct trf_curve_sample {
    wide3 point;
    wide3 tangent;
} trf_curve_sample;

extern const trf_resource_type trf_curve_type;

static inline trf_curve_data *trf_curve_find(const trf_context *ctx, trf_curve curve)
{
    return trf_resource_find(ctx, &trf_curve_type, curve.id);
}

static inline trf_curve_data *trf_curve_require(trf_context *ctx, trf_curve curve)
{
    return trf_resource_require(ctx, &trf_curve_type, curve.id);
}

static inline double trf_curve_length(const trf_curve_data *curve)
{
    return curve->piece_starts[curve->piece_count];
}

/* Creates a curve from pieces that have been checked. Of each, only `desc` is read. */
trf_result trf_curve_assemble(trf_context *ctx, const trf_curve_desc *desc, uint32_t piece_count,
                              const trf_piece *pieces, trf_curve *out_curve);

/* Fits and measures every piece, and then the whole. */
void trf_curve_measure(trf_curve_data *curve);

/* In these, `t` and `u` are from 0 to 1. */
double trf_length_table_t_at(const trf_length_table *table, double u);
wide3 trf_curve_point(const trf_curve_data *curve, double t);
trf_curve_sample trf_curve_sample_at(const trf_curve_data *curve, double u);
trf_curve_sample trf_piece_sample_at(const trf_piece *piece, double u);

/*
 * trf_curve_get_points() in two steps. The second needs room for as many points as the first gives,
 * and returns how many it wrote.
 */
uint64_t trf_curve_flat_capacity(const trf_curve_data *curve, uint32_t divisions);
uint32_t trf_curve_flatten(const trf_curve_data *curve, uint32_t divisions, trf_vec3 *points);

#endif
