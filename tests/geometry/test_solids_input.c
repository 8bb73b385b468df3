/* What the generators do with bad, extreme and ordinary descriptors, and when memory runs out. */
#include "geometry/solids.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const char *last_message(void **state)
{
    return trf_context_get_error(context_of(state))->message;
}

static void expect_refusal(void **state, const solid *generator, const solid_desc *desc,
                           trf_result code, const char *words)
{
    fixture *fix = *state;
    size_t allocations = fix->allocations;
    trf_geometry geometry = {UINT64_MAX};
    assert_int_equal(generator->create(fix->ctx, desc, &geometry), code);
    assert_int_equal(geometry.id, 0);
    assert_int_equal(fix->allocations, allocations);
    assert_contains(last_message(state), words);
}

static void a_bad_field_is_named_before_anything_is_allocated(void **state)
{
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        for (const solid_field *field = generator->fields; field->name; field++) {
            bool is_count = field->type == FIELD_COUNT;
            const double values[] = {is_count ? TRF_MAX_SEGMENTS + 1.0 : NAN,
                                     is_count ? (double)UINT32_MAX : -INFINITY};
            const char *shown[] = {is_count ? "1048577" : "nan", is_count ? "4294967295" : "-inf"};
            for (size_t i = 0; field->type != FIELD_FLAG && i < COUNT_OF(values); i++) {
                solid_desc desc = generator->defaults();
                solid_set(&desc, field, values[i]);
                expect_refusal(state, generator, &desc,
                               is_count ? TRF_ERROR_LIMIT : TRF_ERROR_INVALID_ARGUMENT,
                               field->name);
                assert_contains(last_message(state), trf_geometry_kind_get_name(generator->kind));
                assert_contains(last_message(state), shown[i]);
            }
        }
    }
}

static void too_many_vertices_are_refused_before_anything_is_allocated(void **state)
{
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        solid_desc desc = generator->defaults();
        for (const solid_field *field = generator->fields; field->name; field++) {
            if (field->type == FIELD_COUNT) {
                solid_set(&desc, field, TRF_MAX_SEGMENTS);
            }
        }
        // These two stay within the limit.
        if (generator->kind != TRF_GEOMETRY_CIRCLE && generator->kind != TRF_GEOMETRY_LATHE) {
            expect_refusal(state, generator, &desc, TRF_ERROR_LIMIT, "vertices, past the limit");
        }
    }
}

static void missing_arguments_are_refused(void **state)
{
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        trf_geometry geometry = {UINT64_MAX};
        assert_int_equal(generator->create(NULL, NULL, &geometry), TRF_ERROR_INVALID_ARGUMENT);
        assert_int_equal(geometry.id, 0);
        assert_int_equal(generator->create(context_of(state), NULL, NULL),
                         TRF_ERROR_INVALID_ARGUMENT);
        expect_refusal(state, generator, &(solid_desc){0}, TRF_ERROR_INVALID_ARGUMENT,
                       "struct_size");
    }
    assert_int_equal(trf_context_get_resource_count(context_of(state)), 0);
}

static void extreme_values_give_a_finite_mesh_or_an_error(void **state)
{
    const float extremes[] = {0,      -0.0f, 1,       -1,       FLT_TRUE_MIN,
                              1e-30f, 1e30f, FLT_MAX, -FLT_MAX, TRF_PI};
    trf_context *ctx = context_of(state);
    rng random = {2};
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        int made = 0;
        for (int i = 0; i < 300; i++) {
            solid_desc desc = generator->defaults();
            for (const solid_field *field = generator->fields; field->name; field++) {
                double extreme = extremes[rng_below(&random, COUNT_OF(extremes))];
                solid_set(&desc, field,
                          field->type == FIELD_FLOAT ? extreme : rng_below(&random, 4));
            }
            trf_geometry geometry;
            if (generator->create(ctx, &desc, &geometry) == TRF_OK) {
                assert_true(mesh_is_finite(mesh_view_of(ctx, geometry)));
                trf_geometry_release(ctx, geometry);
                made++;
            } else {
                assert_true(strstr(last_message(state), "too large") ||
                            strstr(last_message(state), "p is 0"));
            }
        }
        assert_true(made > 150);
    }
    assert_int_equal(trf_context_get_resource_count(ctx), 0);
}

