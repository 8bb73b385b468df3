/* three.js's model format 3. */
#include "io/folder.h"
#include "io/three_text.h"
#include "support/oracle.h"

#include <trefoil/animation.h>
#include <trefoil/geometry.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SQUARE   "'vertices':[0,0,0, 1,0,0, 1,1,0, 0,1,0]"
#define TRIANGLE SQUARE ",'faces':[0,0,1,2]"

#define FRAMES                                                                                     \
    "'morphTargets':[{'name':'bird_fly_001','vertices':[0,0,2, 1,0,2, 1,1,2, 0,1,2]},"             \
    "{'name':'bird_fly_002','vertices':[[0,0,6],[1,0,6],[1,1,6],[0,1,6]]}]"

/* The corner (1, 1, 0) follows the hand, which the clip turns a quarter about (1, 0, 0). */
#define RIG                                                                                        \
    "'bones':[{'name':'hand','parent':1,'pos':[1,0,0]},{'name':'arm','parent':-1}],"               \
    "'skinIndices':[1,0, 1,0, 0,0, 1,0],'skinWeights':[1,0, 1,0, 0.5,0, 1,0],"                     \
    "'animation':{'name':'wave','length':2,'hierarchy':[{'keys':[{'time':0,'rot':[0,0,0,1]},"      \
    "{'time':0.5,'scl':[1,1,1]},{'time':1,'rot':[0,0,-0.70710678,0.70710678]}]}]}"

static const float *attribute_of(trf_context *ctx, trf_node mesh, const char *name)
{
    const float *values =
        trf_geometry_get_attribute(ctx, trf_mesh_get_geometry(ctx, mesh), name, NULL);
    assert_non_null(values);
    return values;
}

static trf_material_desc material_of(trf_context *ctx, trf_node mesh, uint32_t index)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    assert_ok(trf_material_get_desc(ctx, trf_mesh_get_material(ctx, mesh, index), &desc));
    return desc;
}

static trf_measure measure_at(trf_context *ctx, trf_node root, const char *clip, double time)
{
    if (clip) {
        trf_mixer mixer;
        assert_ok(trf_mixer_create(ctx, root, &mixer));
        assert_ok(trf_mixer_play(ctx, mixer, clip));
        assert_ok(trf_mixer_update(ctx, mixer, time));
    }
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, root, &measure));
    return measure;
}

static trf_node load_oracle_model(fixture *fix, oracle *script)
{
    static const char *const before[] = {"{'scale':4,'vertices':[",
                                         "],'normals':[",
                                         "],'colors':[",
                                         "],'uvs':[[",
                                         "],[",
                                         "]],'faces':["};
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (size_t list = 0; list < COUNT_OF(before); list++) {
        assert_true(oracle_find(script, "list"));
        for (const char *gap = before[list]; oracle_has_more(script); gap = ",") {
            fprintf(stream, "%s%.9g", gap, oracle_double(script));
        }
    }
    fputs("]}", stream);
    fclose(stream);
    trf_node mesh = three_load(fix, text);
    free(text);
    return mesh;
}

static void every_type_of_face_is_read_as_r68_reads_it(void **state)
{
    trf_context *ctx = context_of(state);
    oracle script = oracle_open("three-legacy");
    trf_node mesh = load_oracle_model(*state, &script);
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    uint32_t group_count;
    const trf_group *group = trf_geometry_get_groups(ctx, geometry, &group_count);
    const uint32_t *indices = trf_geometry_get_indices(ctx, geometry, NULL);
    assert_int_equal(group_count, 3);
    for (; group_count > 0; group_count--, group++) {
        for (uint32_t i = 0; i < group->count; i++) {
            size_t vertex = indices[group->first + i];
            assert_true(oracle_find(&script, "corner"));
            oracle_expect(&script, group->material_index, 0);
            oracle_expect_floats(&script, attribute_of(ctx, mesh, "position") + 3 * vertex, 3,
                                 1e-6);
            oracle_expect_floats(&script, attribute_of(ctx, mesh, "normal") + 3 * vertex, 3, 1e-5);
            const trf_color *colors = (const trf_color *)attribute_of(ctx, mesh, "color");
            trf_vec3 encoded = trf_color_to_srgb(colors[vertex]);
            oracle_expect_value(&script, encoded, 1e-4);
            oracle_expect_floats(&script, attribute_of(ctx, mesh, "uv") + 2 * vertex, 2, 1e-6);
            oracle_expect_floats(&script, attribute_of(ctx, mesh, "uv1") + 2 * vertex, 2, 1e-6);
        }
    }
    assert_null(oracle_next(&script));
    oracle_close(&script);
}

static void corners_are_shared_and_what_no_face_needs_is_skipped(void **state)
{
    trf_context *ctx = context_of(state);
    // The bit 4 is one uv for a whole face, and an empty layer takes no numbers.
    trf_node mesh = three_load(*state, "\xef\xbb\xbf{" SQUARE ",'uvs':[[],[0,0]],\r\n"
                                       "'faces':[4,0,1,2,0, 0,0,2,3]}");
    assert_int_equal(trf_geometry_get_vertex_count(ctx, trf_mesh_get_geometry(ctx, mesh)), 4);
    assert_int_equal(measure_at(ctx, mesh, NULL, 0).triangles, 2);
    mesh = three_load(*state, "{'vertices':[],'faces':[]}");
    assert_int_equal(measure_at(ctx, mesh, NULL, 0).triangles, 0);
}

