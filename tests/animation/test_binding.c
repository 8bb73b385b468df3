#include "animation/puppet.h"

#include <stdio.h>

static void play_at(trf_context *ctx, trf_node root, const char *name, double time)
{
    trf_mixer mixer = mixer_for(ctx, root);
    assert_ok(trf_mixer_play(ctx, mixer, name));
    advance(ctx, mixer, 1, time);
}

static trf_node add_indexed(trf_context *ctx, trf_node parent, const char *name, uint32_t index)
{
    trf_node node = add_node(ctx, parent, name);
    assert_ok(trf_node_set_source_index(ctx, node, index));
    return node;
}

static void a_track_prefers_its_source_index_and_falls_back_on_its_name(void **state)
{
    trf_context *ctx = context_of(state);
    const struct {
        const char *name;
        uint32_t index;
        int target; /* -1 for none */
    } cases[] = {
        {"leg", 2, 2}, {"leg", 1, 1}, {"leg", 9, 1},         {"leg", TRF_NO_INDEX, 1},
        {"", 3, 3},    {"", 1, -1},   {"", TRF_NO_INDEX, 0}, {"arm", 2, -1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trf_node root = add_node(ctx, TRF_NO_NODE, "root");
        trf_node nodes[4] = {root};
        for (uint32_t n = 1; n < 4; n++) {
            nodes[n] = add_indexed(ctx, root, n < 3 ? "leg" : "", n);
        }
        trf_track_desc track =
            track_of(TRF_TRACK_POSITION, cases[i].name, FLOATS(0), FLOATS(1, 0, 0));
        track.source_index = cases[i].index;
        add_clip(ctx, root, "move", track);
        play_at(ctx, root, "move", 0);
        for (int n = 0; n < 4; n++) {
            assert_near(x_of(ctx, nodes[n]), n == cases[i].target, 0);
        }
    }
}

static void missing_targets_are_one_warning_and_the_rest_plays(void **state)
{
    trf_context *ctx = context_of(state);
    const fixture *fix = *state;
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    add_morphing_mesh(ctx, root, "face", TRF_NO_MATERIAL);
    trf_clip clip = add_slide(ctx, root, "Walk", "", 0, 4, 1);
    add_track(ctx, clip, track_of(TRF_TRACK_ROTATION, "tail", FLOATS(0), FLOATS(0, 1, 0, 0)));
    trf_track_desc frown = track_of(TRF_TRACK_MORPH_WEIGHTS, "face", FLOATS(0), FLOATS(1));
    frown.morph_name = "frown";
    add_track(ctx, clip, frown);

    play_at(ctx, root, "Walk", 0.5);

    assert_near(x_of(ctx, root), 2, 0);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "\"Walk\": 2 of 3 tracks");
    assert_contains(fix->warnings, "rotation track of \"tail\"");
}

static void a_weight_track_moves_the_vertices(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_morphing_mesh(ctx, TRF_NO_NODE, "", TRF_NO_MATERIAL);
    add_clip(ctx, mesh, "rise", track_of(TRF_TRACK_MORPH_WEIGHTS, "", FLOATS(0, 1), FLOATS(0, 1)));
    play_at(ctx, mesh, "rise", 0.5);
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, mesh, &measure));
    trf_box3 bounds = measure.bounds;
    assert_xyz_near(bounds.min, 0, 0.5, 0, 1e-6);
    assert_xyz_near(bounds.max, 1, 1.5, 0, 1e-6);
}

static void a_morph_track_on_a_group_drives_its_parts_alone(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node head = add_node(ctx, TRF_NO_NODE, "head");
    trf_node meshes[3];
    for (int i = 0; i < 3; i++) {
        meshes[i] = add_morphing_mesh(ctx, head, i < 2 ? "head" : "hat", TRF_NO_MATERIAL);
    }
    trf_track_desc track = track_of(TRF_TRACK_MORPH_WEIGHTS, "head", FLOATS(0), FLOATS(0.75f));
    track.morph_name = "out";
    add_clip(ctx, head, "talk", track);
    play_at(ctx, head, "talk", 0);
    for (int i = 0; i < 3; i++) {
        assert_near(trf_mesh_get_morph_weight(ctx, meshes[i], 0), 0, 0);
        assert_near(trf_mesh_get_morph_weight(ctx, meshes[i], 1), i < 2 ? 0.75 : 0, 0);
    }
}

static void assert_color(const trf_context *ctx, trf_node mesh, floats expected)
{
    float color[3];
    assert_ok(trf_mesh_get_property(ctx, mesh, 0, TRF_PROPERTY_COLOR, color));
    assert_floats_near(color, expected.items, 3, 0);
}

