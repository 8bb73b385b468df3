#ifndef TRF_SRC_SCENE_JOINTS_H
#define TRF_SRC_SCENE_JOINTS_H

#include "scene/graph.h"

/* Sets `marked` on the joints of the skins in a subtree. Returns whether there are any skins. */
bool trf_graph_mark_joints(trf_context *ctx, uint32_t root, bool marked);

#endif
