/* Nodes, cameras, lights, instances, skins and clips. */
#include "io/gltf_file.h"

#include <trefoil/animation.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LIGHTS(list) "'extensions':{'KHR_lights_punctual':{'lights':[" list "]}},"
#define LIT(index)   "'extensions':{'KHR_lights_punctual':{'light':" #index "}}"

static const gltf_file no_data;

static trf_box3 bounds_of(trf_context *ctx, trf_node node)
{
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, node, &measure));
    return measure.bounds;
}

static void nodes_keep_their_names_order_and_transforms(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root =
        gltf_load(*state, &no_data,
                  "'scenes':[{'name':'Stage','nodes':[2]}],'nodes':[{'name':'a.b [1] \\u5c4b\\n'},"
                  "{'name':'twin','matrix':[2,0,0,0,0,2,0,0,0,0,2,0,1,0,0,1]},"
                  "{'name':'twin','children':[1,0],'translation':[0,0,5],'scale':[3,1,1],"
                  "'rotation':[0,0,0.70710678,0.70710678]},{'name':'unused'}]");
    assert_string_equal(trf_node_get_name(ctx, root), "Stage");
    const uint32_t order[] = {TRF_NO_INDEX, 2, 1, 0};
    trf_node node = root;
    for (size_t i = 0; i < COUNT_OF(order); i++, node = trf_node_get_next(ctx, root, node)) {
        assert_true(node.id && trf_node_get_source_index(ctx, node) == order[i]);
    }
    assert_int_equal(node.id, 0);
    assert_string_equal(trf_node_get_name(ctx, gltf_node(ctx, root, 0)), "a.b [1] \xe5\xb1\x8b\n");
    assert_string_equal(trf_node_get_name(ctx, gltf_node(ctx, root, 1)), "twin");
    trf_vec3 point = trf_node_local_to_world(ctx, gltf_node(ctx, root, 1), (trf_vec3){1, 0, 0});
    assert_xyz_near(point, 0, 9, 5, 1e-5);
}

static void a_rounded_rotation_is_composed_as_written_and_keeps_its_scale(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = gltf_load(*state, &no_data,
                              "'nodes':[{'rotation':[0,0,0.707,0.707],'scale':[10,1,-1]},"
                              "{'rotation':[0,0,5,5]},{'rotation':[0,0,0,0]}]");
    trf_vec3 x = {1, 0, 0};
    // 1 - 2 * 0.707^2 and 2 * 0.707^2, times 10.
    trf_node rounded = gltf_node(ctx, root, 0);
    assert_xyz_near(trf_node_local_to_world(ctx, rounded, x), 0.00302, 9.99698, 0, 1e-5);
    assert_xyz_near(trf_node_get_scale(ctx, rounded), 10, 1, -1, 0);
    assert_xyz_near(trf_node_local_to_world(ctx, gltf_node(ctx, root, 1), x), 0, 1, 0, 1e-6);
    assert_xyz_near(trf_node_local_to_world(ctx, gltf_node(ctx, root, 2), x), 1, 0, 0, 0);
}

static void the_scene_is_the_callers_else_the_files(void **state)
{
    fixture *fix = *state;
    const char *members = "'scene':1,'scenes':[{'name':'first'},{'name':'second'}]";
    assert_string_equal(trf_node_get_name(fix->ctx, gltf_load(fix, &no_data, members)), "second");

    file_bytes glb = gltf_as_glb(&no_data, members);
    trf_load_desc desc = fixture_load_desc(fix);
    desc.scene = 0;
    trf_asset *asset;
    assert_ok(trf_asset_load_memory(glb.bytes, glb.size, &desc, &asset, NULL));
    assert_string_equal(trf_node_get_name(trf_asset_get_context(asset), trf_asset_get_root(asset)),
                        "first");
    trf_asset_destroy(asset);
    desc.scene = 2;
    assert_refused(&desc, glb.bytes, glb.size, TRF_ERROR_NOT_FOUND, "scene 2 does not exist");
}

