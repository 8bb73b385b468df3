#include "animation/track.h"

#include <trefoil/math/quat.h>

#include <string.h>

uint32_t trf_keys_passed(const float *times, uint32_t count, double time)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (times[middle] <= time) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* The rise from one key to another, over the time from `interval`'s key to the next. */
static double secant(const trf_track *track, uint32_t from, uint32_t to, uint32_t interval,
                     uint32_t component)
{
    double run = (double)track->desc.times[interval + 1] - track->desc.times[interval];
    double rise =
        (double)trf_track_key(track, to)[component] - trf_track_key(track, from)[component];
    return run > 0 ? rise / run : 0;
}

static double secant_before(const trf_track *track, trf_ending ending, uint32_t key,
                            uint32_t component)
{
    uint32_t last = track->desc.key_count - 1;
    if (key > 0) {
        return secant(track, key - 1, key, key - 1, component);
    }
    if (ending == TRF_ENDING_WRAPPED) {
        return secant(track, last - 1, 0, last - 1, component);
    }
    return secant(track, 0, 1, 0, component) * (ending == TRF_ENDING_FLAT ? -1 : 1);
}

static double secant_after(const trf_track *track, trf_ending ending, uint32_t key,
                           uint32_t component)
{
    if (key + 1 < track->desc.key_count) {
        return secant(track, key, key + 1, key, component);
    }
    if (ending == TRF_ENDING_WRAPPED) {
        return secant(track, key, 1, 0, component);
    }
    // As in three.js, a flat end only halves the slope, where a flat start cancels it.
    return ending == TRF_ENDING_FLAT ? 0 : secant(track, key - 1, key, key - 1, component);
}

double trf_track_key_slope(const trf_track *track, trf_endings endings, uint32_t key, bool leaving,
                           uint32_t component)
{
    if (track->desc.interpolation == TRF_INTERPOLATION_CUBIC_SPLINE) {
        return track->desc.values[(size_t)(3 * key + (leaving ? 2 : 0)) * track->width + component];
    }
    if (track->desc.key_count == 1) {
        return 0;
    }
    return (secant_before(track, endings.start, key, component) +
            secant_after(track, endings.end, key, component)) /
           2;
}

double trf_track_spline_at(const trf_track *track, trf_endings endings, uint32_t key, double time,
                           uint32_t component, double *out_slope)
{
    double span = (double)track->desc.times[key + 1] - track->desc.times[key];
    double t = trf_key_progress(track->desc.times, key, time);
    double from = trf_track_key(track, key)[component];
    double rise = trf_track_key(track, key + 1)[component] - from;
    double leaving = span * trf_track_key_slope(track, endings, key, true, component);
    double arriving = span * trf_track_key_slope(track, endings, key + 1, false, component);

    double cubic = leaving + arriving - 2 * rise;
    double square = rise - leaving - cubic;
    *out_slope = (leaving + t * (2 * square + 3 * t * cubic)) / span;
    return from + t * (leaving + t * (square + t * cubic));
}

static trf_quat unit_quat_at(const float *values)
{
    return trf_quat_normalize(trf_quat_make(values[0], values[1], values[2], values[3]));
}

static bool is_between_keys(const trf_track *track, uint32_t passed)
{
    return passed > 0 && passed < track->desc.key_count &&
           track->desc.interpolation != TRF_INTERPOLATION_STEP;
}

float trf_track_sample_float(const trf_track *track, trf_endings endings, uint32_t passed,
                             double time, uint32_t component)
{
    uint32_t key = passed ? passed - 1 : 0;
    float from = trf_track_key(track, key)[component];
    if (!is_between_keys(track, passed)) {
        return from;
    }
    if (track->desc.interpolation == TRF_INTERPOLATION_LINEAR) {
        double rise = (double)trf_track_key(track, passed)[component] - from;
        return (float)(from + rise * trf_key_progress(track->desc.times, key, time));
    }
    double slope;
    return (float)trf_track_spline_at(track, endings, key, time, component, &slope);
}

void trf_track_sample(const trf_track *track, trf_endings endings, double time, float *values)
{
    uint32_t passed = trf_keys_passed(track->desc.times, track->desc.key_count, time);
    for (uint32_t i = 0; i < track->width; i++) {
        values[i] = trf_track_sample_float(track, endings, passed, time, i);
    }
    if (track->desc.kind != TRF_TRACK_ROTATION) {
        return;
    }
    trf_quat rotation = unit_quat_at(values);
    if (track->desc.interpolation == TRF_INTERPOLATION_LINEAR && is_between_keys(track, passed)) {
        rotation = trf_quat_slerp(unit_quat_at(trf_track_key(track, passed - 1)),
                                  unit_quat_at(trf_track_key(track, passed)),
                                  (float)trf_key_progress(track->desc.times, passed - 1, time));
    }
    memcpy(values, &rotation, sizeof rotation);
}
