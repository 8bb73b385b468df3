/* A small game that plays itself: a player, who laps a sunlit yard by way of a moving platform. */
#ifndef BENCH_YARD_H
#define BENCH_YARD_H

#include "worker.h"

typedef struct yard {
    trf_world world;
    trf_node platform;
    trf_character hero;
    trf_player *player;
    uint32_t rides;   /* Frames spent on the platform. */
    uint32_t touches; /* Triggers entered. */
} yard;

/* Fills a scene, with the model at `hero_path` for the player. `self` must stay where it is. */
void yard_build(yard *self, trf_node scene, const char *hero_path);

/* Plays the frame that is `phase` of the way through a lap, from 0, which starts one, to 1. */
void yard_play(yard *self, float phase, double seconds);

#endif
