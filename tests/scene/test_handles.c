/* Every call, with handles that are null, stale, made up or of another kind. */
#include "scene/props.h"

static trf_visit never_visit(trf_context *ctx, trf_node node, void *user)
{
    (void)ctx, (void)node, (void)user;
    fail();
    return TRF_VISIT_STOP;
}

static void never_handle(const trf_event *event, void *user)
{
    (void)event, (void)user;
    fail();
}

static trf_result never_draw(const trf_surface *surface, void *user)
{
    (void)surface, (void)user;
    fail();
    return TRF_OK;
}

static void check_tree_calls(trf_context *ctx, trf_node bad)
{
    assert_no_handle(trf_node_destroy(ctx, bad));
    assert_no_handle(trf_node_set_parent(ctx, bad, TRF_NO_NODE));
    assert_no_handle(trf_node_attach(ctx, bad, TRF_NO_NODE));
    assert_no_handle(trf_node_traverse(ctx, bad, never_visit, NULL));
    assert_no_handle(trf_node_set_name(ctx, bad, "x"));
    assert_no_handle(trf_node_set_source_index(ctx, bad, 1));
    assert_no_handle(trf_node_set_visible(ctx, bad, true));
    assert_no_handle(trf_node_set_layers(ctx, bad, 1));
    assert_no_handle(trf_node_set_user_data(ctx, bad, NULL));
    assert_no_handle(trf_node_on(ctx, bad, "x", never_handle, NULL));
    assert_no_handle(trf_node_once(ctx, bad, "x", never_handle, NULL));
    assert_no_handle(trf_node_trigger(ctx, bad, "x", NULL));
    trf_node_off(ctx, bad, NULL, NULL, NULL);
    assert_no_handle(trf_node_visit_surfaces(ctx, bad, never_draw, NULL));
    trf_measure measure = trf_measure_default();
    assert_no_handle(trf_node_measure(ctx, bad, &measure));

    assert_false(trf_node_is_valid(ctx, bad));
    assert_int_equal(trf_node_get_kind(ctx, bad), TRF_NODE_NONE);
    assert_same(trf_node_get_parent(ctx, bad), TRF_NO_NODE);
    assert_same(trf_node_get_first_child(ctx, bad), TRF_NO_NODE);
    assert_same(trf_node_get_next_sibling(ctx, bad), TRF_NO_NODE);
    assert_same(trf_node_get_next(ctx, bad, bad), TRF_NO_NODE);
    assert_same(trf_node_find(ctx, bad, "leg"), TRF_NO_NODE);
    assert_same(trf_node_find_kind(ctx, bad, TRF_NODE_NONE), TRF_NO_NODE);
    assert_string_equal(trf_node_get_name(ctx, bad), "");
    assert_int_equal(trf_node_get_source_index(ctx, bad), TRF_NO_INDEX);
    assert_false(trf_node_get_visible(ctx, bad));
    assert_int_equal(trf_node_get_layers(ctx, bad), 0);
    assert_null(trf_node_get_user_data(ctx, bad));
}

static void check_transform_calls(trf_context *ctx, trf_node bad)
{
    trf_vec3 up = {0, 1, 0};
    trf_mat4 identity = trf_mat4_identity();
    assert_no_handle(trf_node_set_position(ctx, bad, up));
    assert_no_handle(trf_node_set_rotation(ctx, bad, trf_quat_identity()));
    assert_no_handle(trf_node_set_euler(ctx, bad, (trf_euler){0}));
    assert_no_handle(trf_node_set_scale(ctx, bad, up));
    assert_no_handle(trf_node_set_transform(ctx, bad, trf_transform_identity()));
    assert_no_handle(trf_node_set_matrix(ctx, bad, identity));
    assert_no_handle(trf_node_set_auto_update(ctx, bad, true));
    assert_no_handle(trf_node_set_world_matrix(ctx, bad, identity));
    assert_no_handle(trf_node_set_world_position(ctx, bad, up));
    assert_no_handle(trf_node_translate(ctx, bad, up));
    assert_no_handle(trf_node_rotate(ctx, bad, up, 1));
    assert_no_handle(trf_node_look_at(ctx, bad, up));
    assert_no_handle(trf_node_set_up(ctx, bad, up));
    assert_no_handle(trf_nodes_set_positions(ctx, 1, &bad, &up));

    assert_matrix_near(trf_mat4_compose(trf_node_get_transform(ctx, bad)), identity, 0);
    assert_matrix_near(trf_node_get_matrix(ctx, bad), identity, 0);
    assert_matrix_near(trf_node_get_world_matrix(ctx, bad), identity, 0);
    assert_near(trf_node_get_world_rotation(ctx, bad).w, 1, 0);
    assert_xyz_near(trf_node_get_euler(ctx, bad), 0, 0, 0, 0);
    assert_xyz_near(trf_node_get_world_position(ctx, bad), 0, 0, 0, 0);
    assert_xyz_near(trf_node_get_world_direction(ctx, bad), 0, 0, 1, 0);
    assert_xyz_near(trf_node_local_to_world(ctx, bad, up), 0, 1, 0, 0);
    assert_xyz_near(trf_node_world_to_local(ctx, bad, up), 0, 1, 0, 0);
    assert_xyz_near(trf_node_get_up(ctx, bad), 0, 1, 0, 0);
    assert_true(trf_node_get_auto_update(ctx, bad));
}

