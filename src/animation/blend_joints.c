#include "animation/blend.h"
#include "animation/quat4.h"

#include <float.h>

/* Rotations that are left over from their bands wait here until there are four. */
typedef struct rotation_queue {
    trf_cell from[4];
    trf_cell to[4];
    uint32_t channels[4];
    float progress[4];
    float mask[4];
    uint32_t count;
} rotation_queue;

typedef struct joint_blend {
    trf_cell *cells;
    const uint32_t *channels; /* these two move on from track to track */
    const float *mask;
    float weight;
    bool additive;
    rotation_queue queue;
} joint_blend;

enum {
    WEIGHT_AFTER_ROTATION = TRF_CELL_SPARE - TRF_TRACK_ROTATION
};

TRF_KERNEL bool any_above(trf_f4 values, float limit)
{
    return trf_mask4_bits(trf_f4_less(trf_f4_splat(limit), values)) != 0;
}

TRF_KERNEL void gather_rotations(trf_cell *sums, const uint32_t *channels, trf_quat4 rotations,
                                 trf_f4 weights)
{
    const uint32_t at[4] = {channels[0], channels[1], channels[2], channels[3]};
    trf_cell *totals = sums + WEIGHT_AFTER_ROTATION;
    trf_f4 before = trf_f4_make(totals[at[0]].floats[0], totals[at[1]].floats[0],
                                totals[at[2]].floats[0], totals[at[3]].floats[0]);
    trf_f4 total = trf_f4_add(before, weights);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        totals[at[i]].floats[0] = trf_f4_get(total, i);
    }
    if (any_above(before, 0)) {
        trf_f4 share = trf_f4_div(weights, trf_f4_max(total, trf_f4_splat(FLT_MIN)));
        rotations = trf_quat4_slerp(trf_quat4_gather_at(sums, at), rotations, share);
    }
    trf_quat4_scatter_at(rotations, sums, at);
}

/* Multiplies the angles of four rotations. The polynomials do not reach past a factor of 1. */
static trf_quat4 scale_turns(trf_quat4 turns, trf_f4 factors)
{
    if (!any_above(factors, 1)) {
        trf_f4 zero = trf_f4_splat(0);
        return trf_quat4_slerp((trf_quat4){zero, zero, zero, trf_f4_splat(1)}, turns, factors);
    }
    trf_cell cells[4];
    trf_quat4_scatter(turns, cells, 1);
    for (int i = 0; i < 4; i++) {
        trf_vec3 axis;
        float angle = trf_quat_to_axis_angle(trf_cell_to_quat(cells[i]), &axis);
        cells[i] =
            trf_cell_from_quat(trf_quat_from_axis_angle(axis, angle * trf_f4_get(factors, i)));
    }
    return trf_quat4_gather(cells, 1);
}

static void add_rotations(trf_cell *pose, const uint32_t *channels, trf_quat4 turns, trf_f4 weights)
{
    trf_quat4 rotations = trf_quat4_gather_at(pose, channels);
    trf_quat4_scatter_at(trf_quat4_multiply(rotations, scale_turns(turns, weights)), pose,
                         channels);
}

/* Blends fours of rotations that have been sampled. `mask` may be NULL. */
static void blend_packs(const joint_blend *blend, const trf_quat4 *packs, uint32_t count,
                        const uint32_t *channels, const float *mask)
{
    for (uint32_t i = 0; i < count; i++) {
        trf_f4 weights = trf_f4_splat(blend->weight);
        weights = mask ? trf_f4_mul(weights, trf_f4_load(mask + 4 * i)) : weights;
        if (blend->additive) {
            add_rotations(blend->cells, channels + 4 * i, packs[i], weights);
        } else {
            gather_rotations(blend->cells, channels + 4 * i, packs[i], weights);
        }
    }
}

static void flush_queue(joint_blend *blend)
{
    rotation_queue *queue = &blend->queue;
    for (uint32_t i = queue->count; i < 4; i++) {
        queue->from[i] = queue->to[i] = (trf_cell){{0, 0, 0, 1}};
        queue->channels[i] = TRF_TRACK_ROTATION; // joint 0's
        queue->progress[i] = queue->mask[i] = 0;
    }
    trf_quat4 pack = trf_quat4_slerp(trf_quat4_gather(queue->from, 1),
                                     trf_quat4_gather(queue->to, 1), trf_f4_load(queue->progress));
    blend_packs(blend, &pack, 1, queue->channels, queue->mask);
    queue->count = 0;
}

