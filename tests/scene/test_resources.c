#include "scene/props.h"

#include <math.h>

static uint8_t red_of(const trf_context *ctx, trf_texture texture)
{
    return *(const uint8_t *)trf_image_get_pixels(trf_texture_get_image(ctx, texture));
}

static void what_is_used_lives_however_often_it_is_released(void **state)
{
    trf_context *ctx = context_of(state);
    trf_texture texture = create_texture(ctx, 1);
    trf_material material = create_material(ctx, texture);
    trf_node mesh = add_triangle(ctx, TRF_NO_NODE);
    assert_ok(trf_mesh_set_material(ctx, mesh, material));
    for (int i = 0; i < 3; i++) {
        trf_texture_release(ctx, texture);
        trf_material_release(ctx, material);
    }
    assert_ok(trf_mesh_set_materials(ctx, mesh, 2, (trf_material[]){material, material}));
    assert_ok(trf_mesh_set_material(ctx, mesh, material));
    assert_ok(trf_mesh_set_geometry(ctx, mesh, trf_mesh_get_geometry(ctx, mesh)));
    assert_ok(trf_texture_retain(ctx, texture));

    assert_ok(trf_node_destroy(ctx, mesh));
    assert_false(trf_material_is_valid(ctx, material));
    assert_int_equal(red_of(ctx, texture), 1);
    trf_texture_release(ctx, texture);
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
}

static void a_texture_survives_changing_places_in_its_material(void **state)
{
    trf_context *ctx = context_of(state);
    trf_texture texture = create_texture(ctx, 7);
    trf_material material = create_material(ctx, texture);
    trf_texture_release(ctx, texture);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    desc.light_map = texture;
    assert_ok(trf_material_set_desc(ctx, material, &desc));
    assert_int_equal(red_of(ctx, texture), 7);
    assert_ok(trf_material_set_desc(ctx, material, NULL));
    assert_false(trf_texture_is_valid(ctx, texture));
}

static void
clones_of_a_texture_share_its_image_but_edits_to_the_source_do_not_reach_it(void **state)
{
    fixture *fix = *state;
    trf_context *ctx = fix->ctx;
    trf_image *image;
    trf_texture texture;
    trf_texture clone;
    assert_ok(trf_image_create(&fix->allocator, 1, 1, TRF_PIXEL_RGBA8, "\1\0\0\0", &image));
    assert_ok(trf_texture_create(ctx, image, NULL, &texture));
    assert_ok(trf_texture_clone(ctx, texture, &clone));
    assert_ptr_equal(trf_image_get_pixels(trf_texture_get_image(ctx, clone)),
                     trf_image_get_pixels(image));

    void *pixels;
    fixture_fail_allocation(fix, 1);
    assert_int_equal(trf_image_edit_pixels(image, &pixels), TRF_ERROR_OUT_OF_MEMORY);
    assert_ok(trf_image_edit_pixels(image, &pixels));
    *(uint8_t *)pixels = 2;
    assert_int_equal(red_of(ctx, texture), 1);

    assert_ok(trf_texture_set_image(ctx, texture, image));
    trf_image_destroy(image);
    assert_ok(trf_texture_set_image(ctx, texture, trf_texture_get_image(ctx, texture)));
    assert_int_equal(red_of(ctx, clone), 2);
    assert_ok(trf_texture_set_image(ctx, clone, NULL));
    assert_null(trf_texture_get_image(ctx, texture));
}

static void an_override_is_one_meshs_own_and_a_clone_one_materials(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material material = create_material(ctx, (trf_texture){0});
    trf_material clone;
    trf_node meshes[] = {add_triangle(ctx, TRF_NO_NODE), add_triangle(ctx, TRF_NO_NODE)};
    assert_ok(trf_mesh_set_material(ctx, meshes[0], material));
    assert_ok(trf_mesh_set_material(ctx, meshes[1], material));
    assert_ok(trf_mesh_set_property(ctx, meshes[0], 0, TRF_PROPERTY_COLOR, (float[]){1, 2, 3}));
    assert_refused(trf_mesh_set_property(ctx, meshes[0], 1, TRF_PROPERTY_SIZE, (float[]){1}));
    assert_ok(trf_material_set_color(ctx, material, trf_color_make(4, 5, 6)));
    assert_ok(trf_material_clone(ctx, material, &clone));
    assert_ok(trf_material_set_color(ctx, clone, trf_color_make(7, 8, 9)));

    trf_vec3 color;
    assert_ok(trf_mesh_get_property(ctx, meshes[0], 0, TRF_PROPERTY_COLOR, (float *)&color));
    assert_xyz_near(color, 1, 2, 3, 0);
    assert_ok(trf_mesh_get_property(ctx, meshes[1], 0, TRF_PROPERTY_COLOR, (float *)&color));
    assert_xyz_near(color, 4, 5, 6, 0);
    assert_ok(trf_mesh_set_property(ctx, meshes[0], 0, TRF_PROPERTY_COLOR, NULL));
    assert_int_equal(fingerprint(ctx, meshes[0]), fingerprint(ctx, meshes[1]));
}

static void a_clone_equals_its_original_and_may_go_inside_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_model(ctx, TRF_NO_NODE);
    uint64_t original = fingerprint(ctx, model);
    uint32_t count = trf_nodes_get_count(ctx);
    trf_node clone;
    assert_ok(trf_node_clone(ctx, model, trf_node_find(ctx, model, "hip"), &clone));
    assert_int_equal(fingerprint(ctx, clone), original);
    assert_int_equal(trf_nodes_get_count(ctx), 2 * count);

    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    assert_ok(trf_light_get_desc(ctx, trf_node_find(ctx, clone, "lamp"), &light));
    assert_same(light.target, trf_node_find(ctx, clone, "knee"));
}

static void settings_out_of_range_are_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node node;
    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_SPOT);
    light.penumbra = 2;
    assert_refused(trf_light_create(ctx, TRF_NO_NODE, &light, &node));
    light = trf_light_desc_default((trf_light_kind)99);
    assert_refused(trf_light_create(ctx, TRF_NO_NODE, &light, &node));
    trf_scene_desc scene = trf_scene_desc_default();
    scene.background_alpha = NAN;
    assert_refused(trf_scene_create(ctx, &scene, &node));
    trf_material_desc material = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    material.roughness = INFINITY;
    assert_refused(trf_material_create(ctx, &material, &(trf_material){0}));
    assert_contains(trf_context_get_error(ctx)->message, "roughness");
    trf_texture_desc texture = trf_texture_desc_default();
    texture.channel = TRF_MAX_UV_CHANNELS;
    assert_refused(trf_texture_create(ctx, NULL, &texture, &(trf_texture){0}));
    assert_refused(trf_skin_create(ctx, 0, &node, NULL, &(trf_skin){0}));
    assert_int_equal(trf_nodes_get_count(ctx) + trf_context_get_resource_count(ctx), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(what_is_used_lives_however_often_it_is_released),
        fixture_test(a_texture_survives_changing_places_in_its_material),
        fixture_test(clones_of_a_texture_share_its_image_but_edits_to_the_source_do_not_reach_it),
        fixture_test(an_override_is_one_meshs_own_and_a_clone_one_materials),
        fixture_test(a_clone_equals_its_original_and_may_go_inside_it),
        fixture_test(settings_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
