#include "math/inputs.h"

static const trf_vec3 PLUS_X = {1, 0, 0}, MINUS_Y = {0, -1, 0}, MINUS_Z = {0, 0, -1};

/* Each of these shapes reaches the z axis at z = 1. */
static const trf_sphere BALL = {{0, 0, 0}, 1};
static const trf_box3 CUBE = {{-1, -1, -1}, {1, 1, 1}};
static const trf_capsule PILL = {{0, -1, 0}, {0, 1, 0}, 1};
static const trf_plane WALL = {{0, 0, 1}, -1};
static const trf_triangle FACE = {{-1, -1, 1}, {1, -1, 1}, {0, 1, 1}};

enum {
    SHAPES = 5
};

/* How many of the shapes the ray hits, and where. */
static int cast_at_all(trf_ray ray, float t[SHAPES])
{
    return trf_ray_intersect_sphere(ray, BALL, &t[0]) + trf_ray_intersect_box(ray, CUBE, &t[1]) +
           trf_ray_intersect_capsule(ray, PILL, &t[2]) + trf_ray_intersect_plane(ray, WALL, &t[3]) +
           trf_ray_intersect_triangle(ray, FACE, false, &t[4]);
}

static void assert_all_hit_at(trf_ray ray, double expected)
{
    float t[SHAPES] = {0};
    assert_int_equal(cast_at_all(ray, t), SHAPES);
    for (int i = 0; i < SHAPES; i++) {
        assert_near(t[i], expected, expected * 1e-7);
        assert_false(signbit(t[i]));
    }
}

static void a_ray_inside_a_sphere_hits_where_it_leaves_and_one_past_it_misses(void **state)
{
    (void)state;
    trf_sphere sphere = {{0, 0, 0}, 2};
    trf_ray inside = {{0.5f, 0, 0}, PLUS_X};
    float t = 0;
    assert_true(trf_ray_intersect_sphere(inside, sphere, &t));
    assert_near(t, 1.5, 0);
    assert_xyz_near(trf_ray_at(inside, t), 2, 0, 0, 0);
    assert_false(trf_ray_intersect_sphere(trf_ray_make(xyz(5, 0, 0), PLUS_X), sphere, &t));
}

static void empty_shapes_are_missed_with_or_without_an_output(void **state)
{
    (void)state;
    trf_ray ray = {{0, 0, 5}, MINUS_Z};
    float t = 7;
    float *outputs[] = {NULL, &t};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        float *out = outputs[i];
        assert_false(trf_ray_intersect_sphere(ray, trf_sphere_make(xyz(0, 0, 0), -1), out));
        assert_false(trf_ray_intersect_sphere(ray, trf_sphere_from_points(0, NULL), out));
        assert_false(trf_ray_intersect_box(ray, trf_box3_from_points(0, NULL), out));
        assert_false(
            trf_ray_intersect_capsule(ray, trf_capsule_make(PILL.start, PILL.end, -1), out));
        assert_false(trf_ray_intersect_plane(ray, trf_plane_make(xyz(0, 0, 0), 0), out));
        trf_triangle sliver = {{-1, 0, 0}, {0, 0, 0}, {1, 0, 0}};
        assert_false(trf_ray_intersect_triangle(ray, sliver, false, out));
    }
    assert_near(t, 7, 0);
    assert_true(trf_ray_intersect_sphere(ray, BALL, NULL));
}

static void a_parallel_ray_misses_a_plane_and_one_in_it_hits_at_zero(void **state)
{
    (void)state;
    trf_plane ground = {{0, 1, 0}, 0};
    float t = 7;
    assert_false(trf_ray_intersect_plane(trf_ray_make(xyz(0, 1, 0), PLUS_X), ground, &t));
    assert_false(trf_ray_intersect_plane(trf_ray_make(xyz(0, -1, 0), PLUS_X), ground, &t));
    assert_false(trf_line_intersect_plane(trf_ray_make(xyz(0, 1, 0), PLUS_X), ground, &t));
    assert_true(trf_ray_intersect_plane(trf_ray_make(xyz(0, 0, 0), PLUS_X), ground, &t));
    assert_near(t, 0, 0);
}

static void a_planes_constant_is_the_negative_of_its_height(void **state)
{
    (void)state;
    trf_ray down = {{0, 10, 0}, MINUS_Y};
    float t = 0;
    assert_true(trf_ray_intersect_plane(down, trf_plane_make(xyz(0, 1, 0), 3), &t));
    assert_near(trf_ray_at(down, t).y, -3, 0);
    trf_plane raised = trf_plane_from_normal_point(xyz(0, 1, 0), xyz(0, 3, 0));
    assert_true(trf_ray_intersect_plane(down, raised, &t));
    assert_near(trf_ray_at(down, t).y, 3, 0);
}

