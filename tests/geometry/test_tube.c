/* The tube's shape. */
#include "geometry/mesh_checks.h"
#include "support/curves.h"

#include <math.h>

static const trf_vec3 three_legs[] = {{0, 0, 0}, {10, 0, 0}, {10, 10, 0}, {0, 10, 0}};
static const trf_vec2 rectangle[] = {{-0.5f, -0.1f}, {0.5f, -0.1f}, {0.5f, 0.1f}, {-0.5f, 0.1f}};

static trf_tube_desc along(trf_context *ctx, trf_curve_kind kind, uint32_t count,
                           const trf_vec3 *points, bool closed)
{
    trf_curve_desc curve = trf_curve_desc_default();
    curve.kind = kind;
    curve.point_count = count;
    curve.points = points;
    curve.closed = closed;
    trf_tube_desc tube = trf_tube_desc_default();
    assert_ok(trf_curve_create(ctx, &curve, &tube.path));
    tube.closed = closed;
    return tube;
}

static trf_tube_desc along_x(trf_context *ctx)
{
    return along(ctx, TRF_CURVE_LINE, 2, three_legs, false);
}

static trf_geometry create(trf_context *ctx, const trf_tube_desc *desc)
{
    trf_geometry tube;
    assert_ok(trf_geometry_create_tube(ctx, desc, &tube));
    return tube;
}

static mesh_view mesh_of(trf_context *ctx, const trf_tube_desc *desc)
{
    return mesh_view_of(ctx, create(ctx, desc));
}

static double area_of_ring(const trf_tube_desc *desc)
{
    double sides = desc->radial_segments;
    return sides / 2 * sin(2 * M_PI / sides) * desc->radius * desc->radius;
}

static void expect_tube(oracle *record, trf_context *ctx, trf_geometry tube, double tolerance)
{
    mesh_view mesh = mesh_view_of(ctx, tube);
    oracle_expect(record, mesh.vertex_count, 0);
    oracle_expect(record, 3 * mesh.triangle_count, 0);
    int cell = oracle_int(record);
    for (int i = 0; i < 6; i++) {
        oracle_expect(record, mesh.indices[cell + i], 0);
    }
    trf_curve_frame frame = trf_geometry_get_tube_frames(ctx, tube, NULL)[oracle_int(record)];
    oracle_expect_value(record, frame.tangent, 2e-6);
    oracle_expect_value(record, frame.normal, tolerance);
    oracle_expect_value(record, frame.binormal, tolerance);
    while (oracle_has_more(record)) {
        int vertex = oracle_int(record);
        oracle_expect_value(record, mesh.positions[vertex], tolerance);
        oracle_expect_value(record, mesh.normals[vertex], tolerance);
        oracle_expect_value(record, mesh.uvs[vertex], 1e-7);
    }
}

static void random_tubes_agree_with_three_js(void **state)
{
    trf_context *ctx = context_of(state);
    oracle record = oracle_open("curves");
    while (oracle_find(&record, "tube")) {
        trf_tube_desc desc = trf_tube_desc_default();
        desc.path = curve_read(ctx, &record);
        desc.tubular_segments = (uint32_t)oracle_int(&record);
        desc.radius = oracle_float(&record);
        desc.radial_segments = (uint32_t)oracle_int(&record);
        desc.closed = oracle_int(&record);
        // See closesCleanly() in curves.mjs.
        expect_tube(&record, ctx, create(ctx, &desc), desc.closed ? 1e-4 : 1e-5);
    }
    oracle_close(&record);
}

static void sine_wave(double t, double out_point[3], void *user)
{
    (void)user;
    out_point[0] = 10 * (3 * t - 1.5);
    out_point[1] = 10 * sin(2 * M_PI * t);
}

static void a_callback_gives_evenly_spaced_rings(void **state)
{
    trf_context *ctx = context_of(state);
    trf_tube_desc desc = trf_tube_desc_default();
    assert_ok(trf_curve_create_function(ctx, sine_wave, NULL, &desc.path));
    desc.tubular_segments = 20;
    desc.radius = 2;
    assert_int_equal(mesh_of(ctx, &desc).triangle_count, 320);

    uint32_t count;
    desc.tubular_segments = 100;
    const trf_curve_frame *frames = trf_geometry_get_tube_frames(ctx, create(ctx, &desc), &count);
    assert_int_equal(count, 101);
    for (uint32_t i = 0; i < 100; i++) {
        float step = trf_vec3_distance(frames[i].position, frames[i + 1].position);
        assert_near(step * 100 / trf_curve_get_length(ctx, desc.path), 1, 0.01);
    }
}

