#include "soup.h"

#include <stdlib.h>

static trf_triangle moved(trf_triangle triangle, trf_vec3 offset)
{
    return (trf_triangle){trf_vec3_add(triangle.a, offset), trf_vec3_add(triangle.b, offset),
                          trf_vec3_add(triangle.c, offset)};
}

static void refit(const soup *heap)
{
    trf_bvh_desc desc = describe_triangles(heap->triangles, heap->count);
    assert_ok(trf_bvh_refit(heap->bvh, &desc));
}

static void spoil(trf_triangle *triangle, uint32_t how)
{
    const trf_vec3 corners[] = {triangle->a, {NAN, 0, 0}, {0, INFINITY, 0}};
    triangle->b = corners[how % COUNT_OF(corners)];
}

static void unsound_triangles_are_counted_and_skipped_until_they_mend(void **state)
{
    (void)state;
    const uint32_t counts[] = {7, 700, 14000};
    for (size_t c = 0; c < COUNT_OF(counts); c++) {
        rng random = {c};
        soup heap = random_soup(&random, counts[c]);
        for (uint32_t i = 0; i < heap.count; i += 7) {
            spoil(&heap.triangles[i], i);
        }
        refit(&heap);
        assert_int_equal(trf_bvh_get_skipped_count(heap.bvh), heap.count / 7);
        check_random_rays(&heap, &random, 50, NULL);

        // A fresh tree has no place for them, wherever in its list of them they are.
        for (uint32_t mended = 0; mended < 3 && mended < heap.count / 7; mended++) {
            trf_bvh_destroy(heap.bvh);
            heap.bvh = tree_of(heap.triangles, heap.count);
            float z = 50 + (float)mended;
            uint32_t which = (heap.count / 7 - 1) * mended / 2 * 7;
            heap.triangles[which] = (trf_triangle){{0, 0, z}, {1, 0, z}, {0, 1, z}};
            refit(&heap);
            assert_int_equal(trf_bvh_get_skipped_count(heap.bvh), heap.count / 7 - mended - 1);
            assert_near(trf_bvh_get_bounds(heap.bvh).max.z, z, 0);
            check_random_rays(&heap, &random, 20, NULL);
        }
        soup_free(&heap);
    }
}

static void a_tree_of_nothing_sound_is_empty(void **state)
{
    (void)state;
    rng random = {1};
    soup heap = random_soup(&random, 100);
    for (uint32_t i = 0; i < heap.count; i++) {
        spoil(&heap.triangles[i], i);
    }
    trf_bvh *fresh = tree_of(heap.triangles, heap.count);
    refit(&heap);
    const trf_bvh *trees[] = {fresh, heap.bvh};
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        assert_int_equal(trf_bvh_get_skipped_count(trees[i]), 100);
        assert_true(trf_box3_is_empty(trf_bvh_get_bounds(trees[i])));
        assert_false(trf_bvh_closest_point(trees[i], (trf_vec3){0}, INFINITY, NULL, NULL));
    }
    trf_bvh_destroy(fresh);
    soup_free(&heap);
}

static void a_refit_follows_the_triangles_and_allocates_only_for_a_worn_tree(void **state)
{
    fixture *fix = *state;
    rng random = {2};
    soup heap = random_soup(&random, 1000);
    for (uint32_t i = 0; i < heap.count; i++) {
        heap.triangles[i] = moved(heap.triangles[i], random_point(&random, 10));
    }
    trf_bvh_destroy(heap.bvh);
    trf_bvh_desc desc = describe_triangles(heap.triangles, heap.count);
    assert_ok(trf_bvh_create(&fix->allocator, &desc, &heap.bvh));
    for (int wild = 0; wild < 2; wild++) {
        size_t allocations = fix->allocations;
        for (uint32_t i = 0; i < heap.count; i++) {
            heap.triangles[i] = wild ? random_triangle(&random)
                                     : moved(heap.triangles[i], random_point(&random, 0.2F));
        }
        refit(&heap);
        assert_int_equal(fix->allocations > allocations, wild);
        assert_true(check_random_rays(&heap, &random, 300, NULL) > 30);
    }
    desc.triangle_count--;
    assert_int_equal(trf_bvh_refit(heap.bvh, &desc), TRF_ERROR_INVALID_ARGUMENT);
    soup_free(&heap);
}

