/* The inside of a frame player. */
#ifndef TRF_SRC_ANIMATION_FRAME_PLAYER_H
#define TRF_SRC_ANIMATION_FRAME_PLAYER_H

#include <trefoil/animation/frame_player.h>

#include "base/resource.h"

typedef struct trf_frame_label {
    char *name;
    trf_frame_range range;
} trf_frame_label;

/* All that the pose and its future depend on. */
typedef struct trf_playback {
    trf_frame_range range;
    double duration;
    double time;
    trf_loop loop;
    bool backward;  /* as the user set it */
    bool returning; /* a ping-pong is going the other way */
} trf_playback;

typedef struct trf_frame_player_data {
    trf_resource resource;
    trf_node mesh;
    trf_playback playback;
    TRF_ARRAY(trf_frame_label) labels;
    trf_map label_places; /* from 1, by the hash of the name, or the next free key after it */
} trf_frame_player_data;

extern const trf_resource_type trf_frame_player_type;

static inline trf_frame_player_data *trf_frame_player_find(const trf_context *ctx,
                                                           trf_frame_player player)
{
    return trf_resource_find(ctx, &trf_frame_player_type, player.id);
}

static inline trf_frame_player_data *trf_frame_player_require(trf_context *ctx,
                                                              trf_frame_player player)
{
    return trf_resource_require(ctx, &trf_frame_player_type, player.id);
}

/* Fails on frames that are out of order, or that the mesh lacks. One that is destroyed has all. */
trf_result trf_frame_check_range(trf_context *ctx, trf_node mesh, trf_frame_range range);

/* The label that a user asks to play at this rate. */
trf_result trf_frame_choose_label(trf_context *ctx, const trf_frame_player_data *player,
                                  const char *name, double fps, const trf_frame_label **out_label);

/* Both are false when out of memory. */
bool trf_frame_derive_labels(trf_context *ctx, trf_frame_player_data *player);
bool trf_frame_copy_labels(trf_context *ctx, trf_frame_player_data *player,
                           const trf_frame_player_data *source);

#endif
