/* What a character can stand on. */
#ifndef TRF_SRC_CONTROL_CHARACTER_FOOTING_H
#define TRF_SRC_CONTROL_CHARACTER_FOOTING_H

#include "control/character/probe.h"

typedef struct trf_footing {
    wide3 normal;  /* of the plane to walk along; never steeper than the limit */
    double height; /* where the ground is touched, which a step is measured from */
    double climbs; /* 1 on a face, which goes on rising as `normal` says; else 0 */
    trf_body body; /* null in the air */
} trf_footing;

static inline bool trf_is_floor(const trf_build *build, wide3 normal)
{
    return normal.y >= build->slope_cosine;
}

/* The footing on a touch whose normal is a floor's. */
static inline trf_footing trf_footing_on(const trf_touch *touch)
{
    return (trf_footing){
        touch->normal, touch->point.y, !touch->at_edge, {touch->body->resource.id}};
}

/* Whether feet that have come down onto `touch` stand there. Only then is `footing` set. */
bool trf_find_footing(const trf_probe *probe, wide3 feet, const trf_touch *touch,
                      trf_footing *footing);

/* The same after letting the feet down by up to `drop`. If they find none, they stay. */
bool trf_drop_to_footing(const trf_probe *probe, wide3 *feet, double drop, trf_footing *footing);

#endif
