#include "io/three_text.h"

#include <trefoil/animation/clip.h>

#include <stdio.h>

static trf_track_desc track_of(trf_context *ctx, trf_node root, uint32_t clip, uint32_t index)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    assert_ok(trf_clip_get_track(ctx, trf_node_get_clip(ctx, root, clip), index, &track));
    return track;
}

/* Loads a clip of one track with one key, on a root whose child is the mesh "a.b". */
static trf_node load_track(fixture *fix, const char *name, const char *values)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'geometries':[" THREE_TRIANGLE
             "],'object':{'animations':['c'],'children':[{'uuid':'u',"
             "'name':'a.b','type':'Mesh','geometry':'g','morphTargetDictionary':{'blink':5}}]},"
             "'animations':[{'uuid':'c','tracks':[{'name':'%s','times':[2],'values':[%s]}]}]}",
             name, values);
    return three_load(fix, text);
}

#define NONE TRF_NO_INDEX

static void track_names_are_read_as_three_js_reads_them(void **state)
{
    static const struct {
        const char *name, *values, *node_name;
        trf_track_kind kind;
        uint32_t source_index, component, material_index;
        trf_material_property property;
    } cases[] = {
        {".scale", "1,1,1", "", TRF_TRACK_SCALE, 0, NONE, NONE, 0},
        {"u.position[z]", "1", "a.b", TRF_TRACK_POSITION, 1, 2, NONE, 0},
        {"rig:a.b.visible", "false", "a.b", TRF_TRACK_VISIBLE, 1, NONE, NONE, 0},
        {"a.b.material.opacity", "1", "a.b", TRF_TRACK_MATERIAL, 1, NONE, NONE,
         TRF_PROPERTY_OPACITY},
        {"a.b.material[3].emissive[g]", "1", "a.b", TRF_TRACK_MATERIAL, 1, 1, 3,
         TRF_PROPERTY_EMISSIVE},
        {"a.b.material.sheenColor[b]", "1", "a.b", TRF_TRACK_MATERIAL, 1, 2, NONE,
         TRF_PROPERTY_SHEEN_COLOR},
        {"a.b.material.linewidth", "1", "a.b", TRF_TRACK_MATERIAL, 1, NONE, NONE,
         TRF_PROPERTY_LINE_WIDTH},
        {"a.b.morphTargetInfluences[2]", "1", "a.b", TRF_TRACK_MORPH_WEIGHTS, 1, 2, NONE, 0},
        {"a.b.morphTargetInfluences[blink]", "1", "a.b", TRF_TRACK_MORPH_WEIGHTS, 1, 5, NONE, 0},
        {".bones[Arm.L[1]].quaternion", "0,0,0,1", "Arm.L[1]", TRF_TRACK_ROTATION, NONE, NONE, NONE,
         0},
        {"elsewhere.rotation[x]", "1", "elsewhere", TRF_TRACK_EULER, NONE, 0, NONE, 0},
    };
    fixture *fix = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trf_track_desc track =
            track_of(fix->ctx, load_track(fix, cases[i].name, cases[i].values), 0, 0);
        assert_string_equal(track.node_name, cases[i].node_name);
        assert_int_equal(track.kind, cases[i].kind);
        assert_int_equal(track.source_index, cases[i].source_index);
        assert_int_equal(track.component, cases[i].component);
        assert_int_equal(track.material_index, cases[i].material_index);
        assert_int_equal(track.property, cases[i].property);
    }
    assert_int_equal(fix->warning_count, 0);
}

static void other_tracks_warn_and_still_give_the_clip_its_length(void **state)
{
    static const char *const names[] = {"u.intensity", "u.map.offset",  "u.quaternion[x]",
                                        "u.color",     "u.position[w]", "position",
                                        "u.",          "u.position["};
    fixture *fix = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        trf_clip clip = trf_node_get_clip(fix->ctx, load_track(fix, names[i], "'text'"), 0);
        assert_int_equal(trf_clip_get_track_count(fix->ctx, clip), 0);
        assert_near(trf_clip_get_duration(fix->ctx, clip), 2, 0);
        assert_int_equal(fix->warning_count, i + 1);
        assert_contains(fix->warnings, names[i]);
    }
}

static void old_clips_have_keys_in_frames_and_no_owner(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root =
        three_load(*state, "{'object':{'animations':{}},'animations':[{'name':'old','fps':10,"
                           "'tracks':[{'name':'.scale','keys':[{'time':0,'value':[1,2,3]},"
                           "{'time':2},{'time':5,'value':[4,5,6]}]}]}]}");
    trf_track_desc track = track_of(ctx, root, 0, 0);
    assert_int_equal(track.key_count, 2);
    assert_floats_near(track.times, ((const float[]){0, 0.5F}), 2, 0);
    assert_floats_near(track.values, ((const float[]){1, 2, 3, 4, 5, 6}), 6, 0);
    assert_near(trf_clip_get_duration(ctx, trf_node_get_clip(ctx, root, 0)), 0.5, 0);
}

static void a_shared_clip_drives_the_nodes_of_each_owner(void **state)
{
    trf_context *ctx = context_of(state);
#define OWNER "{'animations':['c'],'children':[{'name':'arm'}]}"
    trf_node root = three_load(
        *state,
        "{'object':{'children':[" OWNER "," OWNER "]},'animations':[{'uuid':'c','duration':9,"
        "'blendMode':2501,'tracks':[{'name':'arm.scale[x]','times':[0],'values':[1]}]}]}");
    assert_int_equal(trf_node_get_clip_count(ctx, root), 1);
    assert_int_equal(track_of(ctx, root, 0, 0).source_index, 2);
    assert_int_equal(track_of(ctx, root, 0, 1).source_index, 4);
    assert_true(trf_clip_is_additive(ctx, trf_node_get_clip(ctx, root, 0)));
    assert_near(trf_clip_get_duration(ctx, trf_node_get_clip(ctx, root, 0)), 9, 0);
}

static void bad_keys_are_refused_at_their_track(void **state)
{
#define KEYS(keys) "{'object':{},'animations':[{'tracks':[{'name':'.scale[x]'," keys "}]}]}"
    three_assert_refused(*state, KEYS("'times':[1,0],'values':[1,1]"), TRF_ERROR_FORMAT,
                         "animations[0].tracks[0]");
    three_assert_refused(*state, KEYS("'times':[0,1],'values':[1]"), TRF_ERROR_FORMAT,
                         "animations[0].tracks[0]");
    three_assert_refused(*state, KEYS("'times':[0],'values':[1e99]"), TRF_ERROR_FORMAT,
                         "tracks[0].values[0]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(track_names_are_read_as_three_js_reads_them),
        fixture_test(other_tracks_warn_and_still_give_the_clip_its_length),
        fixture_test(old_clips_have_keys_in_frames_and_no_owner),
        fixture_test(a_shared_clip_drives_the_nodes_of_each_owner),
        fixture_test(bad_keys_are_refused_at_their_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