static void check_camera_calls(trf_context *ctx, trf_node bad)
{
    trf_camera_desc lens = trf_camera_desc_default();
    trf_mat4 identity = trf_mat4_identity();
    assert_no_handle(trf_camera_set_desc(ctx, bad, NULL));
    assert_no_handle(trf_camera_get_desc(ctx, bad, &lens));
    assert_no_handle(trf_camera_set_aspect(ctx, bad, 1));
    assert_no_handle(trf_camera_set_projection_matrix(ctx, bad, identity));
    assert_no_handle(trf_camera_set_view_matrix(ctx, bad, identity));
    assert_no_handle(trf_camera_frame(ctx, bad, bad));

    assert_matrix_near(trf_camera_get_projection_matrix(ctx, bad), identity, 0);
    assert_matrix_near(trf_camera_get_inverse_projection_matrix(ctx, bad), identity, 0);
    assert_matrix_near(trf_camera_get_view_matrix(ctx, bad), identity, 0);
    assert_xyz_near(trf_camera_project(ctx, bad, XYZ(1, 2, 3)), 1, 2, 3, 0);
    assert_xyz_near(trf_camera_unproject(ctx, bad, XYZ(1, 2, 3)), 1, 2, 3, 0);
    assert_xyz_near(trf_camera_get_pixel_ray(ctx, bad, (trf_vec2){0}, (trf_vec2){0}).direction, 0,
                    0, -1, 0);
    assert_true(trf_frustum_contains_point(trf_camera_get_frustum(ctx, bad), XYZ(0.9, 0.9, 0.9)));
}

static void check_mesh_calls(trf_context *ctx, trf_node bad)
{
    float value = 1;
    trf_mat4 identity = trf_mat4_identity();
    assert_no_handle(trf_mesh_set_topology(ctx, bad, TRF_TOPOLOGY_LINES));
    assert_no_handle(trf_mesh_set_geometry(ctx, bad, (trf_geometry){0}));
    assert_no_handle(trf_mesh_set_material(ctx, bad, TRF_NO_MATERIAL));
    assert_no_handle(trf_mesh_set_materials(ctx, bad, 0, NULL));
    assert_no_handle(trf_mesh_set_property(ctx, bad, 0, TRF_PROPERTY_SIZE, &value));
    assert_no_handle(trf_mesh_get_property(ctx, bad, 0, TRF_PROPERTY_SIZE, &value));
    assert_no_handle(trf_mesh_set_render_order(ctx, bad, 1));
    assert_no_handle(trf_mesh_set_frustum_culled(ctx, bad, true));
    assert_no_handle(trf_mesh_set_morph_weights(ctx, bad, 0, 0, NULL));
    assert_no_handle(trf_mesh_set_instance_count(ctx, bad, 1));
    assert_no_handle(trf_mesh_set_instance_matrices(ctx, bad, 0, 1, &identity));
    assert_no_handle(trf_mesh_set_instance_colors(ctx, bad, 0, 0, NULL));
    assert_no_handle(trf_mesh_set_skin(ctx, bad, (trf_skin){0}, TRF_BIND_ATTACHED, NULL));
    assert_no_handle(trf_mesh_get_joint_matrices(ctx, bad, 1, &identity));

    assert_int_equal(trf_mesh_get_topology(ctx, bad), TRF_TOPOLOGY_TRIANGLES);
    assert_int_equal(trf_mesh_get_geometry(ctx, bad).id, 0);
    assert_int_equal(trf_mesh_get_material(ctx, bad, 0).id, 0);
    assert_int_equal(trf_mesh_get_skin(ctx, bad).id, 0);
    assert_int_equal(trf_mesh_get_material_count(ctx, bad), 0);
    assert_int_equal(trf_mesh_get_instance_count(ctx, bad), 0);
    assert_int_equal(trf_mesh_get_bind_mode(ctx, bad), TRF_BIND_ATTACHED);
    assert_false(trf_mesh_uses_groups(ctx, bad) || trf_mesh_is_instanced(ctx, bad));
    assert_true(trf_mesh_get_frustum_culled(ctx, bad));
    assert_near(trf_mesh_get_render_order(ctx, bad), 0, 0);
    assert_near(trf_mesh_get_morph_weight(ctx, bad, 0), 0, 0);
    assert_near(trf_mesh_get_instance_color(ctx, bad, 0).r, 1, 0);
    assert_matrix_near(trf_mesh_get_instance_matrix(ctx, bad, 0), identity, 0);
    assert_matrix_near(trf_mesh_get_bind_matrix(ctx, bad), identity, 0);
}

