#include "query/pickable.h"

#define CUBE_VERTICES 24

static float distance_at(const pickable *scene, float x)
{
    return pickable_pick(scene, ray_down_z(x, 0.2F), NULL).distance;
}

static trf_node put_on_a_bone(const pickable *scene, trf_node cube)
{
    float joints[CUBE_VERTICES][4] = {0}, weights[CUBE_VERTICES][4] = {0};
    for (int i = 0; i < CUBE_VERTICES; i++) {
        weights[i][0] = 1;
    }
    trf_context *ctx = scene->ctx;
    trf_geometry geometry = trf_mesh_get_geometry(ctx, cube);
    assert_ok(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_INDEX, 4, *joints));
    assert_ok(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, *weights));
    trf_node bone;
    trf_skin skin;
    assert_ok(trf_node_create(ctx, scene->root, &bone));
    assert_ok(trf_skin_create(ctx, 1, &bone, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, cube, skin, TRF_BIND_ATTACHED, NULL));
    return bone;
}

static void a_cast_after_a_bone_has_moved_finds_the_new_pose(void **state)
{
    fixture *fix = *state;
    pickable scene = pickable_create(fix->ctx);
    trf_node bone = put_on_a_bone(&scene, pickable_add_cube(&scene, (trf_vec3){0}));
    assert_near(distance_at(&scene, 0.1F), 4.5, 0);

    size_t allocations = fix->allocations;
    assert_ok(trf_node_set_position(scene.ctx, bone, (trf_vec3){10, 0, 0}));
    assert_near(distance_at(&scene, 10.1F), 4.5, 0);
    assert_true(isinf(distance_at(&scene, 0.1F)));
    assert_in_range(fix->allocations - allocations, 0, 1); // for skinning; a new tree takes more
}

static void a_morph_bends_only_its_own_mesh(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node bent = pickable_add_cube(&scene, (trf_vec3){0});
    trf_geometry geometry = trf_mesh_get_geometry(scene.ctx, bent);
    pickable_add(&scene, geometry, (trf_vec3){3, 0, 0});
    const float *rest =
        trf_geometry_get_attribute(scene.ctx, geometry, TRF_ATTRIBUTE_POSITION, NULL);
    float raised[3 * CUBE_VERTICES];
    for (int i = 0; i < 3 * CUBE_VERTICES; i++) {
        raised[i] = rest[i] + (i % 3 == 2 ? 2.0F : 0);
    }
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = raised;
    target.relative = false;
    assert_ok(trf_geometry_add_morph_target(scene.ctx, geometry, &target));
    const float weights[] = {0, 0.5F, 1, 0};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        assert_ok(trf_mesh_set_morph_weights(scene.ctx, bent, 0, 1, &weights[i]));
        assert_near(distance_at(&scene, 0), 4.5 - 2 * weights[i], 0);
        assert_near(distance_at(&scene, 3), 4.5, 0);
    }
}

static void edits_of_vertices_indices_and_nodes_are_seen(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_context *ctx = scene.ctx;
    trf_node cube = pickable_add_cube(&scene, (trf_vec3){0});
    trf_geometry geometry = trf_mesh_get_geometry(ctx, cube);
    assert_near(distance_at(&scene, 0), 4.5, 0);

    float *positions;
    assert_ok(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, 0, CUBE_VERTICES,
                                          &positions));
    for (int i = 0; i < 3 * CUBE_VERTICES; i++) {
        positions[i] *= 4;
    }
    assert_near(distance_at(&scene, 1.5F), 3, 0);

    const uint32_t far_side_turned[] = {20, 21, 22, 22, 21, 23};
    assert_ok(trf_geometry_update_indices(ctx, geometry, TRF_INDEX_UINT32, 24, 6, far_side_turned));
    assert_near(distance_at(&scene, 1.5F), 7, 0);

    assert_ok(trf_node_set_position(ctx, scene.root, (trf_vec3){0, 0, 1}));
    assert_near(distance_at(&scene, 1.5F), 6, 0);
    assert_ok(trf_node_destroy(ctx, scene.root));
    assert_true(isinf(distance_at(&scene, 0)));
}

static void casts_keep_to_the_scene_that_was_prepared(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node cube = pickable_add_cube(&scene, (trf_vec3){0});
    assert_false(trf_picker_cast_ray_any(scene.ctx, scene.picker, ray_down_z(0, 0), NULL));
    assert_ok(trf_picker_prepare(scene.ctx, scene.picker));
    assert_ok(trf_node_destroy(scene.ctx, cube));
    trf_pick_hit hit;
    assert_true(trf_picker_cast_ray(scene.ctx, scene.picker, ray_down_z(0, 0), NULL, &hit));
    assert_near(hit.distance, 4.5, 0);
    assert_true(isinf(distance_at(&scene, 0)));
}

