/* Triangles and rays from files of raw floats, the same as in native/embree/knot.h. */
#ifndef BENCH_KNOT_H
#define BENCH_KNOT_H

#include "worker.h"

typedef struct knot {
    trf_bvh_desc triangles;
    uint32_t ray_count;
    const trf_ray *rays;
    trf_ray_hit *hits;
} knot;

/* To scale the work, both stand in a row several times, and the copies' rays take turns. */
knot knot_read(const char *triangle_path, const char *ray_path);

trf_bvh *knot_build(const knot *self);

/* Casts each ray with a call of its own. */
void knot_cast(const knot *self, const trf_bvh *bvh);

/* Adds the last hits to the answer as `t`, with -1 for a miss. */
void knot_put_hits(const knot *self);

#endif
