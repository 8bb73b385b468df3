/* A probe for what comes within a threshold of a ray: boxes swell before its beam meets them. */
#ifndef TRF_SRC_QUERY_PICK_CONE_H
#define TRF_SRC_QUERY_PICK_CONE_H

#include "collide/walk.h"
#include "math/wide.h"

#define TRF_CONE_SLACK (1 + 0x1p-16f)

typedef struct trf_cone {
    trf_beam beam;
    trf_f4 origin[3];
    trf_f4 depth[3];   /* the distance along the ray for each unit along an axis */
    trf_f4 stretch[3]; /* the most along an axis for each unit of the world */
    trf_f4 threshold, spread;
} trf_cone;

/* The threshold grows by `spread` with each unit of distance. */
static inline void trf_cone_init(trf_cone *self, trf_ray ray, float threshold, float spread,
                                 wide3 depth, wide3 stretch)
{
    trf_beam_init(&self->beam,
                  trf_box_with_margin((trf_box3){ray.origin, ray.origin}, (trf_vec3){0}),
                  ray.direction, 0);
    for (int axis = 0; axis < 3; axis++) {
        self->origin[axis] = trf_f4_splat((float)wide_component(widen(ray.origin), axis));
        self->depth[axis] = trf_f4_splat((float)wide_component(depth, axis));
        self->stretch[axis] = trf_f4_splat((float)wide_component(stretch, axis) * TRF_CONE_SLACK);
    }
    self->threshold = trf_f4_splat(threshold);
    self->spread = trf_f4_splat(spread);
}

static inline unsigned trf_cone_test(const void *probe, const trf_box4 *boxes, float limit,
                                     float distances[TRF_BOX_LANES])
{
    const trf_cone *self = probe;
    trf_f4 farthest = trf_f4_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        trf_f4 low = trf_f4_sub(trf_f4_load(boxes->rows[axis]), self->origin[axis]);
        trf_f4 high = trf_f4_sub(trf_f4_load(boxes->rows[axis + 3]), self->origin[axis]);
        farthest = trf_f4_add(farthest, trf_f4_max(trf_f4_mul(low, self->depth[axis]),
                                                   trf_f4_mul(high, self->depth[axis])));
    }
    trf_f4 radius =
        trf_f4_mul_add(trf_f4_max(farthest, trf_f4_splat(0)), self->spread, self->threshold);
    trf_box4 swollen;
    for (int axis = 0; axis < 3; axis++) {
        // Finite, so that empty boxes stay empty.
        trf_f4 margin = trf_f4_min(trf_f4_mul(radius, self->stretch[axis]), trf_f4_splat(1e30f));
        trf_f4_store(swollen.rows[axis], trf_f4_sub(trf_f4_load(boxes->rows[axis]), margin));
        trf_f4_store(swollen.rows[axis + 3],
                     trf_f4_add(trf_f4_load(boxes->rows[axis + 3]), margin));
    }
    return trf_beam_test(&self->beam, &swollen, limit, distances);
}

#endif
