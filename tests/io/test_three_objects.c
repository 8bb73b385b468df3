#include "io/folder.h"
#include "io/three_text.h"

#include <stdlib.h>
#include <string.h>

static void a_scene_keeps_its_background_and_fog(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = three_load(*state, "{'object':{'type':'Scene','background':16744448,"
                                       "'fog':{'type':'FogExp2','color':255,'density':0.5},"
                                       "'children':[{'type':'Scene'}]}}");
    trf_scene_desc scene = trf_scene_desc_default();
    assert_ok(trf_scene_get_desc(ctx, root, &scene));
    assert_int_equal(trf_color_to_hex(scene.background), 0xff8000);
    assert_near(scene.background.g, 0.2158605, 1e-6);
    assert_near(scene.background_alpha, 1, 0);
    assert_int_equal(scene.fog, TRF_FOG_EXPONENTIAL);
    assert_int_equal(trf_color_to_hex(scene.fog_color), 0x0000ff);
    assert_near(scene.fog_density, 0.5, 0);
    assert_int_equal(trf_node_get_kind(ctx, trf_node_get_first_child(ctx, root)), TRF_NODE_GROUP);
}

static void nodes_keep_their_settings_and_are_numbered_depth_first(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = three_load(
        *state, "{'geometries':[" THREE_TRIANGLE "],'object':{'children':[{'children':[{}]},"
                "{'name':'loop','type':'LineLoop','geometry':'g','layers':-2,'visible':false,"
                "'up':[0,0,1],'renderOrder':2.5,'frustumCulled':false}]}}");
    uint32_t number = 0;
    for (trf_node node = root; node.id; node = trf_node_get_next(ctx, root, node)) {
        assert_int_equal(trf_node_get_source_index(ctx, node), number++);
    }
    assert_int_equal(number, 4);
    trf_node loop = trf_node_find(ctx, root, "loop");
    assert_int_equal(trf_mesh_get_topology(ctx, loop), TRF_TOPOLOGY_LINE_LOOP);
    assert_int_equal(trf_node_get_layers(ctx, loop), 0xfffffffe);
    assert_false(trf_node_get_visible(ctx, loop));
    assert_xyz_near(trf_node_get_up(ctx, loop), 0, 0, 1, 0);
    assert_near(trf_mesh_get_render_order(ctx, loop), 2.5, 0);
    assert_false(trf_mesh_get_frustum_culled(ctx, loop));
}

static void shear_lasts_only_without_auto_update(void **state)
{
    trf_context *ctx = context_of(state);
#define SHEARED "'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, 4,5,6,1]"
    trf_node kept = three_load(*state, "{'object':{" SHEARED ",'matrixAutoUpdate':false}}");
    trf_node lost = three_load(*state, "{'object':{" SHEARED "}}");
    assert_xyz_near(trf_node_local_to_world(ctx, kept, (trf_vec3){0, 1, 0}), 5, 6, 6, 0);
    assert_false(trf_node_get_auto_update(ctx, kept));
    assert_false(trf_mat4_has_shear(trf_node_get_matrix(ctx, lost)));
    assert_xyz_near(trf_node_get_position(ctx, lost), 4, 5, 6, 0);
}

static void a_transform_may_come_in_parts(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node = three_load(*state, "{'object':{'position':[1,2,3],'scale':[2,2,2],"
                                       "'rotation':[0,0,1.5707964,'ZYX'],'pivot':[1,0,0]}}");
    assert_int_equal(trf_node_get_euler(ctx, node).order, TRF_EULER_ZYX);
    assert_xyz_near(trf_node_local_to_world(ctx, node, (trf_vec3){1, 0, 0}), 2, 2, 3, 1e-6);
    assert_xyz_near(trf_node_local_to_world(ctx, node, (trf_vec3){2, 0, 0}), 2, 4, 3, 1e-6);
}

