#include "scene/props.h"

static void bend_knee(trf_context *ctx, trf_node rig)
{
    assert_ok(
        trf_node_set_rotation(ctx, trf_node_find(ctx, rig, "knee"), turn_about(XYZ(0, 0, 1), 90)));
}

static void only_the_clone_of_a_rig_bends_with_its_joint(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node rig = add_rig(ctx, TRF_NO_NODE);
    trf_node clone;
    assert_ok(trf_node_clone(ctx, rig, TRF_NO_NODE, &clone));
    assert_ok(trf_node_set_position(ctx, clone, XYZ(3, 0, 0)));
    bend_knee(ctx, clone);

    drawing bent = draw(ctx, clone);
    assert_xyz_near(bent.positions[0], 3, 0, 0, 1e-6);
    assert_xyz_near(bent.positions[1], 3, 1, 0, 1e-6);
    assert_xyz_near(bent.positions[2], 2, 1, 0, 1e-6);
    assert_xyz_near(draw(ctx, rig).positions[2], 0, 2, 0, 0);
    assert_same(trf_mesh_get_geometry(ctx, trf_node_find(ctx, clone, "leg")),
                trf_mesh_get_geometry(ctx, trf_node_find(ctx, rig, "leg")));
}

static void meshes_that_share_a_skin_share_its_copy(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node rig = add_rig(ctx, TRF_NO_NODE);
    trf_node leg = trf_node_find(ctx, rig, "leg");
    trf_node boot = add_triangle(ctx, rig);
    assert_ok(trf_node_set_name(ctx, boot, "boot"));
    assert_ok(trf_mesh_set_skin(ctx, boot, trf_mesh_get_skin(ctx, leg), TRF_BIND_ATTACHED, NULL));
    trf_node clone;
    assert_ok(trf_node_clone(ctx, rig, TRF_NO_NODE, &clone));
    trf_skin skin = trf_mesh_get_skin(ctx, trf_node_find(ctx, clone, "leg"));
    assert_same(trf_mesh_get_skin(ctx, trf_node_find(ctx, clone, "boot")), skin);
    assert_same(trf_skin_get_joint(ctx, skin, 1), trf_node_find(ctx, clone, "knee"));

    // The boot's geometry has no weights, so its skin does nothing.
    assert_ok(trf_node_set_position(ctx, trf_node_find(ctx, rig, "hip"), XYZ(5, 5, 5)));
    assert_xyz_near(draw(ctx, boot).positions[1], 1, 0, 0, 0);
}

static void a_mesh_cloned_alone_follows_the_same_joints_attached_or_detached(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node rig = add_rig(ctx, TRF_NO_NODE);
    trf_node leg;
    assert_ok(trf_node_clone(ctx, trf_node_find(ctx, rig, "leg"), TRF_NO_NODE, &leg));
    assert_ok(trf_node_set_position(ctx, leg, XYZ(0, 0, 7)));
    bend_knee(ctx, rig);
    assert_xyz_near(draw(ctx, leg).positions[2], -1, 1, 0, 1e-6);
    assert_ok(trf_mesh_set_skin(ctx, leg, trf_mesh_get_skin(ctx, leg), TRF_BIND_DETACHED, NULL));
    assert_xyz_near(draw(ctx, leg).positions[2], -1, 1, 7, 1e-6);
    assert_ok(trf_node_destroy(ctx, rig));
    assert_xyz_near(draw(ctx, leg).positions[2], 0, 2, 7, 1e-6);
}

static void bounds_and_the_palette_follow_a_moved_joint(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node rig = add_rig(ctx, TRF_NO_NODE);
    trf_node leg = trf_node_find(ctx, rig, "leg");
    assert_ok(trf_node_set_position(ctx, trf_node_find(ctx, rig, "hip"), XYZ(10, 0, 0)));
    trf_mat4 palette[2];
    assert_refused(trf_mesh_get_joint_matrices(ctx, leg, 1, palette));
    assert_ok(trf_mesh_get_joint_matrices(ctx, leg, 2, palette));
    assert_matrix_near(palette[1], trf_mat4_from_translation(XYZ(10, 0, 0)), 0);

    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, rig, &measure));
    assert_xyz_near(measure.bounds.min, 10, 0, 0, 0);
    assert_xyz_near(measure.bounds.max, 10, 2, 0, 0);
}

static void twelve_joints_in_three_sets_all_pull_on_a_vertex(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_vertices(ctx, TRF_NO_NODE, 1, &(trf_vec3){0, 1, 0});
    assert_ok(trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_POINTS));
    trf_node joints[12];
    float indices[12];
    float weights[12];
    for (int i = 0; i < 12; i++) {
        joints[i] = add_group(ctx, TRF_NO_NODE, "");
        indices[i] = (float)i;
        weights[i] = (float)i / 66;
    }
    const char *names[][2] = {
        {"skinIndex", "skinWeight"}, {"skinIndex1", "skinWeight1"}, {"skinIndex2", "skinWeight2"}};
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    for (size_t set = 0; set < 3; set++) {
        assert_ok(trf_geometry_set_attribute(ctx, geometry, names[set][0], 4, indices + 4 * set));
        assert_ok(trf_geometry_set_attribute(ctx, geometry, names[set][1], 4, weights + 4 * set));
    }
    trf_skin skin;
    assert_ok(trf_skin_create(ctx, 11, joints, NULL, &skin));
    assert_refused(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
    assert_contains(trf_context_get_error(ctx)->message, "joint 11");

    assert_ok(trf_skin_create(ctx, 12, joints, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
    for (int i = 0; i < 12; i++) {
        assert_ok(trf_node_set_position(ctx, joints[i], XYZ(i, 0, 0)));
    }
    // The squares up to 11 sum to 506.
    assert_xyz_near(draw(ctx, mesh).positions[0], 506.0 / 66, 1, 0, 1e-5);
}

static void joint_numbers_changed_after_binding_stay_within_the_skin(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node rig = add_rig(ctx, TRF_NO_NODE);
    trf_geometry geometry = trf_mesh_get_geometry(ctx, trf_node_find(ctx, rig, "leg"));
    const float indices[] = {-5, 0, 0, 0, 0, 0, 0, 0, 1e30F, 0, 0, 0};
    assert_ok(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_INDEX, 4, indices));
    bend_knee(ctx, rig);
    assert_xyz_near(draw(ctx, rig).positions[0], 0, 0, 0, 0);
    assert_xyz_near(draw(ctx, rig).positions[2], -1, 1, 0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(only_the_clone_of_a_rig_bends_with_its_joint),
        fixture_test(meshes_that_share_a_skin_share_its_copy),
        fixture_test(a_mesh_cloned_alone_follows_the_same_joints_attached_or_detached),
        fixture_test(bounds_and_the_palette_follow_a_moved_joint),
        fixture_test(twelve_joints_in_three_sets_all_pull_on_a_vertex),
        fixture_test(joint_numbers_changed_after_binding_stay_within_the_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
