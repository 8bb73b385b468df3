/* The inside of a mixer. */
#ifndef TRF_SRC_ANIMATION_MIXER_H
#define TRF_SRC_ANIMATION_MIXER_H

#include <trefoil/animation/mixer.h>

#include "animation/action.h"

typedef struct trf_root_mover trf_root_mover;

typedef struct trf_mixer_data {
    trf_resource resource;
    TRF_ARRAY(trf_action_data *) actions; /* held; the scheduled ones first, in blending order */
    uint32_t scheduled_count;
    bool updating;
    bool edited;      /* an action has been changed since this was last cleared */
    bool has_events;  /* some action has */
    bool has_leavers; /* some action has faded out, and is to be stopped */
    double time;
    double time_scale;
    trf_emitter *emitter;       /* NULL until needed */
    trf_root_mover *root_mover; /* NULL without root motion */
    trf_rig rig;
    trf_node root;
} trf_mixer_data;

extern const trf_resource_type trf_mixer_type;

static inline trf_mixer_data *trf_mixer_find(const trf_context *ctx, trf_mixer mixer)
{
    return trf_resource_find(ctx, &trf_mixer_type, mixer.id);
}

static inline trf_mixer_data *trf_mixer_require(trf_context *ctx, trf_mixer mixer)
{
    return trf_resource_require(ctx, &trf_mixer_type, mixer.id);
}

/* Creates an action and appends it to the mixer's. NULL when out of memory. */
trf_action_data *trf_action_create(trf_context *ctx, trf_mixer_data *mixer, trf_clip_data *clip,
                                   uint32_t root);

/* Stops the scheduled action at `index`, and leaves the others in their order. */
void trf_mixer_retire(trf_context *ctx, trf_mixer_data *mixer, uint32_t index);

/* Steps `layer`, which starts at -1, to the next that has a scheduled action. False at the end. */
bool trf_mixer_next_layer(const trf_mixer_data *mixer, int64_t *layer);

/*
 * Blends the actions as they stand, and leaves the properties to be written. It ends with
 * trf_rig_write_joints(), and returns that count.
 */
uint32_t trf_mixer_pose(const trf_graph *graph, trf_mixer_data *mixer);

/* Raises the events of the last update. Afterwards the mixer may be gone. */
void trf_mixer_raise_events(trf_context *ctx, trf_mixer mixer);

/* Root motion, for a mixer that has it. Only locating reads the graph; the rig must be fresh. */
void trf_root_mover_locate(const trf_context *ctx, trf_mixer_data *mixer);
void trf_root_mover_measure(trf_mixer_data *mixer);
void trf_root_mover_pin(const trf_mixer_data *mixer, trf_cell *pose);

#endif
