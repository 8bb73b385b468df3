#include "scene/props.h"

static trf_asset *create_asset(fixture *fix)
{
    trf_context_desc desc = trf_context_desc_default();
    desc.allocator = &fix->allocator;
    trf_context *ctx;
    trf_asset *asset;
    assert_ok(trf_context_create(&desc, &ctx));
    assert_ok(trf_asset_create(ctx, add_model(ctx, TRF_NO_NODE), &asset));
    return asset;
}

static trf_node instantiate(trf_context *ctx, const trf_asset *asset)
{
    trf_node copy;
    assert_ok(trf_asset_instantiate(ctx, asset, TRF_NO_NODE, &copy));
    return copy;
}

static uint64_t fingerprint_of(const trf_asset *asset)
{
    return fingerprint(trf_asset_get_context(asset), trf_asset_get_root(asset));
}

typedef struct parts {
    trf_geometry geometry;
    trf_material material;
    trf_texture texture;
} parts;

static parts parts_of(const trf_context *ctx, trf_node model)
{
    trf_node leg = trf_node_find(ctx, model, "leg");
    trf_material material = trf_mesh_get_material(ctx, leg, 0);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    assert_ok(trf_material_get_desc(ctx, material, &desc));
    return (parts){trf_mesh_get_geometry(ctx, leg), material, desc.map};
}

static const float *positions_of(const trf_context *ctx, trf_node model)
{
    return trf_geometry_get_attribute(ctx, parts_of(ctx, model).geometry, "position", NULL);
}

static void copies_equal_the_asset_share_its_data_and_outlive_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_asset *asset = create_asset(*state);
    uint64_t original = fingerprint_of(asset);
    trf_node first = instantiate(ctx, asset);
    trf_node second = instantiate(ctx, asset);
    assert_ptr_equal(positions_of(ctx, first),
                     positions_of(trf_asset_get_context(asset), trf_asset_get_root(asset)));
    trf_asset_destroy(asset);

    assert_same(parts_of(ctx, first).geometry, parts_of(ctx, second).geometry);
    assert_same(parts_of(ctx, first).material, parts_of(ctx, second).material);
    assert_ok(trf_node_destroy(ctx, first));
    assert_int_equal(fingerprint(ctx, second), original);
    assert_ok(trf_node_destroy(ctx, second));
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
}

enum {
    CHANGE_COUNT = 9
};

static trf_result change(trf_context *ctx, parts own, int which)
{
    trf_texture_desc sampling = trf_texture_desc_default();
    sampling.wrap_u = TRF_WRAP_MIRROR;
    trf_texture sibling;
    switch (which) {
    case 0:
        return trf_geometry_update_attribute(ctx, own.geometry, "position", 0, 1,
                                             (float[]){9, 9, 9});
    case 1:
        return trf_geometry_set_draw_range(ctx, own.geometry, (trf_range){1, 1});
    case 2:
        return trf_geometry_set_groups(ctx, own.geometry, 1, &(trf_group){0, 3, 0});
    case 3:
        return trf_geometry_set_name(ctx, own.geometry, "mine");
    case 4:
        return trf_material_set_color(ctx, own.material, trf_color_make(0, 0, 1));
    case 5:
        return trf_material_set_name(ctx, own.material, "mine");
    case 6:
        return trf_texture_set_desc(ctx, own.texture, &sampling);
    case 7:
        return trf_texture_set_image(ctx, own.texture, NULL);
    default:
        assert_ok(trf_texture_clone(ctx, own.texture, &sibling));
        return trf_texture_set_image(ctx, sibling, NULL);
    }
}

static void no_change_to_one_copy_reaches_the_asset_or_later_copies(void **state)
{
    trf_context *ctx = context_of(state);
    trf_asset *asset = create_asset(*state);
    uint64_t original = fingerprint_of(asset);
    for (int which = 0; which < CHANGE_COUNT; which++) {
        trf_node changed = instantiate(ctx, asset);
        assert_ok(change(ctx, parts_of(ctx, changed), which));
        assert_int_not_equal(fingerprint(ctx, changed), original);
        assert_int_equal(fingerprint(ctx, instantiate(ctx, asset)), original);
        assert_int_equal(fingerprint_of(asset), original);
    }
    trf_asset_destroy(asset);
}

static void a_thousand_loads_leave_nothing_but_the_clone_that_is_kept(void **state)
{
    fixture *fix = *state;
    trf_node kept = TRF_NO_NODE;
    uint64_t original = 0;
    size_t settled = 0;
    for (int round = 0; round < 1000; round++) {
        trf_asset *asset = create_asset(fix);
        trf_node model = instantiate(fix->ctx, asset);
        if (round == 0) {
            original = fingerprint_of(asset);
            assert_ok(trf_node_clone(fix->ctx, model, TRF_NO_NODE, &kept));
        }
        trf_asset_destroy(asset);
        assert_ok(trf_node_destroy(fix->ctx, model));
        settled = round == 20 ? fix->live_bytes : settled;
    }
    assert_int_equal(fix->live_bytes, settled);
    assert_int_equal(fingerprint(fix->ctx, kept), original);
    assert_ok(trf_node_destroy(fix->ctx, kept));
    assert_int_equal(trf_context_get_resource_count(fix->ctx), 0);
}

static void references_out_of_the_model_become_null(void **state)
{
    trf_context *ctx = context_of(state);
    add_model(ctx, TRF_NO_NODE); // so that the asset's ids name live nodes here too
    trf_context *own;
    trf_asset *asset;
    assert_ok(trf_context_create(NULL, &own));
    trf_node leg = trf_node_find(own, add_model(own, TRF_NO_NODE), "leg");
    assert_ok(trf_asset_create(own, leg, &asset));
    trf_skin skin = trf_mesh_get_skin(ctx, instantiate(ctx, asset));
    assert_int_equal(trf_skin_get_joint_count(ctx, skin), 2);
    assert_same(trf_skin_get_joint(ctx, skin, 0), TRF_NO_NODE);
    trf_asset_destroy(asset);
}

typedef struct shared_work {
    const trf_asset *asset;
    uint64_t fingerprints[64];
} shared_work;

/* cmocka's assertions must not fire off the main thread, so a failure leaves a zero. */
static void instantiate_alone(void *job, uint32_t index)
{
    shared_work *work = job;
    trf_context *ctx;
    trf_node copy;
    if (!trf_context_create(NULL, &ctx) &&
        !trf_asset_instantiate(ctx, work->asset, TRF_NO_NODE, &copy)) {
        work->fingerprints[index] = fingerprint(ctx, copy);
    }
    trf_context_destroy(ctx);
}

static void threads_may_share_an_asset(void **state)
{
    trf_asset *asset = create_asset(*state);
    shared_work work = {.asset = asset};
    trf_thread_pool *pool;
    assert_ok(trf_thread_pool_create(NULL, 4, &pool));
    const trf_scheduler *scheduler = trf_thread_pool_get_scheduler(pool);
    scheduler->run(instantiate_alone, &work, COUNT_OF(work.fingerprints), scheduler->user);
    trf_thread_pool_destroy(pool);
    for (size_t i = 0; i < COUNT_OF(work.fingerprints); i++) {
        assert_int_equal(work.fingerprints[i], fingerprint_of(asset));
    }
    trf_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(copies_equal_the_asset_share_its_data_and_outlive_it),
        fixture_test(no_change_to_one_copy_reaches_the_asset_or_later_copies),
        fixture_test(a_thousand_loads_leave_nothing_but_the_clone_that_is_kept),
        fixture_test(references_out_of_the_model_become_null),
        fixture_test(threads_may_share_an_asset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
