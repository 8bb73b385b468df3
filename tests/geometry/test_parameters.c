/* A geometry gives its parameters back. */
#include "geometry/solids.h"

#include <trefoil/scene.h>

static void every_field_reads_back_as_it_was_given(void **state)
{
    trf_context *ctx = context_of(state);
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        solid_desc given = generator->defaults(), read = generator->defaults();
        for (const solid_field *field = generator->fields; field->name; field++) {
            solid_set(&given, field, 1.5 + (double)(field - generator->fields));
        }
        trf_geometry geometry;
        assert_ok(generator->create(ctx, &given, &geometry));
        assert_int_equal(trf_geometry_get_kind(ctx, geometry), generator->kind);
        assert_ok(trf_geometry_get_parameters(ctx, geometry, generator->kind, &read));
        for (const solid_field *field = generator->fields; field->name; field++) {
            assert_near(solid_get(&read, field), solid_get(&given, field), 0);
        }
    }
}

static void the_wrong_kind_or_handle_gives_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box;
    trf_sphere_desc sphere = trf_sphere_desc_default();
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    assert_int_equal(trf_geometry_get_parameters(ctx, box, TRF_GEOMETRY_SPHERE, &sphere),
                     TRF_ERROR_NOT_FOUND);
    assert_int_equal(trf_geometry_get_parameters(ctx, box, TRF_GEOMETRY_BOX, NULL),
                     TRF_ERROR_INVALID_ARGUMENT);
    trf_geometry_release(ctx, box);
    assert_int_equal(trf_geometry_get_parameters(ctx, box, TRF_GEOMETRY_BOX, &sphere),
                     TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(trf_geometry_get_kind(ctx, box), TRF_GEOMETRY_CUSTOM);
    assert_string_equal(trf_geometry_kind_get_name(TRF_GEOMETRY_TORUS_KNOT), "torus knot");
    assert_string_equal(trf_geometry_kind_get_name((trf_geometry_kind)99), "custom");
}

static void a_shorter_descriptor_is_neither_read_nor_written_past_its_end(void **state)
{
    trf_context *ctx = context_of(state);
    trf_sphere_desc older = {
        .struct_size = offsetof(trf_sphere_desc, width_segments), .radius = 2, .width_segments = 7};
    trf_sphere_desc whole = trf_sphere_desc_default();
    trf_geometry geometry;
    assert_ok(trf_geometry_create_sphere(ctx, &older, &geometry));
    assert_ok(trf_geometry_get_parameters(ctx, geometry, TRF_GEOMETRY_SPHERE, &whole));
    assert_ok(trf_geometry_get_parameters(ctx, geometry, TRF_GEOMETRY_SPHERE, &older));
    assert_near(whole.radius, 2, 0);
    assert_int_equal(whole.width_segments, 32);
    assert_int_equal(older.width_segments, 7);
}

static void a_change_makes_a_geometry_custom_but_not_its_clone(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry box, clone;
    assert_ok(trf_geometry_create_box(ctx, NULL, &box));
    assert_ok(trf_geometry_clone(ctx, box, &clone));
    assert_ok(trf_geometry_update_attribute(ctx, box, "position", 0, 1, (const float[]){1, 2, 3}));
    assert_ok(trf_geometry_set_groups(ctx, clone, 0, NULL));
    assert_int_equal(trf_geometry_get_kind(ctx, box), TRF_GEOMETRY_CUSTOM);
    assert_int_equal(trf_geometry_get_kind(ctx, clone), TRF_GEOMETRY_BOX);
}

