/* A tube's life: its parameters, its updates and its failures. */
#include "geometry/mesh_checks.h"

#include <trefoil/scene.h>

#include <math.h>

static const trf_vec3 slack[] = {{0, 0, 0}, {4, -1, 0}, {4, -1, 0}, {9, 0, 1}};
static const trf_vec3 taut[] = {{0, 0, 0}, {1, 2, 3}, {8, 2, 0}, {9, 5, 1}};
static const trf_vec2 triangle[] = {{0, 0}, {1, 0}, {0, 1}};
static const float profile[] = {1, 0.5f, 2};

static trf_tube_desc cable(trf_context *ctx, const trf_vec3 *points, bool mitred)
{
    trf_tube_desc desc = trf_tube_desc_default();
    assert_ok(mitred ? trf_curve_create_polyline(ctx, 4, points, false, &desc.path)
                     : trf_curve_create_catmull_rom(ctx, 4, points, false, &desc.path));
    desc.capped = true;
    desc.section_count = desc.scale_count = desc.roll_count = 3;
    desc.section = triangle;
    desc.scales = desc.rolls = profile;
    return desc;
}

static trf_geometry create(trf_context *ctx, trf_tube_desc desc)
{
    trf_geometry tube;
    assert_ok(trf_geometry_create_tube(ctx, &desc, &tube));
    return tube;
}

static void assert_same_tube(const trf_context *ctx, trf_geometry actual, trf_geometry expected)
{
    mesh_view a = mesh_view_of(ctx, actual), b = mesh_view_of(ctx, expected);
    uint32_t rings;
    const trf_curve_frame *frames = trf_geometry_get_tube_frames(ctx, expected, &rings);
    assert_int_equal(a.vertex_count, b.vertex_count);
    assert_memory_equal(a.positions, b.positions, a.vertex_count * sizeof *a.positions);
    assert_memory_equal(a.normals, b.normals, a.vertex_count * sizeof *a.normals);
    assert_memory_equal(a.uvs, b.uvs, a.vertex_count * sizeof *a.uvs);
    assert_memory_equal(a.indices, b.indices, 3 * a.triangle_count * sizeof *a.indices);
    assert_memory_equal(trf_geometry_get_tube_frames(ctx, actual, NULL), frames,
                        rings * sizeof *frames);
}

static void the_default_tube_gives_back_three_js_parameters(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry tube;
    trf_tube_desc desc = {.struct_size = sizeof desc};
    assert_ok(trf_geometry_create_tube(ctx, NULL, &tube));
    assert_ok(trf_geometry_get_parameters(ctx, tube, TRF_GEOMETRY_TUBE, &desc));
    assert_int_equal(desc.tubular_segments, 64);
    assert_int_equal(desc.radial_segments, 8);
    assert_near(desc.radius, 1, 0);
    assert_false(desc.closed);
    assert_xyz_near(trf_curve_get_point(ctx, desc.path, 0.5f), -0.5, 0.5, 0, 1e-7);
    trf_geometry_release(ctx, tube);
    assert_false(trf_curve_is_valid(ctx, desc.path));
}

static void parameters_that_are_read_back_make_the_same_tube(void **state)
{
    trf_context *ctx = context_of(state);
    trf_tube_desc given = cable(ctx, taut, false), read = trf_tube_desc_default();
    trf_geometry tube = create(ctx, given);
    trf_curve_release(ctx, given.path);
    assert_ok(trf_geometry_get_parameters(ctx, tube, TRF_GEOMETRY_TUBE, &read));
    assert_ptr_not_equal(read.scales, profile);
    assert_same_tube(ctx, create(ctx, read), tube);
}