static void a_path_that_rests_keeps_its_radius(void **state)
{
    trf_context *ctx = context_of(state);
    trf_curve_desc curve = trf_curve_desc_default();
    curve.catmull_rom_type = TRF_CATMULL_ROM_UNIFORM;
    curve.tension = 0;
    curve.point_count = 3;
    curve.points = (const trf_vec3[]){{0, 0, 0}, {3058, 0, 0}, {3058, 0, 0}};
    trf_tube_desc desc = trf_tube_desc_default();
    assert_ok(trf_curve_create(ctx, &curve, &desc.path));
    desc.tubular_segments = 200;
    mesh_view mesh = mesh_of(ctx, &desc);
    assert_true(mesh_is_finite(mesh) && mesh_normals_match_winding(mesh));
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        assert_near(hypotf(mesh.positions[i].y, mesh.positions[i].z), 1, 1e-6);
    }
}

static void a_straight_run_is_an_untwisted_cylinder(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{0, 0, 0}, {0, 0, -0.5f}, {0, 0, -1}, {0, 0, -1.5f}};
    trf_tube_desc desc = along(ctx, TRF_CURVE_CATMULL_ROM, 4, points, false);
    desc.radius = 0.2f;
    desc.tubular_segments = 60;
    desc.radial_segments = 6;
    mesh_view mesh = mesh_of(ctx, &desc);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        trf_vec3 first = mesh.positions[i % 7];
        uint32_t ring = i / 7;
        assert_near(trf_vec3_length(first), 0.2, 1e-7);
        assert_xyz_near(mesh.positions[i], first.x, first.y, -1.5 * ring / 60, 1e-6);
    }
}

/* Each vertex is `radius` from the line through its ring along the ring's tangent. */
static void expect_full_radius(trf_context *ctx, const trf_tube_desc *desc, trf_geometry tube)
{
    uint32_t rings, columns = desc->radial_segments + 1;
    const trf_curve_frame *frames = trf_geometry_get_tube_frames(ctx, tube, &rings);
    mesh_view mesh = mesh_view_of(ctx, tube);
    for (uint32_t i = 0; i < rings * columns; i++) {
        trf_vec3 offset = trf_vec3_sub(mesh.positions[i], frames[i / columns].position);
        offset = trf_vec3_project_on_plane(offset, frames[i / columns].tangent);
        assert_near(trf_vec3_length(offset), desc->radius, 1e-5);
    }
}

static void a_polyline_keeps_its_radius_through_corners(void **state)
{
    trf_context *ctx = context_of(state);
    trf_tube_desc desc = along(ctx, TRF_CURVE_POLYLINE, 4, three_legs, false);
    desc.radius = 0.5f;
    desc.capped = true;
    const uint32_t segments[] = {1, 7, 64, 500};
    for (size_t i = 0; i < COUNT_OF(segments); i++) {
        desc.tubular_segments = segments[i];
        trf_geometry tube = create(ctx, &desc);
        mesh_view mesh = mesh_view_of(ctx, tube);
        assert_solid(mesh);
        expect_full_radius(ctx, &desc, tube);
        // A mitre adds on the outside just what it takes from the inside.
        assert_near(mesh_volume(mesh), 30 * area_of_ring(&desc), 1e-4);
        assert_near(mesh_area(mesh), 30 * 8 * sin(M_PI / 8) + 2 * area_of_ring(&desc), 1e-4);
    }
}

static void a_chain_is_mitred_only_when_asked(void **state)
{
    trf_context *ctx = context_of(state);
    trf_path path;
    trf_tube_desc desc = trf_tube_desc_default();
    assert_ok(trf_path_create(ctx, &path));
    assert_ok(trf_path_arc(ctx, path, 0, 0, 10, 0, TRF_PI, false));
    assert_ok(trf_path_close(ctx, path));
    assert_ok(trf_curve_create_from_path(ctx, path, &desc.path));
    desc.closed = true;
    desc.tubular_segments = 400;
    assert_int_equal(mesh_of(ctx, &desc).vertex_count, 401 * 9);

    desc.corners = TRF_TUBE_CORNERS_MITRED;
    mesh_view mesh = mesh_of(ctx, &desc);
    assert_solid(mesh);
    assert_near(mesh_volume(mesh) / area_of_ring(&desc), 20 + 10 * M_PI, 0.1);
}

static void a_closed_ribbon_meets_itself(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{0, 0, 0}, {10, 0, 3}, {10, 10, -3}, {0, 10, 5}, {-4, 5, 0}};
    for (int smooth = 0; smooth < 2; smooth++) {
        trf_curve_kind kind = smooth ? TRF_CURVE_CATMULL_ROM : TRF_CURVE_POLYLINE;
        trf_tube_desc desc = along(ctx, kind, 5, points, true);
        desc.tubular_segments = 100;
        desc.section_count = 4;
        desc.section = rectangle;
        mesh_view mesh = mesh_of(ctx, &desc);
        assert_solid(mesh);
        assert_memory_equal(mesh.positions, mesh.positions + mesh.vertex_count - 8,
                            8 * sizeof(trf_vec3));
        assert_near(mesh_volume(mesh) / (0.2 * trf_curve_get_length(ctx, desc.path)), 1, 0.03);
    }
}