static void a_child_listed_among_the_roots_stays_a_child(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root =
        gltf_load(*state, &no_data, "'scenes':[{'nodes':[0,1,1]}],'nodes':[{},{'children':[0]}]");
    assert_int_equal(trf_nodes_get_count(ctx), 3);
    assert_int_equal(trf_node_get_parent(ctx, gltf_node(ctx, root, 0)).id,
                     gltf_node(ctx, root, 1).id);
}

static void a_node_with_several_parts_is_a_group_of_them(void **state)
{
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    trf_node root = gltf_load(
        *state, &file,
        LIGHTS("{'type':'point'}") "'cameras':[{'type':'perspective','perspective':{'yfov':1}}],"
                                   "'meshes':[{'primitives':[{" TRIANGLE
                                   "},{'attributes':{}},{" TRIANGLE "}]}],"
                                   "'nodes':[{'name':'all','mesh':0,'camera':0,'children':[1]," LIT(
                                       0) "},{'camera':0}]");
    trf_node group = gltf_node(ctx, root, 0);
    assert_int_equal(trf_node_get_kind(ctx, group), TRF_NODE_GROUP);
    const trf_node_kind kinds[] = {TRF_NODE_MESH, TRF_NODE_MESH, TRF_NODE_CAMERA, TRF_NODE_LIGHT};
    trf_node part = trf_node_get_first_child(ctx, group);
    for (size_t i = 0; i < COUNT_OF(kinds); i++, part = trf_node_get_next_sibling(ctx, part)) {
        assert_int_equal(trf_node_get_kind(ctx, part), kinds[i]);
        assert_string_equal(trf_node_get_name(ctx, part), "all");
        assert_int_equal(trf_node_get_source_index(ctx, part), 0);
    }
    assert_int_equal(part.id, gltf_node(ctx, root, 1).id);
    assert_int_equal(trf_node_get_kind(ctx, part), TRF_NODE_CAMERA);
}

static void cameras_have_their_lenses_and_a_blind_one_warns(void **state)
{
    fixture *fix = *state;
    trf_node root = gltf_load(
        fix, &no_data,
        "'cameras':[{'type':'perspective','perspective':{'yfov':0.5,'aspectRatio':2,'znear':0.25}},"
        "{'type':'orthographic','orthographic':{'xmag':4,'ymag':3,'znear':0,'zfar':9}},"
        "{'type':'perspective','perspective':{'yfov':0}}],"
        "'nodes':[{'camera':0},{'camera':1},{'camera':2}]");
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_camera_get_desc(fix->ctx, gltf_node(fix->ctx, root, 0), &lens));
    assert_true(lens.fov == 0.5F && lens.aspect == 2 && lens.near_plane == 0.25F);
    assert_true(isinf(lens.far_plane));
    assert_ok(trf_camera_get_desc(fix->ctx, gltf_node(fix->ctx, root, 1), &lens));
    assert_int_equal(lens.projection, TRF_PROJECTION_ORTHOGRAPHIC);
    assert_true(lens.left == -4 && lens.right == 4 && lens.bottom == -3 && lens.top == 3);
    assert_true(lens.near_plane == 0 && lens.far_plane == 9);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "cameras[2]: the default lens is used");
}

static void lights_shine_forward_from_their_nodes(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = gltf_load(
        *state, &no_data,
        LIGHTS(
            "{'type':'directional'},{'type':'spot','color':[1,0.5,0],'intensity':40,'range':7,"
            "'spot':{'innerConeAngle':0.25,'outerConeAngle':1}}") "'nodes':[{" LIT(0) "},{" LIT(1) "}]");
    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    assert_ok(trf_light_get_desc(ctx, gltf_node(ctx, root, 0), &light));
    assert_true(light.kind == TRF_LIGHT_DIRECTIONAL && light.aim == TRF_AIM_FORWARD);
    assert_xyz_near(trf_node_get_position(ctx, gltf_node(ctx, root, 0)), 0, 0, 0, 0);
    assert_ok(trf_light_get_desc(ctx, gltf_node(ctx, root, 1), &light));
    assert_true(light.kind == TRF_LIGHT_SPOT && light.color.g == 0.5F && light.intensity == 40);
    assert_true(light.distance == 7 && light.angle == 1 && light.penumbra == 0.75F);
}

