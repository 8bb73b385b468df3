#include "io/folder.h"

#include <trefoil/io/save.h>
#include <trefoil/scene.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
static const float uvs[] = {0, 0, 0.1F, 0, 0, 0.25F};

static trf_node add_mesh(trf_context *ctx, trf_node parent, trf_geometry_desc desc)
{
    trf_geometry geometry;
    trf_node mesh;
    desc.struct_size = sizeof desc;
    assert_ok(trf_geometry_create(ctx, &desc, &geometry));
    assert_ok(trf_mesh_create(ctx, parent, geometry, TRF_NO_MATERIAL, &mesh));
    return mesh;
}

static trf_node add_triangle(trf_context *ctx, trf_node parent, const float *with_normals,
                             const float *with_uvs)
{
    return add_mesh(
        ctx, parent,
        (trf_geometry_desc){
            .vertex_count = 3, .positions = triangle, .normals = with_normals, .uvs = with_uvs});
}

static void assert_saved_has(trf_context *ctx, trf_node root, const char *part)
{
    assert_ok(trf_node_save(ctx, root, "out.OBJ"));
    char *text = folder_read("out.OBJ", NULL);
    assert_contains(text, part);
    free(text);
}

static void each_kind_of_line_is_numbered_on_its_own(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_triangle(ctx, TRF_NO_NODE, NULL, NULL);
    add_triangle(ctx, root, normals, NULL);
    add_triangle(ctx, root, NULL, uvs);
    trf_node last = add_triangle(ctx, root, normals, uvs);
    assert_ok(trf_node_set_name(ctx, last, "last one"));
    assert_ok(trf_node_set_position(ctx, last, (trf_vec3){0.5F, 0, -20}));

    assert_saved_has(ctx, root, "\no mesh\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_saved_has(ctx, root, "\nf 4//1 5//2 6//3\n");
    assert_saved_has(ctx, root, "\nf 7/1 8/2 9/3\n");
    assert_saved_has(ctx, root,
                     "\no last one\nv 0.5 0 -20\nv 1.5 0 -20\nv 0.5 1 -20\n"
                     "vt 0 0\nvt 0.1 0\nvt 0 0.25\nvn 0 0 1\nvn 0 0 1\nvn 0 0 1\n"
                     "f 10/4/4 11/5/5 12/6/6\n");
    assert_int_equal(((fixture *)*state)->warning_count, 0);
}

static void a_name_stays_on_its_line(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_triangle(ctx, TRF_NO_NODE, NULL, NULL);
    assert_ok(trf_node_set_name(ctx, mesh, u8"屋根\r\nf 1 1 1\u2028v\\"));
    assert_saved_has(ctx, mesh, u8"\no 屋根__f 1 1 1_v_\nv 0 0 0\n");
}

static void what_is_left_out_is_named(void **state)
{
    fixture *fix = *state;
    const float positions[] = {NAN, 0, 0, 2, 0, 0, 0, 2, 0, 9, 9, 9, 0, 0, 2};
    const uint32_t indices[] = {0, 1, 2, 4, 1, 2};
    trf_node root = add_mesh(
        fix->ctx, TRF_NO_NODE,
        (trf_geometry_desc){
            .vertex_count = 5, .positions = positions, .index_count = 6, .indices = indices});
    assert_ok(trf_mesh_set_topology(fix->ctx, add_triangle(fix->ctx, root, NULL, NULL),
                                    TRF_TOPOLOGY_POINTS));
    assert_ok(trf_mesh_set_topology(fix->ctx, add_triangle(fix->ctx, root, NULL, NULL),
                                    TRF_TOPOLOGY_LINE_STRIP));

    assert_saved_has(fix->ctx, root, "\no mesh\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 3 1 2\n");
    assert_contains(fix->warnings, "out.OBJ: points are left out of an OBJ file");
    assert_contains(fix->warnings, "lines are left out of an OBJ file");
    assert_contains(fix->warnings, "not finite are left out of an OBJ file");
}

static void numbers_are_short(void **state)
{
    const float values[] = {0.3F, -1200, 1e-6F, 1e-7F, 123456.7F, FLT_MAX};
    trf_node mesh = add_triangle(context_of(state), TRF_NO_NODE, NULL, values);
    assert_saved_has(context_of(state), mesh,
                     "vt 0.3 -1200\nvt 0.000001 1e-7\nvt 123456.7 3.4028235e+38\n");
}

static void every_float_reads_back_exactly(void **state)
{
    enum {
        EXPONENTS = 255,
        VERTICES = EXPONENTS * 60
    };
    static uint32_t bits[VERTICES * 2];
    static const uint32_t edges[] = {0, 1, 0x7fffff};
    rng random = {11};
    for (uint32_t i = 0; i < COUNT_OF(bits); i++) {
        uint32_t round = i / EXPONENTS;
        uint32_t fraction = round < COUNT_OF(edges) ? edges[round] : rng_below(&random, 1 << 23);
        bits[i] = rng_below(&random, 2) << 31 | i % EXPONENTS << 23 | fraction;
    }
    static float values[COUNT_OF(bits)];
    memcpy(values, bits, sizeof bits);
    trf_node mesh = add_mesh(context_of(state), TRF_NO_NODE,
                             (trf_geometry_desc){.vertex_count = VERTICES, .uvs = values});
    assert_ok(trf_node_save(context_of(state), mesh, "out.obj"));

    char *text = folder_read("out.obj", NULL);
    char *at = strstr(text, "\nvt");
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        at += i % 2 ? 0 : strlen("\nvt");
        float through_double = (float)strtod(at, NULL);
        assert_true(strtof(at, &at) == values[i] && through_double == values[i]);
    }
    free(text);
}

static void a_refused_save_writes_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = add_triangle(ctx, TRF_NO_NODE, NULL, NULL);
    assert_int_equal(trf_node_save(ctx, mesh, "out.3ds"), TRF_ERROR_UNSUPPORTED);
    assert_contains(trf_context_get_error(ctx)->message,
                    "\".3ds\"; available: .glb .gltf .json .obj .ply .stl");
    assert_int_equal(trf_node_save(ctx, mesh, "a.obj/out"), TRF_ERROR_UNSUPPORTED);
    assert_int_equal(trf_node_save(ctx, mesh, "nowhere/out.obj"), TRF_ERROR_IO);
    assert_int_equal(trf_node_save(ctx, TRF_NO_NODE, "out.obj"), TRF_ERROR_INVALID_HANDLE);
    assert_int_equal(folder_count_entries(), 0);
}

static void make_mesh(fixture *fix, void *user)
{
    *(trf_node *)user = add_triangle(fix->ctx, TRF_NO_NODE, normals, uvs);
}

static trf_result save_mesh(fixture *fix, void *user)
{
    trf_result result = trf_node_save(fix->ctx, *(trf_node *)user, "out.obj");
    assert_int_equal(folder_count_entries(), result == TRF_OK);
    return result;
}

static void saving_survives_each_failed_allocation(void **state)
{
    (void)state;
    trf_node mesh;
    fail_each_allocation(make_mesh, save_mesh, &mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(each_kind_of_line_is_numbered_on_its_own),
        folder_test(a_name_stays_on_its_line),
        folder_test(what_is_left_out_is_named),
        folder_test(numbers_are_short),
        folder_test(every_float_reads_back_exactly),
        folder_test(a_refused_save_writes_nothing),
        folder_test(saving_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
