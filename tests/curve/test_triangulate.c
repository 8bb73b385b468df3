#include "support/fixture.h"

#include <trefoil/curve/triangulate.h>

#include <math.h>
#include <stdlib.h>

#define MAX_POINTS 256

typedef struct polygon {
    trf_vec2 points[MAX_POINTS];
    uint32_t sizes[MAX_POINTS];
    uint32_t point_count, contour_count;
} polygon;

static void add_contour(polygon *p, uint32_t count, const trf_vec2 *points)
{
    for (uint32_t i = 0; i < count; i++) {
        p->points[p->point_count++] = points[i];
    }
    p->sizes[p->contour_count++] = count;
}

/* Anticlockwise, unless exactly one pair of sides is given the wrong way round. */
static void add_rectangle(polygon *p, float left, float bottom, float right, float top)
{
    add_contour(p, 4, (trf_vec2[]){{left, bottom}, {right, bottom}, {right, top}, {left, top}});
}

static trf_triangulation *triangulate(trf_context *ctx, const polygon *p, trf_fill_rule rule)
{
    trf_triangulation *result;
    assert_ok(trf_triangulate(ctx, p->contour_count, p->sizes, p->points, rule, &result));
    return result;
}

static double twice_area(trf_vec2 a, trf_vec2 b, double x, double y)
{
    return ((double)b.x - a.x) * (y - a.y) - ((double)b.y - a.y) * (x - a.x);
}

/* Fails on a triangle that is flipped or has no area. */
static double area_of(const trf_triangulation *t)
{
    double sum = 0;
    for (const uint32_t *at = t->indices; at < t->indices + t->index_count; at += 3) {
        assert_true(at[0] < t->point_count && at[1] < t->point_count && at[2] < t->point_count);
        trf_vec2 last = t->points[at[2]];
        double area = twice_area(t->points[at[0]], t->points[at[1]], last.x, last.y) / 2;
        assert_true(area > 0);
        sum += area;
    }
    return sum;
}

static double filled_area(void **state, const polygon *p, trf_fill_rule rule)
{
    trf_triangulation *t = triangulate(context_of(state), p, rule);
    double area = area_of(t);
    trf_triangulation_destroy(t);
    return area;
}

static int winding_around(const trf_vec2 *points, uint32_t count, double x, double y)
{
    int winding = 0;
    for (uint32_t i = 0; i < count; i++) {
        trf_vec2 a = points[i], b = points[(i + 1) % count];
        if ((a.y <= y) != (b.y <= y) && (twice_area(a, b, x, y) > 0) == (a.y <= y)) {
            winding += a.y <= y ? 1 : -1;
        }
    }
    return winding;
}

static bool fills(const polygon *p, trf_fill_rule rule, double x, double y)
{
    int winding = 0;
    for (uint32_t i = 0, first = 0; i < p->contour_count; first += p->sizes[i++]) {
        winding += winding_around(p->points + first, p->sizes[i], x, y);
    }
    return rule == TRF_FILL_EVEN_ODD ? winding % 2 : winding;
}

static int triangles_over(const trf_triangulation *t, double x, double y)
{
    int count = 0;
    for (const uint32_t *at = t->indices; at < t->indices + t->index_count; at += 3) {
        count += winding_around((trf_vec2[]){t->points[at[0]], t->points[at[1]], t->points[at[2]]},
                                3, x, y);
    }
    return count;
}

static double distance_to_contours(const polygon *p, double x, double y)
{
    double least = INFINITY;
    for (uint32_t c = 0, first = 0; c < p->contour_count; first += p->sizes[c++]) {
        for (uint32_t i = 0; i < p->sizes[c]; i++) {
            trf_vec2 a = p->points[first + i], b = p->points[first + (i + 1) % p->sizes[c]];
            double length = hypot((double)b.x - a.x, (double)b.y - a.y);
            least = length > 0 ? fmin(least, fabs(twice_area(a, b, x, y)) / length) : least;
        }
    }
    return least;
}

/* Places in the square from 0 to `side` lie under one triangle if they are filled, else none. */
static void assert_covers(void **state, const polygon *p, rng *random, float side)
{
    for (trf_fill_rule rule = TRF_FILL_NONZERO; rule <= TRF_FILL_EVEN_ODD; rule++) {
        trf_triangulation *t = triangulate(context_of(state), p, rule);
        assert_true(area_of(t) <= 1.01 * side * side);
        for (int i = 0; i < 24; i++) {
            double x = rng_between(random, 0, side), y = rng_between(random, 0, side);
            if (distance_to_contours(p, x, y) > 1e-6 * side) {
                assert_int_equal(triangles_over(t, x, y), fills(p, rule, x, y));
            }
        }
        trf_triangulation_destroy(t);
    }
}

