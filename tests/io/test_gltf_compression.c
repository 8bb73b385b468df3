/* Draco, meshopt and WebP in glTF, and a program's own decoders. */
#include "io/model.h"

#include <stdio.h>
#include <string.h>

/*
 * The rectangle from (0, 0, 0) to (2, 1, 0) as two triangles, from the encoders of Draco 1.5.5 and
 * meshoptimizer 0.18. Draco's has colours too: bytes, with red by x, green by y, and blue at 51.
 */
static const unsigned char draco_rectangle[] = {
    68, 82, 65,  67, 79, 2,  2,   1, 1,   0,   0, 0, 4, 2, 1,   2,  0,   0, 1,  31, 255,
    1,  17, 255, 1,  17, 2,  255, 0, 0,   0,   0, 0, 1, 0, 9,   3,  0,   0, 0,  1,  2,
    2,  3,  1,   1,  1,  0,  0,   0, 0,   0,   0, 0, 0, 0, 0,   0,  0,   0, 0,  0,  64,
    0,  0,  128, 63, 0,  0,  0,   0, 0,   0,   0, 0, 0, 0, 128, 63, 0,   0, 0,  0,  0,
    0,  0,  64,  0,  0,  0,  0,   0, 0,   0,   0, 1, 1, 1, 0,   8,  3,   1, 32, 1,  16,
    15, 1,  16,  3,  0,  12, 144, 0, 128, 121, 2, 0, 0, 0, 0,   0,  255, 0, 0,  0};
static const unsigned char meshopt_vertices[61] = {160, 0,  0, 0, 1, 51,  0, 0,  0, 128, 127, 0,  0,
                                                   1,   12, 0, 0, 0, 255, 1, 12, 0, 0,   0,   126};
static const unsigned char meshopt_indices[] = {225, 240, 0,   0,   118, 135, 86,  103, 120, 169,
                                                134, 101, 137, 104, 152, 1,   105, 0,   0};

/* The accessors' counts are wrong, as those of many exporters are. */
static file_bytes draco_file(size_t size)
{
    gltf_file file = {0};
    gltf_add_view(&file, draco_rectangle, size, 0);
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':6");
    gltf_add_accessor(&file, "'componentType':5121,'type':'VEC3','count':6,'normalized':true");
    gltf_add_accessor(&file, "'componentType':5123,'type':'SCALAR','count':3");
    return gltf_as_glb(&file,
                       "'extensionsRequired':['KHR_draco_mesh_compression']," ONE_MESH(
                           "'attributes':{'POSITION':0,'COLOR_0':1},'indices':2,'extensions':{"
                           "'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'COLOR_0':1,"
                           "'POSITION':0}}}"));
}

static file_bytes meshopt_file(const char *vertex_members)
{
    gltf_file file = {.data_size = 64 + 20};
    memcpy(file.data, meshopt_vertices, sizeof meshopt_vertices);
    memcpy(file.data + 64, meshopt_indices, sizeof meshopt_indices);
    snprintf(
        file.views, sizeof file.views,
        "{'buffer':0,'byteLength':48,'byteStride':12,'extensions':{'EXT_meshopt_compression':"
        "{'buffer':0,%s}}},{'buffer':0,'byteLength':12,'extensions':{'EXT_meshopt_compression':"
        "{'buffer':0,'byteOffset':64,'byteLength':19,'mode':'TRIANGLES','count':6,"
        "'byteStride':2}}}",
        vertex_members);
    gltf_add_accessor(&file, "'bufferView':0,'componentType':5126,'type':'VEC3','count':4");
    gltf_add_accessor(&file, "'bufferView':1,'componentType':5123,'type':'SCALAR','count':6");
    return gltf_as_glb(&file, "'extensionsRequired':['EXT_meshopt_compression']," ONE_MESH(
                                  TRIANGLE ",'indices':1"));
}

#define MESHOPT_VERTICES "'byteLength':61,'mode':'ATTRIBUTES','count':4,'byteStride':12"

