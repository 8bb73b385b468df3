/* Where a tube's rings go: at even steps, or leg by leg with a mitre at each corner. */
#include "geometry/generators/tube.h"

#define SHARPEST_MITRE_COSINE (-0.8660254) /* of 150 degrees */

/* One straight span of a line or polyline, or the whole of any other piece. */
typedef struct leg {
    const trf_piece *piece;
    uint32_t span;
    double length;
    uint32_t first_ring, last_ring;
} leg;

static uint32_t count_legs(const trf_piece *piece)
{
    return trf_piece_is_straight(&piece->desc) ? piece->span_count : 1;
}

/* Moves to the next leg that has a length. It starts from all zeros, and is false at the end. */
static bool next_leg(const trf_curve_data *path, leg *at)
{
    do {
        if (!at->piece) {
            at->piece = path->pieces;
        } else if (++at->span == count_legs(at->piece)) {
            at->span = 0;
            at->piece++;
        }
        if (at->piece == path->pieces + path->piece_count) {
            return false;
        }
        at->length = trf_piece_is_straight(&at->piece->desc)
                         ? wide_length(at->piece->spans[at->span].c1)
                         : at->piece->table.lengths[at->piece->table.divisions];
    } while (at->length == 0);
    return true;
}

static trf_curve_sample sample_leg(const leg *at, double u)
{
    if (!trf_piece_is_straight(&at->piece->desc)) {
        return trf_piece_sample_at(at->piece, u);
    }
    const trf_cubic *line = &at->piece->spans[at->span];
    return (trf_curve_sample){trf_cubic_point(line, u), wide_normalize(line->c1)};
}

bool trf_tube_is_mitred(const trf_tube_desc *desc, const trf_curve_data *path)
{
    return desc->corners == TRF_TUBE_CORNERS_MITRED ||
           (desc->corners == TRF_TUBE_CORNERS_AUTO && path->desc.kind == TRF_CURVE_POLYLINE);
}

uint32_t trf_tube_count_rings(const trf_tube_desc *desc, const trf_curve_data *path)
{
    uint32_t segments = TRF_MAX(desc->tubular_segments, 1);
    if (!trf_tube_is_mitred(desc, path)) {
        return segments + 1;
    }
    uint32_t legs = 0;
    for (uint32_t i = 0; i < path->piece_count; i++) {
        legs += count_legs(&path->pieces[i]);
    }
    return TRF_MAX(segments, legs) + legs + desc->closed;
}

/*
 * Slants the ring at one end of a leg into the plane halfway to the `other` tangent. The slant
 * fades over the rings nearby, which would otherwise cross that plane on the inside of the turn.
 */
static void slant_end(const trf_tube_plan *plan, const leg *at, uint32_t end_ring, wide3 other)
{
    wide3 tangent = widen(plan->rings.frames[end_ring].tangent);
    double cosine = wide_dot(tangent, other);
    wide3 shear = wide_scale(wide_add_scaled(other, tangent, -cosine), -1 / (1 + cosine));
    double reach = wide_min(at->length, 2 * plan->thickness * wide_length(shear));
    uint32_t segments = at->last_ring - at->first_ring;
    for (uint32_t step = 0; step < segments && at->length * step / segments < reach; step++) {
        trf_vec3 *sum =
            &plan->rings.shears[end_ring == at->first_ring ? end_ring + step : end_ring - step];
        *sum =
            narrow(wide_add_scaled(widen(*sum), shear, 1 - at->length * step / segments / reach));
    }
}

/* Legs that do not meet, or that turn too sharply, are joined by a plain band instead. */
static void mitre(const trf_tube_plan *plan, const leg *before, const leg *after)
{
    const trf_curve_frame *arriving = &plan->rings.frames[before->last_ring];
    const trf_curve_frame *leaving = &plan->rings.frames[after->first_ring];
    double size = trf_piece_size(before->piece) + trf_piece_size(after->piece) + before->length;
    if (trf_curve_points_meet(arriving->position, leaving->position, size) &&
        trf_vec3_dot(arriving->tangent, leaving->tangent) > SHARPEST_MITRE_COSINE) {
        slant_end(plan, before, before->last_ring, widen(leaving->tangent));
        slant_end(plan, after, after->first_ring, widen(arriving->tangent));
        plan->rings.twins[before->last_ring] = after->first_ring;
    }
}

static bool place_leg(const trf_tube_rings *rings, const leg *at, double start, double total)
{
    for (uint32_t ring = at->first_ring; ring <= at->last_ring; ring++) {
        double u = (double)(ring - at->first_ring) / (at->last_ring - at->first_ring);
        rings->u[ring] = (float)((start + u * at->length) / total);
        rings->shears[ring] = (trf_vec3){0};
        rings->twins[ring] = ring;
        if (!trf_frame_place(&rings->frames[ring], sample_leg(at, u))) {
            return false;
        }
    }
    return true;
}

static void close_mitred(const trf_tube_plan *plan, const leg *first, const leg *last)
{
    const trf_tube_rings *rings = &plan->rings;
    uint32_t seam = rings->count - 1;
    mitre(plan, last, first);
    rings->frames[seam] = rings->frames[0];
    rings->u[seam] = 1;
    rings->shears[seam] = rings->shears[0];
    rings->twins[seam] = 0;
    trf_frames_transport(rings->frames, rings->count);
    trf_frames_close(rings->frames, rings->count, rings->u);
}

/* Each leg gets two rings, and a share of the spare ones in proportion to its length. */
static bool place_mitred(const trf_tube_plan *plan)
{
    const trf_tube_rings *rings = &plan->rings;
    uint32_t spare = rings->count - plan->desc->closed, legs = 0;
    double total = 0, covered = 0;
    for (leg at = {0}; next_leg(plan->path, &at); spare -= 2) {
        total += at.length;
    }
    leg first = {0}, last = {0};
    for (leg at = {0}; next_leg(plan->path, &at); last = at) {
        at.first_ring = legs ? last.last_ring + 1 : 0;
        at.last_ring = 2 * legs + 1 + (uint32_t)((covered + at.length) / total * spare + 0.5);
        if (!place_leg(rings, &at, covered, total)) {
            return false;
        }
        covered += at.length;
        if (legs++ == 0) {
            first = at;
        } else {
            mitre(plan, &last, &at);
        }
    }
    if (plan->desc->closed && legs > 0) {
        close_mitred(plan, &first, &last);
    } else {
        trf_frames_transport(rings->frames, rings->count);
    }
    return true;
}

bool trf_tube_place_rings(const trf_tube_plan *plan)
{
    const trf_tube_rings *rings = &plan->rings;
    if (rings->shears) {
        return place_mitred(plan);
    }
    for (uint32_t ring = 0; ring < rings->count; ring++) {
        rings->u[ring] = (float)ring / (float)(rings->count - 1);
    }
    return trf_curve_frames(plan->path, rings->count - 1, plan->desc->closed, rings->frames);
}
