/* Each call that allocates, with each of its allocations failing in turn. */
#include "scene/props.h"

typedef struct trial {
    trf_result (*call)(trf_context *ctx, const struct trial *given);
    trf_asset *asset;
    trf_node root;
    trf_node model;
    trf_node plain; /* a mesh with nothing allocated that it can do without */
    trf_node last;
    trf_material material;
    trf_texture texture;
} trial;

/* Leaves the first rows full, so that whatever needs another has to grow them all. */
static void prepare(fixture *fix, void *user)
{
    trial *given = user;
    trf_context *ctx = fix->ctx;
    assert_ok(trf_scene_create(ctx, NULL, &given->root));
    given->model = add_model(ctx, given->root);
    given->plain = add_triangle(ctx, given->root);
    given->texture = create_texture(ctx, 1);
    given->material = create_material(ctx, given->texture);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    assert_ok(
        trf_geometry_add_morph_target(ctx, trf_mesh_get_geometry(ctx, given->plain), &target));
    while (trf_nodes_get_count(ctx) < 63) {
        given->last = add_group(ctx, given->root, "");
    }
    assert_ok(trf_node_set_position(ctx, given->last, XYZ(1, 2, 3)));
}

static trf_result attempt(fixture *fix, void *user)
{
    const trial *given = user;
    trf_context *ctx = fix->ctx;
    uint64_t before = fingerprint(ctx, given->root);
    uint32_t nodes = trf_nodes_get_count(ctx);
    uint32_t resources = trf_context_get_resource_count(ctx);
    trf_result result = given->call(ctx, given);
    if (result != TRF_OK) {
        assert_int_equal(trf_context_get_error(ctx)->code, result);
        assert_int_equal(trf_nodes_get_count(ctx), nodes);
        assert_int_equal(trf_context_get_resource_count(ctx), resources);
        assert_int_equal(fingerprint(ctx, given->root), before);
        assert_ok(given->call(ctx, given));
    }
    return result;
}

static void ignore_event(const trf_event *event, void *user)
{
    (void)event, (void)user;
}

static trf_result ignore_surface(const trf_surface *surface, void *user)
{
    (void)surface, (void)user;
    return TRF_OK;
}

