/*
 * Two points of convex shapes are the nearest just when neither shape reaches past its point
 * towards the other. That proves each answer without a second implementation.
 */
#include "math/inputs.h"

typedef struct hull {
    trf_vec3 corners[8];
    int count;
} hull;

static hull segment_hull(trf_segment segment)
{
    return (hull){{segment.start, segment.end}, 2};
}

static hull triangle_hull(trf_triangle triangle)
{
    return (hull){{triangle.a, triangle.b, triangle.c}, 3};
}

static hull box_hull(trf_box3 box)
{
    hull corners = {.count = 8};
    for (int i = 0; i < 8; i++) {
        corners.corners[i] = xyz(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                 i & 4 ? box.max.z : box.min.z);
    }
    return corners;
}

static void assert_none_nearer(hull shape, trf_vec3 nearest, trf_vec3 other)
{
    for (int i = 0; i < shape.count; i++) {
        trf_vec3 to_corner = trf_vec3_sub(shape.corners[i], nearest);
        assert_true(trf_vec3_dot(to_corner, trf_vec3_sub(other, nearest)) < 1e-5);
    }
}

static void assert_nearest(trf_segment segment, hull shape, trf_segment gap, float distance)
{
    // The way through a point of the segment is no longer than the segment.
    assert_near(trf_vec3_distance(segment.start, gap.start) +
                    trf_vec3_distance(gap.start, segment.end),
                trf_vec3_distance(segment.start, segment.end), 2e-6);
    assert_near(trf_vec3_distance(gap.start, gap.end), distance, 1e-6);
    assert_none_nearer(segment_hull(segment), gap.start, gap.end);
    assert_none_nearer(shape, gap.end, gap.start);
}

/* A point of a triangle cuts it into three parts of the same total area. */
static void assert_on_triangle(trf_triangle t, trf_vec3 point)
{
    assert_near(trf_triangle_area(trf_triangle_make(t.a, t.b, point)) +
                    trf_triangle_area(trf_triangle_make(t.b, t.c, point)) +
                    trf_triangle_area(trf_triangle_make(t.c, t.a, point)),
                trf_triangle_area(t), 3e-6);
    assert_near(trf_box3_distance_to_point(trf_triangle_bounds(t), point), 0, 1e-6);
}

static void nothing_on_a_triangle_is_nearer_to_a_point(void **state)
{
    (void)state;
    rng random = {1};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        trf_triangle triangle = random_triangle(&random, round);
        trf_vec3 point = random_corner(&random, round);
        trf_vec3 nearest = trf_triangle_closest_point(triangle, point);
        assert_on_triangle(triangle, nearest);
        assert_none_nearer(triangle_hull(triangle), nearest, point);
    }
}

static void nothing_on_two_segments_is_nearer(void **state)
{
    (void)state;
    rng random = {2};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        trf_segment a = random_segment(&random, round), b = random_segment(&random, round), gap;
        if (round % 3 == 0) { // Parallel, to within rounding.
            b.end = trf_vec3_add(b.start, trf_vec3_sub(a.end, a.start));
        }
        float distance = trf_segment_distance_to_segment(a, b, &gap.start, &gap.end);
        assert_nearest(a, segment_hull(b), gap, distance);
        assert_nearest(b, segment_hull(a), trf_segment_make(gap.end, gap.start), distance);
    }
}

static void nothing_on_a_segment_and_a_triangle_is_nearer(void **state)
{
    (void)state;
    rng random = {3};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        trf_segment segment = random_segment(&random, round), gap;
        trf_triangle triangle = random_triangle(&random, round);
        float distance = trf_segment_distance_to_triangle(segment, triangle, &gap.start, &gap.end);
        assert_on_triangle(triangle, gap.end);
        assert_nearest(segment, triangle_hull(triangle), gap, distance);
    }
}

static void nothing_on_a_segment_and_a_box_is_nearer(void **state)
{
    (void)state;
    rng random = {4};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        trf_segment segment = random_segment(&random, round), gap;
        trf_box3 box = random_box(&random, round);
        float distance = trf_segment_distance_to_box(segment, box, &gap.start, &gap.end);
        assert_true(trf_box3_contains_point(box, gap.end));
        assert_nearest(segment, box_hull(box), gap, distance);
    }
}

static void a_triangle_without_area_has_no_normal_or_weights(void **state)
{
    (void)state;
    trf_triangle sliver = {{0, 0, 0}, {1, 1, 1}, {3, 3, 3}};
    trf_vec3 weights = {1, 1, 1};
    assert_false(trf_triangle_barycentric(sliver, xyz(1, 0, 0), &weights));
    assert_xyz_near(weights, 0, 0, 0, 0);
    assert_xyz_near(trf_triangle_normal(sliver), 0, 0, 0, 0);
}

static void a_capsule_is_a_sphere_swept_along_its_axis(void **state)
{
    (void)state;
    trf_capsule capsule = trf_capsule_make(xyz(0, 0, 0), xyz(0, 2, 0), 0.5f);
    capsule = trf_capsule_translate(capsule, xyz(1, 0, 0));
    assert_xyz_near(trf_capsule_center(capsule), 1, 1, 0, 0);
    assert_xyz_near(trf_capsule_bounds(capsule).min, 0.5, -0.5, -0.5, 0);
    assert_xyz_near(trf_capsule_bounds(capsule).max, 1.5, 2.5, 0.5, 0);
    assert_xyz_near(trf_capsule_closest_point(capsule, xyz(5, 1, 0)), 1.5, 1, 0, 0);
    assert_xyz_near(trf_capsule_closest_point(capsule, xyz(4, 6, 0)), 1.3, 2.4, 0, 1e-6);
    assert_xyz_near(trf_capsule_closest_point(capsule, xyz(1, 1, 0.25f)), 1, 1, 0.25, 0);
    assert_near(trf_capsule_distance_to_point(capsule, xyz(1, 1, 0.25f)), -0.25, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_on_a_triangle_is_nearer_to_a_point),
        cmocka_unit_test(nothing_on_two_segments_is_nearer),
        cmocka_unit_test(nothing_on_a_segment_and_a_triangle_is_nearer),
        cmocka_unit_test(nothing_on_a_segment_and_a_box_is_nearer),
        cmocka_unit_test(a_triangle_without_area_has_no_normal_or_weights),
        cmocka_unit_test(a_capsule_is_a_sphere_swept_along_its_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
