#include "soup.h"

#include <stdlib.h>

#define MAX_HITS 256

static void nearest_and_any_hits_are_those_of_testing_every_triangle(void **state)
{
    (void)state;
    rng random = {1};
    uint32_t hits = 0;
    for (uint32_t count = 0; count < 3000; count += 1 + count / 2) {
        soup heap = random_soup(&random, count);
        hits += check_random_rays(&heap, &random, 400, NULL);
        soup_free(&heap);
    }
    assert_true(hits > 1000);
}

static void filters_choose_faces_stretches_and_triangles(void **state)
{
    (void)state;
    rng random = {2};
    soup heap = random_soup(&random, 800);
    for (int i = 0; i < 12; i++) {
        trf_bvh_filter filter = trf_bvh_filter_default();
        filter.faces = (trf_faces)(i % 3);
        filter.min_t = (float)(i % 4 - 1);
        filter.max_t = (float)(3 + i);
        filter.accept = i % 2 ? is_odd : NULL;
        assert_true(check_random_rays(&heap, &random, 200, &filter) > 10);
    }
    soup_free(&heap);
}

static void a_hit_gives_its_normal_and_the_weights_of_its_point(void **state)
{
    (void)state;
    const trf_triangle triangle = {{0, 0, 0}, {4, 0, 0}, {0, 2, 0}};
    trf_bvh *bvh = tree_of(&triangle, 1);
    trf_ray_hit hit;
    assert_true(trf_bvh_cast_ray(bvh, (trf_ray){{1, 0, -6}, {0, 0.1F, 3}}, NULL, &hit));
    assert_near(hit.t, 2, 0);
    assert_true(hit.back);
    assert_xyz_near(hit.normal, 0, 0, 1, 0);
    assert_xyz_near(hit.weights, 0.65, 0.25, 0.1, 1e-7);
    trf_bvh_destroy(bvh);
}

static void all_hits_come_in_order_and_a_short_list_keeps_the_nearest(void **state)
{
    (void)state;
    rng random = {3};
    soup heap = random_soup(&random, 800);
    uint32_t total = 0;
    for (int i = 0; i < 150; i++) {
        trf_ray ray = {random_point(&random, 9), random_point(&random, 1)};
        trf_ray_hit all[MAX_HITS], few[2];
        uint32_t count = trf_bvh_cast_ray_all(heap.bvh, ray, NULL, MAX_HITS, all);
        trf_bvh_filter rest = trf_bvh_filter_default();
        for (uint32_t k = 0; k < count; k++) {
            assert_int_equal(all[k].triangle, cast_at_each(&heap, ray, &rest).triangle);
            rest.min_t = nextafterf(all[k].t, INFINITY);
        }
        assert_int_equal(cast_at_each(&heap, ray, &rest).triangle, TRF_NO_TRIANGLE);
        assert_int_equal(trf_bvh_cast_ray_all(heap.bvh, ray, NULL, 2, few), count < 2 ? count : 2);
        assert_true(count < 2 || few[1].triangle == all[1].triangle);
        total += count;
    }
    assert_true(total > 200);
    soup_free(&heap);
}

/* An octahedron with each face cut into `cuts` squared, and every vertex pushed to a radius. */
static trf_vec3 on_ball(int octant, int i, int j, int cuts, trf_sphere ball)
{
    trf_vec3 way = {(float)(octant & 1 ? -i : i), (float)(octant & 2 ? -j : j),
                    (float)(octant & 4 ? i + j - cuts : cuts - i - j)};
    return trf_vec3_add_scaled(ball.center, trf_vec3_normalize(way), ball.radius);
}

static soup closed_ball(trf_sphere ball, int cuts)
{
    soup self = {calloc((size_t)8 * cuts * cuts, sizeof(trf_triangle)), 0, NULL};
    for (int k = 0; k < 8 * cuts * cuts; k++) {
        int octant = k % 8, i = k / 8 % cuts, j = k / 8 / cuts, step = 1;
        if (i + j >= cuts) {
            i = cuts - i, j = cuts - j, step = -1;
        }
        self.triangles[self.count++] = (trf_triangle){on_ball(octant, i, j, cuts, ball),
                                                      on_ball(octant, i + step, j, cuts, ball),
                                                      on_ball(octant, i, j + step, cuts, ball)};
    }
    self.bvh = tree_of(self.triangles, self.count);
    return self;
}

static void no_ray_escapes_a_closed_surface_by_an_edge_or_a_corner(void **state)
{
    (void)state;
    const trf_sphere balls[] = {
        {{0, 0, 0}, 1}, {{1000, -3000, 77}, 2}, {{0, 0, 0}, 1e-12F}, {{1e14F, 0, 0}, 1e15F}};
    rng random = {4};
    for (size_t b = 0; b < COUNT_OF(balls); b++) {
        soup shell = closed_ball(balls[b], 16);
        for (uint32_t i = 0; i < 8 * shell.count; i++) {
            trf_triangle face = shell.triangles[i / 8];
            trf_vec3 from = trf_vec3_add(balls[b].center,
                                         random_point(&random, i % 2 ? balls[b].radius / 2 : 0));
            trf_vec3 to = trf_vec3_lerp(face.a, face.b, (float)(i / 2 % 4) / 4);
            assert_true(
                trf_bvh_cast_ray_any(shell.bvh, (trf_ray){from, trf_vec3_sub(to, from)}, NULL));
        }
        soup_free(&shell);
    }
}