static void instances_have_their_transforms_and_colours(void **state)
{
    enum {
        COUNT = 70
    };
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    float vectors[COUNT][3];
    int16_t rotations[COUNT][4] = {{0}};
    for (int i = 0; i < COUNT; i++) {
        memcpy(vectors[i], (float[]){(float)i, 1, 2}, sizeof vectors[i]);
        rotations[i][2] = 32767;
    }
    gltf_add(&file, F32, "VEC3", COUNT, vectors, sizeof vectors);
    gltf_add(&file, I16, "VEC4n", COUNT, rotations, sizeof rotations);
    trf_node root = gltf_load(*state, &file,
                              "'meshes':[{'primitives':[{" TRIANGLE "}]}],'nodes':[{'mesh':0,"
                              "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
                              "{'TRANSLATION':1,'ROTATION':2,'SCALE':1,'_COLOR_0':1}}}}]");
    trf_node mesh = gltf_node(ctx, root, 0);
    assert_int_equal(trf_mesh_get_instance_count(ctx, mesh), COUNT);
    trf_mat4 last = trf_mesh_get_instance_matrix(ctx, mesh, 69);
    assert_floats_near(last.m, ((float[]){-69, 0, 0, 0, 0, -1, 0, 0, 0, 0, 2, 0, 69, 1, 2, 1}), 16,
                       0);
    assert_near(trf_mesh_get_instance_color(ctx, mesh, 69).r, 69, 0);
}

static void joints_alone_place_a_skinned_mesh_even_from_outside_the_scene(void **state)
{
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, U16, uint16_t, "VEC4", 3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
    GLTF_ADD(&file, F32, float, "VEC4", 3, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    trf_mat4 binds[] = {trf_mat4_identity(), trf_mat4_from_translation((trf_vec3){0, -1, 0})};
    gltf_add(&file, F32, "MAT4", 2, binds, sizeof binds);
#define SKINNED "{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}"
    trf_node root =
        gltf_load(*state, &file,
                  "'meshes':[{'primitives':[" SKINNED "," SKINNED "]}],'scenes':[{'nodes':[0,1]}],"
                  "'skins':[{'joints':[1,3],'inverseBindMatrices':3}],"
                  "'nodes':[{'mesh':0,'skin':0,'translation':[100,0,0]},{'translation':[0,0,2]},"
                  "{'mesh':0,'children':[3],'translation':[0,4,0]},{'translation':[0,4,2]}]");
    trf_box3 bounds = bounds_of(ctx, root);
    assert_xyz_near(bounds.min, 0, 0, 2, 1e-5);
    assert_xyz_near(bounds.max, 1, 8, 2, 1e-5);
}

static trf_track_desc track_of(const trf_context *ctx, trf_clip clip, uint32_t index)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    assert_ok(trf_clip_get_track(ctx, clip, index, &track));
    return track;
}

