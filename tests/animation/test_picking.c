#include "animation/puppet.h"

#include <trefoil/geometry/box.h>
#include <trefoil/query/pick.h>

#define CUBE_VERTICES 24

static void add_cube_on(trf_context *ctx, trf_node root, trf_node bone)
{
    float joints[4 * CUBE_VERTICES] = {0};
    float weights[4 * CUBE_VERTICES] = {0};
    for (size_t i = 0; i < COUNT_OF(weights); i += 4) {
        weights[i] = 1;
    }
    trf_geometry cube;
    trf_node mesh;
    trf_skin skin;
    assert_ok(trf_geometry_create_box(ctx, NULL, &cube));
    assert_ok(trf_geometry_set_attribute(ctx, cube, TRF_ATTRIBUTE_SKIN_INDEX, 4, joints));
    assert_ok(trf_geometry_set_attribute(ctx, cube, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, weights));
    assert_ok(trf_mesh_create(ctx, root, cube, TRF_NO_MATERIAL, &mesh));
    assert_ok(trf_skin_create(ctx, 1, &bone, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
}

static float distance_at(trf_context *ctx, trf_picker picker, float x)
{
    trf_pick_hit hit;
    assert_ok(trf_picker_pick(ctx, picker, (trf_ray){{x, 0.2f, 5}, {0, 0, -1}}, NULL, &hit));
    return hit.distance;
}

static void a_ray_finds_a_skinned_mesh_where_the_mixer_has_moved_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    add_cube_on(ctx, root, add_node(ctx, root, "bone"));
    add_slide(ctx, root, "leave", "bone", 0, 20, 1);
    trf_picker picker;
    assert_ok(trf_picker_create(ctx, root, &picker));
    assert_near(distance_at(ctx, picker, 0.1f), 4.5, 1e-6);

    trf_mixer mixer = mixer_for(ctx, root);
    start(ctx, mixer, "leave", 1);
    advance(ctx, mixer, 1, 0.5);
    assert_near(distance_at(ctx, picker, 10.1f), 4.5, 1e-6);
    assert_true(isinf(distance_at(ctx, picker, 0.1f)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_ray_finds_a_skinned_mesh_where_the_mixer_has_moved_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
