#include "support/fixture.h"

#include <trefoil/scene.h>

#include <math.h>

static trf_vec3 up_of(const trf_context *ctx, trf_node node)
{
    return trf_quat_rotate(trf_node_get_rotation(ctx, node), (trf_vec3){0, 1, 0});
}

static void nodes_and_cameras_face_along_the_curve_in_their_parents_space(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {2, 3, -4}, {2, 3, -7}};
    trf_curve road;
    trf_node parent, riders[2];
    assert_ok(trf_curve_create_polyline(ctx, 4, points, false, &road));
    assert_ok(trf_node_create(ctx, (trf_node){0}, &parent));
    assert_ok(trf_node_set_position(ctx, parent, (trf_vec3){100, 0, 0}));
    assert_ok(trf_node_create(ctx, parent, &riders[0]));
    assert_ok(trf_camera_create(ctx, parent, NULL, &riders[1]));
    for (int i = 0; i < 2; i++) {
        assert_ok(trf_node_set_scale(ctx, riders[i], (trf_vec3){1, 2, 3}));
        assert_ok(trf_node_follow_curve(ctx, riders[i], road, 0.45f));
        assert_xyz_near(trf_node_get_world_position(ctx, riders[i]), 102, 1.5, -2, 1e-5);
        assert_xyz_near(trf_node_get_world_direction(ctx, riders[i]), 0, 0.6, -0.8, 1e-6);
        assert_xyz_near(up_of(ctx, riders[i]), 0, 0.8, 0.6, 1e-6);
        assert_xyz_near(trf_node_get_scale(ctx, riders[i]), 1, 2, 3, 0);
    }
}

static void a_vertical_curve_and_a_frame_both_give_a_rotation(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve shaft;
    trf_node lift;
    assert_ok(trf_curve_create_line(ctx, (trf_vec3){0}, (trf_vec3){0, 5, 0}, &shaft));
    assert_ok(trf_node_create(ctx, (trf_node){0}, &lift));
    assert_ok(trf_node_follow_curve(ctx, lift, shaft, 1));
    assert_xyz_near(trf_node_get_world_direction(ctx, lift), 0, 1, 0, 1e-3);

    trf_curve_frame upside_down = {{1, 2, 3}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    assert_ok(trf_node_follow_frame(ctx, lift, upside_down));
    assert_xyz_near(trf_node_get_world_direction(ctx, lift), 1, 0, 0, 1e-6);
    assert_xyz_near(up_of(ctx, lift), 0, -1, 0, 1e-6);

    assert_int_equal(trf_node_follow_curve(ctx, lift, shaft, NAN), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_node_follow_curve(ctx, lift, (trf_curve){0}, 0), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_node_follow_curve(ctx, (trf_node){0}, shaft, 0), TRF_ERROR_INVALID_HANDLE);
    assert_xyz_near(trf_node_get_position(ctx, lift), 1, 2, 3, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(nodes_and_cameras_face_along_the_curve_in_their_parents_space),
        fixture_test(a_vertical_curve_and_a_frame_both_give_a_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
