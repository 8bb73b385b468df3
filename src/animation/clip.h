/* The inside of a clip. */
#ifndef TRF_SRC_ANIMATION_CLIP_H
#define TRF_SRC_ANIMATION_CLIP_H

#include "animation/tape.h"
#include "base/resource.h"

typedef struct trf_marker {
    double time;
    char *name;
} trf_marker;

typedef struct trf_clip_data {
    trf_resource resource;
    double duration;
    TRF_ARRAY(trf_marker) markers; /* in order of time */
    TRF_ARRAY(trf_track) tracks;
    double last_key_time; /* at least 0 */
    trf_tape *tape;       /* there while the clip has actions */
    uint32_t action_count;
    bool has_own_duration;
    bool additive;
} trf_clip_data;

extern const trf_resource_type trf_clip_type;

static inline trf_clip_data *trf_clip_find(const trf_context *ctx, trf_clip clip)
{
    return trf_resource_find(ctx, &trf_clip_type, clip.id);
}

static inline trf_clip_data *trf_clip_require(trf_context *ctx, trf_clip clip)
{
    return trf_resource_require(ctx, &trf_clip_type, clip.id);
}

static inline const char *trf_clip_name(const trf_clip_data *clip)
{
    return clip->resource.name ? clip->resource.name : "";
}

#endif
