/* Accessors, attributes, modes and morph targets. Values follow from the glTF 2.0 specification. */
#include "io/gltf_file.h"

#include <trefoil/geometry.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define assert_attribute(ctx, geometry, name, ...)                                                 \
    do {                                                                                           \
        const float expected[] = {__VA_ARGS__};                                                    \
        uint32_t width;                                                                            \
        const float *values = trf_geometry_get_attribute((ctx), (geometry), (name), &width);       \
        assert_int_equal(width *trf_geometry_get_vertex_count((ctx), (geometry)),                  \
                         COUNT_OF(expected));                                                      \
        assert_floats_near(values, expected, COUNT_OF(expected), 1e-6);                            \
    } while (0)

#define assert_indices(ctx, geometry, ...)                                                         \
    do {                                                                                           \
        const uint32_t expected[] = {__VA_ARGS__};                                                 \
        uint32_t count;                                                                            \
        const uint32_t *indices = trf_geometry_get_indices((ctx), (geometry), &count);             \
        assert_int_equal(count, COUNT_OF(expected));                                               \
        assert_memory_equal(indices, expected, sizeof expected);                                   \
    } while (0)

static trf_geometry geometry_of(const trf_context *ctx, trf_node root, uint32_t index)
{
    return trf_mesh_get_geometry(ctx, gltf_node(ctx, root, index));
}

static trf_geometry load_geometry(void **state, const gltf_file *file, const char *members)
{
    return geometry_of(context_of(state), gltf_load(*state, file, members), 0);
}

static void integers_are_normalised_by_their_type(void **state)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, I8, int8_t, "SCALARn", 3, -128, -127, 127);
    GLTF_ADD(&file, U8, uint8_t, "SCALARn", 3, 0, 51, 255);
    GLTF_ADD(&file, I16, int16_t, "SCALARn", 3, -32768, 0, 32767);
    GLTF_ADD(&file, U16, uint16_t, "SCALARn", 3, 0, 13107, 65535);
    GLTF_ADD(&file, I16, int16_t, "SCALAR", 3, -300, 0, 300);
    GLTF_ADD(&file, U32, uint32_t, "SCALAR", 3, 1, 2, 70000);
    trf_geometry geometry = load_geometry(
        state, &file,
        ONE_MESH("'attributes':{'_A':1,'_B':2,'_C':3,'_D':4,'_E':5,'_Id':6,'POSITION':0}"));
    trf_context *ctx = context_of(state);
    assert_attribute(ctx, geometry, "_A", -1, -1, 1);
    assert_attribute(ctx, geometry, "_B", 0, 0.2F, 1);
    assert_attribute(ctx, geometry, "_C", -1, 0, 1);
    assert_attribute(ctx, geometry, "_D", 0, 0.2F, 1);
    assert_attribute(ctx, geometry, "_E", -300, 0, 300);
    assert_attribute(ctx, geometry, "_Id", 1, 2, 70000);
    assert_string_equal(trf_geometry_get_attribute_name(ctx, geometry, 0), "position");
}

static void interleaved_and_quantised_attributes_are_unpacked(void **state)
{
    // The last vertex lacks its padding, which the specification allows.
    const int16_t vertices[] = {1, 2, 3, 32767, 0, 99, 4, 5, 6, 0, 32767, 99, 7, 8, 9, 0, 0};
    gltf_file file = {0};
    gltf_add_view(&file, vertices, sizeof vertices, 12);
    gltf_add_accessor(&file, "'bufferView':0,'componentType':5122,'type':'VEC3','count':3");
    gltf_add_accessor(&file, "'bufferView':0,'byteOffset':6,'componentType':5122,'type':'VEC2',"
                             "'count':3,'normalized':true");
    trf_geometry geometry =
        load_geometry(state, &file,
                      "'extensionsRequired':['KHR_mesh_quantization']," ONE_MESH(
                          "'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_2':1}"));
    assert_attribute(context_of(state), geometry, "position", 1, 2, 3, 4, 5, 6, 7, 8, 9);
    assert_attribute(context_of(state), geometry, "uv", 1, 0, 0, 1, 0, 0);
    assert_attribute(context_of(state), geometry, "uv2", 1, 0, 0, 1, 0, 0);
}

static void columns_of_a_small_matrix_are_padded(void **state)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, U8, uint8_t, "MAT2", 3, 1, 2, 0, 0, 3, 4, 0, 0, 5, 6, 0, 0, 7, 8, 0, 0, 9, 10,
             0, 0, 11, 12, 0, 0);
    trf_geometry geometry =
        load_geometry(state, &file, ONE_MESH("'attributes':{'POSITION':0,'_M':1}"));
    assert_attribute(context_of(state), geometry, "_M", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
}

