#include "math/inputs.h"

/* Decomposes m, and checks that the rotation is of unit length and that the parts rebuild m. */
static trf_transform decompose_checked(trf_mat4 m, double tolerance)
{
    trf_transform parts = trf_mat4_decompose(m);
    assert_near(trf_quat_dot(parts.rotation, parts.rotation), 1, 3e-7);
    assert_mat4_near(trf_mat4_compose(parts), m, tolerance);
    return parts;
}

static void zero_scale_without_rotation_decomposes_to_what_was_given(void **state)
{
    (void)state;
    for (int kept = 0; kept < 8; kept++) {
        trf_vec3 scale = {kept & 1 ? 1 : 0, kept & 2 ? 2 : 0, kept & 4 ? 3 : 0};
        trf_mat4 m = trf_mat4_compose((trf_transform){{1, 2, 3}, {0, 0, 0, 1}, scale});
        trf_transform parts = decompose_checked(m, 0);
        assert_true(trf_quat_equals(parts.rotation, trf_quat_identity()));
        assert_vec3_near(parts.scale, scale, 0);
    }
}

static void the_identity_transform_composes_to_the_identity(void **state)
{
    (void)state;
    assert_true(trf_mat4_equals(trf_mat4_compose(trf_transform_identity()), trf_mat4_identity()));
}

static void a_mirrored_matrix_decomposes_to_a_negative_scale_product(void **state)
{
    (void)state;
    trf_quat turn = trf_quat_from_axis_angle(xyz(0, 1, 0), trf_radians(30));
    trf_mat4 m = trf_mat4_multiply(trf_mat4_from_quat(turn), trf_mat4_from_scale(xyz(1, 1, -2)));
    trf_transform parts = decompose_checked(m, 1e-6);
    assert_near(parts.scale.x * parts.scale.y * parts.scale.z, -2, 1e-6);
}

static void any_mix_of_negative_zero_and_tiny_scales_rebuilds(void **state)
{
    (void)state;
    rng random = {1};
    const float factors[4] = {1, 0, 1e-25f, 1e-44f};
    for (int round = 0; round < ROUNDS; round++) {
        trf_transform transform = random_transform(&random);
        trf_vec3 shrink = {factors[round & 3], factors[round >> 2 & 3], factors[round >> 4 & 3]};
        transform.scale = trf_vec3_mul(transform.scale, shrink);
        decompose_checked(trf_mat4_compose(transform), 4e-6);
    }
}

static void any_finite_matrix_decomposes_to_a_unit_rotation(void **state)
{
    (void)state;
    rng random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        trf_triangle axes = random_triangle(&random, round);
        trf_quat q = trf_mat4_decompose(trf_mat4_from_basis(axes.a, axes.b, axes.c)).rotation;
        assert_near(trf_quat_dot(q, q), 1, 3e-7);
    }
}

static void a_turned_child_of_a_stretched_parent_has_shear(void **state)
{
    (void)state;
    trf_mat4 parent = trf_mat4_from_scale(xyz(2, 1, 1));
    trf_mat4 child = trf_mat4_from_quat(trf_quat_from_axis_angle(xyz(0, 0, 1), TRF_PI / 4));
    trf_mat4 world = trf_mat4_multiply(parent, child);
    assert_xyz_near(trf_mat4_transform_point(world, xyz(1, 0, 0)), sqrt(2), sqrt(0.5), 0, 1e-6);
    assert_true(trf_mat4_has_shear(world));
    assert_false(trf_mat4_has_shear(trf_mat4_multiply(child, parent)));
    assert_false(trf_mat4_has_shear(trf_mat4_from_scale(xyz(0, 1e20f, -1e-20f))));
}

static void a_matrix_times_its_inverse_is_the_identity(void **state)
{
    (void)state;
    rng random = {3};
    for (int round = 0; round < ROUNDS; round++) {
        trf_mat4 m = trf_mat4_compose(random_transform(&random)), inverse;
        assert_true(trf_mat4_invert(m, &inverse));
        assert_mat4_near(trf_mat4_multiply(inverse, m), trf_mat4_identity(), 1e-5);
        assert_near(trf_mat4_determinant(trf_mat4_transpose(m)), trf_mat4_determinant(m), 1e-5);
        assert_false(trf_mat4_has_shear(m));
    }
}