static void a_lathe_needs_two_finite_points(void **state)
{
    const solid *lathe = solid_of_kind(TRF_GEOMETRY_LATHE);
    solid_desc desc = lathe->defaults();
    desc.lathe.points = (const trf_vec2[]){{0, 0}, {1, 1}, {1, NAN}};
    expect_refusal(state, lathe, &desc, TRF_ERROR_INVALID_ARGUMENT, "points[2]");
    for (desc.lathe.point_count = 0; desc.lathe.point_count < 2; desc.lathe.point_count++) {
        expect_refusal(state, lathe, &desc, TRF_ERROR_INVALID_ARGUMENT, "too few points");
    }
    desc.lathe.points = NULL;
    expect_refusal(state, lathe, &desc, TRF_ERROR_INVALID_ARGUMENT, "NULL");
}

static trf_polyhedron_desc one_face(const trf_vec3 vertices[3], const uint32_t indices[3])
{
    trf_polyhedron_desc desc = trf_polyhedron_desc_default();
    desc.vertex_count = desc.index_count = 3;
    desc.vertices = vertices;
    desc.indices = indices;
    return desc;
}

static void a_polyhedron_needs_whole_faces_but_they_may_be_degenerate(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_vec3 through_origin[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 0}};
    trf_polyhedron_desc desc = one_face(through_origin, (const uint32_t[]){0, 1, 2});
    trf_geometry geometry;
    for (desc.detail = 0; desc.detail < 3; desc.detail++) {
        assert_ok(trf_geometry_create_polyhedron(ctx, &desc, &geometry));
        assert_true(mesh_is_finite(mesh_view_of(ctx, geometry)));
    }
    desc.vertex_count = 2;
    assert_int_equal(trf_geometry_create_polyhedron(ctx, &desc, &geometry),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(last_message(state), "indices[2] is 2");
    desc.index_count = 2;
    assert_int_equal(trf_geometry_create_polyhedron(ctx, &desc, &geometry),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(last_message(state), "multiple of 3");
    assert_ok(trf_geometry_create_polyhedron(ctx, NULL, &geometry));
    assert_int_equal(trf_geometry_get_vertex_count(ctx, geometry), 0);
}

static trf_vec3 hyperbola(double u, double v, void *user)
{
    (void)user;
    return (trf_vec3){(float)u, (float)v, (float)(1 / (u - 0.5))};
}

static void a_surface_that_is_not_finite_is_refused_with_the_place(void **state)
{
    trf_parametric_desc desc = trf_parametric_desc_default();
    desc.function = hyperbola;
    trf_geometry geometry;
    assert_int_equal(trf_geometry_create_parametric(context_of(state), &desc, &geometry),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(last_message(state), "u = 0.5, v = 0");
    desc.function = NULL;
    assert_int_equal(trf_geometry_create_parametric(context_of(state), &desc, &geometry),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_context_get_resource_count(context_of(state)), 0);
}

static trf_result create_default(fixture *fix, void *generator)
{
    trf_geometry geometry;
    trf_result result = ((const solid *)generator)->create(fix->ctx, NULL, &geometry);
    assert_int_equal(trf_context_get_resource_count(fix->ctx) == 0, result != TRF_OK);
    return result;
}

static trf_result create_one_face(fixture *fix, void *user)
{
    (void)user;
    trf_polyhedron_desc desc =
        one_face((const trf_vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, (const uint32_t[]){0, 1, 2});
    trf_geometry geometry;
    return trf_geometry_create_polyhedron(fix->ctx, &desc, &geometry);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        fail_each_allocation(NULL, create_default, (void *)generator);
    }
    fail_each_allocation(NULL, create_one_face, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_bad_field_is_named_before_anything_is_allocated),
        fixture_test(too_many_vertices_are_refused_before_anything_is_allocated),
        fixture_test(missing_arguments_are_refused),
        fixture_test(extreme_values_give_a_finite_mesh_or_an_error),
        fixture_test(a_lathe_needs_two_finite_points),
        fixture_test(a_polyhedron_needs_whole_faces_but_they_may_be_degenerate),
        fixture_test(a_surface_that_is_not_finite_is_refused_with_the_place),
        fixture_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