static void animations_become_clips_on_the_root(void **state)
{
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, F32, float, "SCALAR", 2, 0, 2);
    GLTF_ADD(&file, F32, float, "VEC3", 6, 9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 6, 0, 9, 9, 9);
    GLTF_ADD(&file, I8, int8_t, "VEC4n", 2, 0, 0, 0, 127, 0, -127, 0, 0);
    GLTF_ADD(&file, U8, uint8_t, "SCALARn", 4, 0, 255, 255, 51);
    GLTF_ADD(&file, F32, float, "SCALAR", 3, 0, 1, 5);
    trf_node root = gltf_load(
        *state, &file,
        "'meshes':[{'primitives':[{" TRIANGLE ",'targets':[{},{}]}]}],'scenes':[{'nodes':[0,1]}],"
        "'nodes':[{},{'name':'face','mesh':0},{}],'animations':[{'name':'Wave','samplers':["
        "{'input':1,'output':2,'interpolation':'CUBICSPLINE'},{'input':1,'output':4},"
        "{'input':1,'output':3,'interpolation':'STEP'},{'input':5,'output':0}],'channels':["
        "{'sampler':0,'target':{'node':0,'path':'translation'}},"
        "{'sampler':2,'target':{'node':1,'path':'rotation'}},"
        "{'sampler':1,'target':{'node':1,'path':'weights'}},{'sampler':1,'target':{'path':'pointer'"
        "}},"
        "{'sampler':3,'target':{'node':2,'path':'scale'}}]},{'samplers':[],'channels':[]}]");
    assert_int_equal(trf_node_get_clip_count(ctx, root), 2);
    trf_clip clip = trf_node_get_clip(ctx, root, 0);
    assert_string_equal(trf_clip_get_name(ctx, clip), "Wave");
    assert_int_equal(trf_clip_get_track_count(ctx, clip), 3);
    assert_near(trf_clip_get_duration(ctx, clip), 5, 0);

    // Half way, a Hermite spline is at the mean of its ends plus dt / 8 of its slopes' difference.
    float value[4];
    assert_ok(trf_clip_sample_track(ctx, clip, 0, 1, 4, value));
    assert_floats_near(value, ((float[]){1, 3, 0}), 3, 1e-6);
    assert_true(track_of(ctx, clip, 0).source_index == 0 && !*track_of(ctx, clip, 0).node_name);

    trf_track_desc turn = track_of(ctx, clip, 1);
    assert_true(turn.kind == TRF_TRACK_ROTATION && turn.interpolation == TRF_INTERPOLATION_STEP);
    assert_true(turn.source_index == 1 && strcmp(turn.node_name, "face") == 0);
    assert_floats_near(turn.values, ((float[]){0, 0, 0, 1, 0, -1, 0, 0}), 8, 0);

    assert_int_equal(track_of(ctx, clip, 2).kind, TRF_TRACK_MORPH_WEIGHTS);
    assert_ok(trf_clip_sample_track(ctx, clip, 2, 1, 4, value));
    assert_floats_near(value, ((float[]){0.5F, 0.6F}), 2, 1e-6);
}

static void a_weights_channel_moves_the_vertices(void **state)
{
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, F32, float, "VEC3", 3, 0, 1, 0, 0, 1, 0, 0, 1, 0);
    GLTF_ADD(&file, F32, float, "SCALAR", 2, 0, 1);
    const char *members = ONE_MESH(
        TRIANGLE ",'targets':[{'POSITION':1}]") ",'animations':[{"
                                                "'name':'Rise','samplers':[{'input':2,'output':2}],"
                                                "'channels':[{'sampler':0,'target':{'node':0,'path'"
                                                ":'weights'}}]}]";
    trf_node root = gltf_load(*state, &file, members);
    trf_mixer mixer;
    trf_measure measure = trf_measure_default();
    assert_ok(trf_mixer_create(ctx, root, &mixer));
    assert_ok(trf_mixer_play(ctx, mixer, "Rise"));
    assert_ok(trf_mixer_set_time(ctx, mixer, 0.5));
    assert_ok(trf_node_measure(ctx, root, &measure));
    assert_xyz_near(measure.bounds.min, 0, 0.5, 0, 1e-6);
    assert_xyz_near(measure.bounds.max, 1, 1.5, 0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(nodes_keep_their_names_order_and_transforms),
        fixture_test(a_rounded_rotation_is_composed_as_written_and_keeps_its_scale),
        fixture_test(the_scene_is_the_callers_else_the_files),
        fixture_test(a_child_listed_among_the_roots_stays_a_child),
        fixture_test(a_node_with_several_parts_is_a_group_of_them),
        fixture_test(cameras_have_their_lenses_and_a_blind_one_warns),
        fixture_test(lights_shine_forward_from_their_nodes),
        fixture_test(instances_have_their_transforms_and_colours),
        fixture_test(joints_alone_place_a_skinned_mesh_even_from_outside_the_scene),
        fixture_test(animations_become_clips_on_the_root),
        fixture_test(a_weights_channel_moves_the_vertices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