static void pass_tracks(joint_blend *blend, uint32_t count)
{
    blend->channels += count;
    blend->mask = blend->mask ? blend->mask + count : NULL;
}

static void queue_rotation(joint_blend *blend, trf_cell from, trf_cell to, float progress)
{
    rotation_queue *queue = &blend->queue;
    uint32_t lane = queue->count++;
    queue->from[lane] = from;
    queue->to[lane] = to;
    queue->channels[lane] = *blend->channels;
    queue->progress[lane] = progress;
    queue->mask[lane] = blend->mask ? *blend->mask : 1;
    pass_tracks(blend, 1);
    if (queue->count == 4) {
        flush_queue(blend);
    }
}

static void sample_packs(const trf_cell *from, const trf_cell *to, float progress, bool gently,
                         uint32_t count, trf_quat4 *packs)
{
    if (progress == 0) {
        memcpy(packs, from, count * sizeof *packs);
    } else if (gently) {
        trf_sine_series of_from = trf_sine_series_for(1 - progress);
        trf_sine_series of_to = trf_sine_series_for(progress);
        for (uint32_t i = 0; i < count; i++) {
            packs[i] = trf_quat4_slerp_near(trf_quat4_load(from + 4 * i),
                                            trf_quat4_load(to + 4 * i), &of_from, &of_to);
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            packs[i] = trf_quat4_slerp(trf_quat4_load(from + 4 * i), trf_quat4_load(to + 4 * i),
                                       trf_f4_splat(progress));
        }
    }
}

/* Sampling and blending are separate loops: the processor can overlap the turns of a short one. */
static void blend_rotations(joint_blend *blend, const trf_band *band, const trf_cell *from,
                            const trf_cell *to, float progress)
{
    uint32_t done = 0;
    while (band->rotation_count - done >= 4) {
        trf_quat4 packs[16];
        uint32_t count = TRF_MIN((band->rotation_count - done) / 4, TRF_COUNT_OF(packs));
        sample_packs(from + done, to + done, progress, band->turns_gently, count, packs);
        blend_packs(blend, packs, count, blend->channels, blend->mask);
        pass_tracks(blend, 4 * count);
        done += 4 * count;
    }
    for (; done < band->rotation_count; done++) {
        queue_rotation(blend, from[done], to[done], progress);
    }
}

static void blend_vectors(joint_blend *blend, const trf_cell *from, const trf_cell *to,
                          float progress, uint32_t count)
{
    trf_cell *cells = blend->cells;
    const uint32_t *channels = blend->channels;
    const float *mask = blend->mask;
    trf_f4 weight = trf_f4_splat(blend->weight);
    trf_f4 t = trf_f4_splat(progress);
#pragma GCC unroll 2
    for (uint32_t i = 0; i < count; i++) {
        trf_f4 start = trf_f4_load(from[i].floats);
        trf_f4 value = trf_f4_mul_add(trf_f4_sub(trf_f4_load(to[i].floats), start), t, start);
        value = mask ? trf_f4_mul(value, trf_f4_splat(mask[i])) : value;
        float *sum = cells[channels[i]].floats;
        trf_f4_store(sum, trf_f4_mul_add(value, weight, trf_f4_load(sum)));
    }
    pass_tracks(blend, count);
}

/* How many of a band's keys have passed: mostly as many as the last time, or one more. */
static uint32_t seek(const trf_band *band, uint32_t passed, double time)
{
    passed += passed < band->key_count && band->times[passed] <= time;
    bool found = (passed == 0 || band->times[passed - 1] <= time) &&
                 (passed == band->key_count || time < band->times[passed]);
    return found ? passed : trf_keys_passed(band->times, band->key_count, time);
}

