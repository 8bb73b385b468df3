/* A level under construction, and a character to walk it. */
#ifndef TESTS_CONTROL_COURSE_H
#define TESTS_CONTROL_COURSE_H

#include "support/blocks.h"
#include "support/terrain.h"

#include <trefoil/control.h>

/* Feet are within this of where the geometry alone would put them: the skin, and a little. */
#define SKIN 2e-3

#define FRAME (1.0 / 60)

typedef struct course {
    trf_context *ctx;
    trf_node level;
    trf_character_desc desc;
    trf_world world;
    trf_character hero;
} course;

/* What happened over a span of frames. */
typedef struct outing {
    trf_box3 feet; /* around all their places */
    double air_time;
    uint32_t jumps, landings, respawns;
} outing;

static const trf_character_input rest = {0}, ahead = {.forward = 1}, leap = {.jump = true};

/* An empty level, and a character that will start at the origin. */
course empty_course(trf_context *ctx);

/* The same with a floor at y = 0, 200 wide. */
course flat_course(trf_context *ctx);

/* A sheet 40 wide that rises along +Z from (0, 0, z). */
void add_ramp(course *self, float z, float degrees, float length);

/* Makes the world and the character. */
void start_course(course *self);

outing hold_at(course *self, trf_character_input input, double seconds, double frame);
outing hold(course *self, trf_character_input input, double seconds);

trf_vec3 feet_of(const course *self);
trf_vec3 velocity_of(const course *self);

/* A walled yard of tilted blocks, the same on every platform. */
course rubble_course(trf_context *ctx, uint64_t seed);

/* Now and then changes the input at random. */
void wander(rng *random, trf_character_input *input);

#endif
