/* Points, tangents, lengths and frames. */
#include "support/curves.h"

#include <math.h>

static void expect_vec3(oracle *record, trf_vec3 actual, double tolerance)
{
    oracle_expect_value(record, actual, tolerance);
}

static void random_curves_agree_with_three_js(void **state)
{
    trf_context *ctx = context_of(state);
    oracle record = oracle_open("curves");
    while (oracle_find(&record, "samples")) {
        trf_curve curve = curve_read(ctx, &record);
        trf_vec3 spaced[4];
        oracle_expect(&record, trf_curve_get_length(ctx, curve), 2e-6);
        assert_ok(trf_curve_get_spaced_points(ctx, curve, 3, spaced));
        oracle_expect_value(&record, spaced, 2e-6);
        while (oracle_has_more(&record)) {
            float t = oracle_float(&record);
            expect_vec3(&record, trf_curve_get_point(ctx, curve, t), 2e-6);
            expect_vec3(&record, trf_curve_get_tangent(ctx, curve, t), 2e-6);
            expect_vec3(&record, trf_curve_get_point_at(ctx, curve, t), 2e-6);
            expect_vec3(&record, trf_curve_get_tangent_at(ctx, curve, t), 2e-6);
        }
    }
    oracle_close(&record);
}

static void whole_turns_survive_rounding_to_floats(void **state)
{
    trf_context *ctx = context_of(state);
    const float angles[][2] = {
        {0, 2 * TRF_PI}, {2 * TRF_PI, 0}, {-TRF_PI, TRF_PI}, {1, 1 + 2 * TRF_PI}, {0, 4 * TRF_PI},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(angles); i++) {
        trf_curve circle;
        assert_ok(trf_curve_create_arc(ctx, (trf_vec3){0}, 3, angles[i / 2][0], angles[i / 2][1],
                                       i % 2, &circle));
        trf_vec3 start = trf_curve_get_point(ctx, circle, 0);
        trf_vec3 turn = trf_vec3_cross(start, trf_curve_get_tangent(ctx, circle, 0));
        assert_near(trf_curve_get_length(ctx, circle), 6 * M_PI, 1e-3);
        assert_near(turn.z, i % 2 ? -3 : 3, 1e-5);
        assert_true(trf_vec3_equals(start, trf_curve_get_point(ctx, circle, 1)));
    }
}

static void places_wrap_on_closed_curves_and_are_clamped_on_open_ones(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{0, 0, 0}, {3, 0, 0}, {3, 1, 0}, {0, 1, 0}};
    trf_curve open, closed;
    assert_ok(trf_curve_create_polyline(ctx, 4, points, false, &open));
    assert_ok(trf_curve_create_polyline(ctx, 4, points, true, &closed));
    assert_xyz_near(trf_curve_get_point(ctx, closed, 1.25f), 3, 0, 0, 0);
    assert_xyz_near(trf_curve_get_point_at(ctx, closed, -0.25f), 1, 1, 0, 1e-6);
    assert_near(trf_curve_get_t_at(ctx, closed, 3.0f / 8), 0.25, 0);
    assert_xyz_near(trf_curve_get_point(ctx, closed, INFINITY), 0, 0, 0, 0);
    assert_xyz_near(trf_curve_get_point(ctx, open, 1.25f), 0, 1, 0, 0);
    assert_xyz_near(trf_curve_get_point_at(ctx, open, -0.25f), 0, 0, 0, 0);
    assert_xyz_near(trf_curve_get_point_at(ctx, open, NAN), 0, 0, 0, 0);
}

static void a_long_curve_keeps_its_length_and_its_tangents(void **state)
{
    trf_context *ctx = context_of(state);
    static trf_vec3 coil[16001];
    for (size_t i = 0; i < COUNT_OF(coil); i++) {
        double angle = (double)i * M_PI / 8;
        coil[i] = (trf_vec3){(float)cos(angle), (float)sin(angle), 0};
    }
    trf_curve curve;
    assert_ok(trf_curve_create_catmull_rom(ctx, COUNT_OF(coil), coil, false, &curve));
    assert_near(trf_curve_get_length(ctx, curve) / (2000 * M_PI), 1, 3e-3);
    assert_xyz_near(trf_curve_get_tangent(ctx, curve, 0.5f), 0, 1, 0, 1e-5);
}

static void a_repeated_point_does_not_turn_the_curve_back(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{0, 0, 0}, {0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {2, 0, 0}, {2, 0, 0}};
    trf_curve_desc desc = trf_curve_desc_default();
    desc.point_count = COUNT_OF(points);
    desc.points = points;
    for (int type = 0; type < 4; type++) {
        trf_curve curve;
        desc.kind = type < 3 ? TRF_CURVE_CATMULL_ROM : TRF_CURVE_SPLINE;
        desc.catmull_rom_type = (trf_catmull_rom_type)(type % 3);
        assert_ok(trf_curve_create(ctx, &desc, &curve));
        assert_near(trf_curve_get_length(ctx, curve), 2, 1e-6);
        for (int i = 0; i <= 50; i++) {
            assert_xyz_near(trf_curve_get_tangent(ctx, curve, (float)i / 50), 1, 0, 0, 0);
        }
    }
}