static trf_node load_mesh(fixture *fix, file_bytes file, const trf_load_desc *desc)
{
    folder_write("a.glb", file.bytes, file.size);
    trf_node root;
    if (trf_node_load(fix->ctx, TRF_NO_NODE, "a.glb", desc, &root) != TRF_OK) {
        fail_msg("%s", trf_context_get_error(fix->ctx)->message);
    }
    return gltf_node(fix->ctx, root, 0);
}

static void draco_gives_its_own_counts_and_normalised_values(void **state)
{
    skip_without("Draco");
    trf_context *ctx = context_of(state);
    trf_node mesh = load_mesh(*state, draco_file(sizeof draco_rectangle), NULL);
    assert_near(model_area_facing_z(ctx, mesh), 2, 0);
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    assert_int_equal(trf_geometry_get_vertex_count(ctx, geometry), 4);
    const float *positions = trf_geometry_get_attribute(ctx, geometry, "position", NULL);
    const float *colors = trf_geometry_get_attribute(ctx, geometry, "color", NULL);
    for (int i = 0; i < 12; i += 3) {
        assert_floats_near(colors + i, ((float[]){positions[i] / 2, positions[i + 1], 0.2F}), 3,
                           1e-6);
    }
    model_fail_each_allocation("a.glb");

    file_bytes whole = draco_file(sizeof draco_rectangle);
    trf_load_desc desc = trf_load_desc_default();
    desc.max_drawn_vertices = 5;
    assert_refused(&desc, whole.bytes, whole.size, TRF_ERROR_LIMIT, "limit of 5 vertices");
    file_bytes cut = draco_file(60);
    assert_refused(NULL, cut.bytes, cut.size, TRF_ERROR_FORMAT,
                   "KHR_draco_mesh_compression: cannot decode it");
}

static void meshopt_views_are_decoded(void **state)
{
    skip_without("meshoptimizer");
    trf_node mesh = load_mesh(*state, meshopt_file(MESHOPT_VERTICES), NULL);
    assert_corners(context_of(state), mesh, "position", 0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 0,
                   0, 1, 0);
    model_fail_each_allocation("a.glb");
}