static void an_outline_with_holes_gains_no_points(void **state)
{
    polygon p = {0};
    add_rectangle(&p, 0, 0, 10, 10);
    add_rectangle(&p, 1, 1, 3, 4);
    add_rectangle(&p, 8, 5, 6, 9);
    trf_triangulation *t = triangulate(context_of(state), &p, TRF_FILL_OUTLINE_MINUS_HOLES);
    assert_int_equal(t->point_count, 12);
    assert_memory_equal(t->points, p.points, 12 * sizeof(trf_vec2));
    assert_int_equal(t->index_count / 3, 12 + 2 * 2 - 2);
    assert_near(area_of(t), 100 - 6 - 8, 0);
    trf_triangulation_destroy(t);
}

static void the_rules_differ_on_nested_squares(void **state)
{
    polygon p = {0};
    for (int half = 5; half >= 2; half--) {
        add_rectangle(&p, (float)-half, (float)-half, (float)half, (float)half);
    }
    assert_near(filled_area(state, &p, TRF_FILL_EVEN_ODD), 56, 0);
    assert_near(filled_area(state, &p, TRF_FILL_NONZERO), 100, 0);
    assert_near(filled_area(state, &p, TRF_FILL_OUTLINE_MINUS_HOLES), 36, 0);
}

static void holes_may_touch_overlap_and_stick_out(void **state)
{
    polygon p = {0};
    add_rectangle(&p, 10, 0, 0, 10);
    add_rectangle(&p, 0, 1, 2, 3);                            /* along the outline */
    add_rectangle(&p, 2, 3, 4, 5);                            /* at a corner of that one */
    add_rectangle(&p, 4, 4, 6, 8);                            /* along part of that one */
    add_contour(&p, 3, (trf_vec2[]){{8, 0}, {9, 2}, {7, 2}}); /* a tip on the outline */
    trf_triangulation *t = triangulate(context_of(state), &p, TRF_FILL_OUTLINE_MINUS_HOLES);
    assert_int_equal(t->point_count, p.point_count);
    assert_near(area_of(t), 100 - 4 - 4 - 8 - 2, 0);
    trf_triangulation_destroy(t);

    add_rectangle(&p, 12, 6, 5, 7); /* the other way round, over a hole and out of the outline */
    assert_near(filled_area(state, &p, TRF_FILL_OUTLINE_MINUS_HOLES), 82 - 4, 0);
}

static void repeats_and_spikes_go_but_collinear_points_stay(void **state)
{
    polygon p = {0};
    add_contour(
        &p, 10,
        (trf_vec2[]){
            {0, 0}, {0, 0}, {1, 0}, {2, 0}, {2, 2}, {5, 7}, {2, 2}, {0, 2}, {0, 1}, {-0.0f, 0}});
    trf_triangulation *t = triangulate(context_of(state), &p, TRF_FILL_NONZERO);
    assert_int_equal(t->index_count / 3, 6 - 2);
    assert_near(area_of(t), 4, 0);
    trf_triangulation_destroy(t);
}

static void contours_without_area_give_no_triangles(void **state)
{
    polygon p = {0};
    assert_near(filled_area(state, &p, TRF_FILL_NONZERO), 0, 0);
    add_contour(&p, 0, NULL);
    add_contour(&p, 1, (trf_vec2[]){{1, 1}});
    add_contour(&p, 2, (trf_vec2[]){{0, 3}, {3, 0}});
    add_contour(&p, 4, (trf_vec2[]){{0, 0}, {3, 3}, {1, 1}, {2, 2}});
    assert_near(filled_area(state, &p, TRF_FILL_NONZERO), 0, 0);
}

static void a_bow_tie_gains_its_crossing_at_any_scale(void **state)
{
    const float scales[] = {1, 0x1p-140f, 0x1p90f};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        float s = scales[i];
        polygon p = {0};
        add_contour(&p, 4, (trf_vec2[]){{0, 0}, {4 * s, 2 * s}, {4 * s, 0}, {0, 2 * s}});
        trf_triangulation *t = triangulate(context_of(state), &p, TRF_FILL_NONZERO);
        assert_int_equal(t->point_count, 5);
        assert_true(t->points[4].x == 2 * s && t->points[4].y == s);
        assert_near(area_of(t), 4.0 * s * s, 0);
        trf_triangulation_destroy(t);
    }
}