static void what_is_behind_the_origin_is_met_by_the_line_alone(void **state)
{
    (void)state;
    trf_ray away = {{0, 0, -5}, MINUS_Z};
    float t[SHAPES] = {0}, leave[3] = {0};
    assert_int_equal(cast_at_all(away, t), 0);
    assert_true(trf_line_intersect_sphere(away, BALL, &t[0], &leave[0]));
    assert_true(trf_line_intersect_box(away, CUBE, &t[1], &leave[1]));
    assert_true(trf_line_intersect_capsule(away, PILL, &t[2], &leave[2]));
    assert_true(trf_line_intersect_plane(away, WALL, &t[3]));
    assert_true(trf_line_intersect_triangle(away, FACE, &t[4]));
    assert_floats_near(t, ((const float[]){-6, -6, -6, -6, -6}), SHAPES, 0);
    assert_floats_near(leave, ((const float[]){-4, -4, -4}), 3, 0);
    assert_near(trf_line_closest_t(away, xyz(3, 0, 0)), -5, 0);
    assert_vec3_near(trf_ray_closest_point(away, xyz(3, 0, 0)), away.origin, 0);
}

static void a_ray_that_starts_on_a_surface_hits_at_zero(void **state)
{
    (void)state;
    rng random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        assert_all_hit_at(trf_ray_make(xyz(0, 0, 1), trf_vec3_add_scaled(
                                                         MINUS_Z, random_direction(&random), 0.9f)),
                          0);
    }
    assert_all_hit_at(trf_ray_make(xyz(0, 0, 1), xyz(0, 0, 1)), 0);
}

static void t_counts_lengths_of_the_direction(void **state)
{
    (void)state;
    const float lengths[] = {1e-30f, 0.5f, 1e30f};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        assert_all_hit_at(trf_ray_make(xyz(0, 0, 5), xyz(0, 0, -lengths[i])), 4.0 / lengths[i]);
    }
}

static void rays_without_a_finite_hit_miss(void **state)
{
    (void)state;
    const float bad[] = {NAN, INFINITY, -INFINITY};
    float t[SHAPES] = {0};
    for (int i = 0; i < 18; i++) {
        float v[6] = {0, 0, 5, 0, 0, -1};
        v[i % 6] = bad[i / 6];
        assert_int_equal(cast_at_all((trf_ray){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}}, t), 0);
    }
    assert_int_equal(cast_at_all(trf_ray_make(xyz(0, 0, 1), xyz(0, 0, 0)), t), 0);
    assert_int_equal(cast_at_all(trf_ray_make(xyz(0, 0, 5), xyz(0, 0, -1e-44f)), t), 0);
}

static void shapes_with_a_nan_are_missed(void **state)
{
    (void)state;
    trf_ray ray = {{0, 0, 5}, MINUS_Z};
    for (int i = 0; i < 9; i++) {
        union {
            float parts[9];
            trf_triangle triangle;
            trf_capsule capsule;
            trf_box3 box;
            trf_sphere sphere;
            trf_plane plane;
        } shapes[] = {{.triangle = FACE},
                      {.capsule = PILL},
                      {.box = CUBE},
                      {.sphere = BALL},
                      {.plane = WALL}};
        shapes[0].parts[i] = shapes[1].parts[i % 7] = shapes[2].parts[i % 6] = NAN;
        shapes[3].parts[i % 4] = shapes[4].parts[i % 4] = NAN;
        assert_false(trf_ray_intersect_triangle(ray, shapes[0].triangle, false, NULL));
        assert_false(trf_ray_intersect_capsule(ray, shapes[1].capsule, NULL));
        assert_false(trf_ray_intersect_box(ray, shapes[2].box, NULL));
        assert_false(trf_ray_intersect_sphere(ray, shapes[3].sphere, NULL));
        assert_false(trf_ray_intersect_plane(ray, shapes[4].plane, NULL));
    }
}

static void small_shapes_keep_their_outline_from_far_away(void **state)
{
    (void)state;
    for (int step = -20; step <= 20; step++) {
        float x = 1 + (float)step * 1e-4f;
        trf_ray ray = {{x, 3e8f, 4e8f}, {0, -3, -4}};
        assert_int_equal(trf_ray_intersect_sphere(ray, BALL, NULL), step <= 0);
        assert_int_equal(trf_ray_intersect_capsule(ray, PILL, NULL), step <= 0);
        assert_int_equal(trf_ray_intersect_box(ray, CUBE, NULL), step <= 0);
    }
}

