/*
 * Sampling an action and blending it, in three.js's order: each rotation is turned toward the next
 * by that one's share of the weight so far.
 *
 * A layer's actions are gathered in `sums`, a pose that starts as zeros. Its vectors are weighted
 * sums, with the sum of the weights in their last float. Settling lays that over the pose below.
 * Additive actions then change the settled pose itself.
 */
#ifndef TRF_SRC_ANIMATION_BLEND_H
#define TRF_SRC_ANIMATION_BLEND_H

#include "animation/action.h"

/* Weights that sum to 1 but for rounding count as 1, which saves reading what lies below. */
#define TRF_FULL_WEIGHT (1 - 1e-6f)

/* `cells` is the layer's sums, or for an additive action, the pose. */
void trf_blend_joints(trf_action_data *action, float weight, trf_cell *cells);

/* `pose` may be `below`. */
void trf_settle_joints(uint32_t joint_count, const trf_cell *sums, const trf_cell *below,
                       trf_cell *pose);

void trf_blend_properties(const trf_action_data *action, float weight, trf_rig *rig);
void trf_settle_properties(trf_rig *rig);

#endif
