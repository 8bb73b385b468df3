#include "io/every_field.h"

#include <stdlib.h>
#include <string.h>

#define SAVED TEST_ORACLE_DIR "/../../io/saved/"

static void assert_comes_back_whole(fixture *fix, trf_node scene)
{
    trf_node loaded = save_and_load(fix->ctx, scene, "first.json");
    assert_string_equal(fix->warnings, "");
    assert_same_scene(fix->ctx, loaded, scene);
    assert_ok(trf_node_save(fix->ctx, loaded, "second.json"));
    assert_same_file("second.json", "first.json");
}

static void a_scene_comes_back_whole(void **state)
{
    assert_comes_back_whole(*state, showcase_create(context_of(state)));
}

static void every_field_comes_back(void **state)
{
    assert_comes_back_whole(*state, every_field_create(context_of(state)));
}

static void assert_opens_as(fixture *fix, const char *path, trf_node expected)
{
    trf_node loaded;
    assert_ok(trf_node_load(fix->ctx, TRF_NO_NODE, path, NULL, &loaded));
    assert_string_equal(fix->warnings, "");
    assert_same_scene(fix->ctx, loaded, expected);
}

static void files_of_format_1_still_open(void **state)
{
    assert_opens_as(*state, SAVED "format-1.json", showcase_create(context_of(state)));
    assert_opens_as(*state, SAVED "format-1-fields.json", every_field_create(context_of(state)));
}

static void a_later_format_is_refused(void **state)
{
    (void)state;
    model_assert_refused("later.json", "{\"object\":{\"userData\":{\"trefoil\":{\"version\":2}}}}",
                         TRF_ERROR_UNSUPPORTED, "a later Trefoil saved this in format 2");
}

static void shake(rng *random, void *first, const void *last)
{
    for (float *value = first; value <= (const float *)last; value++) {
        *value = rng_below(random, 2) ? rng_between(random, 0.01F, 1) : *value;
    }
}

static void flip(rng *random, bool *first, const bool *last)
{
    for (bool *flag = first; flag <= last; flag++) {
        *flag = rng_below(random, 2);
    }
}

static trf_blend random_blend(rng *random)
{
    trf_blend blend = {.source = rng_below(random, 10)};
    blend.destination = rng_below(random, 10);
    blend.equation = rng_below(random, 5);
    return blend;
}

static trf_texture random_texture(trf_context *ctx, rng *random)
{
    trf_texture_desc desc = trf_texture_desc_default();
    desc.wrap_v = rng_below(random, 3);
    desc.min_filter = rng_below(random, 2);
    desc.mipmaps = rng_below(random, 3);
    desc.color_space = rng_below(random, 3);
    desc.mapping = rng_below(random, 3);
    desc.channel = rng_below(random, TRF_MAX_UV_CHANNELS);
    desc.flip_v = rng_below(random, 2);
    shake(random, &desc.offset, &desc.rotation);
    return showcase_texture(ctx, (uint8_t)rng_below(random, 256), &desc);
}

static trf_material_desc random_material(trf_context *ctx, rng *random)
{
    trf_material_desc desc =
        trf_material_desc_default(rng_below(random, TRF_MATERIAL_RAW_SHADER + 1));
    shake(random, &desc.color, &desc.alpha_test);
    shake(random, &desc.polygon_offset_factor, &desc.polygon_offset_units);
    shake(random, &desc.size, &desc.line_width);
    shake(random, &desc.dash_size, &desc.light_map_intensity);
    shake(random, &desc.ambient, &desc.shininess);
    shake(random, &desc.reflectivity, &desc.attenuation_color.b);
    flip(random, &desc.visible, &desc.premultiplied_alpha);
    flip(random, &desc.clip_intersection, &desc.size_attenuation);
    flip(random, &desc.use_ambient, &desc.per_pixel);
    desc.side = rng_below(random, 3);
    desc.shadow_side = rng_below(random, 3);
    desc.depth_function = rng_below(random, 8);
    desc.blending = rng_below(random, 6);
    desc.blend_color = random_blend(random);
    desc.blend_alpha = random_blend(random);
    desc.line_cap = rng_below(random, 3);
    desc.line_join = rng_below(random, 3);
    desc.combine = rng_below(random, 3);
    for (trf_texture *map = &desc.map; map <= &desc.thickness_map; map++) {
        *map = rng_below(random, 8) ? *map : random_texture(ctx, random);
    }
    return desc;
}

static void random_trees_and_materials_come_back_to_the_bit(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {7};
    trf_geometry box;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    trf_node nodes[200] = {0};
    for (uint32_t i = 0; i < COUNT_OF(nodes); i++) {
        trf_material_desc desc = random_material(ctx, &random);
        nodes[i] = showcase_add_mesh(ctx, nodes[i ? rng_below(&random, i) : 0], "", box, &desc);
        trf_transform transform = trf_transform_identity();
        shake(&random, &transform.position, &transform.scale.z);
        assert_ok(i % 2 ? trf_node_set_transform(ctx, nodes[i], transform)
                        : trf_node_set_matrix(ctx, nodes[i], trf_mat4_compose(transform)));
    }
    assert_same_scene(ctx, save_and_load(ctx, nodes[0], "tree.json"), nodes[0]);
}

