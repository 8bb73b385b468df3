/*
 * Levels of detail. Each level carries its own range, and levels are kept as the first children,
 * nearest first. So an LOD has no list that cloning, reparenting or destroying could outdate.
 */
#ifndef TRF_SRC_SCENE_LOD_H
#define TRF_SRC_SCENE_LOD_H

#include <trefoil/scene/lod.h>

#include "scene/graph.h"

/* Copies the ranges of a node's levels, and returns how many those are. */
uint32_t trf_lod_read_ranges(const trf_graph *graph, uint32_t slot,
                             trf_lod_range ranges[TRF_MAX_LOD_LEVELS]);

/* As trf_lod_choose_level(), among one or more ranges. */
static inline uint32_t trf_lod_choose_range(const trf_lod_range *ranges, uint32_t count,
                                            float distance, uint32_t previous)
{
    uint32_t next = 1;
    for (; next < count; next++) {
        bool clings = next == previous || previous == TRF_NO_INDEX;
        float slack = clings ? ranges[next].distance * ranges[next].hysteresis : 0;
        if (!(distance >= ranges[next].distance - slack)) {
            break;
        }
    }
    return next - 1;
}

#endif