static void a_colour_track_spares_the_shared_material_and_gives_it_back(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material material;
    assert_ok(trf_material_create(ctx, NULL, &material));
    trf_node lamp = add_morphing_mesh(ctx, TRF_NO_NODE, "", material);
    trf_node other = add_morphing_mesh(ctx, TRF_NO_NODE, "", material);
    add_clip(ctx, lamp, "glow", track_of(TRF_TRACK_MATERIAL, "", FLOATS(0), FLOATS(1, 0.5f, 0)));
    trf_mixer mixer = mixer_for(ctx, lamp);
    start(ctx, mixer, "glow", 1);
    advance(ctx, mixer, 1, 0);
    assert_color(ctx, lamp, FLOATS(1, 0.5f, 0));
    assert_color(ctx, other, FLOATS(1, 1, 1));

    assert_ok(trf_mixer_stop_all(ctx, mixer));
    assert_ok(trf_material_set_color(ctx, material, (trf_color){0, 0, 0.25f}));
    assert_color(ctx, lamp, FLOATS(0, 0, 0.25f));
}

static void a_clip_plays_on_another_model_with_the_same_names(void **state)
{
    trf_context *ctx = context_of(state);
    trf_clip clip = add_slide(ctx, add_node(ctx, TRF_NO_NODE, ""), "Walk", "hip", 0, 4, 1);
    trf_node scene = add_node(ctx, TRF_NO_NODE, "");
    trf_node first = add_node(ctx, add_node(ctx, scene, "first"), "hip");
    trf_node second = add_node(ctx, add_node(ctx, scene, "second"), "hip");
    trf_mixer mixer = mixer_for(ctx, scene);
    trf_action further;
    trf_action usual;
    assert_ok(
        trf_mixer_create_action(ctx, mixer, clip, trf_node_get_parent(ctx, second), &further));
    assert_ok(trf_mixer_get_action(ctx, mixer, clip, &usual));
    assert_ok(trf_mixer_play(ctx, mixer, "Walk"));
    assert_ok(trf_action_set_time(ctx, further, 0.5));
    assert_ok(trf_action_play(ctx, further));
    advance(ctx, mixer, 1, 0.25);
    assert_near(x_of(ctx, first), 1, 0);
    assert_near(x_of(ctx, second), 3, 0);
}

static void what_no_track_drives_is_left_alone(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_node turning = add_node(ctx, root, "turning");
    trf_node sheared = add_node(ctx, root, "sheared");
    trf_node manual = add_node(ctx, root, "manual");
    trf_clip clip = add_slide(ctx, root, "all", "sheared", 2, 2, 1);
    add_track(ctx, clip, track_of(TRF_TRACK_SCALE, "turning", FLOATS(0), FLOATS(3, 3, 3)));
    add_track(ctx, clip, track_of(TRF_TRACK_POSITION, "manual", FLOATS(0), FLOATS(4, 0, 0)));
    trf_mixer mixer = mixer_for(ctx, root);
    start(ctx, mixer, "all", 1);

    trf_mat4 shear = trf_mat4_identity();
    shear.m[4] = 0.5f;
    assert_ok(trf_node_set_matrix(ctx, sheared, shear));
    assert_ok(trf_node_set_auto_update(ctx, manual, false));
    assert_ok(trf_node_set_position(ctx, turning, trf_vec3_make(7, 0, 0)));
    assert_ok(trf_node_set_euler(ctx, turning, trf_euler_make(0, 9, 0, TRF_EULER_XYZ)));
    advance(ctx, mixer, 1, 0);

    shear.m[12] = 2;
    assert_floats_near(trf_node_get_matrix(ctx, sheared).m, shear.m, 16, 0);
    assert_near(trf_node_get_euler(ctx, turning).y, 9, 0);
    assert_near(trf_node_get_matrix(ctx, turning).m[0], 3 * cos(9), 1e-5);
    assert_near(x_of(ctx, turning), 7, 0);
    assert_near(x_of(ctx, manual), 4, 0);
    assert_near(trf_node_get_matrix(ctx, manual).m[12], 0, 0);
}

