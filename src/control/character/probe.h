/*
 * An upright capsule against a world, in doubles: five kilometres out, a float cannot tell a slow
 * walk from standing still.
 *
 * The capsule wears a skin. It stops where the skin touches, but only for a triangle that it would
 * sink half a skin deep into. So what it slides along never stops it, nor do the seams in that.
 */
#ifndef TRF_SRC_CONTROL_CHARACTER_PROBE_H
#define TRF_SRC_CONTROL_CHARACTER_PROBE_H

#include <trefoil/control/character.h>

#include "query/overlaps.h"
#include "query/world.h"

#define TRF_UP ((wide3){0, 1, 0})

/* The size of a character, and what it can walk on. */
typedef struct trf_build {
    double radius, height, skin;
    double step_height;
    double slope_cosine, slope_sine;
} trf_build;

typedef struct trf_probe {
    const trf_context *ctx;
    const trf_world_data *world;
    trf_world_filter filter;
    trf_build build;
} trf_probe;

typedef struct trf_touch {
    const trf_body_data *body;
    uint32_t triangle;
    wide3 corners[3];
    wide3 point;       /* on the triangle */
    wide3 normal;      /* from there to the capsule */
    wide3 face_normal; /* of the triangle's front */
    double gap;        /* to the skin; negative within it */
    bool at_edge;
} trf_touch;

/* Moves the feet as far as is free, and returns what share of `motion` that is. With nothing in the
 * way `hit->body` is NULL. */
double trf_probe_sweep(const trf_probe *probe, wide3 *feet, wide3 motion, trf_touch *hit);

typedef void trf_touch_visitor(const trf_touch *touch, void *user);

/* Visits each triangle whose gap is at most `margin`. */
void trf_probe_touches(const trf_probe *probe, wide3 feet, double margin,
                       trf_touch_visitor *visitor, void *user);

/* Adds a touch to a set, unless a face in that covers it. */
void trf_touch_collect(const trf_touch *touch, double depth, trf_overlaps *set);

/* Moves the feet out of what they overlap. False if they are not free yet. */
bool trf_probe_push_out(const trf_probe *probe, wide3 *feet);

static inline wide3 trf_level_part(wide3 v)
{
    return (wide3){v.x, 0, v.z};
}

#endif