static void faces_pick_their_materials(void **state)
{
    fixture *fix = *state;
    trf_node mesh = three_load(
        fix, "{" SQUARE ",'faces':[2,0,1,2,1, 3,0,1,2,3,0, 2,0,1,2,2],'materials':["
             "{'colorDiffuse':[1,0.5,0],'colorAmbient':[0,0,1],'transparency':0.25,"
             "'wireframe':true,'blending':'AdditiveBlending'},{'shading':'Phong','specularCoef':80,"
             "'doubleSided':true,'mapDiffuse':'wood.png','mapDiffuseRepeat':[2,1]}]}");
    trf_material_desc first = material_of(fix->ctx, mesh, 0);
    assert_int_equal(first.kind, TRF_MATERIAL_LAMBERT);
    assert_near(first.color.g, 0.214041, 1e-4);
    assert_near(first.opacity, 0.25, 0);
    assert_true(first.transparent && first.wireframe && first.use_ambient);
    assert_near(first.ambient.r, 0, 0);
    assert_int_equal(first.blending, TRF_BLENDING_ADDITIVE);

    trf_material_desc second = material_of(fix->ctx, mesh, 1);
    assert_int_equal(second.kind, TRF_MATERIAL_PHONG);
    assert_near(second.shininess, 80, 0);
    assert_false(second.use_ambient);
    assert_int_equal(second.blending, TRF_BLENDING_NORMAL);
    assert_int_equal(second.side, TRF_SIDE_DOUBLE);
    trf_texture_desc map = trf_texture_desc_default();
    assert_ok(trf_texture_get_desc(fix->ctx, second.map, &map));
    assert_int_equal(map.wrap_u, TRF_WRAP_REPEAT);
    assert_int_equal(map.wrap_v, TRF_WRAP_CLAMP);

    assert_int_equal(measure_at(fix->ctx, mesh, NULL, 0).triangles, 3);
    assert_contains(fix->warnings, "the faces of material 2 are not drawn");
    assert_contains(fix->warnings, "wood.png");
}

static void morph_targets_are_frames_with_a_clip_for_each_label(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = three_load(*state, "{'scale':2," TRIANGLE "," FRAMES "}");
    assert_xyz_near(measure_at(ctx, mesh, NULL, 0).bounds.max, 0.5, 0.5, 0, 0);
    assert_xyz_near(measure_at(ctx, mesh, "fly", 0.025).bounds.max, 0.5, 0.5, 1.5, 1e-6);
}

static void morph_colours_paint_the_faces(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = three_load(
        *state,
        "{" SQUARE ",'faces':[0,0,1,2, 0,0,2,3],'materials':[{'colorDiffuse':[0,0,0]}]," FRAMES
        ",'morphColors':[{'colors':[1,0,0, 0,1,0]},{'colors':[0,0,1, 0,1,0]}]}");
    assert_true(material_of(ctx, mesh, 0).vertex_colors);
    assert_near(material_of(ctx, mesh, 0).color.r, 1, 0);
    const float colors[] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0};
    assert_floats_near(attribute_of(ctx, mesh, "color"), colors, COUNT_OF(colors), 1e-6);

    trf_morph_target_desc second = trf_morph_target_desc_default();
    assert_ok(trf_geometry_get_morph_target(ctx, trf_mesh_get_geometry(ctx, mesh), 1, &second));
    const float offsets[18] = {-1, 0, 1, -1, 0, 1, -1, 0, 1};
    assert_floats_near(second.colors, offsets, COUNT_OF(offsets), 1e-6);
}

static void bones_in_any_order_bend_the_mesh(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = three_load(*state, "{" TRIANGLE "," RIG "}");
    assert_int_equal(trf_node_get_parent(ctx, trf_node_find(ctx, mesh, "hand")).id,
                     trf_node_find(ctx, mesh, "arm").id);
    assert_near(trf_clip_get_duration(ctx, trf_node_get_clip(ctx, mesh, 0)), 2, 0);
    assert_xyz_near(measure_at(ctx, mesh, NULL, 0).bounds.max, 1, 1, 0, 1e-6);
    assert_xyz_near(measure_at(ctx, mesh, "wave", 0.5).bounds.max, 1.707107, 0.707107, 0, 1e-5);
}

static void a_scene_of_format_4_may_hold_such_a_model(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = three_load(
        *state, "{'geometries':[{'uuid':'g','type':'Geometry','data':{" SQUARE
                ",'faces':[2,0,1,2,1]," RIG "}}],'materials':[{'uuid':'m','type':'MultiMaterial',"
                "'materials':[{'uuid':'a','type':'MeshBasicMaterial'},"
                "{'uuid':'b','type':'MeshPhongMaterial'}]}],'object':{'children':[{'name':'body',"
                "'type':'SkinnedMesh','geometry':'g','material':'m','position':[10,0,0]}]}}");
    assert_int_equal(material_of(ctx, trf_node_find(ctx, root, "body"), 1).kind,
                     TRF_MATERIAL_PHONG);
    assert_xyz_near(measure_at(ctx, root, "wave", 1.5).bounds.max, 12, 0, 0, 1e-5);
}

