#include "geometry/mesh_checks.h"

#include <trefoil/curve.h>

#include <math.h>

static trf_curve polygon(trf_context *ctx, uint32_t count, const trf_vec3 *points)
{
    trf_curve curve;
    assert_ok(trf_curve_create_polyline(ctx, count, points, true, &curve));
    return curve;
}

/* Anticlockwise, unless exactly one pair of sides is given the wrong way round. */
static trf_curve rectangle(trf_context *ctx, float left, float bottom, float right, float top)
{
    return polygon(
        ctx, 4,
        (trf_vec3[]){{left, bottom, 0}, {right, bottom, 0}, {right, top, 0}, {left, top, 0}});
}

static trf_shape shape_of(trf_context *ctx, trf_curve outline, uint32_t count,
                          const trf_curve *holes)
{
    trf_shape shape;
    assert_ok(trf_shape_create(ctx, outline, count, holes, &shape));
    return shape;
}

static trf_extrude_desc plain_extrusion(const trf_shape *shape)
{
    trf_extrude_desc desc = trf_extrude_desc_default();
    desc.shapes = shape;
    desc.shape_count = 1;
    desc.bevel_enabled = false;
    return desc;
}

static mesh_view extrude(trf_context *ctx, const trf_extrude_desc *desc)
{
    trf_geometry geometry;
    assert_ok(trf_geometry_create_extrude(ctx, desc, &geometry));
    return mesh_view_of(ctx, geometry);
}

static void outlines_and_holes_may_run_either_way(void **state)
{
    trf_context *ctx = context_of(state);
    for (int way = 0; way < 4; way++) {
        trf_curve outline = way & 1 ? rectangle(ctx, 0, 0, 4, 3) : rectangle(ctx, 4, 0, 0, 3);
        trf_curve hole = way & 2 ? rectangle(ctx, 1, 1, 3, 2) : rectangle(ctx, 3, 1, 1, 2);
        trf_shape shape = shape_of(ctx, outline, 1, &hole);
        trf_extrude_desc desc = plain_extrusion(&shape);
        desc.depth = way & 1 ? 2 : -2;
        mesh_view mesh = extrude(ctx, &desc);
        assert_solid(mesh);
        assert_near(mesh_volume(mesh), 20, 1e-6);
        assert_near(mesh_area(mesh), 2 * 10 + 2 * (14 + 6), 1e-6);
    }
}

static void a_negative_depth_keeps_the_bevels_outside(void **state)
{
    trf_context *ctx = context_of(state);
    trf_extrude_desc desc = trf_extrude_desc_default();
    desc.depth = -3;
    trf_geometry geometry;
    assert_ok(trf_geometry_create_extrude(ctx, &desc, &geometry));
    trf_box3 box = trf_geometry_get_bounding_box(ctx, geometry);
    assert_xyz_near(box.min, -0.6, -0.6, -3.2, 1e-6);
    assert_xyz_near(box.max, 0.6, 0.6, 0.2, 1e-6);
    assert_solid(mesh_view_of(ctx, geometry));
}

/* By Pappus, the bevel adds a quarter ellipse's area times the path of its centroid. */
static void a_bevelled_disc_approaches_its_volume(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve circle;
    assert_ok(
        trf_curve_create_arc(ctx, (trf_vec3){5, 0, 0}, 2, 0, (float)(2 * M_PI), false, &circle));
    trf_shape shape = shape_of(ctx, circle, 0, NULL);
    trf_extrude_desc desc = plain_extrusion(&shape);
    desc.bevel_enabled = true;
    desc.curve_segments = 100;
    desc.bevel_segments = 30;
    mesh_view mesh = extrude(ctx, &desc);
    double rim = M_PI * 0.1 * 0.2 / 4 * 2 * M_PI * (2 + 4 * 0.1 / (3 * M_PI));
    assert_solid(mesh);
    assert_int_equal(mesh.triangle_count, 2 * 198 + 2 * 200 * 61);
    assert_near(mesh_volume(mesh), M_PI * 2.1 * 2.1 + 2 * (M_PI * 4 * 0.2 + rim), 5e-3);
}

static trf_curve random_polygon(trf_context *ctx, rng *random, uint32_t lattice)
{
    trf_vec3 points[9] = {{0, 0, 0}};
    uint32_t count = 3 + rng_below(random, 7);
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = (float)rng_below(random, lattice + 1) / (float)lattice;
        points[i].y = (float)rng_below(random, lattice + 1) / (float)lattice;
    }
    return polygon(ctx, count, points);
}

