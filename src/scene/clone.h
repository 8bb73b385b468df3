#ifndef TRF_SRC_SCENE_CLONE_H
#define TRF_SRC_SCENE_CLONE_H

#include "scene/graph.h"

/* Copies the subtree of `root` in `import->from` below `parent` in `import->to`, or nothing. */
trf_result trf_graph_copy(const trf_import *import, uint32_t root, trf_node parent,
                          trf_node *out_node);

#endif
