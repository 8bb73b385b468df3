/* Soft shadows for the demo, baked into vertex colours. Whatever casts them is a row of balls. */
#ifndef CLI_DEMO_SHADE_H
#define CLI_DEMO_SHADE_H

#include <trefoil/math.h>

#define MAX_OCCLUDERS 256

typedef struct occluders {
    trf_sphere balls[MAX_OCCLUDERS];
    uint32_t count;
} occluders;

/* Adds a ball, unless one lies so near that it would add little. */
void add_occluder(occluders *all, trf_sphere ball);

/* How much of its sky a point of a surface sees, from 0 to 1. */
float sky_visibility(const occluders *all, trf_vec3 point, trf_vec3 normal);

/* How much of a broad lamp a point sees, from 0 to 1. */
float lamp_visibility(const occluders *all, trf_vec3 point, trf_vec3 lamp);

#endif
