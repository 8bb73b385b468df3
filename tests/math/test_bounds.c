#include "math/inputs.h"

static const trf_box3 CUBE = {{-1, -1, -1}, {1, 1, 1}};

static void empty_bounds_stay_empty_and_add_nothing(void **state)
{
    (void)state;
    const trf_mat4 m = trf_mat4_from_scale(xyz(0, 2, -1));
    const trf_box3 empty_boxes[] = {
        trf_box3_from_points(0, NULL),
        trf_box3_transform(trf_box3_empty(), m),
        trf_box3_inflate(trf_box3_empty(), INFINITY),
        trf_box3_inflate(CUBE, -9),
        trf_box3_intersection(CUBE, trf_box3_from_center_size(xyz(5, 0, 0), xyz(1, 1, 1))),
        trf_sphere_bounds(trf_sphere_transform(trf_sphere_empty(), m)),
        trf_sphere_bounds(trf_sphere_from_points(0, NULL)),
        trf_capsule_bounds(trf_capsule_make(xyz(0, 0, 0), xyz(9, 9, 9), -1)),
    };
    for (size_t i = 0; i < COUNT_OF(empty_boxes); i++) {
        trf_box3 empty = empty_boxes[i];
        assert_true(trf_box3_is_empty(empty));
        assert_true(trf_sphere_is_empty(trf_box3_bounding_sphere(empty)));
        assert_true(trf_box3_contains_box(CUBE, trf_box3_union(empty, CUBE)));
        assert_xyz_near(trf_box3_center(empty), 0, 0, 0, 0);
        assert_xyz_near(trf_box3_size(empty), 0, 0, 0, 0);
        assert_true(isinf(trf_box3_distance_to_point(empty, xyz(0, 0, 0))));
    }
}

static void bounds_grow_from_nothing_to_one_point(void **state)
{
    (void)state;
    trf_sphere sphere = trf_sphere_expand(trf_sphere_empty(), xyz(1, 2, 3));
    assert_xyz_near(sphere.center, 1, 2, 3, 0);
    assert_near(sphere.radius, 0, 0);
    trf_box3 box = trf_box3_expand(trf_box3_empty(), xyz(1, 2, 3));
    box = trf_box3_expand(box, xyz(NAN, NAN, NAN));
    assert_xyz_near(box.min, 1, 2, 3, 0);
    assert_xyz_near(box.max, 1, 2, 3, 0);
    assert_false(trf_box3_is_empty(box) || trf_box3_contains_box(CUBE, box));
}

static void bounds_hold_their_points_despite_rounding(void **state)
{
    (void)state;
    rng random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        trf_vec3 points[5], offset = random_point(&random, 1000);
        trf_sphere grown = trf_sphere_empty();
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i] = trf_vec3_add(offset, random_point(&random, 1));
            grown = trf_sphere_expand(grown, points[i]);
        }
        trf_mat4 m = trf_mat4_compose(random_transform(&random));
        trf_box3 box = trf_box3_from_points(COUNT_OF(points), points);
        trf_box3 moved = trf_box3_transform(box, m);
        trf_sphere fitted = trf_sphere_from_points(COUNT_OF(points), points);
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            assert_true(trf_box3_contains_point(moved, trf_mat4_transform_point(m, points[i])));
            assert_true(trf_sphere_contains_point(fitted, points[i]));
            assert_true(trf_sphere_contains_point(grown, points[i]));
            assert_true(trf_sphere_contains_point(trf_box3_bounding_sphere(box), points[i]));
        }
    }
}

static void a_sheared_sphere_stays_inside_its_bound(void **state)
{
    (void)state;
    rng random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        trf_mat4 parent = trf_mat4_compose(random_transform(&random));
        trf_mat4 m = trf_mat4_multiply(parent, trf_mat4_compose(random_transform(&random)));
        trf_sphere bound = trf_sphere_transform(trf_sphere_make(xyz(0, 0, 0), 1), m);
        trf_vec3 point = trf_mat4_transform_point(m, random_direction(&random));
        assert_true(trf_sphere_distance_to_point(bound, point) < 1e-5);
    }
}

static void a_plane_keeps_its_place_when_normalized(void **state)
{
    (void)state;
    trf_plane plane = trf_plane_normalize(trf_plane_make(xyz(0, 4, 0), 12));
    assert_xyz_near(plane.normal, 0, 1, 0, 0);
    assert_near(plane.constant, 3, 0);
    plane = trf_plane_normalize(trf_plane_from_points(xyz(0, 0, 0), xyz(1, 1, 1), xyz(2, 2, 2)));
    assert_xyz_near(plane.normal, 0, 0, 0, 0);
}

static void a_deep_frustum_culls_nothing_in_view(void **state)
{
    (void)state;
    rng random = {3};
    for (int round = 0; round < ROUNDS; round++) {
        trf_transform camera = random_transform(&random);
        camera.scale = xyz(1, 1, 1);
        trf_mat4 world = trf_mat4_compose(camera), view;
        trf_mat4_invert(world, &view);
        trf_mat4 projection = trf_mat4_perspective(1, 1, 0.001f, round % 2 ? 10000 : INFINITY);
        trf_frustum frustum = trf_frustum_from_matrix(trf_mat4_multiply(projection, view));
        trf_vec3 ahead = trf_mat4_transform_point(world, xyz(4000, -4000, -9990));
        trf_vec3 behind = trf_mat4_transform_point(world, xyz(0, 0, 1));
        assert_true(trf_frustum_contains_point(frustum, ahead));
        assert_true(trf_frustum_intersects_box(frustum, trf_box3_make(ahead, ahead)));
        assert_false(trf_frustum_contains_point(frustum, behind));
    }
}

static void a_frustum_culls_empty_bounds_and_keeps_infinite_ones(void **state)
{
    (void)state;
    trf_frustum frustum = trf_frustum_from_matrix(trf_mat4_orthographic(-9, 9, -9, 9, -9, 9));
    assert_false(trf_frustum_intersects_sphere(frustum, trf_sphere_empty()));
    assert_false(trf_frustum_intersects_box(frustum, trf_box3_empty()));
    assert_true(trf_frustum_intersects_sphere(frustum, trf_sphere_make(xyz(99, 0, 0), INFINITY)));
    assert_true(trf_frustum_intersects_box(frustum, trf_box3_inflate(CUBE, INFINITY)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_bounds_stay_empty_and_add_nothing),
        cmocka_unit_test(bounds_grow_from_nothing_to_one_point),
        cmocka_unit_test(bounds_hold_their_points_despite_rounding),
        cmocka_unit_test(a_sheared_sphere_stays_inside_its_bound),
        cmocka_unit_test(a_plane_keeps_its_place_when_normalized),
        cmocka_unit_test(a_deep_frustum_culls_nothing_in_view),
        cmocka_unit_test(a_frustum_culls_empty_bounds_and_keeps_infinite_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
