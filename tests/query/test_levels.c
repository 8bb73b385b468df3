/* Queries have no camera, so they take the nearest level of detail. */
#include "query/pickable.h"

#include <trefoil/query.h>

static void picking_and_colliding_use_the_nearest_level(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_context *ctx = scene.ctx;
    trf_node rough = pickable_add_cube(&scene, (trf_vec3){0, 0, 2});
    trf_node fine = pickable_add_cube(&scene, (trf_vec3){0});
    trf_node lod = trf_node_get_parent(ctx, fine);
    assert_int_equal(pickable_pick(&scene, ray_down_z(0, 0), NULL).node.id, rough.id);

    assert_ok(trf_lod_add_level(ctx, lod, rough, 1, 0));
    assert_ok(trf_lod_add_level(ctx, lod, fine, 0, 0));
    assert_int_equal(pickable_pick(&scene, ray_down_z(0, 0), NULL).node.id, fine.id);
    trf_world world;
    assert_ok(trf_world_create(ctx, lod, &world));
    assert_near(trf_world_get_bounds(ctx, world).max.z, 0.5, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(picking_and_colliding_use_the_nearest_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
