#include "query/pickable.h"

static void a_hit_tells_its_node_face_point_normal_and_uv(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node cube = pickable_add_cube(&scene, (trf_vec3){1, 0, 0});
    assert_ok(trf_node_set_scale(scene.ctx, cube, (trf_vec3){2, 2, 4}));

    // The box's +Z side is its fifth, cut from the bottom left to the top right.
    trf_pick_hit hit = pickable_pick(&scene, (trf_ray){{0.5F, 0.25F, 5}, {0, 0, -9}}, NULL);
    assert_int_equal(hit.node.id, cube.id);
    assert_int_equal(hit.face, 8);
    assert_near(hit.distance, 3, 0);
    assert_xyz_near(hit.point, 0.5, 0.25, 2, 0);
    assert_xyz_near(hit.normal, 0, 0, 1, 0);
    assert_near(hit.uv.x, 0.25, 1e-6);
    assert_near(hit.uv.y, 0.625, 1e-6);
    assert_xyz_near(hit.weights, 0.375, 0.375, 0.25, 1e-6);
    assert_memory_equal(hit.vertices, ((uint32_t[]){16, 18, 17}), sizeof hit.vertices);
    assert_false(hit.back);

    hit = pickable_pick(&scene, ray_down_z(2.5F, 0), NULL);
    assert_true(hit.node.id == 0 && hit.distance == INFINITY);
}

static void a_materials_side_decides_even_in_a_mirror(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node cube = pickable_add_cube(&scene, (trf_vec3){0});
    trf_pick_filter both = trf_pick_filter_default();
    both.both_sides = true;
    for (int mirror = 0; mirror < 2; mirror++) {
        assert_ok(trf_node_set_scale(scene.ctx, cube, (trf_vec3){mirror ? -1 : 1, 1, 1}));
        pickable_set_side(&scene, cube, TRF_SIDE_FRONT);
        assert_xyz_near(pickable_pick(&scene, ray_down_z(0, 0), NULL).normal, 0, 0, 1, 0);
        assert_false(pickable_pick(&scene, (trf_ray){{0, 0, 0}, {0, 1, 0}}, NULL).node.id);

        pickable_set_side(&scene, cube, TRF_SIDE_BACK);
        trf_pick_hit hit = pickable_pick(&scene, ray_down_z(0, 0), NULL);
        assert_true(hit.distance == 5.5F && hit.back && hit.normal.z == -1);
        assert_near(pickable_pick(&scene, ray_down_z(0, 0), &both).distance, 4.5, 0);
    }
}

static bool is_not_node(const trf_pick_hit *hit, void *node)
{
    return hit->node.id != ((const trf_node *)node)->id;
}

static void layers_distances_tests_and_hiding_pass_over_the_nearest(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node near = pickable_add_cube(&scene, (trf_vec3){0, 0, 2});
    trf_node far = pickable_add_cube(&scene, (trf_vec3){0});
    assert_ok(trf_node_set_layers(scene.ctx, far, 6));
    trf_pick_filter all = trf_pick_filter_default(), filters[4] = {all, all, all, all};
    filters[0].layers = 4;
    filters[1].min_distance = 3;
    filters[2].accept = is_not_node;
    filters[2].user = &near;
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pickable_pick(&scene, ray_down_z(0, 0), &filters[i]).node.id, far.id);
    }
    filters[3].max_distance = 2.4F;
    assert_false(pickable_pick(&scene, ray_down_z(0, 0), &filters[3]).node.id);
    assert_int_equal(pickable_pick(&scene, ray_down_z(0, 0), NULL).node.id, near.id);
    assert_ok(trf_node_set_visible(scene.ctx, near, false));
    assert_int_equal(pickable_pick(&scene, ray_down_z(0, 0), NULL).node.id, far.id);
}

static void groups_and_the_draw_range_limit_the_faces(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node cube = pickable_add_cube(&scene, (trf_vec3){0});
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.side = TRF_SIDE_DOUBLE;
    trf_material materials[6];
    for (int i = 0; i < 6; i++) {
        desc.visible = i != 4;
        assert_ok(trf_material_create(scene.ctx, &desc, &materials[i]));
    }
    assert_ok(trf_mesh_set_materials(scene.ctx, cube, 6, materials));
    trf_pick_hit hit = pickable_pick(&scene, ray_down_z(0.1F, 0.3F), NULL);
    assert_true(hit.distance == 5.5F && hit.material_index == 5 && hit.face == 10);

    trf_geometry geometry = trf_mesh_get_geometry(scene.ctx, cube);
    assert_ok(trf_geometry_set_draw_range(scene.ctx, geometry, (trf_range){0, 30}));
    assert_false(pickable_pick(&scene, ray_down_z(0.1F, 0.3F), NULL).node.id);
}

static void a_ray_through_the_pole_of_a_sphere_crosses_once(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_geometry sphere;
    assert_ok(trf_geometry_create_sphere(scene.ctx, NULL, &sphere));
    pickable_add(&scene, sphere, (trf_vec3){0});
    assert_ok(trf_picker_prepare(scene.ctx, scene.picker));
    const trf_ray ray = {{0, 5, 0}, {0, -1, 0}};
    trf_pick_hit hits[8];
    assert_int_equal(trf_picker_cast_ray_all(scene.ctx, scene.picker, ray, NULL, 8, hits), 1);
    assert_near(hits[0].distance, 4, 0);
}

