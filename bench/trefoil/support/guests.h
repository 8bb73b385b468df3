/* Models that come and go: each is loaded, shown, animated, given a body, picked and released. */
#ifndef BENCH_GUESTS_H
#define BENCH_GUESTS_H

#include "worker.h"

#define GUEST_PLACES 3

typedef struct guest {
    trf_node stand; /* The model's parent, which turns. */
    trf_mixer mixer;
} guest;

typedef struct guests {
    trf_node root;
    trf_world world;
    trf_picker picker;
    guest present[GUEST_PLACES];
    uint32_t arrivals;
    uint32_t picks; /* That hit. */
} guests;

guests guests_create(trf_node scene, trf_world world);

/* Loads a model in place of the one that has stayed longest. */
void guests_admit(guests *self, const char *path);

void guests_advance(const guests *self, double seconds);

/* Casts a ray from `eye` at each of the places. */
void guests_pick(guests *self, trf_vec3 eye);

#endif
