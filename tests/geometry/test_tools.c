/* Transforming, merging, welding and un-indexing. */
#include "geometry/mesh_checks.h"

#include <math.h>

static trf_mat4 scaling(float x, float y, float z)
{
    return (trf_mat4){{x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1}};
}

/* A box whose other arrays all follow from its positions and normals, so that a mix-up shows. */
static trf_geometry create_marked_box(trf_context *ctx)
{
    trf_geometry box;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    assert_ok(trf_geometry_set_name(ctx, box, "crate"));
    assert_ok(trf_geometry_compute_tangents(ctx, box));
    mesh_view mesh = mesh_view_of(ctx, box);
    assert_ok(trf_geometry_set_attribute(ctx, box, "color", 3, &mesh.normals->x));
    assert_ok(trf_geometry_set_attribute(ctx, box, "wear", 2, &mesh.uvs->x));
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.name = "double";
    target.positions = &mesh.positions->x;
    target.normals = target.colors = &mesh.normals->x;
    assert_ok(trf_geometry_add_morph_target(ctx, box, &target));
    return box;
}

static void expect_marks(trf_context *ctx, trf_geometry geometry, uint32_t vertex_count)
{
    mesh_view mesh = mesh_view_of(ctx, geometry);
    assert_int_equal(mesh.vertex_count, vertex_count);
    assert_solid(mesh);
    assert_string_equal(trf_geometry_get_name(ctx, geometry), "crate");
    assert_floats_near(trf_geometry_get_attribute(ctx, geometry, "wear", NULL), &mesh.uvs->x,
                       2 * vertex_count, 0);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    assert_ok(trf_geometry_get_morph_target(ctx, geometry, 0, &target));
    assert_string_equal(target.name, "double");
    assert_floats_near(target.positions, &mesh.positions->x, 3 * vertex_count, 0);
    assert_floats_near(target.normals, &mesh.normals->x, 3 * vertex_count, 1e-6);
    assert_floats_near(target.colors, trf_geometry_get_attribute(ctx, geometry, "color", NULL),
                       3 * vertex_count, 0);
    uint32_t group_count;
    const trf_group *groups = trf_geometry_get_groups(ctx, geometry, &group_count);
    assert_int_equal(6 * group_count, 3 * mesh.triangle_count);
    for (uint32_t i = 0; i < group_count; i++) {
        assert_memory_equal(&groups[i], (&(trf_group){6 * i, 6, i % 6}), sizeof *groups);
    }
}

static void every_tool_carries_attributes_groups_and_morph_targets(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box = create_marked_box(ctx), loose, result;
    assert_ok(trf_geometry_to_non_indexed(ctx, box, &loose));
    expect_marks(ctx, loose, 36);
    assert_ok(trf_geometry_to_welded(ctx, loose, 0, &result));
    expect_marks(ctx, result, 24);
    assert_ok(trf_geometry_to_flat_normals(ctx, box, &result));
    expect_marks(ctx, result, 36);
    assert_ok(trf_geometry_to_creased_normals(ctx, box, 1, &result));
    expect_marks(ctx, result, 36);
    assert_ok(
        trf_geometry_merge(ctx, 2, (trf_geometry[]){loose, box}, TRF_MERGE_KEEP_GROUPS, &result));
    expect_marks(ctx, result, 60);
    expect_marks(ctx, box, 24);
}

static void any_transform_keeps_faces_outward_and_scales_the_volume(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {3};
    for (int i = 0; i < 40; i++) {
        trf_geometry box = create_marked_box(ctx);
        if (i % 2) {
            assert_ok(trf_geometry_to_non_indexed(ctx, box, &box));
        }
        trf_mat4 matrix = trf_mat4_identity();
        for (int cell = 0; cell < 9; cell++) {
            matrix.m[cell + cell / 3] = rng_between(&random, -2, 2);
        }
        assert_ok(trf_geometry_transform(ctx, box, matrix));
        expect_marks(ctx, box, i % 2 ? 36 : 24);
        assert_near(trf_geometry_get_volume(ctx, box), fabsf(trf_mat4_determinant(matrix)), 1e-5);

        const float *tangents = trf_geometry_get_attribute(ctx, box, "tangent", NULL);
        trf_geometry afresh;
        assert_ok(trf_geometry_clone(ctx, box, &afresh));
        assert_ok(trf_geometry_compute_tangents(ctx, afresh));
        assert_floats_near(tangents, trf_geometry_get_attribute(ctx, afresh, "tangent", NULL),
                           4 * 24, 1e-4);
    }
}

