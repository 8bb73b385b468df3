/* A bad file gives its place and cause, and no file crashes or leaks. */
#include "io/gltf_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POINTS(members)                                                                            \
    "'accessors':[{'componentType':5126,'type':'VEC3'," members "}]," ONE_MESH(TRIANGLE)
#define MESH "'meshes':[{'primitives':[{" TRIANGLE "}]}],"
#define ANIMATED(sampler)                                                                          \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler                                            \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]"

typedef struct refusal {
    const char *members; /* A list given here replaces the file's own. */
    trf_result code;
    const char *message;
} refusal;

static const refusal refusals[] = {
    {"'asset':{'version':'1.0'}", TRF_ERROR_UNSUPPORTED, "asset.version: glTF 1.0 is not"},
    {"'asset':{'version':1},'scenes':{}", TRF_ERROR_UNSUPPORTED, "glTF 1.0 is not"},
    {"'asset':{'version':'2.1','minVersion':'2.1'}", TRF_ERROR_UNSUPPORTED, "glTF 2.1 is not"},
    {"'asset':{}", TRF_ERROR_FORMAT, "no asset.version"},
    {"'extensionsRequired':['A_one','KHR_materials_unlit','B_two']", TRF_ERROR_UNSUPPORTED,
     "A_one, B_two"},
    {"'nodes':[{'mesh':3}]", TRF_ERROR_FORMAT, "nodes[0].mesh: meshes[3] does not exist"},
    {"'nodes':[{},null]", TRF_ERROR_FORMAT, "nodes: item 1 is null"},
    {"'nodes':[7]", TRF_ERROR_FORMAT, "nodes[0]: expected an object, not a number"},
    {"'nodes':[{'children':[0]}]", TRF_ERROR_FORMAT, "nodes[0]: the node is its own ancestor"},
    {"'nodes':[{},{'children':[2]},{'children':[1]}]", TRF_ERROR_FORMAT, "its own ancestor"},
    {"'nodes':[{'children':[2]},{'children':[2]},{}]", TRF_ERROR_FORMAT, "already has a parent"},
    {"'nodes':[{'scale':[1,1]}]", TRF_ERROR_FORMAT, "nodes[0].scale: expected 3 numbers, not 2"},
    {"'nodes':[{'scale':[1,null,1]}]", TRF_ERROR_FORMAT, "scale[1]: expected a number, not null"},
    {"'nodes':[{'scale':[1,1,1e39]}]", TRF_ERROR_FORMAT, "scale[2]: the number is too large"},
    {POINTS("'count':'3'"), TRF_ERROR_FORMAT,
     "accessors[0].count: expected a number, not a string"},
    {POINTS("'count':-1"), TRF_ERROR_FORMAT, "accessors[0].count: expected a whole number"},
    {POINTS("'count':1.5"), TRF_ERROR_FORMAT, "accessors[0].count: expected a whole number"},
    {POINTS("'name':''"), TRF_ERROR_FORMAT, "accessors[0]: \"count\" is missing"},
    {POINTS("'count':2147483648"), TRF_ERROR_LIMIT, "accessors[0].count"},
    {POINTS("'count':200000000"), TRF_ERROR_LIMIT, "accessors[0]: 200000000 vertices"},
    {POINTS("'count':100000000,'bufferView':0"), TRF_ERROR_FORMAT, "past the 36 bytes"},
    {POINTS("'count':3,'bufferView':0,'byteOffset':4294967295"), TRF_ERROR_FORMAT, "past the 36"},
    {POINTS("'count':3,'type':'VEC5'"), TRF_ERROR_FORMAT, "accessors[0].type: \"VEC5\""},
    {POINTS("'count':3,'componentType':5124"), TRF_ERROR_FORMAT, "5124 is not a component type"},
    {POINTS("'count':3,'type':'VEC2'"), TRF_ERROR_FORMAT,
     "POSITION: accessors[0] cannot be of type VEC2"},
    {POINTS("'count':3,'sparse':{'count':3,'values':{'bufferView':0},'indices':{'bufferView':1,'"
            "componentType':5121}}"),
     TRF_ERROR_FORMAT, "sparse index 77 is out of range"},
    {ONE_MESH(TRIANGLE) ",'bufferViews':[{'buffer':0,'byteOffset':90,'byteLength':36}]",
     TRF_ERROR_FORMAT, "bufferViews[0]: 36 bytes from 90 on run past"},
    {ONE_MESH(TRIANGLE) ",'bufferViews':[{'buffer':0,'byteLength':36,'byteStride':8}]",
     TRF_ERROR_FORMAT, "do not fit a byteStride of 8"},
    {ONE_MESH(TRIANGLE) ",'buffers':[{'byteLength':999}]", TRF_ERROR_FORMAT,
     "buffers[0]: the binary chunk is truncated"},
    {ONE_MESH(TRIANGLE) ",'buffers':[{'uri':'data:;base64,@'}]", TRF_ERROR_FORMAT,
     "not valid base64"},
    {ONE_MESH(TRIANGLE ",'indices':1"), TRF_ERROR_FORMAT,
     "primitives[0].indices: index 77 is out of range for 3 vertices"},
    {ONE_MESH(TRIANGLE ",'indices':0"), TRF_ERROR_FORMAT, "indices must be unsigned"},
    {ONE_MESH(TRIANGLE ",'mode':7"), TRF_ERROR_FORMAT, "7 is not a mode"},
    {ONE_MESH(TRIANGLE ",'material':0"), TRF_ERROR_FORMAT, "materials[0] does not exist"},
    {ONE_MESH("'attributes':{'POSITION':2}"), TRF_ERROR_FORMAT,
     "accessors[2]: a position is not finite"},
    {ONE_MESH("'attributes':{'POSITION':0,'NORMAL':2}"), TRF_ERROR_FORMAT,
     "1 elements, for a primitive of 3"},
    {ONE_MESH(TRIANGLE ",'targets':[{'POSITION':2}]"), TRF_ERROR_FORMAT,
     "1 elements, for a primitive of 3"},
    {"'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':3}}]}],"
     "'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}]",
     TRF_ERROR_FORMAT, "nodes[0]: "},
    {MESH "'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[4]}]", TRF_ERROR_FORMAT,
     "skins[0].joints[0]: nodes[4]"},
    {MESH "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0,'"
          "TRANSLATION':2}}}}]",
     TRF_ERROR_FORMAT, "one has 3 instances and another 1"},
    {ANIMATED("'input':1,'output':0"), TRF_ERROR_FORMAT, "not sorted"},
    {ANIMATED("'input':1,'output':2"), TRF_ERROR_FORMAT, "animations[0].samplers[0]: "},
};

