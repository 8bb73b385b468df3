/* What a material keeps beside its settings, and the pixels of textures, with no renderer. */
#include "support/fixture.h"

#include <trefoil/scene.h>

#include <math.h>

static void paint_first_red(void *pixels, uint32_t width, uint32_t height, void *user)
{
    (void)width, (void)height, (void)user;
    *(uint8_t *)pixels = 200;
}

#define TRY(call)                                                                                  \
    do {                                                                                           \
        trf_result result = (call);                                                                \
        if (result != TRF_OK) {                                                                    \
            return result;                                                                         \
        }                                                                                          \
    } while (0)

/* Makes a material with a shader, a plane, a number and a texture, and gives only its clone. */
static trf_result make_clone(fixture *fix, void *out_clone)
{
    trf_context *ctx = fix->ctx;
    trf_material material;
    trf_texture texture;
    TRY(trf_material_create(ctx, NULL, &material));
    TRY(trf_texture_create_painted(ctx, 2, 2, paint_first_red, NULL, NULL, &texture));
    TRY(trf_material_set_shader(ctx, material, "vertex", NULL));
    TRY(trf_material_set_uniform_float(ctx, material, "time", 1));
    TRY(trf_material_set_uniform_texture(ctx, material, "map", texture));
    TRY(trf_material_set_uniform_vec3(ctx, material, "time", trf_vec3_make(1, 2, 3)));
    TRY(trf_material_set_clipping_planes(ctx, material, 1, &(trf_plane){{0, 1, 0}, 4}));
    TRY(trf_material_clone(ctx, material, out_clone));
    trf_material_release(ctx, material);
    trf_texture_release(ctx, texture);
    return TRF_OK;
}

static trf_texture map_of(const trf_context *ctx, trf_material material)
{
    return *(const trf_texture *)trf_material_get_uniform(ctx, material, "map", NULL, NULL);
}

static const uint8_t *pixels_of(const trf_context *ctx, trf_texture texture)
{
    return trf_image_get_pixels(trf_texture_get_image(ctx, texture));
}

static void expect_all_kept(const trf_context *ctx, trf_material material)
{
    trf_uniform_type type;
    uint32_t count;
    assert_string_equal(trf_material_get_vertex_shader(ctx, material), "vertex");
    assert_null(trf_material_get_fragment_shader(ctx, material));
    assert_string_equal(trf_material_get_uniform_name(ctx, material, 1), "map");
    assert_null(trf_material_get_uniform_name(ctx, material, 2));
    const trf_vec3 *time = trf_material_get_uniform(ctx, material, "time", &type, &count);
    assert_xyz_near(*time, 1, 2, 3, 0);
    assert_int_equal(type, TRF_UNIFORM_VEC3);
    assert_int_equal(count, 1);
    assert_near(trf_material_get_clipping_planes(ctx, material, &count)->constant, 4, 0);
    assert_int_equal(count, 1);
    assert_int_equal(pixels_of(ctx, map_of(ctx, material))[0], 200);
}

static void a_clone_keeps_all_alive_until_it_goes(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material material = {0};
    assert_ok(make_clone(*state, &material));
    expect_all_kept(ctx, material);

    trf_texture texture = map_of(ctx, material);
    assert_ok(trf_material_set_uniform_texture(ctx, material, "map", texture));
    assert_true(trf_texture_is_valid(ctx, texture));
    assert_ok(trf_material_set_uniform_float(ctx, material, "map", 0));
    assert_false(trf_texture_is_valid(ctx, texture));
    trf_material_release(ctx, material);
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
}

static void an_asset_carries_them_and_is_not_changed_through_an_instance(void **state)
{
    fixture *fix = *state;
    fixture maker = {.allocator = fix->allocator};
    trf_context_desc options = trf_context_desc_default();
    options.allocator = &fix->allocator;
    assert_ok(trf_context_create(&options, &maker.ctx));
    trf_material material = {0};
    trf_node sprite;
    trf_asset *asset;
    assert_ok(make_clone(&maker, &material));
    assert_ok(trf_sprite_create(maker.ctx, TRF_NO_NODE, material, &sprite));
    assert_ok(trf_sprite_set_center(maker.ctx, sprite, trf_vec2_make(0.25F, 1)));
    assert_ok(trf_asset_create(maker.ctx, sprite, &asset));

    for (int round = 0; round < 2; round++) {
        assert_ok(trf_asset_instantiate(fix->ctx, asset, TRF_NO_NODE, &sprite));
        material = trf_mesh_get_material(fix->ctx, sprite, 0);
        expect_all_kept(fix->ctx, material);
        assert_near(trf_sprite_get_center(fix->ctx, sprite).x, 0.25, 0);
        assert_ok(trf_texture_update(fix->ctx, map_of(fix->ctx, material), 0, 0, 1, 1,
                                     (uint8_t[]){7, 7, 7, 7}));
    }
    trf_asset_destroy(asset);
}

static void what_is_refused_changes_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_material material = {0};
    assert_ok(make_clone(*state, &material));
    static const float values[TRF_MAX_UNIFORM_ELEMENTS + 1];
    static const trf_plane planes[TRF_MAX_CLIPPING_PLANES + 1];
    trf_texture texture = map_of(ctx, material);

    assert_int_equal(trf_material_set_uniform(ctx, material, "time", TRF_UNIFORM_FLOAT,
                                              COUNT_OF(values), values),
                     TRF_ERROR_LIMIT);
    assert_int_equal(trf_material_set_uniform(ctx, material, "time", 99, 1, values),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(
        trf_material_set_uniform_texture(ctx, material, "map", (trf_texture){material.id}),
        TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_material_set_clipping_planes(ctx, material, COUNT_OF(planes), planes),
                     TRF_ERROR_LIMIT);
    assert_int_equal(
        trf_material_set_clipping_planes(ctx, material, 1, &(trf_plane){{NAN, 0, 0}, 0}),
        TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_texture_update(ctx, texture, UINT32_MAX, 0, 2, 1, values),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_texture_update(ctx, texture, 0, 0, 1, 3, values),
                     TRF_ERROR_INVALID_ARGUMENT);
    const trf_image *face = trf_texture_get_image(ctx, texture);
    assert_int_equal(trf_texture_create_cube(ctx, (const trf_image *[6]){face, face, face}, NULL,
                                             &(trf_texture){0}),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(trf_context_get_error(ctx)->message, "face 3");
    expect_all_kept(ctx, material);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation(NULL, make_clone, &(trf_material){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_clone_keeps_all_alive_until_it_goes),
        fixture_test(an_asset_carries_them_and_is_not_changed_through_an_instance),
        fixture_test(what_is_refused_changes_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
