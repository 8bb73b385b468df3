/**
 * @file Placing a node on a curve. The curve lies in the space of the node's parent, as does a
 * tube made from it under the same parent. The node faces along it: with its -Z if it is a camera
 * or a light, else with its +Z. Its scale is kept.
 */
#ifndef TRF_SCENE_FOLLOW_H
#define TRF_SCENE_FOLLOW_H

#include <trefoil/curve/sample.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/**
 * Puts a node at the fraction `u` of a curve's length, so a steady rise in `u` is a steady speed.
 * It stays upright by its `up` (see trf_node_set_up()), which here is in the parent's space too.
 */
TRF_API trf_result trf_node_follow_curve(trf_context *ctx, trf_node node, trf_curve curve, float u);

/**
 * Puts a node on a frame, with its +Y along the normal. Frames from trf_curve_compute_frames() take
 * a node through a loop, where staying upright would flip it.
 */
TRF_API trf_result trf_node_follow_frame(trf_context *ctx, trf_node node, trf_curve_frame frame);

TRF_END_DECLS

#endif
