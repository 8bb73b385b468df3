/* What holds for every format, and what glTF, MTL, STL and PLY make of a scene. */
#include "io/showcase.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const char *const paths[] = {"a.glb", "a.gltf", "a.json", "a.obj", "a.ply", "a.stl"};

static void assert_same_extent(trf_context *ctx, trf_node actual, trf_node expected, double slack)
{
    trf_measure a = model_measure(ctx, actual);
    trf_measure b = model_measure(ctx, expected);
    assert_int_equal(a.triangles, b.triangles);
    assert_floats_near(&a.triangle_bounds.min.x, &b.triangle_bounds.min.x, 6, slack);
}

static void every_format_keeps_the_triangles_and_gives_the_same_bytes(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene = showcase_create(ctx);
    trf_node twin = showcase_create(ctx);
    for (int i = 0; i < 2; i++) {
        // glTF has no shear.
        trf_node lod = trf_node_get_parent(ctx, trf_node_find(ctx, i ? twin : scene, "far"));
        assert_ok(trf_node_set_scale(ctx, lod, (trf_vec3){1, 2, 1}));
    }
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_same_extent(ctx, save_and_load(ctx, scene, paths[i]), scene, 1e-5);
        assert_ok(rename(paths[i], "before"));
        assert_ok(trf_node_save(ctx, twin, paths[i]));
        assert_same_file(paths[i], "before");
    }
}

static void losses_are_named(void **state)
{
    fixture *fix = *state;
    trf_node scene = showcase_create(fix->ctx);
    assert_ok(trf_node_save(fix->ctx, scene, "a.stl"));
    assert_ok(trf_node_save(fix->ctx, scene, "a.glb"));
    assert_contains(fix->warnings, "a.stl: materials are left out of an STL file\n");
    assert_contains(fix->warnings, "a.stl: cameras are");
    assert_contains(fix->warnings, "a.glb: sprites are left out of a glTF file\n");
    assert_contains(fix->warnings, "a.glb: markers are");
    assert_contains(fix->warnings, "a.glb: shaders are");
    assert_contains(fix->warnings, "far levels of detail");
}

static void a_full_disk_leaves_no_file_of_the_set(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene = showcase_create(ctx);
    folder_write("a.mtl", "old", 3);
    struct rlimit usual;
    assert_ok(getrlimit(RLIMIT_FSIZE, &usual));
    (void)signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        // Room for the pictures and the MTL, but not for what names them.
        assert_ok(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, usual.rlim_max}));
        trf_result result = trf_node_save(ctx, scene, paths[i]);
        assert_ok(setrlimit(RLIMIT_FSIZE, &usual));
        assert_int_equal(result, TRF_ERROR_IO);
    }
    assert_int_equal(folder_count_entries(), 1);
    char *text = folder_read("a.mtl", NULL);
    assert_string_equal(text, "old");
    free(text);

    assert_ok(mkdir("b.mtl", 0700));
    assert_int_equal(trf_node_save(ctx, scene, "b.obj"), TRF_ERROR_IO);
    assert_contains(trf_context_get_error(ctx)->message, "b.mtl: cannot write");
    assert_int_equal(folder_count_entries(), 2);
}

static void running_out_of_memory_leaves_nothing(void **state)
{
    fixture *fix = *state;
    trf_node scene = showcase_create(fix->ctx);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t entries = folder_count_entries();
        trf_result result = TRF_ERROR_OUT_OF_MEMORY;
        for (size_t nth = 1; result == TRF_ERROR_OUT_OF_MEMORY; nth++) {
            assert_int_equal(folder_count_entries(), entries);
            fixture_fail_allocation(fix, nth);
            result = trf_node_save(fix->ctx, scene, paths[i]);
        }
        assert_ok(result);
        fixture_fail_allocation(fix, 0);
        assert_ok(rename(paths[i], "before"));
        assert_ok(trf_node_save(fix->ctx, scene, paths[i]));
        assert_same_file(paths[i], "before");
    }
}

static void pose(trf_context *ctx, trf_node root, double time)
{
    trf_clip clip;
    trf_mixer mixer;
    trf_action action;
    assert_ok(trf_node_find_clip(ctx, root, "wave", &clip));
    assert_ok(trf_mixer_create(ctx, root, &mixer));
    assert_ok(trf_mixer_get_action(ctx, mixer, clip, &action));
    // With these, a smooth track depends on its keys alone.
    assert_ok(trf_action_set_loop(ctx, action, TRF_LOOP_ONCE, 1));
    assert_ok(trf_action_set_zero_slope(ctx, action, false, false));
    assert_ok(trf_action_play(ctx, action));
    assert_ok(trf_mixer_update(ctx, mixer, time));
}

static void gltf_plays_tracks_that_it_has_no_form_for(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node body = trf_node_get_parent(ctx, trf_node_find(ctx, showcase_create(ctx), "skin"));
    trf_node loaded = save_and_load(ctx, body, "body.glb");
    assert_true(trf_node_find(ctx, loaded, AWKWARD_NAME).id != 0);
    pose(ctx, body, 0.77);
    pose(ctx, loaded, 0.77);
    assert_same_extent(ctx, loaded, body, 1e-3);
}

static trf_node add_plane(trf_context *ctx, const trf_material_desc *desc)
{
    trf_geometry plane;
    assert_ok(trf_geometry_create_plane(ctx, NULL, &plane));
    return showcase_add_mesh(ctx, TRF_NO_NODE, "", plane, desc);
}

static trf_material_desc reload_material(trf_context *ctx, trf_node mesh, const char *path)
{
    return model_material(
        ctx, trf_node_find_kind(ctx, save_and_load(ctx, mesh, path), TRF_NODE_MESH), 0);
}

