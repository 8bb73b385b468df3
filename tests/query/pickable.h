/* Small scenes to pick in. */
#ifndef TESTS_QUERY_PICKABLE_H
#define TESTS_QUERY_PICKABLE_H

#include "support/fixture.h"

#include <trefoil/geometry.h>
#include <trefoil/query/pick.h>
#include <trefoil/scene.h>

typedef struct pickable {
    trf_context *ctx;
    trf_node root;
    trf_picker picker;
} pickable;

pickable pickable_create(trf_context *ctx);

trf_node pickable_add(const pickable *self, trf_geometry geometry, trf_vec3 position);

/* Of side 1, with a geometry of its own. */
trf_node pickable_add_cube(const pickable *self, trf_vec3 position);

trf_node pickable_add_vertices(const pickable *self, trf_topology topology, uint32_t count,
                               const trf_vec3 *vertices);

void pickable_set_side(const pickable *self, trf_node mesh, trf_side side);

/* The nearest hit, on which a pick, a single cast and a bulk cast must all agree. */
trf_pick_hit pickable_pick(const pickable *self, trf_ray ray, const trf_pick_filter *filter);

void assert_same_pick(const trf_pick_hit *a, const trf_pick_hit *b);

/* Along -Z from z = 5. */
static inline trf_ray ray_down_z(float x, float y)
{
    return (trf_ray){{x, y, 5}, {0, 0, -1}};
}

#endif
