#include "math/inputs.h"

static void tiny_and_huge_vectors_normalize(void **state)
{
    (void)state;
    const float sizes[] = {0x1p-149f, 1e-30f, 1, 1e30f, 0x1p125f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        trf_vec3 v = xyz(3 * sizes[i], 0, -4 * sizes[i]);
        trf_vec2 flat = trf_vec2_normalize(trf_vec2_make(v.x, v.z));
        assert_xyz_near(trf_vec3_normalize(v), 0.6, 0, -0.8, 1e-7);
        assert_xyz_near(xyz(flat.x, flat.y, 0), 0.6, -0.8, 0, 1e-7);
        assert_near(trf_vec3_length(v) / sizes[i], 5, 1e-6);
    }
}

static void zero_vectors_give_no_nan(void **state)
{
    (void)state;
    const trf_vec3 zero = {0, 0, 0}, v = {1, 2, 3};
    assert_vec3_near(trf_vec3_normalize(zero), zero, 0);
    assert_vec3_near(trf_vec3_clamp_length(zero, 1, 2), zero, 0);
    assert_vec3_near(trf_vec3_project_on_vector(v, zero), zero, 0);
    assert_vec3_near(trf_vec3_project_on_plane(v, zero), v, 0);
    assert_vec3_near(trf_vec3_from_spherical(trf_spherical_from_vec3(zero)), zero, 0);
    assert_near(trf_vec3_angle(v, zero), TRF_PI / 2, 0);
}

static void small_angles_are_not_lost(void **state)
{
    (void)state;
    assert_near(trf_vec3_angle(xyz(1, 0, 0), xyz(1, 1e-10f, 0)), 1e-10, 1e-16);
}

static void every_vector_has_a_unit_perpendicular(void **state)
{
    (void)state;
    rng random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        trf_vec3 v = random_corner(&random, round), across = trf_vec3_perpendicular(v);
        assert_near(trf_vec3_length(across), 1, 2e-7);
        assert_near(trf_vec3_dot(across, v), 0, 1e-6);
    }
}

static void arithmetic_reaches_every_component(void **state)
{
    (void)state;
    const trf_vec2 a = {1, 2}, b = {10, 20};
    assert_true(trf_vec2_equals(trf_vec2_add(a, trf_vec2_negate(b)), trf_vec2_scale(a, -9)));
    assert_near(trf_vec2_distance_squared(a, b), 81 + 324, 0);

    assert_xyz_near(trf_vec3_mul(xyz(1, 2, 3), trf_vec3_negate(xyz(4, 5, 6))), -4, -10, -18, 0);
    assert_near(trf_vec3_distance_squared(xyz(1, 2, 3), xyz(2, 4, 6)), 14, 0);

    const trf_vec4 c = {1, 2, 3, 4}, d = {11, 22, 33, 44};
    assert_true(trf_vec4_equals(trf_vec4_sub(d, c), trf_vec4_make(10, 20, 30, 40)));
    assert_true(trf_vec4_equals(trf_vec4_add(c, d), trf_vec4_make(12, 24, 36, 48)));
    assert_true(trf_vec4_equals(trf_vec4_lerp(c, d, 0.5f), trf_vec4_scale(c, 6)));
    assert_near(trf_vec4_dot(c, d), 330, 0);
}

static void one_bad_component_is_noticed(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        float v[4] = {0};
        v[i] = i % 2 ? NAN : INFINITY;
        trf_vec2 v2 = {v[0], v[1]};
        trf_vec3 v3 = {v[0], v[1], v[2]};
        trf_vec4 v4 = {v[0], v[1], v[2], v[3]};
        trf_quat q = {v[0], v[1], v[2], v[3]};
        assert_int_equal(trf_vec2_is_finite(v2), i >= 2);
        assert_int_equal(trf_vec2_equals(v2, trf_vec2_make(0, 0)), i >= 2);
        assert_int_equal(trf_vec3_is_finite(v3), i >= 3);
        assert_int_equal(trf_vec3_equals(v3, xyz(0, 0, 0)), i >= 3);
        assert_false(trf_vec4_is_finite(v4) || trf_vec4_equals(v4, trf_vec4_make(0, 0, 0, 0)));
        assert_false(trf_quat_is_finite(q) || trf_quat_equals(q, trf_quat_make(0, 0, 0, 0)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_and_huge_vectors_normalize),
        cmocka_unit_test(zero_vectors_give_no_nan),
        cmocka_unit_test(small_angles_are_not_lost),
        cmocka_unit_test(every_vector_has_a_unit_perpendicular),
        cmocka_unit_test(arithmetic_reaches_every_component),
        cmocka_unit_test(one_bad_component_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