static void unlawful_meshopt_views_are_refused(void **state)
{
    (void)state;
    skip_without("meshoptimizer");
    static const char *const cases[][2] = {
        {"'byteLength':50,'mode':'ATTRIBUTES','count':4,'byteStride':12", "it is damaged"},
        {"'byteLength':61,'mode':'ATTRIBUTES','count':4,'byteStride':13", "do not suit"},
        {"'byteLength':61,'mode':'TRIANGLES','count':4,'byteStride':4", "do not suit"},
        {MESHOPT_VERTICES ",'filter':'QUATERNION'", "do not suit"},
        {MESHOPT_VERTICES ",'filter':'BLUR'", "\"BLUR\" is not known"},
        {"'byteLength':61,'mode':'ATTRIBUTES','count':400000000,'byteStride':12", "cannot hold"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_bytes file = meshopt_file(cases[i][0]);
        assert_refused(NULL, file.bytes, file.size, TRF_ERROR_FORMAT, cases[i][1]);
    }
}

/* A triangle of as many vertices as `user` says. */
static trf_result invent_mesh(trf_draco_mesh *mesh, trf_error *error, void *user)
{
    (void)error;
    trf_result result = mesh->reserve(mesh, *(uint32_t *)user, 1);
    for (uint32_t i = 0; result == TRF_OK && i < mesh->attribute_count; i++) {
        float size = mesh->attributes[i].id == 0 ? 7 : 255;
        memcpy(mesh->attributes[i].values, (float[]){0, 0, 0, size, 0, 0, 0, size, 0},
               sizeof(float[9]));
        memcpy(mesh->indices, (uint32_t[]){0, 1, 2}, sizeof(uint32_t[3]));
    }
    return result;
}

static trf_result refuse_view(const trf_meshopt_view *view, trf_error *error, void *user)
{
    (void)user;
    snprintf(error->message, sizeof error->message, "no mode %d today", view->mode);
    return TRF_ERROR_UNSUPPORTED;
}

static void a_program_can_decode_geometry_itself(void **state)
{
    uint32_t vertex_count = 3;
    trf_load_desc desc = trf_load_desc_default();
    desc.decode_draco = invent_mesh;
    desc.decode_meshopt = refuse_view;
    desc.decoder_user = &vertex_count;
    file_bytes file = draco_file(4);
    assert_corners(context_of(state), load_mesh(*state, file, &desc), "position", 0, 0, 0, 7, 0, 0,
                   0, 7, 0);
    vertex_count = 1000000;
    desc.max_decoded_bytes = 1000000;
    assert_refused(&desc, file.bytes, file.size, TRF_ERROR_LIMIT, "limit of 1000000 bytes");

    file = meshopt_file(MESHOPT_VERTICES);
    assert_refused(&desc, file.bytes, file.size, TRF_ERROR_UNSUPPORTED, "no mode 0 today");
}

static const uint8_t *load_texture(fixture *fix, const char *texture, const trf_load_desc *desc)
{
    char members[1024];
    snprintf(members, sizeof members,
             "'images':[{'uri':'" TINY_PNG_URI "'},{'uri':'data:image/ktx2;base64,q0tUWCAyMLs='},"
             "{'uri':'data:image/webp;base64,"
             "UklGRiIAAABXRUJQVlA4TBUAAAAvAQAAEA/wiv9RGI8H/kcaKhDR/wAA'}],'textures':[{%s}],"
             "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]," ONE_MESH(
                 TRIANGLE ",'material':0"),
             texture);
    gltf_file file = {0};
    gltf_add_triangle(&file);
    trf_node mesh = load_mesh(fix, gltf_as_glb(&file, members), desc);
    return trf_image_get_pixels(
        trf_texture_get_image(fix->ctx, model_material(fix->ctx, mesh, 0).map));
}

#define KTX2 "'extensions':{'KHR_texture_basisu':{'source':1}}"

static void webp_goes_before_its_fallback_and_ktx2_after(void **state)
{
    fixture *fix = *state;
    assert_memory_equal(
        load_texture(fix, "'source':0,'extensions':{'EXT_texture_webp':{'source':2}}", NULL),
        ((uint8_t[]){0, 255, 0, 255, 10, 20, 30, 128}), 8);
    assert_memory_equal(load_texture(fix, "'source':0," KTX2, NULL), "\xff\0\0\xff", 4);
    assert_int_equal(fix->warning_count, 0);
    assert_null(load_texture(fix, KTX2, NULL));
    assert_contains(fix->warnings, "KTX images need a decoder");
}

static trf_result decode_ktx2(const void *bytes, size_t size, trf_image **out_image,
                              trf_error *error, void *user)
{
    (void)error;
    return size >= 4 && memcmp(bytes, "\xabKTX", 4) == 0
               ? trf_image_create(user, 1, 1, TRF_PIXEL_RGBA8, "\1\2\3\4", out_image)
               : TRF_ERROR_UNSUPPORTED;
}

static void a_program_can_decode_images_itself(void **state)
{
    fixture *fix = *state;
    trf_load_desc desc = trf_load_desc_default();
    desc.decode_image = decode_ktx2;
    desc.decoder_user = &fix->allocator;
    assert_memory_equal(load_texture(fix, KTX2, &desc), "\1\2\3\4", 4);
    assert_memory_equal(load_texture(fix, "'source':0", &desc), "\xff\0\0\xff", 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(draco_gives_its_own_counts_and_normalised_values),
        folder_test(meshopt_views_are_decoded),
        folder_test(unlawful_meshopt_views_are_refused),
        folder_test(a_program_can_decode_geometry_itself),
        folder_test(webp_goes_before_its_fallback_and_ktx2_after),
        folder_test(a_program_can_decode_images_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
