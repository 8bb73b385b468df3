/* World matrices that are not stored yet, worked out without writing anything. */
#ifndef TRF_SRC_SCENE_STALE_PATH_H
#define TRF_SRC_SCENE_STALE_PATH_H

#include "scene/graph.h"

/* The way down to a row from its highest ancestor that has moved. */
typedef struct trf_stale_path {
    uint32_t row;
    uint32_t current; /* the row above the path, whose stored world matrix is right */
    uint32_t length;  /* 0 if that is `row` itself */
    uint32_t steps;   /* how many rows were looked at */
} trf_stale_path;

/* The path is of no use if it took more than `most_steps`. */
trf_stale_path trf_rows_climb(const trf_rows *rows, uint32_t row, uint32_t most_steps);

/* Multiplying downward, as an update does, gives the very bits that the update will store. */
trf_affine trf_rows_descend(const trf_rows *rows, trf_stale_path path);

#endif
