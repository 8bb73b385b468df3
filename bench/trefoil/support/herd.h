/* Animated clones on a grid, the same as in three/support/herd.mjs. */
#ifndef BENCH_HERD_H
#define BENCH_HERD_H

#include "worker.h"

#define HERD_COLUMNS 20

typedef struct herd {
    uint32_t count;
    trf_mixer *mixers;
} herd;

/* Clones of a model file under `parent`, each blending Walk and Run at its own phase. */
herd herd_create(trf_node parent, const char *path, uint32_t count, float spacing);

/* Poses them a sixtieth of a second later. */
void herd_advance(const herd *self);

#endif
