/* Making curves, changing them and reading them back. */
#include "support/curves.h"

#include <math.h>

static const trf_vec3 zigzag[] = {{0, 0, 0}, {3, 4, 0}, {3, 4, 12}, {0, 0, 12}};

static void helix(double t, double out_point[3], void *user)
{
    out_point[0] = cos(2 * M_PI * t);
    out_point[1] = sin(2 * M_PI * t);
    out_point[2] = t * *(const double *)user;
}

static void defaults_are_those_of_three_js(void **state)
{
    trf_curve curve;
    trf_curve_desc desc = trf_curve_desc_default();
    assert_ok(trf_curve_create_catmull_rom(context_of(state), 4, zigzag, false, &curve));
    assert_ok(trf_curve_get_desc(context_of(state), curve, &desc));
    assert_int_equal(desc.kind, TRF_CURVE_CATMULL_ROM);
    assert_int_equal(desc.catmull_rom_type, TRF_CATMULL_ROM_CENTRIPETAL);
    assert_int_equal(desc.arc_length_divisions, 200);
    assert_near(desc.tension, 0.5, 0);
    assert_int_equal(desc.point_count, 4);
    assert_ptr_not_equal(desc.points, zigzag);
    assert_memory_equal(desc.points, zigzag, sizeof zigzag);
}

static void a_chain_copies_its_parts_and_flattens_inner_chains(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve parts[2], chain;
    assert_ok(trf_curve_create_line(ctx, zigzag[0], zigzag[1], &parts[0]));
    assert_ok(trf_curve_create_arc(ctx, (trf_vec3){3, 5, 0}, 1, -TRF_PI / 2, 0, false, &parts[1]));
    assert_ok(trf_curve_create_chain(ctx, 2, parts, &chain));
    trf_curve outer;
    assert_ok(trf_curve_create_chain(ctx, 2, (trf_curve[]){chain, parts[0]}, &outer));
    assert_ok(trf_curve_set_control_points(ctx, parts[0], 0, 1, &zigzag[3]));
    trf_curve_release(ctx, parts[1]);
    trf_curve_release(ctx, chain);

    trf_curve_desc desc = trf_curve_desc_default();
    assert_false(trf_curve_is_valid(ctx, chain));
    assert_near(trf_curve_get_length(ctx, outer), 10 + M_PI / 2, 1e-4);
    assert_ok(trf_curve_get_desc(ctx, outer, &desc));
    assert_int_equal(desc.part_count, 3);
    assert_int_equal(desc.point_count, 5);
    assert_ok(trf_curve_get_part_desc(ctx, outer, 1, &desc));
    assert_int_equal(desc.kind, TRF_CURVE_ELLIPSE);
    assert_xyz_near(desc.points[0], 3, 5, 0, 0);
    assert_near(desc.start_angle, -TRF_PI / 2, 0);
    assert_int_equal(trf_curve_get_part_desc(ctx, outer, 3, &desc), TRF_ERROR_NOT_FOUND);
}

static void moved_points_give_the_curve_made_from_them_without_allocating(void **state)
{
    fixture *fix = *state;
    trf_vec3 moved[] = {zigzag[0], {-1, 2, 5}, {7, 7, 7}, zigzag[3]};
    trf_curve curve, clone, expected;
    assert_ok(trf_curve_create_catmull_rom(fix->ctx, 4, zigzag, true, &curve));
    assert_ok(trf_curve_create_catmull_rom(fix->ctx, 4, moved, true, &expected));
    assert_ok(trf_curve_clone(fix->ctx, curve, &clone));
    float length = trf_curve_get_length(fix->ctx, curve);

    size_t allocations = fix->allocations;
    assert_ok(trf_curve_set_control_points(fix->ctx, curve, 1, 2, &moved[1]));
    assert_int_equal(fix->allocations, allocations);

    trf_curve_frame frames[2][21];
    assert_ok(trf_curve_compute_frames(fix->ctx, curve, 20, true, frames[0]));
    assert_ok(trf_curve_compute_frames(fix->ctx, expected, 20, true, frames[1]));
    assert_memory_equal(frames[0], frames[1], sizeof frames[0]);
    assert_near(trf_curve_get_length(fix->ctx, clone), length, 0);
}