static void faults_are_refused_with_their_place(void **state)
{
    static const char *const cases[][2] = {
        {"{" SQUARE ",'faces':[0,0,1,4]}", "faces[3]: vertex 4 is out of range"},
        {"{" SQUARE ",'faces':[0,0,1,-1]}", "faces[3]"},
        {"{" SQUARE ",'faces':[1,0,1,2]}", "the last face is cut short"},
        {"{" SQUARE ",'faces':[256,0,1,2]}", "faces[0]: 256 is not a type of face"},
        {"{" SQUARE ",'faces':[32,0,1,2,0,0,0]}", "normal 0 is out of range"},
        {"{" SQUARE ",'faces':[64,0,1,2,0]}", "colour 0 is out of range"},
        {"{" SQUARE ",'uvs':[[0,0]],'faces':[8,0,1,2,0,0,1]}", "uv 1 is out of range"},
        {"{" SQUARE ",'faces':{}}", "faces"},
        {"{'vertices':[0,0,'x'],'faces':[0,0,0,0]}", "vertices[2]"},
        {"{'vertices':[0,0,1e300],'faces':[0,0,0,0]}", "vertices[2]: the position is too large"},
        {"{" TRIANGLE ",'scale':0}", "a scale of 0"},
        {"{" TRIANGLE ",'morphTargets':[{'vertices':[0,0,0]}]}", "morphTargets[0].vertices"},
        {"{" TRIANGLE ",'morphTargets':[{}]}", "target 0 has no vertices"},
        {"{" TRIANGLE ",'morphColors':[{'colors':[]}]}", "0 colours for 1 faces"},
        {"{" TRIANGLE ",'bones':[{'parent':1},{'parent':0}]}", "its own ancestor"},
        {"{" TRIANGLE ",'bones':[{'parent':1}]}", "bones[0].parent: bone 1 is out of range"},
        {"{" TRIANGLE ",'bones':[{}],'influencesPerVertex':1,'skinIndices':[0,3,0,0],"
         "'skinWeights':[1,1,1,1]}",
         "skinIndices[1]: bone 3 is out of range"},
        {"{" TRIANGLE ",'bones':[{}],'animations':[{'hierarchy':[{'keys':["
         "{'time':1,'pos':[0,0,0]},{'time':0,'pos':[0,0,0]}]}]}]}",
         "animations[0].hierarchy[0].keys"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        three_assert_refused(*state, cases[i][0], TRF_ERROR_FORMAT, cases[i][1]);
    }
}

#define EVERYTHING                                                                                 \
    "{" SQUARE ",'normals':[0,0,1],'colors':[255],'uvs':[[0,1]],"                                  \
    "'faces':[235,0,1,2,3,1,0,0,0,0,0,0,0,0,0,0,0,0,0, 0,0,1,2],'materials':[{},{}]," FRAMES       \
    ",'morphColors':[{'colors':[1,0,0, 0,1,0]}]," RIG "}"

static void a_model_with_wrong_digits_loads_or_says_why_not(void **state)
{
    rng random = {3};
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
        char text[] = EVERYTHING;
        for (int changes = 0; changes < 2;) {
            char *at = &text[rng_below(&random, sizeof text - 1)];
            if (*at >= '0' && *at <= '9') {
                *at = (char)('0' + rng_below(&random, 10));
                changes++;
            }
        }
        trf_node root;
        trf_error error = {0};
        trf_result result = three_try(*state, text, NULL, &root, &error);
        assert_true(result == TRF_OK || (result == TRF_ERROR_FORMAT && *error.place));
        refused += result != TRF_OK;
        if (result == TRF_OK) {
            assert_true(measure_at(context_of(state), root, NULL, 0).triangles > 0);
            trf_node_destroy(context_of(state), root);
        }
    }
    assert_in_range(refused, 100, 900);
}

static trf_result load_everything(fixture *fix, void *user)
{
    (void)user;
    trf_node root;
    return three_try(fix, EVERYTHING, NULL, &root, NULL);
}

static void running_out_of_memory_is_reported(void **state)
{
    (void)state;
    fail_each_allocation(NULL, load_everything, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(every_type_of_face_is_read_as_r68_reads_it),
        folder_test(corners_are_shared_and_what_no_face_needs_is_skipped),
        folder_test(faces_pick_their_materials),
        folder_test(morph_targets_are_frames_with_a_clip_for_each_label),
        folder_test(morph_colours_paint_the_faces),
        folder_test(bones_in_any_order_bend_the_mesh),
        folder_test(a_scene_of_format_4_may_hold_such_a_model),
        folder_test(faults_are_refused_with_their_place),
        folder_test(a_model_with_wrong_digits_loads_or_says_why_not),
        folder_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