static void centring_moves_positions_and_bounds_but_not_offsets(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box = create_marked_box(ctx);
    trf_mat4 shift = trf_mat4_identity();
    shift.m[13] = 8;
    assert_ok(trf_geometry_transform(ctx, box, shift));
    assert_xyz_near(trf_geometry_get_bounding_box(ctx, box).min, -0.5, 7.5, -0.5, 0);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    assert_ok(trf_geometry_get_morph_target(ctx, box, 0, &target));
    assert_near(target.positions[1], 0.5, 0);
    assert_ok(trf_geometry_center(ctx, box));
    expect_marks(ctx, box, 24);
}

static trf_geometry create_points(trf_context *ctx, const trf_vec3 *points, uint32_t count)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = count;
    desc.positions = &points->x;
    trf_geometry geometry;
    assert_ok(trf_geometry_create(ctx, &desc, &geometry));
    return geometry;
}

static void mirrored_lines_keep_their_order(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry lines =
        create_points(ctx, (trf_vec3[]){{1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}}, 4);
    assert_ok(trf_geometry_transform_vertices(ctx, lines, scaling(-1, 1, 1)));
    assert_xyz_near(mesh_view_of(ctx, lines).positions[1], -2, 0, 0, 0);
}

static void a_flattening_transform_leaves_unit_normals(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry sphere;
    assert_ok(trf_geometry_create_sphere(ctx, NULL, &sphere));
    assert_ok(trf_geometry_transform(ctx, sphere, scaling(1, 0, 1)));
    assert_xyz_near(mesh_view_of(ctx, sphere).normals[100], 0, 1, 0, 1e-6);
    assert_ok(trf_geometry_transform(ctx, sphere, scaling(0, 0, 0)));
    assert_true(mesh_is_finite(mesh_view_of(ctx, sphere)));
}

static void a_bad_or_overflowing_matrix_changes_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box = create_marked_box(ctx);
    assert_ok(trf_geometry_transform(ctx, box, scaling(8, 8, 8)));
    trf_mat4 bad[] = {scaling(NAN, 1, 1), scaling(-3e38f, 1, 1), trf_mat4_identity()};
    bad[2].m[11] = -1;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(trf_geometry_transform(ctx, box, bad[i]), TRF_ERROR_INVALID_ARGUMENT);
        expect_marks(ctx, box, 24);
        assert_near(trf_geometry_get_volume(ctx, box), 512, 0);
    }
}

static void merging_takes_what_is_drawn_and_pads_morph_targets(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry parts[2], merged;
    assert_ok(trf_geometry_create_octahedron(ctx, NULL, &parts[0]));
    assert_ok(trf_geometry_merge(ctx, 1, parts, TRF_MERGE_NO_GROUPS, &merged));
    assert_null(trf_geometry_get_indices(ctx, merged, NULL));
    assert_null(trf_geometry_get_groups(ctx, merged, NULL));

    assert_ok(trf_geometry_create_box(ctx, NULL, &parts[1]));
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = trf_geometry_get_attribute(ctx, parts[1], "position", NULL);
    assert_ok(trf_geometry_add_morph_target(ctx, parts[1], &target));
    assert_ok(trf_geometry_set_draw_range(ctx, parts[0], (trf_range){0, 12}));
    assert_ok(trf_geometry_set_draw_range(ctx, parts[1], (trf_range){27, TRF_ALL}));
    assert_ok(trf_geometry_merge(ctx, 2, parts, TRF_MERGE_KEEP_GROUPS, &merged));

    assert_near(trf_geometry_get_area(ctx, merged), 2 * sqrt(3) + 1.5, 1e-6);
    const trf_group *groups = trf_geometry_get_groups(ctx, merged, NULL);
    assert_memory_equal(groups, (&(trf_group){0, 12, 0}), sizeof *groups);
    assert_memory_equal(groups + 5, ((trf_group[]){{12, 3, 4}, {15, 6, 5}}), 2 * sizeof *groups);
    assert_ok(trf_geometry_get_morph_target(ctx, merged, 0, &target));
    assert_floats_near(target.positions + 3 * 24 - 1, ((const float[]){0, 0.5f}), 2, 0);
    assert_null(target.normals);
}