static void check_calls_of_other_kinds(trf_context *ctx, trf_node node)
{
    trf_node_kind kind = trf_node_get_kind(ctx, node);
    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_POINT);
    trf_scene_desc scene = trf_scene_desc_default();
    if (kind != TRF_NODE_CAMERA) {
        check_camera_calls(ctx, node);
    }
    if (kind != TRF_NODE_MESH) {
        check_mesh_calls(ctx, node);
    }
    if (kind != TRF_NODE_LIGHT) {
        assert_no_handle(trf_light_set_desc(ctx, node, NULL));
        assert_no_handle(trf_light_get_desc(ctx, node, &light));
    }
    if (kind != TRF_NODE_SCENE) {
        assert_no_handle(trf_scene_set_desc(ctx, node, NULL));
        assert_no_handle(trf_scene_get_desc(ctx, node, &scene));
        assert_no_handle(trf_scene_set_background(ctx, node, scene.background));
    }
}

static void check_dead_node(trf_context *ctx, trf_node bad)
{
    check_tree_calls(ctx, bad);
    check_transform_calls(ctx, bad);
    check_calls_of_other_kinds(ctx, bad);
}

static void check_as_argument(trf_context *ctx, trf_node model, trf_node bad)
{
    trf_node made = model;
    trf_geometry geometry = trf_mesh_get_geometry(ctx, trf_node_find(ctx, model, "leg"));
    assert_no_handle(trf_node_clone(ctx, bad, model, &made));
    assert_same(made, TRF_NO_NODE);
    assert_no_handle(trf_node_clone(ctx, model, bad, &made));
    assert_no_handle(trf_node_create(ctx, bad, &made));
    assert_no_handle(trf_camera_create(ctx, bad, NULL, &made));
    assert_no_handle(trf_light_create(ctx, bad, NULL, &made));
    assert_no_handle(trf_light_create_studio(ctx, bad, &made));
    assert_no_handle(trf_mesh_create(ctx, bad, geometry, TRF_NO_MATERIAL, &made));
    assert_no_handle(trf_node_set_parent(ctx, model, bad));
    assert_no_handle(trf_node_attach(ctx, model, bad));
    assert_no_handle(trf_camera_frame(ctx, trf_node_find(ctx, model, "eye"), bad));
    assert_no_handle(trf_skin_create(ctx, 1, &bad, NULL, &(trf_skin){0}));
    assert_no_handle(trf_asset_create(ctx, bad, &(trf_asset *){NULL}));
}

static void calls_refuse_a_node_that_is_not_live(void **state)
{
    trf_context *ctx = context_of(state);
    check_dead_node(ctx, (trf_node){1ULL << 32 | 1});
    trf_node reused = add_model(ctx, TRF_NO_NODE);
    assert_ok(trf_node_destroy(ctx, reused));
    trf_node model = add_model(ctx, TRF_NO_NODE);
    trf_node vacant = add_triangle(ctx, model);
    assert_ok(trf_node_destroy(ctx, vacant));
    uint64_t before = fingerprint(ctx, model);

    const trf_node dead[] = {
        reused, vacant, {vacant.id + (1ULL << 32)}, {1ULL << 32}, {UINT64_MAX}};
    for (size_t i = 0; i < COUNT_OF(dead); i++) {
        check_dead_node(ctx, dead[i]);
        check_as_argument(ctx, model, dead[i]);
    }
    check_dead_node(ctx, TRF_NO_NODE);
    check_dead_node(NULL, model);
    assert_int_equal(fingerprint(ctx, model), before);
}