static void a_light_finds_a_target_that_comes_after_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = three_load(
        *state, "{'object':{'type':'SpotLight','color':65280,'intensity':7,'distance':9,'decay':1,"
                "'angle':0.5,'penumbra':0.25,'target':'t','children':[{'uuid':'t'},"
                "{'name':'sun','type':'DirectionalLight','target':'never added'}]}}");
    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    assert_ok(trf_light_get_desc(ctx, root, &light));
    assert_int_equal(light.kind, TRF_LIGHT_SPOT);
    assert_int_equal(trf_color_to_hex(light.color), 0x00ff00);
    const float numbers[] = {light.intensity, light.distance, light.decay, light.angle,
                             light.penumbra};
    assert_floats_near(numbers, ((const float[]){7, 9, 1, 0.5F, 0.25F}), 5, 0);
    assert_int_equal(light.target.id, trf_node_get_first_child(ctx, root).id);
    assert_xyz_near(trf_node_get_position(ctx, root), 0, 1, 0, 0);
    assert_ok(trf_light_get_desc(ctx, trf_node_find(ctx, root, "sun"), &light));
    assert_int_equal(light.target.id, 0);
    assert_int_equal(((fixture *)*state)->warning_count, 0);
}

#define IDENTITY "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"

static void instances_have_colours_and_need_their_matrices(void **state)
{
    trf_context *ctx = context_of(state);
#define INSTANCES(count)                                                                           \
    "{'geometries':[" THREE_TRIANGLE                                                               \
    "],'object':{'type':'InstancedMesh','geometry':'g','count':" #count                            \
    ",'instanceMatrix':{'itemSize':16,'array':[" IDENTITY "," IDENTITY "," IDENTITY "]},"          \
    "'instanceColor':{'itemSize':3,'array':[1,1,1,0.5,0,0.25]}}}"
    trf_node mesh = three_load(*state, INSTANCES(2));
    assert_int_equal(trf_mesh_get_instance_count(ctx, mesh), 2);
    assert_true(
        trf_color_equals(trf_mesh_get_instance_color(ctx, mesh, 1), (trf_color){0.5F, 0, 0.25F}));
    three_assert_refused(*state, INSTANCES(4), TRF_ERROR_FORMAT,
                         "4 instances have only 3 matrices");
}

static void what_cannot_be_shown_warns_and_keeps_its_children(void **state)
{
    fixture *fix = *state;
    trf_node root = three_load(
        fix,
        "{'geometries':[" THREE_TRIANGLE "],'skeletons':[{'uuid':'s','bones':['far']}],"
        "'object':{'type':'LightProbe','children':[{'type':'LightProbe','uuid':'c'},"
        "{'type':'Mesh','geometry':'gone'},{'type':'PerspectiveCamera','near':0},"
        "{'type':'SkinnedMesh','geometry':'g','skeleton':'s'},"
        "{'type':'LOD','levels':[{'object':'a'},{'object':'b'},{'object':'c'}],'children':["
        "{'uuid':'b','type':'Mesh','geometry':'g'},{'uuid':'a','type':'Mesh','geometry':'g'}]}]}}");
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(fix->ctx, root, &measure));
    assert_int_equal(measure.triangles, 2);
    assert_contains(fix->warnings, "LightProbe objects are not supported");
    assert_contains(fix->warnings,
                    "object.children[1].geometry: \"gone\" is not among the geometries");
    assert_contains(fix->warnings, "object.children[2]: the default lens is used");
    assert_contains(fix->warnings, "lacks its bone \"far\"");
    assert_contains(fix->warnings, "levels[2]: the level's object is not a child");
    assert_int_equal(fix->warning_count, 5);
}

static void an_unknown_type_with_a_geometry_warns(void **state)
{
    three_load(*state,
               "{'geometries':[" THREE_TRIANGLE "],'object':{'type':'mesh','geometry':'g'}}");
    assert_contains(((fixture *)*state)->warnings, "mesh objects are not supported");
}

static void an_editor_project_gives_its_scene(void **state)
{
    trf_node root = three_load(*state, "\xef\xbb\xbf{'metadata':{'type':'App'},\r\n"
                                       "'camera':{'object':{'type':'PerspectiveCamera'}},\r\n"
                                       "'scene':{'object':{'type':'Scene','name':'level'}}}\r\n");
    assert_string_equal(trf_node_get_name(context_of(state), root), "level");
}