static void random_tangled_shapes_make_watertight_solids(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {5};
    for (int round = 0; round < 300; round++) {
        uint32_t lattice = round % 3 ? 4 : 997;
        trf_curve holes[2] = {random_polygon(ctx, &random, lattice),
                              random_polygon(ctx, &random, lattice)};
        trf_shape shape = shape_of(ctx, rectangle(ctx, -0.25f, 0, 1, 1), 1 + round % 2, holes);
        trf_shape_desc flat = trf_shape_desc_default();
        flat.shapes = &shape;
        flat.shape_count = 1;
        trf_geometry face;
        assert_ok(trf_geometry_create_shape(ctx, &flat, &face));

        trf_extrude_desc desc = plain_extrusion(&shape);
        mesh_view prism = extrude(ctx, &desc);
        assert_solid(prism);
        assert_near(mesh_volume(prism), mesh_area(mesh_view_of(ctx, face)), 1e-5);

        desc.bevel_enabled = true;
        desc.bevel_segments = rng_below(&random, 3);
        desc.bevel_size = rng_between(&random, 0, 0.05f);
        desc.bevel_offset = rng_between(&random, -0.1f, 0.02f);
        assert_solid(extrude(ctx, &desc));
    }
}

static void a_cap_that_would_turn_inside_out_gives_way_only_there(void **state)
{
    trf_context *ctx = context_of(state);
    // A wide block with a thin arm, and a speck.
    const trf_vec3 points[] = {{0, 0, 0},    {4, 0, 0},    {4, 2, 0}, {9, 2, 0},
                               {9, 2.2f, 0}, {4, 2.2f, 0}, {4, 4, 0}, {0, 4, 0}};
    trf_shape shapes[] = {shape_of(ctx, polygon(ctx, 8, points), 0, NULL),
                          shape_of(ctx, rectangle(ctx, 20, 0, 20.2f, 0.2f), 0, NULL)};
    trf_extrude_desc desc = trf_extrude_desc_default();
    desc.shapes = shapes;
    desc.shape_count = 2;
    desc.bevel_size = 0.3f;
    desc.bevel_offset = -0.3f;
    mesh_view mesh = extrude(ctx, &desc);
    assert_solid(mesh);
    trf_box3 cap = trf_box3_empty();
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        if (mesh.positions[i].z == -0.2f && mesh.positions[i].x < 10) {
            cap = trf_box3_union(cap, (trf_box3){mesh.positions[i], mesh.positions[i]});
        }
    }
    assert_xyz_near(cap.min, 0.3, 0.3, -0.2, 1e-6);
    assert_near(cap.max.x, 9 - 0.3 / 4, 1e-5);
    // The walls stay on the outline.
    assert_xyz_near(trf_box3_from_points(mesh.vertex_count, mesh.positions).max, 20.2, 4, 1.2,
                    1e-5);
}

static void no_depth_gives_unit_normals(void **state)
{
    trf_extrude_desc desc = trf_extrude_desc_default();
    desc.depth = desc.bevel_size = desc.bevel_thickness = 0;
    assert_true(mesh_is_finite(extrude(context_of(state), &desc)));
}

static void a_closed_path_ends_on_its_first_ring_and_spreads_the_twist(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{0, 0, 0}, {10, 0, 3}, {10, 10, -3}, {0, 10, 5}, {-4, 5, 0}};
    trf_shape shape = shape_of(ctx, rectangle(ctx, -0.5f, -0.1f, 0.5f, 0.1f), 0, NULL);
    trf_extrude_desc desc = plain_extrusion(&shape);
    desc.steps = 100;
    assert_ok(trf_curve_create_catmull_rom(ctx, 5, points, true, &desc.path));
    mesh_view mesh = extrude(ctx, &desc);
    assert_solid(mesh);
    // The caps come first, each the other's mirror image.
    for (uint32_t i = 0; i < 6; i++) {
        trf_vec3 back = mesh.positions[i], front = mesh.positions[6 + i / 3 * 3 + 2 - i % 3];
        assert_xyz_near(front, back.x, back.y, back.z, 1e-5);
    }
    // A sudden twist would pinch the band, and the volume with it.
    assert_near(mesh_volume(mesh) / (0.2 * trf_curve_get_length(ctx, desc.path)), 1, 0.01);
    for (uint32_t i = 12; i < mesh.vertex_count; i += 6) {
        assert_true(trf_vec3_dot(mesh.normals[i], mesh.normals[i + 3]) > 0.9f);
    }
}

static void parameters_come_back_with_their_shapes_alive(void **state)
{
    trf_context *ctx = context_of(state);
    trf_shape shape = shape_of(ctx, rectangle(ctx, 0, 0, 1, 1), 0, NULL), given = shape;
    trf_extrude_desc desc = plain_extrusion(&given), back = trf_extrude_desc_default();
    desc.steps = 7;
    assert_ok(trf_curve_create_line(ctx, (trf_vec3){0, 0, 0}, (trf_vec3){1, 2, 3}, &desc.path));
    trf_geometry geometry;
    assert_ok(trf_geometry_create_extrude(ctx, &desc, &geometry));
    given.id = 0;
    trf_shape_release(ctx, shape);
    trf_curve_release(ctx, desc.path);

    assert_ok(trf_geometry_get_parameters(ctx, geometry, TRF_GEOMETRY_EXTRUDE, &back));
    assert_int_equal(back.steps, 7);
    assert_int_equal(back.shapes[0].id, shape.id);
    assert_true(trf_shape_is_valid(ctx, shape) && trf_curve_is_valid(ctx, back.path));
    trf_geometry_release(ctx, geometry);
    assert_false(trf_shape_is_valid(ctx, shape) || trf_curve_is_valid(ctx, desc.path));
}

