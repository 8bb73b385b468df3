/* Updating world matrices by looking at every row from the first that has moved. */
#ifndef TRF_SRC_SCENE_SWEEP_H
#define TRF_SRC_SCENE_SWEEP_H

#include "scene/graph.h"

/* Clears `moved`, and returns how many matrices it has stored. */
uint32_t trf_rows_sweep(const trf_rows *rows, const trf_scheduler *scheduler);

#endif