static void a_concave_section_of_either_winding_is_capped(void **state)
{
    trf_context *ctx = context_of(state);
    trf_vec2 angle_bar[] = {{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 0}};
    trf_tube_desc desc = along_x(ctx);
    desc.section_count = COUNT_OF(angle_bar);
    desc.section = angle_bar;
    desc.capped = true;
    for (int side = 0; side < 2; side++) {
        trf_geometry tube = create(ctx, &desc);
        mesh_view mesh = mesh_view_of(ctx, tube);
        uint32_t count;
        const trf_group *groups = trf_geometry_get_groups(ctx, tube, &count);
        assert_solid(mesh);
        assert_near(mesh_volume(mesh), 4 * 10, 1e-4);
        assert_near(mesh_area(mesh), 10 * 10 + 2 * 4, 1e-4);
        assert_int_equal(count, 3);
        assert_memory_equal(&groups[2], (&(trf_group){64 * 6 * 6 + 12, 12, 2}), sizeof *groups);
        for (size_t i = 0; i < COUNT_OF(angle_bar); i++) {
            angle_bar[i].x *= -1;
        }
    }
}

static void scales_make_a_cone_with_a_cones_normals(void **state)
{
    trf_context *ctx = context_of(state);
    trf_tube_desc desc = along_x(ctx);
    desc.radius = 2;
    desc.scale_count = 2;
    desc.scales = (const float[]){5, 0};
    desc.capped = true;
    mesh_view mesh = mesh_of(ctx, &desc);
    assert_solid(mesh);
    assert_near(mesh_volume(mesh), 25 * area_of_ring(&desc) * 10 / 3, 1e-3);
    for (uint32_t i = 0; i < 65 * 9; i++) {
        assert_near(mesh.normals[i].x, M_SQRT1_2, 1e-6);
    }
}

static void rolls_turn_the_section_and_lean_its_normals(void **state)
{
    trf_context *ctx = context_of(state);
    trf_tube_desc desc = along_x(ctx);
    desc.section_count = 2;
    desc.section = (const trf_vec2[]){{1, 0}, {-1, 0}};
    desc.roll_count = 2;
    desc.rolls = (const float[]){0, 10};
    mesh_view mesh = mesh_of(ctx, &desc);
    // Along +X the normal is -Z and the binormal +Y, so the first edge is a helix of pitch 1.
    for (uint32_t ring = 0; ring <= 64; ring++) {
        double x = 10.0 * ring / 64;
        trf_vec3 edge = {1, (float)cos(x), (float)sin(x)};
        assert_xyz_near(mesh.positions[4 * ring], x, sin(x), -cos(x), 1e-5);
        assert_near(trf_vec3_dot(mesh.normals[4 * ring], edge), 0, 1e-5);
    }
}

static void a_torus_approaches_its_volume(void **state)
{
    trf_context *ctx = context_of(state);
    trf_tube_desc desc = trf_tube_desc_default();
    assert_ok(trf_curve_create_arc(ctx, (trf_vec3){1, 2, 3}, 5, 0, 2 * TRF_PI, true, &desc.path));
    desc.closed = true;
    desc.tubular_segments = 300;
    desc.radial_segments = 150;
    mesh_view mesh = mesh_of(ctx, &desc);
    assert_solid(mesh);
    assert_near(mesh_volume(mesh) / (2 * M_PI * M_PI * 5), 1, 5e-4);
}

static void awkward_paths_give_finite_watertight_tubes(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {11};
    for (int round = 0; round < 1500; round++) {
        trf_tube_desc desc = trf_tube_desc_default();
        desc.path = curve_awkward(ctx, &random);
        desc.tubular_segments = rng_below(&random, 20);
        desc.radial_segments = 2 + rng_below(&random, 4);
        desc.radius = rng_between(&random, 0.01f, 2);
        desc.corners = (trf_tube_corners)rng_below(&random, 3);
        desc.closed = rng_below(&random, 2);
        desc.capped = true;
        trf_geometry tube;
        trf_result result = trf_geometry_create_tube(ctx, &desc, &tube);
        assert_int_equal(result == TRF_OK, trf_curve_get_length(ctx, desc.path) > 0);
        if (result == TRF_OK) {
            assert_true(mesh_is_finite(mesh_view_of(ctx, tube)));
            assert_true(mesh_is_watertight(mesh_view_of(ctx, tube)));
        }
        trf_geometry_release(ctx, tube);
        trf_curve_release(ctx, desc.path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(random_tubes_agree_with_three_js),
        fixture_test(a_callback_gives_evenly_spaced_rings),
        fixture_test(a_path_that_rests_keeps_its_radius),
        fixture_test(a_straight_run_is_an_untwisted_cylinder),
        fixture_test(a_polyline_keeps_its_radius_through_corners),
        fixture_test(a_chain_is_mitred_only_when_asked),
        fixture_test(a_closed_ribbon_meets_itself),
        fixture_test(a_concave_section_of_either_winding_is_capped),
        fixture_test(scales_make_a_cone_with_a_cones_normals),
        fixture_test(rolls_turn_the_section_and_lean_its_normals),
        fixture_test(a_torus_approaches_its_volume),
        fixture_test(awkward_paths_give_finite_watertight_tubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
