/* Giving up quality, a step at a time, on a device that is too slow to play on. */
#ifndef CLI_GAME_PACE_H
#define CLI_GAME_PACE_H

#include <trefoil/app.h>

/* Start from all zeros. */
typedef struct pace {
    uint32_t steps_down;
    double slow_seconds; /* since the last frame that was fast enough */
} pace;

/* Counts a frame, and returns whether it is time for another step. */
bool pace_is_too_slow(pace *self, double seconds);

/* Takes that step. None is taken back, so the picture never flickers between two. */
trf_result pace_lower_quality(pace *self, trf_app *app, trf_node scene);

#endif
