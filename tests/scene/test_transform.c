#include "scene/props.h"

#include <math.h>

static trf_node add_root(trf_context *ctx)
{
    return add_group(ctx, TRF_NO_NODE, "root");
}

static void the_local_matrix_scales_then_turns_then_moves(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = add_root(ctx);
    assert_ok(trf_node_set_position(ctx, node, XYZ(1, 2, 3)));
    assert_ok(trf_node_set_rotation(ctx, node, turn_about(XYZ(0, 0, 1), 90)));
    assert_ok(trf_node_set_scale(ctx, node, XYZ(2, 3, 4)));
    const trf_mat4 expected = {{0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1}};
    assert_matrix_near(trf_node_get_matrix(ctx, node), expected, 1e-6);
    assert_xyz_near(trf_node_local_to_world(ctx, node, XYZ(1, 1, 1)), -2, 4, 7, 1e-6);
    assert_xyz_near(trf_node_world_to_local(ctx, node, XYZ(-2, 4, 7)), 1, 1, 1, 1e-6);
}

static void an_update_touches_what_moved_and_a_forced_one_all(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_root(ctx);
    trf_node arm = add_group(ctx, root, "");
    trf_node hand = add_group(ctx, arm, "");
    add_group(ctx, root, "");
    assert_int_equal(trf_nodes_update(ctx), 4);
    assert_int_equal(trf_nodes_update(ctx), 0);

    size_t allocations = ((fixture *)*state)->allocations;
    assert_ok(trf_node_set_position(ctx, hand, XYZ(1, 0, 0)));
    assert_int_equal(trf_nodes_update(ctx), 1);
    assert_ok(trf_node_set_euler(ctx, hand, trf_euler_make(1, 0, 0, TRF_EULER_XYZ)));
    assert_ok(trf_node_set_scale(ctx, arm, XYZ(2, 2, 2)));
    assert_int_equal(trf_nodes_update(ctx), 2);
    assert_int_equal(trf_nodes_force_update(ctx), 4);
    assert_int_equal(((fixture *)*state)->allocations, allocations);
}

static void a_world_matrix_sees_a_moved_grandparent_past_a_clean_parent(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_root(ctx);
    trf_node leaf = add_group(ctx, add_group(ctx, root, ""), "");
    trf_nodes_update(ctx);
    assert_ok(trf_node_set_position(ctx, root, XYZ(5, 0, 0)));
    assert_xyz_near(trf_node_get_world_position(ctx, leaf), 5, 0, 0, 0);
}

static void a_world_matrix_has_the_same_bits_before_and_after_an_update(void **state)
{
    trf_context *ctx = context_of(state);
    const uint32_t depths[] = {1, 255, 256, 257, 513, 65536, 65537, 70001};
    rng random = {5};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        trf_node tip = TRF_NO_NODE;
        for (uint32_t depth = 0; depth < depths[i]; depth++) {
            tip = add_group(ctx, tip, "");
            assert_ok(trf_node_set_position(ctx, tip, random_vector(&random, -1, 1)));
            assert_ok(trf_node_set_rotation(ctx, tip, random_rotation(&random)));
        }
        trf_mat4 before = trf_node_get_world_matrix(ctx, tip);
        assert_int_equal(trf_nodes_update(ctx), depths[i]);
        assert_matrix_near(trf_node_get_world_matrix(ctx, tip), before, 0);
    }
}

static void adding_to_an_angle_keeps_turning(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = add_root(ctx);
    for (int step = 1; step <= 64; step++) {
        trf_euler angles = trf_node_get_euler(ctx, node);
        angles.y += 0.125F;
        assert_ok(trf_node_set_euler(ctx, node, angles));
        assert_ok(trf_node_set_scale(ctx, node, XYZ(step, step, step)));
        assert_xyz_near(trf_node_get_euler(ctx, node), 0, step / 8.0, 0, 0);
        assert_xyz_near(trf_node_get_world_direction(ctx, node), sin(step / 8.0), 0,
                        cos(step / 8.0), 1e-6);
    }
}

