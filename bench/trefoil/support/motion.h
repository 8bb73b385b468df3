/* Places and movements, the same as in three/support/motion.mjs. */
#ifndef BENCH_MOTION_H
#define BENCH_MOTION_H

#include <trefoil/math.h>

/* A number from 0 to 1 that looks random, and is exact in a float. */
static inline float scatter(uint32_t seed)
{
    uint32_t bits = (seed + 1) * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    return (float)((bits ^ bits >> 13) >> 8) / (1 << 24);
}

/* A point in the cube of side 2 about the origin. */
static inline trf_vec3 scatter_point(uint32_t seed)
{
    return trf_vec3_make(2 * scatter(3 * seed) - 1, 2 * scatter(3 * seed + 1) - 1,
                         2 * scatter(3 * seed + 2) - 1);
}

/* How far moving nodes are from their places of rest at a step. */
static inline trf_vec3 drift(uint32_t step)
{
    return scatter_point(step + 1000000);
}

#endif