/* Defines a test of one call, which may use `ctx` and `given`. */
#define SURVIVES(test, expression)                                                                 \
    static trf_result test##_call(trf_context *ctx, const trial *given)                            \
    {                                                                                              \
        (void)given;                                                                               \
        return (expression);                                                                       \
    }                                                                                              \
    static void test(void **state)                                                                 \
    {                                                                                              \
        fail_each_allocation(prepare, attempt, &(trial){.call = test##_call, .asset = *state});    \
    }

#define OUT(type) (&(type){0})

// clang-format off
SURVIVES(creating_a_group, trf_node_create(ctx, given->root, OUT(trf_node)))
SURVIVES(creating_a_scene, trf_scene_create(ctx, NULL, OUT(trf_node)))
SURVIVES(creating_a_camera, trf_camera_create(ctx, given->root, NULL, OUT(trf_node)))
SURVIVES(creating_the_studio, trf_light_create_studio(ctx, given->root, OUT(trf_node)))
SURVIVES(creating_a_mesh, trf_mesh_create(ctx, given->root, trf_mesh_get_geometry(ctx, given->plain),
                                          given->material, OUT(trf_node)))
SURVIVES(creating_a_skin, trf_skin_create(ctx, 1, &given->last, NULL, OUT(trf_skin)))
SURVIVES(creating_a_texture, trf_texture_create(ctx, NULL, NULL, OUT(trf_texture)))
SURVIVES(creating_a_material, trf_material_create(ctx, NULL, OUT(trf_material)))
SURVIVES(cloning_a_texture, trf_texture_clone(ctx, given->texture, OUT(trf_texture)))
SURVIVES(cloning_a_material, trf_material_clone(ctx, given->material, OUT(trf_material)))
SURVIVES(cloning_a_subtree, trf_node_clone(ctx, given->root, given->model, OUT(trf_node)))
SURVIVES(instantiating, trf_asset_instantiate(ctx, given->asset, given->root, OUT(trf_node)))
SURVIVES(reparenting, trf_node_set_parent(ctx, given->model, given->last))
SURVIVES(attaching, trf_node_attach(ctx, given->model, given->last))
SURVIVES(renaming_a_node, trf_node_set_name(ctx, given->model, "new"))
SURVIVES(naming_a_material, trf_material_set_name(ctx, given->material, "new"))
SURVIVES(setting_user_data, trf_node_set_user_data(ctx, given->plain, ctx))
SURVIVES(setting_up, trf_node_set_up(ctx, given->plain, XYZ(1, 0, 0)))
SURVIVES(stopping_auto_update, trf_node_set_auto_update(ctx, given->plain, false))
SURVIVES(listening, trf_node_on(ctx, given->plain, "hit", ignore_event, NULL))
SURVIVES(setting_materials, trf_mesh_set_materials(ctx, given->plain, 1, &given->material))
SURVIVES(overriding, trf_mesh_set_property(ctx, given->plain, 0, TRF_PROPERTY_SIZE, &(float){2}))
SURVIVES(morphing, trf_mesh_set_morph_weights(ctx, given->plain, 0, 1, &(float){2}))
SURVIVES(instancing, trf_mesh_set_instance_count(ctx, given->plain, 3))
SURVIVES(binding, trf_mesh_set_skin(ctx, given->plain,
                                    trf_mesh_get_skin(ctx, trf_node_find(ctx, given->model, "leg")),
                                    TRF_BIND_DETACHED, NULL))
SURVIVES(visiting, trf_node_visit_surfaces(ctx, given->root, ignore_surface, NULL))
SURVIVES(framing, trf_camera_frame(ctx, trf_node_find(ctx, given->model, "eye"), given->root))
// clang-format on

static trf_result create_first_node(fixture *fix, void *user)
{
    (void)user;
    trf_node light;
    trf_result result = trf_light_create(fix->ctx, TRF_NO_NODE, NULL, &light);
    assert_int_equal(trf_nodes_force_update(fix->ctx), result == TRF_OK);
    assert_int_equal(trf_node_is_valid(fix->ctx, light), result == TRF_OK);
    if (result != TRF_OK) {
        assert_ok(trf_light_create(fix->ctx, TRF_NO_NODE, NULL, &light));
    }
    return result;
}

static void creating_the_first_node(void **state)
{
    (void)state;
    fail_each_allocation(NULL, create_first_node, NULL);
}

static void freezing_leaves_the_context_with_its_owner(void **state)
{
    fixture *fix = *state;
    trf_node model = add_model(fix->ctx, TRF_NO_NODE);
    trf_asset *asset = NULL;
    for (size_t nth = 1; !asset; nth++) {
        fixture_fail_allocation(fix, nth);
        trf_result result = trf_asset_create(fix->ctx, model, &asset);
        assert_int_equal(result, asset ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY);
    }
    trf_asset_destroy(asset);
    fix->ctx = NULL;
}

static int create_asset(void **state)
{
    trf_context *ctx;
    trf_asset *asset;
    assert_ok(trf_context_create(NULL, &ctx));
    assert_ok(trf_asset_create(ctx, add_model(ctx, TRF_NO_NODE), &asset));
    *state = asset;
    return 0;
}

static int destroy_asset(void **state)
{
    trf_asset_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_a_group),
        cmocka_unit_test(creating_a_scene),
        cmocka_unit_test(creating_a_camera),
        cmocka_unit_test(creating_the_studio),
        cmocka_unit_test(creating_a_mesh),
        cmocka_unit_test(creating_a_skin),
        cmocka_unit_test(creating_a_texture),
        cmocka_unit_test(creating_a_material),
        cmocka_unit_test(cloning_a_texture),
        cmocka_unit_test(cloning_a_material),
        cmocka_unit_test(cloning_a_subtree),
        cmocka_unit_test_setup_teardown(instantiating, create_asset, destroy_asset),
        cmocka_unit_test(reparenting),
        cmocka_unit_test(attaching),
        cmocka_unit_test(renaming_a_node),
        cmocka_unit_test(naming_a_material),
        cmocka_unit_test(setting_user_data),
        cmocka_unit_test(setting_up),
        cmocka_unit_test(stopping_auto_update),
        cmocka_unit_test(listening),
        cmocka_unit_test(setting_materials),
        cmocka_unit_test(overriding),
        cmocka_unit_test(morphing),
        cmocka_unit_test(instancing),
        cmocka_unit_test(binding),
        cmocka_unit_test(visiting),
        cmocka_unit_test(framing),
        cmocka_unit_test(creating_the_first_node),
        fixture_test(freezing_leaves_the_context_with_its_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