static void angles_follow_a_quaternion_in_the_nodes_order(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = add_root(ctx);
    assert_ok(trf_node_set_euler(ctx, node, trf_euler_make(9, 9, 9, TRF_EULER_YXZ)));
    assert_ok(trf_node_set_rotation(ctx, node, turn_about(XYZ(0, 1, 0), 135)));
    assert_int_equal(trf_node_get_euler(ctx, node).order, TRF_EULER_YXZ);
    assert_xyz_near(trf_node_get_euler(ctx, node), 0, 0.75 * M_PI, 0, 1e-6);
}

static void a_quaternion_of_any_length_is_normalised(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = add_root(ctx);
    const float lengths[] = {1e-30F, 0.5F, 1e30F};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        assert_ok(trf_node_set_rotation(ctx, node, trf_quat_make(0, lengths[i], 0, lengths[i])));
        assert_xyz_near(trf_node_local_to_world(ctx, node, XYZ(0, 0, 1)), 1, 0, 0, 1e-6);
    }
    for (int step = 0; step < 100000; step++) {
        assert_ok(trf_node_rotate(ctx, node, XYZ(1, 2, 3), 0.01F));
    }
    assert_near(trf_mat4_determinant(trf_node_get_matrix(ctx, node)), 1, 1e-5);
}

static void parts_rebuild_a_matrix_with_zero_or_negative_scale(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = add_root(ctx);
    const float cosine = sqrtf(3) / 2;
    const trf_mat4 matrices[] = {
        {{0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 1, 2, 3, 1}},
        {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1}},
        {{0, 0, 0, 0, 0, 0, 0, 0, 3, 4, 0, 0, 1, 2, 3, 1}},
        {{cosine, 0, -0.5F, 0, 0, 1, 0, 0, -1, 0, -2 * cosine, 0, 0, 0, 0, 1}},
    };
    trf_transform parts;
    for (size_t i = 0; i < COUNT_OF(matrices); i++) {
        assert_ok(trf_node_set_matrix(ctx, node, matrices[i]));
        parts = trf_node_get_transform(ctx, node);
        assert_near(trf_quat_dot(parts.rotation, parts.rotation), 1, 1e-6);
        assert_ok(trf_node_set_transform(ctx, node, parts));
        assert_matrix_near(trf_node_get_matrix(ctx, node), matrices[i], 1e-6);
    }
    assert_near(parts.scale.x * parts.scale.y * parts.scale.z, -2, 1e-6);
}

static void attaching_keeps_the_place_even_if_that_takes_shear(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_root(ctx);
    trf_node parent = add_group(ctx, root, "");
    trf_node child = add_group(ctx, parent, "");
    assert_ok(trf_node_set_scale(ctx, parent, XYZ(2, 1, 1)));
    assert_ok(trf_node_set_rotation(ctx, child, turn_about(XYZ(0, 0, 1), 45)));
    assert_ok(trf_node_attach(ctx, child, root));
    trf_nodes_force_update(ctx);
    assert_same(trf_node_get_parent(ctx, child), root);
    assert_xyz_near(trf_node_local_to_world(ctx, child, XYZ(1, 0, 0)), M_SQRT2, M_SQRT1_2, 0, 1e-6);
    assert_xyz_near(trf_node_local_to_world(ctx, child, XYZ(0, 1, 0)), -M_SQRT2, M_SQRT1_2, 0,
                    1e-6);

    assert_ok(trf_node_set_position(ctx, child, XYZ(1, 1, 1)));
    assert_true(trf_mat4_has_shear(trf_node_get_matrix(ctx, child)));
    assert_ok(trf_node_set_scale(ctx, child, XYZ(1, 1, 1)));
    assert_false(trf_mat4_has_shear(trf_node_get_matrix(ctx, child)));
}

