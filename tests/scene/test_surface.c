#include "scene/props.h"

#include <math.h>

/* Vertex i lies at x = i, so a drawing spells out which vertices it took. */
static trf_node add_ruler(trf_context *ctx)
{
    trf_vec3 positions[10];
    for (int i = 0; i < 10; i++) {
        positions[i] = XYZ(i, 0, 0);
    }
    return add_vertices(ctx, TRF_NO_NODE, 10, positions);
}

static void assert_draws(trf_context *ctx, trf_node root, const char *vertices)
{
    drawing drawn = draw(ctx, root);
    char digits[COUNT_OF(drawn.positions) + 1] = {0};
    for (uint32_t i = 0; i < drawn.count; i++) {
        digits[i] = (char)('0' + (int)drawn.positions[i].x);
    }
    assert_string_equal(digits, vertices);
    assert_int_equal(drawn.surfaces, vertices[0] != '\0');
}

static trf_measure measure_of(trf_context *ctx, trf_node root)
{
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, root, &measure));
    return measure;
}

static void each_topology_takes_whole_primitives_from_the_draw_range(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_ruler(ctx);
    const struct {
        trf_topology topology;
        trf_range range;
        const char *vertices;
    } cases[] = {
        {TRF_TOPOLOGY_TRIANGLES, {0, TRF_ALL}, "012345678"},
        {TRF_TOPOLOGY_TRIANGLES, {2, 5}, "234"},
        {TRF_TOPOLOGY_TRIANGLES, {8, TRF_ALL}, ""},
        {TRF_TOPOLOGY_LINES, {5, TRF_ALL}, "5678"},
        {TRF_TOPOLOGY_LINE_STRIP, {1, 3}, "1223"},
        {TRF_TOPOLOGY_LINE_LOOP, {1, 3}, "122331"},
        {TRF_TOPOLOGY_LINE_LOOP, {1, 1}, ""},
        {TRF_TOPOLOGY_POINTS, {7, 100}, "789"},
        {TRF_TOPOLOGY_POINTS, {TRF_ALL, TRF_ALL}, ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(trf_mesh_set_topology(ctx, mesh, cases[i].topology));
        assert_ok(
            trf_geometry_set_draw_range(ctx, trf_mesh_get_geometry(ctx, mesh), cases[i].range));
        assert_draws(ctx, mesh, cases[i].vertices);
    }
}

static void groups_are_drawn_if_they_have_a_visible_material(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_ruler(ctx);
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    const uint16_t indices[] = {9, 8, 7, 6, 5, 4, 3, 2, 1};
    const trf_group groups[] = {{6, TRF_ALL, 0}, {3, 3, 1}, {3, 3, 2}, {3, 3, 3}, {0, 3, 0}};
    assert_ok(trf_geometry_set_indices(ctx, geometry, TRF_INDEX_UINT16, 9, indices));
    assert_ok(trf_geometry_set_groups(ctx, geometry, COUNT_OF(groups), groups));
    assert_draws(ctx, mesh, "987654321");

    trf_material_desc hidden = trf_material_desc_default(TRF_MATERIAL_BASIC);
    hidden.visible = false;
    trf_material materials[3] = {create_material(ctx, (trf_texture){0})};
    assert_ok(trf_material_create(ctx, &hidden, &materials[2]));
    assert_ok(trf_mesh_set_materials(ctx, mesh, 3, materials));
    assert_draws(ctx, mesh, "321987");
    assert_ok(trf_geometry_set_draw_range(ctx, geometry, (trf_range){0, 8}));
    assert_draws(ctx, mesh, "987");
    assert_ok(trf_mesh_set_material(ctx, mesh, materials[2]));
    assert_draws(ctx, mesh, "");
}

static void mirrored_triangles_still_face_the_way_of_their_normals(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_triangle(ctx, TRF_NO_NODE);
    trf_mat4 tilt = trf_mat4_from_quat(turn_about(XYZ(1, 2, 0), 50));
    const trf_mat4 matrices[] = {tilt, trf_mat4_multiply(tilt, trf_mat4_from_scale(XYZ(1, -2, 1))),
                                 trf_mat4_from_scale(XYZ(1, 1, -1)), tilt};
    assert_ok(trf_mesh_set_instance_count(ctx, mesh, 4));
    assert_ok(trf_mesh_set_instance_matrices(ctx, mesh, 0, 4, matrices));
    for (int sign = -1; sign <= 1; sign += 2) {
        assert_ok(trf_node_set_scale(ctx, mesh, XYZ(3 * sign, 1, 0.5)));
        drawing drawn = draw(ctx, mesh);
        assert_int_equal(drawn.count, 12);
        for (uint32_t i = 0; i < drawn.count; i += 3) {
            const trf_vec3 *corner = &drawn.positions[i];
            trf_vec3 front = trf_vec3_normalize(trf_vec3_cross(trf_vec3_sub(corner[1], corner[0]),
                                                               trf_vec3_sub(corner[2], corner[0])));
            assert_xyz_near(drawn.normals[i], front.x, front.y, front.z, 1e-6);
        }
    }
}

static void a_measure_counts_instances_and_leaves_out_what_is_hidden(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "");
    assert_true(trf_box3_is_empty(measure_of(ctx, root).bounds));

    trf_node hidden = add_group(ctx, root, "");
    assert_ok(trf_node_set_position(ctx, add_triangle(ctx, hidden), XYZ(-50, 0, 0)));
    assert_ok(trf_node_set_visible(ctx, hidden, false));
    trf_node crowd = add_triangle(ctx, root);
    trf_mat4 raised = trf_mat4_from_translation(XYZ(0, 3, 1));
    assert_ok(trf_mesh_set_instance_count(ctx, crowd, 2));
    assert_ok(trf_mesh_set_instance_matrices(ctx, crowd, 1, 1, &raised));
    trf_node line = add_ruler(ctx);
    assert_ok(trf_mesh_set_topology(ctx, line, TRF_TOPOLOGY_LINE_STRIP));
    assert_ok(trf_node_set_parent(ctx, line, root));
    trf_node dots = add_vertices(ctx, root, 2, (trf_vec3[]){{0, -1, 0}, {NAN, -9, 0}});
    assert_ok(trf_mesh_set_topology(ctx, dots, TRF_TOPOLOGY_POINTS));
    assert_ok(trf_node_set_scale(ctx, root, XYZ(2, 2, 2)));

    trf_measure measure = measure_of(ctx, root);
    assert_int_equal(measure.triangles, 2);
    assert_int_equal(measure.lines, 9);
    assert_int_equal(measure.points, 2);
    assert_xyz_near(measure.bounds.min, 0, -2, 0, 0);
    assert_xyz_near(measure.bounds.max, 18, 8, 2, 0);
    assert_xyz_near(measure.triangle_bounds.min, 0, 0, 0, 0);
    assert_xyz_near(measure.triangle_bounds.max, 2, 8, 2, 0);

    assert_ok(trf_mesh_set_instance_count(ctx, crowd, 0));
    assert_true(trf_box3_is_empty(measure_of(ctx, root).triangle_bounds));
}