static void generators_are_saved_as_three_js_has_them(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry ring;
    assert_ok(trf_geometry_create_ring(ctx, NULL, &ring));
    assert_ok(trf_node_save(ctx, showcase_add_mesh(ctx, TRF_NO_NODE, "", ring, NULL), "ring.json"));
    char *text = folder_read("ring.json", NULL);
    assert_contains(text, "\"type\":\"RingGeometry\",\"innerRadius\":0.5,\"outerRadius\":1,");
    assert_null(strstr(text, "attributes"));
    free(text);
}

static void wave(double t, double point[3], void *user)
{
    (void)user;
    point[0] = t;
    point[1] = t * t;
}

static void what_a_callback_made_is_baked(void **state)
{
    trf_context *ctx = context_of(state);
    trf_tube_desc desc = trf_tube_desc_default();
    trf_geometry tube;
    assert_ok(trf_curve_create_function(ctx, wave, NULL, &desc.path));
    assert_ok(trf_geometry_create_tube(ctx, &desc, &tube));
    trf_node mesh = showcase_add_mesh(ctx, TRF_NO_NODE, "", tube, NULL);
    trf_geometry loaded = trf_mesh_get_geometry(ctx, save_and_load(ctx, mesh, "tube.json"));
    assert_int_equal(trf_geometry_get_kind(ctx, loaded), TRF_GEOMETRY_CUSTOM);
    assert_floats_near(trf_geometry_get_attribute(ctx, loaded, "position", NULL),
                       trf_geometry_get_attribute(ctx, tube, "position", NULL), (size_t)65 * 9 * 3,
                       0);
}

static void a_colour_edited_in_three_js_wins_over_its_stale_refinement(void **state)
{
    trf_node mesh =
        model_load_text(*state, "edited.json",
                        "{\"geometries\":[{\"uuid\":\"g\",\"type\":\"BoxGeometry\"}],\"materials\":"
                        "[{\"uuid\":\"m\","
                        "\"type\":\"MeshBasicMaterial\",\"color\":255,\"userData\":{\"trefoil\":{"
                        "\"color\":[0.3,0,0]}}}],"
                        "\"object\":{\"type\":\"Mesh\",\"geometry\":\"g\",\"material\":\"m\"}}");
    trf_color color = model_material(context_of(state), mesh, 0).color;
    assert_floats_near(&color.r, ((const float[]){0, 0, 1}), 3, 0);
}

#define IDENTITY "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]"

/* three.js writes matrices, keeps `userData`, and drops what else we add to a skeleton. */
static void a_stand_in_bone_that_three_js_saved_again_is_the_joint(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = model_load_text(
        *state, "edited.json",
        "{\"geometries\":[{\"uuid\":\"g\",\"type\":\"BoxGeometry\"}],"
        "\"skeletons\":[{\"uuid\":\"s\",\"bones\":[\"b\"],\"boneInverses\":[" IDENTITY "]}],"
        "\"object\":{\"type\":\"SkinnedMesh\",\"geometry\":\"g\",\"skeleton\":\"s\","
        "\"userData\":{\"trefoil\":{\"version\":1}},\"children\":[{\"uuid\":\"b\","
        "\"type\":\"Bone\",\"matrix\":" IDENTITY
        ",\"userData\":{\"trefoil\":{\"standIn\":true}}}]}}");
    trf_node joint = trf_skin_get_joint(ctx, trf_mesh_get_skin(ctx, mesh), 0);
    assert_int_equal(trf_node_get_parent(ctx, joint).id, mesh.id);
}

static void clones_share_their_clips_in_the_file(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root;
    trf_node walker;
    trf_clip clip;
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &root));
    assert_ok(trf_node_create(ctx, root, &walker));
    assert_ok(trf_clip_create(ctx, "walk", &clip));
    assert_ok(trf_node_add_clip(ctx, walker, clip));
    assert_ok(trf_node_clone(ctx, walker, root, &walker));
    trf_node first = trf_node_get_first_child(ctx, save_and_load(ctx, root, "two.json"));
    assert_string_equal(trf_clip_get_name(ctx, trf_node_get_clip(ctx, first, 0)), "walk");
    assert_int_equal(trf_node_get_clip(ctx, first, 0).id,
                     trf_node_get_clip(ctx, trf_node_get_next_sibling(ctx, first), 0).id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_scene_comes_back_whole),
        folder_test(every_field_comes_back),
        folder_test(files_of_format_1_still_open),
        folder_test(a_later_format_is_refused),
        folder_test(random_trees_and_materials_come_back_to_the_bit),
        folder_test(generators_are_saved_as_three_js_has_them),
        folder_test(what_a_callback_made_is_baked),
        folder_test(a_colour_edited_in_three_js_wins_over_its_stale_refinement),
        folder_test(a_stand_in_bone_that_three_js_saved_again_is_the_joint),
        folder_test(clones_share_their_clips_in_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