static void a_callback_is_measured_again_when_asked(void **state)
{
    trf_context *ctx = context_of(state);
    double rise = 0;
    trf_curve curve;
    assert_ok(trf_curve_create_function(ctx, helix, &rise, &curve));
    assert_near(trf_curve_get_length(ctx, curve), 2 * M_PI, 1e-3);
    rise = 5;
    assert_ok(trf_curve_update_arc_lengths(ctx, curve));
    assert_near(trf_curve_get_length(ctx, curve), hypot(2 * M_PI, 5), 1e-3);
    assert_xyz_near(trf_curve_get_point_at(ctx, curve, 0.5f), -1, 0, 2.5, 1e-6);

    rise = NAN;
    trf_curve_frame frames[3];
    assert_int_equal(trf_curve_update_arc_lengths(ctx, curve), TRF_ERROR_INVALID_ARGUMENT);
    assert_near(trf_curve_get_length(ctx, curve), hypot(2 * M_PI, 5), 1e-3);
    assert_int_equal(trf_curve_compute_frames(ctx, curve, 2, false, frames),
                     TRF_ERROR_INVALID_ARGUMENT);
}

static void expect_refusal(fixture *fix, trf_curve_desc desc, trf_result code, const char *cause)
{
    trf_curve curve = {UINT64_MAX};
    size_t allocations = fix->allocations;
    assert_int_equal(trf_curve_create(fix->ctx, &desc, &curve), code);
    assert_contains(trf_context_get_error(fix->ctx)->message, cause);
    assert_int_equal(curve.id, 0);
    assert_int_equal(fix->allocations, allocations);
}

#define EXPECT_REFUSAL(code, cause, ...)                                                           \
    expect_refusal(*state, (trf_curve_desc){.struct_size = sizeof(trf_curve_desc), __VA_ARGS__},   \
                   TRF_ERROR_##code, cause)

static void bad_input_is_refused_before_anything_is_allocated(void **state)
{
    const trf_vec3 bad[] = {{0, 0, 0}, {1, NAN, 0}, {0, 0, 0}, {1e20f, 0, 0}};
    double no_number = NAN;
    EXPECT_REFUSAL(INVALID_ARGUMENT, "needs 2 or more", .point_count = 1, .points = zigzag);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "needs 4", .kind = TRF_CURVE_CUBIC_BEZIER, .point_count = 5);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "NULL", .point_count = 2);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "point 1", .point_count = 2, .points = bad);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "1e+20", .point_count = 2, .points = bad + 2);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "tension", .point_count = 2, .tension = INFINITY);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "type 3", .point_count = 2, .catmull_rom_type = 3);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "kind 9", .kind = 9);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "end angle", .kind = TRF_CURVE_ELLIPSE, .point_count = 1,
                   .end_angle = NAN);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "NULL", .kind = TRF_CURVE_FUNCTION);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "function gave", .kind = TRF_CURVE_FUNCTION, .function = helix,
                   .user = &no_number);
    EXPECT_REFUSAL(INVALID_HANDLE, "curve", .kind = TRF_CURVE_CHAIN, .part_count = 1,
                   .parts = &(trf_curve){0});
    EXPECT_REFUSAL(LIMIT, "points", .point_count = UINT32_MAX, .points = zigzag);
    EXPECT_REFUSAL(LIMIT, "divisions", .point_count = 2, .points = zigzag,
                   .arc_length_divisions = UINT32_MAX);
}

static void a_refused_move_changes_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{9, 9, 9}, {NAN, 0, 0}};
    trf_curve curve;
    assert_ok(trf_curve_create_polyline(ctx, 4, zigzag, false, &curve));
    assert_int_equal(trf_curve_set_control_points(ctx, curve, 0, 2, points),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_curve_set_control_points(ctx, curve, UINT32_MAX, 1, points),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(trf_curve_update_arc_lengths(ctx, curve));
    assert_near(trf_curve_get_length(ctx, curve), 5 + 12 + 5, 0);
}

static trf_result make_and_clone_a_chain(fixture *fix, void *user)
{
    (void)user;
    trf_curve part, chain, clone;
    trf_result result = trf_curve_create_catmull_rom(fix->ctx, 4, zigzag, false, &part);
    result = result ? result : trf_curve_create_chain(fix->ctx, 1, &part, &chain);
    return result ? result : trf_curve_clone(fix->ctx, chain, &clone);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(NULL, make_and_clone_a_chain, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(defaults_are_those_of_three_js),
        fixture_test(a_chain_copies_its_parts_and_flattens_inner_chains),
        fixture_test(moved_points_give_the_curve_made_from_them_without_allocating),
        fixture_test(a_callback_is_measured_again_when_asked),
        fixture_test(bad_input_is_refused_before_anything_is_allocated),
        fixture_test(a_refused_move_changes_nothing),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
