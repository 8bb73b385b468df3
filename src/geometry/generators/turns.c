#include "geometry/generators/turns.h"

#include <float.h>
#include <math.h>

double trf_turns(double radians)
{
    double turns = radians / (2 * TRF_PI_DOUBLE);
    double nearest = floor(turns * 4 + 0.5) / 4;
    return fabs(turns - nearest) <= 2 * FLT_EPSILON * fabs(nearest) ? nearest : turns;
}

trf_heading trf_heading_at(double turns)
{
    turns -= floor(turns);
    int quarters = (int)(turns * 4 + 0.5);
    double sine, cosine;
    trf_sin_cos((turns - quarters * 0.25) * (2 * TRF_PI_DOUBLE), &sine, &cosine);
    const double sine_by_quarter[4] = {sine, cosine, -sine, -cosine};
    return (trf_heading){sine_by_quarter[(quarters + 1) & 3], sine_by_quarter[quarters & 3]};
}

const trf_heading *trf_generator_arc(trf_generator *gen, double start, double length,
                                     uint32_t segments)
{
    trf_heading *table = trf_generator_scratch(gen, (size_t)segments + 1, sizeof *table);
    if (!table) {
        return NULL;
    }
    double first = trf_turns(start);
    double span = trf_turns(length);
    for (uint32_t i = 0; i < segments; i++) {
        table[i] = trf_heading_at(first + span * i / segments);
    }
    bool closed = span == floor(span);
    table[segments] = trf_heading_at(closed ? first : trf_turns(start + length));
    return table;
}