static void nodes_may_move_in_the_tree_or_go_while_they_play(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_node doomed = add_morphing_mesh(ctx, root, "doomed", TRF_NO_MATERIAL);
    trf_node moved = add_node(ctx, root, "moved");
    trf_clip clip = add_slide(ctx, root, "all", "doomed", 0, 8, 1);
    add_track(ctx, clip, track_of(TRF_TRACK_POSITION, "moved", FLOATS(0), FLOATS(3, 0, 0)));
    add_track(ctx, clip, track_of(TRF_TRACK_MORPH_WEIGHTS, "doomed", FLOATS(0), FLOATS(1, 1)));
    add_track(ctx, clip, track_of(TRF_TRACK_MATERIAL, "doomed", FLOATS(0), FLOATS(0, 1, 0)));
    add_track(ctx, clip, track_of(TRF_TRACK_EULER, "doomed", FLOATS(0), FLOATS(0, 1, 0)));
    trf_mixer mixer = mixer_for(ctx, root);
    start(ctx, mixer, "all", 1);

    assert_ok(trf_node_destroy(ctx, doomed));
    trf_node newcomer = add_node(ctx, root, "doomed");
    assert_ok(trf_node_set_parent(ctx, moved, newcomer));
    advance(ctx, mixer, 1, 0.5);
    assert_near(x_of(ctx, newcomer), 0, 0);
    assert_near(x_of(ctx, moved), 3, 0);

    assert_ok(trf_node_destroy(ctx, root));
    advance(ctx, mixer, 1, 0.5);
    assert_ok(trf_mixer_stop_all(ctx, mixer));
    assert_ok(trf_mixer_play(ctx, mixer, "all"));
    advance(ctx, mixer, 1, 0.5);
    assert_true(trf_clip_is_valid(ctx, clip));
    trf_mixer_destroy(ctx, mixer);
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
}

static void a_large_scene_binds_a_clip_for_each_node_and_sees_renames(void **state)
{
    trf_context *ctx = context_of(state);
    enum {
        COUNT = 1500
    };
    static trf_node nodes[COUNT];
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    char name[16];
    for (int i = 0; i < COUNT; i++) {
        snprintf(name, sizeof name, "%d", i);
        nodes[i] = add_node(ctx, root, i + 1 < COUNT ? name : "unnamed so far");
        add_slide(ctx, root, name, name, i, i, 1);
    }
    trf_mixer mixer = mixer_for(ctx, root);
    for (int i = 0; i < COUNT; i++) {
        snprintf(name, sizeof name, "%d", i);
        assert_ok(trf_node_set_name(ctx, nodes[i], name));
        start(ctx, mixer, name, 1);
    }
    advance(ctx, mixer, 1, 0);
    for (int i = 0; i < COUNT; i++) {
        assert_near(x_of(ctx, nodes[i]), i, 0);
    }
}

static void a_mixer_that_outlives_many_targets_does_not_grow(void **state)
{
    trf_context *ctx = context_of(state);
    const fixture *fix = *state;
    trf_node scene = add_node(ctx, TRF_NO_NODE, "");
    trf_clip clip = add_slide(ctx, scene, "pop", "", 1, 1, 1);
    add_track(ctx, clip, track_of(TRF_TRACK_VISIBLE, "", FLOATS(0), FLOATS(0)));
    trf_mixer mixer = mixer_for(ctx, scene);
    size_t settled_bytes = 0;
    for (int round = 0; round < 1000; round++) {
        trf_node spark = add_node(ctx, scene, "");
        trf_action action;
        assert_ok(trf_mixer_create_action(ctx, mixer, clip, spark, &action));
        assert_ok(trf_action_play(ctx, action));
        advance(ctx, mixer, 1, 0.1);
        assert_true(x_of(ctx, spark) == 1 && !trf_node_get_visible(ctx, spark));
        assert_ok(trf_node_destroy(ctx, spark));
        trf_action_destroy(ctx, action);
        settled_bytes = round == 500 ? fix->live_bytes : settled_bytes;
    }
    assert_int_equal(fix->live_bytes, settled_bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_track_prefers_its_source_index_and_falls_back_on_its_name),
        fixture_test(missing_targets_are_one_warning_and_the_rest_plays),
        fixture_test(a_weight_track_moves_the_vertices),
        fixture_test(a_morph_track_on_a_group_drives_its_parts_alone),
        fixture_test(a_colour_track_spares_the_shared_material_and_gives_it_back),
        fixture_test(a_clip_plays_on_another_model_with_the_same_names),
        fixture_test(what_no_track_drives_is_left_alone),
        fixture_test(nodes_may_move_in_the_tree_or_go_while_they_play),
        fixture_test(a_large_scene_binds_a_clip_for_each_node_and_sees_renames),
        fixture_test(a_mixer_that_outlives_many_targets_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
