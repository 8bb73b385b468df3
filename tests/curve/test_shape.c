#include "support/fixture.h"
#include "support/moments.h"

#include <trefoil/curve.h>
#include <trefoil/geometry/extrude.h>

#include <math.h>

/* Anticlockwise, unless exactly one pair of sides is given the wrong way round. */
static trf_curve rectangle(trf_context *ctx, float left, float bottom, float right, float top)
{
    const trf_vec3 points[] = {
        {left, bottom, 0}, {right, bottom, 0}, {right, top, 0}, {left, top, 0}};
    trf_curve curve;
    assert_ok(trf_curve_create_polyline(ctx, 4, points, true, &curve));
    return curve;
}

static double area_of(trf_context *ctx, uint32_t count, const trf_shape *shapes)
{
    trf_shape_desc desc = trf_shape_desc_default();
    desc.shape_count = count;
    desc.shapes = shapes;
    trf_geometry geometry;
    assert_ok(trf_geometry_create_shape(ctx, &desc, &geometry));
    moments sums = moments_of(ctx, geometry);
    trf_geometry_release(ctx, geometry);
    return sums.areas[0] + sums.areas[1];
}

static trf_shape_list *sort(trf_context *ctx, uint32_t count, const trf_curve *contours,
                            trf_fill_rule rule)
{
    trf_shape_list *list;
    assert_ok(trf_shape_list_create(ctx, count, contours, rule, 12, &list));
    return list;
}

static void a_shape_keeps_its_curves_alive(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve outline = rectangle(ctx, 0, 0, 3, 3), hole = rectangle(ctx, 1, 1, 2, 2);
    trf_shape shape;
    assert_ok(trf_shape_create(ctx, outline, 1, &hole, &shape));
    trf_curve_release(ctx, outline);
    trf_curve_release(ctx, hole);
    assert_ok(trf_shape_retain(ctx, shape));
    trf_shape_release(ctx, shape);

    assert_int_equal(trf_shape_get_outline(ctx, shape).id, outline.id);
    assert_int_equal(trf_shape_get_hole_count(ctx, shape), 1);
    assert_int_equal(trf_shape_get_hole(ctx, shape, 0).id, hole.id);
    assert_int_equal(trf_shape_get_hole(ctx, shape, 1).id, 0);
    assert_near(area_of(ctx, 1, &shape), 8, 0);
    trf_shape_release(ctx, shape);
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
    assert_int_equal(trf_shape_get_outline(ctx, shape).id, 0);
    assert_int_equal(trf_shape_get_hole_count(ctx, shape), 0);
}

static void a_polygon_keeps_its_corners(void **state)
{
    trf_context *ctx = context_of(state);
    trf_shape shape;
    assert_ok(trf_shape_create_polygon(ctx, 5, (trf_vec2[]){{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}},
                                       &shape));
    assert_near(area_of(ctx, 1, &shape), 10, 0);
}

static void concentric_squares_make_two_rings(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve squares[] = {rectangle(ctx, -3, -3, 3, 3), rectangle(ctx, -4, -4, 4, 4),
                           rectangle(ctx, -2, -2, 2, 2), rectangle(ctx, -5, -5, 5, 5)};
    trf_shape_list *list = sort(ctx, 4, squares, TRF_FILL_EVEN_ODD);
    assert_int_equal(list->count, 2);
    assert_int_equal(trf_shape_get_outline(ctx, list->shapes[0]).id, squares[3].id);
    assert_int_equal(trf_shape_get_hole(ctx, list->shapes[0], 0).id, squares[1].id);
    assert_int_equal(trf_shape_get_outline(ctx, list->shapes[1]).id, squares[0].id);
    assert_int_equal(trf_shape_get_hole(ctx, list->shapes[1], 0).id, squares[2].id);
    assert_near(area_of(ctx, list->count, list->shapes), 56, 0);
    trf_shape_list_destroy(ctx, list);
    assert_int_equal(trf_context_get_resource_count(ctx), 4);
}

static void a_stem_and_a_dot_are_two_solids_whichever_way_they_run(void **state)
{
    trf_context *ctx = context_of(state);
    for (int flipped = 0; flipped < 2; flipped++) {
        float a = (float)flipped, b = 1 - a;
        trf_curve contours[] = {rectangle(ctx, b, 0, a, 5), rectangle(ctx, a, 6, b, 7)};
        trf_shape_list *list = sort(ctx, 2, contours, TRF_FILL_NONZERO);
        assert_int_equal(list->count, 2);
        assert_near(area_of(ctx, list->count, list->shapes), 6, 0);
        trf_shape_list_destroy(ctx, list);
    }
}

