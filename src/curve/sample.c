/* Lengths, points and tangents. */
#include "curve/curve.h"

/* A whole chain, or else one piece. */
typedef struct track {
    bool is_chain;
    const trf_curve_data *chain;
    const trf_piece *piece;
    uint32_t span_count;
    double length;
} track;

static track track_of_piece(const trf_piece *piece)
{
    return (track){false, NULL, piece, piece->span_count,
                   piece->table.lengths[piece->table.divisions]};
}

static track track_of(const trf_curve_data *curve)
{
    return curve->desc.kind == TRF_CURVE_CHAIN
               ? (track){true, curve, NULL, curve->span_count, trf_curve_length(curve)}
               : track_of_piece(curve->pieces);
}

/* The first of the `count` intervals between rising `bounds` that reaches `value`. */
static uint32_t find_interval(const double *bounds, uint32_t count, double value,
                              double *out_fraction)
{
    uint32_t index = 0;
    while (count > 1) {
        uint32_t half = count / 2;
        index += bounds[index + half] < value ? half : 0;
        count -= half;
    }
    double width = bounds[index + 1] - bounds[index];
    *out_fraction = width > 0 ? wide_clamp((value - bounds[index]) / width, 0, 1) : 0;
    return index;
}

double trf_length_table_t_at(const trf_length_table *table, double u)
{
    double fraction, length = u * table->lengths[table->divisions];
    uint32_t index = find_interval(table->lengths, table->divisions, length, &fraction);
    return u < 1 ? (index + fraction) / table->divisions : 1;
}

static wide3 chain_point(const trf_curve_data *chain, double t)
{
    if (chain->piece_count == 0) {
        return (wide3){0};
    }
    double u, length = t * trf_curve_length(chain);
    const trf_piece *piece =
        &chain->pieces[find_interval(chain->piece_starts, chain->piece_count, length, &u)];
    return trf_piece_point(piece, trf_length_table_t_at(&piece->table, u));
}

static inline wide3 point_on(const track *along, double t)
{
    return along->is_chain ? chain_point(along->chain, t) : trf_piece_point(along->piece, t);
}

wide3 trf_curve_point(const trf_curve_data *curve, double t)
{
    return curve->desc.kind == TRF_CURVE_CHAIN ? chain_point(curve, t)
                                               : trf_piece_point(curve->pieces, t);
}

static void fill_table(const track *along, const trf_length_table *table)
{
    wide3 last = point_on(along, 0);
    table->lengths[0] = 0;
    for (uint32_t i = 1; i <= table->divisions; i++) {
        wide3 next = point_on(along, (double)i / table->divisions);
        table->lengths[i] = table->lengths[i - 1] + wide_length(wide_sub(next, last));
        last = next;
    }
}

void trf_curve_measure(trf_curve_data *curve)
{
    curve->piece_starts[0] = 0;
    for (uint32_t i = 0; i < curve->piece_count; i++) {
        trf_piece *piece = &curve->pieces[i];
        trf_piece_fit(piece);
        fill_table(&(track){.piece = piece}, &piece->table);
        curve->piece_starts[i + 1] = curve->piece_starts[i] + track_of_piece(piece).length;
    }
    // A chain's t is its length already, but three.js measures it again along chords, which cut
    // its corners. Only the same table puts the rings of a tube in the same places.
    if (curve->desc.kind == TRF_CURVE_CHAIN) {
        fill_table(&(track){.is_chain = true, .chain = curve}, &curve->table);
    }
}

static wide3 offset_after(const track *along, double t, wide3 point, double step)
{
    return wide_sub(point_on(along, wide_clamp(t + step, 0, 1)), point);
}

/*
 * The offset to where the track is first `least` away from `point`, going from `t` the way that
 * `step` does; zero if it never is.
 */
static wide3 first_motion(const track *along, double t, wide3 point, double step, double least)
{
    double resting = 0;
    while (!(wide_length(offset_after(along, t, point, step)) > least)) {
        if (fabs(step) >= 1) {
            return (wide3){0};
        }
        resting = step;
        step *= 2;
    }
    for (int i = 0; i < 24; i++) {
        double middle = (resting + step) / 2;
        bool moved = wide_length(offset_after(along, t, point, middle)) > least;
        *(moved ? &step : &resting) = middle;
    }
    return offset_after(along, t, point, step);
}

/* Where the chord around `t` is too short to trust: the way it came, else the way it goes on. */
static wide3 direction_at_rest(const track *along, double t, wide3 point, double step, double noise)
{
    double least = wide_max(noise, 1e-8 * along->length);
    wide3 direction = wide_scale(first_motion(along, t, point, -step, least), -1);
    if (wide_square(direction) == 0) {
        direction = first_motion(along, t, point, step, least);
    }
    return wide_square(direction) > 0 ? direction : (wide3){1, 0, 0};
}

/*
 * The tangent is three.js's chord and not the derivative, because the slight lean of the first one
 * decides which axis the frames start from. On a long curve the chord shrinks with the spans.
 */
static trf_curve_sample sample_on(const track *along, double t)
{
    double step = along->span_count > 100 ? 0.01 / along->span_count : 1e-4;
    wide3 point = point_on(along, t);
    wide3 chord =
        wide_sub(point_on(along, wide_min(t + step, 1)), point_on(along, wide_max(t - step, 0)));
    double noise = 1e-13 * (fabs(point.x) + fabs(point.y) + fabs(point.z) + along->length);
    if (!(wide_square(chord) > noise * noise)) {
        chord = direction_at_rest(along, t, point, step, noise);
    }
    return (trf_curve_sample){point, wide_normalize(chord)};
}

trf_curve_sample trf_curve_sample_at(const trf_curve_data *curve, double u)
{
    track along = track_of(curve);
    return sample_on(&along, trf_length_table_t_at(&curve->table, u));
}

trf_curve_sample trf_piece_sample_at(const trf_piece *piece, double u)
{
    track along = track_of_piece(piece);
    return sample_on(&along, trf_length_table_t_at(&piece->table, u));
}

static double within_range(const trf_curve_data *curve, double t)
{
    return wide_clamp(curve->desc.closed && (t < 0 || t > 1) ? t - floor(t) : t, 0, 1);
}

static double t_at(const trf_curve_data *curve, float u)
{
    return trf_length_table_t_at(&curve->table, within_range(curve, u));
}

float trf_curve_get_length(const trf_context *ctx, trf_curve curve)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    return data ? (float)trf_curve_length(data) : 0;
}

float trf_curve_get_t_at(const trf_context *ctx, trf_curve curve, float u)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    return data ? (float)t_at(data, u) : 0;
}

trf_vec3 trf_curve_get_point(const trf_context *ctx, trf_curve curve, float t)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    return data ? narrow(trf_curve_point(data, within_range(data, t))) : (trf_vec3){0};
}

trf_vec3 trf_curve_get_point_at(const trf_context *ctx, trf_curve curve, float u)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    return data ? narrow(trf_curve_point(data, t_at(data, u))) : (trf_vec3){0};
}

trf_vec3 trf_curve_get_tangent(const trf_context *ctx, trf_curve curve, float t)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    if (!data) {
        return (trf_vec3){0};
    }
    track along = track_of(data);
    return narrow(sample_on(&along, within_range(data, t)).tangent);
}

trf_vec3 trf_curve_get_tangent_at(const trf_context *ctx, trf_curve curve, float u)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    return data ? narrow(trf_curve_sample_at(data, within_range(data, u)).tangent) : (trf_vec3){0};
}