static void a_sparse_accessor_without_a_view_starts_from_zeros(void **state)
{
    gltf_file file = {0};
    gltf_add_view(&file, (uint16_t[]){1}, 2, 0);
    gltf_add_view(&file, (float[]){0, 1, 0}, 12, 0);
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,"
                             "'indices':{'bufferView':0,'componentType':5123},"
                             "'values':{'bufferView':1}}");
    trf_geometry geometry = load_geometry(state, &file, ONE_MESH(TRIANGLE));
    assert_attribute(context_of(state), geometry, "position", 0, 0, 0, 0, 1, 0, 0, 0, 0);
}

static void sparse_values_replace_those_of_the_view_for_their_accessor_alone(void **state)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_view(&file, (uint8_t[]){2, 0, 1, 1}, 4, 0);
    gltf_add_view(&file, (float[]){7, 8, 9}, 12, 0);
    gltf_add_accessor(&file, "'bufferView':0,'componentType':5126,'type':'VEC3','count':3,'sparse':"
                             "{'count':1,'indices':{'bufferView':1,'componentType':5121},"
                             "'values':{'bufferView':2}}");
    gltf_add_accessor(&file, "'bufferView':1,'byteOffset':1,'componentType':5121,'type':'SCALAR',"
                             "'count':3,'sparse':{'count':1,'values':{'bufferView':1},"
                             "'indices':{'bufferView':1,'byteOffset':2,'componentType':5121}}");
    trf_geometry geometry =
        load_geometry(state, &file, ONE_MESH("'attributes':{'POSITION':1,'NORMAL':0},'indices':2"));
    assert_attribute(context_of(state), geometry, "position", 0, 0, 0, 1, 0, 0, 7, 8, 9);
    assert_attribute(context_of(state), geometry, "normal", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_indices(context_of(state), geometry, 0, 2, 1);
}

static void each_mode_has_its_topology_and_strips_and_fans_become_triangles(void **state)
{
    static const trf_topology topologies[] = {TRF_TOPOLOGY_POINTS,    TRF_TOPOLOGY_LINES,
                                              TRF_TOPOLOGY_LINE_LOOP, TRF_TOPOLOGY_LINE_STRIP,
                                              TRF_TOPOLOGY_TRIANGLES, TRF_TOPOLOGY_TRIANGLES,
                                              TRF_TOPOLOGY_TRIANGLES};
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':5");
    GLTF_ADD(&file, U32, uint32_t, "SCALAR", 5, 4, 3, 2, 1, 0);
    for (int mode = 0; mode <= 6; mode++) {
        char members[256];
        snprintf(members, sizeof members, ONE_MESH(TRIANGLE ",'mode':%d"), mode);
        trf_node mesh = gltf_node(ctx, gltf_load(*state, &file, members), 0);
        assert_int_equal(trf_mesh_get_topology(ctx, mesh), topologies[mode]);
    }
    trf_geometry strip = load_geometry(state, &file, ONE_MESH(TRIANGLE ",'mode':5"));
    assert_indices(ctx, strip, 0, 1, 2, 3, 2, 1, 2, 3, 4);
    trf_geometry fan = load_geometry(state, &file, ONE_MESH(TRIANGLE ",'mode':6,'indices':1"));
    assert_indices(ctx, fan, 4, 3, 2, 4, 2, 1, 4, 1, 0);
}

static void weights_sum_to_one_over_all_sets(void **state)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_accessor(&file, "'componentType':5121,'type':'VEC4','count':3");
    GLTF_ADD(&file, U8, uint8_t, "VEC4n", 3, 100, 50, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    GLTF_ADD(&file, F32, float, "VEC4", 3, 50.0F / 255, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 1);
    trf_geometry geometry = load_geometry(
        state, &file,
        ONE_MESH(
            "'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':1,'WEIGHTS_1':3}"));
    trf_context *ctx = context_of(state);
    assert_attribute(ctx, geometry, "skinWeight", 0.5F, 0.25F, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    assert_attribute(ctx, geometry, "skinWeight1", 0.25F, 0, 0, 0, 0, 0, 0, 0, 0, 0.75F, 0, 0.25F);
}

static void morph_targets_have_names_and_a_nodes_weights_override_its_meshs(void **state)
{
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, F32, float, "VEC3", 3, 0, 0, 4, 0, 0, 4, 0, 0, 4);
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC4','count':3");
    trf_node root = gltf_load(
        *state, &file,
        "'meshes':[{'weights':[0.5,0],'extras':{'targetNames':['lift','blush']},'primitives':[{"
        "'attributes':{'POSITION':0,'COLOR_0':2},'targets':[{'POSITION':1},{'COLOR_0':0}]}]}],"
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[0.25,1]}]");
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, gltf_node(ctx, root, 0), &measure));
    assert_xyz_near(measure.bounds.min, 0, 0, 2, 0);
    assert_near(trf_mesh_get_morph_weight(ctx, gltf_node(ctx, root, 1), 0), 0.25, 0);
    assert_near(trf_mesh_get_morph_weight(ctx, gltf_node(ctx, root, 1), 1), 1, 0);

    trf_morph_target_desc target = trf_morph_target_desc_default();
    assert_ok(trf_geometry_get_morph_target(ctx, geometry_of(ctx, root, 0), 1, &target));
    assert_string_equal(target.name, "blush");
    assert_null(target.positions);
    assert_floats_near(target.colors, ((float[]){0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}), 12, 0);
}

