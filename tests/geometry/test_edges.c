#include "geometry/mesh_checks.h"

#include <math.h>

static uint32_t count_edges(trf_context *ctx, trf_geometry source, float threshold_angle)
{
    trf_edges_desc desc = trf_edges_desc_default();
    desc.geometry = source;
    desc.threshold_angle = threshold_angle;
    trf_geometry lines;
    assert_ok(trf_geometry_create_edges(ctx, &desc, &lines));
    assert_true(mesh_is_finite(mesh_view_of(ctx, lines)));
    return trf_geometry_get_vertex_count(ctx, lines) / 2;
}

static uint32_t count_wires(trf_context *ctx, trf_geometry source)
{
    trf_wireframe_desc desc = trf_wireframe_desc_default();
    desc.geometry = source;
    trf_geometry lines;
    assert_ok(trf_geometry_create_wireframe(ctx, &desc, &lines));
    assert_true(mesh_is_finite(mesh_view_of(ctx, lines)));
    return trf_geometry_get_vertex_count(ctx, lines) / 2;
}

static void a_dodecahedron_has_thirty_edges_at_any_size(void **state)
{
    const float radii[] = {1e-20f, 1e-5f, 1, 1e20f};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        trf_platonic_desc desc = trf_platonic_desc_default();
        desc.radius = radii[i];
        trf_geometry solid;
        assert_ok(trf_geometry_create_dodecahedron(context_of(state), &desc, &solid));
        assert_int_equal(
            count_edges(context_of(state), solid, trf_edges_desc_default().threshold_angle), 30);
    }
}

static void a_crease_shows_from_the_threshold_on(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    assert_int_equal(count_edges(ctx, box, 0), 18);
    assert_int_equal(count_edges(ctx, box, TRF_PI / 2), 12);
    assert_int_equal(count_edges(ctx, box, 1.58f), 0);
    assert_ok(trf_geometry_set_draw_range(ctx, box, (trf_range){6, 6}));
    assert_int_equal(count_edges(ctx, box, 1.58f), 4);
}

static void a_wireframe_has_each_edge_once_across_seams_and_poles(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry sphere, capsule;
    assert_ok(trf_geometry_create_sphere(ctx, NULL, &sphere));
    assert_ok(trf_geometry_create_capsule(ctx, NULL, &capsule));
    // By Euler's formula, a ball of triangles with V corners has 3V - 6 edges.
    assert_int_equal(count_wires(ctx, sphere), 3 * (32 * 15 + 2) - 6);
    assert_int_equal(count_wires(ctx, capsule), 3 * (8 * 8 + 2) - 6);
}

static void what_is_not_finite_is_left_out(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry square;
    assert_ok(trf_geometry_create_plane(ctx, NULL, &square));
    assert_ok(trf_geometry_update_attribute(ctx, square, "position", 0, 1,
                                            (const float[]){NAN, 0, INFINITY}));
    assert_int_equal(count_edges(ctx, square, 1), 3);
    assert_int_equal(count_wires(ctx, square), 3);
}

static void the_source_must_be_triangles_but_may_be_empty(void **state)
{
    trf_context *ctx = context_of(state);
    trf_edges_desc desc = trf_edges_desc_default();
    trf_geometry lines;
    assert_int_equal(trf_geometry_create_edges(ctx, NULL, &lines), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_geometry_create_wireframe(NULL, NULL, &lines), TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(trf_geometry_create(ctx, NULL, &desc.geometry));
    assert_ok(trf_geometry_create_edges(ctx, &desc, &lines));
    assert_int_equal(trf_geometry_get_vertex_count(ctx, lines), 0);
    desc.geometry = lines;
    assert_int_equal(trf_geometry_create_edges(ctx, &desc, &lines), TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(trf_context_get_error(ctx)->message, "lines");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_dodecahedron_has_thirty_edges_at_any_size),
        fixture_test(a_crease_shows_from_the_threshold_on),
        fixture_test(a_wireframe_has_each_edge_once_across_seams_and_poles),
        fixture_test(what_is_not_finite_is_left_out),
        fixture_test(the_source_must_be_triangles_but_may_be_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