static void blend_band(joint_blend *blend, const trf_band *band, uint32_t passed, double time)
{
    size_t stride = band->vector_count + band->rotation_count;
    bool between = !band->steps && passed > 0 && passed < band->key_count;
    const trf_cell *from = band->keys + stride * (passed ? passed - 1 : 0);
    const trf_cell *to = between ? from + stride : from;
    float progress = between ? (float)trf_key_progress(band->times, passed - 1, time) : 0;
    blend_vectors(blend, from, to, progress, band->vector_count);
    blend_rotations(blend, band, from + band->vector_count, to + band->vector_count, progress);
}

void trf_blend_joints(trf_action_data *action, float weight, trf_cell *cells)
{
    const trf_tape *tape = action->clip->tape;
    trf_binding *binding = &action->binding;
    double time = trf_action_clip_time(action);
    joint_blend blend;
    blend.cells = cells;
    blend.channels = binding->channels;
    blend.mask = binding->mask;
    blend.weight = weight;
    blend.additive = action->additive;
    blend.queue.count = 0;

    uint32_t done = 0;
    for (uint32_t i = 0; i < tape->bands.count; i++) {
        const trf_band *band = &tape->bands.items[i];
        binding->cursors[i] = seek(band, binding->cursors[i], time);
        blend_band(&blend, band, binding->cursors[i], time);
        done += band->vector_count + band->rotation_count;
    }
    for (; done < tape->tracks.count; done++) {
        const trf_track *spline = &action->clip->tracks.items[tape->tracks.items[done]];
        trf_cell value = {{0, 0, 0, 1}};
        trf_track_sample(spline, action->endings, time, value.floats);
        if (spline->desc.kind == TRF_TRACK_ROTATION) {
            queue_rotation(&blend, value, value, 0);
        } else {
            blend_vectors(&blend, &value, &value, 0, 1);
        }
    }
    if (blend.queue.count) {
        flush_queue(&blend);
    }
}

TRF_KERNEL void settle_vector(const trf_cell *sum, const trf_cell *below, trf_cell *settled)
{
    trf_f4 value = trf_f4_load(sum->floats);
    trf_f4 weight = TRF_F4_LANE(value, 3);
    if (sum->floats[3] >= TRF_FULL_WEIGHT) {
        value = trf_f4_div(value, weight);
    } else {
        trf_f4 remainder = trf_f4_sub(trf_f4_splat(1), weight);
        value = trf_f4_mul_add(trf_f4_load(below->floats), remainder, value);
    }
    trf_f4_store(settled->floats, value);
}

/* For four joints; the pointers are to the first one's rotation. */
TRF_KERNEL void settle_rotations(const trf_cell *sums, const trf_cell *below, trf_cell *settled)
{
    const uint32_t stride = TRF_JOINT_CELLS;
    const trf_cell *weights = sums + WEIGHT_AFTER_ROTATION;
    trf_f4 remainder = trf_f4_sub(
        trf_f4_splat(1), trf_f4_make(weights[0].floats[0], weights[stride].floats[0],
                                     weights[2 * stride].floats[0], weights[3 * stride].floats[0]));
    if (!any_above(remainder, 1 - TRF_FULL_WEIGHT)) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            settled[i * stride] = sums[i * stride];
        }
        return;
    }
    trf_quat4 rotations =
        trf_quat4_slerp(trf_quat4_gather(sums, stride), trf_quat4_gather(below, stride),
                        trf_f4_max(remainder, trf_f4_splat(0)));
    trf_quat4_scatter(rotations, settled, stride);
}

void trf_settle_joints(uint32_t joint_count, const trf_cell *sums, const trf_cell *below,
                       trf_cell *pose)
{
    for (size_t first = 1; first < joint_count; first += 4) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            size_t position = (first + i) * TRF_JOINT_CELLS + TRF_TRACK_POSITION;
            size_t scale = (first + i) * TRF_JOINT_CELLS + TRF_TRACK_SCALE;
            settle_vector(sums + position, below + position, pose + position);
            settle_vector(sums + scale, below + scale, pose + scale);
        }
        size_t rotation = first * TRF_JOINT_CELLS + TRF_TRACK_ROTATION;
        settle_rotations(sums + rotation, below + rotation, pose + rotation);
    }
}
