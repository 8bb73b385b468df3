#include "soup.h"

#include <stdlib.h>

#define MAX_CONTACTS 512

static const trf_triangle floor_triangle = {{-10, 0, -10}, {0, 0, 20}, {10, 0, -10}};

static trf_capsule random_capsule(rng *random)
{
    trf_vec3 start = random_point(random, 9);
    trf_vec3 end = rng_below(random, 4) ? trf_vec3_add(start, random_point(random, 1.5F)) : start;
    return (trf_capsule){start, end, rng_between(random, 0.05F, 1)};
}

static trf_capsule moved(trf_capsule capsule, trf_vec3 way, float amount)
{
    return (trf_capsule){trf_vec3_add_scaled(capsule.start, way, amount),
                         trf_vec3_add_scaled(capsule.end, way, amount), capsule.radius};
}

static trf_capsule fattened(trf_capsule capsule, float amount)
{
    return (trf_capsule){capsule.start, capsule.end, capsule.radius + amount};
}

static uint32_t count_touching(const soup *heap, trf_capsule capsule)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < heap->count; i++) {
        count += trf_capsule_intersects_triangle(capsule, heap->triangles[i]);
    }
    return count;
}

static uint32_t check_capsule(const soup *heap, trf_capsule capsule)
{
    trf_contact contacts[MAX_CONTACTS];
    uint32_t count = trf_bvh_overlap_capsule(heap->bvh, capsule, NULL, MAX_CONTACTS, contacts);
    assert_int_equal(count, count_touching(heap, capsule));
    for (uint32_t i = 0; i < count; i++) {
        trf_contact found = contacts[i];
        trf_triangle triangle = heap->triangles[found.triangle];
        assert_true(i == 0 || found.depth <= contacts[i - 1].depth);
        assert_near(trf_vec3_length(found.normal), 1, 1e-6);
        assert_near(
            trf_vec3_distance(trf_triangle_closest_point(triangle, found.point), found.point), 0,
            1e-5);
        assert_false(trf_capsule_intersects_triangle(
            moved(capsule, found.normal, found.depth + 1e-4F), triangle));
        assert_true(trf_capsule_intersects_triangle(
            moved(capsule, found.normal, found.depth - 1e-4F), triangle));
    }
    return count;
}

static void capsule_overlaps_are_those_of_testing_every_triangle(void **state)
{
    (void)state;
    rng random = {1};
    soup heap = random_soup(&random, 600);
    uint32_t total = 0;
    for (int i = 0; i < 900; i++) {
        total += check_capsule(&heap, random_capsule(&random));
    }
    assert_true(total > 400);
    soup_free(&heap);
}

static void a_wall_on_the_middle_plane_loses_no_contact(void **state)
{
    (void)state;
    trf_triangle level[202] = {{{-10.1F, -10.1F, -10.1F}, {-10, -10, -10.1F}, {-10, -10.1F, -10}},
                               {{10.3F, 10.3F, 10.3F}, {10, 10, 10.3F}, {10, 10.3F, 10}}};
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        float y = (float)(2 * row - 10), z = (float)(i % 10 * 2 - 10);
        level[2 + 2 * i] = (trf_triangle){{0.1F, y, z}, {0.1F, y + 2, z}, {0.1F, y, z + 2}};
        level[3 + 2 * i] = (trf_triangle){{0.1F, y + 2, z + 2}, {0.1F, y, z + 2}, {0.1F, y + 2, z}};
    }
    soup heap = {level, COUNT_OF(level), tree_of(level, COUNT_OF(level))};
    rng random = {2};
    uint32_t total = 0;
    for (int i = 0; i < 10000; i++) {
        trf_vec3 foot = random_point(&random, 10);
        foot.x /= 20;
        total += check_capsule(&heap, (trf_capsule){foot, {foot.x, foot.y + 1, foot.z}, 0.35F});
    }
    assert_true(total > 10000);
    trf_bvh_destroy(heap.bvh);
}

static void a_short_list_keeps_the_deepest_and_counts_all(void **state)
{
    (void)state;
    rng random = {3};
    soup heap = random_soup(&random, 500);
    trf_sphere ball = {{0, 0, 0}, 5};
    trf_contact all[MAX_CONTACTS], few[7];
    uint32_t count = trf_bvh_overlap_sphere(heap.bvh, ball, NULL, MAX_CONTACTS, all);
    assert_true(count > 50);
    assert_int_equal(trf_bvh_overlap_sphere(heap.bvh, ball, NULL, COUNT_OF(few), few), count);
    assert_memory_equal(few, all, sizeof few);
    assert_int_equal(trf_bvh_overlap_sphere(heap.bvh, ball, NULL, 0, NULL), count);

    trf_bvh_filter odd = trf_bvh_filter_default();
    odd.accept = is_odd;
    uint32_t odd_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        odd_count += all[i].triangle % 2;
    }
    assert_int_equal(trf_bvh_overlap_sphere(heap.bvh, ball, &odd, 0, NULL), odd_count);
    soup_free(&heap);
}

