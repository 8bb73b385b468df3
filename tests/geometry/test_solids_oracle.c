/* The generators and the tools against three.js: vertices in order, indices and groups. */
#include "geometry/solids.h"

#define TOLERANCE 1e-4

static void expect_and_release(oracle *record, trf_context *ctx, trf_geometry geometry)
{
    expect_summary(record, ctx, geometry, TOLERANCE);
    trf_geometry_release(ctx, geometry);
}

static void defaults_are_those_of_three(void **state)
{
    (void)state;
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        oracle record = oracle_open("geometry-solids");
        assert_true(oracle_find(&record, generator->name));
        solid_desc desc = generator->defaults();
        for (const solid_field *field = generator->fields; field->name; field++) {
            oracle_expect(&record, solid_get(&desc, field), 1e-6);
        }
        oracle_close(&record);
    }
}

static void generators_match_three(void **state)
{
    trf_context *ctx = context_of(state);
    for (const solid *generator = solids; generator < solids + SOLID_COUNT; generator++) {
        oracle record = oracle_open("geometry-solids");
        while (oracle_find(&record, generator->name)) {
            solid_desc desc = solid_read(generator, &record);
            trf_vec2 points[16];
            if (generator->kind == TRF_GEOMETRY_LATHE) {
                desc.lathe.point_count = (uint32_t)oracle_int(&record);
                desc.lathe.points = oracle_floats(&record, points, 2 * desc.lathe.point_count);
            }
            trf_geometry geometry;
            assert_ok(generator->create(ctx, record.records > 1 ? &desc : NULL, &geometry));
            // Both sides only estimate the slopes of a parametric surface.
            bool estimated = generator->kind == TRF_GEOMETRY_PARAMETRIC;
            expect_summary(&record, ctx, geometry, estimated ? 1e-3 : TOLERANCE);
            trf_geometry_release(ctx, geometry);
        }
        oracle_close(&record);
    }
}

static void polyhedra_match_three(void **state)
{
    trf_context *ctx = context_of(state);
    oracle record = oracle_open("geometry-solids");
    while (oracle_find(&record, "Polyhedron")) {
        trf_vec3 vertices[4];
        uint32_t indices[6];
        trf_polyhedron_desc desc = trf_polyhedron_desc_default();
        desc.radius = oracle_float(&record);
        desc.detail = (uint32_t)oracle_int(&record);
        desc.vertex_count = COUNT_OF(vertices);
        desc.vertices = oracle_floats(&record, vertices, 12);
        desc.index_count = COUNT_OF(indices);
        desc.indices = indices;
        for (size_t i = 0; i < COUNT_OF(indices); i++) {
            indices[i] = (uint32_t)oracle_int(&record);
        }
        trf_geometry geometry;
        assert_ok(trf_geometry_create_polyhedron(ctx, &desc, &geometry));
        expect_and_release(&record, ctx, geometry);
    }
    oracle_close(&record);
}

static trf_result apply_tool(oracle *record, trf_context *ctx, trf_geometry source,
                             trf_geometry *out)
{
    if (oracle_is(record, "edges")) {
        trf_edges_desc edges = trf_edges_desc_default();
        edges.threshold_angle = oracle_float(record);
        edges.geometry = source;
        return trf_geometry_create_edges(ctx, &edges, out);
    }
    if (oracle_is(record, "wireframe")) {
        trf_wireframe_desc wireframe = trf_wireframe_desc_default();
        wireframe.geometry = source;
        return trf_geometry_create_wireframe(ctx, &wireframe, out);
    }
    if (oracle_is(record, "merge")) {
        const trf_geometry parts[] = {source, source, source};
        return trf_geometry_merge(ctx, 3, parts, TRF_MERGE_GROUP_EACH, out);
    }
    if (oracle_is(record, "weld")) {
        return trf_geometry_to_welded(ctx, source, 1e-4f, out);
    }
    if (oracle_is(record, "crease")) {
        return trf_geometry_to_creased_normals(ctx, source, oracle_float(record), out);
    }
    if (oracle_is(record, "unindex")) {
        return trf_geometry_to_non_indexed(ctx, source, out);
    }
    if (oracle_is(record, "flat")) {
        return trf_geometry_to_flat_normals(ctx, source, out);
    }
    assert_ok(trf_geometry_clone(ctx, source, out));
    return oracle_is(record, "tangents")
               ? trf_geometry_compute_tangents(ctx, *out)
               : trf_geometry_transform(ctx, *out, oracle_read(record, trf_mat4));
}

static void tools_match_three(void **state)
{
    trf_context *ctx = context_of(state);
    const char *tools[] = {"edges",   "wireframe", "merge",    "weld",     "crease",
                           "unindex", "flat",      "tangents", "transform"};
    for (size_t tool = 0; tool < COUNT_OF(tools); tool++) {
        oracle record = oracle_open("geometry-solids");
        while (oracle_find(&record, tools[tool])) {
            const solid *generator = &solids[oracle_int(&record)];
            solid_desc desc = solid_read(generator, &record);
            trf_geometry source, result;
            assert_ok(generator->create(ctx, &desc, &source));
            assert_ok(apply_tool(&record, ctx, source, &result));
            expect_and_release(&record, ctx, result);
        }
        oracle_close(&record);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_those_of_three),
        fixture_test(generators_match_three),
        fixture_test(polyhedra_match_three),
        fixture_test(tools_match_three),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