static void merging_names_what_does_not_fit(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry parts[3] = {{0}, create_marked_box(ctx), {0}}, merged;
    assert_int_equal(trf_geometry_merge(ctx, 0, parts, TRF_MERGE_NO_GROUPS, &merged),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_geometry_merge(ctx, 2, parts, TRF_MERGE_NO_GROUPS, &merged),
                     TRF_ERROR_INVALID_HANDLE);
    assert_ok(trf_geometry_create_box(ctx, NULL, &parts[0]));
    parts[2] = parts[0];
    for (size_t first = 0; first < 2; first++) {
        assert_int_equal(trf_geometry_merge(ctx, 2, parts + first, TRF_MERGE_NO_GROUPS, &merged),
                         TRF_ERROR_INVALID_ARGUMENT);
        assert_contains(trf_context_get_error(ctx)->message, "\"tangent\"");
    }
}

static float furthest_axis(trf_vec3 a, trf_vec3 b)
{
    return fmaxf(fabsf(a.x - b.x), fmaxf(fabsf(a.y - b.y), fabsf(a.z - b.z)));
}

static void welding_joins_all_that_is_near_and_nothing_else(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {4};
    trf_vec3 cloud[1500];
    for (size_t i = 0; i < COUNT_OF(cloud); i++) {
        cloud[i] = (trf_vec3){rng_between(&random, -1, 1), rng_between(&random, -1, 1),
                              rng_between(&random, -1, 1)};
    }
    trf_geometry welded;
    assert_ok(
        trf_geometry_to_welded(ctx, create_points(ctx, cloud, COUNT_OF(cloud)), 0.125f, &welded));
    mesh_view mesh = mesh_view_of(ctx, welded);
    for (size_t i = 0; i < COUNT_OF(cloud); i++) {
        assert_true(furthest_axis(cloud[i], mesh.positions[mesh.indices[i]]) <= 0.125f);
    }
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            assert_true(furthest_axis(mesh.positions[i], mesh.positions[j]) >= 0.125f);
        }
    }
}

static void welding_parts_vertices_that_only_a_morph_target_parts(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 points[] = {{1, 0, 0},   {0, 0, 0},   {-0.0f, 0, 0},
                               {NAN, 0, 0}, {NAN, 0, 0}, {1, 0, 0}};
    trf_geometry source = create_points(ctx, points, 6), welded;
    assert_ok(trf_geometry_to_welded(ctx, source, 0, &welded));
    assert_memory_equal(mesh_view_of(ctx, welded).indices, ((uint32_t[]){0, 1, 1, 2, 2, 0}), 24);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = (const float[18]){1};
    assert_ok(trf_geometry_add_morph_target(ctx, source, &target));
    assert_ok(trf_geometry_to_welded(ctx, source, 1e-4f, &welded));
    assert_memory_equal(mesh_view_of(ctx, welded).indices, ((uint32_t[]){0, 1, 1, 2, 2, 3}), 24);
    assert_int_equal(trf_geometry_to_welded(ctx, source, -1, &welded), TRF_ERROR_INVALID_ARGUMENT);
}

typedef struct trial {
    int tool;
    trf_geometry box;
} trial;

enum {
    TOOL_COUNT = 11
};

