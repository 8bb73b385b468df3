#include "io/three_text.h"

#include <trefoil/geometry.h>

#include <string.h>

#define POSITIONS "'position':{'itemSize':3,'array':[0,0,0,1,0,0,0,1,0]}"

/* A file of one geometry, given the inside of its 'data' or its parameters. */
#define BUFFERS(data) "{'data':{" data "}}"
#define GENERATED(type, parameters)                                                                \
    "{'metadata':{'type':'BufferGeometry'},'type':'" type "'," parameters "}"

static trf_geometry load_geometry(void **state, const char *text)
{
    return trf_mesh_get_geometry(context_of(state), three_load(*state, text));
}

static void assert_attribute(void **state, trf_geometry geometry, const char *name,
                             uint32_t components, const float *expected)
{
    uint32_t actual_components;
    const float *values =
        trf_geometry_get_attribute(context_of(state), geometry, name, &actual_components);
    assert_int_equal(actual_components, components);
    assert_floats_near(values, expected,
                       components * trf_geometry_get_vertex_count(context_of(state), geometry),
                       1e-7);
}

static void attributes_become_the_floats_that_a_shader_would_get(void **state)
{
    trf_geometry geometry = load_geometry(
        state,
        BUFFERS(
            "'attributes':{'position':{'itemSize':2,'type':'Int16Array','array':[-7,8]},"
            "'normal':{'itemSize':3,'type':'Int8Array','normalized':true,'array':[-128,127,null]},"
            "'color':{'itemSize':4,'type':'Uint16Array','normalized':true,'array':[0,13107,0,65535]"
            "},"
            "'uv1':{'itemSize':3,'array':[1,2,3,4,5,6]},'heat':{'itemSize':1,'array':[9]}}"));
    assert_attribute(state, geometry, "position", 3, (const float[]){-7, 8, 0});
    assert_attribute(state, geometry, "normal", 3, (const float[]){-1, 1, 0});
    assert_attribute(state, geometry, "color", 4, (const float[]){0, 0.2F, 0, 1});
    assert_attribute(state, geometry, "uv1", 2, (const float[]){1, 2});
    assert_attribute(state, geometry, "heat", 1, (const float[]){9});
}

#define INTERLEAVED(buffer, size, offset)                                                          \
    "{'isInterleavedBufferAttribute':true,'data':'" buffer "','itemSize':" #size                   \
    ",'offset':" #offset "}"

static void interleaved_buffers_of_each_width_are_unpacked(void **state)
{
    // The words are 0x3f800000, 0x40000000, 0x40400000 and 0xc0800000.
    trf_geometry geometry = load_geometry(
        state, BUFFERS("'arrayBuffers':{'w':[1065353216,1073741824,1077936128,3229614080]},"
                       "'interleavedBuffers':{'f':{'buffer':'w','type':'Float32Array','stride':4},"
                       "'b':{'buffer':'w','type':'Int8Array','stride':16},"
                       "'d':{'buffer':'w','type':'Float64Array','stride':2}},"
                       "'attributes':{'position':" INTERLEAVED("f", 3, 1) ",'uv':" INTERLEAVED(
                           "b", 2, 2) ",'wide':" INTERLEAVED("d", 1, 0) "}"));
    assert_attribute(state, geometry, "position", 3, (const float[]){2, 3, -4});
    assert_attribute(state, geometry, "uv", 2, (const float[]){-128, 63});
    assert_attribute(state, geometry, "wide", 1, (const float[]){2.0000005F});
}

static void indices_and_groups_are_kept(void **state)
{
    trf_geometry geometry =
        load_geometry(state, BUFFERS("'attributes':{" POSITIONS "},'index':{'array':[2,1,0,0,1,2]},"
                                     "'groups':[{'start':3,'count':null,'materialIndex':4}]"));
    uint32_t count;
    assert_memory_equal(trf_geometry_get_indices(context_of(state), geometry, &count),
                        ((const uint32_t[]){2, 1, 0, 0, 1, 2}), sizeof(uint32_t[6]));
    assert_memory_equal(trf_geometry_get_groups(context_of(state), geometry, &count),
                        (&(trf_group){3, TRF_ALL, 4}), sizeof(trf_group));
    assert_int_equal(count, 1);
}

static void an_attribute_that_is_too_short_is_left_out(void **state)
{
    fixture *fix = *state;
    trf_geometry geometry = load_geometry(
        state, BUFFERS("'attributes':{" POSITIONS ",'uv':{'itemSize':2,'array':[0,0]}}"));
    assert_null(trf_geometry_get_attribute(fix->ctx, geometry, "uv", NULL));
    assert_contains(fix->warnings, "data.attributes.uv: it has 1 items for 3 vertices");
}

static void broken_buffers_are_refused_at_their_place(void **state)
{
    three_assert_refused(*state, BUFFERS("'attributes':{" POSITIONS "},'index':{'array':[0,1,3]}"),
                         TRF_ERROR_FORMAT, "data.index.array[2]: index 3 is out of range");
    three_assert_refused(*state, BUFFERS("'attributes':{'position':{'itemSize':0,'array':[]}}"),
                         TRF_ERROR_FORMAT, "data.attributes.position: items of size 0");
    three_assert_refused(*state, BUFFERS("'attributes':{'position':{'itemSize':1,'array':['x']}}"),
                         TRF_ERROR_FORMAT, "position.array[0]: expected a number");
    three_assert_refused(*state, BUFFERS("'attributes':{'position':" INTERLEAVED("f", 3, 0) "}"),
                         TRF_ERROR_FORMAT, "there is no buffer \"f\"");
}

