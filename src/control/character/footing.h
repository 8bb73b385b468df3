/* What a character can stand on. */
#ifndef TRF_SRC_CONTROL_CHARACTER_FOOTING_H
#define TRF_SRC_CONTROL_CHARACTER_FOOTING_H

#include "control/character/probe.h"

typedef enum trf_support {
    TRF_ON_NOTHING,
    TRF_ON_FACE, /* which goes on as its normal says */
    TRF_ON_EDGE,
    TRF_IN_WEDGE,
} trf_support;

typedef struct trf_footing {
    wide3 normal;     /* of the plane to walk along; never steeper than the limit */
    double height;    /* where the ground is touched, which a step is measured from */
    uint64_t support; /* a trf_support, wide enough to leave no padding */
    trf_body body;    /* null in the air */
} trf_footing;

static inline bool trf_is_floor(const trf_build *build, wide3 normal)
{
    return normal.y >= build->slope_cosine;
}

/* The footing on a touch whose normal is a floor's. */
static inline trf_footing trf_footing_on(const trf_touch *touch)
{
    trf_support support = touch->at_edge ? TRF_ON_EDGE : TRF_ON_FACE;
    return (trf_footing){touch->normal, touch->point.y, support, {touch->body->resource.id}};
}

/* Whether feet that have come down onto `touch` stand there. Only then is `footing` set. */
bool trf_find_footing(const trf_probe *probe, wide3 feet, const trf_touch *touch,
                      trf_footing *footing);

/* The same after letting the feet down by up to `drop`. If they find none, they stay. */
bool trf_drop_to_footing(const trf_probe *probe, wide3 *feet, double drop, trf_footing *footing);

#endif