static void only_a_change_to_what_the_generator_made_ends_the_kind(void **state)
{
    trf_context *ctx = context_of(state);
    const struct {
        const char *name;
        uint32_t components;
        trf_geometry_kind kind;
    } changes[] = {
        {"color", 3, TRF_GEOMETRY_BOX},       {"skinWeight", 4, TRF_GEOMETRY_BOX},
        {"tangent", 4, TRF_GEOMETRY_BOX},     {"uv1", 2, TRF_GEOMETRY_BOX},
        {"position", 3, TRF_GEOMETRY_CUSTOM}, {"normal", 3, TRF_GEOMETRY_CUSTOM},
        {"uv", 2, TRF_GEOMETRY_CUSTOM},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        trf_geometry box;
        assert_ok(trf_geometry_create_box(ctx, NULL, &box));
        assert_ok(trf_geometry_add_morph_target(ctx, box, NULL));
        assert_ok(
            trf_geometry_set_attribute(ctx, box, changes[i].name, changes[i].components, NULL));
        assert_int_equal(trf_geometry_get_kind(ctx, box), changes[i].kind);
        assert_ok(trf_geometry_transform(ctx, box, trf_mat4_identity()));
        assert_int_equal(trf_geometry_get_kind(ctx, box), TRF_GEOMETRY_CUSTOM);
    }
}

/* An asset of one mesh, whose geometry is the wireframe of a lathe that nothing else holds. */
static trf_asset *create_asset(void)
{
    trf_context *ctx;
    assert_ok(trf_context_create(NULL, &ctx));
    trf_vec2 points[] = {{1, 0}, {2, 3}};
    trf_lathe_desc lathe = trf_lathe_desc_default();
    lathe.points = points;
    lathe.point_count = COUNT_OF(points);
    trf_wireframe_desc wireframe = trf_wireframe_desc_default();
    trf_geometry lines;
    assert_ok(trf_geometry_create_lathe(ctx, &lathe, &wireframe.geometry));
    assert_ok(trf_geometry_create_wireframe(ctx, &wireframe, &lines));
    trf_geometry_release(ctx, wireframe.geometry);
    points[1].y = -1;

    trf_node node;
    trf_asset *asset;
    assert_ok(trf_mesh_create(ctx, (trf_node){0}, lines, TRF_NO_MATERIAL, &node));
    assert_ok(trf_asset_create(ctx, node, &asset));
    return asset;
}

static trf_result instantiate(fixture *fix, void *asset)
{
    trf_node node;
    trf_result result = trf_asset_instantiate(fix->ctx, asset, (trf_node){0}, &node);
    assert_int_equal(trf_context_get_resource_count(fix->ctx) == 0, result != TRF_OK);
    return result;
}

static void arrays_and_handles_come_along_into_another_context(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry shifts_the_handles;
    assert_ok(trf_geometry_create_box(ctx, NULL, &shifts_the_handles));
    trf_asset *asset = create_asset();
    fail_each_allocation(NULL, instantiate, asset);
    trf_node node;
    assert_ok(trf_asset_instantiate(ctx, asset, (trf_node){0}, &node));
    trf_asset_destroy(asset);

    trf_wireframe_desc wireframe = trf_wireframe_desc_default();
    trf_lathe_desc lathe = trf_lathe_desc_default();
    assert_ok(trf_geometry_get_parameters(ctx, trf_mesh_get_geometry(ctx, node),
                                          TRF_GEOMETRY_WIREFRAME, &wireframe));
    assert_ok(trf_geometry_get_parameters(ctx, wireframe.geometry, TRF_GEOMETRY_LATHE, &lathe));
    assert_int_equal(lathe.point_count, 2);
    assert_floats_near(&lathe.points[0].x, ((const float[]){1, 0, 2, 3}), 4, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(every_field_reads_back_as_it_was_given),
        fixture_test(the_wrong_kind_or_handle_gives_nothing),
        fixture_test(a_shorter_descriptor_is_neither_read_nor_written_past_its_end),
        fixture_test(a_change_makes_a_geometry_custom_but_not_its_clone),
        fixture_test(only_a_change_to_what_the_generator_made_ends_the_kind),
        fixture_test(arrays_and_handles_come_along_into_another_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
