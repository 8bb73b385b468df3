/* The pen, and flattening what it drew. */
#include "support/curves.h"

#include <math.h>

enum {
    MOST_POINTS = 128
};

static uint32_t flatten(trf_context *ctx, trf_curve curve, uint32_t divisions, trf_vec3 *points)
{
    uint32_t needed, count;
    assert_ok(trf_curve_get_points(ctx, curve, divisions, 0, NULL, &needed));
    assert_in_range(needed, 0, MOST_POINTS);
    assert_ok(trf_curve_get_points(ctx, curve, divisions, needed, points, &count));
    assert_in_range(count, 0, needed);
    return count;
}

/* The strokes are numbered as in curves.mjs. */
static trf_result draw(trf_context *ctx, trf_path path, int stroke, const float n[8])
{
    switch (stroke) {
    case 0:
        return trf_path_line_to(ctx, path, n[0], n[1]);
    case 1:
        return trf_path_quadratic_curve_to(ctx, path, n[0], n[1], n[2], n[3]);
    case 2:
        return trf_path_bezier_curve_to(ctx, path, n[0], n[1], n[2], n[3], n[4], n[5]);
    case 3:
        return trf_path_spline_through(ctx, path, 2, (trf_vec2[]){{n[0], n[1]}, {n[2], n[3]}});
    case 4:
        return trf_path_arc(ctx, path, n[0], n[1], n[2], n[3], n[4], n[5] < 0);
    default:
        return trf_path_ellipse(ctx, path, n[0], n[1], n[2], n[3], n[4], n[5], n[6] < 0, n[7]);
    }
}

static void random_paths_agree_with_three_js(void **state)
{
    trf_context *ctx = context_of(state);
    trf_path path;
    assert_ok(trf_path_create(ctx, &path));
    oracle record = oracle_open("curves");
    while (oracle_find(&record, "path")) {
        trf_vec2 start = oracle_read(&record, trf_vec2);
        assert_ok(trf_path_clear(ctx, path));
        assert_ok(trf_path_move_to(ctx, path, start.x, start.y));
        for (int left = oracle_int(&record); left > 0; left--) {
            int stroke = oracle_int(&record);
            assert_ok(draw(ctx, path, stroke, oracle_floats(&record, (float[8]){0}, 8)));
        }
        trf_curve curve;
        trf_vec3 points[MOST_POINTS];
        assert_ok(trf_path_close(ctx, path));
        assert_ok(trf_curve_create_from_path(ctx, path, &curve));
        uint32_t count = flatten(ctx, curve, 3, points);
        oracle_expect(&record, trf_curve_get_length(ctx, curve), 2e-6);
        oracle_expect(&record, count, 0);
        for (uint32_t i = 0; i < count; i++) {
            oracle_expect_floats(&record, &points[i], 2, 2e-6);
        }
    }
    oracle_close(&record);
}

static void arcs_join_lines_without_slivers(void **state)
{
    trf_context *ctx = context_of(state);
    trf_path path;
    trf_curve slot;
    assert_ok(trf_path_create(ctx, &path));
    assert_ok(trf_path_arc(ctx, path, 0, 7, 7, TRF_PI / 2, 3 * TRF_PI / 2, false));
    assert_ok(trf_path_line_to(ctx, path, 20, 0));
    assert_ok(trf_path_arc(ctx, path, 20, 7, 7, -TRF_PI / 2, TRF_PI / 2, false));
    assert_ok(trf_path_line_to(ctx, path, 0, 14));
    assert_ok(trf_path_close(ctx, path));
    assert_ok(trf_curve_create_from_path(ctx, path, &slot));
    assert_true(trf_path_is_valid(ctx, path));
    trf_path_destroy(ctx, path);
    assert_false(trf_path_is_valid(ctx, path));

    trf_curve_desc desc = trf_curve_desc_default();
    trf_vec3 points[MOST_POINTS];
    assert_ok(trf_curve_get_desc(ctx, slot, &desc));
    assert_int_equal(desc.part_count, 4);
    assert_int_equal(flatten(ctx, slot, 4, points), 2 * 9 + 1);
    assert_true(trf_vec3_equals(points[18], points[0]));
    assert_near(trf_curve_get_length(ctx, slot), 40 + 14 * M_PI, 1e-3);
}

static void auto_close_ends_the_points_on_the_first(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 corners[] = {{1, 0, 0}, {2, 0, 0}, {2, 0, 0}, {2, 1, 0}};
    trf_curve part, chain;
    assert_ok(trf_curve_create_polyline(ctx, 4, corners, false, &part));
    trf_curve_desc desc = trf_curve_desc_default();
    desc.kind = TRF_CURVE_CHAIN;
    desc.part_count = 1;
    desc.parts = &part;
    desc.auto_close = true;
    assert_ok(trf_curve_create(ctx, &desc, &chain));

    trf_vec3 points[MOST_POINTS];
    const trf_vec3 expected[] = {corners[0], corners[1], corners[3], corners[0]};
    assert_int_equal(flatten(ctx, chain, 12, points), 4);
    assert_memory_equal(points, expected, sizeof expected);
}

static void refused_strokes_draw_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_path path;
    trf_curve curve;
    assert_ok(trf_path_create(ctx, &path));
    assert_ok(trf_path_move_to(ctx, path, 1, 2));
    assert_int_equal(trf_path_move_to(ctx, path, NAN, 0), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_path_spline_through(ctx, path, 0, NULL), TRF_ERROR_INVALID_ARGUMENT);
    for (int stroke = 0; stroke < 6; stroke++) {
        assert_int_equal(draw(ctx, path, stroke, (float[8]){1, INFINITY}),
                         TRF_ERROR_INVALID_ARGUMENT);
        assert_int_equal(draw(ctx, (trf_path){0}, stroke, (float[8]){0}), TRF_ERROR_INVALID_HANDLE);
    }
    assert_ok(trf_path_close(ctx, path));
    assert_ok(trf_curve_create_from_path(ctx, path, &curve));
    assert_true(trf_vec2_equals(trf_path_get_current_point(ctx, path), (trf_vec2){1, 2}));
    assert_int_equal(flatten(ctx, curve, 12, (trf_vec3[1]){0}), 0);
    assert_near(trf_curve_get_length(ctx, curve), 0, 0);
    assert_xyz_near(trf_curve_get_tangent_at(ctx, curve, 0.5f), 1, 0, 0, 0);
}

static trf_result draw_every_stroke(fixture *fix, void *user)
{
    (void)user;
    trf_path path;
    trf_curve curve;
    trf_result result = trf_path_create(fix->ctx, &path);
    for (int i = 0; !result && i < 24; i++) {
        result = draw(fix->ctx, path, i % 6, (float[8]){1, 2, 3, 4, 5, 6, 7, 8});
    }
    return result ? result : trf_curve_create_from_path(fix->ctx, path, &curve);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(NULL, draw_every_stroke, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(random_paths_agree_with_three_js),
        fixture_test(arcs_join_lines_without_slivers),
        fixture_test(auto_close_ends_the_points_on_the_first),
        fixture_test(refused_strokes_draw_nothing),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