static trf_geometry fine_sphere(trf_context *ctx)
{
    trf_sphere_desc desc = trf_sphere_desc_default();
    desc.width_segments = 100;
    desc.height_segments = 51;
    trf_geometry sphere;
    assert_ok(trf_geometry_create_sphere(ctx, &desc, &sphere));
    return sphere;
}

static void trees_are_built_on_demand_shared_and_freed_with_their_geometry(void **state)
{
    const size_t corner_bytes = 10000 * sizeof(trf_triangle);
    fixture *fix = *state;
    pickable scene = pickable_create(fix->ctx);
    size_t at_first = fix->live_bytes;
    trf_geometry sphere = fine_sphere(scene.ctx);
    trf_node meshes[10];
    for (int i = 0; i < 10; i++) {
        meshes[i] = pickable_add(&scene, sphere, (trf_vec3){3 * (float)i, 0, 0});
    }
    trf_geometry_release(scene.ctx, sphere);
    size_t before = fix->live_bytes;
    trf_pick_hit hit;
    assert_ok(trf_picker_pick(scene.ctx, scene.picker, ray_down_z(0, 9), NULL, &hit));
    assert_true(fix->live_bytes < before + corner_bytes / 10);

    assert_near(distance_at(&scene, 27), 5 - sqrt(0.96), 1e-3);
    assert_in_range(fix->live_bytes - before, corner_bytes, 2 * corner_bytes);

    for (int i = 0; i < 10; i++) {
        assert_ok(trf_node_destroy(scene.ctx, meshes[i]));
    }
    assert_ok(trf_picker_prepare(scene.ctx, scene.picker));
    assert_true(fix->live_bytes < at_first + corner_bytes / 4);
}

static void unsound_triangles_are_skipped_with_one_warning(void **state)
{
    fixture *fix = *state;
    pickable scene = pickable_create(fix->ctx);
    const trf_vec3 corners[3][3] = {{{0, 0, 1}, {0, 0, 1}, {0, 1, 1}},
                                    {{-1, -1, 2}, {1, -1, 2}, {0, NAN, 2}},
                                    {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};
    pickable_add_vertices(&scene, TRF_TOPOLOGY_TRIANGLES, 9, *corners);
    assert_ok(trf_picker_prepare(scene.ctx, scene.picker));
    assert_int_equal(pickable_pick(&scene, ray_down_z(0, 0), NULL).face, 2);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "not finite: 2");
}

static void prepare_a_bit_of_everything(fixture *fix, void *user)
{
    pickable *scene = user;
    *scene = pickable_create(fix->ctx);
    put_on_a_bone(scene, pickable_add_cube(scene, (trf_vec3){0}));
    trf_node flat = pickable_add_cube(scene, (trf_vec3){0, 0, -2}), sprite;
    assert_ok(trf_node_set_scale(fix->ctx, flat, (trf_vec3){1, 1, 0}));
    pickable_add_vertices(scene, TRF_TOPOLOGY_LINES, 2, (const trf_vec3[]){{0, 0, 0}, {1, 0, 0}});
    assert_ok(trf_sprite_create(fix->ctx, scene->root, TRF_NO_MATERIAL, &sprite));
}

static trf_result attempt_picks(fixture *fix, void *user)
{
    const pickable *scene = user;
    trf_pick_hit hit;
    trf_result result = trf_picker_pick(fix->ctx, scene->picker, ray_down_z(0, 0), NULL, &hit);
    result = result == TRF_OK ? trf_picker_prepare(fix->ctx, scene->picker) : result;
    if (result != TRF_OK) {
        trf_picker_cast_ray_any(fix->ctx, scene->picker, ray_down_z(0, 0), NULL);
        assert_near(distance_at(scene, 0), 4.5, 0);
    }
    return result;
}

static void a_picker_recovers_from_running_out_of_memory(void **state)
{
    (void)state;
    pickable scene;
    fail_each_allocation(prepare_a_bit_of_everything, attempt_picks, &scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_cast_after_a_bone_has_moved_finds_the_new_pose),
        fixture_test(a_morph_bends_only_its_own_mesh),
        fixture_test(edits_of_vertices_indices_and_nodes_are_seen),
        fixture_test(casts_keep_to_the_scene_that_was_prepared),
        fixture_test(trees_are_built_on_demand_shared_and_freed_with_their_geometry),
        fixture_test(unsound_triangles_are_skipped_with_one_warning),
        fixture_test(a_picker_recovers_from_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