static void morph_targets_add_up_by_weight(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_triangle(ctx, TRF_NO_NODE);
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = (const float[]){0, 2, 0, 0, 2, 0, 0, 2, 0};
    target.normals = (const float[]){2, 0, 0, 2, 0, 0, 2, 0, 0};
    assert_ok(trf_geometry_add_morph_target(ctx, geometry, &target));
    target.relative = false;
    target.positions = (const float[]){0, 0, 0, 4, 0, 1, 0, 1, 0};
    target.normals = NULL;
    assert_ok(trf_geometry_add_morph_target(ctx, geometry, &target));
    assert_ok(trf_mesh_set_morph_weights(ctx, mesh, 1, 1, (float[]){-1}));
    assert_ok(trf_mesh_set_morph_weights(ctx, mesh, 0, 1, (float[]){0.5F}));
    assert_refused(trf_mesh_set_morph_weights(ctx, mesh, 1, 2, (float[]){0, 0}));
    assert_refused(trf_mesh_set_morph_weights(ctx, mesh, 0, 2, (float[]){0, NAN}));

    drawing drawn = draw(ctx, mesh);
    assert_xyz_near(drawn.positions[1], -2, 1, -1, 0);
    assert_xyz_near(drawn.normals[1], M_SQRT1_2, 0, M_SQRT1_2, 1e-6);
}

