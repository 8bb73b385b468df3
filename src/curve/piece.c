#include "curve/piece.h"

#include "base/memory.h"

#define FULL_TURN (2 * TRF_PI_DOUBLE)

static const struct {
    const char *name;
    uint32_t points;
    bool or_more;
} kinds[] = {
    [TRF_CURVE_CATMULL_ROM] = {"Catmull-Rom curve", 2, true},
    [TRF_CURVE_LINE] = {"line", 2, false},
    [TRF_CURVE_POLYLINE] = {"polyline", 2, true},
    [TRF_CURVE_QUADRATIC_BEZIER] = {"quadratic Bezier curve", 3, false},
    [TRF_CURVE_CUBIC_BEZIER] = {"cubic Bezier curve", 4, false},
    [TRF_CURVE_SPLINE] = {"spline", 2, true},
    [TRF_CURVE_ELLIPSE] = {"ellipse", 1, false},
    [TRF_CURVE_FUNCTION] = {"function", 0, false},
};

trf_result trf_curve_check_points(trf_context *ctx, uint32_t count, const trf_vec3 *points)
{
    if (count > TRF_MAX_CURVE_POINTS) {
        return trf_fail(ctx, TRF_ERROR_LIMIT, "curve: %u points, past the limit of %u", count,
                        TRF_MAX_CURVE_POINTS);
    }
    if (count && !points) {
        return trf_fail_argument(ctx, "curve: the points are NULL");
    }
    for (uint32_t i = 0; i < count; i++) {
        wide3 point = widen(points[i]);
        if (!trf_curve_point_is_valid(point)) {
            return trf_fail_argument(ctx, "curve: point %u is (%g, %g, %g), not within %g of zero",
                                     i, point.x, point.y, point.z, TRF_MAX_CURVE_EXTENT);
        }
    }
    return TRF_OK;
}

static trf_curve_desc without_ignored_fields(const trf_curve_desc *desc)
{
    trf_curve_desc kept = trf_curve_desc_default();
    kept.kind = desc->kind;
    kept.arc_length_divisions = desc->arc_length_divisions;
    if (desc->kind == TRF_CURVE_FUNCTION) {
        kept.function = desc->function;
        kept.user = desc->user;
        return kept;
    }
    kept.point_count = desc->point_count;
    kept.points = desc->points;
    if (desc->kind == TRF_CURVE_POLYLINE) {
        kept.closed = desc->closed;
    } else if (desc->kind == TRF_CURVE_CATMULL_ROM) {
        kept.closed = desc->closed;
        kept.catmull_rom_type = desc->catmull_rom_type;
        kept.tension = desc->tension;
    } else if (desc->kind == TRF_CURVE_ELLIPSE) {
        kept.clockwise = desc->clockwise;
        kept.radii = desc->radii;
        kept.start_angle = desc->start_angle;
        kept.end_angle = desc->end_angle;
        kept.rotation = desc->rotation;
    }
    return kept;
}

static trf_result check_numbers(trf_context *ctx, const trf_curve_desc *desc)
{
    const struct {
        const char *name;
        float value;
    } numbers[] = {
        {"tension", desc->tension},     {"x radius", desc->radii.x},
        {"y radius", desc->radii.y},    {"start angle", desc->start_angle},
        {"end angle", desc->end_angle}, {"rotation", desc->rotation},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(numbers); i++) {
        if (!trf_curve_number_is_valid(numbers[i].value)) {
            return trf_fail_argument(ctx, "curve: the %s is %g, not within %g of zero",
                                     numbers[i].name, numbers[i].value, TRF_MAX_CURVE_EXTENT);
        }
    }
    return trf_curve_check_points(ctx, desc->point_count, desc->points);
}

trf_result trf_piece_check(trf_context *ctx, trf_curve_desc *desc)
{
    if ((unsigned)desc->kind >= TRF_COUNT_OF(kinds)) {
        return trf_fail_argument(ctx, "curve: there is no kind %d", (int)desc->kind);
    }
    *desc = without_ignored_fields(desc);
    uint32_t needed = kinds[desc->kind].points;
    bool or_more = kinds[desc->kind].or_more;
    if (or_more ? desc->point_count < needed : desc->point_count != needed) {
        return trf_fail_argument(ctx, "curve: the %s has %u points, but needs %u%s",
                                 kinds[desc->kind].name, desc->point_count, needed,
                                 or_more ? " or more" : "");
    }
    if ((unsigned)desc->catmull_rom_type > TRF_CATMULL_ROM_UNIFORM) {
        return trf_fail_argument(ctx, "curve: there is no Catmull-Rom type %d",
                                 (int)desc->catmull_rom_type);
    }
    if (desc->kind == TRF_CURVE_FUNCTION && !desc->function) {
        return trf_fail_argument(ctx, "curve: the function is NULL");
    }
    return check_numbers(ctx, desc);
}

uint32_t trf_piece_count_spans(const trf_curve_desc *desc)
{
    if (kinds[desc->kind].or_more) {
        return desc->point_count - !desc->closed;
    }
    return desc->point_count > 1;
}

/* The cubic that leaves `start` and covers `chord`, with these velocities at its ends. */
static trf_cubic hermite(wide3 start, wide3 chord, wide3 leaving, wide3 arriving)
{
    wide3 early = wide_sub(chord, leaving), late = wide_sub(chord, arriving);
    return (trf_cubic){start, leaving, wide_add_scaled(late, early, 2),
                       wide_sub(wide_scale(early, -1), late)};
}

