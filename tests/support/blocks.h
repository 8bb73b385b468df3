/* Boxes to build levels from, and models whose pose tells which clips play. */
#ifndef TESTS_SUPPORT_BLOCKS_H
#define TESTS_SUPPORT_BLOCKS_H

#include "support/fixture.h"

#include <trefoil/animation.h>
#include <trefoil/scene.h>

/* A mesh between two corners. */
trf_node add_block(trf_context *ctx, trf_node parent, trf_vec3 low, trf_vec3 high);

/* Hangs a clip on `model` in which the x of its descendant "gauge" runs between two values. */
void add_gauge_clip(trf_context *ctx, trf_node model, const char *name, float from, float to,
                    float seconds);

/* A group with a child "gauge", which rests at the origin. */
trf_node add_gauge_model(trf_context *ctx, trf_node parent);

float read_gauge(const trf_context *ctx, trf_node model);

#endif