static const uint8_t *pixels_of(const trf_context *ctx, trf_texture texture)
{
    return trf_image_get_pixels(trf_texture_get_image(ctx, texture));
}

static void gltf_gets_its_maps_packed_and_the_right_way_up(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHYSICAL);
    desc.map = desc.roughness_map = desc.normal_map = showcase_texture(ctx, 0, NULL);
    desc.alpha_map = desc.metalness_map = showcase_texture(ctx, 5, NULL);
    desc.emissive = (trf_color){4, 2, 0};
    desc.clearcoat = 0.25F;
    trf_material_desc loaded = reload_material(ctx, add_plane(ctx, &desc), "a.gltf");
    // The first pixel is now that of the bottom row: 128, 144, 160, 176, and 5 more in the other.
    assert_memory_equal(pixels_of(ctx, loaded.map), ((uint8_t[]){128, 144, 160, 149}), 4);
    assert_memory_equal(pixels_of(ctx, loaded.roughness_map) + 1, ((uint8_t[]){144, 165}), 2);
    assert_memory_equal(pixels_of(ctx, loaded.normal_map), ((uint8_t[]){128, 255 - 144, 160}), 3);
    assert_near(loaded.emissive.g * loaded.emissive_intensity, 2, 0);
    assert_near(loaded.clearcoat, 0.25, 0);
}

static void gltf_lights_still_shine_at_their_targets(void **state)
{
    trf_context *ctx = context_of(state);
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_SPOT);
    trf_node light;
    assert_ok(trf_light_create(ctx, TRF_NO_NODE, &desc, &light));
    assert_ok(trf_node_set_position(ctx, light, (trf_vec3){3, 4, 0}));
    light = trf_node_find_kind(ctx, save_and_load(ctx, light, "a.glb"), TRF_NODE_LIGHT);
    assert_xyz_near(trf_node_get_world_direction(ctx, light), -0.6, -0.8, 0, 1e-6);
}

static void blacken(void *pixels, uint32_t width, uint32_t height, void *user)
{
    (void)user;
    memset(pixels, 0, (size_t)width * height * 4);
}

static void a_jpeg_is_saved_as_it_came_until_it_is_painted(void **state)
{
    trf_context *ctx = context_of(state);
    assert_ok(
        trf_image_save(trf_texture_get_image(ctx, showcase_texture(ctx, 0, NULL)), "in.jpg", NULL));
    folder_write("in.mtl", "newmtl m\nmap_Kd in.jpg\n", 23);
    trf_node root = model_load_text(
        *state, "in.obj", "mtllib in.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    trf_material_desc loaded = reload_material(ctx, root, "my \"out\".obj");
    assert_same_file("my__out_-1.jpg", "in.jpg");
    assert_non_null(pixels_of(ctx, loaded.map));
    trf_texture map = model_material(ctx, trf_node_find_kind(ctx, root, TRF_NODE_MESH), 0).map;
    assert_ok(trf_texture_paint(ctx, map, blacken, NULL));
    assert_int_equal(pixels_of(ctx, reload_material(ctx, root, "black.obj").map)[0], 0);
}

static void obj_materials_of_one_name_stay_apart(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    trf_material sides[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
        desc.color.g = 0.25F * (float)i;
        assert_ok(trf_material_create(ctx, &desc, &sides[i]));
        assert_ok(trf_material_set_name(ctx, sides[i], AWKWARD_NAME));
    }
    trf_node mesh = showcase_add_mesh(ctx, TRF_NO_NODE, "", box, NULL);
    assert_ok(trf_mesh_set_materials(ctx, mesh, 2, sides));
    mesh = trf_node_find_kind(ctx, save_and_load(ctx, mesh, "box.obj"), TRF_NODE_MESH);
    assert_int_equal(model_measure(ctx, mesh).triangles, 4);
    assert_near(model_material(ctx, mesh, 0).color.g, 0, 0);
    assert_near(model_material(ctx, mesh, 1).color.g, 0.25, 1e-4);
    assert_string_equal(((fixture *)*state)->warnings, "");
}

static void ply_keeps_a_coloured_point_cloud(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry_desc points = trf_geometry_desc_default();
    points.vertex_count = 2;
    points.positions = points.colors = (const float[]){1, 0, 0.2158605F, 0, 1, 0};
    trf_geometry cloud;
    assert_ok(trf_geometry_create(ctx, &points, &cloud));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_POINTS);
    desc.vertex_colors = true;
    trf_node mesh = showcase_add_mesh(ctx, TRF_NO_NODE, "", cloud, &desc);
    assert_ok(trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_POINTS));
    mesh = trf_node_find_kind(ctx, save_and_load(ctx, mesh, "cloud.ply"), TRF_NODE_MESH);
    assert_int_equal(model_measure(ctx, mesh).points, 2);
    assert_corners(ctx, mesh, "color", 1, 0, 0.2158605F, 0, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(every_format_keeps_the_triangles_and_gives_the_same_bytes),
        folder_test(losses_are_named),
        folder_test(a_full_disk_leaves_no_file_of_the_set),
        folder_test(running_out_of_memory_leaves_nothing),
        folder_test(gltf_plays_tracks_that_it_has_no_form_for),
        folder_test(gltf_gets_its_maps_packed_and_the_right_way_up),
        folder_test(gltf_lights_still_shine_at_their_targets),
        folder_test(a_jpeg_is_saved_as_it_came_until_it_is_painted),
        folder_test(obj_materials_of_one_name_stay_apart),
        folder_test(ply_keeps_a_coloured_point_cloud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