static void an_update_gives_a_new_tubes_vertices_without_allocating(void **state)
{
    fixture *fix = *state;
    for (int mitred = 0; mitred < 2; mitred++) {
        trf_tube_desc desc = cable(fix->ctx, slack, mitred);
        trf_geometry tube = create(fix->ctx, desc);
        float height = trf_geometry_get_bounding_box(fix->ctx, tube).max.y;
        assert_ok(trf_geometry_update_tube(fix->ctx, tube));

        size_t allocations = fix->allocations;
        assert_ok(trf_curve_set_control_points(fix->ctx, desc.path, 0, 4, taut));
        assert_ok(trf_geometry_update_tube(fix->ctx, tube));
        assert_int_equal(fix->allocations, allocations);
        assert_same_tube(fix->ctx, tube, create(fix->ctx, cable(fix->ctx, taut, mitred)));
        assert_true(height < 5 && trf_geometry_get_bounding_box(fix->ctx, tube).max.y >= 5);
    }
}

static void a_coloured_tube_is_updated_and_keeps_its_colours(void **state)
{
    trf_context *ctx = context_of(state);
    const float orange[] = {1, 0.5f, 0};
    trf_tube_desc desc = cable(ctx, slack, false);
    trf_geometry tube = create(ctx, desc);
    assert_ok(trf_geometry_set_attribute(ctx, tube, TRF_ATTRIBUTE_COLOR, 3, NULL));
    assert_ok(trf_geometry_update_attribute(ctx, tube, TRF_ATTRIBUTE_COLOR, 0, 1, orange));
    assert_ok(trf_curve_set_control_points(ctx, desc.path, 0, 4, taut));
    assert_ok(trf_geometry_update_tube(ctx, tube));
    assert_same_tube(ctx, tube, create(ctx, cable(ctx, taut, false)));
    assert_memory_equal(trf_geometry_get_attribute(ctx, tube, TRF_ATTRIBUTE_COLOR, NULL), orange,
                        sizeof orange);
}

static void a_tube_from_an_asset_brings_its_path_along(void **state)
{
    trf_context *ctx = context_of(state), *model;
    trf_node mesh;
    trf_asset *asset;
    assert_ok(trf_context_create(NULL, &model));
    assert_ok(trf_mesh_create(model, (trf_node){0}, create(model, cable(model, slack, true)),
                              (trf_material){0}, &mesh));
    assert_ok(trf_asset_create(model, mesh, &asset));
    trf_geometry expected = create(ctx, cable(ctx, taut, true));
    assert_ok(trf_asset_instantiate(ctx, asset, (trf_node){0}, &mesh));
    trf_asset_destroy(asset);

    trf_geometry tube = trf_mesh_get_geometry(ctx, mesh);
    trf_tube_desc desc = trf_tube_desc_default();
    assert_ok(trf_geometry_get_parameters(ctx, tube, TRF_GEOMETRY_TUBE, &desc));
    assert_ok(trf_curve_set_control_points(ctx, desc.path, 0, 4, taut));
    assert_ok(trf_geometry_update_tube(ctx, tube));
    assert_same_tube(ctx, tube, expected);
}