static void a_deep_tree_loads_up_to_the_limit(void **state)
{
    enum {
        DEPTH = 100000
    };
    char *text = malloc(DEPTH * sizeof "{'children':[]}");
    char *end = stpcpy(text, "{'object':");
    for (int i = 0; i < 2 * DEPTH; i++) {
        end = stpcpy(end, i < DEPTH ? "{'children':[" : "]}");
    }
    stpcpy(end, "}");
    trf_node root;
    trf_error error;
    trf_load_desc options = three_options(*state);
    options.max_nesting = UINT32_MAX;
    options.max_depth = DEPTH - 1;
    assert_int_equal(three_try(*state, text, &options, &root, &error), TRF_ERROR_LIMIT);
    options.max_depth = DEPTH;
    assert_ok(three_try(*state, text, &options, &root, &error));
    assert_int_equal(trf_nodes_get_count(context_of(state)), DEPTH);
    free(text);
}

static void a_wrong_value_is_refused_at_its_place(void **state)
{
    three_assert_refused(*state, "{'object':[]}", TRF_ERROR_FORMAT, "object: expected an object");
    three_assert_refused(*state, "{'object':{'children':[{},{'matrix':[1,2]}]}}", TRF_ERROR_FORMAT,
                         "object.children[1].matrix: expected 16 numbers");
    three_assert_refused(*state, "{'object':{'children':[7]}}", TRF_ERROR_FORMAT, "children[0]");
    assert_int_equal(trf_nodes_get_count(context_of(state)), 0);
}

static void other_files_called_json_are_told_apart(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root;
    folder_write("package.JSON", "{\"name\":1}", 10);
    assert_int_equal(trf_node_load(ctx, TRF_NO_NODE, "package.JSON", NULL, &root),
                     TRF_ERROR_UNSUPPORTED);
    assert_contains(trf_context_get_error(ctx)->message, "package.JSON: not a three.js scene");
    folder_write("notes.json", "notes", 5);
    assert_int_equal(trf_node_load(ctx, TRF_NO_NODE, "notes.json", NULL, &root), TRF_ERROR_FORMAT);
    assert_contains(trf_context_get_error(ctx)->message, "line 1");
}

static void levels_of_detail_are_read_whichever_was_last_shown(void **state)
{
    fixture *fix = *state;
    trf_node root = three_load(
        fix, "{'object':{'type':'Group','children':["
             "{'type':'LOD','name':'tree','autoUpdate':true,'levels':["
             "{'object':'a','distance':0,'hysteresis':0},"
             "{'object':'b','distance':12.5,'hysteresis':0.25}],'children':["
             "{'uuid':'b','type':'Group','name':'far'},"
             "{'uuid':'a','type':'Group','name':'near','visible':false}]},"
             "{'type':'LOD','name':'manual','autoUpdate':false,'levels':[{'object':'c'}],"
             "'children':[{'uuid':'c','type':'Group'}]}]}}");
    trf_context *ctx = fix->ctx;
    trf_node tree = trf_node_find(ctx, root, "tree");
    assert_int_equal(trf_lod_get_level_count(ctx, tree), 2);
    trf_lod_level first = trf_lod_get_level(ctx, tree, 0), second = trf_lod_get_level(ctx, tree, 1);
    assert_string_equal(trf_node_get_name(ctx, first.node), "near");
    assert_true(trf_node_get_visible(ctx, first.node));
    assert_string_equal(trf_node_get_name(ctx, second.node), "far");
    assert_near(second.distance, 12.5, 0);
    assert_near(second.hysteresis, 0.25, 0);
    assert_int_equal(trf_lod_get_level_count(ctx, trf_node_find(ctx, root, "manual")), 0);
    assert_int_equal(fix->warning_count, 0);
}

static trf_light_desc load_light(void **state, const char *text)
{
    trf_light_desc desc = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    assert_ok(trf_light_get_desc(context_of(state), three_load(*state, text), &desc));
    return desc;
}

