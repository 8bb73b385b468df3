/*
 * Which levels of detail a camera sees. Each level is a gate that is open or shut, and each node is
 * behind one gate. What hysteresis must remember is kept here, so the scene is only read.
 */
#ifndef TRF_SRC_RENDER_LIST_DETAIL_H
#define TRF_SRC_RENDER_LIST_DETAIL_H

#include "scene/lod.h"

/* So many cameras can take turns, as in a split screen, and each keep its own history. */
#define TRF_DETAIL_CAMERAS 4

/* A node that has levels. */
typedef struct trf_detail_switch {
    uint64_t node;
    uint32_t row;
    uint32_t first_gate;
    uint32_t gate_count;
    uint8_t shown[TRF_DETAIL_CAMERAS]; /* each camera's last level, plus 1 */
} trf_detail_switch;

/* All zeros is one with no levels. */
typedef struct trf_detail {
    TRF_ARRAY(trf_detail_switch) switches; /* parents first */
    /* By gate. The first stands for no level, and is always open. */
    TRF_ARRAY(trf_lod_range) ranges;
    TRF_ARRAY(bool) open;
    TRF_ARRAY(uint32_t) gate_of_row;
    trf_map histories; /* carries `shown`, by node, from one survey to the next */
    uint64_t cameras[TRF_DETAIL_CAMERAS];
    uint32_t cameras_met;
} trf_detail;

/* Finds the levels in a subtree, and shuts them all. False when out of memory. */
bool trf_detail_survey(trf_context *ctx, trf_detail *detail, uint32_t root);

/* Opens the levels that a live camera sees, in an updated tree. Returns whether any changed. */
bool trf_detail_choose(const trf_context *ctx, trf_detail *detail, trf_node camera);

static inline bool trf_detail_shows(const trf_detail *detail, uint32_t row)
{
    return !detail->switches.count || detail->open.items[detail->gate_of_row.items[row]];
}

void trf_detail_free(const trf_allocator *allocator, trf_detail *detail);

#endif
