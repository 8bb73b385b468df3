/* One track of a clip, and its value at a time. */
#ifndef TRF_SRC_ANIMATION_TRACK_H
#define TRF_SRC_ANIMATION_TRACK_H

#include <trefoil/animation/clip.h>

#include "base/blob.h"
#include "base/context.h"

/* What a smooth track takes to lie beyond its first or last key. */
typedef enum trf_ending {
    TRF_ENDING_STRAIGHT, /* more of the same slope */
    TRF_ENDING_FLAT,
    TRF_ENDING_WRAPPED, /* the track's other end */
} trf_ending;

typedef struct trf_endings {
    uint8_t start;
    uint8_t end;
} trf_endings;

typedef struct trf_track {
    trf_track_desc desc; /* names are owned and NULL if empty; keys point into the blobs */
    uint32_t width;      /* floats in a value */
    trf_blob *times;
    trf_blob *values;
} trf_track;

/* Checks a track and copies it. It shares the times of `neighbour` (or NULL) if they are equal. */
trf_result trf_track_init(trf_context *ctx, const trf_track_desc *desc, const trf_track *neighbour,
                          trf_track *track);

/* False when out of memory, with `copy` fit for trf_track_free(). */
bool trf_track_copy(const trf_allocator *allocator, const trf_track *source, trf_track *copy);

void trf_track_free(const trf_allocator *allocator, trf_track *track);

/* The same for tracks that drive the same thing on any model. */
uint64_t trf_track_target_hash(const trf_track *track);
bool trf_track_targets_match(const trf_track *a, const trf_track *b);

/* How many of the sorted `times` are at most `time`. */
uint32_t trf_keys_passed(const float *times, uint32_t count, double time);

/* How far `time` is from a key to the next, which is later: 0 to 1. */
static inline double trf_key_progress(const float *times, uint32_t key, double time)
{
    return (time - times[key]) / ((double)times[key + 1] - times[key]);
}

static inline bool trf_track_is_spline(const trf_track *track)
{
    return track->desc.interpolation == TRF_INTERPOLATION_CUBIC_SPLINE ||
           track->desc.interpolation == TRF_INTERPOLATION_SMOOTH;
}

/* Whether it drives a whole position, quaternion or scale. */
static inline bool trf_track_drives_joint(const trf_track *track)
{
    return track->desc.kind <= TRF_TRACK_SCALE && track->desc.component == TRF_NO_INDEX;
}

/* A word for messages: "position". */
const char *trf_track_noun(const trf_track *track);

/* The value of one key, without its slopes. */
static inline const float *trf_track_key(const trf_track *track, uint32_t key)
{
    bool has_slopes = track->desc.interpolation == TRF_INTERPOLATION_CUBIC_SPLINE;
    return track->desc.values + (size_t)(has_slopes ? 3 * key + 1 : key) * track->width;
}

/* For a spline: the slope of one float with which a key is reached, or left. */
double trf_track_key_slope(const trf_track *track, trf_endings endings, uint32_t key, bool leaving,
                           uint32_t component);

/*
 * For a spline: one float and its slope at `time`, which lies between `key` and the next.
 * Quaternions come out not normalised.
 */
double trf_track_spline_at(const trf_track *track, trf_endings endings, uint32_t key, double time,
                           uint32_t component, double *out_slope);

/* One float at `time`, by which `passed` keys have passed. Not for linear quaternions. */
float trf_track_sample_float(const trf_track *track, trf_endings endings, uint32_t passed,
                             double time, uint32_t component);

/* Writes `width` floats. */
void trf_track_sample(const trf_track *track, trf_endings endings, double time, float *values);

#endif