static void a_path_without_length_leaves_the_tube_as_it_was(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 dot[] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
    trf_tube_desc desc = cable(ctx, taut, false);
    trf_geometry tube = create(ctx, desc), none;
    assert_ok(trf_curve_set_control_points(ctx, desc.path, 0, 4, dot));
    assert_int_equal(trf_geometry_update_tube(ctx, tube), TRF_ERROR_INVALID_ARGUMENT);
    assert_same_tube(ctx, tube, create(ctx, cable(ctx, taut, false)));
    assert_int_equal(trf_geometry_create_tube(ctx, &desc, &none), TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(trf_context_get_error(ctx)->message, "no length");
}

static void only_a_tube_can_be_updated(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box;
    uint32_t count = 1;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    assert_int_equal(trf_geometry_update_tube(ctx, box), TRF_ERROR_NOT_FOUND);
    assert_int_equal(trf_geometry_update_tube(ctx, (trf_geometry){0}), TRF_ERROR_INVALID_HANDLE);
    assert_null(trf_geometry_get_tube_frames(ctx, box, &count));
    assert_int_equal(count, 0);
}

static void expect_refusal(fixture *fix, trf_tube_desc desc, trf_result code, const char *cause)
{
    trf_geometry tube = {UINT64_MAX};
    size_t allocations = fix->allocations;
    assert_int_equal(trf_geometry_create_tube(fix->ctx, &desc, &tube), code);
    assert_contains(trf_context_get_error(fix->ctx)->message, cause);
    assert_int_equal(tube.id, 0);
    assert_int_equal(fix->allocations, allocations);
}

#define EXPECT_REFUSAL(code, cause, ...)                                                           \
    expect_refusal(*state, (trf_tube_desc){.struct_size = sizeof(trf_tube_desc), __VA_ARGS__},     \
                   TRF_ERROR_##code, cause)

static void bad_input_is_refused_before_anything_is_allocated(void **state)
{
    EXPECT_REFUSAL(INVALID_ARGUMENT, "radius", .radius = NAN);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "radius", .radius = 1e10f, .scale_count = 1,
                   .scales = &(float){1e10f});
    EXPECT_REFUSAL(INVALID_ARGUMENT, "rolls[0]", .roll_count = 1, .rolls = &(float){INFINITY});
    EXPECT_REFUSAL(INVALID_ARGUMENT, "scales is NULL", .scale_count = 2);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "too few", .section_count = 1, .section = triangle);
    EXPECT_REFUSAL(INVALID_ARGUMENT, "corners", .corners = 3);
    EXPECT_REFUSAL(INVALID_HANDLE, "curve", .path = {12345});
    EXPECT_REFUSAL(LIMIT, "tubular_segments", .tubular_segments = UINT32_MAX);
    EXPECT_REFUSAL(LIMIT, "vertices", .tubular_segments = 100000, .radial_segments = 100000);
}

typedef struct cables {
    trf_tube_desc desc;
    trf_geometry tube, clone, before, after;
} cables;

static void prepare_cables(fixture *fix, void *user)
{
    cables *made = user;
    made->desc = cable(fix->ctx, slack, true);
    made->tube = create(fix->ctx, made->desc);
    made->before = create(fix->ctx, made->desc);
    assert_ok(trf_geometry_clone(fix->ctx, made->tube, &made->clone));
    assert_ok(trf_curve_set_control_points(fix->ctx, made->desc.path, 0, 4, taut));
    made->after = create(fix->ctx, made->desc);
}

static trf_result create_two(fixture *fix, void *user)
{
    cables *made = user;
    trf_result result = trf_geometry_create_tube(fix->ctx, &made->desc, &made->tube);
    return result ? result : trf_geometry_create_tube(fix->ctx, NULL, &made->tube);
}

static trf_result update_beside_a_clone(fixture *fix, void *user)
{
    const cables *made = user;
    trf_result result = trf_geometry_update_tube(fix->ctx, made->tube);
    assert_same_tube(fix->ctx, made->tube, result == TRF_OK ? made->after : made->before);
    assert_same_tube(fix->ctx, made->clone, made->before);
    return result;
}

static void every_allocation_may_fail_and_clones_never_move(void **state)
{
    (void)state;
    cables made;
    fail_each_allocation(prepare_cables, create_two, &made);
    fail_each_allocation(prepare_cables, update_beside_a_clone, &made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_default_tube_gives_back_three_js_parameters),
        fixture_test(parameters_that_are_read_back_make_the_same_tube),
        fixture_test(an_update_gives_a_new_tubes_vertices_without_allocating),
        fixture_test(a_coloured_tube_is_updated_and_keeps_its_colours),
        fixture_test(a_tube_from_an_asset_brings_its_path_along),
        fixture_test(a_path_without_length_leaves_the_tube_as_it_was),
        fixture_test(only_a_tube_can_be_updated),
        fixture_test(bad_input_is_refused_before_anything_is_allocated),
        cmocka_unit_test(every_allocation_may_fail_and_clones_never_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
