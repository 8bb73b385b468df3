/* Clips made from other clips: a stretch of one, or its difference from a pose. */
#include "animation/clip.h"

#include <trefoil/math/quat.h>

#include <float.h>
#include <math.h>
#include <string.h>

static const trf_endings OPEN_ENDS = {TRF_ENDING_STRAIGHT, TRF_ENDING_STRAIGHT};

/* Keeps the new clip if all went well, and takes it back if not. */
static trf_result finish(trf_context *ctx, trf_result result, trf_clip *clip)
{
    if (result != TRF_OK) {
        trf_clip_release(ctx, *clip);
        clip->id = 0;
    }
    return result;
}

/* Writes one of the track's own keys; a spline's as slope in, value and slope out. */
static void copy_key(const trf_track *track, uint32_t key, float *values)
{
    uint32_t width = track->width;
    memcpy(values + (trf_track_is_spline(track) ? width : 0), trf_track_key(track, key),
           width * sizeof(float));
    for (uint32_t i = 0; trf_track_is_spline(track) && i < width; i++) {
        values[i] = (float)trf_track_key_slope(track, OPEN_ENDS, key, false, i);
        values[2 * width + i] = (float)trf_track_key_slope(track, OPEN_ENDS, key, true, i);
    }
}

/* Writes a new key that lies on the track, `passed` keys in, and leaves its course as it is. */
static void cut_key(const trf_track *track, uint32_t passed, double time, float *values)
{
    if (passed == 0 || passed == track->desc.key_count) {
        copy_key(track, passed ? passed - 1 : 0, values);
    } else if (!trf_track_is_spline(track)) {
        trf_track_sample(track, OPEN_ENDS, time, values);
    } else {
        for (uint32_t i = 0; i < track->width; i++) {
            double slope;
            double value = trf_track_spline_at(track, OPEN_ENDS, passed - 1, time, i, &slope);
            values[track->width + i] = (float)value;
            values[i] = values[2 * track->width + i] = (float)slope;
        }
    }
}

static trf_result add_cut_track(trf_context *ctx, trf_clip clip, const trf_track *track,
                                double start, double end)
{
    trf_track_desc cut = track->desc;
    uint32_t first = trf_keys_passed(cut.times, cut.key_count, start);
    uint32_t last = trf_keys_passed(cut.times, cut.key_count, end);
    size_t stride = (size_t)track->width * (trf_track_is_spline(track) ? 3 : 1);
    size_t most_keys = (size_t)(last - first) + 2;
    float *times = trf_alloc(&ctx->allocator, most_keys, (stride + 1) * sizeof(float));
    if (!times) {
        return trf_fail_memory(ctx);
    }
    float *values = times + most_keys;

    // Where the track only holds its first or last value, it needs no new key.
    uint32_t count = 0;
    if (first > 0 || last == 0) {
        times[count] = 0;
        cut_key(track, first, start, values + stride * count++);
    }
    for (uint32_t key = first; key < last; key++) {
        times[count] = (float)(cut.times[key] - start);
        copy_key(track, key, values + stride * count++);
    }
    if (last > 0 && last < cut.key_count && cut.times[last - 1] < end) {
        times[count] = (float)(end - start);
        cut_key(track, last, end, values + stride * count++);
    }

    cut.interpolation =
        trf_track_is_spline(track) ? TRF_INTERPOLATION_CUBIC_SPLINE : cut.interpolation;
    cut.key_count = count;
    cut.value_count = stride * count;
    cut.times = times;
    cut.values = values;
    trf_result result = trf_clip_add_track(ctx, clip, &cut);
    trf_free(&ctx->allocator, times);
    return result;
}

static trf_result fill_subclip(trf_context *ctx, const trf_clip_data *source, double start,
                               double end, trf_clip clip)
{
    TRF_TRY(trf_clip_set_duration(ctx, clip, end - start));
    TRF_TRY(trf_clip_set_additive(ctx, clip, source->additive));
    for (uint32_t i = 0; i < source->tracks.count; i++) {
        TRF_TRY(add_cut_track(ctx, clip, &source->tracks.items[i], start, end));
    }
    for (uint32_t i = 0; i < source->markers.count; i++) {
        const trf_marker *marker = &source->markers.items[i];
        if (marker->time >= start && marker->time <= end) {
            TRF_TRY(trf_clip_add_marker(ctx, clip, marker->name, marker->time - start));
        }
    }
    return TRF_OK;
}