static void a_light_keeps_its_shadow(void **state)
{
    trf_light_desc sun = load_light(
        state, "{'object':{'type':'DirectionalLight','castShadow':true,'shadow':{'intensity':0.5,"
               "'normalBias':0.25,'radius':3,'mapSize':[256,2048],'camera':{'zoom':2,'left':-2,"
               "'right':6,'top':4,'bottom':-4,'near':1,'far':15}}}}");
    assert_true(sun.cast_shadow && sun.shadow_map_size == 2048 && sun.shadow_radius == 3);
    assert_true(sun.shadow_intensity == 0.5F && sun.shadow_normal_bias == 0.25F);
    assert_true(sun.shadow_near == 1 && sun.shadow_far == 15);
    assert_true(trf_vec2_equals(sun.shadow_box_min, (trf_vec2){0, -2}));
    assert_true(trf_vec2_equals(sun.shadow_box_max, (trf_vec2){4, 2}));

    trf_light_desc spot =
        load_light(state, "{'object':{'type':'SpotLight','distance':7,'shadow':{'mapSize':[1e6,1],"
                          "'camera':{'near':0.5,'far':500}}}}");
    assert_true(!spot.cast_shadow && spot.shadow_far == 7 && spot.shadow_map_size == 8192);
}

static void meshes_and_sprites_keep_how_they_are_drawn(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh =
        three_load(*state, "{'geometries':[" THREE_TRIANGLE
                           "],'materials':[{'uuid':'m','type':'SpriteMaterial'}],"
                           "'object':{'type':'Mesh','geometry':'g','castShadow':true,'children':["
                           "{'type':'Sprite','material':'m','center':[0.25,1],'renderOrder':7}]}}");
    assert_true(trf_mesh_casts_shadow(ctx, mesh) && !trf_mesh_receives_shadow(ctx, mesh));
    trf_node sprite = trf_node_get_first_child(ctx, mesh);
    assert_int_equal(trf_mesh_get_topology(ctx, sprite), TRF_TOPOLOGY_SPRITE);
    assert_true(trf_vec2_equals(trf_sprite_get_center(ctx, sprite), (trf_vec2){0.25F, 1}));
    assert_near(trf_mesh_get_render_order(ctx, sprite), 7, 0);
    assert_true(trf_material_is_valid(ctx, trf_mesh_get_material(ctx, sprite, 0)));

    trf_node lone = three_load(*state, THREE_TRIANGLE);
    assert_true(trf_mesh_casts_shadow(ctx, lone) && trf_mesh_receives_shadow(ctx, lone));
}

#define ORDERED(name, order)                                                                       \
    "{'type':'Mesh','geometry':'g','name':'" name "','renderOrder':" order "}"

static void the_nearest_groups_order_goes_before_a_meshs_own(void **state)
{
    trf_context *ctx = context_of(state);
    // clang-format off
    trf_node root = three_load(*state,
        "{'geometries':[" THREE_TRIANGLE "],'object':{'type':'Scene','children':["
        "{'type':'Group','renderOrder':1,'children':[" ORDERED("e", "0") ","
            "{'type':'Object3D','renderOrder':9,'children':[" ORDERED("d", "-50") "]},"
            "{'type':'Group','children':[" ORDERED("b", "0") "]}]},"
        ORDERED("c", "1000") ","
        "{'type':'Group','renderOrder':-0.5,'children':[" ORDERED("a", "99") "]}]}}");
    // clang-format on
    const char *const names[] = {"a", "b", "c", "d", "e"};
    float last = -INFINITY;
    for (size_t i = 0; i < 5; i++) {
        float order = trf_mesh_get_render_order(ctx, trf_node_find(ctx, root, names[i]));
        assert_true(order > last && (order == 0) == (i == 1));
        last = order;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(levels_of_detail_are_read_whichever_was_last_shown),
        fixture_test(a_scene_keeps_its_background_and_fog),
        fixture_test(nodes_keep_their_settings_and_are_numbered_depth_first),
        fixture_test(shear_lasts_only_without_auto_update),
        fixture_test(a_transform_may_come_in_parts),
        fixture_test(a_light_finds_a_target_that_comes_after_it),
        fixture_test(instances_have_colours_and_need_their_matrices),
        fixture_test(what_cannot_be_shown_warns_and_keeps_its_children),
        fixture_test(an_unknown_type_with_a_geometry_warns),
        fixture_test(an_editor_project_gives_its_scene),
        fixture_test(a_deep_tree_loads_up_to_the_limit),
        fixture_test(a_wrong_value_is_refused_at_its_place),
        folder_test(other_files_called_json_are_told_apart),
        fixture_test(a_light_keeps_its_shadow),
        fixture_test(meshes_and_sprites_keep_how_they_are_drawn),
        fixture_test(the_nearest_groups_order_goes_before_a_meshs_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