/* In doubles the first point is lost beside the others, and the three seem to be in line. */
static void a_sliver_thinner_than_doubles_can_tell_keeps_its_side(void **state)
{
    for (int side = -1; side <= 1; side++) {
        polygon p = {0};
        add_contour(&p, 3, (trf_vec2[]){{0, (float)side * 1e-30f}, {1, 1}, {2, 2}});
        trf_triangulation *t = triangulate(context_of(state), &p, TRF_FILL_NONZERO);
        assert_int_equal(t->index_count, side ? 3 : 0);
        if (side) {
            assert_int_equal((t->indices[1] + 3 - t->indices[0]) % 3, side > 0 ? 1 : 2);
        }
        trf_triangulation_destroy(t);
    }
}

static void random_simple_polygons_keep_their_area(void **state)
{
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        uint32_t count = 3 + rng_below(&random, 200);
        double turn = round % 2 ? 2 * M_PI : -2 * M_PI, area = 0;
        polygon p = {.sizes = {count}, .contour_count = 1};
        for (uint32_t i = 0; i < count; i++) {
            double radius = rng_between(&random, 0.1f, 9), angle = turn * i / count;
            p.points[i] = (trf_vec2){(float)(radius * cos(angle)), (float)(radius * sin(angle))};
        }
        for (uint32_t i = 0; i < count; i++) {
            area += twice_area(p.points[i], p.points[(i + 1) % count], 0, 0) / 2;
        }
        trf_triangulation *t = triangulate(context_of(state), &p, TRF_FILL_NONZERO);
        assert_int_equal(t->point_count, count);
        assert_int_equal(t->index_count / 3, count - 2);
        assert_near(area_of(t), fabs(area), 1e-9);
        trf_triangulation_destroy(t);
    }
}

/* On a coarse lattice, points repeat and edges overlap and cross several at a place. */
static polygon scribble(rng *random, uint32_t lattice, float step, float jitter)
{
    polygon p = {.contour_count = 1 + rng_below(random, 4)};
    for (uint32_t c = 0; c < p.contour_count; c++) {
        p.sizes[c] = 3 + rng_below(random, 8);
        for (uint32_t i = 0; i < p.sizes[c]; i++) {
            trf_vec2 *point = &p.points[p.point_count++];
            point->x =
                (float)rng_below(random, lattice + 1) * step + rng_between(random, 0, jitter);
            point->y =
                (float)rng_below(random, lattice + 1) * step + rng_between(random, 0, jitter);
        }
    }
    return p;
}

static void random_scribbles_cover_what_their_rule_fills(void **state)
{
    rng random = {2};
    for (int round = 0; round < 1500; round++) {
        uint32_t lattice = round % 5 ? 2 + rng_below(&random, 5) : 1000;
        float step = round % 2 ? 1 : 0.1f, jitter = round % 3 ? 0 : 2e-6f * step;
        polygon p = scribble(&random, lattice, step, jitter);
        assert_covers(state, &p, &random, (float)lattice * step);
    }
}

/* There the grid that crossings are rounded to is as coarse as the scribble itself. */
static void scribbles_a_few_floats_wide_give_no_flipped_triangle(void **state)
{
    rng random = {3};
    for (int round = 0; round < 1500; round++) {
        uint32_t lattice = 2 + rng_below(&random, 12);
        polygon p = scribble(&random, lattice, 1, 0);
        for (uint32_t i = 0; i < p.point_count; i++) {
            p.points[i] = (trf_vec2){p.points[i].x + 5e6f, p.points[i].y - 5e6f};
        }
        assert_true(filled_area(state, &p, TRF_FILL_NONZERO) <= lattice * lattice);
    }
}