trf_result trf_clip_create_subclip(trf_context *ctx, trf_clip clip, const char *name, double start,
                                   double end, trf_clip *out_clip)
{
    TRF_CLEAR_OUTPUT(ctx, out_clip);
    const trf_clip_data *source = trf_clip_require(ctx, clip);
    if (!source) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!(start >= 0 && start <= end && end <= FLT_MAX)) {
        return trf_fail_argument(ctx, "a sub-clip cannot run from %g s to %g s", start, end);
    }
    TRF_TRY(trf_clip_create(ctx, name, out_clip));
    return finish(ctx, fill_subclip(ctx, source, start, end, *out_clip), out_clip);
}

/* Takes `base` out of each value of the track. */
static void subtract(const trf_track *track, const float *base, float *values)
{
    if (track->desc.kind == TRF_TRACK_ROTATION) {
        // The product is linear, so a spline's slopes turn with its values.
        trf_quat undo = trf_quat_conjugate(trf_quat_make(base[0], base[1], base[2], base[3]));
        for (float *q = values; q < values + track->desc.value_count; q += 4) {
            trf_quat turned = trf_quat_multiply(undo, trf_quat_make(q[0], q[1], q[2], q[3]));
            memcpy(q, &turned, sizeof turned);
        }
        return;
    }
    for (uint32_t key = 0; key < track->desc.key_count; key++) {
        float *value = values + (trf_track_key(track, key) - track->desc.values);
        for (uint32_t i = 0; i < track->width; i++) {
            value[i] -= base[i];
        }
    }
}

static bool make_relative(const trf_allocator *allocator, trf_track *track,
                          const trf_track *reference, double time)
{
    float *base = trf_alloc(allocator, track->width, sizeof *base);
    bool ready = base && trf_blob_unshare(allocator, &track->values);
    if (ready) {
        float *values = trf_blob_data(track->values);
        track->desc.values = values;
        trf_track_sample(reference, OPEN_ENDS, time, base);
        subtract(track, base, values);
    }
    trf_free(allocator, base);
    return ready;
}

static uint64_t exact_target_hash(const trf_track *track)
{
    return trf_hash_combine(trf_track_target_hash(track), track->desc.source_index);
}

/* Each track's number plus 1, with and without its source index. The first of a kind wins. */
static bool index_tracks(const trf_allocator *allocator, const trf_clip_data *clip, trf_map *index)
{
    for (uint32_t number = clip->tracks.count; number > 0; number--) {
        const trf_track *track = &clip->tracks.items[number - 1];
        if (!trf_map_set(allocator, index, trf_track_target_hash(track), number) ||
            !trf_map_set(allocator, index, exact_target_hash(track), number)) {
            return false;
        }
    }
    return true;
}

static const trf_track *find_counterpart(const trf_clip_data *clip, const trf_map *index,
                                         const trf_track *track)
{
    uint64_t number = trf_map_get(index, exact_target_hash(track));
    number = number ? number : trf_map_get(index, trf_track_target_hash(track));
    const trf_track *found = number ? &clip->tracks.items[number - 1] : NULL;
    return found && trf_track_targets_match(found, track) ? found : NULL;
}

static bool subtract_pose(const trf_allocator *allocator, trf_clip_data *clip,
                          const trf_clip_data *reference, double time)
{
    trf_map index = {0};
    bool done = index_tracks(allocator, reference, &index);
    for (uint32_t i = 0; done && i < clip->tracks.count; i++) {
        trf_track *track = &clip->tracks.items[i];
        const trf_track *counterpart = find_counterpart(reference, &index, track);
        if (counterpart && track->desc.kind != TRF_TRACK_VISIBLE) {
            done = make_relative(allocator, track, counterpart, time);
        }
    }
    trf_map_free(allocator, &index);
    return done;
}

trf_result trf_clip_create_additive(trf_context *ctx, trf_clip clip, trf_clip reference,
                                    double time, trf_clip *out_clip)
{
    TRF_CLEAR_OUTPUT(ctx, out_clip);
    const trf_clip_data *pose = trf_clip_require(ctx, reference.id ? reference : clip);
    if (!pose) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(time)) {
        return trf_fail_argument(ctx, "the time of the reference pose must be finite");
    }
    TRF_TRY(trf_clip_clone(ctx, clip, out_clip));
    trf_clip_data *copy = trf_clip_find(ctx, *out_clip);
    copy->additive = true;
    bool done = subtract_pose(&ctx->allocator, copy, pose, time);
    return finish(ctx, done ? TRF_OK : trf_fail_memory(ctx), out_clip);
}
