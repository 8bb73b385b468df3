/*
 * Angles counted in turns, in which a half and a whole one are exact, as in radians they cannot be.
 * That is what makes seams and poles meet.
 */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_TURNS_H
#define TRF_SRC_GEOMETRY_GENERATORS_TURNS_H

#include "geometry/generators/generator.h"

typedef struct trf_heading {
    double cosine, sine;
} trf_heading;

/* Radians as turns. What only a float's rounding parts from a quarter turn becomes that. */
double trf_turns(double radians);

/* Exact at each quarter turn. */
trf_heading trf_heading_at(double turns);

/*
 * A table of `segments` + 1 even steps along an arc given in radians, as scratch memory. After
 * whole turns the last equals the first. NULL on any failure so far.
 */
const trf_heading *trf_generator_arc(trf_generator *gen, double start, double length,
                                     uint32_t segments);

#endif
