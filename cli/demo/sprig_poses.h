/* Sprig's moves, each a function from a moment to a pose. */
#ifndef CLI_DEMO_SPRIG_POSES_H
#define CLI_DEMO_SPRIG_POSES_H

#include "sprig.h"

typedef struct pose {
    trf_vec3 shift; /* of the hips, from where they stand with straight legs */
    /* Degrees. +X swings what hangs backward and tips what stands forward; +Y turns left. */
    trf_vec3 angles[JOINT_COUNT];
    float blink; /* 1 shuts the eyes */
} pose;

typedef struct move {
    const char *name;
    float seconds;
    pose (*at)(float phase); /* from 0 to 1 */
} move;

#define MOVE_COUNT 8

extern const move moves[MOVE_COUNT];

#endif
