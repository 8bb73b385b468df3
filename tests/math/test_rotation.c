#include "math/inputs.h"

static void rotations_survive_every_other_form(void **state)
{
    (void)state;
    rng random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        trf_quat q = random_rotation(&random);
        trf_vec3 axis;
        float angle = trf_quat_to_axis_angle(q, &axis);
        assert_true(angle >= 0 && angle <= TRF_PI);
        assert_same_rotation(trf_quat_from_axis_angle(axis, angle), q, 1e-6);
        assert_same_rotation(trf_quat_from_mat4(trf_mat4_from_quat(q)), q, 1e-6);
        trf_euler euler = trf_euler_from_quat(q, (trf_euler_order)(round % 6));
        assert_same_rotation(trf_quat_from_euler(euler), q, 1e-6);
    }
}

static void euler_angles_keep_the_rotation_near_gimbal_lock(void **state)
{
    (void)state;
    rng random = {2};
    const int middle_axis[6] = {1, 0, 0, 1, 2, 2};
    for (int round = 0; round < ROUNDS; round++) {
        trf_euler_order order = (trf_euler_order)(round % 6);
        trf_vec3 v = random_point(&random, 3);
        float angles[3] = {v.x, v.y, v.z};
        float off_pole = powf(10, rng_between(&random, -8, -1));
        angles[middle_axis[order]] = copysignf(TRF_PI / 2 - off_pole, rng_between(&random, -1, 1));
        trf_quat q = trf_quat_from_euler(trf_euler_make(angles[0], angles[1], angles[2], order));
        double tolerance = 1e-6 + (off_pole < 0.00045f ? 2 * off_pole : 0);
        assert_same_rotation(trf_quat_from_euler(trf_euler_from_quat(q, order)), q, tolerance);
    }
}

static void an_unknown_euler_order_acts_as_xyz(void **state)
{
    (void)state;
    assert_true(trf_quat_equals(trf_quat_from_euler(trf_euler_make(1, 2, 3, (trf_euler_order)7)),
                                trf_quat_from_euler(trf_euler_make(1, 2, 3, TRF_EULER_XYZ))));
}

static void nearly_opposite_directions_are_turned_onto_each_other(void **state)
{
    (void)state;
    rng random = {3};
    for (int round = 0; round < ROUNDS; round++) {
        trf_vec3 from = random_direction(&random);
        trf_vec3 nudge = random_point(&random, powf(10, (float)-(round % 10)));
        trf_vec3 to = trf_vec3_normalize(trf_vec3_sub(nudge, from));
        assert_vec3_near(trf_quat_rotate(trf_quat_from_unit_vectors(from, to), from), to, 1e-6);
    }
}

static void slerp_turns_at_constant_speed_through_any_angle(void **state)
{
    (void)state;
    rng random = {4};
    for (int round = 0; round < ROUNDS; round++) {
        trf_quat start = random_rotation(&random);
        trf_vec3 axis = random_direction(&random);
        float angle = 3.14f * powf(10, (float)-(round % 9)), t = rng_between(&random, -0.5f, 1.5f);
        // A further whole turn negates the quaternion, and must not change the path.
        float extra = round % 2 ? 0 : 2 * TRF_PI;
        trf_quat end = trf_quat_multiply(start, trf_quat_from_axis_angle(axis, angle + extra));
        trf_quat expected = trf_quat_multiply(start, trf_quat_from_axis_angle(axis, angle * t));
        assert_same_rotation(trf_quat_slerp(start, end, t), expected, 2e-6);
        assert_near(trf_quat_angle(start, end), angle, 1e-6);
        assert_true(trf_quat_equals(trf_quat_slerp(start, end, 0), start));
        assert_true(trf_quat_equals(trf_quat_slerp(start, end, 1), end));
        assert_true(trf_quat_equals(trf_quat_slerp(start, start, t), start));
    }
}

static void turning_towards_a_rotation_stops_on_it(void **state)
{
    (void)state;
    trf_quat goal = trf_quat_from_axis_angle(xyz(1, 2, 3), 1), q = trf_quat_identity();
    for (int step = 1; step <= 6; step++) {
        q = trf_quat_rotate_towards(q, goal, 0.3f);
        assert_near(trf_quat_angle(q, goal), fmax(0, 1 - 0.3 * step), 1e-6);
    }
    assert_true(trf_quat_equals(q, goal));
}

static void zeros_mean_no_rotation(void **state)
{
    (void)state;
    const trf_quat identity = {0, 0, 0, 1};
    assert_true(trf_quat_equals(trf_quat_normalize(trf_quat_make(0, 0, 0, 0)), identity));
    assert_true(trf_quat_equals(trf_quat_from_axis_angle(xyz(0, 0, 0), 2), identity));
    assert_true(trf_quat_equals(trf_quat_from_unit_vectors(xyz(0, 0, 0), xyz(0, 1, 0)), identity));
    trf_vec3 axis;
    assert_near(trf_quat_to_axis_angle(identity, &axis), 0, 0);
    assert_xyz_near(axis, 1, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_survive_every_other_form),
        cmocka_unit_test(euler_angles_keep_the_rotation_near_gimbal_lock),
        cmocka_unit_test(an_unknown_euler_order_acts_as_xyz),
        cmocka_unit_test(nearly_opposite_directions_are_turned_onto_each_other),
        cmocka_unit_test(slerp_turns_at_constant_speed_through_any_angle),
        cmocka_unit_test(turning_towards_a_rotation_stops_on_it),
        cmocka_unit_test(zeros_mean_no_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