static void with_auto_update_off_a_matrix_is_kept_as_it_is(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = add_root(ctx);
    const trf_mat4 sheared = {{1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1}};
    assert_ok(trf_node_set_auto_update(ctx, node, false));
    assert_ok(trf_node_set_matrix(ctx, node, sheared));
    assert_xyz_near(trf_node_get_position(ctx, node), 4, 5, 6, 0);

    trf_transform parts = {{1, 2, 3}, turn_about(XYZ(1, 0, 0), 30), {2, 2, 2}};
    assert_ok(trf_node_set_transform(ctx, node, parts));
    trf_nodes_force_update(ctx);
    assert_matrix_near(trf_node_get_world_matrix(ctx, node), sheared, 0);
    assert_xyz_near(trf_node_get_position(ctx, node), 1, 2, 3, 0);

    assert_ok(trf_node_set_auto_update(ctx, node, true));
    assert_matrix_near(trf_node_get_world_matrix(ctx, node), trf_mat4_compose(parts), 1e-6);
}

static void world_setters_and_look_at_hold_under_any_parent(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node parent = add_root(ctx);
    trf_node nodes[] = {add_group(ctx, parent, ""), add_camera(ctx, parent, NULL)};
    rng random = {9};
    for (int round = 0; round < 400; round++) {
        trf_node node = nodes[round % 2];
        trf_transform above = {.position = random_vector(&random, -5, 5)};
        above.rotation = random_rotation(&random);
        above.scale = trf_vec3_scale(random_vector(&random, 0.5F, 2), round % 3 ? 1 : -1);
        assert_ok(trf_node_set_transform(ctx, parent, above));

        trf_mat4 world = trf_mat4_from_quat(random_rotation(&random));
        assert_ok(trf_node_set_world_matrix(ctx, node, world));
        assert_matrix_near(trf_node_get_world_matrix(ctx, node), world, 1e-5);

        trf_vec3 eye = random_vector(&random, -5, 5);
        trf_vec3 ahead = trf_vec3_normalize(random_vector(&random, -1, 1));
        assert_ok(trf_node_set_world_position(ctx, node, eye));
        assert_ok(trf_node_look_at(ctx, node, trf_vec3_add_scaled(eye, ahead, 10)));
        assert_xyz_near(trf_node_get_world_position(ctx, node), eye.x, eye.y, eye.z, 1e-5);
        assert_xyz_near(trf_node_get_world_direction(ctx, node), ahead.x, ahead.y, ahead.z, 1e-5);
    }
}

static void look_at_honours_up_and_copes_with_looking_along_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = add_root(ctx);
    assert_ok(trf_node_set_up(ctx, node, XYZ(0, 0, 3)));
    assert_ok(trf_node_look_at(ctx, node, XYZ(7, 0, 0)));
    assert_xyz_near(trf_node_local_to_world(ctx, node, XYZ(0, 1, 0)), 0, 0, 1, 1e-6);
    assert_ok(trf_node_look_at(ctx, node, XYZ(0, 0, -2)));
    assert_xyz_near(trf_node_get_world_direction(ctx, node), 0, 0, -1, 1e-3);
    assert_ok(trf_node_look_at(ctx, node, XYZ(0, 0, 0)));
    assert_near(trf_mat4_determinant(trf_node_get_matrix(ctx, node)), 1, 1e-6);
}

