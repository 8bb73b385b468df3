#include "io/showcase.h"

#include <string.h>

static void extras_are_checked_compacted_and_cloned(void **state)
{
    trf_context *ctx = context_of(state);
    const char *compact =
        "{\"a\":[0.1,-2e+30,9007199254740991,null,true],\"\":{\"q\":\"\\\"\\u000a\"}}";
    trf_node node;
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &node));
    assert_string_equal(trf_node_get_extras(ctx, node), "{}");
    assert_ok(trf_node_set_extras(
        ctx, node,
        " {\"a\": [0.10, -2E30, 9007199254740991, null, true],\r\n\"\": {\"q\": \"\\\"\\n\"}} "));
    assert_int_equal(trf_node_set_extras(ctx, node, "{\"a\":1},\"children\":[]"), TRF_ERROR_FORMAT);
    assert_contains(trf_context_get_error(ctx)->message, "at byte 8");
    assert_int_equal(trf_node_set_extras(ctx, node, "[1]"), TRF_ERROR_FORMAT);
    assert_int_equal(trf_node_set_extras(ctx, node, "{\"trefoil\":1}"), TRF_ERROR_INVALID_ARGUMENT);
    char deep[TRF_MAX_EXTRAS_NESTING + 8] = "{\"a\":";
    memset(deep + 5, '[', TRF_MAX_EXTRAS_NESTING);
    assert_int_equal(trf_node_set_extras(ctx, node, deep), TRF_ERROR_LIMIT);
    assert_string_equal(trf_node_get_extras(ctx, node), compact);

    trf_node clone;
    assert_ok(trf_node_clone(ctx, node, TRF_NO_NODE, &clone));
    assert_ok(trf_node_set_extras(ctx, node, NULL));
    assert_string_equal(trf_node_get_extras(ctx, node), "{}");
    assert_string_equal(trf_node_get_extras(ctx, clone), compact);
}

static void gltf_keeps_the_extras_of_every_owner(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene = save_and_load(ctx, showcase_create(ctx), "a.glb");
    assert_string_equal(trf_node_get_extras(ctx, scene), "{\"level\":[1,null,\"two\"]}");
    assert_string_equal(trf_clip_get_extras(ctx, trf_node_get_clip(ctx, scene, 0)),
                        "{\"speed\":1.5}");
    trf_geometry skin = trf_mesh_get_geometry(ctx, trf_node_find(ctx, scene, "skin"));
    assert_string_equal(trf_geometry_get_extras(ctx, skin), "{\"part\":7}");
    trf_node mesh = trf_node_find_kind(ctx, scene, TRF_NODE_MESH);
    assert_string_equal(trf_texture_get_extras(ctx, model_material(ctx, mesh, 0).map),
                        "{\"licence\":\"CC0\"}");
    mesh = trf_node_get_next_sibling(ctx, trf_node_get_next_sibling(ctx, mesh));
    assert_string_equal(trf_material_get_extras(ctx, trf_mesh_get_material(ctx, mesh, 0)),
                        "{\"sound\":\"wood\"}");
}

static void extras_that_are_no_object_are_wrapped(void **state)
{
    trf_node root = model_load_text(*state, "a.gltf",
                                    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                                    "\"nodes\":[{\"extras\":[1,2]}]}");
    trf_context *ctx = context_of(state);
    assert_string_equal(trf_node_get_extras(ctx, trf_node_get_first_child(ctx, root)),
                        "{\"value\":[1,2]}");
}

static void an_editor_project_opens_whole(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene = model_load_text(
        *state, "project.json",
        "{\"project\":{\"toneMapping\":4,\"toneMappingExposure\":2},\"scripts\":{\"s\":[\"x\"]},"
        "\"scene\":{\"object\":{\"type\":\"Scene\",\"userData\":{\"id\":3}}}}");
    trf_scene_desc desc = trf_scene_desc_default();
    assert_ok(trf_scene_get_desc(ctx, scene, &desc));
    assert_int_equal(desc.tone_mapping, TRF_TONE_MAPPING_ACES);
    assert_near(desc.exposure, 2, 0);
    assert_string_equal(
        trf_node_get_extras(ctx, scene),
        "{\"id\":3,\"editor\":{\"project\":{\"toneMapping\":4,\"toneMappingExposure\":2},"
        "\"scripts\":{\"s\":[\"x\"]}}}");
    model_fail_each_allocation("project.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(extras_are_checked_compacted_and_cloned),
        folder_test(gltf_keeps_the_extras_of_every_owner),
        folder_test(extras_that_are_no_object_are_wrapped),
        folder_test(an_editor_project_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
