/* Seeded random shapes, and assertions on whole math types. */
#ifndef TESTS_MATH_INPUTS_H
#define TESTS_MATH_INPUTS_H

#include <float.h>
#include <math.h>

#include <trefoil/math.h>

#include "support/check.h"

enum {
    ROUNDS = 2000
};

#define assert_vec3_near(actual, expected, tolerance)                                              \
    assert_near(trf_vec3_distance((actual), (expected)), 0, (tolerance))

#define assert_mat4_near(actual, expected, tolerance)                                              \
    assert_floats_near((actual).m, (expected).m, 16, (tolerance))

/* q and -q count as the same. */
#define assert_same_rotation(actual, expected, tolerance)                                          \
    assert_mat4_near(trf_mat4_from_quat(actual), trf_mat4_from_quat(expected), (tolerance))

static inline trf_vec3 xyz(float x, float y, float z)
{
    return trf_vec3_make(x, y, z);
}

/* Each component within reach of zero. */
trf_vec3 random_point(rng *random, float reach);

/* Whole components from -2 to 2, so that shapes often touch, line up or collapse. */
trf_vec3 random_grid_point(rng *random);

trf_vec3 random_direction(rng *random);
trf_quat random_rotation(rng *random);

/* Scales are of either sign, and between 1/4 and 4 in size. */
trf_transform random_transform(rng *random);

/* On even rounds these lie on the grid, on odd ones anywhere in it. */
trf_vec3 random_corner(rng *random, int round);
trf_segment random_segment(rng *random, int round);
trf_triangle random_triangle(rng *random, int round);
trf_box3 random_box(rng *random, int round);

#endif