static void values_that_place_a_node_nowhere_are_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node flat = add_root(ctx);
    trf_node node = add_group(ctx, flat, "leaf");
    assert_ok(trf_node_set_scale(ctx, flat, XYZ(1, 0, 1)));
    trf_node other = add_root(ctx);
    uint64_t before = fingerprint(ctx, flat);

    assert_refused(trf_node_set_position(ctx, node, XYZ(0, NAN, 0)));
    assert_contains(trf_context_get_error(ctx)->message, "\"leaf\": the position");
    assert_refused(trf_node_set_scale(ctx, node, XYZ(0, 0, INFINITY)));
    assert_refused(trf_node_set_rotation(ctx, node, trf_quat_make(0, 0, 0, 0)));
    assert_refused(trf_node_set_euler(ctx, node, trf_euler_make(NAN, 0, 0, TRF_EULER_XYZ)));
    assert_refused(trf_node_set_euler(ctx, node, trf_euler_make(0, 0, 0, (trf_euler_order)6)));
    assert_refused(trf_node_set_matrix(ctx, node, trf_mat4_perspective(1, 1, 1, 2)));
    assert_refused(trf_node_set_world_matrix(ctx, flat, trf_mat4_from_scale(XYZ(NAN, 1, 1))));
    assert_refused(trf_node_set_world_position(ctx, flat, XYZ(INFINITY, 0, 0)));
    assert_refused(trf_node_translate(ctx, node, XYZ(NAN, 0, 0)));
    assert_refused(trf_node_rotate(ctx, node, XYZ(0, 0, 0), 1));
    assert_refused(trf_node_look_at(ctx, node, XYZ(NAN, 0, 0)));
    assert_refused(trf_node_set_up(ctx, node, XYZ(0, 0, 0)));
    assert_refused(trf_node_set_world_position(ctx, node, XYZ(1, 1, 1)));
    assert_refused(trf_node_set_world_matrix(ctx, node, trf_mat4_identity()));
    assert_refused(trf_node_attach(ctx, other, flat));

    // Its entries are finite, but the length of its first axis is not.
    trf_mat4 vast = trf_mat4_from_basis(XYZ(3e38, 3e38, 0), XYZ(-1, 1, 0), XYZ(0, 0, 1));
    assert_refused(trf_node_set_matrix(ctx, node, vast));
    assert_refused(trf_node_set_world_matrix(ctx, flat, vast));
    assert_int_equal(fingerprint(ctx, flat), before);
}

static void bulk_calls_set_all_or_none(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_root(ctx);
    trf_node nodes[] = {root, add_group(ctx, root, ""), TRF_NO_NODE};
    trf_vec3 positions[] = {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    trf_transform parts[] = {{{1, 0, 0}, {0, 0, 0, 5}, {2, 2, 2}},
                             {{0, 1, 0}, {0, 0, 0, 0}, {1, 1, 1}}};
    uint64_t before = fingerprint(ctx, root);
    assert_no_handle(trf_nodes_set_positions(ctx, 3, nodes, positions));
    assert_refused(trf_nodes_set_positions(ctx, 2, nodes, NULL));
    assert_refused(trf_nodes_set_transforms(ctx, 2, nodes, parts));
    assert_int_equal(fingerprint(ctx, root), before);

    assert_ok(trf_nodes_set_positions(ctx, 2, nodes, positions));
    assert_ok(trf_nodes_set_transforms(ctx, 1, nodes, parts));
    trf_mat4 worlds[3];
    trf_nodes_get_world_matrices(ctx, 3, nodes, worlds);
    assert_xyz_near(trf_mat4_position(worlds[1]), 1, 4, 0, 0);
    assert_matrix_near(worlds[2], trf_mat4_identity(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_local_matrix_scales_then_turns_then_moves),
        fixture_test(an_update_touches_what_moved_and_a_forced_one_all),
        fixture_test(a_world_matrix_sees_a_moved_grandparent_past_a_clean_parent),
        fixture_test(a_world_matrix_has_the_same_bits_before_and_after_an_update),
        fixture_test(adding_to_an_angle_keeps_turning),
        fixture_test(angles_follow_a_quaternion_in_the_nodes_order),
        fixture_test(a_quaternion_of_any_length_is_normalised),
        fixture_test(parts_rebuild_a_matrix_with_zero_or_negative_scale),
        fixture_test(attaching_keeps_the_place_even_if_that_takes_shear),
        fixture_test(with_auto_update_off_a_matrix_is_kept_as_it_is),
        fixture_test(world_setters_and_look_at_hold_under_any_parent),
        fixture_test(look_at_honours_up_and_copes_with_looking_along_it),
        fixture_test(values_that_place_a_node_nowhere_are_refused),
        fixture_test(bulk_calls_set_all_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