static trf_cubic bezier(const trf_vec3 *points, uint32_t degree)
{
    return hermite(widen(points[0]), wide_between(points[0], points[degree]),
                   wide_scale(wide_between(points[0], points[1]), degree),
                   wide_scale(wide_between(points[degree - 1], points[degree]), degree));
}

/* From point `index` to the next. */
static wide3 chord_of(const trf_curve_desc *desc, uint32_t index)
{
    uint32_t next = index + 1 < desc->point_count ? index + 1 : 0;
    return wide_between(desc->points[index], desc->points[next]);
}

/*
 * The velocity at one end of `chord`, where `neighbour` adjoins it: the derivative of the parabola
 * through their three points, when each takes a time that grows with its length.
 */
static wide3 velocity_beside(const trf_curve_desc *desc, wide3 chord, wide3 neighbour)
{
    if (desc->kind == TRF_CURVE_SPLINE || desc->catmull_rom_type == TRF_CATMULL_ROM_UNIFORM) {
        return wide_scale(wide_add_scaled(chord, neighbour, 1), desc->tension);
    }
    double ratio = sqrt(wide_square(neighbour) / wide_square(chord));
    if (desc->catmull_rom_type == TRF_CATMULL_ROM_CENTRIPETAL) {
        ratio = sqrt(ratio);
    }
    ratio = ratio > 0 ? ratio : 1;
    return wide_scale(wide_add_scaled(wide_scale(chord, ratio), neighbour, 1 / ratio),
                      1 / (1 + ratio));
}

static trf_cubic fit_span(const trf_curve_desc *desc, uint32_t span, uint32_t span_count)
{
    wide3 start = widen(desc->points[span]), chord = chord_of(desc, span);
    // Between equal points the formula would run on, turn back and return. Rest there instead.
    if (trf_piece_is_straight(desc) || wide_square(chord) == 0) {
        return (trf_cubic){.c0 = start, .c1 = chord};
    }
    // Past an open end, a Catmull-Rom curve imagines the last chord again, and a spline none.
    wide3 before = desc->kind == TRF_CURVE_SPLINE ? (wide3){0} : chord, after = before;
    if (desc->closed || span > 0) {
        before = chord_of(desc, (span > 0 ? span : span_count) - 1);
    }
    if (desc->closed || span + 1 < span_count) {
        after = chord_of(desc, span + 1 < span_count ? span + 1 : 0);
    }
    return hermite(start, chord, velocity_beside(desc, chord, before),
                   velocity_beside(desc, chord, after));
}

static double sweep_of(const trf_curve_desc *desc)
{
    double start = desc->start_angle, end = desc->end_angle;
    if (start == end) {
        return 0;
    }
    double direction = desc->clockwise ? -1 : 1;
    double turns = direction * (end - start) / FULL_TURN;
    // As a float, 2 pi is a little more than a turn, and must not wrap round to a sliver.
    double slack = FLT_EPSILON * (fabs(start) + fabs(end)) / FULL_TURN;
    bool whole = fabs(turns) > 0.5 && fabs(turns - round(turns)) <= slack;
    return direction * FULL_TURN * (whole ? 1 : turns - floor(turns));
}

void trf_piece_fit(trf_piece *piece)
{
    const trf_curve_desc *desc = &piece->desc;
    if (desc->kind == TRF_CURVE_ELLIPSE) {
        double sine, cosine;
        trf_sin_cos(desc->rotation, &sine, &cosine);
        piece->x_axis = wide_scale((wide3){cosine, sine, 0}, desc->radii.x);
        piece->y_axis = wide_scale((wide3){-sine, cosine, 0}, desc->radii.y);
        piece->sweep = sweep_of(desc);
    } else if (desc->kind == TRF_CURVE_QUADRATIC_BEZIER || desc->kind == TRF_CURVE_CUBIC_BEZIER) {
        piece->spans[0] = bezier(desc->points, desc->point_count - 1);
    } else {
        for (uint32_t span = 0; span < piece->span_count; span++) {
            piece->spans[span] = fit_span(desc, span, piece->span_count);
        }
    }
}

double trf_piece_size(const trf_piece *piece)
{
    const trf_curve_desc *desc = &piece->desc;
    if (desc->kind != TRF_CURVE_ELLIPSE) {
        return wide_max(wide_length(trf_piece_point(piece, 0)),
                        wide_length(trf_piece_point(piece, 1)));
    }
    double radius = trf_max(fabsf(desc->radii.x), fabsf(desc->radii.y));
    double angle = trf_max(fabsf(desc->start_angle), fabsf(desc->end_angle));
    return wide_length(widen(desc->points[0])) + radius * (1 + wide_min(angle, 4 * FULL_TURN) / 4);
}

wide3 trf_piece_special_point(const trf_piece *piece, double t)
{
    const trf_curve_desc *desc = &piece->desc;
    if (desc->kind == TRF_CURVE_FUNCTION) {
        double point[3] = {0, 0, 0};
        desc->function(t, point, desc->user);
        return (wide3){point[0], point[1], point[2]};
    }
    if (desc->kind == TRF_CURVE_ELLIPSE) {
        bool full_circle = t == 1 && fabs(piece->sweep) == FULL_TURN;
        double sine, cosine;
        trf_sin_cos(desc->start_angle + (full_circle ? 0 : t * piece->sweep), &sine, &cosine);
        wide3 offset = wide_add_scaled(wide_scale(piece->x_axis, cosine), piece->y_axis, sine);
        return wide_add_scaled(widen(desc->points[0]), offset, 1);
    }
    return widen(desc->points[desc->closed ? 0 : desc->point_count - 1]);
}
