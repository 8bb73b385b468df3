/* Attributes, indices, groups, bounds and morph targets. */
#include "geometry/mesh_checks.h"

#include <math.h>

static const float corners[] = {0, 0, 0, 4, 0, 0, 0, 2, 0};
static const float colors[] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

static trf_geometry_desc triangle_desc(void)
{
    static const uint16_t indices[] = {2, 0, 1};
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = desc.index_count = 3;
    desc.positions = corners;
    desc.colors = colors;
    desc.index_type = TRF_INDEX_UINT16;
    desc.indices = indices;
    return desc;
}

static trf_geometry create_triangle(trf_context *ctx)
{
    trf_geometry_desc desc = triangle_desc();
    trf_geometry triangle;
    assert_ok(trf_geometry_create(ctx, &desc, &triangle));
    return triangle;
}

static void expect_triangle(trf_context *ctx, trf_geometry geometry)
{
    uint32_t count;
    assert_floats_near(trf_geometry_get_attribute(ctx, geometry, "position", NULL), corners, 9, 0);
    assert_floats_near(trf_geometry_get_attribute(ctx, geometry, "color", &count), colors, 9, 0);
    assert_int_equal(count, 3);
    assert_memory_equal(trf_geometry_get_indices(ctx, geometry, &count), ((uint32_t[]){2, 0, 1}),
                        12);
    assert_int_equal(count, 3);
    assert_null(trf_geometry_get_attribute_name(ctx, geometry, 2));
    assert_null(trf_geometry_get_groups(ctx, geometry, NULL));
    assert_int_equal(trf_geometry_get_morph_target_count(ctx, geometry), 0);
}