/* Every edge is long and on the sweep line at once, which is the worst case for most methods. */
static void a_comb_with_one_crossing_is_not_quadratic(void **state)
{
    enum {
        TEETH = 40000,
        COUNT = 2 * TEETH + 6
    };
    trf_vec2 *points = malloc(COUNT * sizeof *points), *next = points;
    for (int i = 0; i < TEETH; i++) {
        *next++ = (trf_vec2){0, (float)(2 * i)};
        *next++ = (trf_vec2){1e5f, (float)(2 * i + 100000)};
    }
    *next++ = (trf_vec2){0, 2 * TEETH};
    *next++ = (trf_vec2){-1, TEETH};
    const trf_vec2 bow_tie[] = {{-10, 0}, {-6, 2}, {-6, 0}, {-10, 2}};
    for (int i = 0; i < 4; i++) {
        *next++ = bow_tie[i];
    }
    trf_triangulation *t;
    assert_ok(trf_triangulate(context_of(state), 2, (uint32_t[]){COUNT - 4, 4}, points,
                              TRF_FILL_NONZERO, &t));
    assert_near(area_of(t) / (TEETH * 1e5 + TEETH + 4), 1, 1e-3);
    trf_triangulation_destroy(t);
    free(points);
}

static void too_many_crossings_are_refused(void **state)
{
    // A star in which each edge crosses nearly every other.
    enum {
        COUNT = 1601
    };
    static trf_vec2 points[COUNT];
    for (int i = 0; i < COUNT; i++) {
        double angle = 2 * M_PI * (i * 800 % COUNT) / COUNT;
        points[i] = (trf_vec2){(float)cos(angle), (float)sin(angle)};
    }
    trf_context *ctx = context_of(state);
    trf_triangulation *t;
    assert_int_equal(trf_triangulate(ctx, 1, (uint32_t[]){COUNT}, points, TRF_FILL_NONZERO, &t),
                     TRF_ERROR_LIMIT);
    assert_null(t);
    assert_contains(trf_context_get_error(ctx)->message, "cross");
}

static void bad_input_is_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_vec2 points[] = {{0, 0}, {1, 0}, {0, 1}};
    uint32_t size = 3, huge[] = {UINT32_MAX, 4};
    trf_triangulation *t;
    const trf_result invalid = TRF_ERROR_INVALID_ARGUMENT;
    assert_int_equal(trf_triangulate(NULL, 1, &size, points, TRF_FILL_NONZERO, &t), invalid);
    assert_int_equal(trf_triangulate(ctx, 1, &size, NULL, TRF_FILL_NONZERO, &t), invalid);
    assert_int_equal(trf_triangulate(ctx, 1, NULL, points, TRF_FILL_NONZERO, &t), invalid);
    assert_int_equal(trf_triangulate(ctx, 1, &size, points, (trf_fill_rule)3, &t), invalid);
    assert_int_equal(trf_triangulate(ctx, 1, &size, points, TRF_FILL_NONZERO, NULL), invalid);
    assert_int_equal(trf_triangulate(ctx, 2, huge, points, TRF_FILL_NONZERO, &t), TRF_ERROR_LIMIT);
    const float bad[] = {NAN, INFINITY, -2e30f};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        points[2].y = bad[i];
        assert_int_equal(trf_triangulate(ctx, 1, &size, points, TRF_FILL_NONZERO, &t), invalid);
        assert_contains(trf_context_get_error(ctx)->message, "point 2");
    }
    trf_triangulation_destroy(NULL);
}

static trf_result triangulate_crossing_squares(fixture *fix, void *user)
{
    const polygon *p = user;
    trf_triangulation *t;
    trf_result result =
        trf_triangulate(fix->ctx, p->contour_count, p->sizes, p->points, TRF_FILL_EVEN_ODD, &t);
    trf_triangulation_destroy(t);
    return result;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    polygon p = {0};
    for (int i = 0; i < 6; i++) {
        add_rectangle(&p, (float)i, (float)i, (float)i + 8, (float)i + 8);
    }
    fail_each_allocation(NULL, triangulate_crossing_squares, &p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(an_outline_with_holes_gains_no_points),
        fixture_test(the_rules_differ_on_nested_squares),
        fixture_test(holes_may_touch_overlap_and_stick_out),
        fixture_test(repeats_and_spikes_go_but_collinear_points_stay),
        fixture_test(contours_without_area_give_no_triangles),
        fixture_test(a_bow_tie_gains_its_crossing_at_any_scale),
        fixture_test(a_sliver_thinner_than_doubles_can_tell_keeps_its_side),
        fixture_test(random_simple_polygons_keep_their_area),
        fixture_test(random_scribbles_cover_what_their_rule_fills),
        fixture_test(scribbles_a_few_floats_wide_give_no_flipped_triangle),
        fixture_test(a_comb_with_one_crossing_is_not_quadratic),
        fixture_test(too_many_crossings_are_refused),
        fixture_test(bad_input_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