static void calls_refuse_a_node_of_another_kind(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene;
    assert_ok(trf_scene_create(ctx, NULL, &scene));
    add_model(ctx, scene);
    uint64_t before = fingerprint(ctx, scene);
    for (trf_node node = scene; node.id; node = trf_node_get_next(ctx, scene, node)) {
        check_calls_of_other_kinds(ctx, node);
    }
    assert_int_equal(fingerprint(ctx, scene), before);
}

static void check_material_calls(trf_context *ctx, trf_node mesh, trf_material bad)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    assert_false(trf_material_is_valid(ctx, bad));
    assert_string_equal(trf_material_get_name(ctx, bad), "");
    assert_no_handle(trf_material_clone(ctx, bad, &(trf_material){0}));
    assert_no_handle(trf_material_retain(ctx, bad));
    assert_no_handle(trf_material_set_name(ctx, bad, "x"));
    assert_no_handle(trf_material_set_desc(ctx, bad, NULL));
    assert_no_handle(trf_material_get_desc(ctx, bad, &desc));
    assert_no_handle(trf_material_set_color(ctx, bad, desc.color));
    assert_no_handle(trf_mesh_set_material(ctx, mesh, bad));
    assert_no_handle(trf_mesh_set_materials(ctx, mesh, 1, &bad));
    assert_no_handle(
        trf_mesh_create(ctx, mesh, trf_mesh_get_geometry(ctx, mesh), bad, &(trf_node){0}));
    trf_material_release(ctx, bad);
}

static void check_texture_calls(trf_context *ctx, trf_texture bad)
{
    trf_texture_desc desc = trf_texture_desc_default();
    assert_false(trf_texture_is_valid(ctx, bad));
    assert_string_equal(trf_texture_get_name(ctx, bad), "");
    assert_null(trf_texture_get_image(ctx, bad));
    assert_no_handle(trf_texture_clone(ctx, bad, &(trf_texture){0}));
    assert_no_handle(trf_texture_retain(ctx, bad));
    assert_no_handle(trf_texture_set_name(ctx, bad, "x"));
    assert_no_handle(trf_texture_set_desc(ctx, bad, NULL));
    assert_no_handle(trf_texture_get_desc(ctx, bad, &desc));
    assert_no_handle(trf_texture_set_image(ctx, bad, NULL));
    trf_material_desc material = trf_material_desc_default(TRF_MATERIAL_BASIC);
    material.ao_map = bad;
    assert_no_handle(trf_material_create(ctx, &material, &(trf_material){0}));
    trf_texture_release(ctx, bad);
}

static void check_skin_calls(trf_context *ctx, trf_node mesh, trf_skin bad)
{
    assert_int_equal(trf_skin_get_joint_count(ctx, bad), 0);
    assert_same(trf_skin_get_joint(ctx, bad, 0), TRF_NO_NODE);
    assert_matrix_near(trf_skin_get_inverse_bind_matrix(ctx, bad, 1), trf_mat4_identity(), 0);
    assert_no_handle(trf_skin_retain(ctx, bad));
    assert_no_handle(trf_mesh_set_skin(ctx, mesh, bad, TRF_BIND_ATTACHED, NULL));
    trf_skin_release(ctx, bad);
    assert_false(trf_skin_is_valid(ctx, bad));
}

static void calls_refuse_a_resource_that_is_dead_or_of_another_kind(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material dead = create_material(ctx, (trf_texture){0});
    trf_material_release(ctx, dead);
    trf_node model = add_model(ctx, TRF_NO_NODE);
    trf_node leg = trf_node_find(ctx, model, "leg");
    trf_geometry geometry;
    assert_ok(trf_geometry_create(ctx, NULL, &geometry));
    uint64_t before = fingerprint(ctx, model);

    const uint64_t ids[] = {dead.id, geometry.id, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        check_material_calls(ctx, leg, (trf_material){ids[i]});
        check_texture_calls(ctx, (trf_texture){ids[i]});
        check_skin_calls(ctx, leg, (trf_skin){ids[i]});
    }
    trf_geometry no_geometry = {trf_mesh_get_skin(ctx, leg).id};
    assert_no_handle(trf_mesh_set_geometry(ctx, leg, no_geometry));
    assert_no_handle(trf_mesh_create(ctx, leg, no_geometry, TRF_NO_MATERIAL, &(trf_node){0}));
    assert_true(trf_geometry_is_valid(ctx, geometry));
    assert_int_equal(fingerprint(ctx, model), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(calls_refuse_a_node_that_is_not_live),
        fixture_test(calls_refuse_a_node_of_another_kind),
        fixture_test(calls_refuse_a_resource_that_is_dead_or_of_another_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