/* Arrangements that make a splitter's life hard. Each triangle lies in a plane of constant z. */
static trf_triangle awkward(int kind, uint32_t index)
{
    const trf_triangle unit = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    float i = (float)index, size = ldexpf(1 + i / 65536, (int)(index % 110) - 55);
    switch (kind) {
    case 0:
        return unit;
    case 1:
        return moved(unit, (trf_vec3){i, 0, 0});
    case 2:
        return (trf_triangle){{size, 0, size}, {2 * size, 0, size}, {size, size, size}};
    case 3:
        return (trf_triangle){{-size, -size, i}, {size, -size, i}, {0, 2 * size, i}};
    default:
        return index ? moved(unit, (trf_vec3){1e6F, 1e6F, i / 16})
                     : (trf_triangle){{-1e17F, 0, -1}, {1e17F, 0, -1}, {0, 1e17F, -1}};
    }
}

static void every_triangle_is_found_in_80_bytes_however_they_lie(void **state)
{
    fixture *fix = *state;
    soup heap = {calloc(9000, sizeof(trf_triangle)), 9000, NULL};
    for (int kind = 0; kind < 5; kind++) {
        for (uint32_t i = 0; i < heap.count; i++) {
            heap.triangles[i] = awkward(kind, i);
        }
        size_t before = fix->live_bytes;
        trf_bvh_desc desc = describe_triangles(heap.triangles, heap.count);
        assert_ok(trf_bvh_create(&fix->allocator, &desc, &heap.bvh));
        assert_true(fix->live_bytes - before <= 80 * (size_t)heap.count);
        for (uint32_t i = 0; i < heap.count; i += 97) {
            trf_triangle aim = heap.triangles[i];
            trf_ray ray = {trf_vec3_lerp(trf_vec3_lerp(aim.a, aim.b, 0.25F), aim.c, 0.25F),
                           {0, 0, 1}};
            ray.origin.z = aim.a.z;
            trf_ray_hit hit;
            assert_true(trf_bvh_cast_ray(heap.bvh, ray, NULL, &hit));
            assert_int_equal(hit.triangle, cast_at_each(&heap, ray, NULL).triangle);
        }
        trf_bvh_destroy(heap.bvh);
    }
    free(heap.triangles);
}

static void positions_may_be_indexed_and_interleaved(void **state)
{
    (void)state;
    const float vertices[][4] = {{0, 0, 0, NAN}, {2, 0, 0, NAN}, {2, 2, 0, NAN}, {0, 2, 0, NAN}};
    trf_bvh_desc desc = trf_bvh_desc_default();
    desc.vertex_count = 4;
    desc.triangle_count = 2;
    desc.position_stride = sizeof *vertices;
    desc.positions = *vertices;
    desc.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    trf_bvh *bvh;
    trf_ray_hit hit;
    assert_ok(trf_bvh_create(NULL, &desc, &bvh));
    assert_true(trf_bvh_cast_ray(bvh, (trf_ray){{0.5F, 1.5F, 3}, {0, 0, -1}}, NULL, &hit));
    assert_int_equal(hit.triangle, 1);
    trf_bvh_destroy(bvh);

    desc.vertex_count = 3;
    assert_int_equal(trf_bvh_create(NULL, &desc, &bvh), TRF_ERROR_INVALID_ARGUMENT);
    desc.triangle_count = TRF_MAX_BVH_TRIANGLES + 1;
    assert_int_equal(trf_bvh_create(NULL, &desc, &bvh), TRF_ERROR_LIMIT);
    assert_null(bvh);
}

static trf_result attempt_build(fixture *fix, void *user)
{
    const soup *heap = user;
    trf_bvh_desc desc = describe_triangles(heap->triangles, heap->count);
    trf_bvh *bvh;
    trf_result result = trf_bvh_create(&fix->allocator, &desc, &bvh);
    trf_bvh_destroy(bvh);
    return result;
}

static void running_out_of_memory_leaks_nothing(void **state)
{
    (void)state;
    rng random = {3};
    soup heap = random_soup(&random, 9000);
    fail_each_allocation(NULL, attempt_build, &heap);
    soup_free(&heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsound_triangles_are_counted_and_skipped_until_they_mend),
        cmocka_unit_test(a_tree_of_nothing_sound_is_empty),
        fixture_test(a_refit_follows_the_triangles_and_allocates_only_for_a_worn_tree),
        fixture_test(every_triangle_is_found_in_80_bytes_however_they_lie),
        cmocka_unit_test(positions_may_be_indexed_and_interleaved),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