static void creation_checks_indices_and_limits(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry_desc desc = triangle_desc();
    trf_geometry geometry;
    desc.vertex_count = 2;
    assert_int_equal(trf_geometry_create(ctx, &desc, &geometry), TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(trf_context_get_error(ctx)->message, "index 0 is 2");
    desc.index_count = TRF_MAX_INDICES + 1;
    assert_int_equal(trf_geometry_create(ctx, &desc, &geometry), TRF_ERROR_LIMIT);
    desc.vertex_count = TRF_MAX_VERTICES + 1;
    assert_int_equal(trf_geometry_create(ctx, &desc, &geometry), TRF_ERROR_LIMIT);
    assert_int_equal(geometry.id, 0);
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
}

static void a_geometry_lives_until_its_last_release(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry triangle = create_triangle(ctx);
    assert_ok(trf_geometry_retain(ctx, triangle));
    trf_geometry_release(ctx, triangle);
    expect_triangle(ctx, triangle);
    trf_geometry_release(ctx, triangle);

    trf_geometry successor = create_triangle(ctx);
    trf_geometry_release(ctx, triangle);
    assert_true(trf_geometry_is_valid(ctx, successor));
    assert_false(trf_geometry_is_valid(ctx, triangle));
    assert_null(trf_geometry_get_attribute(ctx, triangle, "position", NULL));
    assert_int_equal(trf_geometry_get_vertex_count(ctx, triangle), 0);
    assert_int_equal(trf_geometry_set_name(ctx, triangle, "late"), TRF_ERROR_INVALID_HANDLE);
    assert_near(trf_geometry_get_bounding_sphere(ctx, triangle).radius, -1, 0);
}

static void attributes_are_added_replaced_listed_and_removed(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry triangle = create_triangle(ctx);
    uint32_t components;
    assert_ok(trf_geometry_set_attribute(ctx, triangle, "heat", 2, corners));
    assert_ok(trf_geometry_set_attribute(ctx, triangle, "heat", 1, NULL));
    assert_ok(trf_geometry_remove_attribute(ctx, triangle,
                                            trf_geometry_get_attribute_name(ctx, triangle, 1)));
    assert_string_equal(trf_geometry_get_attribute_name(ctx, triangle, 1), "heat");
    assert_floats_near(trf_geometry_get_attribute(ctx, triangle, "heat", &components),
                       (const float[3]){0}, 3, 0);
    assert_int_equal(components, 1);
    assert_int_equal(trf_geometry_remove_attribute(ctx, triangle, "color"), TRF_ERROR_NOT_FOUND);
    assert_int_equal(trf_geometry_remove_attribute(ctx, triangle, "position"),
                     TRF_ERROR_INVALID_ARGUMENT);
}

static void known_attributes_demand_their_components(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry triangle = create_triangle(ctx);
    const struct {
        const char *name;
        uint32_t components;
    } wrong[] = {{"position", 2}, {"normal", 4},     {"tangent", 3},    {"uv1", 3},
                 {"color", 2},    {"skinIndex2", 3}, {"skinWeight", 1}, {"own", 0},
                 {"own", 5},      {"", 1},           {NULL, 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(
            trf_geometry_set_attribute(ctx, triangle, wrong[i].name, wrong[i].components, NULL),
            TRF_ERROR_INVALID_ARGUMENT);
    }
    expect_triangle(ctx, triangle);
    assert_ok(trf_geometry_set_attribute(ctx, triangle, "uvw", 3, NULL));
}

static void updates_stay_in_range_and_only_the_first_allocates(void **state)
{
    fixture *fix = *state;
    trf_context *ctx = fix->ctx;
    trf_geometry triangle = create_triangle(ctx);
    const uint32_t three = 3;
    assert_int_equal(trf_geometry_update_attribute(ctx, triangle, "position", 3, 1, colors),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(
        trf_geometry_update_attribute(ctx, triangle, "position", 1, UINT32_MAX, colors),
        TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_geometry_update_indices(ctx, triangle, TRF_INDEX_UINT32, 0, 1, &three),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(
        trf_geometry_update_indices(ctx, triangle, TRF_INDEX_UINT32, 3, 1, (uint32_t[]){0}),
        TRF_ERROR_INVALID_ARGUMENT);
    expect_triangle(ctx, triangle);

    size_t allocations = 0;
    for (int frame = 0; frame < 2; frame++) {
        allocations = fix->allocations;
        assert_ok(trf_geometry_update_attribute(ctx, triangle, "position", 2, 1, colors + 6));
        assert_ok(
            trf_geometry_update_indices(ctx, triangle, TRF_INDEX_UINT16, 1, 2, (uint16_t[]){1, 0}));
        assert_ok(trf_geometry_compute_normals(ctx, triangle));
        assert_ok(trf_geometry_compute_normals(ctx, triangle));
    }
    assert_int_equal(fix->allocations, allocations);
    assert_xyz_near(mesh_view_of(ctx, triangle).normals[0], 0, 1, 0, 0);
    assert_xyz_near(trf_geometry_get_bounding_box(ctx, triangle).max, 4, 0, 1, 0);
}

static void a_clone_shares_until_it_is_changed(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry triangle = create_triangle(ctx), clone;
    assert_ok(trf_geometry_set_name(ctx, triangle, "sail"));
    assert_ok(trf_geometry_set_draw_range(ctx, triangle, (trf_range){1, 2}));
    assert_ok(trf_geometry_clone(ctx, triangle, &clone));
    assert_string_equal(trf_geometry_get_name(ctx, clone), "sail");
    assert_int_equal(trf_geometry_get_draw_range(ctx, clone).first, 1);
    assert_ptr_equal(mesh_view_of(ctx, clone).positions, mesh_view_of(ctx, triangle).positions);

    float *values;
    assert_ok(trf_geometry_edit_attribute(ctx, clone, "position", 1, 1, &values));
    values[0] = 7;
    assert_ok(trf_geometry_update_indices(ctx, clone, TRF_INDEX_UINT32, 0, 1, (uint32_t[]){0}));
    assert_ok(trf_geometry_set_groups(ctx, clone, 1, &(trf_group){0, TRF_ALL, 2}));
    assert_xyz_near(mesh_view_of(ctx, clone).positions[1], 7, 0, 0, 0);
    assert_int_equal(trf_geometry_get_groups(ctx, clone, NULL)->material_index, 2);
    assert_ok(trf_geometry_set_indices(ctx, clone, TRF_INDEX_UINT32, 0, NULL));
    assert_null(trf_geometry_get_indices(ctx, clone, NULL));
    expect_triangle(ctx, triangle);
}

static void bounds_leave_out_what_is_not_finite(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry triangle = create_triangle(ctx), empty;
    assert_xyz_near(trf_geometry_get_bounding_sphere(ctx, triangle).center, 2, 1, 0, 0);
    assert_near(trf_geometry_get_bounding_sphere(ctx, triangle).radius, sqrt(5), 1e-6);
    assert_ok(
        trf_geometry_update_attribute(ctx, triangle, "position", 1, 1, (const float[]){9, NAN, 0}));
    assert_xyz_near(trf_geometry_get_bounding_box(ctx, triangle).max, 0, 2, 0, 0);
    assert_near(trf_geometry_get_bounding_sphere(ctx, triangle).radius, 1, 0);
    assert_ok(trf_geometry_create(ctx, NULL, &empty));
    assert_true(trf_box3_is_empty(trf_geometry_get_bounding_box(ctx, empty)));
}

static void morph_targets_are_stored_as_offsets_and_found_by_name(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry triangle = create_triangle(ctx);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.relative = false;
    target.name = "shrunk";
    target.positions = target.normals = target.colors = colors;
    assert_ok(trf_geometry_add_morph_target(ctx, triangle, NULL));
    assert_ok(trf_geometry_add_morph_target(ctx, triangle, &target));

    uint32_t index;
    assert_int_equal(trf_geometry_find_morph_target(ctx, triangle, "grown", &index),
                     TRF_ERROR_NOT_FOUND);
    assert_ok(trf_geometry_find_morph_target(ctx, triangle, "shrunk", &index));
    assert_int_equal(index, 1);
    assert_ok(trf_geometry_get_morph_target(ctx, triangle, index, &target));
    assert_true(target.relative);
    assert_floats_near(target.positions, ((const float[]){1, 0, 0, -4, 1, 0, 0, -2, 1}), 9, 0);
    assert_floats_near(target.colors, (const float[9]){0}, 9, 0);
    assert_null(target.normals);

    assert_ok(trf_geometry_set_attribute(ctx, triangle, "color", 4, NULL));
    assert_ok(trf_geometry_get_morph_target(ctx, triangle, index, &target));
    assert_null(target.colors);
    assert_int_equal(trf_geometry_get_morph_target(ctx, triangle, 2, &target),
                     TRF_ERROR_INVALID_ARGUMENT);
}

typedef struct trial {
    int change;
    trf_geometry triangle;
} trial;

static void prepare_shared_triangle(fixture *fix, void *user)
{
    assert_ok(trf_geometry_clone(fix->ctx, create_triangle(fix->ctx), &((trial *)user)->triangle));
}

static trf_result make_change(trf_context *ctx, const trial *test)
{
    trf_geometry geometry = test->triangle;
    trf_geometry_desc desc = triangle_desc();
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.name = "any";
    target.positions = target.colors = corners;
    const uint32_t zeros[3] = {0};
    switch (test->change) {
    case 0:
        return trf_geometry_create(ctx, &desc, &geometry);
    case 1:
        return trf_geometry_clone(ctx, geometry, &geometry);
    case 2:
        return trf_geometry_set_attribute(ctx, geometry, "own", 3, colors);
    case 3:
        return trf_geometry_update_attribute(ctx, geometry, "position", 0, 3, colors);
    case 4:
        return trf_geometry_set_indices(ctx, geometry, TRF_INDEX_UINT32, 3, zeros);
    case 5:
        return trf_geometry_update_indices(ctx, geometry, TRF_INDEX_UINT32, 0, 3, zeros);
    case 6:
        return trf_geometry_set_groups(ctx, geometry, 1, &(trf_group){0, 3, 0});
    case 7:
        return trf_geometry_compute_normals(ctx, geometry);
    default:
        return trf_geometry_add_morph_target(ctx, geometry, &target);
    }
}

static trf_result attempt_change(fixture *fix, void *user)
{
    trf_result result = make_change(fix->ctx, user);
    if (result != TRF_OK) {
        expect_triangle(fix->ctx, ((trial *)user)->triangle);
        assert_int_equal(trf_context_get_resource_count(fix->ctx), 2);
    }
    return result;
}

static void a_call_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    for (trial test = {0}; test.change <= 8; test.change++) {
        fail_each_allocation(prepare_shared_triangle, attempt_change, &test);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(creation_checks_indices_and_limits),
        fixture_test(a_geometry_lives_until_its_last_release),
        fixture_test(attributes_are_added_replaced_listed_and_removed),
        fixture_test(known_attributes_demand_their_components),
        fixture_test(updates_stay_in_range_and_only_the_first_allocates),
        fixture_test(a_clone_shares_until_it_is_changed),
        fixture_test(bounds_leave_out_what_is_not_finite),
        fixture_test(morph_targets_are_stored_as_offsets_and_found_by_name),
        fixture_test(a_call_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
