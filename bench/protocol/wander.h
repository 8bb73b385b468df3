/* How characters wander, and what is reported of that: the same for Trefoil and for its peer. */
#ifndef BENCH_WANDER_H
#define BENCH_WANDER_H

#include "serve.h"

#include <math.h>
#include <stdbool.h>

#define WANDER_RATE  60 /* steps a second */
#define WANDER_SPEED 6

typedef struct wanderer {
    float x, y, z; /* the feet, when they were last noted */
    double path;   /* seen from above */
    double heights;
    uint32_t steps, steps_on_ground;
} wanderer;

/* Each turns about once a second, and not all in the same step. */
static inline float wander_yaw(uint32_t character, uint32_t step)
{
    uint32_t bits = (character * 4099 + (step + character) / WANDER_RATE + 1) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    return (float)((bits ^ bits >> 13) >> 8) * (6.2831853F / (1 << 24));
}

static inline void wanderer_note(wanderer *self, float x, float y, float z, bool on_ground)
{
    float stride = hypotf(x - self->x, z - self->z);
    self->path += self->steps && stride < 1 ? stride : 0; // a longer one is a respawn
    self->heights += y;
    self->steps++;
    self->steps_on_ground += on_ground;
    self->x = x;
    self->y = y;
    self->z = z;
}

/* Two controllers never take one path, so the answer is the crowd's means. */
static inline void put_wanderers(const wanderer *crowd, size_t count)
{
    double path = 0, heights = 0, steps = 0, steps_on_ground = 0;
    for (size_t i = 0; i < count; i++) {
        path += crowd[i].path;
        heights += crowd[i].heights;
        steps += crowd[i].steps;
        steps_on_ground += crowd[i].steps_on_ground;
    }
    put_name("speed");
    put_number(path / steps * WANDER_RATE);
    put_name("height");
    put_number(heights / steps);
    put_name("grounded");
    put_number(steps_on_ground / steps);
}

#endif