static void tiny_and_huge_scales_invert(void **state)
{
    (void)state;
    trf_mat4 inverse;
    assert_true(trf_mat4_invert(trf_mat4_from_scale(xyz(1e-30f, 1e-30f, 1e-30f)), &inverse));
    assert_near(inverse.m[5], 1e30, 1e23);
    assert_true(trf_mat4_invert(trf_mat4_from_scale(xyz(1e30f, 1e30f, 1e30f)), &inverse));
    assert_near(inverse.m[5], 1e-30, 1e-37);
}

static void singular_matrices_do_not_invert(void **state)
{
    (void)state;
    rng random = {4};
    for (int round = 0; round < ROUNDS; round++) {
        trf_segment two = random_segment(&random, round);
        trf_mat4 m = trf_mat4_from_basis(two.start, two.end, trf_vec3_scale(two.start, 2));
        m = trf_mat4_multiply(trf_mat4_from_translation(random_point(&random, 5)), m);
        trf_mat4 inverse = trf_mat4_identity();
        trf_mat3 inverse3 = trf_mat3_identity();
        assert_false(trf_mat4_invert(m, &inverse));
        assert_false(trf_mat3_invert(trf_mat3_from_mat4(m), &inverse3));
        assert_true(trf_mat4_equals(inverse, (trf_mat4){{0}}));
        assert_floats_near(inverse3.m, inverse.m, 9, 0);
    }
}

static void one_bad_element_is_noticed(void **state)
{
    (void)state;
    for (int i = 0; i < 16; i++) {
        trf_mat4 m = trf_mat4_identity(), inverse;
        m.m[i] = i % 2 ? NAN : -INFINITY;
        assert_false(trf_mat4_is_finite(m));
        assert_false(trf_mat4_equals(m, trf_mat4_identity()));
        assert_false(trf_mat4_invert(m, &inverse));
    }
}

static void a_flattened_mesh_keeps_a_normal(void **state)
{
    (void)state;
    trf_mat3 m = trf_mat3_normal_matrix(trf_mat4_from_scale(xyz(2, 0, 3)));
    assert_xyz_near(trf_vec3_normalize(trf_mat3_transform(m, xyz(0.6f, 0.8f, 0))), 0, 1, 0, 0);
}

static void look_at_is_always_a_rotation_that_faces_the_target(void **state)
{
    (void)state;
    rng random = {5};
    for (int round = 0; round < ROUNDS; round++) {
        trf_vec3 eye = random_grid_point(&random);
        trf_vec3 up = round % 2 ? random_grid_point(&random) : trf_vec3_scale(eye, 3);
        trf_mat4 m = trf_mat4_look_at(eye, xyz(0, 0, 0), up);
        assert_mat4_near(trf_mat4_multiply(m, trf_mat4_transpose(m)), trf_mat4_identity(), 1e-6);
        assert_near(trf_mat4_determinant(m), 1, 1e-6);
        assert_vec3_near(trf_mat4_transform_vector(m, xyz(0, 0, trf_vec3_length(eye))), eye, 1e-6);
    }
}

static void an_infinite_far_plane_is_the_limit_of_distant_ones(void **state)
{
    (void)state;
    trf_mat4 m = trf_mat4_perspective(TRF_PI / 2, 2, 0.5f, INFINITY);
    assert_xyz_near(trf_mat4_transform_point(m, xyz(1, 0.5f, -0.5f)), 1, 1, -1, 1e-6);
    assert_mat4_near(m, trf_mat4_perspective(TRF_PI / 2, 2, 0.5f, 1e7f), 1e-6);
    assert_mat4_near(m, trf_mat4_frustum(-1, 1, -0.5f, 0.5f, 0.5f, INFINITY), 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_scale_without_rotation_decomposes_to_what_was_given),
        cmocka_unit_test(the_identity_transform_composes_to_the_identity),
        cmocka_unit_test(a_mirrored_matrix_decomposes_to_a_negative_scale_product),
        cmocka_unit_test(any_mix_of_negative_zero_and_tiny_scales_rebuilds),
        cmocka_unit_test(any_finite_matrix_decomposes_to_a_unit_rotation),
        cmocka_unit_test(a_turned_child_of_a_stretched_parent_has_shear),
        cmocka_unit_test(a_matrix_times_its_inverse_is_the_identity),
        cmocka_unit_test(tiny_and_huge_scales_invert),
        cmocka_unit_test(singular_matrices_do_not_invert),
        cmocka_unit_test(one_bad_element_is_noticed),
        cmocka_unit_test(a_flattened_mesh_keeps_a_normal),
        cmocka_unit_test(look_at_is_always_a_rotation_that_faces_the_target),
        cmocka_unit_test(an_infinite_far_plane_is_the_limit_of_distant_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
