/* Sweeping a profile through rings, from the back cap to the front one. */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_EXTRUDE_SWEEP_H
#define TRF_SRC_GEOMETRY_GENERATORS_EXTRUDE_SWEEP_H

#include <trefoil/geometry/extrude.h>

#include "geometry/generators/extrude/profile.h"

typedef struct trf_sweep_ring {
    float z;
    float spread; /* from 0 at the cap's border to 1 at the walls' */
} trf_sweep_ring;

/* Its arrays are the generator's scratch. */
typedef struct trf_sweep {
    uint32_t ring_count;
    bool bevelled;
    float cap_offset, wall_offset;
    trf_sweep_ring *rings;   /* NULL along a path */
    trf_curve_frame *frames; /* NULL along Z */
    trf_vec3 *columns;       /* room for where two corners are in every ring */
} trf_sweep;

/* Where triangles go: each array is moved on past what is written. */
typedef struct trf_soup {
    trf_vec3 *positions;
    trf_vec3 *normals;
    trf_vec2 *uvs;
    bool *u_is_x; /* for each wall quad; may be NULL */
} trf_soup;

/* Checks all of `desc` but its shapes and curve segments, then lays out the rings. */
bool trf_sweep_begin(trf_generator *gen, const trf_extrude_desc *desc, trf_sweep *sweep);

/* Readies a profile for the sweep's bevel, if it has one. */
bool trf_sweep_prepare(trf_generator *gen, const trf_sweep *sweep, trf_profile *profile);

static inline uint32_t trf_sweep_cap_vertex_count(const trf_profile *profile)
{
    return 2 * profile->region.indices.count;
}

static inline uint64_t trf_sweep_wall_vertex_count(const trf_sweep *sweep,
                                                   const trf_profile *profile)
{
    return 6 * (uint64_t)profile->region.corners.count * (sweep->ring_count - 1);
}

void trf_sweep_write_caps(const trf_sweep *sweep, const trf_profile *profile, trf_soup *soup);
void trf_sweep_write_walls(const trf_sweep *sweep, const trf_profile *profile, trf_soup *soup);

#endif