static void a_cusp_keeps_the_normal(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve there_and_back;
    trf_curve_frame frames[11];
    assert_ok(trf_curve_create_quadratic_bezier(ctx, (trf_vec3){0}, (trf_vec3){2, 0, 0},
                                                (trf_vec3){0}, &there_and_back));
    assert_xyz_near(trf_curve_get_tangent(ctx, there_and_back, 0.5f), 1, 0, 0, 0);
    assert_ok(trf_curve_compute_frames(ctx, there_and_back, 10, false, frames));
    for (int i = 0; i <= 10; i++) {
        assert_frame_is_sound(frames[i]);
        assert_xyz_near(frames[i].normal, 0, 0, -1, 0);
    }
    assert_xyz_near(frames[10].tangent, -1, 0, 0, 0);
}

/* How far `after` is turned about its tangent from where the least rotation takes `before`. */
static double twist_between(trf_curve_frame before, trf_curve_frame after)
{
    trf_quat bend = trf_quat_from_unit_vectors(before.tangent, after.tangent);
    trf_vec3 carried = trf_quat_rotate(bend, before.normal);
    return atan2f(-trf_vec3_dot(carried, after.binormal), trf_vec3_dot(carried, after.normal));
}

static void only_closed_frames_twist_and_they_twist_evenly(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{0, 0, 0}, {10, 0, 3}, {10, 10, -3}, {0, 10, 5}, {-4, 5, 0}};
    trf_curve curve;
    trf_curve_frame open[101], closed[101];
    assert_ok(trf_curve_create_catmull_rom(ctx, COUNT_OF(points), points, true, &curve));
    assert_ok(trf_curve_compute_frames(ctx, curve, 100, false, open));
    assert_ok(trf_curve_compute_frames(ctx, curve, 100, true, closed));
    double leftover = twist_between(open[100], open[0]);
    assert_true(fabs(leftover) > 0.1);
    assert_memory_equal(&closed[100], &closed[0], sizeof closed[0]);
    for (int i = 0; i < 100; i++) {
        assert_near(twist_between(open[i], open[i + 1]), 0, 1e-6);
        assert_near(twist_between(closed[i], closed[i + 1]), leftover / 100, 1e-4);
    }
}

static void awkward_curves_have_sound_frames(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {7};
    for (int round = 0; round < 2000; round++) {
        trf_curve curve = curve_awkward(ctx, &random);
        trf_curve_frame frames[25];
        uint32_t segments = 1 + rng_below(&random, 24);
        assert_ok(trf_curve_compute_frames(ctx, curve, segments, round % 2, frames));
        for (uint32_t i = 0; i <= segments; i++) {
            assert_frame_is_sound(frames[i]);
        }
        trf_curve_release(ctx, curve);
    }
}

static void bad_requests_are_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve curve;
    trf_vec3 points[3];
    uint32_t count = 9;
    assert_ok(trf_curve_create_line(ctx, (trf_vec3){0}, (trf_vec3){1, 1, 1}, &curve));
    assert_int_equal(trf_curve_get_points(ctx, curve, 3, 3, points, &count),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(count, 0);
    assert_int_equal(trf_curve_get_points(ctx, curve, UINT32_MAX, 0, NULL, &count),
                     TRF_ERROR_LIMIT);
    assert_int_equal(trf_curve_get_spaced_points(ctx, curve, 0, points),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_curve_compute_frames(ctx, curve, UINT32_MAX, false, NULL),
                     TRF_ERROR_LIMIT);
    trf_curve_release(ctx, curve);
    assert_int_equal(trf_curve_get_spaced_points(ctx, curve, 2, points), TRF_ERROR_INVALID_HANDLE);
    assert_xyz_near(trf_curve_get_point(ctx, curve, 1), 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(random_curves_agree_with_three_js),
        fixture_test(whole_turns_survive_rounding_to_floats),
        fixture_test(places_wrap_on_closed_curves_and_are_clamped_on_open_ones),
        fixture_test(a_long_curve_keeps_its_length_and_its_tangents),
        fixture_test(a_repeated_point_does_not_turn_the_curve_back),
        fixture_test(a_cusp_keeps_the_normal),
        fixture_test(only_closed_frames_twist_and_they_twist_evenly),
        fixture_test(awkward_curves_have_sound_frames),
        fixture_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
