/* Short ways to build the nodes, clips and mixers that the animation tests play. */
#ifndef TESTS_ANIMATION_PUPPET_H
#define TESTS_ANIMATION_PUPPET_H

#include "support/fixture.h"

#include <trefoil/animation.h>
#include <trefoil/scene.h>

#include <math.h>
#include <string.h>

typedef struct floats {
    const float *items;
    size_t count;
} floats;

#define FLOATS(...)                                                                                \
    ((floats){(const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float)})

trf_node add_node(trf_context *ctx, trf_node parent, const char *name);

/* A triangle whose targets, "up" and "out", move it by (0, 1, 0) and (0, 0, 1). */
trf_node add_morphing_mesh(trf_context *ctx, trf_node parent, const char *name,
                           trf_material material);

trf_track_desc track_of(trf_track_kind kind, const char *node_name, floats times, floats values);

/* A clip of one track that hangs on `root`, which alone keeps it alive. */
trf_clip add_clip(trf_context *ctx, trf_node root, const char *name, trf_track_desc track);

void add_track(trf_context *ctx, trf_clip clip, trf_track_desc track);

/* A clip that takes a node's x from one value to another. */
trf_clip add_slide(trf_context *ctx, trf_node root, const char *name, const char *node_name,
                   float from, float to, float duration);

trf_mixer mixer_for(trf_context *ctx, trf_node root);
trf_action action_named(trf_context *ctx, trf_mixer mixer, const char *name);

/* Plays beside whatever is playing. */
trf_action start(trf_context *ctx, trf_mixer mixer, const char *name, float weight);

void advance(trf_context *ctx, trf_mixer mixer, int steps, double seconds);

float x_of(const trf_context *ctx, trf_node node);
const char *last_message(const trf_context *ctx);

#endif
