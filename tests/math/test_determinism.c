/*
 * Replays need the same bits on every platform. The other tests show that results are right; this
 * one shows that they have not moved. A deliberate change to a formula changes the hash.
 */
#include <string.h>

#include "math/inputs.h"

static uint32_t mix(uint32_t hash, const void *value, size_t size)
{
    unsigned char bytes[64];
    memcpy(bytes, value, size);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 16777619u;
    }
    return hash;
}

static uint32_t mix_trigonometry(uint32_t hash, rng *random, int round)
{
    double x = rng_between(random, -1, 1) / 1.1, angle = ldexp(x, round % 40);
    const double results[] = {trf_sin(angle), trf_cos(angle), trf_tan(angle),
                              trf_asin(x),    trf_acos(x),    trf_atan2(angle, 3)};
    return mix(hash, results, sizeof results);
}

static uint32_t mix_transforms(uint32_t hash, rng *random, int round)
{
    trf_transform parts = random_transform(random);
    trf_euler euler = trf_euler_from_quat(random_rotation(random), (trf_euler_order)(round % 6));
    parts.rotation = trf_quat_slerp(parts.rotation, trf_quat_from_euler(euler), 0.3f);
    trf_mat4 inverse;
    trf_mat4_invert(trf_mat4_compose(parts), &inverse);
    parts = trf_mat4_decompose(trf_mat4_multiply(inverse, inverse));
    return mix(hash, &parts, sizeof parts);
}

static uint32_t mix_queries(uint32_t hash, rng *random, int round)
{
    trf_segment path = random_segment(random, round), axis = random_segment(random, round);
    trf_triangle triangle = random_triangle(random, round);
    trf_ray ray = {path.start, path.end};
    float results[4] = {trf_segment_distance_to_triangle(path, triangle, NULL, NULL)};
    trf_ray_intersect_triangle(ray, triangle, false, &results[1]);
    trf_ray_intersect_capsule(ray, trf_capsule_make(axis.start, axis.end, 0.7f), &results[2]);
    trf_ray_intersect_box(ray, random_box(random, round), &results[3]);
    return mix(hash, results, sizeof results);
}

static void results_have_the_same_bits_on_every_platform(void **state)
{
    (void)state;
    rng random = {1};
    uint32_t hash = 2166136261u;
    for (int round = 0; round < ROUNDS; round++) {
        hash = mix_trigonometry(hash, &random, round);
        hash = mix_transforms(hash, &random, round);
        hash = mix_queries(hash, &random, round);
    }
    assert_int_equal(hash, 0x7de7038bu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_have_the_same_bits_on_every_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