static void assert_refused(trf_context *ctx, const trf_extrude_desc *desc, trf_result code,
                           const char *cause)
{
    trf_geometry geometry = {1};
    assert_int_equal(trf_geometry_create_extrude(ctx, desc, &geometry), code);
    assert_int_equal(geometry.id, 0);
    assert_contains(trf_context_get_error(ctx)->message, cause);
}

static void bad_parameters_are_refused(void **state)
{
    fixture *fix = *state;
    trf_context *ctx = fix->ctx;
    trf_curve line, point, circle;
    assert_ok(trf_curve_create_line(ctx, (trf_vec3){0, 0, 0}, (trf_vec3){1, 0, 0}, &line));
    assert_ok(trf_curve_create_line(ctx, (trf_vec3){1, 1, 1}, (trf_vec3){1, 1, 1}, &point));
    assert_ok(trf_curve_create_arc(ctx, (trf_vec3){0, 0, 0}, 1, 0, 6, false, &circle));
    trf_shape disc = shape_of(ctx, circle, 0, NULL), thin = shape_of(ctx, line, 0, NULL),
              null = {0};

    size_t allocations = fix->allocations;
    trf_extrude_desc desc = plain_extrusion(&disc);
    desc.bevel_size = NAN;
    assert_refused(ctx, &desc, TRF_ERROR_INVALID_ARGUMENT, "bevel_size");
    desc = plain_extrusion(&disc);
    desc.steps = UINT32_MAX;
    assert_refused(ctx, &desc, TRF_ERROR_LIMIT, "steps");
    desc = plain_extrusion(&null);
    assert_refused(ctx, &desc, TRF_ERROR_INVALID_HANDLE, "shapes[0]");
    desc = plain_extrusion(NULL);
    assert_refused(ctx, &desc, TRF_ERROR_INVALID_ARGUMENT, "shapes is NULL");
    desc = plain_extrusion(&disc);
    desc.path = point;
    assert_refused(ctx, &desc, TRF_ERROR_INVALID_ARGUMENT, "no length");
    assert_int_equal(fix->allocations, allocations);

    desc = plain_extrusion(&thin);
    assert_refused(ctx, &desc, TRF_ERROR_INVALID_ARGUMENT, "shapes[0]: too few points");
    desc = plain_extrusion(&disc);
    desc.steps = desc.curve_segments = 2000;
    assert_refused(ctx, &desc, TRF_ERROR_LIMIT, "vertices");
    desc = trf_extrude_desc_default();
    desc.depth = desc.bevel_thickness = 3e38f;
    assert_refused(ctx, &desc, TRF_ERROR_INVALID_ARGUMENT, "too large");
    trf_geometry geometry;
    assert_int_equal(trf_geometry_create_extrude(NULL, NULL, &geometry),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_geometry_create_shape(NULL, NULL, &geometry), TRF_ERROR_INVALID_ARGUMENT);
}

static void draw_frame(fixture *fix, void *user)
{
    trf_curve hole = rectangle(fix->ctx, 0.1f, 1, 2, 2);
    *(trf_shape *)user = shape_of(fix->ctx, rectangle(fix->ctx, 0, 0, 3, 3), 1, &hole);
}

static trf_result make_both(fixture *fix, void *user)
{
    trf_shape_desc flat = trf_shape_desc_default();
    trf_extrude_desc solid = trf_extrude_desc_default();
    flat.shapes = solid.shapes = user;
    flat.shape_count = solid.shape_count = 1;
    solid.bevel_offset = -0.09f;
    trf_geometry geometry;
    trf_result result = trf_geometry_create_shape(fix->ctx, &flat, &geometry);
    return result ? result : trf_geometry_create_extrude(fix->ctx, &solid, &geometry);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    trf_shape shape;
    fail_each_allocation(draw_frame, make_both, &shape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(outlines_and_holes_may_run_either_way),
        fixture_test(a_negative_depth_keeps_the_bevels_outside),
        fixture_test(a_bevelled_disc_approaches_its_volume),
        fixture_test(random_tangled_shapes_make_watertight_solids),
        fixture_test(a_cap_that_would_turn_inside_out_gives_way_only_there),
        fixture_test(no_depth_gives_unit_normals),
        fixture_test(a_closed_path_ends_on_its_first_ring_and_spreads_the_twist),
        fixture_test(parameters_come_back_with_their_shapes_alive),
        fixture_test(bad_parameters_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