static gltf_file faulty_data(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    GLTF_ADD(&file, U8, uint8_t, "SCALAR", 3, 0, 77, 1);
    GLTF_ADD(&file, F32, float, "VEC3", 1, 0, NAN, 0);
    GLTF_ADD(&file, U8, uint8_t, "VEC4", 3, 5, 0, 0, 0, 5, 0, 0, 0, 5, 0, 0, 0);
    return file;
}

static void each_fault_is_named_with_its_place_before_much_memory_is_asked_for(void **state)
{
    fixture *fix = *state;
    trf_load_desc desc = fixture_load_desc(fix);
    gltf_file file = faulty_data();
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        file_bytes glb = gltf_as_glb(&file, refusals[i].members);
        assert_refused(&desc, glb.bytes, glb.size, refusals[i].code, refusals[i].message);
    }
    assert_true(fix->peak_bytes < 1000000);
    assert_int_equal(fix->warning_count, 0);
}

static void a_glb_cut_off_anywhere_is_refused(void **state)
{
    trf_load_desc desc = fixture_load_desc(*state);
    gltf_file file = faulty_data();
    file_bytes glb = gltf_as_glb(&file, ONE_MESH(TRIANGLE));
    for (size_t size = 4; size < glb.size; size++) {
        assert_refused(&desc, glb.bytes, size, TRF_ERROR_FORMAT, "truncated");
    }
    glb.bytes[14] = 1;
    assert_refused(&desc, glb.bytes, glb.size, TRF_ERROR_FORMAT, "byte 12: a chunk of");
    glb.bytes[4] = 1;
    assert_refused(&desc, glb.bytes, glb.size, TRF_ERROR_UNSUPPORTED, "GLB version 1");
}

static void each_limit_can_be_lowered(void **state)
{
    file_bytes glb = gltf_kitchen_sink();
    trf_load_desc descs[6];
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        descs[i] = fixture_load_desc(*state);
    }
    descs[0].max_file_bytes = glb.size - 1;
    descs[1].max_decoded_bytes = 1000;
    descs[2].max_nesting = 5;
    descs[3].max_nodes = 4;
    descs[4].max_depth = 1;
    descs[5].max_drawn_vertices = 20;
    const char *causes[] = {"files are larger than the limit", "limit of 1000 bytes",
                            "deeper than the limit of 5",      "limit of 4 nodes",
                            "nodes[1]: nodes are nested",      "nodes[3]: the model draws more"};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_refused(&descs[i], glb.bytes, glb.size, TRF_ERROR_LIMIT, causes[i]);
    }
}

static void a_blow_up_through_instancing_is_refused_before_memory_is_asked_for(void **state)
{
    fixture *fix = *state;
    trf_load_desc desc = fixture_load_desc(fix);
    gltf_file file = {0};
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':10000000");
    file_bytes glb =
        gltf_as_glb(&file, MESH "'nodes':[{'mesh':0,'extensions':"
                                "{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}}]");
    assert_refused(&desc, glb.bytes, glb.size, TRF_ERROR_LIMIT, "the model draws more");
    assert_true(fix->peak_bytes < 1000000);
}

