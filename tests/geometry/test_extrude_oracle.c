#include "geometry/mesh_checks.h"
#include "support/moments.h"

#include <trefoil/curve.h>

static trf_curve read_ring(trf_context *ctx, oracle *data)
{
    trf_path path;
    assert_ok(trf_path_create(ctx, &path));
    int strokes = oracle_int(data);
    float n[6];
    oracle_floats(data, n, 2);
    assert_ok(trf_path_move_to(ctx, path, n[0], n[1]));
    while (strokes-- > 0) {
        size_t degree = (size_t)oracle_int(data);
        oracle_floats(data, n, 2 * degree);
        assert_ok(degree == 1 ? trf_path_line_to(ctx, path, n[0], n[1])
                  : degree == 2
                      ? trf_path_quadratic_curve_to(ctx, path, n[0], n[1], n[2], n[3])
                      : trf_path_bezier_curve_to(ctx, path, n[0], n[1], n[2], n[3], n[4], n[5]));
    }
    trf_curve ring;
    assert_ok(trf_curve_create_from_path(ctx, path, &ring));
    return ring;
}

static uint32_t read_shapes(trf_context *ctx, oracle *data, trf_shape shapes[2])
{
    uint32_t count = (uint32_t)oracle_int(data);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t hole_count = (uint32_t)oracle_int(data);
        trf_curve outline = read_ring(ctx, data), holes[2];
        for (uint32_t k = 0; k < hole_count; k++) {
            holes[k] = read_ring(ctx, data);
        }
        assert_ok(trf_shape_create(ctx, outline, hole_count, holes, &shapes[i]));
    }
    return count;
}

static void the_defaults_match(void **state)
{
    trf_context *ctx = context_of(state);
    oracle data = oracle_open("geometry-extrude");
    trf_geometry geometry;
    assert_true(oracle_find(&data, "default-shape"));
    assert_ok(trf_geometry_create_shape(ctx, NULL, &geometry));
    expect_moments(&data, moments_of(ctx, geometry), 1e-6);
    assert_true(oracle_find(&data, "default-extrude"));
    assert_ok(trf_geometry_create_extrude(ctx, NULL, &geometry));
    expect_moments(&data, moments_of(ctx, geometry), 1e-6);
    oracle_close(&data);
}

static void flat_shapes_match(void **state)
{
    trf_context *ctx = context_of(state);
    oracle data = oracle_open("geometry-extrude");
    while (oracle_find(&data, "shape")) {
        trf_shape shapes[2];
        trf_shape_desc desc = trf_shape_desc_default();
        desc.shapes = shapes;
        desc.shape_count = read_shapes(ctx, &data, shapes);
        desc.curve_segments = (uint32_t)oracle_int(&data);
        trf_geometry geometry;
        assert_ok(trf_geometry_create_shape(ctx, &desc, &geometry));
        expect_moments(&data, moments_of(ctx, geometry), 1e-5);
        assert_true(mesh_normals_match_winding(mesh_view_of(ctx, geometry)));
    }
    oracle_close(&data);
}

static void extrusions_match(void **state)
{
    trf_context *ctx = context_of(state);
    oracle data = oracle_open("geometry-extrude");
    while (oracle_find(&data, "extrude")) {
        trf_shape shapes[2];
        trf_extrude_desc desc = trf_extrude_desc_default();
        desc.shapes = shapes;
        desc.shape_count = read_shapes(ctx, &data, shapes);
        desc.curve_segments = (uint32_t)oracle_int(&data);
        desc.steps = (uint32_t)oracle_int(&data);
        desc.depth = oracle_float(&data);
        desc.bevel_enabled = oracle_int(&data);
        desc.bevel_thickness = oracle_float(&data);
        desc.bevel_size = oracle_float(&data);
        desc.bevel_offset = oracle_float(&data);
        desc.bevel_segments = (uint32_t)oracle_int(&data);
        trf_geometry geometry;
        assert_ok(trf_geometry_create_extrude(ctx, &desc, &geometry));
        expect_moments(&data, moments_of(ctx, geometry), 2e-5);
        assert_solid(mesh_view_of(ctx, geometry));
    }
    oracle_close(&data);
}

static void extrusions_along_paths_match(void **state)
{
    trf_context *ctx = context_of(state);
    oracle data = oracle_open("geometry-extrude");
    while (oracle_find(&data, "along")) {
        trf_shape shapes[2];
        trf_extrude_desc desc = trf_extrude_desc_default();
        desc.shapes = shapes;
        desc.shape_count = read_shapes(ctx, &data, shapes);
        desc.curve_segments = 3;
        desc.steps = (uint32_t)oracle_int(&data);
        bool closed = oracle_int(&data);
        trf_vec3 points[5];
        assert_ok(trf_curve_create_catmull_rom(ctx, 5, oracle_floats(&data, points, 15), closed,
                                               &desc.path));
        trf_geometry geometry;
        assert_ok(trf_geometry_create_extrude(ctx, &desc, &geometry));
        // three.js leaves a closed path's last ring a hair off its first.
        expect_moments(&data, moments_of(ctx, geometry), closed ? 2e-3 : 1e-4);
        assert_solid(mesh_view_of(ctx, geometry));
    }
    oracle_close(&data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_defaults_match),
        fixture_test(flat_shapes_match),
        fixture_test(extrusions_match),
        fixture_test(extrusions_along_paths_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
