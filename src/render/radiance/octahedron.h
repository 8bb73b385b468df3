/* A sphere of directions unfolded into a square, with +Y in the middle and -Y at the corners. */
#ifndef TRF_SRC_RENDER_RADIANCE_OCTAHEDRON_H
#define TRF_SRC_RENDER_RADIANCE_OCTAHEDRON_H

#include <trefoil/math.h>

#include "base/memory.h"
#include "base/simd.h"

typedef struct trf_octahedron {
    int size;
    trf_vec4 *light; /* w is 1 */
    trf_vec4 *ways;  /* each texel's unit direction, and its solid angle */
} trf_octahedron;

/* Its light is unset. False when out of memory; it is to be freed either way. */
bool trf_octahedron_create(const trf_allocator *allocator, int size, trf_octahedron *map);
void trf_octahedron_free(const trf_allocator *allocator, trf_octahedron *map);

/* The texel that a place stands for, which may lie beyond an edge: each folds onto itself. */
static inline int trf_octahedron_index(int size, int x, int y)
{
    if (x < 0 || x >= size) {
        x = (x < 0 ? -1 : 2 * size - 1) - x;
        y = size - 1 - y;
    }
    if (y < 0 || y >= size) {
        y = (y < 0 ? -1 : 2 * size - 1) - y;
        x = size - 1 - x;
    }
    return y * size + x;
}

static inline trf_f4 trf_f4_from_vec4(const trf_vec4 *value)
{
    return trf_f4_load((const float *)value);
}

/* Fills in the light of a map of half the size, blurred by as much as that needs. */
void trf_octahedron_halve(const trf_octahedron *fine, trf_octahedron *coarse);

/* The blur that the light of a map has after that, as a Gaussian's deviation in radians. */
float trf_octahedron_blur(int size);

/* Sets `out`, of twice the size, to `coarse` enlarged plus `weight` times `added`. */
void trf_octahedron_enlarge(const trf_vec4 *coarse, const trf_octahedron *added, float weight,
                            trf_vec4 *out);

#endif
