#include "math/inputs.h"

enum {
    PAIRS = 12
};

/* Counts overlaps of shapes that reach to x = 1 - gap with ones that start at x = 1. */
static int count_overlaps(float gap, float radius)
{
    trf_box3 box = {{1 - gap - radius, -1, -1}, {1 - gap, 1, 1}},
             right_box = {{1, 0, 0}, {2, 1, 1}};
    trf_vec3 center = {1 - gap - radius, 0, 0};
    trf_sphere sphere = {center, radius}, right_sphere = {{3, 0, 0}, 2};
    trf_capsule capsule = {{-4, 1, 2}, center, radius}, right_capsule = {{3, -2, 0}, {3, 2, 0}, 2};
    trf_triangle triangle = {{1, -9, -9}, {1, 9, -9}, {1, 0, 9}};
    trf_plane plane = {{-1, 0, 0}, 1};
    return trf_box3_intersects_box(box, right_box) + trf_box3_intersects_sphere(box, right_sphere) +
           trf_box3_intersects_capsule(box, right_capsule) +
           trf_box3_intersects_triangle(box, triangle) + trf_box3_intersects_plane(box, plane) +
           trf_sphere_intersects_sphere(sphere, right_sphere) +
           trf_sphere_intersects_capsule(sphere, right_capsule) +
           trf_sphere_intersects_triangle(sphere, triangle) +
           trf_sphere_intersects_plane(sphere, plane) +
           trf_capsule_intersects_capsule(capsule, right_capsule) +
           trf_capsule_intersects_triangle(capsule, triangle) +
           trf_capsule_intersects_plane(capsule, plane);
}

static void shapes_that_touch_overlap_and_those_a_hair_apart_do_not(void **state)
{
    (void)state;
    assert_int_equal(count_overlaps(-0.25f, 0.5f), PAIRS);
    assert_int_equal(count_overlaps(0, 0.5f), PAIRS);
    assert_int_equal(count_overlaps(0, 0), PAIRS);
    assert_int_equal(count_overlaps(1e-6f, 0.5f), 0);
}

static void empty_shapes_overlap_nothing(void **state)
{
    (void)state;
    assert_int_equal(count_overlaps(0, -0.5f), 0);
    assert_int_equal(count_overlaps(-0.25f, -0.5f), 0);
    assert_int_equal(count_overlaps(0, NAN), 0);
}

static void a_capsule_without_radius_overlaps_what_it_pierces(void **state)
{
    (void)state;
    rng random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        trf_segment axis = random_segment(&random, 1);
        trf_capsule needle = {axis.start, axis.end, 0};
        trf_ray ray = {axis.start, trf_vec3_sub(axis.end, axis.start)};
        trf_box3 box = random_box(&random, 1);
        trf_triangle triangle = random_triangle(&random, 1);
        float enter = 0, leave = 0;
        bool pierces = trf_line_intersect_box(ray, box, &enter, &leave) && enter <= 1 && leave >= 0;
        assert_int_equal(trf_box3_intersects_capsule(box, needle), pierces);
        pierces = trf_ray_intersect_triangle(ray, triangle, false, &enter) && enter <= 1;
        assert_int_equal(trf_capsule_intersects_triangle(needle, triangle), pierces);
    }
}

/* They are nearest at an edge of the triangle or an edge of the box, unless one holds the other. */
static float distance_by_edges(trf_box3 box, trf_triangle triangle)
{
    const trf_segment sides[3] = {
        {triangle.a, triangle.b}, {triangle.b, triangle.c}, {triangle.c, triangle.a}};
    float least = INFINITY;
    for (int i = 0; i < 12; i++) {
        trf_vec3 along = {i / 4 == 0, i / 4 == 1, i / 4 == 2};
        trf_vec3 first = {along.z, along.x, along.y}, second = {along.y, along.z, along.x};
        trf_vec3 start = trf_vec3_add_scaled(trf_vec3_scale(first, i & 1), second, i >> 1 & 1);
        trf_vec3 size = trf_box3_size(box);
        trf_segment edge = {trf_vec3_add(box.min, trf_vec3_mul(size, start)),
                            trf_vec3_add(box.min, trf_vec3_mul(size, trf_vec3_add(start, along)))};
        least = fminf(least, trf_segment_distance_to_triangle(edge, triangle, NULL, NULL));
        least = fminf(least, trf_segment_distance_to_box(sides[i % 3], box, NULL, NULL));
    }
    return least;
}

static void a_box_overlaps_a_triangle_just_when_their_distance_is_zero(void **state)
{
    (void)state;
    rng random = {2};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        trf_box3 box = random_box(&random, round);
        trf_triangle triangle = random_triangle(&random, round);
        assert_int_equal(trf_box3_intersects_triangle(box, triangle),
                         distance_by_edges(box, triangle) < 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_that_touch_overlap_and_those_a_hair_apart_do_not),
        cmocka_unit_test(empty_shapes_overlap_nothing),
        cmocka_unit_test(a_capsule_without_radius_overlaps_what_it_pierces),
        cmocka_unit_test(a_box_overlaps_a_triangle_just_when_their_distance_is_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