static void older_names_give_the_same_generators(void **state)
{
    trf_context *ctx = context_of(state);
    trf_geometry cube =
        load_geometry(state, GENERATED("CubeGeometry", "'widthSegments':2.9,'name':'n'"));
    trf_box_desc box = trf_box_desc_default();
    assert_ok(trf_geometry_get_parameters(ctx, cube, TRF_GEOMETRY_BOX, &box));
    assert_int_equal(box.width_segments, 2);
    assert_string_equal(trf_geometry_get_name(ctx, cube), "n");
    trf_geometry knot = load_geometry(state, GENERATED("TorusKnotBufferGeometry", "'p':3"));
    assert_int_equal(trf_geometry_get_kind(ctx, knot), TRF_GEOMETRY_TORUS_KNOT);
    trf_geometry capsule = load_geometry(state, GENERATED("CapsuleGeometry", "'length':4"));
    assert_near(trf_geometry_get_bounding_box(ctx, capsule).max.y, 3, 1e-6);
}

static void edges_are_built_from_the_geometry_inside_them(void **state)
{
    trf_context *ctx = context_of(state);
#define OF_A_CUBE "'geometry':{'type':'BoxGeometry'}"
    trf_geometry edges =
        load_geometry(state, GENERATED("EdgesGeometry", OF_A_CUBE ",'thresholdAngle':80"));
    trf_geometry wires = load_geometry(state, GENERATED("WireframeGeometry", OF_A_CUBE));
    assert_int_equal(trf_geometry_get_vertex_count(ctx, edges), 2 * 12);
    assert_int_equal(trf_geometry_get_vertex_count(ctx, wires), 2 * 18);
}

static void a_tube_follows_a_chain_of_curves(void **state)
{
    trf_geometry tube = load_geometry(
        state, GENERATED("TubeGeometry", "'radius':0.001,'path':{'type':'CurvePath','curves':["
                                         "{'type':'LineCurve3','v1':[0,0,0],'v2':[2,0,0]},"
                                         "{'type':'LineCurve3','v1':[2,0,0],'v2':[2,1,1]}]}"));
    assert_xyz_near(trf_geometry_get_bounding_box(context_of(state), tube).max, 2, 1, 1, 0.01);
}

static void no_shapes_give_no_vertices(void **state)
{
    trf_geometry geometry = load_geometry(state, GENERATED("ExtrudeGeometry", "'shapes':[]"));
    assert_true(trf_geometry_is_valid(context_of(state), geometry));
    assert_int_equal(trf_geometry_get_vertex_count(context_of(state), geometry), 0);
}

static void what_cannot_be_generated_is_refused(void **state)
{
    fixture *fix = *state;
    three_assert_refused(fix, GENERATED("SphereGeometry", "'widthSegments':1e30"), TRF_ERROR_LIMIT,
                         "segments");
    assert_in_range(fix->peak_bytes, 0, 1 << 20);
    three_assert_refused(fix, GENERATED("TextGeometry", "'size':1"), TRF_ERROR_UNSUPPORTED,
                         "\"TextGeometry\"");
    three_assert_refused(fix, GENERATED("TubeGeometry", "'path':{'type':'Curve'}"),
                         TRF_ERROR_UNSUPPORTED, "path: a curve of type \"Curve\"");
    three_assert_refused(fix, GENERATED("ShapeGeometry", "'shapes':['s']"), TRF_ERROR_FORMAT,
                         "\"s\" is not among the shapes");
}

static void nested_geometries_have_a_limit(void **state)
{
    char text[2048];
    char *end = stpcpy(text, "{'metadata':{'type':'BufferGeometry'},");
    for (int i = 0; i < 2 * 20; i++) {
        end = stpcpy(end, i < 20 ? "'type':'EdgesGeometry','geometry':{" : "}");
    }
    stpcpy(end, "}");
    three_assert_refused(*state, text, TRF_ERROR_LIMIT, "nested deeper than the limit of 16");
}

static void generated_and_drawn_vertices_count_toward_the_limits(void **state)
{
    const char *text = GENERATED("PlaneGeometry", "'widthSegments':99,'heightSegments':99");
    trf_node root;
    trf_load_desc options = three_options(*state);
    options.max_decoded_bytes = 100000;
    assert_int_equal(three_try(*state, text, &options, &root, NULL), TRF_ERROR_LIMIT);
    options = three_options(*state);
    options.max_drawn_vertices = 8;
    text = "{'geometries':[{'uuid':'g','data':{'attributes':{" POSITIONS "},'groups':[{},{},{}]}}],"
           "'object':{'type':'Mesh','geometry':'g','material':[]}}";
    assert_int_equal(three_try(*state, text, &options, &root, NULL), TRF_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(attributes_become_the_floats_that_a_shader_would_get),
        fixture_test(interleaved_buffers_of_each_width_are_unpacked),
        fixture_test(indices_and_groups_are_kept),
        fixture_test(an_attribute_that_is_too_short_is_left_out),
        fixture_test(broken_buffers_are_refused_at_their_place),
        fixture_test(older_names_give_the_same_generators),
        fixture_test(edges_are_built_from_the_geometry_inside_them),
        fixture_test(a_tube_follows_a_chain_of_curves),
        fixture_test(no_shapes_give_no_vertices),
        fixture_test(what_cannot_be_generated_is_refused),
        fixture_test(nested_geometries_have_a_limit),
        fixture_test(generated_and_drawn_vertices_count_toward_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
