/* Moving a character through its world, on the ground and in the air. */
#ifndef TRF_SRC_CONTROL_CHARACTER_MOVE_H
#define TRF_SRC_CONTROL_CHARACTER_MOVE_H

#include "control/character/footing.h"

typedef struct trf_motion {
    wide3 feet;
    wide3 velocity;   /* its own; level on the ground */
    wide3 drift;      /* the ground's velocity, of which the level part stays with it in the air */
    wide3 bank;       /* the level normal of the last steep slope that it slid on */
    double bank_left; /* the time for which that still counts as touched */
    trf_footing footing;
} trf_motion;

static inline bool trf_is_standing(const trf_motion *motion)
{
    return motion->footing.body.id != 0;
}

/* Moves along the ground by `stride`, seen from above, and may leave it at a ledge. */
void trf_walk_by(const trf_probe *probe, trf_motion *motion, wide3 stride);

/* Moves through the air, and may land. */
void trf_fly_by(const trf_probe *probe, trf_motion *motion, wide3 move);

/* Moves the feet, sliding along whatever they meet. */
void trf_slide_by(const trf_probe *probe, wide3 *feet, wide3 move);

void trf_leave_ground(trf_motion *motion);

#endif
