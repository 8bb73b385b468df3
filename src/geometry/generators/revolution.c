#include "geometry/generators/revolution.h"

#include <math.h>

trf_revolution trf_generator_revolution(trf_generator *gen, trf_spindle spindle, double start,
                                        double length, uint32_t segments)
{
    return (trf_revolution){spindle, segments, trf_generator_arc(gen, start, length, segments)};
}

trf_heading trf_heading_towards(double cosine, double sine, trf_heading otherwise)
{
    double length = sqrt(cosine * cosine + sine * sine);
    return length > 0 ? (trf_heading){cosine / length, sine / length} : otherwise;
}

void trf_generator_add_circle(trf_generator *gen, const trf_revolution *revolution,
                              trf_profile_point point)
{
    for (uint32_t step = 0; step <= revolution->segments; step++) {
        trf_generator_add_turned(gen, revolution, &point, step);
    }
}