static void a_ray_along_a_face_of_a_flat_box_hits_it(void **state)
{
    (void)state;
    float t = 0;
    assert_true(trf_ray_intersect_box(trf_ray_make(xyz(-3, 0, 1), PLUS_X),
                                      trf_box3_make(xyz(-1, 0, -1), xyz(1, 0, 1)), &t));
    assert_near(t, 2, 0);
}

static void no_ray_slips_through_the_corner_or_edges_of_a_fan(void **state)
{
    (void)state;
    rng random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        trf_vec3 hub = random_point(&random, 100), rim[6];
        for (int i = 0; i < 6; i++) {
            trf_spherical spoke = {2, rng_between(&random, 1.4f, 1.7f), (float)i * TRF_PI / 3};
            rim[i] = trf_vec3_add(hub, trf_vec3_from_spherical(spoke));
        }
        trf_vec3 target = round % 2 ? hub : trf_vec3_lerp(hub, rim[0], 0.5f);
        trf_vec3 origin = trf_vec3_add(trf_vec3_add(hub, xyz(0, 5, 0)), random_point(&random, 2));
        trf_ray ray = {origin, trf_vec3_sub(target, origin)};
        int hits = 0;
        for (int i = 0; i < 6; i++) {
            hits += trf_ray_intersect_triangle(
                ray, trf_triangle_make(hub, rim[i], rim[(i + 1) % 6]), true, NULL);
        }
        assert_true(hits > 0);
    }
}

static void a_capsule_is_hit_where_its_distance_first_reaches_zero(void **state)
{
    (void)state;
    rng random = {3};
    int hits = 0;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        trf_segment axis = random_segment(&random, round), aim = random_segment(&random, round);
        trf_capsule capsule = {axis.start, axis.end, rng_between(&random, 0.1f, 1.5f)};
        trf_ray ray = {aim.start, round % 5 ? aim.end : trf_vec3_sub(axis.end, axis.start)};
        if (trf_vec3_length(ray.direction) == 0) {
            continue;
        }
        float t = 0;
        bool hit = trf_ray_intersect_capsule(ray, capsule, &t);
        assert_int_equal(hit, trf_ray_distance_to_segment(ray, axis, NULL, NULL) <= capsule.radius);
        if (hit) {
            hits++;
            assert_near(trf_capsule_distance_to_point(capsule, trf_ray_at(ray, t)), 0, 2e-6);
            float at_origin = trf_capsule_distance_to_point(capsule, ray.origin);
            float just_before = trf_capsule_distance_to_point(capsule, trf_ray_at(ray, 0.9f * t));
            assert_true(at_origin * just_before > 0);
        }
    }
    assert_true(hits > ROUNDS / 2);
}

static void recasting_moves_the_origin_alone(void **state)
{
    (void)state;
    trf_ray ray = {{1, 2, 3}, MINUS_Y};
    assert_true(trf_ray_equals(trf_ray_recast(ray, 5), trf_ray_make(xyz(1, -3, 3), MINUS_Y)));
    assert_false(trf_ray_equals(ray, trf_ray_recast(ray, 5)));
    assert_false(trf_ray_equals(ray, trf_ray_make(ray.origin, PLUS_X)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_inside_a_sphere_hits_where_it_leaves_and_one_past_it_misses),
        cmocka_unit_test(empty_shapes_are_missed_with_or_without_an_output),
        cmocka_unit_test(a_parallel_ray_misses_a_plane_and_one_in_it_hits_at_zero),
        cmocka_unit_test(a_planes_constant_is_the_negative_of_its_height),
        cmocka_unit_test(what_is_behind_the_origin_is_met_by_the_line_alone),
        cmocka_unit_test(a_ray_that_starts_on_a_surface_hits_at_zero),
        cmocka_unit_test(t_counts_lengths_of_the_direction),
        cmocka_unit_test(rays_without_a_finite_hit_miss),
        cmocka_unit_test(shapes_with_a_nan_are_missed),
        cmocka_unit_test(small_shapes_keep_their_outline_from_far_away),
        cmocka_unit_test(a_ray_along_a_face_of_a_flat_box_hits_it),
        cmocka_unit_test(no_ray_slips_through_the_corner_or_edges_of_a_fan),
        cmocka_unit_test(a_capsule_is_hit_where_its_distance_first_reaches_zero),
        cmocka_unit_test(recasting_moves_the_origin_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