typedef struct inspection {
    trf_context *ctx;
    uint32_t visits;
} inspection;

static trf_result stop_at_second(const trf_surface *surface, void *user)
{
    inspection *seen = user;
    assert_int_equal(surface->instance, seen->visits);
    assert_near(surface->uvs[2].y, 6, 0);
    assert_int_equal(trf_node_destroy(seen->ctx, surface->mesh), TRF_ERROR_BUSY);
    return ++seen->visits == 2 ? TRF_ERROR_CANCELLED : TRF_OK;
}

static void a_visitors_failure_ends_the_visit(void **state)
{
    inspection seen = {.ctx = context_of(state)};
    trf_node mesh = add_triangle(seen.ctx, TRF_NO_NODE);
    assert_ok(trf_geometry_set_attribute(seen.ctx, trf_mesh_get_geometry(seen.ctx, mesh),
                                         TRF_ATTRIBUTE_UV, 2, (float[]){1, 2, 3, 4, 5, 6}));
    assert_ok(trf_mesh_set_instance_count(seen.ctx, mesh, 5));
    assert_int_equal(trf_node_visit_surfaces(seen.ctx, mesh, stop_at_second, &seen),
                     TRF_ERROR_CANCELLED);
    assert_int_equal(seen.visits, 2);
    assert_ok(trf_node_destroy(seen.ctx, mesh));
}

static void instances_keep_their_values_and_memory_while_the_count_is_lowered(void **state)
{
    fixture *fix = *state;
    trf_context *ctx = fix->ctx;
    trf_node mesh = add_triangle(ctx, TRF_NO_NODE);
    trf_mat4 matrix = trf_mat4_from_translation(XYZ(1, 2, 3));
    trf_color red = {1, 0, 0};
    assert_refused(trf_mesh_set_instance_matrices(ctx, mesh, 0, 1, &matrix));
    assert_ok(trf_mesh_set_instance_count(ctx, mesh, 100));
    assert_ok(trf_mesh_set_instance_matrices(ctx, mesh, 99, 1, &matrix));
    assert_ok(trf_mesh_set_instance_colors(ctx, mesh, 99, 1, &red));

    fixture_fail_allocation(fix, 1);
    assert_ok(trf_mesh_set_instance_count(ctx, mesh, 99));
    assert_matrix_near(trf_mesh_get_instance_matrix(ctx, mesh, 99), trf_mat4_identity(), 0);
    assert_near(trf_mesh_get_instance_color(ctx, mesh, 99).g, 1, 0);
    assert_refused(trf_mesh_set_instance_colors(ctx, mesh, 99, 1, &red));
    assert_refused(trf_mesh_set_instance_colors(ctx, mesh, UINT32_MAX, 1, &red));
    assert_int_equal(trf_mesh_set_instance_count(ctx, mesh, TRF_MAX_INSTANCES + 1),
                     TRF_ERROR_LIMIT);

    assert_ok(trf_mesh_set_instance_count(ctx, mesh, 100));
    assert_matrix_near(trf_mesh_get_instance_matrix(ctx, mesh, 99), matrix, 0);
    assert_near(trf_mesh_get_instance_color(ctx, mesh, 99).g, 0, 0);
    assert_near(trf_mesh_get_instance_color(ctx, mesh, 98).g, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(each_topology_takes_whole_primitives_from_the_draw_range),
        fixture_test(groups_are_drawn_if_they_have_a_visible_material),
        fixture_test(mirrored_triangles_still_face_the_way_of_their_normals),
        fixture_test(a_measure_counts_instances_and_leaves_out_what_is_hidden),
        fixture_test(morph_targets_add_up_by_weight),
        fixture_test(a_visitors_failure_ends_the_visit),
        fixture_test(instances_keep_their_values_and_memory_while_the_count_is_lowered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
