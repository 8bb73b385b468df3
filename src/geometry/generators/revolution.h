/* Surfaces that a profile sweeps about an axis, built a circle of vertices at a time. */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_REVOLUTION_H
#define TRF_SRC_GEOMETRY_GENERATORS_REVOLUTION_H

#include "geometry/generators/turns.h"

/* The axis, and where angles start. All turn anticlockwise about it. */
typedef enum trf_spindle {
    TRF_SPINDLE_Y_FROM_Z,
    TRF_SPINDLE_Y_FROM_MINUS_X,
    TRF_SPINDLE_Z_FROM_X,
} trf_spindle;

typedef struct trf_revolution {
    trf_spindle spindle;
    uint32_t segments;
    const trf_heading *around; /* `segments` + 1 of them */
} trf_revolution;

typedef struct trf_profile_point {
    double radius, height;
    trf_heading normal; /* the cosine points away from the axis, the sine along it */
    double u_shift;     /* added to u, which runs from 0 to 1 around */
    double v;
} trf_profile_point;

/* Makes the table of angles, as trf_generator_arc() does. */
trf_revolution trf_generator_revolution(trf_generator *gen, trf_spindle spindle, double start,
                                        double length, uint32_t segments);

/* The heading of (cosine, sine), which need not have unit length; `otherwise` for (0, 0). */
trf_heading trf_heading_towards(double cosine, double sine, trf_heading otherwise);

static inline trf_vec3 trf_spindle_place(trf_spindle spindle, trf_heading heading, double radius,
                                         double height)
{
    double first = radius * heading.cosine;
    double second = radius * heading.sine;
    switch (spindle) {
    case TRF_SPINDLE_Y_FROM_Z:
        return trf_round_to_vec3(second, height, first);
    case TRF_SPINDLE_Y_FROM_MINUS_X:
        return trf_round_to_vec3(-first, height, second);
    default:
        return trf_round_to_vec3(first, second, height);
    }
}

/* Adds the vertex where `point` has come to after `step` segments. */
static inline void trf_generator_add_turned(trf_generator *gen, const trf_revolution *revolution,
                                            const trf_profile_point *point, uint32_t step)
{
    trf_spindle spindle = revolution->spindle;
    trf_heading heading = revolution->around[step];
    trf_generator_add_vertex(
        gen, trf_spindle_place(spindle, heading, point->radius, point->height),
        trf_spindle_place(spindle, heading, point->normal.cosine, point->normal.sine),
        (trf_vec2){(float)((double)step / revolution->segments + point->u_shift), (float)point->v});
}

/* Adds all `segments` + 1 of them. */
void trf_generator_add_circle(trf_generator *gen, const trf_revolution *revolution,
                              trf_profile_point point);

#endif
