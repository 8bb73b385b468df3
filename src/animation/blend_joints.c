#include "animation/blend.h"
#include "animation/quat4.h"

#include <float.h>

/* Four rotations, each between two keys. */
typedef struct rotation_pack {
    const trf_cell *from;
    const trf_cell *to;
    const uint32_t *channels;
    trf_f4 progress;
    trf_f4 weights;
} rotation_pack;

/* Rotations that are left over from their bands wait here until there are four. */
typedef struct rotation_queue {
    trf_cell from[4];
    trf_cell to[4];
    uint32_t channels[4];
    float progress[4];
    float weights[4];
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

TRF_KERNEL trf_quat4 load_four(const trf_cell *cells, size_t stride)
{
    return trf_quat4_gather(cells[0].floats, cells[stride].floats, cells[2 * stride].floats,
                            cells[3 * stride].floats);
}

TRF_KERNEL trf_quat4 load_channels(const trf_cell *cells, const uint32_t *channels)
{
    return trf_quat4_gather(cells[channels[0]].floats, cells[channels[1]].floats,
                            cells[channels[2]].floats, cells[channels[3]].floats);
}

TRF_KERNEL void store_channels(trf_quat4 rotations, trf_cell *cells, const uint32_t *channels)
{
    trf_quat4_scatter(rotations, cells[channels[0]].floats, cells[channels[1]].floats,
                      cells[channels[2]].floats, cells[channels[3]].floats);
}

TRF_KERNEL trf_quat4 sample_pack(const rotation_pack *pack)
{
    trf_quat4 from = load_four(pack->from, 1);
    return any_above(pack->progress, 0)
               ? trf_quat4_slerp(from, load_four(pack->to, 1), pack->progress)
               : from;
}

static void gather_pack(trf_cell *sums, const rotation_pack *pack)
{
    const uint32_t *channels = pack->channels;
    trf_cell *weights = sums + WEIGHT_AFTER_ROTATION;
    trf_f4 before = trf_f4_make(weights[channels[0]].floats[0], weights[channels[1]].floats[0],
                                weights[channels[2]].floats[0], weights[channels[3]].floats[0]);
    trf_f4 total = trf_f4_add(before, pack->weights);
    trf_quat4 rotations = sample_pack(pack);
    if (any_above(before, 0)) {
        trf_f4 share = trf_f4_div(pack->weights, trf_f4_max(total, trf_f4_splat(FLT_MIN)));
        rotations = trf_quat4_slerp(load_channels(sums, channels), rotations, share);
    }
    store_channels(rotations, sums, channels);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        weights[channels[i]].floats[0] = trf_f4_get(total, i);
    }
}

/* Multiplies the angles of four rotations. The polynomials do not reach past a factor of 1. */
static trf_quat4 scale_turns(trf_quat4 turns, trf_f4 factors)
{
    if (!any_above(factors, 1)) {
        trf_f4 zero = trf_f4_splat(0);
        return trf_quat4_slerp((trf_quat4){zero, zero, zero, trf_f4_splat(1)}, turns, factors);
    }
    trf_cell cells[4];
    trf_quat4_scatter(turns, cells[0].floats, cells[1].floats, cells[2].floats, cells[3].floats);
    for (int i = 0; i < 4; i++) {
        trf_vec3 axis;
        float angle = trf_quat_to_axis_angle(trf_cell_to_quat(cells[i]), &axis);
        cells[i] =
            trf_cell_from_quat(trf_quat_from_axis_angle(axis, angle * trf_f4_get(factors, i)));
    }
    return load_four(cells, 1);
}

static void add_pack(trf_cell *pose, const rotation_pack *pack)
{
    trf_quat4 turns = scale_turns(sample_pack(pack), pack->weights);
    store_channels(trf_quat4_multiply(load_channels(pose, pack->channels), turns), pose,
                   pack->channels);
}

static void blend_pack(const joint_blend *blend, const rotation_pack *pack)
{
    if (blend->additive) {
        add_pack(blend->cells, pack);
    } else {
        gather_pack(blend->cells, pack);
    }
}

static void flush_queue(joint_blend *blend)
{
    rotation_queue *queue = &blend->queue;
    for (uint32_t i = queue->count; i < 4; i++) {
        queue->from[i] = queue->to[i] = (trf_cell){{0, 0, 0, 1}};
        queue->channels[i] = TRF_TRACK_ROTATION; // joint 0's
        queue->progress[i] = queue->weights[i] = 0;
    }
    blend_pack(blend, &(rotation_pack){queue->from, queue->to, queue->channels,
                                       trf_f4_load(queue->progress), trf_f4_load(queue->weights)});
    queue->count = 0;
}

static void pass_tracks(joint_blend *blend, uint32_t count)
{
    blend->channels += count;
    blend->mask = blend->mask ? blend->mask + count : NULL;
}

static void blend_rotations(joint_blend *blend, const trf_cell *from, const trf_cell *to,
                            float progress, uint32_t count)
{
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4) {
        trf_f4 weights = trf_f4_splat(blend->weight);
        weights = blend->mask ? trf_f4_mul(weights, trf_f4_load(blend->mask + i)) : weights;
        blend_pack(blend, &(rotation_pack){from + i, to + i, blend->channels + i,
                                           trf_f4_splat(progress), weights});
    }
    for (rotation_queue *queue = &blend->queue; i < count; i++) {
        uint32_t lane = queue->count++;
        queue->from[lane] = from[i];
        queue->to[lane] = to[i];
        queue->channels[lane] = blend->channels[i];
        queue->progress[lane] = progress;
        queue->weights[lane] = blend->weight * (blend->mask ? blend->mask[i] : 1);
        if (queue->count == 4) {
            flush_queue(blend);
        }
    }
    pass_tracks(blend, count);
}

static void blend_vectors(joint_blend *blend, const trf_cell *from, const trf_cell *to,
                          float progress, uint32_t count)
{
    trf_cell *cells = blend->cells;
    const uint32_t *channels = blend->channels;
    const float *mask = blend->mask;
    trf_f4 weight = trf_f4_splat(blend->weight);
    trf_f4 t = trf_f4_splat(progress);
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
    blend_rotations(blend, from + band->vector_count, to + band->vector_count, progress,
                    band->rotation_count);
}

void trf_blend_joints(trf_action_data *action, float weight, trf_cell *cells)
{
    const trf_tape *tape = action->clip->tape;
    trf_binding *binding = &action->binding;
    double time = trf_action_clip_time(action);
    joint_blend blend;
    blend.cells = cells;
    blend.channels = binding->channels.items;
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
            blend_rotations(&blend, &value, &value, 0, 1);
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
    const size_t stride = TRF_JOINT_CELLS;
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
    trf_quat4 rotations = trf_quat4_slerp(load_four(sums, stride), load_four(below, stride),
                                          trf_f4_max(remainder, trf_f4_splat(0)));
    trf_quat4_scatter(rotations, settled[0].floats, settled[stride].floats,
                      settled[2 * stride].floats, settled[3 * stride].floats);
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