static trf_result run_tool(trf_context *ctx, int tool, trf_geometry source, trf_geometry *out)
{
    trf_edges_desc edges = trf_edges_desc_default();
    trf_wireframe_desc wireframe = trf_wireframe_desc_default();
    edges.geometry = wireframe.geometry = source;
    switch (tool) {
    case 0:
        return trf_geometry_transform(ctx, source, scaling(-2, 1, 1));
    case 1:
        return trf_geometry_center(ctx, source);
    case 2:
        return trf_geometry_merge(ctx, 2, (trf_geometry[]){source, source}, TRF_MERGE_KEEP_GROUPS,
                                  out);
    case 3:
        return trf_geometry_to_welded(ctx, source, 1e-4f, out);
    case 4:
        return trf_geometry_to_non_indexed(ctx, source, out);
    case 5:
        return trf_geometry_to_flat_normals(ctx, source, out);
    case 6:
        return trf_geometry_to_creased_normals(ctx, source, 2, out);
    case 7:
        return trf_geometry_compute_smooth_normals(ctx, source);
    case 8:
        return trf_geometry_compute_tangents(ctx, source);
    case 9:
        return trf_geometry_create_edges(ctx, &edges, out);
    default:
        return trf_geometry_create_wireframe(ctx, &wireframe, out);
    }
}

static void prepare_trial(fixture *fix, void *user)
{
    ((trial *)user)->box = create_marked_box(fix->ctx);
}

static trf_result attempt_trial(fixture *fix, void *user)
{
    const trial *test = user;
    trf_geometry out = {0};
    uint32_t resources = trf_context_get_resource_count(fix->ctx);
    trf_result result = run_tool(fix->ctx, test->tool, test->box, &out);
    if (result != TRF_OK) {
        assert_int_equal(out.id, 0);
        assert_int_equal(trf_context_get_resource_count(fix->ctx), resources);
        assert_near(trf_geometry_get_volume(fix->ctx, test->box), 1, 0);
        expect_marks(fix->ctx, test->box, 24);
    }
    return result;
}

static void a_tool_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    for (trial test = {0}; test.tool < TOOL_COUNT; test.tool++) {
        fail_each_allocation(prepare_trial, attempt_trial, &test);
    }
}

static void tools_refuse_dead_handles_and_cope_with_less_than_a_triangle(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry source, out;
    for (int tool = 0; tool < TOOL_COUNT; tool++) {
        assert_int_equal(run_tool(ctx, tool, (trf_geometry){0}, &out), TRF_ERROR_INVALID_HANDLE);
        assert_int_not_equal(run_tool(NULL, tool, (trf_geometry){0}, &out), TRF_OK);
        for (uint32_t count = 0; count < 3; count++) {
            trf_geometry_desc desc = trf_geometry_desc_default();
            desc.vertex_count = count;
            desc.normals = desc.uvs = (const float[]){0, 0, 1, 0, 0, 1};
            assert_ok(trf_geometry_create(ctx, &desc, &source));
            out = source;
            assert_ok(run_tool(ctx, tool, source, &out));
            assert_true(mesh_is_finite(mesh_view_of(ctx, out)));
        }
    }
    assert_near(trf_geometry_get_area(ctx, (trf_geometry){0}), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(every_tool_carries_attributes_groups_and_morph_targets),
        fixture_test(any_transform_keeps_faces_outward_and_scales_the_volume),
        fixture_test(centring_moves_positions_and_bounds_but_not_offsets),
        fixture_test(mirrored_lines_keep_their_order),
        fixture_test(a_flattening_transform_leaves_unit_normals),
        fixture_test(a_bad_or_overflowing_matrix_changes_nothing),
        fixture_test(merging_takes_what_is_drawn_and_pads_morph_targets),
        fixture_test(merging_names_what_does_not_fit),
        fixture_test(welding_joins_all_that_is_near_and_nothing_else),
        fixture_test(welding_parts_vertices_that_only_a_morph_target_parts),
        fixture_test(a_tool_that_runs_out_of_memory_changes_nothing),
        fixture_test(tools_refuse_dead_handles_and_cope_with_less_than_a_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
