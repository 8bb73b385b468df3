/* What the renderer allocates, uploads and frees. */
#include "render/showcase.h"

static const trf_vec3 origin = {0, 0, 0};

/* A square with five textures, in a context of its own. */
static trf_asset *make_asset(fixture *fix)
{
    trf_context_desc options = trf_context_desc_default();
    options.allocator = &fix->allocator;
    canvas model = {.fix = fix};
    assert_ok(trf_context_create(&options, &model.ctx));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    trf_texture *maps[] = {&desc.map, &desc.emissive_map, &desc.normal_map, &desc.roughness_map,
                           &desc.ao_map};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        *maps[i] = canvas_texture(&model, 1, 1, &(rgba){128, 128, 255, 255}, NULL);
    }
    desc.emissive = trf_color_make(1, 1, 1);
    trf_node root =
        canvas_add(&model, canvas_square(&model, 1), canvas_material(&model, desc), origin);
    trf_asset *asset;
    assert_ok(trf_asset_create(model.ctx, root, &asset));
    return asset;
}

static trf_node load(canvas *sheet)
{
    trf_asset *asset = make_asset(sheet->fix);
    trf_node model;
    assert_ok(trf_asset_instantiate(sheet->ctx, asset, sheet->scene, &model));
    trf_asset_destroy(asset);
    return model;
}

static void loading_and_releasing_a_thousand_times_keeps_memory_flat(void **state)
{
    canvas *sheet = *state;
    trf_node first = load(sheet);
    trf_node clone;
    assert_ok(trf_node_clone(sheet->ctx, first, sheet->scene, &clone));
    trf_node_destroy(sheet->ctx, first);

    size_t early_bytes = 0;
    for (int round = 0; round < 1000; round++) {
        trf_node model = load(sheet);
        canvas_draw(sheet);
        assert_int_equal(sheet->stats.textures, 10);
        assert_int_equal(sheet->stats.geometries, 2);
        trf_node_destroy(sheet->ctx, model);
        early_bytes = round == 10 ? sheet->fix->live_bytes : early_bytes;
    }
    assert_int_equal(sheet->fix->live_bytes, early_bytes);
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 128, 128, 255, 255);

    trf_node_destroy(sheet->ctx, clone);
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.textures + sheet->stats.geometries, 0);
    assert_int_equal(trf_context_get_resource_count(sheet->ctx), 1); // the target
}

static void instances_of_an_asset_share_their_draws_and_uploads(void **state)
{
    canvas *sheet = *state;
    trf_asset *asset = make_asset(sheet->fix);
    for (int i = 0; i < 20; i++) {
        assert_ok(trf_asset_instantiate(sheet->ctx, asset, sheet->scene, &(trf_node){0}));
    }
    trf_asset_destroy(asset);

    canvas_draw(sheet);

    assert_int_equal(sheet->stats.draw_calls, 1);
    assert_int_equal(sheet->stats.textures, 5);
}

static void a_partial_update_uploads_a_part_to_each_renderer(void **state)
{
    canvas *sheet = *state;
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = 90000;
    desc.index_count = 3;
    desc.indices = (uint32_t[]){0, 0, 0};
    trf_geometry geometry;
    assert_ok(trf_geometry_create(sheet->ctx, &desc, &geometry));
    canvas_add(sheet, geometry, TRF_NO_MATERIAL, origin);
    canvas other = *sheet;
    assert_ok(trf_renderer_create(sheet->ctx, NULL, &other.renderer));
    canvas *sheets[] = {sheet, &other};
    canvas_draw(sheet);
    canvas_draw(&other);
    assert_true(sheet->stats.uploaded_bytes >= 90000 * 12);

    const float corners[] = {-9, -1, 0, 9, -1, 0, 0, 9, 0};
    assert_ok(trf_geometry_update_attribute(sheet->ctx, geometry, "position", 0, 1, corners));
    assert_ok(
        trf_geometry_update_attribute(sheet->ctx, geometry, "position", 89998, 2, corners + 3));
    assert_ok(trf_geometry_update_indices(sheet->ctx, geometry, TRF_INDEX_UINT32, 1, 2,
                                          (uint32_t[]){89998, 89999}));
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        canvas_draw(sheets[i]);
        assert_int_equal(count_covered(&sheets[i]->drawn), CANVAS_SIZE * CANVAS_SIZE);
        assert_in_range(sheets[i]->stats.uploaded_bytes, 44, 40000);
        canvas_draw(sheets[i]);
        assert_int_equal(sheets[i]->stats.uploaded_bytes, 0);
    }
    trf_renderer_destroy(other.renderer);
}