/* Whether a box, turned about its centre and then shifted, meets a triangle. */
static bool box_meets(trf_box3 box, trf_quat rotation, trf_vec3 shift, trf_triangle triangle)
{
    trf_vec3 center = trf_box3_center(box), corners[3] = {triangle.a, triangle.b, triangle.c};
    for (int i = 0; i < 3; i++) {
        trf_vec3 offset = trf_vec3_sub(corners[i], trf_vec3_add(center, shift));
        corners[i] = trf_vec3_add(center, trf_quat_rotate(trf_quat_conjugate(rotation), offset));
    }
    return trf_box3_intersects_triangle(box, (trf_triangle){corners[0], corners[1], corners[2]});
}

static void box_overlaps_are_those_of_testing_every_triangle(void **state)
{
    (void)state;
    rng random = {4};
    soup heap = random_soup(&random, 400);
    uint32_t total = 0;
    for (int i = 0; i < 700; i++) {
        trf_vec3 low = random_point(&random, 8), size = random_point(&random, 1);
        trf_box3 box = {low, trf_vec3_add(low, trf_vec3_add(size, (trf_vec3){1, 1, 1}))};
        trf_vec3 axis = trf_vec3_normalize(random_point(&random, 1));
        trf_quat turn = trf_quat_from_axis_angle(axis, (float)(i % 4));
        trf_contact found[MAX_CONTACTS];
        uint32_t count = trf_bvh_overlap_box(heap.bvh, box, turn, NULL, MAX_CONTACTS, found);
        uint32_t expected = 0;
        for (uint32_t k = 0; k < heap.count; k++) {
            expected += box_meets(box, turn, (trf_vec3){0, 0, 0}, heap.triangles[k]);
        }
        assert_int_equal(count, expected);
        for (const trf_contact *one = found; one < found + count; one++) {
            trf_triangle triangle = heap.triangles[one->triangle];
            assert_false(
                box_meets(box, turn, trf_vec3_scale(one->normal, one->depth + 1e-4F), triangle));
            assert_true(
                box_meets(box, turn, trf_vec3_scale(one->normal, one->depth - 1e-4F), triangle));
        }
        total += count;
    }
    assert_true(total > 200);
    soup_free(&heap);
}

static void the_closest_point_is_that_of_testing_every_triangle(void **state)
{
    (void)state;
    rng random = {5};
    soup heap = random_soup(&random, 500);
    for (int i = 0; i < 300; i++) {
        trf_vec3 point = random_point(&random, 14);
        float least = INFINITY;
        for (uint32_t k = 0; k < heap.count; k++) {
            trf_vec3 nearest = trf_triangle_closest_point(heap.triangles[k], point);
            least = fminf(least, trf_vec3_distance(nearest, point));
        }
        trf_contact found;
        assert_true(trf_bvh_closest_point(heap.bvh, point, INFINITY, NULL, &found));
        assert_near(-found.depth, least, 1e-5);
        trf_vec3 back = trf_vec3_add_scaled(found.point, found.normal, least);
        assert_xyz_near(back, point.x, point.y, point.z, 1e-5);
        assert_true(trf_bvh_closest_point(heap.bvh, point, -found.depth, NULL, NULL));
        assert_false(trf_bvh_closest_point(heap.bvh, point, least * 0.99F, NULL, &found));
        assert_int_equal(found.triangle, TRF_NO_TRIANGLE);
    }
    soup_free(&heap);
}

