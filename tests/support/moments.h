/* A surface summed up in numbers that do not depend on how it was cut into triangles. */
#ifndef TESTS_SUPPORT_MOMENTS_H
#define TESTS_SUPPORT_MOMENTS_H

#include "support/oracle.h"

#include <trefoil/geometry/geometry.h>

/* As tests/oracle/moments.mjs prints them. */
typedef struct moments {
    double triangles;
    double areas[2]; /* with material index 0, or no group; with any other */
    double volume;
    double box[6];
    /* Means over the area of x, y, z, u, v, and of each of those times a mix of the normal. */
    double means[10];
} moments;

moments moments_of(const trf_context *ctx, trf_geometry geometry);

/* Compares with the next numbers of the current record. */
void expect_moments(oracle *fixture, moments actual, double tolerance);

#endif