/* Something of every kind that the draw list keeps an array for. */
static void add_variety(canvas *sheet, trf_node meshes[4])
{
    trf_geometry morphing = canvas_square(sheet, 1);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    assert_ok(trf_geometry_add_morph_target(sheet->ctx, morphing, &target));
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.transparent = true;
    desc.map = canvas_texture(sheet, 1, 1, &(rgba){0, 255, 0, 255}, NULL);
    meshes[0] = canvas_add(sheet, canvas_square(sheet, 1), TRF_NO_MATERIAL, origin);
    meshes[1] = canvas_add(sheet, morphing, TRF_NO_MATERIAL, origin);
    meshes[2] = canvas_add(sheet, canvas_square(sheet, 1), TRF_NO_MATERIAL, origin);
    meshes[3] = canvas_add(sheet, canvas_square(sheet, 2), canvas_material(sheet, desc),
                           trf_vec3_make(0, 0, 1));
    assert_ok(trf_mesh_set_instance_count(sheet->ctx, meshes[2], 100));
    canvas_light(sheet, trf_light_desc_default(TRF_LIGHT_POINT), origin);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    trf_node meshes[4];
    add_variety(sheet, meshes);
    size_t after_first_frame = 0;
    for (uint32_t frame = 0; frame < 20; frame++) {
        float phase = (float)frame / 40;
        trf_node_set_euler(ctx, meshes[0], trf_euler_make(0, phase, 0, TRF_EULER_XYZ));
        assert_ok(trf_geometry_update_attribute(ctx, trf_mesh_get_geometry(ctx, meshes[0]),
                                                "position", 1, 1, (float[]){phase, phase, 0}));
        assert_ok(trf_geometry_compute_normals(ctx, trf_mesh_get_geometry(ctx, meshes[0])));
        assert_ok(trf_mesh_set_morph_weights(ctx, meshes[1], 0, 1, &phase));
        assert_ok(trf_mesh_set_instance_count(ctx, meshes[2], 100 - frame % 7));
        assert_ok(trf_mesh_set_property(ctx, meshes[3], 0, TRF_PROPERTY_OPACITY, &phase));
        assert_ok(trf_node_set_visible(ctx, meshes[1], frame % 2 == 0));
        canvas_draw(sheet);
        after_first_frame = frame == 0 ? sheet->fix->allocations : after_first_frame;
    }
    assert_int_equal(sheet->fix->allocations, after_first_frame);
}

static void furnish(fixture *fix, void *user)
{
    canvas_furnish(user, fix);
    add_variety(user, (trf_node[4]){0});
}

static trf_result draw_and_read(fixture *fix, void *user)
{
    canvas *sheet = user;
    trf_result result = trf_renderer_create(fix->ctx, NULL, &sheet->renderer);
    if (result != TRF_OK) {
        assert_null(sheet->renderer);
        return result;
    }
    trf_image *image = NULL;
    result = trf_renderer_draw(sheet->renderer, sheet->scene, sheet->camera, sheet->target, NULL);
    result = result ? result : trf_renderer_read_image(sheet->renderer, sheet->target, &image);
    trf_image_destroy(image);

    // Whatever has failed, the renderer must still work.
    size_t failing = fix->failing_allocation;
    size_t made = fix->allocations;
    fixture_fail_allocation(fix, 0);
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 0, 255, 0, 255);
    assert_int_equal(sheet->stats.triangles, 2 * 103);
    fix->failing_allocation = failing;
    fix->allocations = made;
    trf_renderer_destroy(sheet->renderer);
    return result;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    static canvas sheet;
    fail_each_allocation(furnish, draw_and_read, &sheet);
}

static void a_steady_frame_of_every_kind_of_pass_allocates_nothing(void **state)
{
    canvas *sheet = *state;
    showcase show = showcase_add(sheet);
    size_t settled = 0;
    for (uint32_t frame = 0; frame < 6; frame++) {
        showcase_animate(sheet, &show, (float)frame / 20);
        assert_ok(showcase_draw(sheet, &show, sheet->target));
        // The second frame is the first to copy the target to its texture.
        settled = frame == 1 ? sheet->fix->allocations : settled;
    }
    assert_int_equal(sheet->fix->allocations, settled);
}

static void read_target(canvas *sheet)
{
    assert_ok(trf_renderer_read_pixels(sheet->renderer, sheet->target, sizeof sheet->drawn,
                                       &sheet->drawn));
}

/* One renderer goes on through all the failures, so that it compiles each program only once. */
static void every_kind_of_pass_recovers_from_each_failed_allocation(void **state)
{
    canvas *sheet = *state;
    showcase show = showcase_add(sheet);
    canvas unharmed = *sheet;
    assert_ok(trf_renderer_create(sheet->ctx, NULL, &unharmed.renderer));
    assert_ok(showcase_draw(&unharmed, &show, sheet->target));
    read_target(&unharmed);
    trf_renderer_destroy(unharmed.renderer);

    size_t failures = 0;
    for (size_t nth = 1;; failures++) {
        size_t live_before = sheet->fix->live_bytes;
        fixture_fail_allocation(sheet->fix, nth);
        trf_result result = showcase_draw(sheet, &show, sheet->target);
        if (result == TRF_OK) {
            break;
        }
        assert_int_equal(result, TRF_ERROR_OUT_OF_MEMORY);
        // What has been kept is not asked for again, so the count starts over.
        nth = sheet->fix->live_bytes == live_before ? nth + 1 : 1;
    }
    fixture_fail_allocation(sheet->fix, 0);
    read_target(sheet);

    assert_true(failures > 40);
    // The sprite, at the bottom left, shows how far the frame before got.
    assert_memory_equal(&unharmed.drawn, &sheet->drawn, 32 * sizeof *sheet->drawn.rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(loading_and_releasing_a_thousand_times_keeps_memory_flat),
        canvas_test(instances_of_an_asset_share_their_draws_and_uploads),
        canvas_test(a_partial_update_uploads_a_part_to_each_renderer),
        canvas_test(a_steady_frame_allocates_nothing),
        canvas_test(a_steady_frame_of_every_kind_of_pass_allocates_nothing),
        canvas_test(every_kind_of_pass_recovers_from_each_failed_allocation),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