static void a_sweep_is_free_up_to_its_first_touch(void **state)
{
    (void)state;
    rng random = {6};
    soup heap = random_soup(&random, 150);
    uint32_t stopped = 0, free_runs = 0;
    for (int i = 0; i < 300; i++) {
        trf_capsule capsule = random_capsule(&random);
        trf_vec3 motion = random_point(&random, 6);
        if (count_touching(&heap, capsule)) {
            continue;
        }
        trf_sweep_hit hit;
        bool found = trf_bvh_sweep_capsule(heap.bvh, capsule, motion, NULL, &hit);
        for (int step = 1; step <= 24; step++) {
            trf_capsule on_the_way = moved(capsule, motion, hit.fraction * (float)step / 24);
            assert_int_equal(count_touching(&heap, fattened(on_the_way, -1e-4F)), 0);
        }
        if (found) {
            trf_capsule last = fattened(moved(capsule, motion, hit.fraction), 1e-4F);
            assert_true(
                trf_capsule_intersects_triangle(last, heap.triangles[hit.contact.triangle]));
            assert_true(trf_vec3_dot(hit.contact.normal, motion) < 0);
        }
        assert_true(found || hit.fraction == 1);
        stopped += found;
        free_runs += !found;
    }
    assert_true(stopped > 40 && free_runs > 40);
    soup_free(&heap);
}

static void a_resting_shape_slides_and_leaves_but_does_not_sink(void **state)
{
    (void)state;
    trf_bvh *bvh = tree_of(&floor_triangle, 1);
    trf_sweep_hit hit;
    for (int sunk = 0; sunk < 2; sunk++) {
        trf_sphere ball = {{0, sunk ? 0.25F : 0.5F, 0}, 0.5F};
        assert_false(trf_bvh_sweep_sphere(bvh, ball, (trf_vec3){3, 0, 1}, NULL, NULL));
        assert_false(trf_bvh_sweep_sphere(bvh, ball, (trf_vec3){0, 1, 0}, NULL, NULL));
        assert_false(trf_bvh_sweep_sphere(bvh, ball, (trf_vec3){0, 0, 0}, NULL, NULL));
        assert_true(trf_bvh_sweep_sphere(bvh, ball, (trf_vec3){1, -1, 0}, NULL, &hit));
        assert_near(hit.fraction, 0, 0);
        assert_near(hit.contact.depth, sunk ? 0.25 : 0, 0);
    }
    trf_sphere bullet = {{1, -100, 2}, 0.01F};
    assert_true(trf_bvh_sweep_sphere(bvh, bullet, (trf_vec3){0, 1000, 0}, NULL, &hit));
    assert_near(hit.fraction, 0.09999, 1e-8);
    assert_xyz_near(hit.contact.normal, 0, -1, 0, 1e-7);
    assert_xyz_near(hit.contact.face_normal, 0, 1, 0, 0);
    assert_xyz_near(hit.contact.point, 1, 0, 2, 1e-6);
    trf_bvh_destroy(bvh);
}

static void bad_shapes_find_nothing(void **state)
{
    (void)state;
    trf_bvh *bvh = tree_of(&floor_triangle, 1);
    const trf_sphere balls[] = {{{0, 0, 0}, -1}, {{0, 0, 0}, NAN}, {{INFINITY, 0, 0}, 1}};
    for (size_t i = 0; i < COUNT_OF(balls); i++) {
        assert_int_equal(trf_bvh_overlap_sphere(bvh, balls[i], NULL, 0, NULL), 0);
        assert_false(trf_bvh_sweep_sphere(bvh, balls[i], (trf_vec3){0, -1, 0}, NULL, NULL));
    }
    trf_box3 box = {{-1, -1, -1}, {1, 1, 1}};
    assert_int_equal(trf_bvh_overlap_box(bvh, box, trf_quat_identity(), NULL, 0, NULL), 1);
    assert_int_equal(trf_bvh_overlap_box(bvh, box, (trf_quat){0, 0, 0, 0}, NULL, 0, NULL), 0);
    assert_int_equal(trf_bvh_overlap_box(NULL, box, trf_quat_identity(), NULL, 0, NULL), 0);
    assert_false(trf_bvh_closest_point(bvh, (trf_vec3){NAN, 0, 0}, 1, NULL, NULL));
    assert_false(trf_bvh_closest_point(bvh, (trf_vec3){0, 0, 0}, NAN, NULL, NULL));
    trf_bvh_destroy(bvh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capsule_overlaps_are_those_of_testing_every_triangle),
        cmocka_unit_test(a_wall_on_the_middle_plane_loses_no_contact),
        cmocka_unit_test(a_short_list_keeps_the_deepest_and_counts_all),
        cmocka_unit_test(box_overlaps_are_those_of_testing_every_triangle),
        cmocka_unit_test(the_closest_point_is_that_of_testing_every_triangle),
        cmocka_unit_test(a_sweep_is_free_up_to_its_first_touch),
        cmocka_unit_test(a_resting_shape_slides_and_leaves_but_does_not_sink),
        cmocka_unit_test(bad_shapes_find_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