static void a_ray_through_a_shared_corner_crosses_once(void **state)
{
    (void)state;
    const trf_triangle fan[] = {{{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                {{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}},
                                {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
                                {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}};
    trf_bvh *bvh = tree_of(fan, COUNT_OF(fan));
    trf_ray_hit hits[4];
    assert_int_equal(trf_bvh_cast_ray_all(bvh, (trf_ray){{0, 5, 0}, {0, -1, 0}}, NULL, 4, hits), 1);
    assert_int_equal(hits[0].triangle, 0);
    assert_near(hits[0].t, 4, 0);
    trf_bvh_destroy(bvh);
}

static void bulk_casts_equal_single_ones_at_any_thread_count(void **state)
{
    (void)state;
    enum {
        RAYS = 3001
    };
    static trf_ray rays[RAYS];
    static trf_ray_hit hits[RAYS];
    static bool blocked[RAYS];
    rng random = {5};
    soup heap = random_soup(&random, 40000);
    for (int i = 0; i < RAYS; i++) {
        rays[i] = random_ray(&random);
    }
    trf_bvh_filter filter = trf_bvh_filter_default();
    filter.faces = TRF_FACES_FRONT;
    filter.min_t = 0.01F;
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        trf_thread_pool *pool;
        assert_ok(trf_thread_pool_create(NULL, threads, &pool));
        trf_bvh_desc desc = describe_triangles(heap.triangles, heap.count);
        desc.scheduler = trf_thread_pool_get_scheduler(pool);
        trf_bvh *bvh;
        assert_ok(trf_bvh_create(NULL, &desc, &bvh));
        assert_ok(trf_bvh_cast_rays(bvh, RAYS, rays, &filter, desc.scheduler, hits));
        assert_ok(trf_bvh_cast_rays_any(bvh, RAYS, rays, &filter, desc.scheduler, blocked));
        for (int i = 0; i < RAYS; i++) {
            trf_ray_hit one;
            assert_int_equal(trf_bvh_cast_ray(heap.bvh, rays[i], &filter, &one), blocked[i]);
            assert_memory_equal(&one, &hits[i], offsetof(trf_ray_hit, back) + 1);
        }
        trf_bvh_destroy(bvh);
        trf_thread_pool_destroy(pool);
    }
    assert_true(check_random_rays(&heap, &random, 60, &filter) > 20);
    soup_free(&heap);
}

static void bad_rays_and_filters_miss(void **state)
{
    (void)state;
    const trf_triangle triangle = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    trf_bvh *bvh = tree_of(&triangle, 1);
    const trf_ray good = {{0, 0, 1}, {0, 0, -1}};
    const trf_ray bad[] = {{{0, 0, 0}, {0, 0, 0}},
                           {{NAN, 0, 1}, {0, 0, -1}},
                           {{0, 0, 1}, {NAN, 0, -1}},
                           {{0, 0, 1}, {0, 0, -INFINITY}}};
    trf_ray_hit hits[COUNT_OF(bad)];
    assert_ok(trf_bvh_cast_rays(bvh, COUNT_OF(bad), bad, NULL, NULL, hits));
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_true(hits[i].triangle == TRF_NO_TRIANGLE && hits[i].t == INFINITY);
        assert_false(trf_bvh_cast_ray_any(bvh, bad[i], NULL));
    }
    trf_bvh_filter unset = {0};
    assert_true(trf_bvh_cast_ray_any(bvh, good, NULL));
    assert_false(trf_bvh_cast_ray_any(bvh, good, &unset));
    assert_false(trf_bvh_cast_ray(NULL, good, NULL, hits));
    assert_int_equal(trf_bvh_cast_rays(bvh, 1, &good, &unset, NULL, hits),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_bvh_cast_rays(bvh, 1, &good, NULL, NULL, NULL),
                     TRF_ERROR_INVALID_ARGUMENT);
    trf_bvh_destroy(bvh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_and_any_hits_are_those_of_testing_every_triangle),
        cmocka_unit_test(filters_choose_faces_stretches_and_triangles),
        cmocka_unit_test(a_hit_gives_its_normal_and_the_weights_of_its_point),
        cmocka_unit_test(all_hits_come_in_order_and_a_short_list_keeps_the_nearest),
        cmocka_unit_test(no_ray_escapes_a_closed_surface_by_an_edge_or_a_corner),
        cmocka_unit_test(a_ray_through_a_shared_corner_crosses_once),
        cmocka_unit_test(bulk_casts_equal_single_ones_at_any_thread_count),
        cmocka_unit_test(bad_rays_and_filters_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
