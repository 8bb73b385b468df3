#include "io/model.h"

#include <math.h>
#include <string.h>

#define FACET                                                                                      \
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\n"                   \
    "endloop\nendfacet\n"

typedef struct binary {
    char comment[80];
    uint32_t count;
    float normal[3];
    float corners[9];
    uint16_t color;
} binary;

enum {
    BINARY_SIZE = 84 + 50
};

static binary one_facet(const char *comment)
{
    binary file = {.count = 1, .corners = {0, 0, 0, 1, 0, 0, 0, 2, 0}};
    memcpy(file.comment, comment, strlen(comment) + 1);
    return file;
}

static void assert_is_the_facet(trf_context *ctx, trf_node mesh)
{
    assert_corners(ctx, mesh, "position", 0, 0, 0, 1, 0, 0, 0, 2, 0);
    assert_true(model_material(ctx, mesh, 0).flat_shading);
}

static void text_reads_however_it_is_laid_out(void **state)
{
    static const char *const files[] = {
        "solid my part\n" FACET "endsolid my part\n",
        "\xef\xbb\xbfSOLID\r\n FACET NORMAL nan nan nan\r\n\tOUTER LOOP\r\nVERTEX 0 0 0\r\n"
        "VERTEX 1.0E+000 0 0\r\nVERTEX 0 2,0 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID",
        "solid a facet normal 0 0 0 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 2 0 endloop "
        "endfacet endsolid a",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_is_the_facet(context_of(state), model_load_text(*state, "a.stl", files[i]));
    }
    model_fail_each_allocation("a.stl");
}

static void each_solid_is_a_group(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node mesh = model_load_text(*state, "a.stl",
                                    "solid\n" FACET "endsolid\nsolid\n" FACET FACET "endsolid\n");
    uint32_t count;
    const trf_group *groups =
        trf_geometry_get_groups(ctx, trf_mesh_get_geometry(ctx, mesh), &count);
    assert_int_equal(count, 2);
    assert_int_equal(groups[1].count, 6);
    assert_int_equal(model_measure(ctx, mesh).triangles, 3);
}

static void binary_is_known_by_its_size_whatever_it_starts_with(void **state)
{
    static const char *const comments[] = {"",         "solid from CAD\n", "ply\n",
                                           "{ part }", "v 1 2 3\n",        "glTF export"};
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        binary file = one_facet(comments[i]);
        assert_is_the_facet(context_of(state), model_load(*state, "a.bin", &file, BINARY_SIZE));
    }
    binary streamed = one_facet("");
    streamed.count = 0;
    assert_is_the_facet(context_of(state), model_load(*state, "a.stl", &streamed, BINARY_SIZE));
}

static void facets_have_their_own_colour_or_the_headers(void **state)
{
    trf_context *ctx = context_of(state);
    binary file = one_facet("COLOR=\xff\xff\xff\xff");
    file.color = 31 << 5;
    assert_corners(ctx, model_load(*state, "a.stl", &file, BINARY_SIZE), "color", 0, 1, 0, 0, 1, 0,
                   0, 1, 0);
    file.color |= 0x8000;
    assert_corners(ctx, model_load(*state, "a.stl", &file, BINARY_SIZE), "color", 1, 1, 1, 1, 1, 1,
                   1, 1, 1);
}

static void faults_are_named(void **state)
{
    fixture *fix = *state;
    model_assert_refused("a.stl", "solid\n" FACET, TRF_ERROR_FORMAT, "but the file ends");
    model_assert_refused("a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 x 0\n",
                         TRF_ERROR_FORMAT, "line 4: expected a number, not \"x\"");
    binary file = one_facet("");
    file.corners[4] = NAN;
    assert_refused(NULL, &file, BINARY_SIZE, TRF_ERROR_FORMAT, "triangle 1 is not finite");
    file.count = 4000000000;
    folder_write("a.stl", &file, BINARY_SIZE);
    trf_node root;
    assert_int_equal(trf_node_load(fix->ctx, TRF_NO_NODE, "a.stl", NULL, &root), TRF_ERROR_FORMAT);
    assert_contains(trf_context_get_error(fix->ctx)->message, "holds 1 of the 4000000000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(text_reads_however_it_is_laid_out),
        folder_test(each_solid_is_a_group),
        folder_test(binary_is_known_by_its_size_whatever_it_starts_with),
        folder_test(facets_have_their_own_colour_or_the_headers),
        folder_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
