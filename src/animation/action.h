/* The inside of an action. */
#ifndef TRF_SRC_ANIMATION_ACTION_H
#define TRF_SRC_ANIMATION_ACTION_H

#include <trefoil/animation/action.h>

#include "animation/rig.h"

/* A factor that changes steadily between two of the mixer's times. */
typedef struct trf_ramp {
    double start;
    double end;
    double from;
    double to;
} trf_ramp;

/* The way that an action's time went in one update. */
typedef struct trf_sweep {
    double from;
    double to;
    double wraps; /* how often it went on from one end of the clip to the next repetition */
    float weight;
    int8_t direction;   /* 0 if it stood still */
    bool from_mirrored; /* it started on the way back of a ping-pong */
    bool ping_pong;
    bool finished;
    bool jumped; /* it did not pass through the times between */
} trf_sweep;

/* What trf_action_take_over() has last done to an action. */
typedef enum trf_role {
    TRF_ROLE_NONE,
    TRF_ROLE_LEADING,
    TRF_ROLE_LEAVING, /* it stops once it is disabled */
} trf_role;

/* What every update reads comes first. */
typedef struct trf_action_data {
    trf_resource resource;
    trf_clip_data *clip; /* held */
    trf_binding binding;
    double time;
    double time_scale;
    double repetition; /* which one it is in, from 0; -1 before the first */
    float weight;
    uint32_t repetitions;
    uint32_t layer;
    trf_endings endings;
    uint8_t loop;
    uint8_t role;
    bool enabled;
    bool paused;
    bool mirrored; /* on the way back of a ping-pong */
    bool additive;
    bool fading;
    bool warping;
    bool waiting;    /* for `start_time` */
    bool has_events; /* of `sweep`, still to be raised */
    trf_sweep sweep;

    trf_ramp fade;
    trf_ramp warp;
    double start_time;
    double time_scale_after_warp;
    struct trf_mixer_data *mixer;
    bool restores_time_scale;
    bool clamp_when_finished;
    bool has_finished; /* and its time has not changed since */
    bool zero_slope_at_start;
    bool zero_slope_at_end;
    bool has_own_layer;
    bool is_primary; /* the one that trf_mixer_get_action() gives for its clip */
} trf_action_data;

extern const trf_resource_type trf_action_type;

static inline trf_action_data *trf_action_find(const trf_context *ctx, trf_action action)
{
    return trf_resource_find(ctx, &trf_action_type, action.id);
}

/* The action, for a call that changes it; else NULL, with the last error set. */
trf_action_data *trf_action_edit(trf_context *ctx, trf_action action);

/* Declares `data`, or returns from the calling function. */
#define TRF_EDIT_ACTION(data, ctx, action)                                                         \
    trf_action_data *const data = trf_action_edit(ctx, action); /* NOLINT: a declaration */        \
    if (!(data)) {                                                                                 \
        return TRF_ERROR_INVALID_HANDLE;                                                           \
    }

/* Fails unless `duration` is finite and at least 0. */
trf_result trf_check_duration(trf_context *ctx, double duration);

static inline double trf_ramp_at(const trf_ramp *ramp, double now)
{
    if (now >= ramp->end || now <= ramp->start) {
        return now >= ramp->end ? ramp->to : ramp->from;
    }
    return ramp->from + (ramp->to - ramp->from) * ((now - ramp->start) / (ramp->end - ramp->start));
}

/* The share of its weight that an action has at the mixer's time `now`. */
static inline double trf_action_presence(const trf_action_data *action, double now)
{
    return !action->enabled ? 0 : action->fading ? trf_ramp_at(&action->fade, now) : 1;
}

static inline float trf_action_weight(const trf_action_data *action, double now)
{
    return (float)(action->weight * trf_action_presence(action, now));
}

static inline double trf_action_speed(const trf_action_data *action, double now)
{
    double warp = action->warping ? trf_ramp_at(&action->warp, now) : 1;
    return action->paused ? 0 : action->time_scale * warp;
}

/* Where in its clip an action is. */
static inline double trf_action_clip_time(const trf_action_data *action)
{
    return action->mirrored ? action->clip->duration - action->time : action->time;
}

static inline void trf_action_end_warp(trf_action_data *action)
{
    action->warping = false;
    action->restores_time_scale = false;
}

void trf_action_start_warp(trf_action_data *action, double from, double to, double duration);
void trf_action_rewind(trf_action_data *action);

/* Moves an action on by `elapsed`, which has brought its mixer to `now`, and sets its sweep. */
void trf_action_advance(trf_action_data *action, double now, double elapsed);

/* The times in the clip at which part `index` of a sweep, 0 to `wraps`, starts and ends. */
void trf_sweep_get_pass(const trf_sweep *sweep, double duration, double index, double *out_start,
                        double *out_end);

#endif