static void pixels_count_as_decoded_before_they_are(void **state)
{
    fixture *fix = *state;
    unsigned char png[2000] = {0}; // room for so many pixels
    memcpy(png, tiny_png, sizeof tiny_png);
    // The header of an image of 512 x 512, with its checksum.
    memcpy(png + 16, (unsigned char[]){0, 0, 2, 0, 0, 0, 2, 0, 8, 2, 0, 0, 0, 123, 26, 67, 173},
           17);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_view(&file, png, sizeof png, 0);
    file_bytes glb = gltf_as_glb(
        &file,
        ONE_MESH(TRIANGLE ",'material':0") ",'materials':[{'emissiveTexture':{'index':0}}],"
                                           "'textures':[{'source':0}],'images':[{'bufferView':1}]");
    trf_load_desc desc = fixture_load_desc(fix);
    desc.max_decoded_bytes = 1000000;
    assert_refused(&desc, glb.bytes, glb.size, TRF_ERROR_LIMIT, "images[0]: the model decodes to");
    assert_true(fix->peak_bytes < 1000000);
}

static trf_result load_and_free(fixture *fix, void *user)
{
    const file_bytes *glb = user;
    trf_load_desc desc = fixture_load_desc(fix);
    trf_asset *asset;
    trf_result result = trf_asset_load_memory(glb->bytes, glb->size, &desc, &asset, NULL);
    trf_asset_destroy(asset);
    return result;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    file_bytes glb = gltf_kitchen_sink();
    fail_each_allocation(NULL, load_and_free, &glb);
}

/* The length of the JSON value at `text`, if its strings hold no punctuation. */
static size_t value_length(const unsigned char *text, size_t size)
{
    size_t length = 0;
    for (int depth = 0; length < size && (depth > 0 || !strchr(",]}", text[length])); length++) {
        depth += (text[length] == '[' || text[length] == '{') -
                 (text[length] == ']' || text[length] == '}');
    }
    return length;
}

/* Most changes put one JSON value in the place of another, so as to get past the parser. */
static void mutate(file_bytes *glb, rng *random)
{
    static const char *const values[] = {
        "0",    "1",    "2",    "3",    "4",    "5",      "6",        "7",       "9",
        "null", "null", "true", "[]",   "{}",   "[{}]",   "\"\"",     "1e38",    "-1.5",
        "4e9",  "1e4",  "5120", "5122", "5125", "[null]", "\"VEC4\"", "\"MAT3\""};
    size_t at = rng_below(random, (uint32_t)glb->size);
    if (rng_below(random, 8) == 0) {
        glb->bytes[at] = (unsigned char)rng_below(random, 256);
        return;
    }
    while (at < glb->size && !strchr(":[", glb->bytes[at++])) {
    }
    size_t length = value_length(glb->bytes + at, glb->size - at);
    const char *other = values[rng_below(random, length == 1 ? 9 : COUNT_OF(values))];
    for (size_t i = 0; strlen(other) <= length && i < length; i++) {
        glb->bytes[at + i] = i < strlen(other) ? other[i] : ' ';
    }
}

static void a_mutated_file_loads_or_is_refused_in_one_line(void **state)
{
    fixture *fix = *state;
    const file_bytes original = gltf_kitchen_sink();
    trf_load_desc desc = fixture_load_desc(fix);
    desc.max_decoded_bytes = 1 << 20;
    rng random = {7};
    uint32_t loaded = 0;
    enum {
        ROUNDS = 8000
    };
    for (int round = 0; round < ROUNDS; round++) {
        file_bytes glb = original;
        for (uint32_t changes = 1 + rng_below(&random, 3); changes > 0; changes--) {
            mutate(&glb, &random);
        }
        // A block of the exact size, so that a sanitizer sees any read past the end.
        void *exact = malloc(glb.size);
        assert_non_null(exact);
        memcpy(exact, glb.bytes, glb.size);
        trf_asset *asset;
        trf_error error;
        if (trf_asset_load_memory(exact, glb.size, &desc, &asset, &error) == TRF_OK) {
            trf_node root;
            trf_measure measure = trf_measure_default();
            assert_ok(trf_asset_instantiate(fix->ctx, asset, TRF_NO_NODE, &root));
            assert_ok(trf_node_measure(fix->ctx, root, &measure));
            assert_ok(trf_node_destroy(fix->ctx, root));
            trf_asset_destroy(asset);
            loaded++;
        } else {
            assert_in_range(error.code, TRF_ERROR_NOT_FOUND, TRF_ERROR_LIMIT);
            assert_null(strchr(error.message, '\n'));
        }
        free(exact);
    }
    assert_in_range(loaded, ROUNDS / 10, ROUNDS * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(each_fault_is_named_with_its_place_before_much_memory_is_asked_for),
        fixture_test(a_glb_cut_off_anywhere_is_refused),
        fixture_test(each_limit_can_be_lowered),
        fixture_test(a_blow_up_through_instancing_is_refused_before_memory_is_asked_for),
        fixture_test(pixels_count_as_decoded_before_they_are),
        fixture_test(any_allocation_may_fail),
        fixture_test(a_mutated_file_loads_or_is_refused_in_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