static void primitives_share_their_geometry_or_else_their_arrays(void **state)
{
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, U16, uint16_t, "SCALAR", 3, 2, 1, 0);
    trf_node root = gltf_load(*state, &file,
                              "'meshes':[{'primitives':[{" TRIANGLE "}]},{'primitives':[{" TRIANGLE
                              "}]},{'primitives':[{" TRIANGLE ",'indices':1}]}],"
                              "'nodes':[{'mesh':0},{'mesh':1},{'mesh':2}]");
    trf_geometry first = geometry_of(ctx, root, 0);
    trf_geometry indexed = geometry_of(ctx, root, 2);
    assert_int_equal(first.id, geometry_of(ctx, root, 1).id);
    assert_int_not_equal(first.id, indexed.id);
    assert_ptr_equal(trf_geometry_get_attribute(ctx, first, "position", NULL),
                     trf_geometry_get_attribute(ctx, indexed, "position", NULL));
}

static void small_parts_of_one_large_accessor_take_only_their_own_vertices(void **state)
{
    trf_context *ctx = context_of(state);
    gltf_file file = {0};
    float points[100 * 3];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i] = (float)i;
    }
    gltf_add(&file, F32, "VEC3", 100, points, sizeof points);
    GLTF_ADD(&file, U8, uint8_t, "SCALAR", 6, 90, 10, 20, 20, 10, 1);
    GLTF_ADD(&file, U8, uint8_t, "SCALAR", 3, 1, 90, 2);
    trf_node root = gltf_load(*state, &file,
                              "'meshes':[{'primitives':[{" TRIANGLE ",'indices':1}]},{'primitives':"
                              "[{" TRIANGLE ",'indices':2,'targets':[{'POSITION':0}]}]}],"
                              "'nodes':[{'mesh':0},{'mesh':1}]");
    trf_geometry quad = geometry_of(ctx, root, 0);
    assert_attribute(ctx, quad, "position", 270, 271, 272, 30, 31, 32, 60, 61, 62, 3, 4, 5);
    assert_indices(ctx, quad, 0, 1, 2, 2, 1, 3);
    trf_geometry triangle = geometry_of(ctx, root, 1);
    assert_attribute(ctx, triangle, "position", 3, 4, 5, 270, 271, 272, 6, 7, 8);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    assert_ok(trf_geometry_get_morph_target(ctx, triangle, 0, &target));
    assert_floats_near(target.positions, ((float[]){3, 4, 5, 270, 271, 272, 6, 7, 8}), 9, 0);
}

static void normals_that_are_not_finite_become_zero_with_a_warning(void **state)
{
    fixture *fix = *state;
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, F32, float, "VEC3", 3, 0, 0, 1, NAN, INFINITY, 1, 0, 0, 1);
    trf_geometry geometry =
        load_geometry(state, &file, ONE_MESH("'attributes':{'POSITION':0,'NORMAL':1}"));
    assert_attribute(fix->ctx, geometry, "normal", 0, 0, 1, 0, 0, 1, 0, 0, 1);
    assert_int_equal(fix->warning_count, 1);
    assert_contains(fix->warnings, "accessors[1]: numbers that are not finite");
}

static void a_custom_attribute_cannot_pass_for_one_of_the_engines(void **state)
{
    fixture *fix = *state;
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, U8, uint8_t, "SCALAR", 3, 1, 2, 3);
    trf_geometry geometry =
        load_geometry(state, &file, ONE_MESH("'attributes':{'POSITION':0,'position':1}"));
    assert_attribute(fix->ctx, geometry, "position", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_contains(fix->warnings, "meshes[0].primitives[0].attributes.position");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(integers_are_normalised_by_their_type),
        fixture_test(interleaved_and_quantised_attributes_are_unpacked),
        fixture_test(columns_of_a_small_matrix_are_padded),
        fixture_test(a_sparse_accessor_without_a_view_starts_from_zeros),
        fixture_test(sparse_values_replace_those_of_the_view_for_their_accessor_alone),
        fixture_test(each_mode_has_its_topology_and_strips_and_fans_become_triangles),
        fixture_test(weights_sum_to_one_over_all_sets),
        fixture_test(morph_targets_have_names_and_a_nodes_weights_override_its_meshs),
        fixture_test(primitives_share_their_geometry_or_else_their_arrays),
        fixture_test(small_parts_of_one_large_accessor_take_only_their_own_vertices),
        fixture_test(normals_that_are_not_finite_become_zero_with_a_warning),
        fixture_test(a_custom_attribute_cannot_pass_for_one_of_the_engines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