static void all_hits_come_in_order_and_a_short_list_keeps_the_nearest(void **state)
{
    pickable scene = pickable_create(context_of(state));
    for (int i = 0; i < 20; i++) {
        pickable_add_cube(&scene, (trf_vec3){0, 0, (float)(i * 7 % 20 * -2)});
    }
    assert_ok(trf_picker_prepare(scene.ctx, scene.picker));
    for (uint32_t capacity = 3; capacity <= 30; capacity *= 10) {
        trf_pick_hit hits[30];
        uint32_t count = trf_picker_cast_ray_all(scene.ctx, scene.picker, ray_down_z(0, 0), NULL,
                                                 capacity, hits);
        assert_int_equal(count, capacity < 20 ? capacity : 20);
        for (uint32_t i = 0; i < count; i++) {
            assert_near(hits[i].distance, 4.5 + 2 * i, 0);
        }
    }
}

static void a_mesh_scaled_flat_is_hit_and_one_scaled_away_is_not(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node cube = pickable_add_cube(&scene, (trf_vec3){0, 0, 1});
    assert_ok(trf_node_set_scale(scene.ctx, cube, (trf_vec3){2, 2, 0}));
    trf_pick_hit hit = pickable_pick(&scene, ray_down_z(0.9F, 0), NULL);
    assert_true(hit.distance == 4 && hit.normal.z == 1);
    assert_ok(trf_node_set_scale(scene.ctx, cube, (trf_vec3){0}));
    assert_false(pickable_pick(&scene, ray_down_z(0, 0), NULL).node.id);
}

static void a_pixel_finds_only_what_its_camera_shows(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = (float)TRF_PI / 2;
    lens.near_plane = 2;
    lens.far_plane = 10;
    trf_node camera, cube = pickable_add_cube(&scene, (trf_vec3){2, 0, -4.5F});
    assert_ok(trf_camera_create(scene.ctx, TRF_NO_NODE, &lens, &camera));
    const trf_vec2 pixel = {150, 100}, size = {200, 200};
    const float depths[] = {4, 1.9F, 9.9F, 10.1F};
    trf_pick_hit hit;
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        float depth = depths[i];
        assert_ok(trf_node_set_position(scene.ctx, cube, (trf_vec3){depth / 2, 0, -depth - 0.5F}));
        assert_ok(trf_picker_pick_pixel(scene.ctx, scene.picker, camera, pixel, size, NULL, &hit));
        assert_int_equal(hit.node.id, i % 2 ? 0 : cube.id);
        assert_near(hit.point.z, i % 2 ? 0 : -depth, 1e-5);
    }
    assert_ok(trf_node_set_position(scene.ctx, cube, (trf_vec3){2, 0, -4.5F}));
    assert_ok(trf_node_set_layers(scene.ctx, camera, 2));
    assert_ok(trf_picker_pick_pixel(scene.ctx, scene.picker, camera, pixel, size, NULL, &hit));
    assert_false(hit.node.id);
}

static void bad_arguments_are_named(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_context *ctx = scene.ctx;
    pickable_add_cube(&scene, (trf_vec3){0});
    assert_ok(trf_picker_prepare(ctx, scene.picker));
    const trf_ray rays[] = {{{0, 0, 5}, {0, 0, 0}}, ray_down_z(NAN, 0), ray_down_z(0, 0)};
    trf_pick_hit hits[3];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(trf_picker_pick(ctx, scene.picker, rays[i], NULL, hits),
                         TRF_ERROR_INVALID_ARGUMENT);
        assert_contains(trf_context_get_error(ctx)->message, "ray");
    }
    assert_ok(trf_picker_cast_rays(ctx, scene.picker, 3, rays, NULL, hits));
    assert_true(!hits[0].node.id && !hits[1].node.id && hits[2].distance == 4.5F);

    trf_pick_filter filter = trf_pick_filter_default();
    filter.threshold = -1;
    assert_int_equal(trf_picker_pick(ctx, scene.picker, rays[2], &filter, hits),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_picker_pick_pixel(ctx, scene.picker, scene.root, (trf_vec2){0},
                                           (trf_vec2){1, 1}, NULL, hits),
                     TRF_ERROR_INVALID_HANDLE);
    assert_true(trf_picker_is_valid(ctx, scene.picker));
    trf_picker_destroy(ctx, scene.picker);
    assert_false(trf_picker_is_valid(ctx, scene.picker));
    assert_int_equal(trf_picker_prepare(ctx, scene.picker), TRF_ERROR_INVALID_HANDLE);
    assert_false(trf_picker_cast_ray_any(ctx, scene.picker, rays[2], NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_hit_tells_its_node_face_point_normal_and_uv),
        fixture_test(a_materials_side_decides_even_in_a_mirror),
        fixture_test(layers_distances_tests_and_hiding_pass_over_the_nearest),
        fixture_test(groups_and_the_draw_range_limit_the_faces),
        fixture_test(a_ray_through_the_pole_of_a_sphere_crosses_once),
        fixture_test(all_hits_come_in_order_and_a_short_list_keeps_the_nearest),
        fixture_test(a_mesh_scaled_flat_is_hit_and_one_scaled_away_is_not),
        fixture_test(a_pixel_finds_only_what_its_camera_shows),
        fixture_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