static void bars_that_cross_become_one_shape_with_a_hole(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve bars[] = {rectangle(ctx, 1, 0, 2, 5), rectangle(ctx, 3, 0, 4, 5),
                        rectangle(ctx, 0, 1, 5, 2), rectangle(ctx, 0, 3, 5, 4)};
    trf_shape_list *list = sort(ctx, 4, bars, TRF_FILL_NONZERO);
    assert_int_equal(list->count, 1);
    assert_int_equal(trf_shape_get_hole_count(ctx, list->shapes[0]), 1);
    assert_near(area_of(ctx, 1, list->shapes), 16, 0);
    trf_shape_list_destroy(ctx, list);
}

/* Rectangles on a lattice fill whole cells, which can be counted. */
static void random_rectangles_keep_their_area_as_shapes(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {8};
    for (int round = 0; round < 200; round++) {
        trf_curve contours[7];
        bool odd[10][10] = {{false}};
        int area = 0;
        for (size_t i = 0; i < COUNT_OF(contours); i++) {
            uint32_t left = rng_below(&random, 9), right = left + 1 + rng_below(&random, 10 - left);
            uint32_t bottom = rng_below(&random, 9);
            uint32_t top = bottom + 1 + rng_below(&random, 10 - bottom);
            contours[i] = rectangle(ctx, (float)left, (float)bottom, (float)right, (float)top);
            for (uint32_t cell = 0; cell < (right - left) * (top - bottom); cell++) {
                bool *filled = &odd[left + cell % (right - left)][bottom + cell / (right - left)];
                *filled = !*filled;
                area += *filled ? 1 : -1;
            }
        }
        trf_shape_list *list = sort(ctx, COUNT_OF(contours), contours, TRF_FILL_EVEN_ODD);
        assert_near(area_of(ctx, list->count, list->shapes), area, 1e-4);
        trf_shape_list_destroy(ctx, list);
    }
}

static void bad_input_is_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve square = rectangle(ctx, 0, 0, 1, 1), null = {0};
    trf_vec2 points[] = {{0, 0}, {1, 0}, {NAN, 1}};
    trf_shape shape;
    trf_shape_list *list;
    const trf_result invalid = TRF_ERROR_INVALID_ARGUMENT;
    assert_int_equal(trf_shape_create(ctx, null, 0, NULL, &shape), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_shape_create(ctx, square, 1, &null, &shape), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_shape_create(ctx, square, 1, NULL, &shape), invalid);
    assert_int_equal(trf_shape_create_polygon(ctx, 2, points, &shape), invalid);
    assert_int_equal(trf_shape_create_polygon(ctx, 3, points, &shape), invalid);
    assert_int_equal(trf_shape_create_polygon(ctx, UINT32_MAX, points, &shape), TRF_ERROR_LIMIT);
    assert_int_equal(trf_shape_list_create(ctx, 1, &square, TRF_FILL_NONZERO, 0, &list), invalid);
    assert_int_equal(trf_shape_list_create(ctx, 1, NULL, TRF_FILL_NONZERO, 1, &list), invalid);
    assert_int_equal(trf_shape_list_create(ctx, 1, &null, TRF_FILL_NONZERO, 1, &list),
                     TRF_ERROR_INVALID_HANDLE);
    assert_null(list);
    assert_int_equal(trf_context_get_resource_count(ctx), 1);
}

static void draw_contours(fixture *fix, void *user)
{
    trf_curve *contours = user;
    contours[0] = rectangle(fix->ctx, 0, 0, 4, 4);
    contours[1] = rectangle(fix->ctx, 3, 3, 5, 5);
    contours[2] = rectangle(fix->ctx, 1, 1, 2, 2);
}

static trf_result make_shapes(fixture *fix, void *user)
{
    trf_shape_list *list;
    trf_result result = trf_shape_list_create(fix->ctx, 3, user, TRF_FILL_EVEN_ODD, 1, &list);
    trf_shape_list_destroy(fix->ctx, list);
    assert_int_equal(trf_context_get_resource_count(fix->ctx), 3);
    trf_shape shape;
    const trf_vec2 points[] = {{0, 0}, {1, 0}, {0, 1}};
    return result ? result : trf_shape_create_polygon(fix->ctx, 3, points, &shape);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    trf_curve contours[3];
    fail_each_allocation(draw_contours, make_shapes, contours);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_shape_keeps_its_curves_alive),
        fixture_test(a_polygon_keeps_its_corners),
        fixture_test(concentric_squares_make_two_rings),
        fixture_test(a_stem_and_a_dot_are_two_solids_whichever_way_they_run),
        fixture_test(bars_that_cross_become_one_shape_with_a_hole),
        fixture_test(random_rectangles_keep_their_area_as_shapes),
        fixture_test(bad_input_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
